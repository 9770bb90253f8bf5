"""Score predictions against gold documents."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from legal_ner_core.document import Document, Entity
from legal_ner_core.evaluation.intervals import f1_interval
from legal_ner_core.evaluation.scores import Counts, View, count

MEASURES = ("precision", "recall", "f1")


@dataclass(frozen=True)
class Scores:
    by_label: dict[str, Counts]
    interval: tuple[float, float] | None  # 95%, of the micro F1.

    @property
    def micro(self) -> Counts:
        return sum(self.by_label.values(), Counts())

    @property
    def macro(self) -> dict[str, float]:
        """The mean over the labels that either side uses."""
        counts = list(self.by_label.values()) or [Counts()]
        return {measure: fmean(getattr(c, measure) for c in counts) for measure in MEASURES}

    def to_json(self) -> dict[str, Any]:
        return _measures(self.micro) | {
            "f1_interval": self.interval,
            "macro": self.macro,
            "types": {label: _measures(counts) for label, counts in self.by_label.items()},
        }


@dataclass(frozen=True)
class Report:
    strict: Scores
    flat: Scores


def evaluate(gold: Sequence[Document], predicted: Sequence[Sequence[Entity]]) -> Report:
    """`predicted` holds each gold document's entities, in the same order."""
    return Report(_score(gold, predicted, "strict"), _score(gold, predicted, "flat"))


def _score(gold: Sequence[Document], predicted: Sequence[Sequence[Entity]], view: View) -> Scores:
    by_label: dict[str, Counts] = defaultdict(Counts)
    by_block: dict[str | int, Counts] = defaultdict(Counts)
    for number, (document, found) in enumerate(zip(gold, predicted, strict=True)):
        counts = count(document.entities, found, view)
        by_block[document.block or number] += sum(counts.values(), Counts())
        for label, of_label in counts.items():
            by_label[label] += of_label
    return Scores(dict(sorted(by_label.items())), f1_interval(list(by_block.values())))


def _measures(counts: Counts) -> dict[str, Any]:
    return {measure: getattr(counts, measure) for measure in (*MEASURES, "support")}
