"""A document under review, the corrections that can be made to it, and the file that keeps both."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from legal_ner_core.casework.masking import Change, changes_for, masked
from legal_ner_core.casework.offences import Outcome
from legal_ner_core.casework.summaries import Figure, figures_of
from legal_ner_core.casework.table import Table, table_of
from legal_ner_core.document import Document, Entity, in_reading_order
from legal_ner_core.domains import kind_of
from legal_ner_core.formats.corpus import span_fault
from legal_ner_core.formats.versioned import VersionedFile
from legal_ner_core.text.reading import Reading, Span


class Case(BaseModel):
    """An entity without a score is one that a person set or confirmed. Each correction gives a
    new case, so undoing is keeping the old one."""

    model_config = ConfigDict(frozen=True)

    name: str
    text: str
    domain: str
    entities: tuple[Entity, ...]
    bystanders: tuple[Entity, ...] = ()  # People and places that the domain has no label for.
    outcomes: dict[int, Outcome] = {}  # By the start of a theft's passage.
    unmasked: tuple[Span, ...] = ()
    also_masked: tuple[Entity, ...] = ()

    @model_validator(mode="after")
    def _spans_fit_the_text(self) -> Self:
        for entity in (*self.entities, *self.bystanders, *self.also_masked):
            if fault := span_fault(entity, self.text):
                raise ValueError(fault.english)
        return self

    @property
    def document(self) -> Document:
        return Document(self.name, self.text, self.entities)

    def table(self) -> Table | None:
        is_theft = self.domain.startswith("theft")
        return table_of(self.text, self.entities, self.outcomes) if is_theft else None

    def figures(self) -> list[Figure]:
        return figures_of(self.domain, self.text, self.entities)

    def changes(self) -> list[Change]:
        """Those that are switched off too."""
        checked = [entity for entity in self.entities if entity.score is None]
        trusted = [*checked, *self.bystanders, *self.entities]
        return changes_for(self.text, trusted, self.also_masked)

    def draft(self) -> str:
        return masked(self.text, (c for c in self.changes() if c.span not in self.unmasked))

    def mentions(self, span: Span) -> list[Span]:
        """Wherever the same words stand, however spaced, but not 贺明 within the name 贺明远."""
        reading = Reading(self.text)
        words = reading.part(*span)
        own = {words, *(reading.part(e.start, e.end) for e in self.entities if _overlap(e, span))}
        others = {
            e.start
            for e in self.entities
            if kind_of(e.label) == "person"
            and (name := reading.part(e.start, e.end)) not in own
            and name.startswith(words)
        }
        found = (s for s in reading.spans(re.compile(re.escape(words))) if s[0] not in others)
        return sorted([span, *(s for s in found if s[1] <= span[0] or s[0] >= span[1])])

    def labelled(self, spans: Sequence[Span], label: str) -> Self:
        """Other types may nest within or around a new entity. Whatever else it overlaps goes."""
        entities = list(self.entities)
        for start, end in spans:
            entities = [e for e in entities if not _clashes(e, (start, end), label)]
            entities.append(Entity(start, end, label, self.text[start:end]))
        return self._with(entities)

    def without(self, spans: Iterable[Span]) -> Self:
        gone = set(spans)
        return self._with(e for e in self.entities if (e.start, e.end) not in gone)

    def with_masking(self, spans: Iterable[Span], on: bool) -> Self:
        off = set(self.unmasked) - set(spans) if on else {*self.unmasked, *spans}
        return self.model_copy(update={"unmasked": tuple(sorted(off))})

    def also_masking(self, spans: Sequence[Span], kind: str) -> Self:
        kept = (e for e in self.also_masked if not any(_overlap(e, span) for span in spans))
        added = (*kept, *(Entity(*span, kind) for span in spans))
        return self.with_masking(spans, on=True).model_copy(update={"also_masked": added})

    def _with(self, entities: Iterable[Entity]) -> Self:
        return self.model_copy(update={"entities": tuple(in_reading_order(entities))})


class Review(VersionedFile):
    cases: list[Case]
    thresholds: list[Decimal | None] = Field([None] * 3, min_length=3, max_length=3)


def _overlap(entity: Entity, span: Span) -> bool:
    return entity.start < span[1] and span[0] < entity.end


def _clashes(entity: Entity, span: Span, label: str) -> bool:
    start, end = span
    nests = (entity.start - start) * (entity.end - end) <= 0 and (entity.start, entity.end) != span
    return _overlap(entity, span) and (entity.label == label or not nests)
