"""Exact-match precision, recall and F1, in percent."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from legal_ner_core.document import Entity, outermost

# "strict" counts every span; "flat" counts only each side's outermost spans.
View = Literal["strict", "flat"]


@dataclass(frozen=True)
class Counts:
    correct: int = 0
    spurious: int = 0
    missed: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.correct + other.correct, self.spurious + other.spurious, self.missed + other.missed
        )

    @property
    def support(self) -> int:
        return self.correct + self.missed

    @property
    def precision(self) -> float:
        return _percent(self.correct, self.correct + self.spurious)

    @property
    def recall(self) -> float:
        return _percent(self.correct, self.support)

    @property
    def f1(self) -> float:
        return _percent(*self.f1_fraction)

    @property
    def f1_fraction(self) -> tuple[int, int]:
        return 2 * self.correct, 2 * self.correct + self.spurious + self.missed


def count(gold: Iterable[Entity], predicted: Iterable[Entity], view: View) -> dict[str, Counts]:
    """One document's counts by label. A repeated span counts once."""
    if view == "flat":
        gold, predicted = outermost(gold), outermost(predicted)
    wanted, found = {e.key for e in gold}, {e.key for e in predicted}
    counts: dict[str, Counts] = defaultdict(Counts)
    for key in wanted | found:
        both = key in wanted and key in found
        counts[key[2]] += Counts(int(both), int(key not in wanted), int(key not in found))
    return counts


def _percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0.0
