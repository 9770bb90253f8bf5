"""Slips that a judge would want to know of before signing. They are no legal conclusion."""

from collections.abc import Iterator, Set
from dataclasses import replace
from datetime import MAXYEAR, date, timedelta
from decimal import Decimal

from legal_ner_core.judgment.model import Defendant, Doubt, Judgment, Words, is_value
from legal_ner_core.judgment.signs import CHANGED_TO, TITLE
from legal_ner_core.judgment.values.dates import FULL_DATE, dates_in
from legal_ner_core.judgment.values.numerals import SMALL_NUMBER, plain
from legal_ner_core.judgment.values.terms import ANY_PENALTY
from legal_ner_core.judgment.verdict import SENDING_BACK, orders_of
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage, overlap

SLIPS = ("no_party", "term_dates", "combined", "probation_length", "probation_term", "recidivist")

_DAY = rf"(?:{FULL_DATE}|\d{{4}}[./]\d\d?[./]\d\d?)"
_SERVED = Pattern(
    f"{_DAY}起?，?[至到~-](?:{_DAY}|(?:[同当次]年)?{SMALL_NUMBER}月{SMALL_NUMBER}日)",
    finds={"自2020年3月5日起至2020年12月4日止": "2020年3月5日起至2020年12月4日"},
)
_CREDITED = Pattern(
    r"扣[除减]|已[被经]?(?:先行)?(?:羁押|折抵|执行)|(?:羁押|折抵|拘留|居住)[^，。；]{0,6}?(?:\d+|[二两三四五六七八九十]+|一个|一年)[日天个月年]|顺延|除去|减去",
    finds={"扣除先行羁押的9日": "扣除"},
    ignores=["羁押一日折抵刑期一日"],
)
_ANOTHER_TERM = Pattern(f"(?:判处|执行)[^，。]{{0,12}}{ANY_PENALTY}", finds=["判处拘役四个月"])
_END_OF_AN_ORDER = Pattern(f"[。；（\n]|{ANY_PENALTY}|{TITLE}|与", finds=["；"])
_UNCLEAR_SUM = Pattern(
    r"\d*[*×x]+\d*万?元|某\d[\d.，]+万?元|(?<=[费息计金])\d{3,}(?:\.\d+)?(?=[、及。]|，\D)",
    finds=["18**元", "某21666元"],
    ignores=["贺某1的"],
)
_FINED = Pattern("处罚金", finds=["处罚金"])
_SUSPENDED = Pattern("缓刑", finds=["缓刑"])
_ON_TRIAL = Pattern(TITLE, finds=["原审被告人"])
_ALTERING = Pattern(f"(?:撤销|改判|将(?=[^。；]*{CHANGED_TO}))[^。；]*", finds=["撤销原判第二项"])
_NO_SENTENCE = Pattern("民事|赔|财物|没收|追缴|所得|禁止|返还|发还", finds=["追缴"])
_SENTENCING = Pattern(f"{ANY_PENALTY}|维持|判处|罪，", finds=["维持", "判处"])
_LONGEST_COMBINED = {"detention": 12, "surveillance": 36}  # In months.
_DAYS_IN_A_MONTH = 30.44
_DAYS_OF_SLACK = 3  # Courts count the odd days of a term in more than one way.


def with_checks(judgment: Judgment) -> Judgment:
    checks = (_name, _term_dates, _combined_term, _probation, _gaps_in_the_sentence)
    found = (doubt for d in judgment.defendants for check in checks for doubt in check(judgment, d))
    return replace(judgment, doubts=(*judgment.doubts, *_missing_parts(judgment), *found))


def _missing_parts(judgment: Judgment) -> Iterator[Doubt]:
    if judgment.passage("heading") and judgment.passage("parties", "procedure", "opening"):
        if not judgment.passage("verdict"):
            yield Doubt.of("no_verdict")
        if not judgment.parties:
            yield Doubt.of("no_parties")
    if not is_value(judgment.branch, "criminal") and not any(v.corrected for v in judgment.orders):
        yield from (
            Doubt.of("unread_sum", each.span) for each in orders_of(judgment).every(_UNCLEAR_SUM)
        )


def _name(judgment: Judgment, defendant: Defendant) -> Iterator[Doubt]:
    named, part = defendant.named_in_verdict, judgment.reading.part
    listed = {part(*party.name.span) for party in judgment.parties}
    if defendant.name:
        for misspelt in _misspellings(orders_of(judgment), part(*defendant.name.span), listed):
            if not named or misspelt.text != part(*named.span):
                yield Doubt.of("no_party", misspelt.span, defendant.name.span, name=misspelt.words)
    if named and judgment.passage("parties") and part(*named.span) not in listed:
        meant = defendant.name if defendant.name != named else None
        other = meant.span if meant else judgment.passage("parties").span
        yield Doubt.of("no_party", named.span, other, name=named.value)


def _misspellings(verdict: Passage, name: str, listed: Set[str]) -> Iterator[Passage]:
    """What follows a defendant's title and differs from his name in one character.

    A name of two characters is too like a surname and a word.
    """
    for title in verdict.every(_ON_TRIAL) if len(name) > 2 and "某" not in name else ():
        following = verdict[title.end - verdict.start :][:40]
        differences = sum(a != b for a, b in zip(name, following.text, strict=False))
        if differences == 1 and not following.text.startswith(tuple(listed)):
            yield following[: len(name)]


