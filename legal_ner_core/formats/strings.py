"""Predictions that quote an entity and give no offsets, as language models do."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from legal_ner_core.document import Document, Entity


@dataclass(frozen=True)
class Quoted(Entity):
    """A string and its label, as yet without offsets."""


@dataclass(frozen=True)
class Placed(Entity):
    """Its offsets are `place`'s, and not the system's own."""


def place(entities: Iterable[Entity], text: str) -> list[Entity]:
    """Give each quoted string its occurrences, by a rule that never sees the gold.

    Longer strings go first. A string takes every occurrence that overlaps no entity of its label.
    One that is listed under several labels deals its occurrences out in the order of the listing,
    and the last label takes the rest. One that the text lacks is put past the text's end, where
    every scorer counts it as wrong.
    """
    placed: list[Entity] = []
    listed: dict[str, list[str]] = defaultdict(list)
    for entity in entities:
        if isinstance(entity, Quoted):
            listed[entity.text].append(entity.label)
        else:
            placed.append(entity)
    beyond = len(text)
    for string, labels in sorted(listed.items(), key=lambda pair: -len(pair[0])):
        rivals = (e for e in placed if e.label in labels)
        starts = _starts(string, text, {at for e in rivals for at in range(*e.span)})
        length = min(len(string), len(text) + 1)  # However long an absent string is.
        if not (starts := starts or _starts(string, text, set())[:1]):
            starts = [beyond]
            beyond += length
        for turn in range(max(len(starts), len(labels))):
            start, label = starts[min(turn, len(starts) - 1)], labels[min(turn, len(labels) - 1)]
            placed.append(Placed(start, start + length, label, string))
    return placed


def count_absent(gold: Sequence[Document], found: Sequence[Sequence[Entity]]) -> int | None:
    """How many strings their texts lack, or None if the system gave its own offsets."""
    is_absent = {
        (number, entity.key): entity.start >= len(document.text)
        for number, (document, entities) in enumerate(zip(gold, found, strict=True))
        for entity in entities
        if isinstance(entity, Placed)
    }
    return sum(is_absent.values()) if is_absent else None


def _starts(string: str, text: str, taken: set[int]) -> list[int]:
    starts, start = [], text.find(string)
    while start >= 0:
        is_free = taken.isdisjoint(range(start, start + len(string)))
        starts += [start] * is_free
        start = text.find(string, start + (len(string) if is_free else 1))
    return starts
