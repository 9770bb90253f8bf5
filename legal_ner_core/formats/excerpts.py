"""Labelled sentences of documents that may not be published: offsets and hashes, without text."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from legal_ner_core import paths
from legal_ner_core.document import Document, Entity
from legal_ner_core.errors import UnavailableError
from legal_ner_core.formats.files import read_text
from legal_ner_core.formats.reading import read_texts

# The files of whole documents in the data folder, by domain.
COLLECTIONS = {"ruling": ("criminal", "commutation"), "food": ("food",)}


class Excerpt(BaseModel):
    document: str
    sha256: str  # Of the whole document: a short sentence could be guessed from its own hash.
    start: int
    end: int
    entities: list[tuple[int, int, str]] = []  # Counted from `start`.

    @classmethod
    def of(cls, document: Document, start: int, end: int) -> Self:
        return cls(document=document.id, sha256=_digest(document.text), start=start, end=end)

    def within(self, whole: str) -> Document:
        entities = tuple(Entity(*key) for key in self.entities)
        name = f"{self.document}:{self.start}"
        return Document(name, whole[self.start : self.end], entities, block=self.document)


def collection_files(domain: str) -> list[Path]:
    files = [paths.data_folder() / "documents" / f"{name}.jsonl" for name in COLLECTIONS[domain]]
    if missing := ", ".join(str(file) for file in files if not file.is_file()):
        raise UnavailableError.saying("excerpts_not_distributed", files=missing)
    return files


def read_excerpts(file: Path, domain: str) -> list[Document]:
    return excerpts_among(file, collection_files(domain))


def excerpts_among(file: Path, collections: Iterable[Path]) -> list[Document]:
    excerpts = [Excerpt.model_validate_json(line) for line in read_text(file).splitlines()]
    texts = {_digest(d.text): d.text for each in collections for d in read_texts(each)}
    if absent := next((e.document for e in excerpts if e.sha256 not in texts), None):
        raise UnavailableError.saying(
            "excerpts_document_changed", id=absent, folder=paths.data_folder()
        )
    return [excerpt.within(texts[excerpt.sha256]) for excerpt in excerpts]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
