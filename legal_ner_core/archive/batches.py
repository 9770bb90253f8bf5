"""The unit of work: a few documents in a row, the same ones in every run over the same input."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from legal_ner_core.document import Document, Entity
from legal_ner_core.recognizer import Recognizer
from legal_ner_core.text.checks import has_chinese

CHARACTERS = 20_000

Batch = Sequence[Document]
Found = list[list[tuple[int, int, str, float | None]]]  # Each document's spans and scores.


def in_batches(documents: Iterable[Document]) -> Iterator[Batch]:
    batch: list[Document] = []
    size = 0
    for document in documents:
        batch.append(document)
        if (size := size + len(document.text)) >= CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def find(recognizer: Recognizer, batch: Batch) -> Found:
    texts = [document.text for document in batch if has_chinese(document.text)]
    found = dict(zip(texts, recognizer.extract_many(texts), strict=True))
    return [[(*e.key, e.score) for e in found.get(document.text, ())] for document in batch]


def with_entities(batch: Batch, found: Found) -> Batch:
    return [
        replace(d, entities=tuple(Entity(i, j, label, d.text[i:j], p) for i, j, label, p in spans))
        for d, spans in zip(batch, found, strict=True)
    ]
