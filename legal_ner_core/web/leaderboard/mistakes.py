"""One system's errors: each beside the gold, and summed up."""

from collections.abc import Sequence
from html import escape
from typing import get_args

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from legal_ner_core.document import Document, Entity, outermost, without_overlaps
from legal_ner_core.evaluation.analysis import Analysis, Error, Kind, analyse, errors
from legal_ner_core.leaderboard.board import Board
from legal_ner_core.leaderboard.results import Predictions
from legal_ner_core.training.splits import training_of
from legal_ner_core.web import choice, marks, plots
from legal_ner_core.web.leaderboard.shared import choose_entry, in_label_order, show_table
from legal_ner_core.web.wording import label_title, say

ERRORS_PER_PAGE = 20
_CONTEXT_CHARACTERS = 20


def show(board: Board) -> None:
    gold = board.track.gold.documents
    found = _choose_predictions(board)
    analysis = analyse(gold, found, training_of(board.track.manifest.domain))
    for column, (kind, number) in zip(st.columns(4), analysis.errors.items(), strict=True):
        column.metric(say(kind), f"{number:,}", border=True)
    st.caption(say("kinds_note"))
    parts = ("browser", "confusion", "slices")
    part = choice.buttons("analysis", say("section"), parts, say, label_visibility="collapsed")
    if part == "browser":
        _browser(gold, found)
    elif part == "confusion":
        st.caption(say("confusion_note"))
        plots.show("confusion", _confusion(analysis))
    else:
        _slices(analysis)


def _choose_predictions(board: Board) -> Predictions:
    with st.container(horizontal=True):
        runs = board.runs(choose_entry("erring", say("system"), board.best_first("strict")))
        if len(runs) == 1:
            return runs[0]
        return runs[choice.menu("run", say("which_run"), range(1, len(runs) + 1), width=150) - 1]


def _browser(gold: Sequence[Document], found: Predictions) -> None:
    every = [
        (document, predicted, error)
        for document, predicted in zip(gold, found, strict=True)
        for error in errors(document.entities, predicted)
    ]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        offered = in_label_order(entity.label for *_, error in every for entity in error.entities)
        labels = choice.several("error_types", say("types"), offered, label_title, say("all_types"))
        kinds = choice.pills("kinds", say("kinds"), get_args(Kind), say)
        shown = [
            (document, predicted, error)
            for document, predicted, error in every
            if (not kinds or error.kind in kinds)
            and (not labels or any(entity.label in labels for entity in error.entities))
        ]
        pages = max(1, -(-len(shown) // ERRORS_PER_PAGE))
        page = choice.menu("page", say("page", pages=pages), range(1, pages + 1), width=150)
    st.caption(say("error_count", count=len(shown)))
    rows = "".join(_row(*each) for each in shown[(page - 1) * ERRORS_PER_PAGE :][:ERRORS_PER_PAGE])
    head = f"<tr><th></th><th>{say('gold')}</th><th>{say('predicted')}</th></tr>"
    if rows:
        marks.show(data=f'<table class="errors"><thead>{head}</thead>{rows}</table>', key="errors")


def _row(document: Document, predicted: Sequence[Entity], error: Error) -> str:
    about = f'{say(error.kind)}<small title="{escape(document.id)}">{escape(document.id)}</small>'
    return f'<tr><th scope="row">{about}</th>{_sides(document, predicted, error)}</tr>'


def _sides(document: Document, predicted: Sequence[Entity], error: Error) -> str:
    start, end = min(e.start for e in error.entities), max(e.end for e in error.entities)
    if start >= len(document.text):
        absent = escape(say("absent_string", label=label_title(error.entities[0].label)))
        return f'<td colspan="2" data-title="{say("predicted")}">{absent}</td>'
    sides = [
        # What a side has there instead, or as well, often explains the error.
        without_overlaps(
            [*filter(None, [own]), *outermost(e for e in side if e.start < end and start < e.end)]
        )
        for own, side in ((error.gold, document.entities), (error.predicted, predicted))
    ]
    marked = [entity for side in sides for entity in side]
    first = max(0, min(e.start for e in marked) - _CONTEXT_CHARACTERS)
    last = max(e.end for e in marked) + _CONTEXT_CHARACTERS
    titled = zip((say("gold"), say("predicted")), sides, strict=True)
    return "".join(_cell(title, document.text, side, first, last) for title, side in titled)


def _cell(title: str, text: str, entities: Sequence[Entity], first: int, last: int) -> str:
    part = marks.marked(text, (first, last), entities, {})
    shown = f"{'…' * (first > 0)}{part}{'…' * (last < len(text))}"
    return f'<td lang="zh" data-title="{title}">{shown}</td>'


def _confusion(analysis: Analysis) -> go.Figure:
    labels = [*in_label_order(filter(None, (x for pair in analysis.confusion for x in pair))), None]
    counts = np.array([[analysis.confusion[row, column] for column in labels] for row in labels])
    titles = [label_title(label) if label else say("no_entity") for label in labels]
    rows, columns = (
        plots.axis(titles, say("gold")),
        plots.axis(titles, say("predicted"), side="top"),
    )
    drawn = plots.labelled_heat_map(np.where(counts, counts, np.nan), rows, columns, ".0f")
    # Shaded by the errors, which the correct counts would otherwise drown.
    return drawn.update_traces(zmax=max(1, (counts - np.diag(counts.diagonal())).max()), selector=0)


def _slices(analysis: Analysis) -> None:
    show_table(
        {
            say("sliced_by"): say(f"slice_{name}"),
            say("slice"): value if name == "length" else say(f"slice_{value}"),
            say("support"): counts.support,
            say("precision"): counts.precision,
            say("recall"): counts.recall,
            "F1": counts.f1,
        }
        for name, slices in analysis.slices.items()
        for value, counts in slices.items()
    )
    st.caption(say("slices_note"))
