"""Attention: BERT's, the layer above the BiLSTM, and DDATE's with its two terms."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from legal_ner_core.explanation import Floats
from legal_ner_core.web import choice, plots
from legal_ner_core.web.inspection import drawing
from legal_ner_core.web.inspection.chart import show_chart
from legal_ner_core.web.inspection.stretch import Stretch
from legal_ner_core.web.palette import COLOURS
from legal_ner_core.web.plots import axis
from legal_ner_core.web.wording import say

_THUMBNAIL = 20  # Cells along the side of each head in the grid.
_DASHES = ("solid", "dash", "dot", "dashdot")


def show_encoder(stretch: Stretch) -> None:
    attention = stretch.explanation.encoder_attention
    assert attention is not None
    with st.container(horizontal=True):
        layer = _choose("encoder", "layer", attention.shape[0])
        head = _choose("encoder", "head", attention.shape[1])
    _grid(stretch, attention, layer, head)
    where = {"layer": layer + 1, "head": head + 1}
    _shaded(stretch, attention[layer, head], where)
    _matrix("encoder_matrix", stretch, attention[layer, head], where)


def show_above_bilstm(stretch: Stretch) -> None:
    attention = stretch.explanation.head_attention
    assert attention is not None
    head = _choose("above", "head", len(attention))
    _shaded(stretch, attention[head], {"head": head + 1})
    _matrix("above_matrix", stretch, attention[head], {"head": head + 1})


def show_relative(stretch: Stretch) -> None:
    relative = stretch.explanation.relative_attention
    assert relative
    with st.container(horizontal=True):
        layer = _choose("relative", "layer", relative.weights.shape[0])
        head = _choose("relative", "head", relative.weights.shape[1])
    where = {"layer": layer + 1, "head": head + 1}
    _shaded(stretch, relative.weights[layer, head], where)
    _matrix("relative_matrix", stretch, relative.weights[layer, head], where)
    _matrix("relative_content", stretch, relative.content[layer, head], where, signed=True)
    _matrix("relative_position", stretch, relative.position[layer, head], where, signed=True)
    lines = [
        go.Scatter(
            x=relative.distances,
            y=bias,
            mode="lines",
            name=f"{say('head')} {index + 1}",
            line={"color": COLOURS[index % len(COLOURS)], "dash": _DASHES[index % len(_DASHES)]},
            hovertemplate="%{x}: %{y:.3f}",
        )
        for index, bias in enumerate(relative.distance_bias[layer])
    ]
    reach = len(stretch.offsets)
    across = {"title": say("distance"), "range": [-reach, reach], "zeroline": True}
    numbers = {"distances": relative.distances, "bias_by_head": relative.distance_bias[layer]}
    drawn = plots.figure(*lines, height=340, xaxis=across)
    show_chart("relative_bias", drawn, {"model": stretch.model, "layer": layer + 1} | numbers)


def _choose(subject: str, what: str, count: int) -> int:
    return choice.buttons(f"{subject}_{what}", say(what), range(1, count + 1)) - 1


def _matrix(
    name: str, stretch: Stretch, values: Floats, where: dict[str, int], signed: bool = False
) -> None:
    specials = ["Ⓒ", "Ⓢ"][: values.shape[1] - values.shape[0]]
    shown = values[np.ix_(stretch.offsets, [*stretch.offsets, *range(-len(specials), 0)])]
    rows = axis(stretch.characters, say("attending"))
    columns = axis([*stretch.characters, *specials], say("attended"))
    numbers = stretch.numbers(
        **where, last_columns=["[CLS]", "[SEP]"][: len(specials)], values=shown
    )
    show_chart(name, plots.heat_map(shown, rows, columns, signed=signed), numbers)


def _shaded(stretch: Stretch, weights: Floats, where: dict[str, int]) -> None:
    whole = stretch.whole()
    values = weights[whole.chosen, whole.offsets]
    numbers = whole.numbers(**where, attending=whole.chosen, weights=values)
    drawn = drawing.shaded_text(whole, values)
    show_chart("attention_text", drawn, numbers, least_width=drawing.SHADED_TEXT_WIDTH)


def _grid(stretch: Stretch, attention: Floats, layer: int, head: int) -> None:
    """Every head in miniature, as one picture; a click on a head chooses it."""
    layers, heads = attention.shape[:2]
    shown = attention[:, :, stretch.offsets][..., stretch.offsets]
    edges = np.arange(_THUMBNAIL) * len(stretch.offsets) // _THUMBNAIL
    small = np.maximum.reduceat(np.maximum.reduceat(shown, edges, 2), edges, 3)
    scaled = small / small.max((2, 3), keepdims=True).clip(1e-9)
    spaced = np.pad(scaled, [(0, 0), (0, 0), (1, 1), (1, 1)], constant_values=np.nan)
    side = _THUMBNAIL + 2
    corner = {"x0": 0.5 / side - 0.5, "dx": 1 / side, "y0": 0.5 / side - 0.5, "dy": 1 / side}
    picture = go.Heatmap(
        z=spaced.swapaxes(1, 2).reshape(layers * side, heads * side),
        colorscale=plots.SHADES,
        showscale=False,
        hoverinfo="skip",
        **corner,
    )
    rows, columns = np.indices((layers, heads)).reshape(2, -1)
    targets = go.Scatter(
        x=columns,
        y=rows,
        mode="markers",
        marker={"size": 40, "symbol": "square", "color": "rgba(0,0,0,0)"},
        hovertemplate=f"{say('layer')} %{{y}} · {say('head')} %{{x}}<extra></extra>",
    )
    drawn = plots.figure(
        picture,
        targets,
        height=110 + 48 * layers,
        xaxis=axis([str(n + 1) for n in range(heads)], say("head")),
        yaxis=axis([str(n + 1) for n in range(layers)], say("layer"), range=[layers - 0.5, -0.5]),
    )
    drawing.frame_cell(drawn, head, layer)
    numbers = stretch.numbers(first_slot_of_each_cell=edges, largest_weight_by_cell=small)
    show_chart(
        "encoder_grid", drawn, numbers, on_select=_take_clicked_head, selection_mode="points"
    )


def _take_clicked_head() -> None:
    for point in st.session_state["chart_encoder_grid"].selection.points:
        choice.keep("encoder_layer", int(point["y"]) + 1)
        choice.keep("encoder_head", int(point["x"]) + 1)
