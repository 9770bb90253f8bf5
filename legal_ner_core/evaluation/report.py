"""Score predictions against gold documents."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import Any

from legal_ner_core.document import Document, Entity
from legal_ner_core.evaluation.intervals import Interval, f1_interval, gap_interval
from legal_ner_core.evaluation.scores import Counts, View, count

MEASURES = ("precision", "recall", "f1")


@dataclass(frozen=True)
class Scores:
    by_label: dict[str, Counts]
    by_block: list[Counts] = field(compare=False)  # In the gold's order.

    @cached_property
    def interval(self) -> Interval | None:
        """95%, of the micro F1."""
        return f1_interval(self.by_block)

    @property
    def micro(self) -> Counts:
        return sum(self.by_label.values(), Counts())

    @property
    def macro(self) -> dict[str, float]:
        """The mean over the labels that either side uses."""
        counts = list(self.by_label.values()) or [Counts()]
        return {measure: fmean(getattr(c, measure) for c in counts) for measure in MEASURES}

    def to_json(self) -> dict[str, Any]:
        return measures(self.micro) | {
            "f1_interval": self.interval,
            "macro": self.macro,
            "types": {label: measures(counts) for label, counts in self.by_label.items()},
        }


@dataclass(frozen=True)
class Report:
    strict: Scores
    flat: Scores


@dataclass(frozen=True)
class Gap:
    """One system's F1 less another's, with its paired 95% interval."""

    f1: float
    interval: Interval | None

    @property
    def distinguishable(self) -> bool:
        return self.interval is not None and not self.interval[0] <= 0 <= self.interval[1]


def gap(first: Scores, second: Scores) -> Gap:
    """Both must have been scored against the same gold."""
    return Gap(first.micro.f1 - second.micro.f1, gap_interval(first.by_block, second.by_block))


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
    return Scores(dict(sorted(by_label.items())), list(by_block.values()))


def measures(counts: Counts) -> dict[str, Any]:
    return {measure: getattr(counts, measure) for measure in (*MEASURES, "support")}
