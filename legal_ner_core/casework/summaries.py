"""The few figures that sum up a commutation ruling or a food dispute."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from legal_ner_core.casework.amounts import Amount, amounts_in
from legal_ner_core.casework.numerals import SMALL_NUMBER, value_of
from legal_ner_core.document import Entity
from legal_ner_core.text.reading import Reading, Span

_LENGTH = (
    f"(?=[\\d一二两三四五六七八九十])(?:(?P<years>{SMALL_NUMBER})年[零又]?)?"
    f"(?:(?P<months>{SMALL_NUMBER})个月)?(?:[零又]?(?P<days>{SMALL_NUMBER})[日天])?(?<=[年月日天])"
)
_TERM = f"(?P<term>死刑(?:，?缓期[二2两]年执行)?|无期徒刑|(?:有期徒刑|拘役|管制)?{_LENGTH})"
_SENTENCED = re.compile(f"(?:判处?|(?P<merged>决定执行))[^，。；]{{0,8}}?(?=[死无有拘管]){_TERM}")
_REDUCED = re.compile(f"(?:(?P<to>减为)|减刑|减去)(?:刑期|余刑)?{_TERM}")
_PROPOSING = re.compile("建议|提请|报请|呈报")
_GRANTING = re.compile("本院(?:裁定|决定)|予以|准予")
_VERDICT = re.compile("[判裁][决定]如下|本院判令")

_CLAIMS = re.compile("(?:请求|要求|诉请)(?:(?!事实[和与及]理由|本院判|法院判决)[^。])*")
_AFTER_THE_ORDERS = re.compile("如果?(?:被告[^，]{0,40})?未按|受理费|如不服|终审")
_OWED = re.compile("退|返还|赔|支付|给付|[货价物]款|计")
_NOT_OWED = re.compile("受理费|诉讼费|保全费|单价|按|折|其中")
_PAID = re.compile("支[付出]|花费|消费|付款|[货价物]款|[共合]计|总价|金额")
_PLAINTIFF = re.compile("(?<!被)(?:原告|上诉人|申请人)）?$")


@dataclass(frozen=True)
class Figure:
    """`value` is months or yuan, or None where the words say it all, as in 无期徒刑."""

    name: str
    span: Span
    value: Decimal | None = None


def addends(figures: Sequence[Figure]) -> list[Decimal]:
    """The values of figures of one name, or none if they are shown in words, as new terms are."""
    values = [f.value for f in figures if f.value is not None and not f.name.endswith("term")]
    return values if len(values) == len(figures) else []


def figures_of(domain: str, text: str, entities: Sequence[Entity]) -> list[Figure]:
    summary = {"ruling": _of_ruling, "food": _of_dispute}.get(domain)
    return list(summary(Reading(text), entities)) if summary else []


def _of_ruling(reading: Reading, entities: Sequence[Entity]) -> Iterator[Figure]:
    yield from _first(entities, "judicial_body", "court")
    yield from _first(entities, "case_number", "case_number")
    yield from _first(entities, "person", "offender")
    yield from _distinct(reading, entities, "charge", "charge")
    verdict = _verdict_start(reading)
    reductions = list(reading.find(_REDUCED))
    # A ruling recalls the sentence before its own verdict, and a judgment passes it there.
    recalls = bool(reductions) or "罪犯" in reading.text[:300] or verdict == len(reading.typed)
    terms = list(
        reading.find(_SENTENCED, (0, verdict) if recalls else (verdict, len(reading.typed)))
    )
    if term := next((match for match in terms if match["merged"]), next(iter(terms), None)):
        yield _term(reading, term, "original_sentence" if recalls else "sentence")
    for match in reductions:
        start = reading.span(match)[0]
        before = reading.before(start)
        if start >= verdict or (verdict == len(reading.typed) and _GRANTING.search(before)):
            stage = "granted"
        else:
            stage = "proposed" if _PROPOSING.search(before) else "earlier"
        yield _term(reading, match, f"{stage}_{'term' if match['to'] else 'reduction'}")


def _term(reading: Reading, match: re.Match[str], name: str) -> Figure:
    years, months, days = (value_of(match[part] or "") for part in ("years", "months", "days"))
    in_months = 12 * years + months + round(days / 30, 1)
    return Figure(name, reading.span(match, "term"), in_months or None)


def _of_dispute(reading: Reading, entities: Sequence[Entity]) -> Iterator[Figure]:
    parties = [e for e in entities if e.label in ("person", "organization")]
    plaintiffs = [e for e in parties if _PLAINTIFF.search(reading.before(e.start))]
    yield from (Figure("plaintiff", (e.start, e.end)) for e in plaintiffs[:1])
    yield from _first(entities, "food", "product")
    amounts = [amount for amount in amounts_in(reading) if amount.currency is None]
    verdict = _verdict_start(reading)
    claims = (
        [a for a in _owed(reading, amounts, span) if a.span[0] < verdict]
        for span in reading.spans(_CLAIMS)
    )
    claimed = next(filter(None, claims), [])
    paid = (
        a
        for a in amounts
        if a not in claimed and a.span[0] < verdict and _PAID.search(reading.before(a.span[0]))
    )
    end = next((s for s, _ in reading.spans(_AFTER_THE_ORDERS) if s > verdict), len(reading.typed))
    for name, its_amounts in (
        ("price", list(paid)[:1]),
        ("claimed", claimed),
        ("awarded", _owed(reading, amounts, (verdict, end))),
    ):
        yield from (Figure(name, amount.span, amount.value) for amount in its_amounts)


def _owed(reading: Reading, amounts: Sequence[Amount], within: Span) -> list[Amount]:
    """Without a sum that only adds up those before it."""
    owed: list[Amount] = []
    for amount in amounts:
        before = reading.before(amount.span[0]) if within[0] <= amount.span[0] < within[1] else ""
        adds_up = len(owed) > 1 and amount.value == sum(each.value for each in owed)
        if _OWED.search(before) and not _NOT_OWED.search(before) and not adds_up:
            owed.append(amount)
    return owed


def _verdict_start(reading: Reading) -> int:
    return max((end for _, end in reading.spans(_VERDICT)), default=len(reading.typed))


def _first(entities: Sequence[Entity], label: str, name: str) -> list[Figure]:
    return [Figure(name, (e.start, e.end)) for e in entities if e.label == label][:1]


def _distinct(reading: Reading, entities: Sequence[Entity], label: str, name: str) -> list[Figure]:
    spans = [(e.start, e.end) for e in entities if e.label == label]
    firsts = {reading.part(*span): span for span in reversed(spans)}
    return [Figure(name, span) for span in sorted(firsts.values())]
