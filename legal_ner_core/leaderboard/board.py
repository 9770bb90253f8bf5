"""A track's built-in systems and submissions together, ranked."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from legal_ner_core.errors import UnavailableError
from legal_ner_core.evaluation.report import Report, Standing, standings
from legal_ner_core.evaluation.scores import View
from legal_ner_core.leaderboard import built_in, submissions
from legal_ner_core.leaderboard.results import Predictions, Result
from legal_ner_core.leaderboard.tracks import Track
from legal_ner_core.models.titles import model_title

Key = str | int  # A built-in system's name, or a submission's id.
Origin = Literal["built-in", "self-reported", "blind"]


@dataclass(frozen=True)
class Entry:
    key: Key
    title: str  # Unique, since a submission's ends in its id.
    origin: Origin
    report: Report
    submitted_at: datetime | None = None


@dataclass(frozen=True)
class Board:
    track: Track
    entries: list[Entry]
    unscored: int  # Rows that must be scored again, which waits for the track's data.

    def best_first(self, view: View) -> list[Entry]:
        return sorted(self.entries, key=lambda entry: -entry.report[view].micro.f1)

    def ranked(self, view: View) -> list[tuple[Entry, Standing]]:
        ordered = self.best_first(view)
        return list(zip(ordered, standings([e.report[view] for e in ordered]), strict=True))

    def predictions(self, entry: Entry) -> Predictions:
        if isinstance(entry.key, str):
            return built_in.predictions(self.track, entry.key)
        return submissions.predictions(self.track, entry.key)


def open_board(track: Track, *, rescore: bool = False) -> Board:
    """A result from other gold or another scorer is computed again; with `rescore`, all are."""

    def current(key: Key, result: Result | None) -> Report | None:
        if result and result.is_current(track) and not rescore:
            return result.report
        try:
            if isinstance(key, str):
                return built_in.record_result(track, key).report
            return submissions.record_result(track, key).report
        except UnavailableError:
            return None

    systems, submitted = built_in.systems(track), submissions.stored(track)
    origin: Origin = "blind" if track.manifest.hidden else "self-reported"
    entries = [
        Entry(system, model_title(system), "built-in", report)
        for system in systems
        if (report := current(system, built_in.recorded_result(track, system)))
    ]
    entries += [
        Entry(each.id, f"{each.name} #{each.id}", origin, report, each.submitted_at)
        for each in submitted
        if (report := current(each.id, each.result))
    ]
    return Board(track, entries, len(systems) + len(submitted) - len(entries))
