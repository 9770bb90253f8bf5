"""A judgment and its parts. Each is frozen, and each value has the span of its words."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Generic, Literal, TypeVar

from legal_ner_core.document import Entity
from legal_ner_core.judgment.titles import Part
from legal_ner_core.text.reading import Passage, Reading, Span
from legal_ner_core.wording import Language, phrase

T = TypeVar("T", covariant=True)

_LONGEST_QUOTATION = 60

NO_WORDS = (0, 0)  # The span of a correction that the text does not hold.

SectionKind = Literal[
    "heading",
    "parties",
    "procedure",
    "opening",  # Facts that no cue introduces, as in a bare paragraph.
    "charge",  # Or a civil claim.
    "below",  # What the court below found.
    "findings",
    "evidence",
    "reasoning",
    "verdict",
    "signatures",
    "appendix",
]
# All that stands between the parties and the court's own reasoning.
TOLD: tuple[SectionKind, ...] = ("procedure", "opening", "charge", "below", "findings", "evidence")


@dataclass(frozen=True)
class Value(Generic[T]):
    value: T
    span: Span
    corrected: bool = False


Words = Value[str]  # A date is ISO 8601, as far as it is known.
Number = Value[Decimal]


@dataclass(frozen=True)
class Section:
    kind: SectionKind
    span: Span
    after_cue: int  # Where it goes on after words such as 经审理查明.


@dataclass(frozen=True)
class Mention:
    """`parts` are what the titles beside it say, and `label` what a model or a person said."""

    span: Span
    name: str  # Normalised.
    label: str = "person"
    parts: tuple[Part, ...] = ()
    shared_part: Part | None = None  # From the title that heads its list of names.
    confirmed: bool = False


@dataclass(frozen=True)
class Person:
    name: str  # Normalised.
    mentions: tuple[Mention, ...]
    is_minor: bool = False
    is_plausible: bool = True  # A model takes some rare words for names.

    @property
    def parts(self) -> set[Part]:
        return {part for mention in self.mentions for part in mention.parts}

    @cached_property
    def is_tried(self) -> bool:
        """By a title of his own, or by one that a list of names shares."""
        return any(Part.DEFENDANT in (*m.parts, m.shared_part) for m in self.mentions)


@dataclass(frozen=True)
class Party:
    name: Words
    role: Words | None = None
    counsel: tuple[Words, ...] = ()
    entry: Span = NO_WORDS  # What the list of parties says of it.


@dataclass(frozen=True)
class Count:
    """One sentence among those that a verdict combines."""

    charges: tuple[Words, ...]
    penalty: Words
    months: Number | None = None
    probation_months: Number | None = None
    fine: Number | None = None


@dataclass(frozen=True)
class Defendant:
    """The penalty is the one to be served, after any combining of `counts`."""

    name: Words | None = None  # A bare verdict may name nobody.
    sex: Words | None = None
    birth_date: Words | None = None
    ethnicity: Words | None = None
    schooling: Words | None = None
    occupation: Words | None = None
    prior_convictions: tuple[Words, ...] = ()
    detained: tuple[Words, ...] = ()
    arrested: tuple[Words, ...] = ()
    bailed: tuple[Words, ...] = ()
    under_house_arrest: tuple[Words, ...] = ()
    charges: tuple[Words, ...] = ()
    penalty: Words | None = None
    months: Number | None = None
    probation_months: Number | None = None
    fine: Number | None = None
    upheld: Value[bool] | None = None
    circumstances: tuple[Words, ...] = ()
    counts: tuple[Count, ...] = ()
    earlier_terms: tuple[Number, ...] | None = None  # None unless an earlier crime is combined.
    is_combined: bool = False
    corrected: frozenset[str] = frozenset()  # The fields that a person set, or emptied.
    named_in_verdict: Words | None = None
    entry: Span = NO_WORDS


@dataclass(frozen=True)
class Commutation:
    """In months, but for the penalties."""

    original_penalty: Words | None = None
    original_months: Number | None = None
    earlier_reductions: tuple[Number, ...] = ()
    proposed_reduction: Number | None = None
    granted_reduction: Number | None = None
    reduced_to: Words | None = None


@dataclass(frozen=True)
class Dispute:
    """Over food, in yuan."""

    product: Words | None = None
    price: Number | None = None
    claimed: tuple[Number, ...] = ()
    awarded: tuple[Number, ...] = ()


@dataclass(frozen=True)
class Doubt:
    """A reason to check the passages at `spans`. `reason` names a phrase of `wording`."""

    reason: str
    spans: tuple[Span, ...] = ()
    values: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, reason: str, /, *spans: Span, **values: object) -> "Doubt":
        return cls(reason, spans, tuple((name, str(value)) for name, value in values.items()))

    def said(self, language: Language = "en") -> str:
        return phrase(f"doubt_{self.reason}", language, **dict(self.values))


@dataclass(frozen=True)
class Judgment:
    """What the text does not say is None or empty."""

    reading: Reading = field(repr=False, compare=False)
    domain: str = "ruling"
    entities: tuple[Entity, ...] = field(default=(), repr=False)
    bystanders: tuple[Entity, ...] = field(default=(), repr=False)  # Outside the domain's labels.
    sections: tuple[Section, ...] = field(default=(), repr=False)
    people: tuple[Person, ...] = field(default=(), repr=False)
    court: Words | None = None
    case_number: Words | None = None
    kind: Words | None = None
    branch: Words | None = None
    instance: Words | None = None
    cause: Words | None = None
    date: Words | None = None
    judges: tuple[Words, ...] = ()
    clerks: tuple[Words, ...] = ()
    prosecutors: tuple[Words, ...] = ()
    laws: tuple[Words, ...] = ()
    criminal_law_articles: tuple[Words, ...] = ()
    blood_alcohol: Number | None = None
    orders: tuple[Number, ...] = ()
    parties: tuple[Party, ...] = ()
    defendants: tuple[Defendant, ...] = ()
    commutation: Commutation | None = None
    dispute: Dispute | None = None
    doubts: tuple[Doubt, ...] = ()

    @property
    def text(self) -> str:
        return self.reading.typed

    def quote(self, span: Span) -> str:
        """With the clause around it, and cut short where it is a whole passage."""
        reading = self.reading
        if len(words := reading.words(span)) > _LONGEST_QUOTATION:
            return f"{words[:_LONGEST_QUOTATION]}…"
        start, end = reading.index_span(*span)
        before, after = len(reading.before(span[0])[-20:]), len(reading.after(span[1])[:20])
        return reading.passage()[max(0, start - before) : end + after].words

    def passages(self, *kinds: SectionKind) -> list[Passage]:
        return [self.reading.passage(each.span) for each in self.sections if each.kind in kinds]

    def passage(self, *kinds: SectionKind) -> Passage:
        """From the first section of these kinds to the last. It is empty if there is none."""
        spans = [section.span for section in self.sections if section.kind in kinds]
        return self.reading.passage((spans[0][0], spans[-1][1]) if spans else NO_WORDS)


def words_of(passage: Passage) -> Words:
    return Value(passage.words, passage.span)


def optional_words(passage: Passage | None) -> Words | None:
    return words_of(passage) if passage else None


def distinct(values: Iterable[Value[T]]) -> tuple[Value[T], ...]:
    """The first of each."""
    firsts: dict[T, Value[T]] = {}
    for each in values:
        firsts.setdefault(each.value, each)
    return tuple(firsts.values())


def is_value(each: Words | None, *wanted: str) -> bool:
    return each is not None and each.value in wanted
