"""Sums of money, as decimals."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from legal_ner_core.judgment.values.numerals import (
    CHINESE_DIGIT,
    DIGIT,
    FIGURE,
    UNIT,
    plain,
    value_of,
)
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading, Span

_FOREIGN = Pattern(
    "港币|港元|美元|美金|欧元|日元|日币|韩元|韩币|英镑|台币|澳门[元币]|澳元|加元|卢布|泰铢",
    finds={"港币200元": "港币"},
)
_LEADING_DIGITS = Pattern(f"^(?:{FIGURE}|{CHINESE_DIGIT})", finds={"六百": "六"})
NUMBER = Pattern(
    rf"(?<![\d.])(?:{FIGURE}|{CHINESE_DIGIT}|[十拾]{CHINESE_DIGIT}?)"
    rf"(?:[余多]?{UNIT}{{1,2}}零?(?:\d{{1,4}}|{CHINESE_DIGIT})?){{0,8}}"
    rf"(?:点(?:零|{CHINESE_DIGIT}){{1,4}}[万亿]?)?",
    finds=["2，480.50", "3万5千", "一万零五十", "十余万", "十五点八万"],
)
_LOW_END = (
    rf"(?P<from_figure>(?<![\d.]){FIGURE})元?[至到~-]"
    rf"|(?P<from_digit>{CHINESE_DIGIT})、?(?={CHINESE_DIGIT}{UNIT})"
)
_CHANGE = (
    rf"(?:零?(?P<jiao>{CHINESE_DIGIT}|\d)角)?(?:零?(?P<fen>{CHINESE_DIGIT}|\d)分(?![别给两二三]))?"
)
# After such a word, a number that ends its phrase is money, though 元 is left out.
_OF_MONEY = (
    "(?P<named>(?<=[现礼定押租奖]金|价值|[赃货钱存公]款)|(?<=人民币|现金共|价值为)"
    "|(?<=现金共计|价值共计)|(?<=[¥￥]))"
)
_PHRASE_END = (
    r"块?(?=[。；、）及和\n后的]|，(?!\d)|[盗偷窃骗抢拿][走得]|左右|$)(?<![^十百千万\d][一二两])"
)
_AMOUNT = Pattern(
    f"{_OF_MONEY}?{_FOREIGN}?(?P<about>约|近)?(?P<yuan>人民币)?(?:{_LOW_END})?"
    f"(?P<number>{NUMBER})(?P<more>[余多])?"
    f"(?:{_FOREIGN}|[元圆]|块钱|(?<=[万千百0])人民币(?!{DIGIT})|(?(named){_PHRASE_END}|(?(yuan){_PHRASE_END}|(?!)))){_CHANGE}"
    f"(?:的?{_FOREIGN})?(?P<or_so>左右|余|多(?![次部])|以上)?整?",
    finds=["人民币叁仟元整", "五、六百元", "8000至1万元", "十二元五角", "港币200元", "300余元"],
    ignores=["3部手机", "现金一沓"],
)
_A_NAME = Pattern(
    "[二三五]元(?=[里桥村镇街路区乡巷店宫牌奶牛催]|杂交|母?猪)", finds={"三元里": "三元"}
)
_RESTATING = Pattern("（(?:大写|小写|即)?：?(?:人民币)?[¥￥]?", finds=["（大写：人民币"])


@dataclass(frozen=True)
class Amount:
    """An approximate amount has its lower bound as its value: 300 for 300余元."""

    span: Span
    value: Decimal
    approximate: bool = False
    currency: str | None = None  # None is yuan.
    restated_as: Decimal | None = None  # As in 3000元（人民币叁仟元整）.
    count: Decimal | None = None  # Of the things whose price apiece the words give.


@dataclass(frozen=True)
class Sum:
    value: Decimal = Decimal(0)
    approximate: bool = False

    def __add__(self, other: "Sum") -> "Sum":
        return Sum(self.value + other.value, self.approximate or other.approximate)

    def __str__(self) -> str:
        return f"{'≈' * self.approximate}{plain(self.value)}"


def in_yuan(amounts: Iterable[Amount]) -> Sum:
    counted = [amount for amount in amounts if amount.currency is None]
    return Sum(sum((a.value for a in counted), Decimal(0)), any(a.approximate for a in counted))


def amounts_in(reading: Reading, within: Span | None = None) -> list[Amount]:
    found: list[Amount] = []
    for match in reading.find(_AMOUNT, within):
        if _A_NAME.match(reading.text, match.start()):
            continue
        amount = _amount(match, reading.span(match))
        last = found[-1] if found else None
        if (
            last
            and last.currency == amount.currency
            and _RESTATING.fullmatch(reading.part(last.span[1], amount.span[0]))
            and reading.after(amount.span[1]).startswith("）")
        ):
            span = (last.span[0], amount.span[1])
            found[-1] = Amount(span, last.value, last.approximate, last.currency, amount.value)
        else:
            found.append(amount)
    return found


def _amount(match: re.Match[str], span: Span) -> Amount:
    number = match["number"]
    if low := match["from_digit"] or match["from_figure"]:
        # In 五、六百 and 1至2万 the low end shares the units, and in 8000至1万 it does not.
        with_units = low + _LEADING_DIGITS.sub("", number)
        number = with_units if value_of(with_units) <= value_of(number) else low
    value = (
        value_of(number) + value_of(match["jiao"] or "") / 10 + value_of(match["fen"] or "") / 100
    )
    vague = low or match["about"] or match["more"] or match["or_so"] or {"余", "多"} & {*number}
    currency = _FOREIGN.search(match[0])
    return Amount(span, value, bool(vague), currency[0] if currency else None)
