"""The one data model. Offsets count code points, ends are exclusive, and spans may nest."""

from collections.abc import Iterable
from dataclasses import dataclass

from legal_ner_core.domains import cail_code

UNKNOWN_LABEL = "?"  # In weak labels: text that may hold entities of any label, or none.


@dataclass(frozen=True)
class Entity:
    """A labelled span. `score` is a model's probability for exactly this span and label."""

    start: int
    end: int
    label: str
    text: str = ""
    score: float | None = None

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


def without_overlaps(by_priority: Iterable[Entity]) -> list[Entity]:
    """Keep each entity that overlaps none kept before it, and return those in reading order."""
    taken: set[int] = set()
    kept = []
    for entity in by_priority:
        positions = range(entity.start, entity.end)
        if taken.isdisjoint(positions):
            taken.update(positions)
            kept.append(entity)
    return sorted(kept, key=lambda entity: entity.start)


def outermost(entities: Iterable[Entity]) -> list[Entity]:
    """The flat view: longest first, then the earlier start, then the CAIL code."""
    return without_overlaps(
        sorted(entities, key=lambda e: (e.start - e.end, e.start, cail_code(e.label)))
    )
