"""BOCNER's ON-LSTM: the depth of its breaks, and the tree that they imply."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go

from legal_ner_core.explanation import Floats
from legal_ner_core.web import choice, plots
from legal_ner_core.web.inspection import drawing
from legal_ner_core.web.inspection.chart import show_chart
from legal_ner_core.web.inspection.stretch import Stretch
from legal_ner_core.web.palette import BLUE, VERMILION
from legal_ner_core.web.plots import axis, plain
from legal_ner_core.web.wording import say


class Branch(NamedTuple):
    """The slots from `first` to `last`, which part just before `cut`."""

    first: int
    cut: int
    last: int


def show(stretch: Stretch) -> None:
    assert stretch.explanation.break_depths is not None
    rightward, leftward = stretch.explanation.break_depths[:, stretch.offsets]
    _depths(stretch, rightward, leftward)
    gaps = {"rightward": rightward[1:], "leftward": leftward[:-1]}
    gaps["both_ways"] = (gaps["rightward"] + gaps["leftward"]) / 2
    direction = choice.buttons("direction", say("tree_from"), [*gaps], say, "both_ways")
    _tree(stretch, gaps[direction].tolist(), direction)


def branches(gaps: Sequence[float]) -> list[Branch]:
    """Split at the deepest gap, then split each side likewise. Parents come before children."""
    found, pending = [], [(0, len(gaps))]
    while pending:
        first, last = pending.pop()
        if first < last:
            cut = first + 1 + int(np.argmax(gaps[first:last]))
            found.append(Branch(first, cut, last))
            pending += [(first, cut - 1), (cut, last)]
    return found


def _depths(stretch: Stretch, rightward: Floats, leftward: Floats) -> None:
    lines = [
        go.Scatter(
            y=depths,
            name=say(name),
            mode="lines+markers",
            line={"color": colour, "dash": dash},
            hovertemplate="%{x}<br>%{y:.3f}",
        )
        for name, depths, colour, dash in (
            ("rightward", rightward, BLUE, "solid"),
            ("leftward", leftward, VERMILION, "dot"),
        )
    ]
    drawn = plots.figure(
        *lines, height=340, xaxis=axis(stretch.characters), legend={"orientation": "h", "y": -0.18}
    )
    drawing.band_entities(drawn, stretch)
    show_chart("break_depths", drawn, stretch.numbers(rightward=rightward, leftward=leftward))


def _tree(stretch: Stretch, gaps: Sequence[float], direction: str) -> None:
    characters, tree = stretch.characters, branches(gaps)
    tops = {(slot, slot): (float(slot), 0) for slot in range(len(characters))}
    strokes: list[tuple[float | None, int | None]] = []
    notes = []
    for first, cut, last in reversed(tree):
        left, right = tops[first, cut - 1], tops[cut, last]
        height = max(left[1], right[1]) + 1
        tops[first, last] = (left[0] + right[0]) / 2, height
        strokes += [left, (left[0], height), (right[0], height), right, (None, None)]
        parted = "".join([*characters[first:cut][-12:], " | ", *characters[cut : last + 1][:12]])
        notes.append(f"{plain(parted)}<br>{gaps[cut - 1]:.3f}")
    joints = list(tops.values())[len(characters) :]
    drawn = plots.figure(
        go.Scatter(
            **_xy(strokes), mode="lines", line={"color": BLUE, "width": 1.5}, hoverinfo="skip"
        ),
        go.Scatter(
            **_xy(joints), mode="markers", marker_color=BLUE, hovertext=notes, hoverinfo="text"
        ),
        height=400,
        showlegend=False,
        xaxis=axis(characters),
        yaxis={"visible": False, "rangemode": "nonnegative"},
    )
    drawing.band_entities(drawn, stretch)
    numbers = stretch.numbers(direction=direction, gaps=gaps, branches=[b._asdict() for b in tree])
    show_chart("break_tree", drawn, numbers)


def _xy(points: Sequence[tuple[float | None, int | None]]) -> dict[str, list[float | None]]:
    return {"x": [x for x, _ in points], "y": [y for _, y in points]}
