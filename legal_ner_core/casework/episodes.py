"""Find the passages of a text that each tell one theft."""

import re
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from itertools import pairwise, product

from legal_ner_core.casework.dates import When, dates_in
from legal_ner_core.casework.numerals import SMALL_NUMBER, value_of
from legal_ner_core.text.reading import Reading, Span

# A judgment tells its thefts more than once. The first of these that tells any is the one read.
_TELLINGS = ("findings", "judgment_below", "charge", "opening")
_TELLING = re.compile(
    "(?P<judgment_below>(?:原判决?|[原一]审(?:判决|法院)?)(?:经?审理)?(?:认定|查明))"
    "|(?P<findings>(?:审理|本院|二审|庭审)查明)"
    "|(?P<charge>(?<!上述)(?<!的)指控称?(?![的事罪成])(?![^，。：\n]{0,40}犯[^，。]{1,20}罪(?:一案|，于)))"
    "|(?P<reasons>本院认为|[判裁][决定]如下)"
)
_ITEM = (
    f"(?:（{SMALL_NUMBER}）|第{SMALL_NUMBER}[起次]"
    rf"|{SMALL_NUMBER}(?:[、）]|\.(?!\d)|\.(?=[12]\d{{3}}年)))"
)
_UNSTOPPED_ITEM = r"(?<![\d、.（])\d{1,2}、[12]\d{3}年"  # The one before it lacks its full stop.
_SENTENCE = re.compile(
    rf"[^，。；：\n](?:(?!{_UNSTOPPED_ITEM})[^。；：\n]|：(?!{_ITEM}))*[。；：\n]?"
)
_OPENING = re.compile(f"{_ITEM}|综上")
_CALENDAR = re.compile(r"\d{4}年|月\d+日")
_ASIDE = re.compile(
    "(?:[上前]述|以上|指控的?)(?:犯罪)?事实|证据|认为|建议|判处|触犯|追究|提请"
    "|供述|交[代待]|辩[称解]|证[言实]|陈述"
)
_PAST_OR_VERDICT = re.compile(
    "前科|曾因|因[犯盗扒][^。]*(?:行政拘留|判处|劳动教养)|^[^年]*以非法占有为目的[^年]*(?:构成|数额)"
)
_RESUMING = re.compile(rf"{_ITEM}*[^，。]{{0,10}}?(?:[12]\d{{3}}|同)年")
_TAKEN = "[盗窃偷][得走取出到割去]|[偷盗][开骑搬运拉]走|扒[得走]|[拿骑开搬推牵运拉拎提抱顺]走"
_THEFT = re.compile(
    f"(?<![被所])(?>{_TAKEN}|[盗扒行偷]窃|偷盗?|盗[卖挖采伐]|[盗窃]至)"
    "(?![的罪\n]|犯罪|所得|得来|事实|行为|数额|金额)|实施盗窃|未得逞"
)
_PLANNING = re.compile(
    "(?:[预合共密]谋|伺机|商[量议定]|提议|产生|起意|相约|寻找|准备继续)[^，。]{0,6}?[盗行扒偷][窃盗]?"
)
_COMPLETED = re.compile(
    "(?<![未无没欲被所])(?<!未能)(?<!没有)(?<!准备)(?<!企图)(?:[盗窃偷][得走]|扒得)(?!的)"
)
FAILED = re.compile(
    "未得逞|未能得逞|未遂|未果|未得手|未成功|[未没无]有?能?(?:[盗窃偷][得走取到]|找到|发现[财值可现])|尚未实施"
)
_INTENDED = re.compile(
    "(?:欲|准备(?![的好])|企图|正在)[^。，]{0,30}?[盗窃偷]|[盗窃](?:[^。，]{0,20}时)?，?[^。，]{0,8}被[^。，]{0,12}(?:发[现觉]|抓)"
)
OTHER_CRIME = re.compile(
    "骗[取得走]|诈骗|抢[走得劫夺]|劫[取得走]|夺[走取]|贩卖|敲诈|抗拒抓捕|飞车|逼迫|威胁|交出"
)
_ENDS_A_THEFT = re.compile(f"^(?:{_OPENING.pattern})|{OTHER_CRIME.pattern}")
_APPROACH = re.compile(
    "[窜趁]|乘[^。]{0,20}之[机际]|[进潜]入|来到|伙同|采[用取]|随身|撬|被告人[^。]*在[^。]*被害人"
)
_OFTEN, _UNTIL = re.compile("多次|先后"), re.compile("[^，。]{0,4}[至到-]")
_ANNOUNCING = re.compile("如下|分述|具体|分别是|其中[：，]")
_AGAIN = re.compile(
    "(?:又|再次|随后|之后|尔后|接着)[^。]{0,30}?(?:[窜来]到|[窜行]?至|进入|潜入|到)"
)
_TIMES = re.compile(rf"(?<![第分\d十])(?<!取[现款]|消费)({SMALL_NUMBER})[次起](?![诉性取刷])")


