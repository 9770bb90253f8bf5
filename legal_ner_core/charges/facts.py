"""What every table draws on: a judgment's entities and amounts, as a person has left them."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic

from legal_ner_core.document import Entity, Spanning
from legal_ner_core.domains import kind_of
from legal_ner_core.judgment.model import Judgment, Mention
from legal_ner_core.judgment.titles import Part
from legal_ner_core.judgment.values.amounts import Amount, amounts_in
from legal_ner_core.judgment.values.dates import When, dates_in
from legal_ner_core.judgment.values.drugs import drug_names
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading, Span

_LONGEST_SENTENCE = 200
_NUMBERED_NAME = Pattern(
    r".某\d(?![\d.元万千百余多部辆个次]|[，_]\d{3}(?![\d年]))",
    finds=["贺某1"],
    ignores=["贺某1万元", "贺某3，000元"],
)


class Located(Generic[Spanning]):
    """Things in reading order, found by where they start."""

    def __init__(self, things: Iterable[Spanning]) -> None:
        self.every = sorted(things, key=lambda thing: thing.span)
        self._starts = [thing.span[0] for thing in self.every]

    def within(self, *parts: Span) -> list[Spanning]:
        bounds = ([bisect_left(self._starts, at) for at in part] for part in parts)
        return [thing for first, last in bounds for thing in self.every[first:last]]

    def last_before(self, offset: int) -> Spanning | None:
        earlier = bisect_left(self._starts, offset)
        return self.every[earlier - 1] if earlier else None


@dataclass(frozen=True)
class Facts:
    judgment: Judgment
    deleted: Sequence[Span] = ()  # What a person took away fills no cell.

    @property
    def reading(self) -> Reading:
        return self.judgment.reading

    @cached_property
    def entities(self) -> Located[Entity]:
        return Located(self.judgment.entities)

    @cached_property
    def places(self) -> Located[Entity]:
        own = [e for e in self.judgment.entities if e.label == "place"]
        return Located(own or (e for e in self.judgment.bystanders if e.label == "place"))

    @cached_property
    def drug_names(self) -> Pattern:
        return drug_names(self.text(e.span) for e in self.judgment.entities if e.label == "drug")

    @cached_property
    def mentions(self) -> Located[Mention]:
        every = (mention for person in self.judgment.people for mention in person.mentions)
        return Located(mention for mention in every if self.stands(mention.span))

    @cached_property
    def tried(self) -> set[str]:
        return {person.name for person in self.judgment.people if Part.DEFENDANT in person.parts}

    @cached_property
    def dates(self) -> Located[When]:
        """Each section starts afresh, so that 同年 never follows the date of an arrest above."""
        sections = self.judgment.sections
        every = (when for section in sections for when in dates_in(self.reading, section.span))
        return Located(when for when in every if not when.is_birth)

    @cached_property
    def amounts(self) -> Located[Amount]:
        """Without those that a person deleted, or said are something other than a sum."""
        return Located(filter(self._is_a_sum, map(self._unglued, amounts_in(self.reading))))

    def over(self, span: Span) -> list[Entity]:
        return list(dict.fromkeys(e for at in range(*span) for e in self._covering.get(at, ())))

    def stands(self, span: Span) -> bool:
        return self._struck.isdisjoint(range(*span))

    def text(self, *parts: Span) -> str:
        return "".join(self.reading.part(*part) for part in parts)

    def sentence_before(self, offset: int, stops: str = "。；\n") -> str:
        index = self.reading.index_span(offset, offset)[0]
        before = self.reading.text[max(0, index - _LONGEST_SENTENCE) : index]
        return before[max(map(before.rfind, stops)) + 1 :]

    def sentence_after(self, offset: int) -> str:
        index = self.reading.index_span(offset, offset)[0]
        return self.reading.text[index : index + _LONGEST_SENTENCE].partition("。")[0]

    def _unglued(self, amount: Amount) -> Amount:
        """贺某13000元 is 3000 if the text has a 贺某1."""
        start, end = amount.span
        name = self.text((max(0, start - 2), start + 1))
        shorter = (
            amounts_in(Reading(self.reading.typed[start + 1 : end]))
            if name in self._numbered
            else []
        )
        if not shorter or self.text((start + 1, end))[0] in "0.":
            return amount
        return replace(shorter[0], span=(start + 1, end))

    @cached_property
    def _numbered(self) -> set[str]:
        return {match[0] for match in self.reading.find(_NUMBERED_NAME)}

    def _is_a_sum(self, amount: Amount) -> bool:
        over = self.over(amount.span)
        is_retyped = any(e.confirmed and e.label != "stolen_item" for e in over)
        is_summed = any(kind_of(e.label) == "sum" for e in over)
        return is_summed or (self.stands(amount.span) and not is_retyped)

    @cached_property
    def _struck(self) -> frozenset[int]:
        return frozenset(at for span in self.deleted for at in range(*span))

    @cached_property
    def _covering(self) -> dict[int, list[Entity]]:
        covering: dict[int, list[Entity]] = {}
        for entity in self.entities.every:
            for at in range(*entity.span):
                covering.setdefault(at, []).append(entity)
        return covering
