"""The sentence that each defendant is to serve once this verdict stands."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from legal_ner_core.judgment.model import (
    TOLD,
    Count,
    Defendant,
    Judgment,
    Number,
    Party,
    Value,
    Words,
    distinct,
    is_value,
    words_of,
)
from legal_ner_core.judgment.sentencing import Sentence, sentences_in
from legal_ner_core.judgment.signs import SENTENCED
from legal_ner_core.judgment.values.charges import CONSTITUTED
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage, Reading

_UPHOLDING = Pattern(
    "维持|(?<!不)(?<!不予)核准|准[许予][^。]{0,60}撤回(?:[上抗]诉|申诉)|驳回[^。]{0,40}[上申抗]诉",
    finds=["维持", "核准"],
    ignores=["不核准"],
)
SENDING_BACK = Pattern("发回|指令[^。]{0,30}(?:再审|审理)", finds=["发回"])
_LEAVING_THE_FINE = Pattern(
    "维持(?:(?!撤销)[^。；])*(?:罚金|附加刑|财产刑)[^。；]{0,6}(?:部分|[。；])|撤销[^。；]*主刑部分",
    finds=["维持原判的定罪及罚金部分", "撤销原判的主刑部分"],
)
_LEAVING_THE_TERM = Pattern(
    "维持(?:(?!撤销)[^。；])*主刑|撤销(?:(?!主刑|量刑|定罪|徒刑|拘役|管制)[^。；])*(?:罚金|附加刑|财产刑)",
    finds=["维持原判的定罪及主刑", "撤销原判的罚金"],
    ignores=["撤销原判，即判处拘役四个月，并处罚金"],
)
_QUASHING_A_CHARGE = Pattern("撤销[^。；]*犯[^。；]*罪", finds=["撤销原判对其犯诈骗罪"])
_ALL_FORFEITED = Pattern("没收(?:个人)?全部", finds=["没收个人全部"])
_NOTICE = Pattern("如不服本|本(?:判决|裁定)书?(?:为|即为|系)终审", finds=["如不服本"])
_NEW_ORDER = Pattern("[。；\n][一二三四五六七八九十]{1,3}、|撤销|改判", finds=["；二、"])


def orders_of(judgment: Judgment) -> Passage:
    """The verdict without the notice of appeal."""
    return judgment.passage("verdict").until(_NOTICE)


def with_sentences(judgment: Judgment) -> Judgment:
    if not is_value(judgment.branch, "criminal") or is_value(judgment.instance, "execution"):
        return judgment
    verdict, reading = orders_of(judgment), judgment.reading
    known = {reading.part(*d.name.span): d for d in judgment.defendants if d.name}
    told = judgment.passage(*TOLD)
    named_there = (
        verdict.every(SENTENCED) if known or verdict.first(SENTENCED) else told.every(SENTENCED)
    )
    strangers = [n.text for n in named_there if not _names_one_of(n.text, known)]
    names = list(dict.fromkeys([*known, *strangers]))
    passed = sentences_in(verdict, names)
    upholding = verdict.first(_UPHOLDING)
    below = {}
    if upholding and not SENDING_BACK.search(verdict.text):
        below = sentences_in(told, names, recalled=True)
    unknown = {name: s for name, s in (below | passed).items() if name not in known and s.counts}
    unsentenced = [name for name in known if name not in passed and name not in below]
    if len(unknown) == len(unsentenced) == 1:  # A slip in the name, which a doubt points out.
        passed[unsentenced[0]] = unknown.popitem()[1]
    named = [(reading.part(*d.name.span) if d.name else "", d) for d in judgment.defendants]
    named += [(name, Defendant(sentence.named)) for name, sentence in unknown.items()]
    defendants = (
        _sentenced(reading, d, passed.get(name), below.get(name), upholding) for name, d in named
    )
    unlisted = (
        () if judgment.passage("parties") else (Party(s.named) for s in unknown.values() if s.named)
    )
    return replace(judgment, defendants=tuple(defendants), parties=(*judgment.parties, *unlisted))


def _names_one_of(words: str, known: Mapping[str, Defendant]) -> bool:
    return any(words.endswith(name) or (name in words and len(words) > 4) for name in known)


def _sentenced(
    reading: Reading,
    defendant: Defendant,
    passed: Sentence | None,
    below: Sentence | None,
    upholding: Passage | None,
) -> Defendant:
    # The orders around the word that upholds say which parts of the sentence below stand.
    orders = reading.text[max(0, upholding.start - 200) : upholding.end + 200] if upholding else ""
    if below and passed and _QUASHING_A_CHARGE.search(orders):
        below = _standing(below, passed)
    sentence = passed if passed and (passed.counts or passed.combined) else below
    if not sentence:
        return defendant
    charges = (passed.charges if passed else []) or (below.charges if below else [])
    served = sentence.combined or _together(sentence.counts)
    is_only_fined = served and served.penalty.value == "fine_only" and sentence is not below
    if is_only_fined and below and _LEAVING_THE_TERM.search(orders):
        served = below.combined or _together(below.counts) or served
    if served and not charges:
        charges = _found_guilty_of(reading, served)
    is_upheld = sentence is below or _is_only_quoted(sentence, upholding)
    defendant = replace(
        defendant,
        charges=distinct(charges),
        counts=tuple(sentence.counts),
        earlier_terms=None if sentence.earlier is None else tuple(sentence.earlier),
        is_combined=bool(sentence.combined),
        named_in_verdict=passed.named if passed else None,
        upheld=Value(True, upholding.span) if upholding and is_upheld else None,
    )
    if not served:
        return defendant
    return replace(
        defendant,
        charges=() if served.penalty.value == "acquitted" else defendant.charges,
        penalty=served.penalty,
        months=served.months,
        probation_months=(passed and passed.probation) or served.probation_months,
        fine=_fine(reading, sentence)
        or (_fine(reading, below) if below and _LEAVING_THE_FINE.search(orders) else None),
    )


def _standing(below: Sentence, passed: Sentence) -> Sentence:
    """Without the counts of the charges that the verdict does not uphold."""
    upheld = {charge.value for charge in passed.charges}
    counts = [c for c in below.counts if upheld & {charge.value for charge in c.charges}]
    is_less = 0 < len(counts) < len(below.counts)
    return replace(below, counts=counts, combined=None) if is_less else below


def _found_guilty_of(reading: Reading, count: Count) -> list[Words]:
    """As in 已构成盗窃罪，…判处…, where the order itself names no charge."""
    end = reading.passage(count.penalty.span).start
    before = reading.passage()[max(0, end - 200) : end].sentences()[-1:]
    return [words_of(charge) for sentence in before for charge in sentence.every(CONSTITUTED)][-1:]


def _together(counts: list[Count]) -> Count | None:
    """Where the verdict combines nothing, only one count can carry a term."""
    order = ("acquitted", "exempt", "fine_only")
    graver = [count for count in counts if count.penalty.value not in order]
    lighter = sorted(counts, key=lambda c: order.index(c.penalty.value)) if not graver else []
    return next(reversed(graver or lighter), None)


def _fine(reading: Reading, sentence: Sentence) -> Number | None:
    if sentence.combined and sentence.combined.fine:
        return sentence.combined.fine
    end = sentence.combined.penalty.span[1] if sentence.combined else None
    if end and _ALL_FORFEITED.search(reading.part(end, end + 40)):
        return None  # Nothing is left to pay it with.
    fines = [count.fine for count in sentence.counts if count.fine]
    total = sum((fine.value for fine in fines), Decimal(0))
    return Value(total, (fines[0].span[0], fines[-1].span[1])) if fines else None


def _is_only_quoted(sentence: Sentence, upholding: Passage | None) -> bool:
    """As in 维持原判第一项，即被告人邵青犯…, where no new order comes between."""
    served = sentence.combined or next(reversed(sentence.counts), None)
    if not upholding or not served:
        return False
    before = upholding.reading.part(upholding.span[0], served.penalty.span[0])
    order = before[max(before.rfind("维持"), before.rfind("核准")) :]
    return bool(before) and not _NEW_ORDER.search(order)
