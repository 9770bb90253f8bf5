"""One row for each crime, filled from the entities within its passage."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from legal_ner_core.charges.episodes import Episode
from legal_ner_core.charges.family import Family
from legal_ner_core.charges.sums import UNPLACED, Tally, column_of
from legal_ner_core.document import Entity
from legal_ner_core.judgment.values.amounts import Amount, Sum, in_yuan
from legal_ner_core.judgment.values.dates import When
from legal_ner_core.text.names import SURNAME
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading, Span, overlap

Outcome = Literal["completed", "attempted", "excluded"]

_OWNER = Pattern(
    f"(?:被害人|失主)?(?P<it>(?:{SURNAME})[^的]{{1,3}}?)(?<!色)(?:的|所有|家)",
    finds={"贺岚的手机": "贺岚"},
    ignores=["白色的手机"],
)


class Ruling(NamedTuple):
    """A person's word on how the crime told at `span` ended."""

    span: Span
    outcome: Outcome

    def concerns(self, passage: Span) -> bool:
        shorter = min(end - start for start, end in (self.span, passage))
        return overlap(self.span, passage) > shorter / 2


@dataclass(frozen=True)
class Words:
    span: Span
    inferred: bool = False


@dataclass
class Offence:
    span: Span
    when: When | None
    outcome: Outcome
    failure: Span | None
    times: int
    words: dict[str, list[Words]] = field(default_factory=dict)  # By the family's columns.
    sums: dict[str, list[Amount]] = field(default_factory=dict)
    included: set[Amount] = field(default_factory=set)  # In a later sum, so not added again.
    unplaced: list[Amount] = field(default_factory=list)  # Nothing shows what these are.

    @property
    def taken(self) -> list[Amount]:
        both = (*self.sums["item_value"], *self.sums["stolen_money"])
        return [amount for amount in both if amount not in self.included]

    @property
    def worth(self) -> Sum:
        return in_yuan(self.taken)


@dataclass(frozen=True)
class Filling:
    """What fills the rows. `entities` and `amounts` are in reading order."""

    reading: Reading
    family: Family
    entities: Sequence[Entity]
    amounts: Sequence[Amount]
    struck: frozenset[int]  # The offsets of what a person deleted.

    def rows(self, episodes: Sequence[Episode], rulings: Sequence[Ruling]) -> list[Offence]:
        rows: list[Offence] = []
        for episode in episodes:
            told: Outcome = "attempted" if episode.failure else "completed"
            ruled = (each.outcome for each in reversed(rulings) if each.concerns(episode.span))
            row = self._row(episode, next(ruled, told))
            is_untouched = self.struck.isdisjoint(range(*row.span))
            if rows and not row.words["suspect"] and is_untouched:
                row.words["suspect"] = [Words(w.span, True) for w in rows[-1].words["suspect"]]
            rows.append(row)
        return rows

    def _row(self, episode: Episode, outcome: Outcome) -> Offence:
        first, last = (bisect_left(self.entities, at, key=lambda e: e.start) for at in episode.span)
        own = self.entities[first:last]
        covering = defaultdict[int, list[Entity]](list)
        for entity in own:
            for at in range(*entity.span):
                covering[at].append(entity)

        def over(span: Span) -> list[Entity]:
            return list(dict.fromkeys(e for at in range(*span) for e in covering.get(at, ())))

        dates = [when for when in episode.dates if over(when.span) or self._stands(when.span)]
        timed = [(e, when) for when in dates for e in over(when.span) if e.label == "time"]
        surest = max(timed, key=lambda each: each[0].confirmed, default=None)
        when = surest[1] if surest else next(iter(dates), None)
        row = Offence(episode.span, when, outcome, episode.failure, episode.times)
        for label in self.family.word_columns:
            words = [Words(entity.span) for entity in own if entity.label == label]
            owners = self._owners(own) if label == "victim" else ()
            row.words[label] = self._distinct([*words, *owners])
        row.sums = {label: [] for label in self.family.sum_columns}
        taken, sold = Tally(self.reading, row.span), Tally(self.reading, row.span)
        first, last = (bisect_left(self.amounts, at, key=lambda a: a.span[0]) for at in row.span)
        for amount in self.amounts[first:last]:
            column = column_of(self.reading, amount, over(amount.span))
            tally = sold if column == "proceeds" else taken
            if column == UNPLACED:
                row.unplaced.append(amount)
            elif column and not tally.repeats(amount):
                row.included.update(tally.take_parts_of(amount) if column == "item_value" else ())
                row.sums[column].append(amount)
                tally.add(amount)
        return row

    def _stands(self, span: Span) -> bool:
        return self.struck.isdisjoint(range(*span))

    def _distinct(self, words: Sequence[Words]) -> list[Words]:
        """Without repeats, and without 手机 after 黑色手机一部."""
        kept: dict[str, Words] = {}
        said = ""
        for each in words:
            text = self.reading.part(*each.span)
            is_name = len(text) <= 4 and "某" in text  # 贺某 and 贺某甲 are two people.
            if text not in kept and (is_name or text not in said):
                kept[text], said = each, f"{said}\n{text}"
        return list(kept.values())

    def _owners(self, entities: Sequence[Entity]) -> Iterator[Words]:
        """A flat tagger leaves the victim inside 贺岚的手机."""
        for item in (e for e in entities if e.label in ("stolen_item", "stolen_money")):
            goods = self.reading.passage(item.span)
            if (owner := _OWNER.match(goods.text)) and self._stands(
                span := goods.at(owner, "it").span
            ):
                yield Words(span, inferred=True)
