"""The unit of work: a few documents in a row, the same ones in every run over the same input."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from legal_ner_core.document import Document

CHARACTERS = 20_000

Batch = Sequence[Document]
Results = list[Any]  # One for each document, as JSON holds it.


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
