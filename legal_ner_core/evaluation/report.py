"""Score predictions against gold documents."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from legal_ner_core.document import Document, Entity
from legal_ner_core.evaluation.intervals import Interval, central, count_better, resampled_f1
from legal_ner_core.evaluation.scores import Counts, View, count

SCORER_VERSION = 1  # Raise it when any count changes: stored scores are then computed again.
MEASURES = ("precision", "recall", "f1")


@dataclass(frozen=True)
class Scores:
    by_label: dict[str, Counts]
    by_block: list[tuple[int, int]] = field(compare=False)  # Each F1 as a fraction.

    @property
    def runs(self) -> Sequence["Scores"]:
        return (self,)

    @cached_property
    def interval(self) -> Interval | None:
        """95%, of the micro F1."""
        return standings([self])[0].interval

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


class System(Protocol):
    """The scores of one run, or of several runs of one recipe."""

    @property
    def runs(self) -> Sequence[Scores]: ...


@dataclass(frozen=True)
class Report:
    strict: Scores
    flat: Scores

    def __getitem__(self, view: View) -> Scores:
        return self.strict if view == "strict" else self.flat


@dataclass(frozen=True)
class Standing:
    rank: int  # 1 plus the number of systems that are significantly better.
    interval: Interval | None


@dataclass(frozen=True)
class Gap:
    """One system's F1 less another's, with its paired 95% interval."""

    f1: float
    interval: Interval | None

    @property
    def distinguishable(self) -> bool:
        return self.interval is not None and not self.interval[0] <= 0 <= self.interval[1]


def gap(first: System, second: System) -> Gap:
    """Both must have been scored against the same gold."""
    lead = fmean(run.micro.f1 for run in first.runs) - fmean(run.micro.f1 for run in second.runs)
    if (f1 := resampled([first, second])) is None:
        return Gap(lead, None)
    return Gap(lead, central(f1[0] - f1[1]))


def standings(systems: Sequence[System]) -> list[Standing]:
    """Of systems scored against the same gold."""
    if (f1 := resampled(systems)) is None:
        return [Standing(1, None) for _ in systems]
    return [
        Standing(1 + better, central(own)) for better, own in zip(count_better(f1), f1, strict=True)
    ]


def resampled(systems: Sequence[System]) -> NDArray[np.float64] | None:
    """Each system's F1 on each resample. A single block tells nothing of the spread."""
    if not systems or len(systems[0].runs[0].by_block) < 2:
        return None
    return resampled_f1(*([run.by_block for run in system.runs] for system in systems))


def evaluate(gold: Sequence[Document], predicted: Sequence[Sequence[Entity]]) -> Report:
    """`predicted` holds each gold document's entities, in the same order."""
    return Report(_score(gold, predicted, "strict"), _score(gold, predicted, "flat"))


def _score(gold: Sequence[Document], predicted: Sequence[Sequence[Entity]], view: View) -> Scores:
    by_label: dict[str, Counts] = defaultdict(Counts)
    by_block: dict[str | int, Counts] = defaultdict(Counts)
    # In the order of their texts, so that the order of a file's lines cannot change an interval.
    pairs = sorted(zip(gold, predicted, strict=True), key=lambda pair: (pair[0].text, pair[0].id))
    for number, (document, found) in enumerate(pairs):
        counts = count(document.entities, found, view)
        by_block[document.block or number] += sum(counts.values(), Counts())
        for label, of_label in counts.items():
            by_label[label] += of_label
    return Scores(dict(sorted(by_label.items())), [c.f1_fraction for c in by_block.values()])


def measures(counts: Counts) -> dict[str, Any]:
    return {measure: getattr(counts, measure) for measure in (*MEASURES, "support")}
