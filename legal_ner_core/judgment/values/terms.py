"""Penalties and their lengths, in months."""

from decimal import Decimal

from legal_ner_core.judgment.values.numerals import value_of
from legal_ner_core.text.pattern import Pattern

_COUNT = r"(?:\d{1,3}|[一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾]{1,3})"
LENGTH = Pattern(
    rf"(?:{_COUNT}年(?:半|[零又]?{_COUNT}个?月)?|{_COUNT}个?半?月|半年)(?:[零又]?{_COUNT}[日天])?"
    rf"|{_COUNT}[日天]",
    finds=["一年零六个月", "一年半", "三个月十五天", "十五日"],
)
_PART = Pattern(f"(?P<count>{_COUNT})个?(?P<unit>半?[年月日天]半?)", finds=["六个月", "一年半"])
_MONTHS_IN = {"年": Decimal(12), "月": Decimal(1), "日": Decimal(1) / 30, "天": Decimal(1) / 30}

# In this order, since 死刑，缓期二年执行 begins as 死刑 does.
PENALTIES = {
    "death_reprieved": Pattern(
        "死刑，?缓[期刑][二2两]年(?:执行)?|死缓", finds=["死刑，缓期二年执行"]
    ),
    "death": Pattern("死刑", finds=["死刑"]),
    "life": Pattern("无期徒刑", finds=["无期徒刑"]),
    "imprisonment": Pattern(
        f"有期?徒刑[为各：]?{LENGTH}(?!以[上下])",
        finds=["有期徒刑二年"],
        ignores=["三年以下有期徒刑"],
    ),
    "detention": Pattern(f"拘役刑?[为各：]?{LENGTH}", finds=["拘役四个月"]),
    "surveillance": Pattern(f"管制刑?[为各：]?{LENGTH}", finds=["管制一年"]),
    "exempt": Pattern("免[予于除]?(?:刑事)?处[罚分]|免除刑罚", finds=["免予刑事处罚"]),
    "acquitted": Pattern("无罪|不负刑事责任", finds=["无罪"]),
}
ANY_PENALTY = Pattern("|".join(map(str, PENALTIES.values())), finds=["拘役四个月", "死刑"])


def penalty_in(words: str) -> str:
    return next(name for name, pattern in PENALTIES.items() if pattern.match(words))


def months_in(length: str) -> Decimal:
    """A month has thirty days."""
    months = Decimal(6 * length.startswith("半年"))
    for part in _PART.finditer(length):
        count = value_of(part["count"]) + Decimal("0.5") * ("半" in part["unit"])
        months += count * _MONTHS_IN[part["unit"].strip("半")]
    return round(months, 2)
