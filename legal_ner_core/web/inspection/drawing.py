"""Draw a stretch of characters, and mark its entities in a figure."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from legal_ner_core.document import holds
from legal_ner_core.web.inspection.stretch import Stretch
from legal_ner_core.web.palette import VERMILION, label_colour
from legal_ner_core.web.plots import PALE_SHADES, axis, cell_texts, figure, heat_map, plain
from legal_ner_core.web.wording import label_title, say

_CHARACTERS_PER_LINE = 40
SHADED_TEXT_WIDTH = 20 * _CHARACTERS_PER_LINE + 80


def shaded_text(stretch: Stretch, values: NDArray[Any]) -> go.Figure:
    """The characters as running text, each on the shade of its value; the chosen one is framed."""
    lines = -(-len(stretch.offsets) // _CHARACTERS_PER_LINE)
    spare = lines * _CHARACTERS_PER_LINE - len(stretch.offsets)
    texts = np.array([*map(plain, stretch.characters), *[""] * spare]).reshape(lines, -1).tolist()
    cells = go.Heatmap(
        z=np.append(values, [np.nan] * spare).reshape(lines, -1),
        text=texts,
        zmin=0,
        zmax=float(values.max()) or 1,
        colorscale=PALE_SHADES,
        colorbar={"thickness": 12, "nticks": 3},
        ygap=6,
        hoverongaps=False,
        hovertemplate="%{text}<br>%{z:.3f}<extra></extra>",
    )
    hidden = {"visible": False}
    drawn = figure(
        cells,
        cell_texts(texts, size=17),
        height=70 + 42 * max(lines, 2),
        xaxis=hidden | {"range": [-0.6, _CHARACTERS_PER_LINE - 0.4]},
        yaxis=hidden | {"range": [lines - 0.4, -0.6]},
    )
    line, column = divmod(stretch.offsets.index(stretch.chosen), _CHARACTERS_PER_LINE)
    frame_cell(drawn, column, line)
    return drawn


def possible(start_by_end: NDArray[Any]) -> NDArray[Any]:
    """No span ends before it starts."""
    return np.where(np.triu(np.ones(start_by_end.shape, bool)), start_by_end, np.nan)


def start_by_end(stretch: Stretch, values: NDArray[Any], ends: dict[str, Any]) -> go.Figure:
    """A map of probabilities, on which each predicted entity is framed and named."""
    starts = axis(stretch.characters, say("start"))
    drawn = heat_map(values, starts, ends, top=1)
    for entity, first, last in stretch.entities():
        if not stretch.holds(entity):  # Its cell is off the map.
            continue
        frame_cell(drawn, last, first, reach=0.6)
        title = plain(label_title(entity.label))
        place = {"x": first - 0.8, "y": first, "xanchor": "right"}
        if first < len(values) / 4:  # No room on the left.
            place = {"x": last + 0.8, "y": first, "xanchor": "left"}
        if any(holds(entity, other) for other in stretch.explanation.entities):
            place = {"x": last, "y": first + 0.6, "yanchor": "top"}  # The row may be shared.
        drawn.add_annotation(text=title, showarrow=False, font_size=11, **place)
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
