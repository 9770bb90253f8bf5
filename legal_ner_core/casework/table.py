"""A document's table of offences: its rows, their total, and the reasons to doubt that."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from legal_ner_core.casework.amounts import Amount, Sum, amounts_in, in_yuan
from legal_ner_core.casework.episodes import OTHER_CRIME, episodes_in
from legal_ner_core.casework.offences import TOTALLING, Offence, Outcome, offences_of
from legal_ner_core.document import Entity
from legal_ner_core.errors import Fault
from legal_ner_core.text.reading import Reading, Span

_OF_LOOT = re.compile("价值|[盗窃偷]|涉案|[数金]额|财物|赃物")
_OF_OTHER_MONEY = re.compile(
    "罚金|赔|退|[发返]还|追[回缴]|扣押|销赃|获利|[得赃]款|骗|抢|劫|损失|毁"
)

_VERDICT = re.compile("[判裁][决定]如下")
_DIFFERS = Fault(
    "The computed total differs from the stated one.", "计算的合计与文书所述的合计不符。"
)
_MISMATCH = Fault("An amount in figures differs from the same in words.", "金额的大小写不一致。")
_UNPLACED = Fault("An amount is in no column.", "有一笔金额未归入任何一栏。")
_UNTOLD = Fault("Several thefts are told as one.", "多次盗窃被合并叙述。")
_MIXED = Fault("A passage may tell another crime too.", "该段可能还涉及其他犯罪。")
_NO_THEFT = Fault("No passage was found to tell a theft.", "未找到叙述盗窃的段落。")


@dataclass(frozen=True)
class Doubt:
    reason: Fault
    span: Span | None = None


@dataclass(frozen=True)
class Table:
    reading: Reading
    rows: list[Offence]
    stated: Amount | None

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
                taken["".join(self.reading.typed[slice(*suspect.span)].split())] += row.taken
        return {name: in_yuan(amounts) for name, amounts in taken.items()}

    def doubts(self) -> Iterator[Doubt]:
        if not self.rows:
            yield Doubt(_NO_THEFT)
        if self.stated and not _agrees(self.stated, self.total):
            yield Doubt(_DIFFERS, self.stated.span)
        confirmed = self.stated is not None and _agrees(self.stated, self._sum_of_rows)
        for row in self.completed:
            mismatched = (a for a in row.taken if a.restated_as not in (None, a.value))
            yield from (Doubt(_MISMATCH, amount.span) for amount in mismatched)
            if not confirmed:
                yield from (Doubt(_UNPLACED, amount.span) for amount in row.unplaced)
                yield from [Doubt(_UNTOLD, row.span)] * (row.times > 1)
                for span in self.reading.spans(OTHER_CRIME, row.span)[:1]:
                    yield Doubt(_MIXED, span)


def table_of(
    text: str, entities: Sequence[Entity], outcomes: Mapping[int, Outcome] | None = None
) -> Table:
    reading = Reading(text)
    amounts = amounts_in(reading)
    in_order = sorted(entities, key=lambda entity: entity.start)
    loot = {e.start for e in entities if e.label in ("stolen_item", "stolen_money")}
    rows = offences_of(reading, episodes_in(reading, loot), in_order, amounts, outcomes or {})
    closing = _take_closing_total(reading, rows)
    in_rows = {amount for row in rows for column in row.sums.values() for amount in column}
    # The law, with its own sums, is quoted after the verdict.
    verdict = max((start for start, _ in reading.spans(_VERDICT)), default=len(text))
    stated = [
        a
        for a in amounts
        if a is closing or (a not in in_rows and a.span[0] < verdict and _is_total(reading, a))
    ]
    for row in rows:
        row.unplaced = [amount for amount in row.unplaced if amount not in stated]
    if len(rows) > 1:  # There, a total within a passage is that theft's own.
        stated = [a for a in stated if a is closing or not _within(a, rows[:-1])]
    computed = Table(reading, rows, None).total.value
    best = max(stated, key=lambda a: (a.value == computed, a.value), default=None)
    return Table(reading, rows, best)


def _agrees(stated: Amount, computed: Sum) -> bool:
    """4650余 covers 4654, and not 4660."""
    rounding = 10 ** (len(digits := f"{stated.value:.0f}") - len(digits.rstrip("0")))
    excess = computed.value - stated.value
    return excess == 0 or (stated.approximate and 0 < excess < rounding)


def _take_closing_total(reading: Reading, rows: Sequence[Offence]) -> Amount | None:
    """The total of all thefts often ends the last one's passage, and is no part of that theft."""
    if not rows or not rows[-1].taken:
        return None
    last = max(rows[-1].taken, key=lambda amount: amount.span)
    if len(rows) == 1 and rows[0].included:
        return None
    others = [a for row in rows if row.outcome == "completed" for a in row.taken if a is not last]
    before = reading.before(last.span[0])
    adds_up = len(others) > 1 and in_yuan(others).value == last.value
    # 上述物品共计 may mean the last theft's goods alone, unless those have a value already.
    valued = [a for a in rows[-1].sums["item_value"] if a is not last]
    unvalued = len(rows) > 1 and not any(a for r in rows[:-1] for a in r.sums["item_value"])
    of_goods = unvalued and any(row.words["stolen_item"] for row in rows[:-1])
    sums_up = TOTALLING.search(before) and last.value >= in_yuan(others).value
    if not (
        adds_up
        or (sums_up and (valued or of_goods or re.search("^以上|综上|[窃得取]财物|款物", before)))
    ):
        return None
    rows[-1].included.clear()
    for column in rows[-1].sums.values():
        column[:] = [amount for amount in column if amount is not last]
    return last


def _is_total(reading: Reading, amount: Amount) -> bool:
    before = reading.before(amount.span[0])
    says_total = TOTALLING.search(before) or re.search("财物，?价值$|数额[为达]?$", before)
    is_loot = _OF_LOOT.search(before) and not _OF_OTHER_MONEY.search(before)
    return bool(says_total and is_loot and amount.currency is None)


def _within(amount: Amount, rows: Sequence[Offence]) -> bool:
    return any(row.span[0] <= amount.span[0] < row.span[1] for row in rows)