def _term_dates(judgment: Judgment, defendant: Defendant) -> Iterator[Doubt]:
    months, penalty, verdict = defendant.months, defendant.penalty, orders_of(judgment)
    if not months or not penalty or defendant.probation_months or penalty.value == "surveillance":
        return
    if not overlap(penalty.span, verdict.span):
        return
    following = judgment.reading.passage((penalty.span[1], verdict.span[1])).until(_ANOTHER_TERM)
    served = following.first(_SERVED)
    days = [when.date for when in dates_in(judgment.reading, served.span)] if served else []
    if not served or len(days) != 2 or not (first := days[0]) or not (last := days[1]):
        return
    excess = (last - _last_day(first, months.value)).days
    is_credited = _CREDITED.search(following.text[: served.end - following.start + 60])
    is_too_long = excess > _DAYS_OF_SLACK and not _was_freed_after(defendant, first)
    is_too_short = excess < -_DAYS_OF_SLACK and not _was_held_before(defendant, first)
    if last < first:
        yield Doubt.of("term_dates_reversed", months.span, served.span)
    elif is_too_long or (is_too_short and not is_credited):
        spanned = round(((last - first).days + 1) / _DAYS_IN_A_MONTH, 1)
        values = {"term": plain(months.value), "spanned": f"{spanned:g}"}
        yield Doubt.of("term_dates", months.span, served.span, **values)


def _was_freed_after(defendant: Defendant, day: date) -> bool:
    freed = (*defendant.bailed, *defendant.under_house_arrest)
    return any(each.value >= str(day) for each in freed)


def _was_held_before(defendant: Defendant, day: date) -> bool:
    held = (*defendant.detained, *defendant.arrested, *defendant.under_house_arrest)
    return any(each.value < str(day) for each in held)


def _last_day(first: date, months: Decimal) -> date:
    year, month = divmod(first.year * 12 + first.month - 1 + int(months), 12)
    days = first.day - 2 + round(months % 1 * 30)
    return date(min(year, MAXYEAR - 1), month + 1, 1) + timedelta(days)


def _combined_term(judgment: Judgment, defendant: Defendant) -> Iterator[Doubt]:
    """Article 69: at least the longest, at most the sum. Imprisonment absorbs detention."""
    combined, penalty = defendant.months, defendant.penalty
    # An earlier term may be partly served, so it only bounds the sum, and must be given to do so.
    if not combined or not penalty or not defendant.is_combined or defendant.earlier_terms == ():
        return
    terms = [c.months for c in defendant.counts if c.months and c.penalty.value == penalty.value]
    earlier = defendant.earlier_terms or ()
    if not terms or len(defendant.counts) + len(earlier) < 2:
        return
    least, total = max(t.value for t in terms), sum(t.value for t in (*terms, *earlier))
    most = Decimal(min(total, _LONGEST_COMBINED.get(penalty.value, 240 if total < 420 else 300)))
    if not least <= combined.value <= most:
        values = {"term": plain(combined.value), "least": plain(least), "most": plain(most)}
        yield Doubt.of("combined", combined.span, (terms[0].span[0], terms[-1].span[1]), **values)


def _probation(judgment: Judgment, defendant: Defendant) -> Iterator[Doubt]:
    """Articles 72 to 74."""
    probation, months = defendant.probation_months, defendant.months
    if not probation or not months:
        return
    shortest, most = (2, 12) if is_value(defendant.penalty, "detention") else (12, 60)
    least = max(Decimal(shortest), months.value)
    if months.value > 36:
        yield Doubt.of("probation_term", probation.span, months.span)
    elif not least <= probation.value <= most:
        values = {"probation": plain(probation.value), "least": plain(least), "most": most}
        yield Doubt.of("probation_length", probation.span, months.span, **values)
    for circumstance in defendant.circumstances:
        if circumstance.value == "累犯":
            yield Doubt.of("recidivist", probation.span, circumstance.span)


def _changes_to_the_sentence_below(
    judgment: Judgment, name: Words, verdict: Passage
) -> Iterator[Doubt]:
    """It is recorded as upheld, so an order that alters it may have been missed."""
    for order in verdict.every(_ALTERING):
        is_his = len(judgment.defendants) == 1 or judgment.reading.part(*name.span) in order.text
        if is_his and not _NO_SENTENCE.search(order.text):
            yield Doubt.of("altered", order.span, name=name.value)


def _gaps_in_the_sentence(judgment: Judgment, defendant: Defendant) -> Iterator[Doubt]:
    verdict, name, penalty = orders_of(judgment), defendant.name, defendant.penalty
    if not name or judgment.commutation or SENDING_BACK.search(verdict.text):
        return
    if defendant.corrected & {"charges", "penalty", "months", "probation_months", "fine"}:
        return
    terms = [count.months for count in defendant.counts if count.months]
    if not penalty and _SENTENCING.search(verdict.text):
        yield Doubt.of("no_sentence", name.span, verdict.span, name=name.value)
    if not penalty or penalty.value == "acquitted":
        return
    if defendant.upheld and penalty.span[0] < verdict.span[0]:
        yield from _changes_to_the_sentence_below(judgment, name, verdict)
    if not defendant.charges:
        yield Doubt.of("no_charge", penalty.span, name=name.value)
    if len(terms) > 1 and not defendant.is_combined:
        yield Doubt.of("not_combined", terms[0].span, terms[-1].span, name=name.value)
    order = judgment.reading.passage((penalty.span[1], penalty.span[1] + 200)).until(
        _END_OF_AN_ORDER
    )
    for sign, read in ((_FINED, defendant.fine), (_SUSPENDED, defendant.probation_months)):
        if not read and (unread := order.first(sign)):
            yield Doubt.of("unread", unread.span, name=name.value)
