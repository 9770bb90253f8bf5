"""Plotly figures over characters. All text passes through `plain` on its way in."""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from numpy.typing import NDArray

from legal_ner_core.web.inspection.stretch import Stretch
from legal_ner_core.web.palette import BLUE, VERMILION, label_colour
from legal_ner_core.web.wording import label_title

# Translucent at zero, so that one scale suits light pages, dark pages and print.
SHADES = [[0, "rgba(33,133,208,0.06)"], [1, "rgba(33,133,208,1)"]]
SIGNED = [[0, VERMILION], [0.5, "rgba(160,160,160,0.15)"], [1, BLUE]]

_MOST_LABELLED = 110
_CHARACTERS_PER_LINE = 40


def plain(text: str) -> str:
    """Plotly reads tags and TeX in its labels."""
    return escape(text, quote=False).replace("$", "&#36;")


def axis(labels: Sequence[str], title: str = "", **more: Any) -> dict[str, Any]:
    """One slot for each label. Hover shows the label even where there is no room to print it."""
    return {
        "title": title,
        "tickvals": list(range(len(labels))),
        "ticktext": [plain(label) for label in labels],
        "tickangle": 0,
        "tickfont": {"size": int(np.clip(900 / len(labels), 8, 14))},
        "showticklabels": len(labels) <= _MOST_LABELLED,
        "range": [-0.5, len(labels) - 0.5],
        "showgrid": False,
        "zeroline": False,
        "automargin": True,
    } | more


def figure(*traces: Any, height: int, **layout: Any) -> go.Figure:
    margin = {"l": 10, "r": 10, "t": 50, "b": 10}
    return go.Figure(list(traces), {"height": height, "margin": margin, **layout})


def heat_map(
    values: NDArray[Any],
    rows: dict[str, Any],
    columns: dict[str, Any],
    *,
    signed: bool = False,
    top: float | None = None,
    joiner: str = "→",
) -> go.Figure:
    """`rows` and `columns` come from `axis`. Rows run downward, as text does."""
    cells = go.Heatmap(
        z=values,
        **({"zmid": 0} if signed else {"zmin": 0, "zmax": top or float(np.nanmax(values)) or 1}),
        colorscale=SIGNED if signed else SHADES,
        colorbar={"thickness": 12},
        hoverongaps=False,
        hovertemplate=f"%{{y}} {joiner} %{{x}}<br>%{{z:.3f}}<extra></extra>",
    )
    height = int(np.clip(130 + 17 * len(values), 240, 1150))
    downward = rows | {"range": rows["range"][::-1]}
    return figure(cells, height=height, xaxis=columns, yaxis=downward)


def shaded_text(stretch: Stretch, values: NDArray[Any]) -> go.Figure:
    """The characters as running text, each on the shade of its value; the chosen one is framed."""
    lines = -(-len(stretch.offsets) // _CHARACTERS_PER_LINE)
    spare = lines * _CHARACTERS_PER_LINE - len(stretch.offsets)
    cells = go.Heatmap(
        z=np.append(values, [np.nan] * spare).reshape(lines, -1),
        text=np.array([*map(plain, stretch.characters), *[""] * spare]).reshape(lines, -1).tolist(),
        texttemplate="%{text}",
        # Plotly would pick a colour for each cell as if the shades were opaque.
        textfont={"size": 17, "color": "#fafafa" if st.context.theme.type == "dark" else "#111111"},
        zmin=0,
        zmax=float(values.max()) or 1,
        colorscale=SHADES,
        colorbar={"thickness": 12, "nticks": 3},
        ygap=6,
        hoverongaps=False,
        hovertemplate="%{text}<br>%{z:.3f}<extra></extra>",
    )
    hidden = {"visible": False}
    drawn = figure(
        cells,
        height=70 + 42 * max(lines, 2),
        xaxis=hidden,
        yaxis=hidden | {"autorange": "reversed"},
    )
    line, column = divmod(stretch.offsets.index(stretch.chosen), _CHARACTERS_PER_LINE)
    frame_cell(drawn, column, line)
    return drawn


def frame_cell(drawn: go.Figure, x: float, y: float, reach: float = 0.5) -> None:
    edges = {"x0": x - reach, "x1": x + reach, "y0": y - reach, "y1": y + reach}
    drawn.add_shape(type="rect", line={"color": VERMILION, "width": 2}, **edges)


def band_entities(drawn: go.Figure, stretch: Stretch) -> None:
    """A named band along the top for each predicted entity."""
    for entity, first, last in stretch.entities():
        colour = label_colour(entity.label)
        edges = {"x0": first - 0.45, "x1": last + 0.45, "y0": 0, "y1": 1, "yref": "paper"}
        drawn.add_shape(
            type="rect", fillcolor=colour, opacity=0.13, line_width=0, layer="below", **edges
        )
        drawn.add_annotation(
            text=plain(label_title(entity.label)),
            x=(first + last) / 2,
            y=1,
            yref="paper",
            yanchor="bottom",
            showarrow=False,
            font_size=11,
        )
