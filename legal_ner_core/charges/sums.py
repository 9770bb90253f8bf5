"""Give each amount of a passage its column, and add nothing twice."""

from bisect import bisect_left
from collections.abc import Sequence
from decimal import Decimal

from legal_ner_core.document import Entity
from legal_ner_core.domains import kind_of
from legal_ner_core.judgment.values.amounts import Amount, in_yuan
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading, Span

UNPLACED = "unplaced"

TOTALLING = Pattern(
    "[共合总累]计|总[价金数额]|共(?![同谋])|^以上|综上", finds=["共计", "总价"], ignores=["共同"]
)
_NOT_TAKEN = Pattern(
    "罚金|罚款|赔|修[复理]|损[失坏毁]|面值|分得|每.|单价"
    "|(?:退[还缴出回赃]|[发返归]还|追[回缴]|扣押|缴获|查获)(?!.*价值)",
    finds={"退赔": "赔", "扣押现金": "扣押"},
    ignores=["追回的手机价值"],
)
_CLOSED_BRACKETS = Pattern("（[^（）]*元）", finds=["（面值90元）"])  # Of their own amount.
_DRAWN = Pattern("取[现款]|刷卡|消费|透支", finds=["取现"])
_GIVEN_BACK = Pattern("[^，]{0,12}?(?:[发返退归]还|追回|退赔)|面[值额]", finds=["已发还"])
_SOLD = Pattern(
    "(?:[销卖售当][赃得出给]?后?|[得获]款|获利|赃款|抵押)[^价]{0,6}$|以$|以人民币$",
    finds={"销赃得款": "销赃得款", "后以": "以"},
)
_TOTAL_OF_GOODS = Pattern(
    "[^销卖售]*(?:[财款赃]物|物品)(?:价值)?(?:[共合总]计|总价值)(?:价值)?为?(?:人民币)?$",
    finds=["以上财物共计"],
)
_VALUED = Pattern("价值|价格为?|估价|作价|鉴定价|计价|值", finds=["价值"])
_ALTOGETHER = Pattern(
    "(?:以上|上述)?(?:[财款]物)?(?:价值)?(?:[共合总]计|总价值|共价值)", finds=["上述财物共计"]
)
_REFERRING_BACK = Pattern("(?:该|上述)[^，、]{0,8}$", finds={"将该": "该"})
_FULL_STOP = Pattern("。", finds=["。"])
_APPRAISAL = Pattern("。|鉴定|认定|评估", finds=["鉴定"])


def column_of(reading: Reading, amount: Amount, covering: Sequence[Entity]) -> str | None:
    """None if it was not taken. A person's label is final; the wording checks a model's."""
    sums = [entity for entity in covering if kind_of(entity.label) == "sum"]
    if confirmed := next((entity for entity in sums if entity.confirmed), None):
        return confirmed.label
    label = sums[0].label if sums else None
    before = _CLOSED_BRACKETS.sub("", reading.before(amount.span[0]))
    is_given_back = _GIVEN_BACK.match(reading.after(amount.span[1])) and not _VALUED.search(before)
    if _NOT_TAKEN.search(before) or is_given_back:
        return None
    if _DRAWN.search(before):
        return "stolen_money"
    if _SOLD.search(before):
        return "proceeds"
    if label:
        return "item_value" if label == "proceeds" and _TOTAL_OF_GOODS.match(before) else label
    if any(entity.label == "stolen_item" for entity in covering):
        return "item_value" if _VALUED.search(before) else "stolen_money"
    return UNPLACED


class Tally:
    """The amounts of one passage that count so far. Each step takes constant time, or nearly."""

    def __init__(self, reading: Reading, passage: Span) -> None:
        self._reading = reading
        self._stops = [start for start, _ in reading.spans(_FULL_STOP, passage)]
        self._appraisals = [start for start, _ in reading.spans(_APPRAISAL, passage)]
        self._counted: list[Amount] = []
        self._totals = [Decimal(0)]  # Of the first n counted.
        self._count_at_total = {Decimal(0): 0}
        self._firsts: dict[tuple[Decimal, str | None], Amount] = {}

    def repeats(self, amount: Amount) -> bool:
        """Whether it adds up the amounts just before it, or says one of them again."""
        before = self._reading.before(amount.span[0])
        count = self._count_at_total.get(self._totals[-1] - amount.value, len(self._counted))
        if TOTALLING.search(before) and count < len(self._counted) - 1:
            return True
        if not (same := self._firsts.get((amount.value, amount.currency))):
            return False
        stops_before = (bisect_left(self._stops, each.span[0]) for each in (same, amount))
        just_before = self._reading.part(max(same.span[1], amount.span[0] - 40), amount.span[0])
        return len({*stops_before}) > 1 or bool(_REFERRING_BACK.search(just_before))

    def take_parts_of(self, value: Amount) -> list[Amount]:
        """In 现金200元、手机1部，共计价值900元 the cash is part of the 900."""
        if not _ALTOGETHER.match(self._reading.before(value.span[0])):
            return []
        earlier = bisect_left(self._appraisals, value.span[0])
        since = self._appraisals[earlier - 1] if earlier else -1
        first = bisect_left(self._counted, since, key=lambda amount: amount.span[0])
        if self._totals[-1] - self._totals[first] >= value.value:
            return []
        parts = self._counted[first:]
        for amount, total in zip(parts, self._totals[first + 1 :], strict=True):
            self._firsts.pop((amount.value, amount.currency), None)
            if self._count_at_total.get(total, 0) > first:
                del self._count_at_total[total]
        del self._counted[first:], self._totals[first + 1 :]
        return parts

    def add(self, amount: Amount) -> None:
        self._counted.append(amount)
        self._totals.append(self._totals[-1] + in_yuan([amount]).value)
        self._count_at_total.setdefault(self._totals[-1], len(self._counted))
        self._firsts.setdefault((amount.value, amount.currency), amount)
