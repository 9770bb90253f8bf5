"""Keep a sentence whole where a detail is deleted: its label goes with it, or × stands for it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from legal_ner_core.document import without_overlaps
from legal_ner_core.judgment.grids import cells_of
from legal_ner_core.masking.detectors import numbers, plates
from legal_ner_core.masking.detectors.homes import LIVES_AT
from legal_ner_core.masking.operators import Change
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage, Reading

_ONLY_A_LABEL = Pattern(
    f"(?:{numbers.ID_LABELS}|{numbers.CONTACT_LABELS}|{numbers.ACCOUNT_LABELS}|{plates.LABELS}"
    f"|{LIVES_AT}|[公居]民|联系|移动|固定|电子|手机|银行|车辆|机动车|房屋所?|护照|地址|就读|学生|尾号|原"
    "|港澳|台湾|[往来]{2}|内地|大陆|本人|家庭|其"
    '|[号码编为是系于在现均及和、/："]){0,12}',
    finds=["公民身份号码", "联系电话：、"],
)
_ENDS_AN_ADDRESS = Pattern("[省市县区旗州盟镇乡村路街]", finds=["县"])
_RESIDES = Pattern(f"{LIVES_AT}[^的]*$", finds=["住临溪县"], ignores=["租住的临溪县"])
_OF_THAT_PLACE = Pattern("[村居]民(?!委)|人$", finds=["村民"])
_BREAK = Pattern("[，。；（）\n]", finds=["，"])
_GAP = "\0"  # No reading has it.


def tidied(reading: Reading, changes: Sequence[Change]) -> list[Change]:
    """The edits that make these changes. What a person deletes is only deleted."""
    details = [c for c in changes if not c.replacement and c.kind != "deletion"]
    left, starting = list(reading.text), {}
    for change in details:
        start, end = reading.index_span(*change.span)
        left[start:end], starting[start] = _GAP * (end - start), change
    emptied = (
        Change(
            clauses.span, "", next(starting[at].kind for at in _places(clauses) if at in starting)
        )
        for clauses in _emptied(reading.passage(), "".join(left))
    )
    fillers = defaultdict(str, {change: _filler(reading, change) for change in details})
    others = (replace(c, replacement=c.replacement or fillers[c]) for c in changes)
    return without_overlaps([*emptied, *others])


def _places(passage: Passage) -> range:
    return range(passage.start, passage.end)


def _emptied(whole: Passage, left: str) -> Iterator[Passage]:
    """Each run of clauses of which only labels are left, with the marks that it no longer needs."""
    cuts = [-1, *(mark.start() for mark in _BREAK.finditer(left)), len(left)]

    def is_empty(number: int) -> bool:
        clause = left[cuts[number] + 1 : cuts[number + 1]]
        return _GAP in clause and bool(_ONLY_A_LABEL.fullmatch(clause.replace(_GAP, "")))

    sentences = list(accumulate(left[cut] in "。\n" for cut in cuts[:-1] if left))
    for (empty, _), run in groupby(range(len(sentences)), lambda n: (is_empty(n), sentences[n])):
        if not empty:
            continue
        clauses = list(run)
        start, end = cuts[clauses[0]] + 1, cuts[clauses[-1] + 1]
        before, after = left[max(0, start - 1) : start], left[end : end + 1]
        if any(mark in left[start:end] for mark in "（）") or len(cells_of(whole[start:end])) > 1:
            continue
        if left.count('"', start, end) % 2:  # The quotation that it ends must still end.
            if left[end - 1] == '"' and before == "，":
                yield whole[start - 1 : end - 1]
            continue
        if (before, after) == ("（", "）"):
            yield whole[start - 1 : end + 1]
        elif before in ("，", "；") and after != "（":
            yield whole[start - 1 : end]
        elif after in ("，", "；", "。") and before != "）":
            yield whole[start : end + 1]
        elif before == "）" and after != "（" and left[start] not in "：为是":
            yield whole[start:end]


def _filler(reading: Reading, change: Change) -> str:
    """住临溪县 is whole as it is, but 进入临溪县 would say something else."""
    before, after = reading.before(change.span[0]), reading.after(change.span[1])
    ends_well = change.kind == "address" and _ENDS_AN_ADDRESS.match(before[-1:])
    start = reading.index_span(*change.span)[0] - len(before)
    label = (
        reading.text[max(0, start - 8) : start] if reading.text[start - 1 : start] == "：" else ""
    )
    is_a_residence = (_RESIDES.search(label + before) and not after) or _OF_THAT_PLACE.match(after)
    return "" if ends_well and is_a_residence else "×"
