"""Weights, in grams."""

from decimal import Decimal

from legal_ner_core.judgment.values.amounts import NUMBER, Amount
from legal_ner_core.judgment.values.numerals import value_of
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading, Span

_KILO = Decimal(1000)
_GRAMS = {"千克": _KILO, "公斤": _KILO, "kg": _KILO, "毫克": 1 / _KILO, "mg": 1 / _KILO}
_WEIGHT = Pattern(
    f"(?P<about>约|近)?(?:净?重)?(?<![每点])(?P<number>零点[零一二三四五六七八九]+|半|{NUMBER})(?P<more>[余多])?"
    "(?P<unit>千克|公斤|kg|毫克|mg|克|g(?![a-z]))(?![/每拉])(?P<or_so>左右|余|多|许)?",
    finds=["0.5克", "约2千克", "零点五克", "30余克"],
    ignores=["每克", "126毫克/100毫升"],
)


def weights_in(reading: Reading, within: Span | None = None) -> list[Amount]:
    found = []
    for match in reading.find(_WEIGHT, within):
        number, unit = match["number"], match["unit"]
        value = Decimal("0.5") if number == "半" else value_of(number)
        is_vague = match["about"] or match["more"] or match["or_so"]
        span = reading.typed_span(match.start("about" if match["about"] else "number"), match.end())
        found.append(Amount(span, value * _GRAMS.get(unit, 1), bool(is_vague)))
    return found
