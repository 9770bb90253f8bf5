"""CaseNER's probabilities for spans."""

import numpy as np
import plotly.graph_objects as go

from legal_ner_core.explanation import SpanScores
from legal_ner_core.web import plots
from legal_ner_core.web.inspection import drawing
from legal_ner_core.web.inspection.chart import show_chart
from legal_ner_core.web.inspection.stretch import Stretch
from legal_ner_core.web.palette import BLUE, GREY
from legal_ner_core.web.plots import axis
from legal_ner_core.web.wording import label_title, say

NOTICEABLE = 0.01
MOST_RIVALS = 30


def show(stretch: Stretch) -> None:
    spans = stretch.explanation.spans
    assert spans
    _rivals(stretch, spans)
    _heat_map(stretch, spans)


def _rivals(stretch: Stretch, spans: SpanScores) -> None:
    offsets, sentence = stretch.offsets, stretch.explanation.sentence
    shown = spans.probabilities[np.ix_(offsets, offsets)]
    noticed = {
        (offsets[first], offsets[last] + 1, spans.labels[label]): float(shown[first, last, label])
        for first, last, label in np.argwhere(shown >= NOTICEABLE)
    }
    likeliest = sorted(noticed, key=noticed.__getitem__, reverse=True)[:MOST_RIVALS]
    rivals = sorted(likeliest, key=lambda key: (key[0], -key[1]))
    taken = {entity.key for entity in stretch.explanation.entities}
    bars = go.Bar(
        x=[noticed[key] for key in rivals],
        orientation="h",
        marker_color=[BLUE if key in taken else GREY for key in rivals],
        texttemplate="%{x:.2f}",
        hoverinfo="skip",
    )
    titles = [f"{sentence[start:end]} · {label_title(label)}" for start, end, label in rivals]
    rows = titles or [say("no_spans")]
    drawn = plots.figure(
        bars,
        height=120 + 26 * len(rows),
        xaxis={"range": [0, 1], "title": say("probability")},
        yaxis=axis(rows, range=[len(rows) - 0.5, -0.5]),
    )
    listed = [
        dict(zip(("start", "end", "label"), key, strict=True), probability=probability)
        for key, probability in noticed.items()
    ]
    show_chart("span_rivals", drawn, stretch.numbers(spans=listed))


def _heat_map(stretch: Stretch, spans: SpanScores) -> None:
    values = drawing.possible(spans.probabilities[np.ix_(stretch.offsets, stretch.offsets)].sum(2))
    drawn = drawing.start_by_end(stretch, values, axis(stretch.characters, say("last_character")))
    show_chart("span_map", drawn, stretch.numbers(start_by_end=values))
