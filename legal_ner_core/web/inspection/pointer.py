"""SBENER's boundary pointer."""

from dataclasses import replace

import numpy as np
import plotly.graph_objects as go

from legal_ner_core.explanation import Floats
from legal_ner_core.web import plots
from legal_ner_core.web.inspection import drawing
from legal_ner_core.web.inspection.chart import show_chart
from legal_ner_core.web.inspection.stretch import Stretch
from legal_ner_core.web.palette import BLUE, GREY
from legal_ner_core.web.plots import axis, plain
from legal_ner_core.web.wording import say

NOTHING = "∅"
LIKELY = 0.1


def show(stretch: Stretch) -> None:
    pointer = stretch.explanation.pointer
    assert pointer is not None
    _arcs(stretch, pointer)
    _heat_map(stretch, pointer)
    _ends(stretch, pointer)


def _arcs(stretch: Stretch, pointer: Floats) -> None:
    offsets, sentence = stretch.offsets, stretch.explanation.sentence
    shown = pointer[np.ix_(offsets, offsets)]
    turn = np.linspace(0, np.pi, 25)
    traces, arcs = [], []
    for first, last in np.argwhere(shown >= LIKELY):
        start, end, probability = offsets[first], offsets[last] + 1, float(shown[first, last])
        radius = (last - first) / 2 + 0.2
        traces.append(
            go.Scatter(
                x=(first + last) / 2 - radius * np.cos(turn),
                y=np.sqrt(radius) * np.sin(turn),
                mode="lines",
                line={"color": BLUE, "width": 1 + 3 * probability},
                opacity=0.3 + 0.7 * probability,
                hoverinfo="text",
                hovertext=f"{plain(sentence[start:end])}<br>{probability:.3f}",
            )
        )
        arcs.append({"start": start, "end": end, "probability": probability})
    # An invisible baseline keeps the characters on show when there is no arc.
    baseline = go.Scatter(x=[0], y=[0], opacity=0, hoverinfo="skip")
    drawn = plots.figure(
        baseline,
        *traces,
        height=230,
        showlegend=False,
        xaxis=axis(stretch.characters),
        yaxis={"visible": False, "rangemode": "nonnegative"},
    )
    drawing.band_entities(drawn, stretch)
    show_chart("pointer_arcs", drawn, stretch.numbers(arcs=arcs))


def _heat_map(stretch: Stretch, pointer: Floats) -> None:
    values = drawing.possible(pointer[np.ix_(stretch.offsets, [*stretch.offsets, -1])])
    drawn = drawing.start_by_end(stretch, values, axis([*stretch.characters, NOTHING], say("end")))
    numbers = stretch.numbers(start_by_end=values, last_column="nothing starts here")
    show_chart("pointer_map", drawn, numbers)


def _ends(stretch: Stretch, pointer: Floats) -> None:
    onward = [offset for offset in stretch.whole().offsets if offset >= stretch.chosen]
    ends = onward[: len(stretch.offsets)]
    later = replace(stretch, offsets=ends)
    values = pointer[stretch.chosen, [*ends, -1]]
    bars = go.Bar(
        y=values,
        marker_color=[BLUE] * len(ends) + [GREY],
        hovertemplate=f"{plain(later.characters[0])} → %{{x}}<br>%{{y:.3f}}<extra></extra>",
    )
    drawn = plots.figure(
        bars,
        height=260,
        xaxis=axis([*later.characters, NOTHING], say("end")),
        yaxis={"range": [0, 1], "title": say("probability")},
    )
    numbers = later.numbers(start=stretch.chosen, ends=values, last_entry="nothing starts here")
    show_chart("pointer_ends", drawn, numbers)
