"""Tell who was under age at the offence."""

from collections.abc import Set

from legal_ner_core.judgment.entries import PARTIES
from legal_ner_core.judgment.model import Mention
from legal_ner_core.judgment.titles import Part, titles_of
from legal_ner_core.judgment.values.dates import dates_in
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading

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


def shows_a_minor(reading: Reading, mention: Mention, births: Set[int]) -> bool:
    end = mention.span[1]
    index = reading.index_span(end, end)[0]
    following = reading.text[index : index + 200]
    is_introduced = (mention.parts or mention.shared_part) and following.startswith(("，", "（"))
    was_born_late = not births.isdisjoint(range(index, index + _NEARBY))
    return Part.MINOR in mention.parts or bool(
        _UNDER_AGE.match(following)
        or (is_introduced and (was_born_late or _HAS_A_GUARDIAN.match(following)))
    )


def births_of_minors(reading: Reading) -> set[int]:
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
