"""The alcohol that blood and breath tests found."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Literal

from legal_ner_core.judgment.model import TOLD, Doubt, Judgment, Number, Person, Value, distinct
from legal_ner_core.judgment.titles import Part
from legal_ner_core.judgment.values.numerals import value_of
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage, Reading

Test = Literal["blood", "breath", "unclear"]

_READING = Pattern(
    r"(?P<ahead>每(?:100|一?百)(?:ml|毫升)[^，。\d]{0,16}?)?"
    r"(?<![\d.])(?P<figure>\d{1,3}(?:\.\d{1,4})?|[一二三四五六七八九两十百零点]{2,12})"
    r"(?:±[\d.]+)?）?(?:(?P<per_litre>(?:g|克)/[l升])|mg|毫克|㎎|m/g|g?(?=/[1l]00m))"
    r"(?:(?:乙醇|酒精)?[/每∕／╱]{0,2}(?P<hundred>[1l][0o]{2}|一?百|d(?=l))?(?:m[l1i]?|毫升|㎖|l))?",
    finds=[
        "126.5毫克/100毫升",
        "1.26mg/ml",
        "每100毫升血液中含乙醇126毫克",
        "九十毫克/一百毫升",
        "1.2g/l",
    ],
)
_ALCOHOL = Pattern("酒|[乙血]醇", finds=["乙醇"])
_BREATH = Pattern(
    "呼[气吸出]|吹[气测]|(?:测试|检测|测酒|酒精)仪|酒精测试|(?:现场|当场)[^，。血]{0,8}(?:[检酒]测|测试)",
    finds=["呼气", "现场酒精检测"],
)
_LABORATORY = Pattern(
    "抽[血取]|[提采]取[^，。]{0,12}血|采血|鉴定|检验|化验|送检|血[样检清]|静脉|血液(?:酒精|乙醇)?(?:含量)?检[测查]|理化",
    finds=["抽血", "鉴定"],
)
_LIMIT_BEFORE = Pattern(
    "(?:超过|[大高低]于|[未不]满|未达|不足|标准|临界值|阈值|≥|>)[^，\\d]{0,12}$", finds=["超过"]
)
_LIMIT_AFTER = Pattern(
    "血?以[上下]|[即就便][属为构算]|的?[^，。]{0,8}(?:标准|临界|[阈界]值)", finds=["以上", "的标准"]
)
_EARLIER = Pattern(
    "曾(?:[因于]|经因)(?!.*(?:[再本此这]次|又|；))",
    finds=["曾因"],
    ignores=["曾因酒驾被罚，此次血液中乙醇含量为"],
)
_WHOSE = Pattern(
    "(?:(?P<other>被害人|对方|[死伤]者|乘[客坐车]人?)|被告人|上诉人)[^，。血]{0,8}?(?:血|体内|呼气)",
    finds=["被害人的血"],
)
_OF_A_BODY = Pattern(
    "[^，。、血]{0,8}?(?:血|体内|呼气)|的?(?:酒精|乙醇)|的?[为是](?=\\d)", finds=["的静脉血"]
)
_IN_TURN = Pattern("分别[为是达][^。；血]*$", finds=["分别为90mg/100ml和"])
_LEGAL_LIMITS = (20, 80, 150, 180, 200)
_LONGEST_LEAD = 160


def with_blood_alcohol(judgment: Judgment) -> Judgment:
    told = judgment.passages(*TOLD, "reasoning")
    tests = distinct(n for test, n in drivers_tests(judgment, told) if test == "blood")
    doubts = [Doubt.of("blood_tests", *(test.span for test in tests))] * (len(tests) > 1)
    return replace(
        judgment, blood_alcohol=next(iter(tests), None), doubts=(*judgment.doubts, *doubts)
    )


def drivers_tests(judgment: Judgment, passages: Iterable[Passage]) -> Iterator[tuple[Test, Number]]:
    """Without those of a victim or of another driver."""
    tests = [test for passage in passages for test in alcohol_tests(passage)]
    if not tests:
        return
    owners = sorted(_owners(judgment))
    named = {m.span[0]: person for person in judgment.people for m in person.mentions}
    for test, number in tests:
        start = number.span[0]
        at, is_another = next(iter(owners[: bisect(owners, (start,))][-1:]), (0, False))
        if owner := _owner_in_turn(judgment.reading, named, start):
            at, is_another = start, not owner.is_tried
        if not is_another or start - at > _LONGEST_LEAD or "。" in judgment.reading.part(at, start):
            yield test, number


def _owner_in_turn(reading: Reading, named: Mapping[int, Person], figure: int) -> Person | None:
    """As in 邵青、贺岚血液中的乙醇含量分别为, where the readings follow the names."""
    lead = reading.passage((max(0, figure - _LONGEST_LEAD), figure))
    if not (turn := lead.first(_IN_TURN)):
        return None
    start = turn.span[0]
    people = [named[at] for at in range(start - len(reading.before(start)), start) if at in named]
    place = len(list(turn.every(_READING)))
    return (
        people[place] if len(people) > max(1, place) and any(p.is_tried for p in people) else None
    )


def _owners(judgment: Judgment) -> Iterator[tuple[int, bool]]:
    """Where blood or breath is said to be someone's, and whether he is not on trial."""
    reading = judgment.reading
    is_anyone_tried = any(Part.DEFENDANT in person.parts for person in judgment.people)
    for match in reading.find(_WHOSE):
        yield reading.span(match)[0], bool(match["other"])
    for person in judgment.people if is_anyone_tried else ():
        for start, end in (
            m.span for m in person.mentions if person.is_tried or person.is_plausible
        ):
            if _OF_A_BODY.match(reading.after(end)):
                yield start, not person.is_tried


