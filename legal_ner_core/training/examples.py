"""Labelled documents as a model reads them: normalised windows, with their entities."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from legal_ner_core.document import Document, Entity, in_reading_order, outermost
from legal_ner_core.text.sentences import windows


@dataclass(frozen=True)
class Example:
    text: str
    entities: tuple[Entity, ...]

    def stands_alone(self, entity: Entity) -> bool:
        """Whether it overlaps no other entity."""
        return sum(e.start < entity.end and entity.start < e.end for e in self.entities) == 1

    def replaced(self, start: int, end: int, new: str) -> "Example":
        """The entities move with the text. A change that would cut or erase one is not made."""
        cuts = any(start < edge < end for e in self.entities for edge in (e.start, e.end))
        wholes = [(0, len(self.text)), *((e.start, e.end) for e in self.entities)]
        if cuts or (not new and (start, end) in wholes):
            return self
        growth = len(new) - (end - start)
        moved = (
            Entity(e.start + growth * (e.start >= end), e.end + growth * (e.end >= end), e.label)
            for e in self.entities
        )
        return Example(self.text[:start] + new + self.text[end:], tuple(moved))


def examples(documents: Iterable[Document], nested: bool = False) -> Iterator[Example]:
    """An entity that runs past its window is labelled as far as the window goes."""
    for document in documents:
        entities = in_reading_order(document.entities) if nested else outermost(document.entities)
        for window in windows(document.text):
            offsets = window.content.offsets
            moved = (
                Entity(bisect_left(offsets, e.start), bisect_left(offsets, e.end), e.label)
                for e in entities
            )
            yield Example(window.content.text, tuple(e for e in moved if e.start < e.end))
