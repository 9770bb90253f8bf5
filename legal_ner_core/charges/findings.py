"""What the court itself says of how the crimes ended, often only in its reasoning."""

from collections.abc import Iterator, Sequence

from legal_ner_core.charges.family import Table
from legal_ner_core.charges.rows import Offence, Outcome
from legal_ner_core.judgment.model import Doubt
from legal_ner_core.judgment.values.numerals import SMALL_NUMBER, value_of
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage

_FULL_STOP = Pattern("[。\n]", finds=["。"])
_SEMICOLON = Pattern("；", finds=["；"])
_CHARGE_FAILS = Pattern(
    "指控(?![^，。]*罪名)[^，。]{0,12}(?:不能?成立|不予(?:支持|确认|采纳))",
    finds=["指控不能成立"],
    ignores=["指控的罪名不能成立"],
)
_FINDING = Pattern(
    "(?P<completed>(?:不[属是系构成应能予宜]|并?非)[^，]{0,8}未遂|(?:[系属为]于?|构成|已经?)(?:犯罪|盗窃|诈骗)?既遂)"
    f"|(?P<attempted>未遂|未能?得逞)|(?P<excluded>证据不足|不予认定|不能认定|{_CHARGE_FAILS})",
    finds=["未遂", "不属于犯罪未遂", "系犯罪既遂", "证据不足"],
)
_PLEA = Pattern("辩护|辩[称解]|提出|所提|上诉[理称]", finds=["辩称"])
_REJECTED = Pattern(
    "不予?(?:以)?(?:采[纳信]|支持)|不能?成立|不符|[无没]有?[^，]{0,6}依据", finds=["不予采纳"]
)
_ACCEPTED = Pattern("(?:予以|本院|可以|应予)(?:采[纳信]|支持)|(?<![不能])成立", finds=["予以采纳"])
_ORDINALS = Pattern(
    f"第(?P<it>{SMALL_NUMBER}(?:[起次笔节宗项]?[、和及与]第?{SMALL_NUMBER})*)[起次笔节宗单桩]",
    finds={"第2、4起": "2、4", "第一起和第三起": "一起和第三"},
    ignores=["第二十三条"],
)
_NUMBER = Pattern(SMALL_NUMBER, finds=["12"])
_LAST = Pattern("最?后一[起次笔节]", finds=["最后一起"])
_BY_SUM = Pattern(r"未遂(?:[金数]额|为|人民币)*[\d.，_]+万?余?元", finds=["未遂30000元"])
_QUANTITY = Pattern(f"{SMALL_NUMBER}.", finds=["一辆"])
_IN_PART = Pattern(f"部分|其中|有{SMALL_NUMBER}[起次笔]", finds=["部分"])


def apply_findings(table: Table, subject: Pattern, are_charges: bool) -> None:
    """`subject` is the words for the table's crime. Only a charge can be found unproved."""
    judgment = table.facts.judgment
    is_only_crime = len({c.value for d in judgment.defendants for c in d.charges}) <= 1
    for words, outcome, sentence, is_sure in _findings(table, are_charges):
        if not (is_only_crime or subject.search(sentence.text) or _ORDINALS.search(sentence.text)):
            continue
        rows = _rows_meant(table, sentence)
        if outcome == "excluded" and not (are_charges and rows):
            if are_charges and "指控" in sentence.text and is_sure:
                table.remarks.append(Doubt.of("which_charge", words.span))
            continue
        is_whole = len(table.rows) == 1 and not _IN_PART.search(sentence.text)
        rows = rows or (table.rows if is_whole else [])
        if rows and is_sure and (is_only_crime or subject.search(sentence.text)):
            for row in rows:
                row.outcome, row.failure = outcome, None if outcome == "completed" else words.span
                row.doubts.pop("outcome", None)
        elif rows:
            for row in (row for row in rows if row.outcome != outcome):
                row.doubt("outcome", "court_on_outcome", words.span)
        elif outcome == "attempted" and all(row.outcome != outcome for row in table.rows):
            table.remarks.append(Doubt.of("which_attempt", words.span))


def _findings(table: Table, are_charges: bool) -> Iterator[tuple[Passage, Outcome, Passage, bool]]:
    """Each with its sentence, and whether the court surely holds it. A court that does not
    retell the charges may answer them before it reasons."""
    judgment = table.facts.judgment
    earlier = judgment.passages("findings", "evidence") if are_charges else ()
    for section in (*earlier, *judgment.passages("reasoning")):
        sentences = section.split(_FULL_STOP)
        for number, whole in enumerate(sentences):
            answer = whole.text + "".join(s.text for s in sentences[number + 1 : number + 2])
            for sentence in whole.split(_SEMICOLON):
                is_plea = bool(_PLEA.search(sentence.text))
                ruling = whole.text if _ACCEPTED.search(whole.text) else answer
                if is_plea and _REJECTED.search(_CHARGE_FAILS.sub("", ruling)):
                    continue
                is_sure = not is_plea or bool(_ACCEPTED.search(answer))
                start = 0
                for match in _FINDING.finditer(sentence.text):
                    # 第1起系既遂，第2起系未遂 is two findings, and 未得逞，系未遂 is one.
                    own = sentence[start : match.end()]
                    if by_sum := _BY_SUM.match(sentence.text, match.start()):
                        own = sentence.at(by_sum)
                    if not start or by_sum or _ORDINALS.search(own.text) or _LAST.search(own.text):
                        outcome: Outcome = "attempted" if match["attempted"] else "completed"
                        outcome = "excluded" if match["excluded"] else outcome
                        yield sentence.at(match), outcome, own, is_sure
                    start = match.end()


def _names(sentence: Passage, goods: str) -> bool:
    kind = _QUANTITY.sub("", goods)[-3:]
    return len(kind) > 1 and kind in sentence.words


def _rows_meant(table: Table, sentence: Passage) -> Sequence[Offence]:
    """By their numbers, their date, their victim, their sum or their goods."""
    rows, facts = table.rows, table.facts
    listed = (
        each[0] for m in _ORDINALS.finditer(sentence.text) for each in _NUMBER.finditer(m["it"])
    )
    if numbers := [int(value_of(number)) for number in listed]:
        return (
            [rows[n - 1] for n in numbers] if 0 < min(numbers) <= max(numbers) <= len(rows) else []
        )
    if _LAST.search(sentence.text):
        return rows[-1:]
    days = {(when.month, when.day) for when in facts.dates.within(sentence.span) if when.day}
    sums = {amount.value for amount in facts.amounts.within(sentence.span)}
    for fitting in (
        [r for r in rows if r.when and (r.when.month, r.when.day) in days],
        [r for r in rows if any(w.text in sentence.words for w in r.words.get("victim", ()))],
        [r for r in rows if any(a.value in sums for column in r.sums.values() for a in column)],
        [r for r in rows if any(_names(sentence, w.text) for w in r.words.get("stolen_item", ()))],
    ):
        if len(fitting) == 1 or (fitting and len(fitting) == len(days)):
            return fitting
    return []
