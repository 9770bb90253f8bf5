"""The work of a run, named so that a restart or another machine can tell it is the same."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

from legal_ner_core.archive.batches import Batch, Results
from legal_ner_core.errors import LegalNerError
from legal_ner_core.models.storage.config import MODEL_FILES
from legal_ner_core.models.storage.sources import named_sources
from legal_ner_core.reader import Loader
from legal_ner_core.recognizer import Recognizer

Task = Callable[[Loader, Batch], Results]


class Model(NamedTuple):
    name: str
    domain: str
    checksum: str

    @classmethod
    def of(cls, recognizer: Recognizer, domain: str) -> Self:
        name = recognizer.name
        if name not in named_sources(domain) and Path(name).is_dir():
            name = str(recognizer.folder.resolve())
        return cls(name, domain, _checksum(recognizer))


@dataclass(frozen=True)
class Job:
    task: Task
    models: tuple[Model, ...]
    exact: bool
    rules: str = ""  # Names what else the results depend on.

    @property
    def key(self) -> str:
        checksums = (model.checksum for model in self.models)
        return " ".join([*checksums, str(self.exact), self.rules]).strip()

    def run_on_a_worker(self, batch: Batch) -> Results:
        models = {model.domain: model for model in self.models}
        return self.task(lambda domain: _loaded(models[domain], self.exact), batch)


@cache
def _loaded(model: Model, exact: bool) -> Recognizer:
    recognizer = Recognizer.load(model.name, model.domain, device="cpu", exact=exact)
    if _checksum(recognizer) != model.checksum:
        raise LegalNerError(f"Its {model.name} has other weights. Install one release everywhere.")
    return recognizer


def _checksum(recognizer: Recognizer) -> str:
    digest = hashlib.sha256()
    for name in MODEL_FILES:
        digest.update((recognizer.folder / name).read_bytes())
    return digest.hexdigest()
