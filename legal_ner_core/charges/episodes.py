"""Find the passages of a judgment that each tell one crime."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from itertools import pairwise, product

from legal_ner_core.charges.family import Family
from legal_ner_core.judgment.model import Judgment, SectionKind
from legal_ner_core.judgment.sections import ITEM, RESUMING
from legal_ner_core.judgment.values.dates import When, dates_in
from legal_ner_core.judgment.values.numerals import SMALL_NUMBER, value_of
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading, Span

# A judgment tells its crimes more than once. The first of these that tells any is the one read.
_TELLINGS: tuple[tuple[SectionKind, ...], ...] = (
    ("findings",),
    ("below",),
    ("charge",),
    ("opening", "parties", "procedure"),
)
_UNSTOPPED_ITEM = r"(?<![\d、.（])\d{1,2}、[12]\d{3}年"  # The one before it lacks its full stop.
_SENTENCE = Pattern(
    rf"[^，。；：\n](?:(?!{_UNSTOPPED_ITEM})[^。；：\n]|：(?!{ITEM}))*[。；：\n]?",
    finds={"事实如下：1.2018年": "事实如下：", "窃得手机2、2018年": "窃得手机"},
)
_OPENING = Pattern(f"{ITEM}|综上", finds=["2、", "综上"])
_CALENDAR = Pattern(r"\d{4}年|月\d+日", finds=["2018年"])
_ASIDE = Pattern(
    "(?:[上前]述|以上|指控的?)(?:犯罪)?事实|证据|认为|建议|判处|触犯|追究|提请"
    "|供述|交[代待]|辩[称解]|证[言实]|陈述",
    finds=["上述事实", "辩称"],
)
_PAST_OR_VERDICT = Pattern(
    "前科|曾因|因[犯盗扒][^。]{0,200}(?:行政拘留|判处|劳动教养)"
    "|^[^年]{0,200}以非法占有为目的[^年]{0,200}(?:构成|数额)",
    finds=["因扒窃被行政拘留", "邵青以非法占有为目的，窃取财物，数额"],
)
_OFTEN = Pattern("多次|先后", finds=["多次"])
_UNTIL = Pattern("[^，。]{0,4}[至到-]", finds=["期间至"])
_ANNOUNCING = Pattern("如下|分述|具体|分别是|其中[：，]", finds=["分述"])
_AGAIN = Pattern(
    "(?:又|再次|随后|之后|尔后|接着)[^。]{0,30}?(?:[窜来]到|[窜行]?至|进入|潜入|到)",
    finds=["随后邵青又来到"],
)
_TIMES = Pattern(
    rf"(?<![第分\d十])(?<!取[现款]|消费)(?P<it>{SMALL_NUMBER})[次起](?![诉性取刷])",
    finds={"先后三次": "三"},
    ignores=["第二次", "一次性"],
)


@dataclass(frozen=True)
class Episode:
    span: Span
    dates: tuple[When, ...]
    failure: Span | None = None  # The words that show it was only attempted.
    times: int = 1  # More if the text only says how often.


Telling = Callable[[Family, str, bool], bool]


def episodes_in(judgment: Judgment, family: Family, loot: Set[int]) -> list[Episode]:
    """`loot` holds the starts of goods and money taken, which show a crime as its verbs do."""
    # Failing all else, goods alone make a crime.
    for tells, kinds in product((_tells_a_crime, _has_goods), _TELLINGS):
        parts = [(s.after_cue, s.span[1]) for s in judgment.sections if s.kind in kinds]
        found = [
            e for part in parts for e in _episodes(judgment.reading, family, part, loot, tells)
        ]
        if found:
            return found if tells is _tells_a_crime else found[:1]
    return []


def _episodes(
    reading: Reading, family: Family, telling: Span, loot: Set[int], tells: Telling
) -> list[Episode]:
    dates = [when for when in dates_in(reading, telling) if not when.is_birth]
    found: list[Episode] = []
    for span in _passages(reading, family, telling, {when.span[0] for when in dates}):
        text = reading.part(*span)
        if tells(family, text, not loot.isdisjoint(range(*span))):
            first, last = (bisect_left(dates, at, key=lambda when: when.span[0]) for at in span)
            count = max(1, int(value_of(times["it"]))) if (times := _TIMES.search(text)) else 1
            failure = _failure(reading, family, span)
            found.append(Episode(span, tuple(dates[first:last]), failure, count))
        elif found and not reading.part(found[-1].span[1], span[0]) and _goes_on(family, text):
            found[-1] = replace(found[-1], span=(found[-1].span[0], span[1]))
    return [each for each in found if len(found) == 1 or not _is_overview(reading, each, found)]


def _goes_on(family: Family, passage: str) -> bool:
    """As with a sale, or an arrest."""
    return not (_OPENING.match(passage) or family.other_crime.search(passage))


def _passages(reading: Reading, family: Family, telling: Span, dated: Set[int]) -> Iterator[Span]:
    """Each opens with a number, a date or a move elsewhere. Evidence and argument are skipped."""
    start, end, muted, has_act = None, 0, False, False
    for sentence in reading.spans(_SENTENCE, telling):
        text = reading.part(*sentence)
        act, aside = _act_in(family, text), _ASIDE.search(text)
        is_aside = aside is not None and not (act is not None and act < aside.start())
        is_aside |= bool(_PAST_OR_VERDICT.search(text))
        muted = is_aside or (muted and not RESUMING.match(text))
        moves_on = not dated.isdisjoint(range(*sentence)) or (act and _AGAIN.search(text))
        # Until something is taken, a later hour only carries the same story on.
        opens = _OPENING.match(text) or (moves_on and (has_act or _CALENDAR.search(text)))
        if start is not None and (muted or opens):
            yield start, end
            start, has_act = None, False
        if not muted:
            start, end = sentence[0] if start is None else start, sentence[1]
            has_act |= bool(act)
    if start is not None:
        yield start, end


def _act_in(family: Family, text: str) -> int | None:
    """Where the words for the first act end."""
    act = family.act.search(family.planning.sub(lambda plan: " " * len(plan[0]), text))
    return act.end() if act else None


def _tells_a_crime(family: Family, passage: str, has_loot: bool) -> bool:
    if family.other_crime.search(passage):
        return bool(family.completed.search(passage)) or "窃取" in passage
    is_listed_attempt = _OPENING.match(passage) and family.failed.search(passage)
    is_implied = (has_loot or is_listed_attempt) and family.approach.search(passage)
    return bool(_act_in(family, passage) or is_implied)


def _has_goods(family: Family, passage: str, has_loot: bool) -> bool:
    return has_loot and (bool(_act_in(family, passage)) or not family.other_crime.search(passage))


def _is_overview(reading: Reading, episode: Episode, every: Sequence[Episode]) -> bool:
    """Whether it sums up crimes that the other passages tell one by one."""
    start, end = episode.span
    text = reading.part(start, end)
    gaps = (reading.part(a.span[1], b.span[0]) for a, b in pairwise(episode.dates))
    covers_several = episode.times > 1 or _OFTEN.search(text) or any(map(_UNTIL.fullmatch, gaps))
    is_earlier = "以来" not in text and _precedes(episode, every[1])
    stands_apart = (
        _ANNOUNCING.search(text + reading.after(end))
        or (episode is every[0] and not _OPENING.match(text) and not is_earlier)
        or (episode is every[-1] and not episode.dates)
    )
    return text.startswith("综上") or bool(covers_several and stands_apart)


def _precedes(period: Episode, later: Episode) -> bool:
    if not period.dates or not later.dates:
        return False
    return str(period.dates[-1])[:7] < str(later.dates[0])[:7]  # By year and month.


def _failure(reading: Reading, family: Family, passage: Span) -> Span | None:
    taken = reading.spans(family.completed, passage)
    after_taking = (taken[-1][1], passage[1]) if taken else passage
    failed = reading.spans(family.failed, after_taking)
    return next(iter(failed or ([] if taken else reading.spans(family.intended, passage))), None)
