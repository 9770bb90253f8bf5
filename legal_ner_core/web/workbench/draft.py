"""The masked draft beside the original. Each change can be switched off, and more can be added."""

from collections.abc import Iterator, Sequence
from typing import get_args

import streamlit as st

from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.masking.cautions import bars_to_publication, doubtful
from legal_ner_core.masking.draft import AdditionKind
from legal_ner_core.masking.operators import Change
from legal_ner_core.masking.policies import POLICIES, Rules, words_in
from legal_ner_core.reports.drafts import Draft, list_of_changes
from legal_ner_core.review.case import Case
from legal_ner_core.text.reading import Span
from legal_ner_core.web import frame
from legal_ner_core.web.palette import BLUE, ORANGE, VERMILION
from legal_ner_core.web.wording import language, say
from legal_ner_core.web.workbench.checking import HEIGHT
from legal_ner_core.web.workbench.desk import desk
from legal_ner_core.web.workbench.widgets import Mark, pane


def show() -> None:
    case = desk().case
    _rules(case.rules)
    draft = _checked(case)
    _toolbar(case, case.changes, desk().chosen)
    doubts = doubtful(case.to_mask, case.changes)
    marks = [
        *(_mark(change, case.keeps(change.span)) for change in case.changes),
        *(Mark(*span, say("masking_unexplained"), ORANGE, "doubtful") for span in doubts),
    ]
    before, after = st.columns(2)
    with before:
        pane(case.text, marks, "original", HEIGHT)
    with after:
        pane(case.draft, _replacements(case.edits), "draft", HEIGHT, selectable=False)
    if draft:
        with after:
            _downloads(draft)


def _rules(rules: Rules) -> None:
    """The widgets show the open case's own, which an undo may have changed."""
    lists = ("always_mask", "always_keep")
    st.session_state["policy"] = rules.policy
    st.session_state.update({name: "\n".join(getattr(rules, name)) for name in lists})

    def apply() -> None:
        words = (words_in(st.session_state[name]) for name in lists)
        desk().mask_by(Rules(st.session_state["policy"], *words))

    st.radio(
        say("masking_policy"),
        list(reversed(POLICIES)),
        format_func=lambda policy: say(f"policy_{policy}"),
        key="policy",
        on_change=apply,
        horizontal=True,
        label_visibility="collapsed",
    )
    with st.expander(say("own_lists")):
        for column, name in zip(st.columns(2), lists, strict=True):
            column.text_area(say(name), key=name, on_change=apply)
        st.caption(say("own_lists_note"))


def _checked(case: Case) -> Draft | None:
    """Gives every warning above the draft, and no draft that fails the last check."""
    for bar in bars_to_publication(case.judgment):
        st.warning(f"**{bar.spoken(language())}**", icon=":material/block:")
    try:
        draft = Draft([case], case.word_file)
        draft.check()
    except LegalNerError as error:
        frame.warn(error)
        return None
    cautions = (markdown_text(caution.spoken(language())) for caution in draft.cautions())
    st.warning("\n\n".join([say("draft_warning"), *cautions]))
    return draft


def _downloads(draft: Draft) -> None:
    # The original's name often holds a party's, so the draft gets a number.
    number, tongue = f"{desk().current + 1:03}", language()
    with st.container(horizontal=True):
        for suffix, content in (("txt", draft.txt), ("docx", draft.docx)):
            label = say("download_draft", format=suffix)
            st.download_button(label, content, f"draft-{number}.{suffix}", on_click="ignore")
        st.download_button(
            say("download_changes"),
            lambda: list_of_changes([draft], tongue),
            f"real-names-{number}.xlsx",
            on_click="ignore",
        )
    if draft.margins:
        st.caption(say("draft_margins"))
        st.text(draft.margins)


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
