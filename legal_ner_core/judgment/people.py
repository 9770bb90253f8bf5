"""Join the mentions of each name into one person, and tell who is under age."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace

from legal_ner_core.document import Entity
from legal_ner_core.domains import kind_of
from legal_ner_core.judgment.entries import PARTIES, PERSON
from legal_ner_core.judgment.model import Judgment, Mention, Person
from legal_ner_core.judgment.names import NAME, is_a_word, mentions_of
from legal_ner_core.judgment.titles import PROTECTED, Part, parts_in, titles_of
from legal_ner_core.judgment.values.dates import dates_in
from legal_ner_core.text.pattern import HAN, Pattern
from legal_ner_core.text.reading import Reading, Span

_UNUSUAL_NAME = Pattern(f"{HAN}{{3,6}}", finds=["冉明远", "扎西顿珠"])
_NO_NAME = Pattern("(?:[姓总哥姐镇村乡寨]|大夫|老师|先生|女士)$", finds={"贺老师": "老师"})
_LEAST_SHARE_FOUND = 0.3
_LEAST_SCORE, _LEAST_SCORE_IF_UNUSUAL = 0.5, 0.9

_AGE = (
    r"(?<![\d二三四五六七八九十满大小差])(?:1[0-7]|\d|十[一二三四五六七]?|[一二两三四五六七八九])"
)
_UNDER_AGE = Pattern(
    "[（，]?(?:[男女]，|[^，。、\n与和及的]{0,6}?)?"
    f"(?:{_AGE}周?岁|[未不]满(?:1[4-8]|十[四六八])周?岁|[系是属]未成年)",
    finds=["（16周岁", "作案时未满十八周岁", "系未成年"],
    ignores=["，26岁"],
)
_HAS_A_GUARDIAN = Pattern(
    f"(?:(?![。\n]{titles_of(*PARTIES)}).)*?[。\n]{titles_of(Part.GUARDIAN)}",
    finds=["，男，学生。法定代理人"],
)
_HOUR = Pattern(r"\d{1,2}[时点]|凌晨|[上中下]午|[傍夜]?晚|夜", finds=["22时", "凌晨"])
_ADULT_AGE = 18
_NEARBY = 40  # Characters, from a name to the birth date that follows it.


def with_people(judgment: Judgment) -> Judgment:
    reading = judgment.reading
    found = (*judgment.bystanders, *judgment.entities)
    entities = sorted(found, key=lambda entity: not entity.confirmed)
    listed = {s: part for s, part in _listed(judgment) if PERSON.fullmatch(reading.part(*s))}
    by_name = defaultdict[str, list[Mention]](list)
    for mention in mentions_of(reading, entities, list(listed)):
        parts = (listed[mention.span],) if mention.span in listed else mention.parts
        by_name[mention.name].append(replace(mention, parts=parts))
    found_at = {e.start: e for e in reversed(entities) if kind_of(e.label) == "person"}
    births = _births_of_minors(reading)
    people = (
        Person(
            name,
            tuple(mentions),
            is_minor=any(_shows_a_minor(reading, mention, births) for mention in mentions),
            is_plausible=_is_plausible(mentions, found_at),
        )
        for name, mentions in by_name.items()
    )
    return replace(judgment, people=tuple(people))


def _listed(judgment: Judgment) -> Iterator[tuple[Span, Part]]:
    """The names that the record holds already."""
    for party in judgment.parties:
        parts = parts_in(judgment.reading.part(*party.role.span)) if party.role else set()
        first = (part for part in (Part.DEFENDANT, *PROTECTED) if part in parts)
        yield party.name.span, next(first, Part.PARTY)
    officials = {Part.JUDGE: judgment.judges, Part.CLERK: judgment.clerks}
    for part, names in (officials | {Part.PROSECUTOR: judgment.prosecutors}).items():
        yield from ((name.span, part) for name in names)


def _is_plausible(mentions: Sequence[Mention], found_at: Mapping[int, Entity]) -> bool:
    """The model takes some rare words for names, but seldom in most of their mentions."""
    name = mentions[0].name
    finds = [found_at[m.span[0]] for m in mentions if m.span[0] in found_at]
    if any(entity.confirmed for entity in finds):
        return True
    if len(finds) < _LEAST_SHARE_FOUND * len(mentions) or _NO_NAME.search(name) or is_a_word(name):
        return False
    score = max(entity.score or 0 for entity in finds)
    if NAME.fullmatch(name):
        return score >= _LEAST_SCORE
    return bool(_UNUSUAL_NAME.fullmatch(name)) and score >= _LEAST_SCORE_IF_UNUSUAL


def _shows_a_minor(reading: Reading, mention: Mention, births: Set[int]) -> bool:
    end = mention.span[1]
    index = reading.index_span(end, end)[0]
    following = reading.text[index : index + 200]
    is_introduced = (mention.parts or mention.shared_part) and following.startswith(("，", "（"))
    was_born_late = not births.isdisjoint(range(index, index + _NEARBY))
    return Part.MINOR in mention.parts or bool(
        _UNDER_AGE.match(following)
        or (is_introduced and (was_born_late or _HAS_A_GUARDIAN.match(following)))
    )


def _births_of_minors(reading: Reading) -> set[int]:
    """Where in `reading.text` the birth dates stand of those under age at the offence."""
    dated = [(when, when.date) for when in dates_in(reading) if when.date]
    events = [(when, day) for when, day in dated if not when.is_birth]
    # Of a judgment's dates, only an offence's is given with the hour.
    timed = [day for when, day in events if _HOUR.match(reading.after(when.span[1]))]
    if not (offence := min(timed or [day for _, day in events[:1]], default=None)):
        return set()
    latest_adult = (offence.year - _ADULT_AGE, offence.month, offence.day)
    late = (when for when, day in dated if when.is_birth and day.timetuple()[:3] > latest_adult)
    return {reading.index_span(*when.span)[0] for when in late}
