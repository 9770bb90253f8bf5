"""The summary card of a ruling or a food dispute."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from legal_ner_core.casework.amounts import plain
from legal_ner_core.casework.summaries import Figure, addends
from legal_ner_core.web.wording import say
from legal_ner_core.web.workbench.checking import HEIGHT
from legal_ner_core.web.workbench.widgets import document_pane, link, links, named


def show(figures: Sequence[Figure]) -> None:
    left, right = st.columns([2, 3])
    with left:
        rows = "".join(
            f"<tr><th>{escape(named(name))}</th>"
            f"<td>{_values([figure for figure in figures if figure.name == name])}</td></tr>"
            for name in dict.fromkeys(figure.name for figure in figures)
        )
        links(f"<table>{rows}</table>" if rows else escape(say("no_summary")), "summary")
        st.caption(say("summary_note"))
    with right:
        document_pane(HEIGHT)


def _values(figures: Sequence[Figure]) -> str:
    if not (values := addends(figures)):
        return "、".join(link(figure.span) for figure in figures)
    parts = " + ".join(link(f.span, plain(v)) for f, v in zip(figures, values, strict=True))
    return parts if len(values) == 1 else f"{parts} = {plain(values[0] + sum(values[1:]))}"
