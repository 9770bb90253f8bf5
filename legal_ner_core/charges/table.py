"""A document's table of offences: its rows, their total, and the reasons to doubt that."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from legal_ner_core.charges.episodes import episodes_in
from legal_ner_core.charges.family import Family
from legal_ner_core.charges.registry import family_for
from legal_ner_core.charges.rows import Filling, Offence, Ruling
from legal_ner_core.charges.stated import take_stated_total
from legal_ner_core.document import Entity
from legal_ner_core.domains import kind_of
from legal_ner_core.judgment.model import Doubt, Judgment
from legal_ner_core.judgment.values.amounts import Amount, Sum, amounts_in, in_yuan
from legal_ner_core.judgment.values.numerals import value_of
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading, Span, overlap

_RECOVERED = Pattern("追[回缴]|[发返]还|[缴查]获|扣押", finds=["追回"])
_TAKEN = ("item_value", "stolen_money")


@dataclass(frozen=True)
class Table:
    reading: Reading
    family: Family
    rows: list[Offence]
    stated: Amount | None
    unused: Sequence[Span] = ()  # A person's corrections that no row holds.
    of_the_text: Sequence[Doubt] = ()  # Those of the judgment that concern its table too.

    @property
    def completed(self) -> list[Offence]:
        return [row for row in self.rows if row.outcome == "completed"]

    @property
    def thefts(self) -> int:
        return sum(row.times for row in self.rows if row.outcome != "excluded")

    @property
    def is_valued_jointly(self) -> bool:
        """Whether the stated total is the only valuation of the goods."""
        has_goods = any(row.words["stolen_item"] for row in self.completed)
        has_values = any(row.sums["item_value"] for row in self.completed)
        exceeds = self.stated is not None and self.stated.value > self._sum_of_rows.value
        return has_goods and not has_values and exceeds

    @property
    def unvalued(self) -> list[Offence]:
        """Completed thefts of goods that the text gives no value, and so the total leaves out."""
        with_goods = (row for row in self.completed if row.words["stolen_item"])
        return [] if self.is_valued_jointly else [r for r in with_goods if not r.sums["item_value"]]

    @property
    def total(self) -> Sum:
        """Of the completed thefts, in yuan."""
        return (
            in_yuan([self.stated]) if self.stated and self.is_valued_jointly else self._sum_of_rows
        )

    @property
    def _sum_of_rows(self) -> Sum:
        return in_yuan(amount for row in self.completed for amount in row.taken)

    def by_suspect(self) -> dict[str, Sum]:
        """Each answers for the whole of a joint theft."""
        taken = defaultdict[str, list[Amount]](list)
        for row in self.completed:
            for suspect in row.words["suspect"]:
                taken[self.reading.passage(suspect.span).words] += row.taken
        return {name: in_yuan(amounts) for name, amounts in taken.items()}

    def doubts(self) -> Iterator[Doubt]:
        reading, family = self.reading, self.family
        yield from self.of_the_text
        if not self.rows:
            yield Doubt.of("no_theft")
        if self.stated and not _agrees(self.stated, self.total):
            yield Doubt.of("differs", self.stated.span)
        yield from (Doubt.of("outside_the_rows", span) for span in self.unused)
        confirmed = self.stated is not None and _agrees(self.stated, self._sum_of_rows)
        counts = {
            value_of(match["it"]): reading.span(match) for match in reading.find(family.count)
        }
        if counts and self.thefts not in (*counts, sum(counts)):
            yield Doubt.of("miscounted", counts[max(counts)])
        for row in self.rows:
            is_inferred = not reading.spans(family.failed, row.span)
            if (
                row.failure
                and row.outcome == "attempted"
                and is_inferred
                and row.taken
                and not confirmed
            ):
                yield Doubt.of("unclear", row.failure)
        for row in self.completed:
            mismatched = (a for a in row.taken if a.restated_as not in (None, a.value))
            yield from (Doubt.of("mismatch", amount.span) for amount in mismatched)
            if not confirmed:
                yield from self._doubts_in(row)

    def _doubts_in(self, row: Offence) -> Iterator[Doubt]:
        yield from (Doubt.of("unplaced", amount.span) for amount in row.unplaced)
        if row.times > 1:
            yield Doubt.of("untold", row.span)
        if not row.taken and not row.words["stolen_item"]:
            yield Doubt.of("empty", row.span)
        for span in self.reading.spans(self.family.other_crime, row.span)[:1]:
            yield Doubt.of("mixed", span)


def table_of(
    judgment: Judgment, rulings: Sequence[Ruling] = (), deleted: Sequence[Span] = ()
) -> Table | None:
    """None for a crime that has no table. What a person `deleted` fills no cell."""
    if not (family := family_for(judgment.domain)):
        return None
    reading, entities = judgment.reading, sorted(judgment.entities, key=lambda e: e.start)
    struck = frozenset(at for span in deleted for at in range(*span))
    amounts = _standing(amounts_in(reading), entities, struck)
    goods = (e for e in entities if e.label in ("stolen_item", "stolen_money"))
    loot = {
        e.start
        for e in goods
        if not _RECOVERED.search(reading.before(e.start) + reading.after(e.end))
    }
    episodes = episodes_in(judgment, family, loot)
    rows = Filling(reading, family, entities, amounts, struck).rows(episodes, rulings)
    stated = take_stated_total(judgment, rows, amounts)
    unused = [each.span for each in rulings if not any(each.concerns(row.span) for row in rows)]
    unused += _confirmed_elsewhere(entities, amounts, rows, stated)
    several = [doubt for doubt in judgment.doubts if doubt.reason == "several_judgments"]
    return Table(reading, family, rows, stated, unused, several)


def _standing(
    amounts: Sequence[Amount], entities: Sequence[Entity], struck: frozenset[int]
) -> list[Amount]:
    """Without those that a person deleted, or said are something other than a sum."""
    summed = {at for e in entities if kind_of(e.label) == "sum" for at in range(*e.span)}
    retyped = {
        at for e in entities if e.confirmed and e.label != "stolen_item" for at in range(*e.span)
    }
    gone = (struck | retyped) - summed
    return [
        a
        for a in amounts
        if gone.isdisjoint(range(*a.span)) or not summed.isdisjoint(range(*a.span))
    ]


def _confirmed_elsewhere(
    entities: Sequence[Entity],
    amounts: Sequence[Amount],
    rows: Sequence[Offence],
    stated: Amount | None,
) -> Iterator[Span]:
    """Sums that a person marked as taken and no row has, even from another telling."""
    placed = [*filter(None, [stated]), *(a for r in rows for c in r.sums.values() for a in c)]
    values = {amount.value for amount in placed} | {row.worth.value for row in rows}
    for entity in (e for e in entities if e.confirmed and e.label in _TAKEN):
        if values.isdisjoint(a.value for a in amounts if overlap(a.span, entity.span)):
            yield entity.span


def _agrees(stated: Amount, computed: Sum) -> bool:
    """4650余 covers 4654, and not 4660."""
    rounding = 10 ** (len(digits := f"{stated.value:.0f}") - len(digits.rstrip("0")))
    excess = computed.value - stated.value
    return excess == 0 or (stated.approximate and 0 < excess < rounding)
