"""The table, the intervals, F1 against speed, and the scores by type."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from legal_ner_core.evaluation.runs import Mean, MeanScores
from legal_ner_core.evaluation.scores import View
from legal_ner_core.leaderboard import table
from legal_ner_core.leaderboard.board import Board, Entry
from legal_ner_core.leaderboard.speeds import speeds_of
from legal_ner_core.web import choice, download, plots
from legal_ner_core.web.leaderboard.shared import in_label_order, show_table
from legal_ner_core.web.palette import BLUE, VERMILION
from legal_ner_core.web.wording import label_title, language, say

MOST_DRAWN = 20

_DOWNLOADS = {"CSV": "csv", "Markdown": "md", "LaTeX": "tex"}
_SYMBOLS = ("circle", "square", "diamond", "cross", "x", "triangle-up", "star", "triangle-down")


def show(board: Board, view: View) -> None:
    ranking = board.ranked(view)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(say("ranking"), anchor=False)
        files = {
            say("download", format=form): (
                f"{board.track.name}-{view}.{suffix}",
                table.EXPORTS[form.lower()](board, ranking, view),
            )
            for form, suffix in _DOWNLOADS.items()
        }
        download.offer("ranking_files", files)
    _table(ranking, view)
    has_papers = any(entry.kind == "paper" for entry in board.entries)
    st.caption(f"{table.notes(board, language())} {say('ranking_note') * has_papers}")
    drawn = _choose_drawn(ranking)
    st.subheader(say("intervals"), anchor=False)
    plots.show("intervals", _intervals(drawn, view))
    if speeds := speeds_of(board.track):
        st.subheader(say("against_speed"), anchor=False)
        st.caption(say("against_speed_note"))
        plots.show("against_speed", _against_speed(board, speeds, view))
    st.subheader(say("by_type"), anchor=False)
    st.caption(say("by_type_note"))
    plots.show("by_type", _by_type(drawn, view))


def _table(ranking: table.Ranking, view: View) -> None:
    has_uploads = any(entry.submitted_at for entry, _ in ranking)
    has_runs = table.has_runs(entry for entry, _ in ranking)
    show_table(
        {
            say("rank"): placing.place,
            say("system"): table.marked(entry, entry.short_title),
            "F1": (scores := entry.report[view]).micro.f1,
            **(_runs(scores) if has_runs else {}),
            say("interval"): placing.interval and "{:.1f} – {:.1f}".format(*placing.interval),
            say("tied_with"): table.in_runs(placing.tied_with),
            say("origin"): say(f"origin_{entry.kind}"),
            say("precision"): scores.micro.precision,
            say("recall"): scores.micro.recall,
            say("macro_f1"): scores.macro["f1"],
        }
        | ({say("submitted"): _submitted(entry)} if has_uploads else {})
        for entry, placing in ranking
    )


def _runs(scores: MeanScores) -> dict[str, object]:
    spread = "" if scores.spread is None else f"± {scores.spread:.2f}"
    return {say("spread_of_runs"): spread, say("run_count"): len(scores.runs)}


def _submitted(entry: Entry) -> str:
    return f"{entry.submitted_at:%Y-%m-%d %H:%M}" if entry.submitted_at else ""


def _choose_drawn(ranking: table.Ranking) -> table.Ranking:
    if len(ranking) <= MOST_DRAWN:
        return ranking
    titles = {entry.key: entry.short_title for entry, _ in ranking}
    usual = say("drawn_default", count=MOST_DRAWN)
    chosen = choice.several(
        "drawn", say("drawn"), [*titles], titles.__getitem__, usual, width="stretch"
    )
    return [row for row in ranking if row[0].key in chosen] or ranking[:MOST_DRAWN]


def _intervals(ranking: table.Ranking, view: View) -> go.Figure:
    f1 = np.array([entry.report[view].micro.f1 for entry, _ in ranking])
    low, high = np.array([s.interval or (np.nan, np.nan) for _, s in ranking]).T
    origins = np.array([entry.origin for entry, _ in ranking])
    traces = []
    for origin in dict.fromkeys(origins):
        colour, symbol = (BLUE, "circle") if origin == "built-in" else (VERMILION, "diamond")
        (rows,) = np.nonzero(origins == origin)
        traces.append(
            go.Scatter(
                x=f1[rows],
                y=rows,
                error_x={"array": (high - f1)[rows], "arrayminus": (f1 - low)[rows]},
                mode="markers",
                marker={"color": colour, "symbol": symbol, "size": 10},
                name=say(f"origin_{origin}"),
                hovertemplate="%{y}<br>%{x:.2f}<extra></extra>",
            )
        )
    return plots.figure(
        *traces,
        height=130 + 30 * len(ranking),
        xaxis={"title": f"F1, {say(f'spans_{view}')}", "showgrid": True},
        yaxis=plots.axis(
            [entry.short_title for entry, _ in ranking], range=[len(ranking) - 0.5, -0.5]
        ),
        legend={"orientation": "h", "y": 1, "yanchor": "bottom"},
    )


def _against_speed(board: Board, speeds: Mapping[str, float], view: View) -> go.Figure:
    timed = [entry for entry in board.best_first(view) if entry.key in speeds]
    # The BERT models lie too close together for a name beside each point.
    traces = [
        go.Scatter(
            x=[speeds[str(entry.key)]],
            y=[entry.report[view].micro.f1],
            mode="markers",
            marker={"symbol": symbol, "size": 13},
            name=plots.plain(entry.short_title),
            hovertemplate="%{x:.1f}×<br>F1 %{y:.1f}",
        )
        for entry, symbol in zip(timed, cycle(_SYMBOLS))
    ]
    return plots.figure(
        *traces,
        height=420,
        xaxis={
            "title": say("times_the_peer"),
            "type": "log",
            "dtick": "D2",
            "tickformat": "~g",
            "showgrid": True,
        },
        yaxis={"title": f"F1, {say(f'spans_{view}')}"},
    )


def _by_type(ranking: table.Ranking, view: View) -> go.Figure:
    counts = [entry.report[view].by_label for entry, _ in ranking]
    labels = in_label_order(label for label, of_label in counts[0].items() if of_label.support)
    f1 = np.array([[each.get(label, Mean()).f1 for label in labels] for each in counts])
    systems = plots.axis([entry.short_title for entry, _ in ranking])
    types = plots.axis([label_title(label) for label in labels], side="top")
    types["ticktext"] = [
        f"{title}<br>({counts[0][label].support})"
        for title, label in zip(types["ticktext"], labels, strict=True)
    ]
    drawn = plots.labelled_heat_map(f1, systems, types, ".1f")
    return drawn.update_traces(zmin=f1.min(), zmax=100, selector=0)
