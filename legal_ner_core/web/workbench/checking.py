"""The document beside its entities, and the buttons that correct them."""

from collections import defaultdict
from collections.abc import Sequence
from html import escape

import streamlit as st

from legal_ner_core.document import Entity
from legal_ner_core.domains import DOMAINS, kind_of
from legal_ner_core.formats.markup import markdown_text
from legal_ner_core.review.case import Case
from legal_ner_core.text.reading import Span
from legal_ner_core.web.wording import label_title, say
from legal_ner_core.web.workbench.desk import desk
from legal_ner_core.web.workbench.widgets import document_pane, is_doubtful, link, links, note

HEIGHT = 520

_KINDS = ("person", "goods", "sum", "time", "place", "body", "reference", None)
_MOST_DOUBTFUL = 20


def show() -> None:
    case = desk().case
    _toolbar(case, desk().chosen)
    left, right = st.columns([5, 2])
    with left:
        document_pane(HEIGHT)
    with right.container(height=HEIGHT):
        links(_doubtful(case) + _grouped(case) or escape(say("nothing_found")), "entities")


def _toolbar(case: Case, chosen: Span | None) -> None:
    """It keeps its place with nothing chosen, so that the text never moves under the mouse."""
    start, end = chosen or (0, 0)
    exact = next((e for e in case.entities if e.span == chosen), None)
    labels = dict.fromkeys([*DOMAINS.get(case.domain, ()), *(e.label for e in case.entities)])
    with st.container(horizontal=True, vertical_alignment="center"):
        everywhere = st.toggle(say("every_mention"), key="everywhere")
        spans = [] if not chosen else case.mentions(chosen) if everywhere else [chosen]
        st.button(
            say("confirm"),
            key="confirm",
            disabled=not exact,
            on_click=lambda: desk().correct(case.labelled(spans, exact.label if exact else "")),
        )
        st.button(
            say("delete"),
            key="delete",
            disabled=not exact,
            on_click=lambda: desk().correct(case.without(spans)),
        )
        words = markdown_text(" ".join(case.text[start:end][:30].split()))
        st.caption(
            say("chosen", words=words, count=len(spans)) if chosen else say("how_to_correct")
        )
    with st.container(horizontal=True, gap="xsmall", key="types"):
        for label in labels:
            st.button(
                markdown_text(label_title(label)),
                key=f"label_{label}",
                type="primary" if exact and exact.label == label else "secondary",
                disabled=not chosen,
                on_click=lambda label: desk().correct(case.labelled(spans, label)),
                args=(label,),
            )


def _doubtful(case: Case) -> str:
    doubtful = sorted(filter(is_doubtful, case.entities), key=lambda entity: entity.score or 0)
    lines = (
        f"<p>{link(e.span)}{note(f'{label_title(e.label)} {e.score:.0%}')}</p>"
        for e in doubtful[:_MOST_DOUBTFUL]
    )
    return f"<h4>{say('check_first', count=len(doubtful))}</h4>{''.join(lines)}" * bool(doubtful)


def _grouped(case: Case) -> str:
    groups = defaultdict[tuple[str, str], list[Entity]](list)
    for entity in case.entities:
        groups[entity.label, case.judgment.reading.part(*entity.span)].append(entity)
    html = ""
    for kind in _KINDS:
        if lines := [_group(each) for (label, _), each in groups.items() if kind_of(label) == kind]:
            html += f"<h4>{say(f'kind_{kind}'.lower())}</h4>{''.join(lines)}"
    return html


def _group(mentions: Sequence[Entity]) -> str:
    """Each click leads to the next mention."""
    spans = [entity.span for entity in mentions]
    chosen = desk().chosen
    at = spans.index(chosen) + 1 if chosen and chosen in spans else 0
    count = f" {at}/{len(spans)}" if at else f" ×{len(spans)}"
    about = label_title(mentions[0].label) + count * (len(spans) > 1)
    return f"<p>{link(spans[at % len(spans)], desk().case.text[slice(*spans[0])])}{note(about)}</p>"
