"""What a person says that a field of the record holds. It outranks every rule."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, model_validator

from legal_ner_core.errors import LegalNerError
from legal_ner_core.judgment.fields import FIELDS, Field
from legal_ner_core.judgment.model import (
    NO_WORDS,
    Commutation,
    Defendant,
    Dispute,
    Judgment,
    Party,
    Value,
    Words,
)
from legal_ner_core.judgment.values.amounts import NUMBER
from legal_ner_core.judgment.values.dates import dates_in
from legal_ner_core.judgment.values.numerals import plain, value_of
from legal_ner_core.judgment.values.terms import LENGTH, months_in
from legal_ner_core.text.normalize import normalize
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading, Span, overlap

NAME_LISTS = ("parties", "defendants")  # Corrected as lists of names.

_PART_OF_A_DATE = Pattern(r"[12]\d{3}(?:-(?:0[1-9]|1[0-2]))?", finds=["1990", "1990-03"])

Named = TypeVar("Named", bound=Party | Defendant)


class Correction(BaseModel):
    """A party's or a defendant's field names him by his words and their place in the text, so
    that it finds him whatever the rules make of the text later."""

    model_config = ConfigDict(frozen=True)

    field: str
    values: tuple[str, ...]
    name: str | None = None
    named_at: Span = NO_WORDS
    source: Span = NO_WORDS  # The words that the person pointed to.

    @model_validator(mode="after")
    def _fits_its_field(self) -> Self:
        if self.field not in (*FIELDS, *NAME_LISTS):
            raise ValueError(f"{self.field} is no field of the record")
        if field := FIELDS.get(self.field):
            if field.holder == "party" and not self.name:
                raise ValueError(f"{self.field} names no party")
            try:
                is_plain = all(understood(field, each) == each for each in self.values)
            except LegalNerError as error:
                raise ValueError(str(error)) from error
            if not is_plain:
                raise ValueError(f"{self.field} holds a value that is not written plainly")
        return self

    def is_about(self, name: Words | None) -> bool:
        if name is None or self.name is None:
            return name is None and self.name is None
        return bool(overlap(name.span, self.named_at)) or (
            name.value == self.name and NO_WORDS in (name.span, self.named_at)
        )


def understood(field: Field, typed: str) -> str:
    """A typed value as the record writes it: 一年六个月 is 18, and 2020年3月5日 is 2020-03-05."""
    text = normalize(typed).text
    if field.kind == "number":
        is_in_months = field.name.endswith(("months", "reduction", "reductions"))
        if is_in_months and LENGTH.fullmatch(text):
            return plain(months_in(text))
        if not NUMBER.fullmatch(number := text.removeprefix("人民币").removesuffix("元")):
            raise LegalNerError.saying("not_a_number", typed=typed)
        return plain(value_of(number))
    if field.kind == "date" and not _PART_OF_A_DATE.fullmatch(text):
        dates = dates_in(Reading(text))
        if len(dates) != 1 or dates[0].inferred or (dates[0].day and not dates[0].date):
            raise LegalNerError.saying("not_a_date", typed=typed)
        return str(dates[0])
    if field.choices and typed not in field.choices:
        raise LegalNerError.saying("not_a_choice", typed=typed, choices=", ".join(field.choices))
    return typed.strip()


def corrected(judgment: Judgment, corrections: Sequence[Correction]) -> Judgment:
    for correction in corrections:
        judgment = _applied(judgment, correction)
    return judgment


def _applied(judgment: Judgment, correction: Correction) -> Judgment:
    if correction.field in NAME_LISTS:
        return _with_names(judgment, correction)
    field = FIELDS[correction.field]

    def changed(holder: Any) -> Any:
        values = tuple(_value(judgment, field, holder, correction, v) for v in correction.values)
        if isinstance(holder, Defendant):
            holder = replace(holder, corrected=holder.corrected | {field.name})
        return replace(holder, **{field.name: values if field.many else next(iter(values), None)})

    match field.holder:
        case "document":
            return changed(judgment)
        case "commutation":
            return replace(judgment, commutation=changed(judgment.commutation or Commutation()))
        case "dispute":
            return replace(judgment, dispute=changed(judgment.dispute or Dispute()))
        case "party":
            return replace(judgment, parties=_changed(judgment.parties, Party, correction, changed))
        case "defendant":
            defendants = _changed(judgment.defendants, Defendant, correction, changed)
            return replace(judgment, defendants=defendants)


def _changed(
    people: Sequence[Named],
    new: Callable[..., Named],
    correction: Correction,
    change: Callable[[Named], Named],
) -> tuple[Named, ...]:
    """Someone whom the rules no longer find is added, so that the correction is not lost."""
    if not any(correction.is_about(person.name) for person in people):
        name = Value(correction.name, correction.named_at) if correction.name else None
        people = [*people, new(name)]
    return tuple(change(each) if correction.is_about(each.name) else each for each in people)


def _with_names(judgment: Judgment, correction: Correction) -> Judgment:
    if correction.field == "parties":
        return replace(judgment, parties=_renamed(judgment, judgment.parties, Party, correction))
    return replace(
        judgment, defendants=_renamed(judgment, judgment.defendants, Defendant, correction)
    )


def _renamed(
    judgment: Judgment, people: Sequence[Named], new: Callable[..., Named], correction: Correction
) -> tuple[Named, ...]:
    """Each keeps what was read of the one whose name stood in the same place."""
    left, named = list(people), []
    for typed in correction.values:
        same = next((p for p in left if p.name and p.name.value == typed), None)
        name = (
            same.name
            if same and same.name
            else Value(typed, _located(judgment, typed, correction), True)
        )
        known = same or next((p for p in left if p.name and overlap(p.name.span, name.span)), None)
        party = next((p for p in judgment.parties if overlap(p.name.span, name.span)), None)
        if known:
            left.remove(known)
        named.append(
            replace(known or new(name, entry=party.entry if party else NO_WORDS), name=name)
        )
    return tuple(named)


def _value(
    judgment: Judgment, field: Field, holder: object, correction: Correction, typed: str
) -> Value[Any]:
    value: Any = Decimal(typed) if field.kind == "number" else typed
    value = True if field.kind == "flag" else value
    read = field.values(holder)
    if same := next((each for each in read if each.value == value), None):
        return replace(same, corrected=True)
    span = _located(judgment, typed, correction) if field.kind == "words" else correction.source
    return Value(
        value, read[0].span if span == NO_WORDS and read and not field.many else span, True
    )


def _located(judgment: Judgment, typed: str, correction: Correction) -> Span:
    """Among the words pointed to, or else where they first stand after the heading."""
    reading, words = judgment.reading, normalize(typed).text
    for start, end in (
        correction.source,
        (judgment.passage("heading").span[1], len(reading.typed)),
        (0, len(reading.typed)),
    ):
        if words and (at := reading.text.find(words, *reading.index_span(start, end))) >= 0:
            return reading.typed_span(at, at + len(words))
    return NO_WORDS
