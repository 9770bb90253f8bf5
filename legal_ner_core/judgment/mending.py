"""Mend the names that a model cut short, ran past or missed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from legal_ner_core.document import Entity
from legal_ner_core.domains import kind_of
from legal_ner_core.judgment.aliases import FOND
from legal_ner_core.judgment.introductions import (
    NOT_IN_A_NAME,
    back_to_its_title,
    is_left_over,
    up_to_a_word,
)
from legal_ner_core.judgment.names import NAME
from legal_ner_core.judgment.plausibility import A_GIVEN_NAME, SURE
from legal_ner_core.judgment.titles import PRIVATE, titles_of
from legal_ner_core.judgment.values.drugs import DRUG
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Passage, Reading
from legal_ner_core.text.words import WordMatcher

_NO_NAME = Pattern(
    "(?:[姓镇村乡寨厂]|政府|公司)$|^上[列述]|^班?学生$|^[万千百]?元[正整]|^[壹贰叁肆伍陆柒捌玖拾]*[万仟佰]元$",
    finds={"柳桥村": "村"},
)
_A_TITLE_WITHIN = Pattern(
    f"(?:{titles_of(*PRIVATE)}|[妻夫]|小名|[绰外]号|容留)(?=..)", finds={"门卫韩索菲": "门卫"}
)
_OF_A_REGION = Pattern("[^·]{2,4}?(?:[省县]|市(?![场民]))", finds=["临溪县"])
_SHELTERING = Pattern("容留", finds={"邵某容留": "容留"})
_AN_ACT = Pattern("[持拿翻趁窜驾遂]", finds=["持"])  # No name has one after its second character.
_A_BRAND_OR_CASE = Pattern(
    rf"(?:品牌|型号|商标)[为：]\"?{HAN}{{2}}|（\d{{4}}）{HAN}{{1,10}}字第\d+号",
    finds=["品牌：本菱", "（2012）苏商再提字第9号"],
)
_AS_A_BRAND = Pattern(
    '"?(?:品牌(?![经总方代])|牌(?![照号友局桌子坊技运品瘾九]))', finds=["牌"], ignores=["牌照"]
)
_INTO_A_SUM = Pattern(rf"(?!某){HAN}\d[\d.]+[万元]", finds=["禾8000元"])
_IN_A_LIST = Pattern(f"(?<=、){HAN}{{2,3}}(?<!某)(?=、)", finds={"、江南、": "江南"})


def mended(reading: Reading, found: Sequence[Entity]) -> Iterator[Entity]:
    """The people whom a model found. It may take in a title, or leave part of a name out."""
    people = [entity for entity in found if kind_of(entity.label) == "person"]
    ends = dict(reading.index_span(*entity.span) for entity in people)
    not_people = {at for match in reading.find(_A_BRAND_OR_CASE) for at in range(*match.span())}
    for entity in people:
        start, end = reading.index_span(*entity.span)
        is_no_person = start in not_people
        end -= _runs_into_a_number(reading.text, start, end)
        start = back_to_its_title(reading.passage(entity.span)).start
        start += reading.text.startswith("*", start)  # A bank shows 贺岚清 as *岚清.
        if title := _A_TITLE_WITHIN.match(reading.text, start, end):
            start = title.end()
        elif verb := _SHELTERING.search(reading.text, start, end + 1):
            start, end = (start, verb.start()) if verb.start() > start else (verb.end(), end)
        elif "·" in reading.text[start:end]:
            end = up_to_a_word(reading.passage(entity.span)).end
        elif act := _AN_ACT.search(reading.text, start + 2, end):
            end = act.start()
        elif end - start == 1 and reading.text[end : end + 1] not in "、，。与及":
            end = ends.get(end) or ends.get(end + 1) or end
        elif end - start == 2 and (entity.score or 1) < SURE:
            end += is_left_over(reading.text, end)
        is_no_person |= bool(_AS_A_BRAND.match(reading.text, end))
        is_no_person |= bool(
            _OF_A_REGION.match(reading.text, start, end + 1)
            or DRUG.fullmatch(reading.text, start, end)
            or _NO_NAME.search(reading.text[start:end])
        )
        if entity.confirmed:
            yield entity
        elif end - start > 1 and not is_no_person:
            first, last = reading.typed_span(start, end)
            yield replace(entity, start=first, end=last)


def _runs_into_a_number(text: str, start: int, end: int) -> bool:
    return end - start > 2 and bool(_INTO_A_SUM.match(text, end - 2))


def with_a_surname(whole: Passage, entities: Sequence[Entity]) -> Iterator[Passage]:
    """A model that saw only 德顺 or 德顺哥 has missed 常德顺, if that stands more than once."""
    found = {whole.reading.part(*entity.span).rstrip(FOND) for entity in entities}
    given = WordMatcher([name for name in found if A_GIVEN_NAME.fullmatch(name)])
    longer = [whole[start - 1 : end] for start, end in given.spans(whole.text) if start]
    counts = Counter(name.text for name in longer)
    for name in (name for name in longer if counts[name.text] > 1 and NAME.fullmatch(name.text)):
        if name.text[0] not in NOT_IN_A_NAME:
            yield name


def between_names(whole: Passage, entities: Sequence[Entity]) -> Iterator[Passage]:
    """In a list of people, even 江南 is one."""
    places = [whole.reading.index_span(*entity.span) for entity in entities]
    starts, ends = {start for start, _ in places}, {end for _, end in places}
    for name in whole.every(_IN_A_LIST):
        if name.start - 1 in ends and name.end + 1 in starts and NAME.fullmatch(name.text):
            yield name


def outreaching(names: Sequence[Passage], entities: Sequence[Entity]) -> Iterator[Passage]:
    """Those that hold all of what a model found there, and more."""
    found_at = {at: entity for entity in reversed(entities) for at in range(*entity.span)}
    for name in names:
        start, end = name.span
        found = {found_at[at] for at in range(start, end) if at in found_at}
        is_longer = all(start <= e.start and e.end <= end and e.span != name.span for e in found)
        is_unsure = any((entity.score or 1) < SURE for entity in found)
        is_certain = name.text[0] in "小老" or "·" in name.text
        if (
            found
            and is_longer
            and (is_certain or (is_unsure and start in {e.start for e in found}))
        ):
            yield name
