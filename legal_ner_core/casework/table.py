"""A document's table of offences: its rows, their total, and the reasons to doubt that."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from legal_ner_core.casework.amounts import Amount, Sum, amounts_in, in_yuan
from legal_ner_core.casework.episodes import FAILED, OTHER_CRIME, episodes_in
from legal_ner_core.casework.numerals import SMALL_NUMBER, value_of
from legal_ner_core.casework.offences import Offence, Outcome, offences_of
from legal_ner_core.casework.stated import take_stated_total
from legal_ner_core.document import Entity
from legal_ner_core.errors import Fault
from legal_ner_core.text.reading import Reading, Span

_RECOVERED = re.compile("追[回缴]|[发返]还|[缴查]获|扣押")
_COUNT = re.compile(f"(?:盗窃|作案)(?:共计?)?({SMALL_NUMBER})[起次]")
_DIFFERS = Fault(
    "The computed total differs from the stated one.", "计算的合计与文书所述的合计不符。"
)
_MISMATCH = Fault("An amount in figures differs from the same in words.", "金额的大小写不一致。")
_UNPLACED = Fault("An amount is in no column.", "有一笔金额未归入任何一栏。")
_UNTOLD = Fault("Several thefts are told as one.", "多次盗窃被合并叙述。")
_MIXED = Fault("A passage may tell another crime too.", "该段可能还涉及其他犯罪。")
_MISCOUNTED = Fault("The text gives another number of thefts.", "文书所述的作案次数与表中不符。")
_EMPTY = Fault("A passage names nothing that was taken.", "有一段未写明被盗财物。")
_UNCLEAR = Fault("An attempt is only inferred.", "未遂是根据措辞推断的。")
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
                taken["".join(self.reading.typed[slice(*suspect.span)].split())] += row.taken
        return {name: in_yuan(amounts) for name, amounts in taken.items()}

    def doubts(self) -> Iterator[Doubt]:
        if not self.rows:
            yield Doubt(_NO_THEFT)
        if self.stated and not _agrees(self.stated, self.total):
            yield Doubt(_DIFFERS, self.stated.span)
        confirmed = self.stated is not None and _agrees(self.stated, self._sum_of_rows)
        counts = {value_of(m[1]): self.reading.span(m) for m in self.reading.find(_COUNT)}
        if counts and self.thefts not in (*counts, sum(counts)):
            yield Doubt(_MISCOUNTED, counts[max(counts)])
        for row in self.rows:
            is_inferred = row.failure and not self.reading.spans(FAILED, row.span)
            if row.outcome == "attempted" and is_inferred and row.taken and not confirmed:
                yield Doubt(_UNCLEAR, row.failure)
        for row in self.completed:
            mismatched = (a for a in row.taken if a.restated_as not in (None, a.value))
            yield from (Doubt(_MISMATCH, amount.span) for amount in mismatched)
            if not confirmed:
                yield from (Doubt(_UNPLACED, amount.span) for amount in row.unplaced)
                yield from [Doubt(_UNTOLD, row.span)] * (row.times > 1)
                yield from [Doubt(_EMPTY, row.span)] * (
                    not row.taken and not row.words["stolen_item"]
                )
                for span in self.reading.spans(OTHER_CRIME, row.span)[:1]:
                    yield Doubt(_MIXED, span)


def table_of(
    text: str, entities: Sequence[Entity], outcomes: Mapping[int, Outcome] | None = None
) -> Table:
    reading = Reading(text)
    amounts = amounts_in(reading)
    in_order = sorted(entities, key=lambda entity: entity.start)
    goods = (e for e in entities if e.label in ("stolen_item", "stolen_money"))
    loot = {
        e.start
        for e in goods
        if not _RECOVERED.search(reading.before(e.start) + reading.after(e.end))
    }
    rows = offences_of(reading, episodes_in(reading, loot), in_order, amounts, outcomes or {})
    return Table(reading, rows, take_stated_total(reading, rows, amounts))


def _agrees(stated: Amount, computed: Sum) -> bool:
    """4650余 covers 4654, and not 4660."""
    rounding = 10 ** (len(digits := f"{stated.value:.0f}") - len(digits.rstrip("0")))
    excess = computed.value - stated.value
    return excess == 0 or (stated.approximate and 0 < excess < rounding)
