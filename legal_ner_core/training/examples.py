"""Labelled documents as a model reads them: normalised windows with flat entities."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from legal_ner_core.document import Document, Entity, outermost
from legal_ner_core.text.sentences import windows


@dataclass(frozen=True)
class Example:
    text: str
    entities: tuple[Entity, ...]


def examples(documents: Iterable[Document]) -> Iterator[Example]:
    """An entity that runs past its window is labelled as far as the window goes."""
    for document in documents:
        flat = outermost(document.entities)
        for window in windows(document.text):
            offsets = window.content.offsets
            moved = (
                Entity(bisect_left(offsets, e.start), bisect_left(offsets, e.end), e.label)
                for e in flat
            )
            yield Example(window.content.text, tuple(e for e in moved if e.start < e.end))
