"""A model as a job names it, so that a restart or another machine can tell it is the same."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from legal_ner_core.errors import LegalNerError
from legal_ner_core.models.storage.config import MODEL_FILES
from legal_ner_core.models.storage.sources import named_sources
from legal_ner_core.recognizer import Recognizer


@dataclass(frozen=True)
class Job:
    model: str
    domain: str
    exact: bool
    checksum: str

    @classmethod
    def of(cls, recognizer: Recognizer, domain: str, exact: bool) -> Self:
        model = recognizer.name
        if model not in named_sources(domain) and Path(model).is_dir():
            model = str(recognizer.folder.resolve())
        return cls(model, domain, exact, _checksum(recognizer))


@cache
def recognizer_for(job: Job) -> Recognizer:
    recognizer = Recognizer.load(job.model, job.domain, device="cpu", exact=job.exact)
    if _checksum(recognizer) != job.checksum:
        raise LegalNerError(f"Its {job.model} has other weights. Install one release everywhere.")
    return recognizer


def _checksum(recognizer: Recognizer) -> str:
    digest = hashlib.sha256()
    for name in MODEL_FILES:
        digest.update((recognizer.folder / name).read_bytes())
    return digest.hexdigest()
