"""What the pages' plotly figures share. All text passes through `plain` on its way in."""

from collections.abc import Sequence
from html import escape, unescape
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from numpy.typing import NDArray

from legal_ner_core.web.palette import BLUE, VERMILION

# Translucent at zero, so that one scale suits light pages, dark pages and print.
SHADES = [[0, "rgba(33,133,208,0.06)"], [1, "rgba(33,133,208,1)"]]
PALE_SHADES = [SHADES[0], [1, "rgba(33,133,208,0.55)"]]  # Under text.
SIGNED = [[0, VERMILION], [0.5, "rgba(160,160,160,0.15)"], [1, BLUE]]

WIDEST = 900  # In pixels. A figure never asks for more, so it scrolls only on a small screen.
_MOST_LABELLED = 110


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


def labelled_heat_map(
    values: NDArray[Any], rows: dict[str, Any], columns: dict[str, Any], form: str
) -> go.Figure:
    """A heat map whose cells show their values, in the number format `form`."""
    texts = [["" if np.isnan(v) else format(v, form) for v in row] for row in values]
    return (
        heat_map(values, rows, columns)
        .update_traces(
            text=texts,
            hovertemplate="%{y} · %{x}<br>%{text}<extra></extra>",
            colorscale=PALE_SHADES,
            showscale=False,
            xgap=2,
            ygap=2,
        )
        .add_trace(cell_texts(texts, size=13))
        .update_layout(height=130 + 34 * len(values), margin_t=90)
    )


def cell_texts(texts: Sequence[Sequence[str]], size: int) -> go.Scatter:
    """Text over a heat map. Unlike the map's own, it takes the theme's colour when that changes."""
    rows, columns = np.indices(np.shape(texts)).reshape(2, -1)
    return go.Scatter(
        x=columns,
        y=rows,
        text=[text for row in texts for text in row],
        mode="text",
        textfont={"size": size, "weight": 500},
        hoverinfo="skip",
        showlegend=False,
    )


def show(
    name: str,
    drawn: go.Figure,
    image_format: str = "svg",
    file_name: str | None = None,
    least_width: int | None = None,
    **events: Any,
) -> None:
    config = {
        "displayModeBar": True,
        "displaylogo": False,
        # Listed in full, so that no button which sends the figure elsewhere can appear.
        "modeBarButtons": [["toImage", "zoom2d", "pan2d", "resetScale2d"]],
        "toImageButtonOptions": {"format": image_format, "filename": file_name or name, "scale": 3},
    }
    least = min(least_width or _legible_width(drawn), WIDEST)
    st.html(f"<style>.st-key-chart_{name} {{ min-width: {least}px !important; }}</style>")
    with st.container(key=f"scrolling_{name}"):
        st.plotly_chart(drawn, config=config, key=f"chart_{name}", **events)


def _legible_width(drawn: go.Figure) -> int:
    """Room for the longest label of a row, and for those of the columns side by side."""

    def longest(labels: Sequence[str]) -> int:
        lines = (line for label in labels for line in unescape(label).split("<br>"))
        return max((sum(7 if c.isascii() else 13 for c in line) for line in lines), default=0)

    across = drawn.layout.xaxis
    columns = across.ticktext or ()
    each = 14 if across.tickangle else max(longest(columns), 26 * (len(columns) < 15)) + 2
    return longest(drawn.layout.yaxis.ticktext or ()) + max(len(columns) * each + 110, 170)
