"""A track's built-in systems and submissions together, ranked."""

from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate, combinations
from typing import Literal
from unicodedata import east_asian_width

from legal_ner_core.errors import UnavailableError
from legal_ner_core.evaluation.intervals import count_better
from legal_ner_core.evaluation.report import Standing, resampled, standings
from legal_ner_core.evaluation.runs import MeanReport, MeanScores
from legal_ner_core.evaluation.scores import View
from legal_ner_core.leaderboard import built_in, submissions
from legal_ner_core.leaderboard.results import Predictions, Result
from legal_ner_core.leaderboard.tracks import Track
from legal_ner_core.models.titles import model_title

Key = str | int  # A built-in system's name, or a submission's id.

FEWEST_BLOCKS = 10  # With fewer, the bootstrap's intervals come out far too narrow.
_NAME_WIDTH = 26  # In Latin letters; a Chinese character takes two.


@dataclass(frozen=True)
class Entry:
    key: Key
    name: str
    origin: Literal["built-in"] | submissions.Origin
    result: Result
    submitted_at: datetime | None = None

    @property
    def report(self) -> MeanReport:
        return self.result.mean

    @property
    def title(self) -> str:
        """Unique, since a submission's ends in its id."""
        return self._numbered(self.name)

    @property
    def short_title(self) -> str:
        """Without the middle of a long name, because runs are told apart by their ends."""
        if _fitting(self.name, _NAME_WIDTH) == self.name:
            return self.title
        half = _NAME_WIDTH // 2 - 2
        return self._numbered(
            f"{_fitting(self.name, half)}…{_fitting(self.name[::-1], half)[::-1]}"
        )

    @property
    def kind(self) -> str:
        return built_in.kind(self.key) if isinstance(self.key, str) else self.origin

    def _numbered(self, name: str) -> str:
        return name if isinstance(self.key, str) else f"{name} #{self.key}"


@dataclass(frozen=True)
class Placing(Standing):
    place: int  # By F1 alone.
    tied_with: frozenset[int]  # The places of the others that the paired test cannot tell from it.


@dataclass(frozen=True)
class Board:
    track: Track
    entries: list[Entry]
    unscored: int  # Rows that must be scored again, which waits for the track's data.
    damaged: tuple[int, ...] = ()  # The ids of submissions that cannot be read.

    @property
    def blocks(self) -> int:
        return len(self.entries[0].result.report.strict.by_block) if self.entries else 0

    @property
    def has_few_blocks(self) -> bool:
        return 0 < self.blocks < FEWEST_BLOCKS

    def best_first(self, view: View) -> list[Entry]:
        return sorted(self.entries, key=lambda entry: -entry.report[view].micro.f1)

    def ranked(self, view: View) -> list[tuple[Entry, Placing]]:
        ordered = self.best_first(view)
        scores = [entry.report[view] for entry in ordered]
        rows = zip(ordered, standings(scores), _tied_places(scores), strict=True)
        return [
            (entry, Placing(standing.rank, standing.interval, place, frozenset(tied)))
            for place, (entry, standing, tied) in enumerate(rows, 1)
        ]

    def runs(self, entry: Entry) -> list[Predictions]:
        if isinstance(entry.key, str):
            return built_in.runs(self.track, entry.key)
        return submissions.runs(self.track, entry.key)


def open_board(track: Track, *, rescore: bool = False) -> Board:
    """A result from other gold or another scorer is computed again; with `rescore`, all are."""

    damaged: list[int] = []

    def current(key: Key, result: Result | None) -> Result | None:
        if result and result.is_current(track) and not rescore:
            return result
        try:
            if isinstance(key, str):
                return built_in.record_result(track, key)
            if result or rescore:
                return submissions.record_result(track, key)
        except UnavailableError:
            return None
        except submissions.DamagedError:
            pass
        damaged.append(int(key))
        return None

    systems, submitted = built_in.systems(track), submissions.stored(track)
    entries = [
        Entry(system, model_title(system), "built-in", result)
        for system in systems
        if (result := current(system, built_in.recorded_result(track, system)))
    ]
    entries += [
        Entry(each.id, each.name, each.origin, result, each.submitted_at)
        for each in submitted
        if not isinstance(each, int) and (result := current(each.id, each.result))
    ]
    damaged += (each for each in submitted if isinstance(each, int))
    unscored = len(systems) + len(submitted) - len(entries) - len(damaged)
    return Board(track, entries, unscored, tuple(sorted(damaged)))


def _tied_places(systems: list[MeanScores]) -> list[set[int]]:
    tied: list[set[int]] = [set() for _ in systems]
    f1 = resampled(systems)
    for first, second in combinations(range(len(systems)), 2):
        if f1 is None or not any(count_better(f1[[first, second]])):
            tied[first].add(second + 1)
            tied[second].add(first + 1)
    return tied


def _fitting(text: str, width: int) -> str:
    """As much of the text's start as fits."""
    widths = accumulate(1 + (east_asian_width(character) in "WF") for character in text)
    return text[: sum(reached <= width for reached in widths)]
