"""The masked draft beside the original. Each change can be switched off, and more can be added."""

from collections.abc import Iterator, Sequence
from typing import get_args

import streamlit as st

from legal_ner_core.masking.draft import AdditionKind
from legal_ner_core.masking.operators import Change
from legal_ner_core.reports.word import draft_docx
from legal_ner_core.review.case import Case
from legal_ner_core.text.reading import Span
from legal_ner_core.web.palette import BLUE, ORANGE, VERMILION
from legal_ner_core.web.wording import say
from legal_ner_core.web.workbench.checking import HEIGHT
from legal_ner_core.web.workbench.desk import desk
from legal_ner_core.web.workbench.widgets import Mark, pane


def show() -> None:
    case = desk().case
    changes, draft = case.changes, case.draft
    made = [change for change in changes if not case.keeps(change.span)]
    st.warning(say("draft_warning"))
    _toolbar(case, changes, desk().chosen)
    before, after = st.columns(2)
    with before:
        pane(case.text, (_mark(c, case.keeps(c.span)) for c in changes), "original", HEIGHT)
    with after:
        pane(draft, _replacements(made), "draft", HEIGHT, selectable=False)
    with after.container(horizontal=True):
        # The original's name often holds a party's, so the draft gets a number.
        name = f"draft-{desk().current + 1:03}"
        for suffix, content in (("txt", draft.encode), ("docx", lambda: draft_docx(draft))):
            label = say("download_draft", format=suffix)
            st.download_button(label, content, f"{name}.{suffix}", on_click="ignore")


def _toolbar(case: Case, changes: Sequence[Change], chosen: Span | None) -> None:
    def words(span: Span) -> str:
        return case.judgment.reading.part(*span)

    is_change = any(change.span == chosen for change in changes)
    is_off = bool(chosen and case.keeps(chosen))
    with st.container(horizontal=True, vertical_alignment="center"):
        everywhere = st.toggle(say("every_mention"), key="every_change")
        alike = [c.span for c in changes if chosen and words(c.span) == words(chosen)]
        spans = alike if everywhere else [chosen] if chosen else []
        st.button(
            say("mask_again" if is_off else "keep_as_is"),
            key="switch_change",
            disabled=not is_change,
            on_click=lambda: desk().correct(case.with_masking(spans, on=is_off)),
        )
        for kind in get_args(AdditionKind):
            st.button(
                say(f"add_{kind}"),
                key=f"add_{kind}",
                disabled=not chosen,
                on_click=_add,
                args=(case, chosen, kind, everywhere),
            )
        st.caption(say("how_to_mask"))


def _add(case: Case, chosen: Span, kind: AdditionKind, everywhere: bool) -> None:
    spans = case.mentions(chosen) if everywhere or kind == "name" else [chosen]
    desk().correct(case.also_masking(spans, kind))


def _mark(change: Change, is_off: bool) -> Mark:
    colour = ORANGE if change.kind == "unknown" else BLUE if change.replacement else VERMILION
    label = say("masking_off" if is_off else f"masking_{change.kind}")
    return Mark(*change.span, label, colour, "off" * is_off)


def _replacements(made: Sequence[Change]) -> Iterator[Mark]:
    shift = 0
    for change in made:
        start, end = change.span
        if change.replacement:
            yield Mark(start + shift, start + shift + len(change.replacement), "", BLUE)
        shift += len(change.replacement) - (end - start)
