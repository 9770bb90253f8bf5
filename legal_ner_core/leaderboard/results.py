"""Predictions as they are stored, and the result record that is computed from them."""

from collections.abc import Sequence

from legal_ner_core.document import Entity
from legal_ner_core.evaluation.report import SCORER_VERSION, Report, evaluate
from legal_ner_core.formats.exports import to_jsonl
from legal_ner_core.formats.reading import parse_predictions
from legal_ner_core.formats.versioned import VersionedFile
from legal_ner_core.leaderboard.tracks import Track

Predictions = Sequence[Sequence[Entity]]  # For each of a track's documents, in their order.


class Result(VersionedFile):
    """Counts by type and by block, from which scores, intervals and ranks follow without gold."""

    track_sha256: str
    scorer_version: int
    report: Report

    def is_current(self, track: Track) -> bool:
        return (self.track_sha256, self.scorer_version) == (track.manifest.sha256, SCORER_VERSION)


def score(track: Track, predictions: Predictions) -> Result:
    report = evaluate(track.gold.documents, predictions)
    return Result(track_sha256=track.manifest.sha256, scorer_version=SCORER_VERSION, report=report)


def pack(track: Track, predictions: Predictions) -> str:
    """Span records with ids and offsets only. The same spans always give the same text."""
    return to_jsonl(
        {
            "id": document.id,
            "entities": [
                {"start": start, "end": end, "label": label}
                for start, end, label in sorted({entity.key for entity in entities})
            ],
        }
        for document, entities in zip(track.gold.documents, predictions, strict=True)
    ).decode()


def unpack(track: Track, packed: str) -> Predictions:
    """Checks no labels, since corrected gold may have dropped one."""
    found = {d.id: d.entities for d in parse_predictions(packed, track.name).documents}
    return [found[document.id] for document in track.gold.documents]
