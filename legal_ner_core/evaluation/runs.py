"""One system's scores over its training runs: each figure is the mean of the runs' own."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from legal_ner_core.evaluation.report import MEASURES, Report, Scores
from legal_ner_core.evaluation.scores import Counts, View


@dataclass(frozen=True)
class Mean:
    precision: float = 0.0
    recall: float = 0.0
    f1: float = 0.0
    support: int = 0

    @classmethod
    def of(cls, runs: Sequence[Counts]) -> "Mean":
        precision, recall, f1 = (fmean(getattr(run, m) for run in runs) for m in MEASURES)
        return cls(precision, recall, f1, runs[0].support)


@dataclass(frozen=True)
class MeanScores:
    runs: Sequence[Scores]

    @property
    def micro(self) -> Mean:
        return Mean.of([run.micro for run in self.runs])

    @property
    def macro(self) -> dict[str, float]:
        return {measure: fmean(run.macro[measure] for run in self.runs) for measure in MEASURES}

    @property
    def by_label(self) -> dict[str, Mean]:
        labels = sorted({label for run in self.runs for label in run.by_label})
        return {
            label: Mean.of([run.by_label.get(label, Counts()) for run in self.runs])
            for label in labels
        }

    @property
    def spread(self) -> float | None:
        """The sample standard deviation of the runs' F1. One run tells nothing of it."""
        return stdev(run.micro.f1 for run in self.runs) if len(self.runs) > 1 else None

    def f1_in_words(self, decimals: int = 2) -> str:
        """Like "88.12 ± 0.31"."""
        figures = (each for each in (self.micro.f1, self.spread) if each is not None)
        return " ± ".join(f"{figure:.{decimals}f}" for figure in figures)


@dataclass(frozen=True)
class MeanReport:
    runs: Sequence[Report]

    @property
    def strict(self) -> MeanScores:
        return self["strict"]

    @property
    def flat(self) -> MeanScores:
        return self["flat"]

    def __getitem__(self, view: View) -> MeanScores:
        return MeanScores([run[view] for run in self.runs])
