"""Who of the people in a document may be named in public."""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum

from legal_ner_core.casework.dates import dates_in
from legal_ner_core.document import Entity
from legal_ner_core.text.reading import Reading


class Standing(IntEnum):
    """Of several that a person is given, the first counts."""

    MINOR = 1
    ON_TRIAL_OR_OFFICIAL = 2
    PROTECTED = 3
    PARTY = 4
    UNKNOWN = 5

    @property
    def is_masked(self) -> bool:
        """A name shown by mistake cannot be taken back, so an unknown person is masked."""
        return self in (Standing.MINOR, Standing.PROTECTED, Standing.UNKNOWN)


_TITLES = {
    Standing.MINOR: "未成年(?:人|被告人|[子儿]女?|女儿)",
    Standing.PROTECTED: (
        "[被受]害[人者]|失主|事主|死者|伤者|见?证人|鉴定人|法定代理人|监护人|诉讼原告人?"
    ),
    Standing.ON_TRIAL_OR_OFFICIAL: (
        "被告人|罪犯|辩护人|律师|审判[长员]|陪审员|法官(?:助理)?|书记员|检察[员官](?:助理)?|公诉人"
    ),
    Standing.PARTY: "[原被]告|[上申]诉人|申请人|第三人|代[理表]人|嫌疑人|同案[人犯]|负责人|经营者",
}
_ANY_TITLE = "|".join(f"(?P<{standing.name}>{title})" for standing, title in _TITLES.items())
_TITLE_BEFORE = re.compile(f"(?:{_ANY_TITLE})）?(?:（[^（）]{{1,12}}）)?$")
TRIED_APART = "（[^（）]{0,8}(?:另案|已判|在逃)"  # Follows an accomplice's name.
_TITLE_AFTER = re.compile(
    f"(?P<PROTECTED>的?证言|（被害人）)|(?P<ON_TRIAL_OR_OFFICIAL>律师)|(?P<PARTY>{TRIED_APART})"
)
_IN_A_LIST = re.compile("(?:（[^（）]{1,20}）)?[、和及与]")
_ALREADY_MASKED = re.compile("[某×x*]")
_UNDER_AGE = re.compile(
    "[（，]?(?:[男女]，|[^，。、\\n与和及的]{0,6}?)?"
    "(?:(?<![\\d二三四五六七八九十满大小差])(?:1[0-7]|\\d|十[一二三四五六七]?|[一二两三四五六七八九])周?岁"
    "|[未不]满(?:1[4-8]|十[四六八])周?岁|[系是属]未成年)"
)
_HAS_A_GUARDIAN = re.compile("[^\\n]*\\n法定代理人")
_HOUR = re.compile(r"\d{1,2}[时点]|凌晨|[上中下]午|[傍夜]?晚|夜")
_ADULT_AGE = 18
_NEARBY = 40  # Characters, from a name to the birth date that follows it.


def standings(reading: Reading, mentions: Sequence[Entity]) -> dict[str, Standing]:
    given = defaultdict[str, set[Standing]](set)
    born_as_minors = _births_of_minors(reading)
    last: tuple[Entity, Standing | None] | None = None
    for mention in mentions:
        titled = _standing(_TITLE_BEFORE.search(reading.before(mention.start)))
        if not titled and last and _IN_A_LIST.fullmatch(reading.part(last[0].end, mention.start)):
            titled = _shared(last[1], reading.before(mention.start))
        last = mention, titled
        following = reading.part(mention.end, mention.end + 200)
        is_minor = _UNDER_AGE.match(following) or (
            titled
            and following.startswith(("，", "（"))
            and (
                _HAS_A_GUARDIAN.match(following)
                or not born_as_minors.isdisjoint(range(mention.end, mention.end + _NEARBY))
            )
        )
        signs = (
            titled,
            _standing(_TITLE_AFTER.match(following)),
            {"victim": Standing.PROTECTED, "suspect": Standing.PARTY}.get(mention.label),
            Standing.MINOR if is_minor else None,
            Standing.UNKNOWN,
        )
        given[mention.text].update(filter(None, signs))
    return {name: min(signs) for name, signs in given.items()}


def is_masked_already(name: str) -> bool:
    return bool(_ALREADY_MASKED.search(name))


def _shared(standing: Standing | None, before: str) -> Standing | None:
    """What the next in a list takes over. In 被告人邵青与贺岚 she may well be his victim."""
    if standing is None or standing.is_masked:
        return standing
    return Standing.PARTY if before.endswith("、") else None


def _standing(title: re.Match[str] | None) -> Standing | None:
    return Standing[title.lastgroup] if title and title.lastgroup else None


def _births_of_minors(reading: Reading) -> set[int]:
    """Where the birth dates stand of those who were under age at the offence."""
    dated = [(when, when.date) for when in dates_in(reading) if when.date]
    events = [(when, day) for when, day in dated if not when.is_birth]
    # Of a judgment's dates, only an offence's is given with the hour.
    timed = [day for when, day in events if _HOUR.match(reading.after(when.span[1]))]
    if not (offence := min(timed or [day for _, day in events[:1]], default=None)):
        return set()
    latest_adult = (offence.year - _ADULT_AGE, offence.month, offence.day)
    return {w.span[0] for w, day in dated if w.is_birth and day.timetuple()[:3] > latest_adult}