@dataclass(frozen=True)
class Episode:
    span: Span
    dates: tuple[When, ...]
    failure: Span | None = None  # The words that show it was only attempted.
    times: int = 1  # More if the text only says how often.


def episodes_in(reading: Reading, loot: Set[int]) -> list[Episode]:
    """`loot` holds the starts of stolen goods and money, which show a theft as its verbs do."""
    cues = list(reading.find(_TELLING))
    starts = [0, *(reading.span(cue)[1] for cue in cues)]
    ends = [*(reading.span(cue)[0] for cue in cues), len(reading.typed)]
    kinds = ["opening", *(cue.lastgroup for cue in cues)]
    last = kinds.index("reasons") if "reasons" in kinds[2:] else len(kinds)
    # Failing all else, goods alone make a theft.
    for tells, wanted in product((_tells_a_theft, _has_goods), _TELLINGS):
        parts = [(starts[n], ends[n]) for n in range(last) if kinds[n] == wanted]
        if found := [each for part in parts for each in _episodes(reading, part, loot, tells)]:
            return found if tells is _tells_a_theft else found[:1]
    return []


def _episodes(
    reading: Reading, telling: Span, loot: Set[int], tells: Callable[[str, bool], bool]
) -> list[Episode]:
    dates = [when for when in dates_in(reading, telling) if not when.is_birth]
    found: list[Episode] = []
    for start, end in _passages(reading, telling, {when.span[0] for when in dates}):
        text = reading.part(start, end)
        if tells(text, not loot.isdisjoint(range(start, end))):
            own = tuple(when for when in dates if start <= when.span[0] < end)
            count = max(1, int(value_of(times[1]))) if (times := _TIMES.search(text)) else 1
            found.append(Episode((start, end), own, _failure(reading, (start, end)), count))
        elif (
            found and not reading.part(found[-1].span[1], start) and not _ENDS_A_THEFT.search(text)
        ):
            found[-1] = replace(found[-1], span=(found[-1].span[0], end))  # A sale, or an arrest.
    return [each for each in found if len(found) == 1 or not _is_overview(reading, each, found)]


def _passages(reading: Reading, telling: Span, dated: Set[int]) -> Iterator[Span]:
    """Each opens with a number, a date or a move elsewhere. Evidence and argument are skipped."""
    start, end, muted, has_theft = None, 0, False, False
    for sentence in reading.spans(_SENTENCE, telling):
        text = reading.part(*sentence)
        theft, aside = _theft_in(text), _ASIDE.search(text)
        is_aside = aside is not None and not (theft and theft.end() < aside.start())
        is_aside |= bool(_PAST_OR_VERDICT.search(text))
        muted = is_aside or (muted and not _RESUMING.match(text))
        moves_on = not dated.isdisjoint(range(*sentence)) or (theft and _AGAIN.search(text))
        # Until something is taken, a later hour only carries the same story on.
        opens = _OPENING.match(text) or (moves_on and (has_theft or _CALENDAR.search(text)))
        if start is not None and (muted or opens):
            yield start, end
            start, has_theft = None, False
        if not muted:
            start, end = sentence[0] if start is None else start, sentence[1]
            has_theft |= bool(theft)
    if start is not None:
        yield start, end


def _theft_in(text: str) -> re.Match[str] | None:
    return _THEFT.search(_PLANNING.sub(lambda plan: " " * len(plan[0]), text))


def _tells_a_theft(passage: str, has_loot: bool) -> bool:
    if OTHER_CRIME.search(passage):
        return bool(_COMPLETED.search(passage)) or "窃取" in passage
    is_listed_attempt = _OPENING.match(passage) and FAILED.search(passage)
    return bool(
        _theft_in(passage) or ((has_loot or is_listed_attempt) and _APPROACH.search(passage))
    )


def _has_goods(passage: str, has_loot: bool) -> bool:
    return has_loot and (bool(_theft_in(passage)) or not OTHER_CRIME.search(passage))


def _is_overview(reading: Reading, episode: Episode, every: Sequence[Episode]) -> bool:
    """Whether it sums up thefts that the other passages tell one by one."""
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


def _failure(reading: Reading, passage: Span) -> Span | None:
    taken = reading.spans(_COMPLETED, passage)
    after_taking = (taken[-1][1], passage[1]) if taken else passage
    failed = reading.spans(FAILED, after_taking)
    return next(iter(failed or ([] if taken else reading.spans(_INTENDED, passage))), None)
