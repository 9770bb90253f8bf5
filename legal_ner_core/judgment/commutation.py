"""The terms in a ruling on commutation: the original, and each reduction."""

from collections import defaultdict
from dataclasses import replace

from legal_ner_core.judgment.model import (
    TOLD,
    Commutation,
    Judgment,
    Number,
    Value,
    is_value,
    words_of,
)
from legal_ner_core.judgment.values.terms import ANY_PENALTY, LENGTH, months_in, penalty_in
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage

_SENTENCED = Pattern(
    f"(?:判处?|(?P<combined>决定执行))[^，。；]{{0,12}}?(?P<it>{ANY_PENALTY})",
    finds={"原判有期徒刑六年": "有期徒刑六年"},
)
_REDUCED_BY = Pattern(
    f"(?:减刑|减去)(?:其|的|有期徒刑|刑期|余刑)*(?P<it>{LENGTH})",
    finds={"减去有期徒刑六个月": "六个月"},
    ignores=["剥夺政治权利减为二年"],
)
_REDUCED_TO = Pattern(f"减[刑]?为(?P<it>{ANY_PENALTY})", finds={"减为无期徒刑": "无期徒刑"})
_PROPOSING = Pattern("建议|提请|报请|呈报|同意", finds=["建议"])
_GRANTING = Pattern("本院(?:裁定|决定)|予以|准予", finds=["本院裁定"])
_DATED = Pattern(r"\d年|曾", finds=["9年"])


def with_commutation(judgment: Judgment) -> Judgment:
    whole = judgment.passage("parties", *TOLD, "reasoning", "verdict")
    if not is_value(judgment.branch, "criminal") or not is_value(judgment.instance, "execution"):
        return judgment
    stages = defaultdict[str, list[Number]](list)
    for length in whole.every(_REDUCED_BY):
        stages[_stage(judgment, length)].append(Value(months_in(length.text), length.span))
    terms = [term for term in whole.every(_REDUCED_TO) if _stage(judgment, term) == "granted"]
    original = _original(whole)
    fixed = original.first(LENGTH) if original and "死" not in original.text else None
    commutation = Commutation(
        original_penalty=Value(penalty_in(original.text), original.span) if original else None,
        original_months=Value(months_in(fixed.text), fixed.span) if fixed else None,
        earlier_reductions=tuple(stages["earlier"]),
        proposed_reduction=next(iter(stages["proposed"]), None),
        granted_reduction=next(reversed(stages["granted"]), None),
        reduced_to=words_of(terms[-1]) if terms else None,
    )
    return replace(judgment, commutation=commutation)


def _original(whole: Passage) -> Passage | None:
    """The combined sentence, if there is one."""
    found = list(_SENTENCED.finditer(whole.text))
    match = next((each for each in found if each["combined"]), next(iter(found), None))
    return whole.at(match, "it") if match else None


def _stage(judgment: Judgment, reduction: Passage) -> str:
    verdict, reading = judgment.passage("verdict"), judgment.reading
    if verdict and reduction.start >= verdict.start:
        return "granted"
    clause = reading.before(reduction.span[0])
    sentence = reading.text[max(0, reduction.start - 120) : reduction.start].rpartition("。")[2]
    if (
        not verdict
        and _GRANTING.search(clause)
        and not _PROPOSING.search(clause)
        and not _DATED.search(clause)
    ):
        return "granted"
    if _PROPOSING.search(clause) or (_PROPOSING.search(sentence) and not _DATED.search(clause)):
        return "proposed"
    is_reasoned = any(each.start <= reduction.start for each in judgment.passages("reasoning"))
    return "reasoned" if is_reasoned else "earlier"
