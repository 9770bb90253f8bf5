"""Sums of money, as decimals."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from legal_ner_core.casework.numerals import CHINESE_DIGIT, FIGURE, UNIT, value_of
from legal_ner_core.text.reading import Reading, Span

_FOREIGN = "港币|港元|美元|美金|欧元|日元|日币|韩元|韩币|英镑|台币|澳门[元币]|澳元|加元|卢布|泰铢"
_NUMBER = (
    rf"(?<![\d.])(?:{FIGURE}|{CHINESE_DIGIT}|[十拾]{CHINESE_DIGIT}?)"
    rf"(?:[余多]?{UNIT}{{1,2}}零?(?:\d{{1,4}}|{CHINESE_DIGIT})?){{0,8}}"
)
_AMOUNT = re.compile(
    rf"(?P<before>{_FOREIGN})?(?P<about>约|近)?(?:人民币)?"
    rf"(?:(?P<from_figure>(?<![\d.]){FIGURE})元?[至到~-]|(?P<from_digit>{CHINESE_DIGIT})、?"
    rf"(?={CHINESE_DIGIT}{UNIT}))?"
    rf"(?P<number>{_NUMBER})(?P<more>[余多])?"
    rf"(?P<unit>{_FOREIGN}|[元圆]|块钱)"
    rf"(?:零?(?P<jiao>{CHINESE_DIGIT}|\d)角)?(?:零?(?P<fen>{CHINESE_DIGIT}|\d)分(?![别给两二三]))?"
    rf"(?P<after>{_FOREIGN})?(?P<or_so>左右|余|多(?![次部])|以上)?整?"
)
_RESTATING = re.compile("（(?:大写|小写|即)?：?(?:人民币)?[¥￥]?")


@dataclass(frozen=True)
class Amount:
    """An approximate amount has its lower bound as its value: 300 for 300余元."""

    span: Span
    value: Decimal
    approximate: bool = False
    currency: str | None = None  # None is yuan.
    restated_as: Decimal | None = None  # As in 3000元（人民币叁仟元整）.


@dataclass(frozen=True)
class Sum:
    value: Decimal = Decimal(0)
    approximate: bool = False

    def __str__(self) -> str:
        return f"{'≈' * self.approximate}{plain(self.value)}"


def in_yuan(amounts: Iterable[Amount]) -> Sum:
    counted = [amount for amount in amounts if amount.currency is None]
    return Sum(sum((a.value for a in counted), Decimal(0)), any(a.approximate for a in counted))


def plain(value: Decimal) -> str:
    """12000 for 1.2万, and 2480.50 with its fen."""
    whole = value == value.to_integral_value()
    return f"{value:.0f}" if whole else f"{value:.{max(2, len(f'{value % 1:f}'.rstrip('0')) - 2)}f}"


def amounts_in(reading: Reading) -> list[Amount]:
    found: list[Amount] = []
    for match in reading.find(_AMOUNT):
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
        with_units = low + re.sub(f"^(?:{FIGURE}|{CHINESE_DIGIT})", "", number)
        number = with_units if value_of(with_units) <= value_of(number) else low
    value = (
        value_of(number) + value_of(match["jiao"] or "") / 10 + value_of(match["fen"] or "") / 100
    )
    vague = low or match["about"] or match["more"] or match["or_so"] or re.search("[余多]", number)
    currency = re.search(_FOREIGN, match[0])
    return Amount(span, value, bool(vague), currency[0] if currency else None)
