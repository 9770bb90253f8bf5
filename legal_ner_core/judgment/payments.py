"""The sums that a civil verdict orders paid."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from legal_ner_core.judgment.model import Judgment, Number, Value, is_value
from legal_ner_core.judgment.values.amounts import Amount, amounts_in
from legal_ner_core.judgment.verdict import orders_of
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage

_COSTS = Pattern(
    "如果?[^，。]{0,60}未按|(?:[一二再]审|本案|案件|本诉|反诉)+(?:受理|诉讼)费|受理费",
    finds={"如果未按本判决指定的期间": "如果未按", "二审案件受理费50元": "二审案件受理费"},
)
_ORDER = Pattern(
    r"(?<=；)(?=以上|上述)|(?:^|(?<=[。；：\n、]))(?:[一二三四五六七八九十]{1,2}[、.]|\d{1,2}[、.](?!\d))(?![一二三四五六七八九十]{1,2}[项、])|。",
    finds={"；二、驳回": "二、"},
)
_REFUSING = Pattern("驳回|撤销|不予支持|无需|无须", finds=["驳回"])
_CHANGED_TO = Pattern(
    '变更.*?(?:[项"）。，]|判决)(?:变更)?为|改判|改为', finds={"变更第一项为：": "变更第一项为"}
)
_PAYING = Pattern(
    "[退返偿归]还|退|赔|[支给偿]付|付清|补[偿足缴]|清偿|承担|交[付纳]|缴纳", finds=["退还"]
)
_REMAINDER = Pattern("[尚还仍][应需须]|实际|余款|剩余", finds=["尚应"])
_TOTAL = Pattern("(?:以上|上述)?[^，赔退付]{0,10}?[共合总]计(?:人民币)?$", finds=["以上两项合计"])
_SUMMING_UP = Pattern("、?(?:以上|上述)[^，]{0,16}[共合总]计", finds=["上述一至四项款项共计"])
_MOST_PARTS = 30
_ASIDE = Pattern("（[^（）]*）", finds=["（已支付500元）"])
_NO_PAYMENT_BEFORE = Pattern(
    "(?:[以按]照?[^，]{0,8}|单价为?|其中[^，]*|每[^，]{1,4}|已[经支给垫]*付[^，]{0,8}|扣[除减][^，]*|(?:诉讼|保全)费用?)(?:人民币)?$",
    finds={"利息以本金": "以本金"},
)
_NO_PAYMENT_AFTER = Pattern(
    "为[基本]|[/每]|的?(?:价格|标准|利息|[范限][围额])|计算|自|从|中?的[\\d.]+%|[×x*]",
    finds={"为基数": "为基"},
)


def with_orders(judgment: Judgment) -> Judgment:
    if is_value(judgment.branch, "criminal"):
        return judgment
    return replace(judgment, orders=ordered_in(orders_of(judgment)))


def ordered_in(verdict: Passage) -> tuple[Number, ...]:
    """Without costs, refused claims, and the parts of a sum that is also given whole."""
    found: list[Number] = []
    for order in verdict.until(_COSTS).split(_ORDER):
        if changed := _CHANGED_TO.search(order.text):
            order = order[changed.end() :]
        if _SUMMING_UP.match(order.text):
            found = _tallied(found, order)
        else:
            found += sums_in(order.until(_REFUSING))
    return tuple(found)


def sums_in(demand: Passage) -> list[Number]:
    """What one order or one claim would have paid."""
    paying = _PAYING.search(demand.text)
    return _tallied([], demand[paying.start() :]) if paying else []


def _tallied(earlier: list[Number], demand: Passage) -> list[Number]:
    """A total takes the place of its parts, and so does what is left after a deduction."""
    sums = list(earlier)
    for amount in _owed(demand):
        before = demand.reading.before(amount.span[0])
        last = list(accumulate(each.value for each in reversed(sums[-_MOST_PARTS:])))
        is_total = _TOTAL.search(before)
        if amount.value in last[0 if is_total else 1 :]:
            del sums[-1 - last.index(amount.value) :]
        elif last and last[-1] < amount.value and _TOTAL.match(before):
            sums.clear()  # One of its parts lacks its 元.
        elif _REMAINDER.search(before) and "扣" in demand.text:
            sums.clear()
        sums.append(Value(amount.value, amount.span))
    return sums


def _owed(demand: Passage) -> Iterator[Amount]:
    reading = demand.reading
    for piece in demand.split(_ASIDE):
        for amount in amounts_in(reading, piece.span):
            before, after = reading.before(amount.span[0]), reading.after(amount.span[1])
            if not (
                amount.currency
                or _NO_PAYMENT_BEFORE.search(before)
                or _NO_PAYMENT_AFTER.match(after)
            ):
                yield amount
