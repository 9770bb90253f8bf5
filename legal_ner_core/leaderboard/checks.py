"""What a submission must satisfy before anything of it is stored."""

import unicodedata
from collections.abc import Sequence

from legal_ner_core import limits
from legal_ner_core.errors import Fault, LegalNerError
from legal_ner_core.formats.alignment import align
from legal_ner_core.formats.files import decode
from legal_ner_core.formats.reading import parse_predictions
from legal_ner_core.leaderboard import built_in
from legal_ner_core.leaderboard.results import Predictions, pack
from legal_ner_core.leaderboard.tracks import Track
from legal_ner_core.models.titles import TITLES


def checked_name(written: str, track: Track) -> str:
    name, limit = " ".join(written.split()), limits.SUBMISSION_NAME
    if not name or any(unicodedata.category(c) in ("Cc", "Cf", "Cs") for c in name):
        raise LegalNerError.saying("submission_unnamed")
    if len(name) > limit.most:
        raise LegalNerError.saying("submission_name_long", most=limit.most, variable=limit.variable)
    if folded(name) in map(folded, [*TITLES, *TITLES.values(), *built_in.systems(track)]):
        raise LegalNerError.saying("submission_name_taken", name=name)
    return name


def folded(name: str) -> str:
    """Alike for names that differ only in case, width, spaces or hyphens."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in plain if unicodedata.category(c) not in ("Zs", "Pd", "Pc"))


def check_size(size: int, file_name: str) -> None:
    limit = limits.SUBMISSION_MEGABYTES
    if size > limit.most * 2**20:
        raise LegalNerError.saying(
            "submission_large", file=file_name, most=limit.most, variable=limit.variable
        )


def checked_runs(
    files: Sequence[tuple[str, bytes]], track: Track
) -> tuple[list[Predictions], list[Fault]]:
    """One system's runs, from each file's name and content, and notes on how they were read."""
    if len(files) > (limit := limits.SUBMISSION_RUNS).most:
        raise LegalNerError.saying("submission_many_runs", most=limit.most, variable=limit.variable)
    checked = [checked_predictions(content, name, track) for name, content in files]
    runs = [found for found, _ in checked]
    notes = [note for _, of_file in checked for note in of_file]
    if len({pack(track, run) for run in runs}) < len(runs):
        notes.append(Fault.saying("submission_same_runs"))
    return runs, notes


def checked_predictions(
    content: bytes, file_name: str, track: Track
) -> tuple[Predictions, list[Fault]]:
    """The predictions, and notes on how they were read."""
    check_size(len(content), file_name)
    file, limit = parse_predictions(decode(content, file_name), file_name), limits.SUBMISSION_SPANS
    crowded = Fault.saying("submission_crowded", most=limit.most, variable=limit.variable)
    file.faults += [
        (line, crowded)
        for line, document in zip(file.lines, file.documents, strict=True)
        if len(document.entities) > limit.most
    ]
    return align(track.gold, file), file.notes
