"""The rows that belong to a track itself: files of predictions, each with its result record."""

from collections.abc import Iterable
from pathlib import Path

from legal_ner_core import paths
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.leaderboard.results import Predictions, Result, pack, score, unpack
from legal_ner_core.leaderboard.tracks import Track
from legal_ner_core.models.storage.sources import domains_listing, nearest_domain
from legal_ner_core.models.titles import BASELINE_TITLES, MODEL_TITLES
from legal_ner_core.recognizer import Recognizer
from legal_ner_core.text.checks import has_chinese


def systems(track: Track) -> list[str]:
    return sorted(file.stem for file in track.folder.glob("predictions/*.jsonl"))


def kind(system: str) -> str:
    if system in MODEL_TITLES:
        return "ours" if system.startswith("casener") else "paper"
    return "baseline" if system in BASELINE_TITLES else "host"


def runs(track: Track, system: str) -> list[Predictions]:
    return unpack(track, _predictions_file(track, system).read_text("utf-8"))


def row_names(models: Iterable[str]) -> dict[str, str]:
    """A row is called after its model, or after the last part of its folder's path."""
    rows: dict[str, str] = {}
    for model in models:
        row = Path(model).resolve().name.lower()
        if (first := rows.setdefault(row, model)) != model:
            raise LegalNerError.saying("rebuild_same_row", first=first, second=model, row=row)
    return rows


def recognizer_for(track: Track, model: str, device: str | None) -> Recognizer:
    """A name means the model of the track's domain. One for other labels is refused."""
    wanted, domain = track.used_labels, track.manifest.domain
    if domain not in domains_listing(model):
        domain = nearest_domain(wanted, model)
    recognizer = Recognizer.load(model, domain, device=device, exact=True)
    given = set(recognizer.labels)
    is_alike = 2 * len(given & wanted) > len(given | wanted)
    if not (is_alike or wanted <= given or given <= set(track.labels)):
        raise LegalNerError.saying(
            "rebuild_other_labels",
            model=model,
            given=", ".join(recognizer.labels),
            track=track.name,
            wanted=", ".join(track.labels),
        )
    return recognizer


def predicted_by(recognizer: Recognizer, track: Track) -> Predictions:
    """A track may hold a sentence of only digits, which a recognizer would refuse."""
    texts = [document.text for document in track.gold.documents]
    found = iter(recognizer.extract_many(filter(has_chinese, texts)))
    return [next(found) if has_chinese(text) else [] for text in texts]


def recorded_result(track: Track, system: str) -> Result | None:
    """None if it is missing or damaged: it can be computed again from the predictions."""
    try:
        return Result.read(_result_file(track, system))
    except (LegalNerError, OSError):
        return None


def record_result(track: Track, system: str) -> Result:
    result = score(track, *runs(track, system))
    if _is_writable(track):
        result.write(_result_file(track, system), indent=None)
    return result


def enter(track: Track, system: str, *found: Predictions) -> None:
    if not _is_writable(track):
        raise LegalNerError.saying("rebuild_installed", track=track.name)
    _result_file(track, system).unlink(missing_ok=True)  # A kill must not leave the old score.
    write_bytes(_predictions_file(track, system), pack(track, *found).encode())
    record_result(track, system)


def _is_writable(track: Track) -> bool:
    return paths.IN_CHECKOUT or not track.is_bundled


def _predictions_file(track: Track, system: str) -> Path:
    return track.folder / "predictions" / f"{system}.jsonl"


def _result_file(track: Track, system: str) -> Path:
    return track.folder / "results" / f"{system}.json"
