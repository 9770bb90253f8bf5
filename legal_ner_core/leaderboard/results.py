"""Predictions as they are stored, and the result record that is computed from them."""

from collections import defaultdict
from collections.abc import Sequence

from legal_ner_core.document import Entity
from legal_ner_core.evaluation.report import SCORER_VERSION, Report, evaluate
from legal_ner_core.evaluation.runs import MeanReport
from legal_ner_core.formats.corpus import Corpus
from legal_ner_core.formats.exports import to_jsonl
from legal_ner_core.formats.record_shapes import Record
from legal_ner_core.formats.records import json_values
from legal_ner_core.formats.strings import Placed, count_absent
from legal_ner_core.formats.versioned import VersionedFile
from legal_ner_core.leaderboard.tracks import Track

Predictions = Sequence[Sequence[Entity]]  # For each of a track's documents, in their order.


class Result(VersionedFile):
    """Counts by type and by block, from which scores, intervals and ranks follow without gold."""

    format_version: int = 2  # Version 1 lacks the last two fields.
    track_sha256: str
    scorer_version: int
    report: Report
    other_runs: list[Report] | None = None
    absent_strings: int | None = None  # Over all runs, and None where offsets were given.

    @property
    def mean(self) -> MeanReport:
        return MeanReport([self.report, *(self.other_runs or ())])

    def is_current(self, track: Track) -> bool:
        return (self.track_sha256, self.scorer_version) == (track.manifest.sha256, SCORER_VERSION)


def score(track: Track, *runs: Predictions) -> Result:
    gold = track.gold.documents
    first, *others = (evaluate(gold, run) for run in runs)
    absent = count_absent(gold * len(runs), [entities for run in runs for entities in run])
    return Result(
        format_version=2 if others or absent is not None else 1,  # The oldest that holds it.
        track_sha256=track.manifest.sha256,
        scorer_version=SCORER_VERSION,
        report=first,
        other_runs=others or None,
        absent_strings=absent,
    )


def pack(track: Track, *runs: Predictions) -> str:
    """Span records with ids and offsets only. The same spans always give the same text."""
    return to_jsonl(
        {
            "id": document.id,
            **({"run": number} if len(runs) > 1 else {}),
            **({"placed": True} if any(isinstance(e, Placed) for e in entities) else {}),
            "entities": [
                {"start": start, "end": end, "label": label}
                for start, end, label in sorted({entity.key for entity in entities})
            ],
        }
        for number, run in enumerate(runs, 1)
        for document, entities in zip(track.gold.documents, run, strict=True)
    ).decode()


def unpack(track: Track, packed: str) -> list[Predictions]:
    """Each run. Checks no labels, since corrected gold may have dropped one."""
    runs: dict[int, dict[str, list[Entity]]] = defaultdict(dict)
    for _, value in json_values(packed, Corpus(track.name)):
        record = Record.model_validate(value)
        kind = Placed if value.get("placed") else Entity
        runs[value.get("run", 1)][record.id] = [kind(*entity.key) for entity in record.spans()]
    return [[run[d.id] for d in track.gold.documents] for run in list(runs.values()) or [{}]]
