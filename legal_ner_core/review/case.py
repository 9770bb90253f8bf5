"""A document under review, and the corrections that can be made to it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Any, Self

from legal_ner_core.charges.edits import Drawn, Entry, Ruling
from legal_ner_core.charges.family import Table
from legal_ner_core.charges.rows import Outcome
from legal_ner_core.charges.table import tables_of
from legal_ner_core.document import Document, Entity, in_reading_order
from legal_ner_core.domains import kind_of
from legal_ner_core.errors import Fault
from legal_ner_core.formats.filed import Filed, Ocr
from legal_ner_core.judgment.corrections import Correction
from legal_ner_core.judgment.model import Judgment
from legal_ner_core.judgment.pipeline import judgment_of
from legal_ner_core.masking.draft import Addition, AdditionKind, changes_for, kept_by
from legal_ner_core.masking.operators import Change, masked
from legal_ner_core.masking.policies import Rules
from legal_ner_core.masking.second_opinion import with_a_second_opinion
from legal_ner_core.masking.tidying import tidied
from legal_ner_core.text.reading import Span, overlap
from legal_ner_core.text.words import WordMatcher


@dataclass(frozen=True)
class Case:
    """Each correction gives a new case, so undoing is keeping the old one.

    A correction names words of the text, and never the place where a rule matched.
    """

    name: str
    text: str
    domain: str
    entities: tuple[Entity, ...] = ()
    bystanders: tuple[Entity, ...] = ()  # What the models found that the domain has no label for.
    deleted: tuple[Span, ...] = ()  # Entities that a person took away.
    rulings: tuple[Ruling, ...] = ()
    drawn: tuple[Drawn, ...] = ()  # Rows that a person added, split, merged or deleted.
    entries: tuple[Entry, ...] = ()  # Cells that a person changed.
    corrections: tuple[Correction, ...] = ()
    kept: tuple[Span, ...] = ()  # Words that stay in the draft.
    also_masked: tuple[Addition, ...] = ()
    rules: Rules = field(default_factory=Rules)
    word_file: bytes | None = field(default=None, repr=False)  # The docx that gave the text.
    columns: Mapping[str, Any] = field(default_factory=dict, hash=False)  # The rest of its row.
    ocr: Ocr | None = None
    losses: tuple[Fault, ...] = ()

    @cached_property
    def judgment(self) -> Judgment:
        names = (self._confirmed(a.span, "person") for a in self.also_masked if a.kind == "name")
        people = (*names, *self.bystanders)
        return judgment_of(self.text, self.domain, self.entities, people, self.corrections)

    @cached_property
    def to_mask(self) -> Judgment:
        """With the masking model heard on who its people are."""
        return with_a_second_opinion(self.judgment)

    @cached_property
    def tables(self) -> list[Table]:
        return tables_of(self.judgment, self.deleted, self.drawn, self.rulings, self.entries)

    @cached_property
    def changes(self) -> list[Change]:
        """Those that are switched off too."""
        found = changes_for(self.to_mask, self.rules, self.also_masked)
        kept = {*self._listed, *(at for span in self.kept for at in range(*span))}
        return [piece for change in found for piece in _cut_at(change, kept)]

    @cached_property
    def made(self) -> list[Change]:
        return [change for change in self.changes if not self.keeps(change.span)]

    @cached_property
    def edits(self) -> list[Change]:
        """Those that are made, with what keeps their sentences whole."""
        return tidied(self.judgment.reading, self.made)

    @property
    def kept_words(self) -> tuple[str, ...]:
        off = (change.span for change in self.changes if self.keeps(change.span))
        return (*self.rules.always_keep, *(self.judgment.reading.part(*span) for span in off))

    @cached_property
    def _listed(self) -> set[int]:
        return kept_by(self.rules, self.judgment.reading)

    @property
    def is_corrected(self) -> bool:
        marks = (self.deleted, self.rulings, self.corrections, self.kept, self.also_masked)
        lists = (self.rules.always_mask, self.rules.always_keep)
        return any((*marks, *lists, self.drawn, self.entries)) or any(
            entity.confirmed for entity in self.entities
        )

    @property
    def document(self) -> Document:
        return Document(self.name, self.text, self.entities)

    @property
    def source(self) -> Filed:
        return Filed(self.name, self.text, columns=self.columns, ocr=self.ocr, losses=self.losses)

    @property
    def draft(self) -> str:
        return masked(self.text, self.edits)

    def keeps(self, span: Span) -> bool:
        """A word of the clerk's list keeps a name only if it holds all of it."""
        is_listed = self._listed.issuperset(range(*span))
        return is_listed or any(overlap(span, kept) for kept in self.kept)

    def mentions(self, span: Span) -> list[Span]:
        """Wherever the same words stand, however spaced, but not 贺明 within the name 贺明远."""
        reading = self.judgment.reading
        words = reading.part(*span)
        own = {words, *(reading.part(*e.span) for e in self.entities if overlap(e.span, span))}
        others = {
            e.start
            for e in self.entities
            if kind_of(e.label) == "person"
            and (name := reading.part(*e.span)) not in own
            and name.startswith(words)
        }
        found = (reading.typed_span(*at) for at in WordMatcher([words]).spans(reading.text))
        return sorted([span, *(s for s in found if s[0] not in others and not overlap(s, span))])

    def labelled(self, spans: Sequence[Span], label: str) -> Self:
        """Other types may nest within or around a new entity. Whatever else it overlaps goes."""
        entities = list(self.entities)
        for span in spans:
            entities = [e for e in entities if not _clashes(e, span, label)]
            entities.append(self._confirmed(span, label))
        deleted = _apart_from(self.deleted, spans)
        return replace(self, entities=tuple(in_reading_order(entities)), deleted=deleted)

    def without(self, spans: Iterable[Span]) -> Self:
        gone = set(spans)
        entities = tuple(entity for entity in self.entities if entity.span not in gone)
        return replace(self, entities=entities, deleted=tuple(sorted({*self.deleted, *gone})))

    def with_outcome(self, passage: Span, outcome: Outcome) -> Self:
        others = (ruling for ruling in self.rulings if ruling.span != passage)
        return replace(self, rulings=(*others, Ruling(passage, outcome)))

    def with_correction(self, new: Correction) -> Self:
        about = (new.field, new.name, new.named_at)
        others = (
            each for each in self.corrections if (each.field, each.name, each.named_at) != about
        )
        return replace(self, corrections=(*others, new))

    def with_masking(self, spans: Sequence[Span], on: bool) -> Self:
        kept = _apart_from(self.kept, spans) if on else {*self.kept, *spans}
        return replace(self, kept=tuple(sorted(kept)))

    def also_masking(self, spans: Sequence[Span], kind: AdditionKind) -> Self:
        others = (a for a in self.also_masked if not any(overlap(a.span, span) for span in spans))
        added = (*others, *(Addition(span, kind) for span in spans))
        return replace(self.with_masking(spans, on=True), also_masked=added)

    def _confirmed(self, span: Span, label: str) -> Entity:
        return Entity(*span, label, self.text[slice(*span)], confirmed=True)


def _apart_from(spans: Sequence[Span], others: Sequence[Span]) -> tuple[Span, ...]:
    return tuple(span for span in spans if not any(overlap(span, other) for other in others))


def _clashes(entity: Entity, span: Span, label: str) -> bool:
    start, end = span
    nests = (entity.start - start) * (entity.end - end) <= 0 and entity.span != span
    return bool(overlap(entity.span, span)) and (entity.label == label or not nests)


def _cut_at(change: Change, kept: Set[int]) -> Iterator[Change]:
    """Where a rule deletes more than a person chose to keep, the rest still goes."""
    for _, run in groupby(range(*change.span), lambda at: not change.replacement and at in kept):
        places = list(run)
        yield replace(change, span=(places[0], places[-1] + 1))
