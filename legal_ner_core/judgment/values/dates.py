"""Dates, with those like 次日 and 同月9日 resolved from the one before."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from legal_ner_core.judgment.values.numerals import DIGIT, SMALL_NUMBER, digit_by_digit, value_of
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading, Span

_FULL_YEAR = f"[12一二]{DIGIT}{{3}}"
FULL_DATE = Pattern(
    f"{_FULL_YEAR}年(?:{SMALL_NUMBER}|元)月(?:{SMALL_NUMBER}|[廿卅][一二三四五六七八九]?)日",
    finds=["二〇一八年三月五日", "2018年3月5日"],
)
_YEAR = f"(?:(?P<year>{_FULL_YEAR})年|(?P<same_year>[同当该是]年)|(?P<next_year>[次翌]年))"
_MONTH = f"(?:(?P<month>{SMALL_NUMBER}|元)月|(?P<same_month>[同当该是]月)|(?P<next_month>[次翌]月))"
_NOT_WITHIN_A_NUMBER = r"(?:(?<![\d一二三四五六七八九十])|(?<=年))"
_DATE = Pattern(
    r"(?P<dotted>(?<![\d.])[12]\d{3}[./-]\d{1,2}[./-]\d{1,2}(?![\d元]))"
    f"|{_YEAR}?的?{_NOT_WITHIN_A_NUMBER}{_MONTH}(?:份?(?P<day>{SMALL_NUMBER})(?:[日号]|(?=[被经因由])))?"
    f"|(?P<only_year>{_FULL_YEAR})年"
    "|(?P<same_day>[同当][日天晚夜])|(?P<next_day>[次翌][日晨]|第二[天日])",
    finds=["2018.3.5", "同年6月2日", "同月9日", "2018年", "当晚", "次日"],
    ignores=["六个月"],
)
_AS_SPACES = str.maketrans("./-", "   ")
_BORN_BEFORE = Pattern("(?:生于|出生日期|出生时间|出生)$", finds={"男，生于": "生于"})
_BORN_AFTER = Pattern("出?生(?![产意效活])", finds={"出生于": "出生"}, ignores=["生效"])


@dataclass(frozen=True)
class When:
    """As much of a date as the text gives. It is `inferred` if part came from an earlier one."""

    span: Span
    year: int | None = None
    month: int | None = None
    day: int | None = None
    inferred: bool = False
    is_birth: bool = False

    @property
    def date(self) -> date | None:
        if self.year and self.month and self.day:
            with suppress(ValueError):  # 2月30日.
                return date(self.year, self.month, self.day)
        return None

    def __str__(self) -> str:
        """ISO 8601, as far as it is known."""
        if self.date or not self.year:
            return str(self.date or "")
        return f"{self.year}-{self.month:02}" if self.month else str(self.year)


def dates_in(reading: Reading, within: Span | None = None) -> list[When]:
    found = []
    last = When((0, 0))
    for match in reading.find(_DATE, within):
        start, end = span = reading.span(match)
        born = _BORN_BEFORE.search(reading.before(start)) or _BORN_AFTER.match(reading.after(end))
        year, month, day = _resolved(match, last)
        stated = match["year"] or match["only_year"] or match["dotted"]
        found.append(When(span, year, month, day, not stated, bool(born)))
        last = last if born else found[-1]
    return found


def _resolved(match: re.Match[str], last: When) -> tuple[int | None, int | None, int | None]:
    if match["dotted"]:
        first, second, third = map(int, match[0].translate(_AS_SPACES).split())
        return first, second, third
    if match["only_year"]:
        return digit_by_digit(match["only_year"]), None, None
    if match["next_day"] and last.date:
        following = last.date + timedelta(days=1)
        return following.year, following.month, following.day
    if match["same_day"] or match["next_day"]:
        return last.year, last.month, last.day if match["same_day"] else None
    year = digit_by_digit(match["year"]) if match["year"] else last.year
    month = int(value_of(match["month"].replace("元", "1"))) if match["month"] else last.month
    if match["next_month"] and month:
        month = month % 12 + 1
    if year and (match["next_year"] or (match["next_month"] and month == 1)):
        year += 1
    if not month or month > 12:
        return year, None, None
    return year, month, int(value_of(match["day"])) if match["day"] else None