def alcohol_tests(passage: Passage) -> Iterator[tuple[Test, Number]]:
    """In mg/100ml, without the legal limits that they are compared with."""
    read, test, breath = 0, None, set[Decimal]()
    for match in _READING.finditer(passage.text):
        figure_at = match.start("figure")
        lead = passage.text[max(0, match.start() - _LONGEST_LEAD) : figure_at]
        words, sentence = passage.at(match), lead.rpartition("。")[2]
        after, value = passage.reading.after(words.span[1]), value_of(match["figure"])
        is_per_ml = match["per_litre"] or (
            match[0].endswith(("ml", "毫升")) and not match["hundred"]
        )
        value *= 100 if is_per_ml and value < 10 else 1
        is_a_limit = _LIMIT_BEFORE.search(sentence) or _LIMIT_AFTER.match(after)
        is_a_test = _ALCOHOL.search(lead + after) or _BREATH.search(sentence)
        if not is_a_test or (value in _LEGAL_LIMITS and is_a_limit) or _EARLIER.search(sentence):
            continue
        is_next = bool(read) and figure_at - read < len(sentence)
        own = sentence[-(figure_at - read) :] if is_next else sentence
        test = _test_in(own + after[:1]) or (test if is_next else _test_in(lead)) or "unclear"
        test = _in_turn(sentence) or test
        if test == "blood" and value in breath and not _LABORATORY.search(own):
            test = "breath"  # It is only said again.
        breath |= {value} if test == "breath" else set()
        read = match.end()
        yield test, Value(value, words.span)


def _in_turn(sentence: str) -> Test | None:
    """As in 呼气值和血液检验值分别为."""
    named, respectively, given = sentence.rpartition("分别")
    first, joined, second = named.replace("及", "和").replace("、", "和").rpartition("和")
    first = first.rpartition("，")[2]
    tests = (_test_in(first), _test_in(second))
    return (
        tests[bool(_READING.search(given))]
        if respectively and joined and {*tests} == {"blood", "breath"}
        else None
    )


def _test_in(words: str) -> Test | None:
    """A breath test too reports 血液酒精含量, so blood must be examined after it."""
    breath, laboratory = (
        max((match.start() for match in cue.finditer(words)), default=-1)
        for cue in (_BREATH, _LABORATORY)
    )
    if breath >= 0 and (breath > laboratory or "血" not in words[breath:]):
        return "breath"
    return "blood" if laboratory >= 0 or "血" in words else None
