"""The CRF: tag probabilities along the sentence, and the learned transitions."""

import numpy as np

from legal_ner_core.text.tags import OUTSIDE
from legal_ner_core.web import plots
from legal_ner_core.web.inspection.chart import show_chart
from legal_ner_core.web.inspection.stretch import Stretch
from legal_ner_core.web.plots import axis
from legal_ner_core.web.wording import label_title, say

NOTICEABLE = 0.01


def show(stretch: Stretch) -> None:
    explanation = stretch.explanation
    titles = [tag if tag == OUTSIDE else tag[:2] + label_title(tag[2:]) for tag in explanation.tags]
    probabilities = explanation.tag_probabilities[stretch.offsets].T
    rows = np.flatnonzero(probabilities.max(1) >= NOTICEABLE)
    drawn = plots.heat_map(
        probabilities[rows],
        axis([titles[row] for row in rows]),
        axis(stretch.characters),
        top=1,
        joiner="·",
    )
    numbers = stretch.numbers(tags=explanation.tags, tag_by_character=probabilities)
    show_chart("tag_probabilities", drawn, numbers)

    small = {"size": 11}
    drawn = plots.heat_map(
        np.where(np.isfinite(explanation.transitions), explanation.transitions, np.nan),
        axis(titles, say("from_tag"), tickfont=small),
        axis(titles, say("to_tag"), tickfont=small, tickangle=-60),
        signed=True,
    )
    numbers = {
        "model": stretch.model,
        "tags": explanation.tags,
        "from_by_to": explanation.transitions,
    }
    show_chart("transitions", drawn, numbers)
