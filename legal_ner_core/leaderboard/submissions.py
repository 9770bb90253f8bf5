"""Store, list, score again and remove submissions."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import TypeAdapter

from legal_ner_core.errors import LegalNerError
from legal_ner_core.evaluation.report import Report
from legal_ner_core.leaderboard.checks import checked_name
from legal_ner_core.leaderboard.database import database_file, transaction
from legal_ner_core.leaderboard.quotas import spend_attempt
from legal_ner_core.leaderboard.results import Predictions, Result, pack, score, unpack
from legal_ner_core.leaderboard.tracks import Track

Origin = Literal["self-reported", "blind"]

_REPORT = TypeAdapter(Report)
_REPORTS = TypeAdapter(list[Report])
_HEADING = TypeAdapter(tuple[str, datetime, Origin])


@dataclass(frozen=True)
class Submission:
    id: int
    name: str
    submitted_at: datetime
    origin: Origin  # As of the day it was submitted.
    result: Result | None  # None where the stored one is damaged.


class DamagedError(LegalNerError):
    """A submission's row cannot be read."""


def submit(track: Track, name: str, *runs: Predictions, sender: str | None = None) -> int:
    """The submission's id. The same name with the same spans is stored only once."""
    name = checked_name(name, track)
    row = _columns(score(track, *runs)) | {
        "track": track.name,
        "name": name,
        "submitted_at": datetime.now(UTC).isoformat(timespec="seconds"),
        "predictions": pack(track, *runs),
        "origin": _origin(track),
    }
    with transaction() as database:
        stored = database.execute(
            "SELECT id FROM submissions "
            "WHERE track = :track AND name = :name AND predictions = :predictions",
            row,
        ).fetchone()
        if stored:
            return stored[0]
        spend_attempt(database, track, name, sender)
        inserted = database.execute(
            "INSERT INTO submissions VALUES (NULL, :track, :name, :submitted_at, "
            ":track_sha256, :scorer_version, :report, :predictions, :origin, "
            ":other_runs, :absent_strings)",
            row,
        )
        assert inserted.lastrowid
        return inserted.lastrowid


def stored(track: Track) -> list[Submission | int]:
    """A row too damaged to tell whose it is gives only its id."""
    if not database_file().exists():
        return []
    settle_origins(track)
    with transaction() as database:
        rows = database.execute(
            "SELECT id, name, submitted_at, origin, track_sha256, scorer_version, report, "
            "other_runs, absent_strings FROM submissions WHERE track = ? ORDER BY id",
            [track.name],
        ).fetchall()
    return [_submission(*row) for row in rows]


def settle_origins(track: Track) -> None:
    """Version 1 stored no origin, and showed the track's. Such a row keeps what it showed."""
    if database_file().exists():
        with transaction() as database:
            query = "UPDATE submissions SET origin = ? WHERE track = ? AND origin IS NULL"
            database.execute(query, [_origin(track), track.name])


def runs(track: Track, number: int) -> list[Predictions]:
    with transaction() as database:
        query = "SELECT predictions FROM submissions WHERE id = ?"
        row = database.execute(query, [number]).fetchone()
    if row is None:
        raise _unknown(number)
    try:
        return unpack(track, row[0])
    except (KeyError, TypeError, ValueError) as error:
        raise DamagedError.saying("submission_damaged", number=number) from error


def record_result(track: Track, number: int) -> Result:
    result = score(track, *runs(track, number))
    with transaction() as database:
        database.execute(
            "UPDATE submissions SET track_sha256 = :track_sha256, "
            "scorer_version = :scorer_version, report = :report, other_runs = :other_runs, "
            "absent_strings = :absent_strings WHERE id = :id",
            _columns(result) | {"id": number},
        )
    return result


def remove(number: int) -> None:
    with transaction() as database:
        # As text, which SQLite converts: a typed number may not fit its integers.
        if not database.execute("DELETE FROM submissions WHERE id = ?", [str(number)]).rowcount:
            raise _unknown(number)


def _submission(number: int, name: str, at: str, origin: Origin, *result: Any) -> Submission | int:
    try:
        return Submission(number, *_HEADING.validate_python((name, at, origin)), _result(*result))
    except ValueError:
        return number


def _result(
    sha256: str, scorer: int, report: str, others: str | None, absent: int | None
) -> Result | None:
    try:
        return Result(
            track_sha256=sha256,
            scorer_version=scorer,
            report=_REPORT.validate_json(report),
            other_runs=None if others is None else _REPORTS.validate_json(others),
            absent_strings=absent,
        )
    except ValueError:
        return None


def _origin(track: Track) -> Origin:
    return "blind" if track.manifest.hidden else "self-reported"


def _columns(result: Result) -> dict[str, object]:
    return {
        "track_sha256": result.track_sha256,
        "scorer_version": result.scorer_version,
        "report": _REPORT.dump_json(result.report).decode(),
        "other_runs": result.other_runs and _REPORTS.dump_json(result.other_runs).decode(),
        "absent_strings": result.absent_strings,
    }


def _unknown(number: int) -> LegalNerError:
    return LegalNerError.saying("submission_unknown", number=number)
