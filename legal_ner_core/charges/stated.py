"""Find the total that a document itself gives for its thefts."""

from bisect import bisect_right
from collections.abc import Sequence

from legal_ner_core.charges.rows import Offence
from legal_ner_core.charges.sums import TOTALLING
from legal_ner_core.judgment.model import Judgment
from legal_ner_core.judgment.values.amounts import Amount, in_yuan
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading

_OF_LOOT = Pattern("价值|[盗窃偷]|涉案|[数金]额|财物|赃物", finds=["涉案"])
_OF_OTHER_MONEY = Pattern(
    "罚金|赔|退|[发返]还|追[回缴]|扣押|销赃|获利|[得赃]款|骗|抢|劫|损失|毁", finds=["销赃"]
)
_APPRAISED = Pattern("(?:被盗|涉案|所盗).*价[值格]", finds=["被盗手机价值"])
_OF_ALL = Pattern("^以上|综上|[窃得取]财物|款物", finds=["以上", "窃财物"])
_ONLY_TOTALLING = Pattern("[共合总]计(?:人民币)?", finds=["共计人民币"])
_THE_WHOLE_SUM = Pattern("财物，?价值|数额[为达]?$|涉案(?:价值|金额)", finds=["财物价值", "数额为"])


def take_stated_total(
    judgment: Judgment, rows: Sequence[Offence], amounts: Sequence[Amount]
) -> Amount | None:
    """It is removed from any row that had counted it."""
    reading = judgment.reading
    closing = _take_closing_total(reading, rows)
    in_rows = {amount for row in rows for column in row.sums.values() for amount in column}
    # The law, with its own sums, is quoted after the verdict.
    verdict = next(
        (s.span[0] for s in judgment.sections if s.kind == "verdict"), len(reading.typed)
    )
    others = [a for a in amounts if a not in in_rows and a.span[0] < verdict]
    stated = [a for a in others if a is closing or _is_total(reading, a)]
    if not stated and not any(row.sums["item_value"] for row in rows):
        stated = [a for a in others if _APPRAISED.search(reading.before(a.span[0]))]
    placed = set(stated)
    for row in rows:
        row.unplaced = [amount for amount in row.unplaced if amount not in placed]
    if len(rows) > 1:  # There, a total within a passage is that theft's own.
        stated = [a for a in stated if a is closing or not _is_in_an_earlier_row(a, rows)]
    computed = in_yuan(a for row in rows if row.outcome == "completed" for a in row.taken).value
    return max(stated, key=lambda a: (a.value == computed, a.value), default=None)


def _take_closing_total(reading: Reading, rows: Sequence[Offence]) -> Amount | None:
    """The total of all thefts often ends the last one's passage, and is no part of that theft."""
    if not rows or not rows[-1].taken:
        return None
    last = max(rows[-1].taken, key=lambda amount: amount.span)
    if (len(rows) == 1 and rows[0].included) or reading.after(last.span[1]).startswith("的"):
        return None
    others = [a for row in rows if row.outcome == "completed" for a in row.taken if a is not last]
    before = reading.before(last.span[0])
    adds_up = len(others) > 1 and in_yuan(others).value == last.value
    # 上述物品共计 may mean the last theft's goods alone, unless those have a value already.
    valued = [a for a in rows[-1].sums["item_value"] if a is not last]
    unvalued = len(rows) > 1 and not any(a for r in rows[:-1] for a in r.sums["item_value"])
    of_goods = unvalued and any(row.words["stolen_item"] for row in rows[:-1])
    sums_up = TOTALLING.search(before) and last.value >= in_yuan(others).value
    if not (adds_up or (sums_up and (valued or of_goods or _OF_ALL.search(before)))):
        return None
    rows[-1].included.clear()
    for column in rows[-1].sums.values():
        column[:] = [amount for amount in column if amount is not last]
    return last


def _is_total(reading: Reading, amount: Amount) -> bool:
    before = reading.before(amount.span[0])
    if _ONLY_TOTALLING.fullmatch(before):  # Then the clause before says of what.
        before = reading.before(amount.span[0] - len(before) - 1) + before
    says_total = TOTALLING.search(before) or _THE_WHOLE_SUM.search(before)
    is_loot = _OF_LOOT.search(before) and not _OF_OTHER_MONEY.search(before)
    return bool(says_total and is_loot and amount.currency is None)


def _is_in_an_earlier_row(amount: Amount, rows: Sequence[Offence]) -> bool:
    begun = bisect_right(rows, amount.span[0], key=lambda row: row.span[0])
    return 0 < begun < len(rows) and amount.span[0] < rows[begun - 1].span[1]
