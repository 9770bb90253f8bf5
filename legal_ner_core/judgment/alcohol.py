"""The alcohol that a blood test found."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from legal_ner_core.judgment.model import TOLD, Doubt, Judgment, Number, Value, distinct
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage

_READING = Pattern(
    r"(?<![\d.])(?P<figure>\d{1,3}(?:\.\d{1,4})?)(?:±[\d.]+)?）?(?:mg|毫克|㎎)"
    r"(?:[/每∕]?(?P<hundred>100|一?百)?(?:ml|毫升|㎖))?",
    finds=["126.5毫克/100毫升", "1.26mg/ml"],
)
_ALCOHOL = Pattern("酒精|乙醇", finds=["乙醇"])
_TEST = Pattern("(?P<breath>呼[气吸]|吹气|测试仪|酒精测试)|(?P<blood>血)", finds=["呼气", "血"])
_LIMIT_BEFORE = Pattern("(?:超过|[大高]于|标准|临界值|阈值|≥|>)[^，\\d]{0,12}$", finds=["超过"])
_LIMIT_AFTER = Pattern("以[上下]|的?[^，。]{0,8}(?:标准|临界)", finds=["以上", "的标准"])
_LEGAL_LIMITS = (20, 80, 200)


def with_blood_alcohol(judgment: Judgment) -> Judgment:
    told = judgment.passages(*TOLD, "reasoning")
    tests = distinct(test for passage in told for test in _blood_tests(passage))
    doubts = [Doubt.of("blood_tests", *(test.span for test in tests))] * (len(tests) > 1)
    return replace(
        judgment, blood_alcohol=next(iter(tests), None), doubts=(*judgment.doubts, *doubts)
    )


def _blood_tests(passage: Passage) -> Iterator[Number]:
    """In mg/100ml."""
    reading = passage.reading
    for match in _READING.finditer(passage.text):
        before = passage.text[max(0, match.start() - 120) : match.start()].rpartition("。")[2]
        tests = [test.lastgroup for test in _TEST.finditer(before)]
        words = passage.at(match)
        is_per_ml = match[0].endswith(("ml", "毫升")) and not match["hundred"]
        value = Decimal(match["figure"]) * (
            100 if is_per_ml and Decimal(match["figure"]) < 10 else 1
        )
        is_a_limit = value in _LEGAL_LIMITS and (
            _LIMIT_BEFORE.search(before) or _LIMIT_AFTER.match(reading.after(words.span[1]))
        )
        is_of_blood = tests[-1:] == ["blood"] and not ("breath" in tests and not _is_drawn(before))
        if (
            _ALCOHOL.search(before + reading.after(words.span[1]))
            and is_of_blood
            and not is_a_limit
        ):
            yield Value(value, words.span)


def _is_drawn(before: str) -> bool:
    """A breath test too reports 血液酒精含量, so blood must be examined after it."""
    since = before[max(m.end() for m in _TEST.finditer(before) if m["breath"]) :]
    return bool(_READING.search(since)) or any(
        cue in since for cue in ("抽", "提取", "鉴定", "检验", "血样")
    )
