"""Weights, in grams."""

from decimal import Decimal

from legal_ner_core.judgment.values.amounts import NUMBER, Amount
from legal_ner_core.judgment.values.numerals import value_of
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading, Span

_KILO = Decimal(1000)
_GRAMS = {"千克": _KILO, "公斤": _KILO, "kg": _KILO, "毫克": 1 / _KILO, "mg": 1 / _KILO}
_UNIT = "(?:千克|公斤|kg|毫克|mg|克|g(?![a-z]))(?![/每拉])"
# As in 分别净重0.94、0.93克. A whole number there may be that of an item.
_SHARING_A_UNIT = (
    rf"(?:(?<=\.\d)|(?<=\.\d\d)|(?<=\.\d{{3}}))(?=(?:[、和及][\d.]+){{1,30}}(?P<shared>{_UNIT}))"
)
_WEIGHT = Pattern(
    f"(?P<about>约|近)?(?:净?重)?(?<![每点])(?P<number>零点[零一二三四五六七八九]+|半|{NUMBER})(?P<more>[余多])?"
    f"(?:(?P<unit>{_UNIT})(?P<or_so>左右|余|多|许)?|{_SHARING_A_UNIT})",
    finds={"0.5克": "0.5克", "约2千克": "约2千克", "零点五克": "零点五克", "0.9、0.8克": "0.9"},
    ignores=["每克", "126毫克/100毫升"],
)


def weights_in(reading: Reading, within: Span | None = None) -> list[Amount]:
    found = []
    for match in reading.find(_WEIGHT, within):
        number, unit = match["number"], match["unit"] or match["shared"]
        value = Decimal("0.5") if number == "半" else value_of(number)
        is_vague = match["about"] or match["more"] or match["or_so"]
        span = reading.typed_span(match.start("about" if match["about"] else "number"), match.end())
        found.append(Amount(span, value * _GRAMS.get(unit, 1), bool(is_vague)))
    return found
