"""Where the project's own files and the user's files live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
_IN_WHEEL = _PACKAGE / "_bundled"

IN_CHECKOUT = not _IN_WHEEL.exists()
ROOT = _PACKAGE.parent if IN_CHECKOUT else _IN_WHEEL
CHECKPOINTS = ROOT / "checkpoints"
TRACKS = ROOT / "leaderboard"


def cache_folder() -> Path:
    return platformdirs.user_cache_path("legal-ner")


def data_folder() -> Path:
    return _chosen("LEGAL_NER_DATA") or cache_folder() / "data"


def encoders_folder() -> Path:
    """Holds encoders that were carried over by hand."""
    return _chosen("LEGAL_NER_ENCODERS") or platformdirs.user_data_path("legal-ner") / "encoders"


def leaderboard_folder() -> Path:
    """Holds the submissions, and the tracks that a host has added."""
    default = platformdirs.user_data_path("legal-ner") / "leaderboard"
    return _chosen("LEGAL_NER_LEADERBOARD") or default


def user_sources_file() -> Path:
    default = platformdirs.user_config_path("legal-ner") / "sources.json"
    return _chosen("LEGAL_NER_SOURCES") or default


def published_sources_file() -> Path:
    """In a checkout the bundled file, to be committed. Once installed, upgrades replace that."""
    if IN_CHECKOUT and not _chosen("LEGAL_NER_SOURCES"):
        return CHECKPOINTS / "sources.json"
    return user_sources_file()


def _chosen(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser() if value else None
