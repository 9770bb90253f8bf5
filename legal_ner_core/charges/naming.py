"""Tell which property crime each passage is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from legal_ner_core.charges.cues import STRUCK_OUT
from legal_ner_core.charges.deeds import OTHER_CRIME, TRICK, VERBS
from legal_ner_core.charges.episodes import HEADING
from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.rows import Episode
from legal_ner_core.text.pattern import Pattern

_DECEIVING = Pattern(
    f"诈骗|骗[取得走](?![^，。]{{0,12}}(?:信任|密码))|(?:{TRICK})[^。趁乘]{{0,80}}?{STRUCK_OUT}",
    finds=["骗取"],
    ignores=["骗取信任"],
)
_BY_STEALTH = Pattern(
    "[趁乘][^。]{0,30}(?:不备|不注意|之[机际])[^。]{0,40}(?:取出|藏|装[到入进])|(?:鉴定|认定)，?(?:该|上述)?被盗",
    finds=["趁店员不备将手链藏", "鉴定，被盗"],
)
_IN_OFFICE = Pattern("职务|侵吞|占|贪污|截留|担任|负责|[保经]管|经手", finds=["职务"])
_RESISTING = Pattern(
    "抗拒抓捕|(?:发现|[抓扭拦]住|挣脱).{0,120}(?:持刀|拿[起出][^，。]{0,8}刀|殴打|拳打脚踢|[砍捅刺]伤|威胁)",
    finds=["发现后持刀"],
)


def with_crimes(
    facts: Facts, episodes: Sequence[Episode], charged: Sequence[str]
) -> Iterator[Episode]:
    """Where no verb decides, a passage goes with the others under its heading."""
    crimes = [crime for crime in VERBS if crime in charged or not charged]
    if not episodes:
        return
    lead = facts.text((max(0, episodes[0].span[0] - 200), episodes[0].span[0]))
    usual = _crime_in(_text_of(facts, episodes), crimes) or _crime_in(lead, crimes)
    chapters = list(_chapters(facts, episodes))
    for heading, chapter in chapters:
        named = _crime_in(heading, crimes)
        crime = named or _crime_in(_text_of(facts, chapter), crimes)
        if not crime and usual and heading and len(chapters) > 1 and not chapter[0].cells:
            continue  # It is a crime that has no table.
        crime, end = crime or usual or (*charged, "theft")[0], 0
        for episode in chapter:
            text, start = facts.text(episode.span), episode.span[0]
            above = facts.text((max(end, start - 16), start)).rpartition("。")[2]
            crime = named or _crime_in(above, crimes) or _crime_in(text, crimes) or crime
            # A thief who fights his way out is a robber, if the text has several crimes.
            is_one_of_several = heading or (len(episodes) > 1 and "抗拒抓捕" in text)
            may_turn = is_one_of_several and not named and "robbery" in crimes
            has_turned = may_turn and _RESISTING.search(text)
            yield replace(episode, crime="robbery" if has_turned else crime)
            end = episode.span[1]


def _chapters(facts: Facts, episodes: Sequence[Episode]) -> Iterator[tuple[str, list[Episode]]]:
    """The passages under each heading that names a crime, with that name."""
    reading, sections = facts.reading, facts.judgment.sections
    headings = [(reading.span(match)[0], match["it"]) for match in reading.find(HEADING)]

    def heading_of(episode: Episode) -> tuple[int, str]:
        start = episode.span[0]
        top = max((s.span[0] for s in sections if s.span[0] <= start), default=0)
        return max((each for each in headings if top <= each[0] <= start), default=(0, ""))

    return ((name, list(chapter)) for (_, name), chapter in groupby(episodes, heading_of))


def _text_of(facts: Facts, episodes: Sequence[Episode]) -> str:
    return facts.text(*(episode.span for episode in episodes))


def _crime_in(text: str, crimes: Sequence[str]) -> str | None:
    fitting = [crime for crime in crimes if VERBS[crime].search(text)]
    is_open = {*fitting} <= {"fraud"} and not _DECEIVING.search(text)
    if is_open and "theft" in crimes and _BY_STEALTH.search(text):
        return "theft"
    if "theft" not in fitting or len(fitting) == 1 or OTHER_CRIME.search(text):
        return next(iter(fitting), None)
    # A trick may only prepare a theft, and the reverse, so the last verb decides.
    verbs = {crime: _DECEIVING if crime == "fraud" else VERBS[crime] for crime in fitting}
    ends = {c: max((m.end() for m in verbs[c].finditer(text)), default=-1) for c in fitting}
    if ends.get("fraud") == ends["theft"]:
        return "fraud"
    if fitting[0] == "embezzlement":  # Any worker has the chance to steal, but not an office.
        return fitting[0] if _IN_OFFICE.search(text) else "theft"
    return max(fitting, key=lambda crime: ends[crime])
