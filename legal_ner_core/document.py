"""The one data model. Offsets count code points, ends are exclusive, and spans may nest."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from legal_ner_core.domains import cail_code

UNKNOWN_LABEL = "?"  # In weak labels: text that may hold entities of any label, or none.


@dataclass(frozen=True)
class Entity:
    """A labelled span. `score` is a model's probability for exactly this span and label, and
    `confirmed` says that a person set or accepted it."""

    start: int
    end: int
    label: str
    text: str = ""
    score: float | None = None
    confirmed: bool = False

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def key(self) -> tuple[int, int, str]:
        """What two entities must share to count as the same."""
        return self.start, self.end, self.label


@dataclass(frozen=True)
class Document:
    """Documents that share a `block` are not independent, like the sentences of one case."""

    id: str
    text: str
    entities: tuple[Entity, ...] = ()
    block: str | None = None
    on_record: tuple[str, ...] = ()  # The people and bodies that a publisher's record names.


class _Spanning(Protocol):
    @property
    def span(self) -> tuple[int, int]: ...


Spanning = TypeVar("Spanning", bound=_Spanning)


def holds(outer: Entity, inner: Entity) -> bool:
    """Whether the inner one is shorter, and lies within the outer."""
    is_within = outer.start <= inner.start and inner.end <= outer.end
    return is_within and (outer.start, outer.end) != (inner.start, inner.end)


def in_reading_order(entities: Iterable[Entity]) -> list[Entity]:
    """An entity comes before those that it holds."""
    return sorted(entities, key=lambda entity: (entity.start, -entity.end))


def with_inner(entities: Iterable[Entity]) -> dict[Entity, list[Entity]]:
    """Each outer entity, in reading order, with all that it holds. None may cross another."""
    held: dict[Entity, list[Entity]] = {}
    outer = None
    for entity in in_reading_order(entities):
        if outer and holds(outer, entity):
            held[outer].append(entity)
        else:
            held[outer := entity] = []
    return held


def without_overlaps(by_priority: Iterable[Spanning]) -> list[Spanning]:
    """Keep each that overlaps none kept before it, and return those in reading order."""
    taken: set[int] = set()
    kept = []
    for each in by_priority:
        positions = range(*each.span)
        if taken.isdisjoint(positions):
            taken.update(positions)
            kept.append(each)
    return sorted(kept, key=lambda each: each.span)


def outermost(entities: Iterable[Entity]) -> list[Entity]:
    """The flat view: longest first, then the earlier start, then the CAIL code."""
    return without_overlaps(
        sorted(entities, key=lambda e: (e.start - e.end, e.start, cail_code(e.label)))
    )
