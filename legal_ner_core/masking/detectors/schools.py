"""A pupil's school and class."""

from collections.abc import Iterator

from legal_ner_core.judgment.model import Judgment
from legal_ner_core.masking.detectors.homes import TO_THE_COUNTY
from legal_ner_core.masking.detectors.learned import found_as
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage
from legal_ner_core.text.words import WordMatcher

_COUNT = r"[a-f\d一二三四五六七八九十甲乙丙]"
_CLASS = (
    rf"(?:(?:[初高小]中?部)?(?:[初高]{_COUNT}(?:年级)?|{_COUNT}年级|\d{{2,4}}级)(?:{HAN}{{0,6}}?（?{_COUNT}{{1,3}}）?班|{HAN}{{2,6}}班)?"
    rf"|{HAN}{{2,4}}\d{{1,4}}班|(?:[大中小]|学前|{_COUNT})?（?{_COUNT}{{0,4}}）?班)"
)
_NAME = f"(?:(?![在于系是为的到至从往与及了该其就送]|[读入]){HAN}){{1,20}}?"
_SCHOOL = Pattern(
    f"{_NAME}(?:[小中]学(?!生)|幼儿园|学校|[职技]校|中专|职[高中]|高中|初中|职教中心|教育中心|附[中小]|完小|学院|{_COUNT}[中小](?![心队时学]))"
    f"(?:{HAN}{{1,3}}(?:校区|分校))?(?P<class>(?:就?读|上)?{_CLASS})?",
    finds={"就读于临溪县第二中学初三（2）班": "临溪县第二中学初三（2）班"},
)
_A_CLASS = Pattern(
    rf"(?:[初高]{_COUNT}|{_COUNT}年级|{_COUNT}(?=（))（?{_COUNT}{{1,2}}）?班", finds=["初三（2）班"]
)
_A_GRADE = Pattern(_CLASS, finds=["初三（2）班"])
_OF_A_SCHOOL = Pattern("[学校园班级]|[中小]$", finds=["校"])
_ANY_SCHOOL = Pattern(
    "(?:开办|重点|普通|职业|培训|[私公]立|[民公]办)*(?:学校|[初高]中|[小中]学)", finds=["重点初中"]
)
_ITS_COUNTY = Pattern(
    "(?:(?<=[在于系是为到从往，（：、])[^在于系是为到从往，。（：、]{1,7})?[市县区旗]$",
    finds={"在临溪县": "临溪县"},
)
_ATTENDS = Pattern("(?:就读|[转考升]入|[入转上]学|辍学|毕业)[于至到]?$", finds=["就读于"])
_A_CHILD_FETCHED = Pattern(
    "[^。；]{0,20}?[接送][^，。]{0,10}(?:[儿孩孙]子|[孙外]女|女儿|小孩)", finds=["门口接女儿"]
)
_A_PUPIL = Pattern(
    "的?(?:在[校读]|[学女男]生|同学|就?读|上学|念书|幼儿|寄宿)", finds=["学生", "读"]
)
_LONGEST_COUNTY = 10


def schools_in(judgment: Judgment) -> Iterator[Passage]:
    whole, names = judgment.reading.passage(), set()
    for school in found_as("pupil_school", judgment):
        if _OF_A_SCHOOL.search(school.text) and not _ANY_SCHOOL.fullmatch(school.text):
            yield (school := _with_its_county(school))
            names |= _forms_of(_A_GRADE.split(school.text)[0])
    for match in _SCHOOL.finditer(whole.text):
        is_attended = (
            _ATTENDS.search(whole.text, max(0, match.start() - 4), match.start())
            or whole.text.endswith("幼儿园的", 0, match.end() + 1)
            or _A_CHILD_FETCHED.match(whole.text, match.end())
        )
        is_a_pupils = match["class"] or is_attended or _A_PUPIL.match(whole.text, match.end())
        if is_a_pupils and not _ANY_SCHOOL.fullmatch(match[0]):
            yield (school := whole.at(match))
            names |= _forms_of(school.text.removesuffix(match["class"] or ""))
    found = WordMatcher([name for name in names if len(name) > 3]).spans(whole.text)
    yield from (whole[start:end] for start, end in found)
    yield from whole.every(_A_CLASS)


def _forms_of(name: str) -> set[str]:
    """With its county and without."""
    county = TO_THE_COUNTY.match(name)
    return {name, name[county.end() if county else 0 :]}


def _with_its_county(school: Passage) -> Passage:
    """It is part of the school's name."""
    whole = school.reading.passage()
    before = whole[max(0, school.start - _LONGEST_COUNTY) : school.start]
    return whole[(before.first(_ITS_COUNTY) or school).start : school.end]
