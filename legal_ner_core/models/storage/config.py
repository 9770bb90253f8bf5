"""What a checkpoint's folder holds besides its weights."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel

from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.versioned import VersionedFile
from legal_ner_core.models.settings import Unit

CONFIG, VOCABULARY, WEIGHTS, CARD = (
    "config.json",
    "vocabulary.json",
    "model.safetensors",
    "README.md",
)
MODEL_FILES = (CONFIG, VOCABULARY, WEIGHTS)


class TrainingRecord(BaseModel):
    recipe: str
    baseline: str | None = None
    schedule: dict[str, Any]
    data: str
    hardware: str
    minutes: float
    dev_f1_by_epoch: list[float]
    fingerprint: str | None = None  # Of the recipe and the data.


class Config(VersionedFile):
    architecture: str
    domain: str
    labels: list[str]
    settings: dict[str, Any]
    encoder_checksum: str | None = None  # Of the base encoder, where that stays frozen.
    encoder_config: dict[str, Any] | None = None  # Of the encoder within, when fine-tuned in full.
    training: TrainingRecord | None = None


class Vocabulary(VersionedFile):
    tables: dict[Unit, list[str]]  # Row 0 of each table is the unknown entry, and is not listed.
    encoder_tokens: list[str] | None = None


def read_config(folder: Path) -> Config:
    if missing := [name for name in MODEL_FILES if not (folder / name).is_file()]:
        if runs := sorted(folder.glob("seed-*/")):
            raise LegalNerError.saying("checkpoint_is_seeds", folder=folder, run=runs[0])
        raise LegalNerError.saying(
            "checkpoint_lacks_files", folder=folder, files=", ".join(missing)
        )
    return Config.read(folder / CONFIG)
