"""How fast a track's built-in systems read it, as `benchmarks/speed.py` recorded."""

from pathlib import Path

from pydantic import PositiveFloat

from legal_ner_core.formats.versioned import VersionedFile
from legal_ner_core.leaderboard.tracks import Track


class Speeds(VersionedFile):
    times_the_peer: dict[str, PositiveFloat] = {}  # A plain BERT tagger, in the same run.


def speeds_file(track: Track) -> Path:
    return track.folder / "speeds.json"


def speeds_of(track: Track) -> dict[str, float]:
    file = speeds_file(track)
    return Speeds.read(file).times_the_peer if file.exists() else {}
