"""Cut the facts of a judgment into passages that may each tell one crime."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from legal_ner_core.charges.facts import Facts
from legal_ner_core.judgment.model import SectionKind
from legal_ner_core.judgment.sections import ITEM, QUOTING, resumes
from legal_ner_core.judgment.values.dates import When
from legal_ner_core.judgment.values.numerals import SMALL_NUMBER, value_of
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Span

# A judgment tells its crimes more than once. The first of these that tells any is the one read.
_TELLINGS: tuple[tuple[SectionKind, ...], ...] = (
    ("findings",),
    ("below",),
    ("charge",),
    ("opening", "parties", "procedure"),
)
_ITEM = rf"(?:{ITEM}|\d{{1,2}}\.(?=\d{{1,2}}月))"
_UNSTOPPED_ITEM = r"(?<![\d、.（])\d{1,2}[、.][12]\d{3}年"  # The one before lacks its full stop.
_ANOTHER_DAY = (
    r"(?<=，)(?:后|又|并|再)*于?(?:[12]\d{3}|同)年\d{1,2}月\d{1,2}日[^，。；]*，?[^，。；]*又"
    r"|(?<=[元有]，)[后又并再]*于(?:[12]\d{3}|同)年\d{1,2}月"
)
_FIRST_OF_SEVERAL = r"(?:(?<=[次起]：)|(?<=行为：|犯罪：|作案：))(?:[12]\d{3}年|\d{1,2}月\d{1,2}日)"
_SENTENCE = Pattern(
    rf"[^，。；：\n](?:(?!{_UNSTOPPED_ITEM}|{_ANOTHER_DAY})[^。；：\n]|(?<!如下)：(?!{_ITEM}|{_FIRST_OF_SEVERAL}))*[。；：\n]?",
    finds={"事实如下：1.2018年": "事实如下：", "窃得手机2、2018年": "窃得手机"},
)
OPENING = Pattern(f"{_ITEM}|综上", finds=["2、", "综上"])
HEADING = Pattern(
    rf"{ITEM}(?:关于|被告人[^，。\d犯]{{2,12}}犯)?"
    "(?P<it>××|盗窃|诈骗|抢[劫夺]|敲诈勒索|(?!犯罪)[^，。：×\\d]{2,14}?(?<!犯)罪)"
    r"(?=[罪：。（\n\d]|的?(?:犯罪)?(?:事实|部分)|犯罪|被告人|$)",
    finds={"二、抢劫事实": "抢劫", "（一）××罪": "××", "三、放火罪2020年": "放火罪"},
    ignores=["1.盗窃手机一部"],
)
_CALENDAR = Pattern(r"\d{4}年|同年\d+月|月\d+日", finds=["2018年"])
SHOWING = Pattern(  # A swindler shows papers too.
    "(?:公诉[人机]|辩护人|[当法]庭|庭审)[^，。]{0,12}出示|出示[^。]{0,20}(?:质证|材料|如下|[以下][下列])",
    finds=["公诉人当庭出示"],
    ignores=["邵青出示假合同"],
)
_ASIDE = Pattern(
    f"(?:[上前]述|以上|指控的?)(?:犯罪)?事实|证据|{SHOWING}|判处|触犯|追究|提请"
    "|(?:^|机关|院|公诉人|辩护人|[据因]此|[并，])认为|认为[^。]{0,40}(?:构成|罪)|建议[^。]{0,30}(?:[判量处]|适用)"
    "|供述|交[代待]|辩[称解]|证[言实]|陈述|检举",
    finds=["上述事实", "辩称"],
)
_BRACKETS = Pattern("（[^（）]{1,30}）", finds=["（已判处）"])
_EXHIBIT = Pattern(
    f"{ITEM}[^，。：]{{0,40}}?(?:笔录|录像|视频|照片|清单|[书物]证|[意见结论定]书|鉴定意见|证[言明实]"
    "|陈述|供述|登记表|记录|说明|经过|材料|截图|[发收][票据]|凭[条证]|明细|流水)(?:[，。：、；及和等]|[显证载记反])",
    finds=["1.被害人贺岚的陈述，", "（二）监控录像显"],
    ignores=["1.邵青窃得录像机一台"],
)
_PAST_OR_VERDICT = Pattern(
    "前科|曾因|曾于[^。]{0,30}因|因[^，。]{2,16}(?:，[^。，]{0,30})?被[^。]{0,40}(?:行政[拘处]|判处|劳动教养|罚款|吊销|暂扣)"
    "|^[^年]{0,200}以非法占有为目的[^年]{0,200}(?:构成|数额[较巨特])",
    finds=["因扒窃被行政拘", "邵青以非法占有为目的，窃取财物，数额较"],
)
_OFTEN = Pattern("多次|先后|多起", finds=["多次"])
_ONE_DAY = Pattern("[^，至到]{0,12}一天[^，至到]*，", finds=["2020年5月的一天，"])
_UNTIL = Pattern("[^，。]{0,4}[至到-]", finds=["期间至"])
_ANNOUNCING = Pattern(
    "如下|分述|具体(?:犯罪|作案)?(?:事实|[为是：])|分别[是为]：|其中(?:包括)?[：，]|[见如][下附]?表",
    finds=["分述"],
)
LIKEWISE = Pattern("[以用取](?:上述)?(?:同样|相同)的?[方手]", finds=["以同样方"])
_AGAIN = Pattern(
    "(?:又|再次|[随之尔其而]后|接着)[^。]{0,30}?(?:[窜来]到|[窜行]?至|进入|潜入|到|在)|^随后|又以"
    f"|{LIKEWISE}"
    "|^后(?![^。]*(?:该|卡|上述))[^，。]{0,12}?(?:[窜来]到|至|[进潜]入|在)"
    "(?:[^。]{0,80}[盗窃偷]得|[^，。]{0,12}[被受]害人[^。]{0,60}[盗窃偷][走取])",
    finds=["随后邵青又来到"],
)
_A_DEFENDANT = Pattern("被告人(?!.*(?:[共合总]计|总[价金数]|参与|综上|鉴定))", finds=["被告人"])
_TIMES = Pattern(
    rf"(?<![第分\d十经a-z])(?<!取[现款]|[支提]取|[上前]述|以上|消费|转账|催[收缴告])(?P<it>{SMALL_NUMBER})[次起](?![诉性取刷转汇共催]|销赃|列车|航班|[火动]车(?!站))",
    finds={"先后三次": "三"},
    ignores=["第二次", "一次性", "两次转账", "g57次", "57次列车"],
)
_IN_SEVERAL_TRIPS = Pattern(
    f"分(?P<it>{SMALL_NUMBER})次(?![^，。]*[卡账])[^，。]{{0,24}}[盗偷]走",
    finds={"分三次将电缆盗走": "三"},
)
_ONE_MORE_DAY = Pattern(
    r"(?:\d日|一天)[^，。、]{0,8}[、和及](?=(?:\d{4}年|同年)?(?:\d+月)?\d+日(?![的某]))",
    finds={"4月6日、4月28日": "6日、"},
    ignores=["26日、27日的一天"],
)
_ONCE_AGAIN = Pattern("再次|又|相同|同样|时，?被", finds=["再次"])

Acts = Callable[[str], int | None]  # Where the words for the first act of a sentence end.


class Stretch(NamedTuple):
    span: Span
    follows_on: bool  # Nothing was skipped between it and the one before.


def tellings(facts: Facts) -> Iterator[list[Span]]:
    """The sections of each telling of the facts, the most trusted first."""
    for kinds in _TELLINGS:
        yield [(s.after_cue, s.span[1]) for s in facts.judgment.sections if s.kind in kinds]


def passages(facts: Facts, telling: Sequence[Span], acts: Acts) -> Iterator[Stretch]:
    """Each opens with a number, a date or a move elsewhere. Evidence and argument are skipped."""
    last = -1
    for section in telling:
        for start, end in _passages(facts, section, acts):
            yield Stretch((start, end), last >= 0 and not facts.text((last, start)).strip("，。\n"))
            last = end


def _passages(facts: Facts, section: Span, acts: Acts) -> Iterator[Span]:
    start, end, muted, in_exhibit, has_act = None, 0, False, False, False
    is_quoted = False
    for sentence in facts.reading.spans(_SENTENCE, section):
        text = facts.text(sentence)
        act, aside = acts(text), _ASIDE.search(_without_brackets(text))
        is_aside = aside is not None and not (act is not None and act < aside.start())
        exhibit = _EXHIBIT.match(text)
        if exhibit or OPENING.match(text):
            in_exhibit = exhibit is not None and (act is None or exhibit.end() <= act)
        is_aside |= in_exhibit or bool(_PAST_OR_VERDICT.search(text))
        muted = is_aside or (muted and not (resumes(text, is_quoted) or HEADING.match(text)))
        is_quoted = muted and (is_quoted or bool(QUOTING.search(text)))
        moves_on = facts.dates.within(sentence) or (act and _AGAIN.search(text))
        # Until something is done, a later hour only carries the same story on.
        opens = bool(
            OPENING.match(text)
            or (moves_on and (has_act or _CALENDAR.search(text) or LIKEWISE.search(text)))
        )
        if has_act and act and start is not None and _A_DEFENDANT.match(text):
            opens = opens or all(facts.amounts.within(s) for s in (sentence, (start, end)))
        if start is not None and (muted or opens):
            yield start, end
            start, has_act = None, False
        if not muted:
            start, end = sentence[0] if start is None else start, sentence[1]
            has_act |= bool(act)
    if start is not None:
        yield start, end


def _without_brackets(text: str) -> str:
    """An accomplice's （已判处） is no verdict. Offsets are kept."""
    return _BRACKETS.sub(lambda match: " " * len(match[0]), text)


def times_in(text: str) -> int:
    if times := _TIMES.search(text) or _IN_SEVERAL_TRIPS.search(text):
        return max(1, int(value_of(times["it"])))
    return 1 + len(list(_ONE_MORE_DAY.finditer(text)))


def without_overviews(facts: Facts, told: Sequence[Span]) -> list[Span]:
    """Without those that sum up crimes which the other passages tell one by one."""
    overviews = {span for span in told if len(told) > 1 and _is_overview(facts, span, told)}
    for first, second in pairwise(told[:2]):  # One sentence may sum up two kinds of crime.
        text = facts.text(first)
        if second in overviews and told[2:] and text.endswith("；") and not OPENING.match(text):
            overviews.add(first)
    return [span for span in told if span not in overviews] or list(told)


def _is_overview(facts: Facts, span: Span, every: Sequence[Span]) -> bool:
    text, dates = facts.text(span), facts.dates.within(span)
    gaps = (facts.text((a.span[1], b.span[0])) for a, b in pairwise(dates))
    covers_several = times_in(text) > 1 or _OFTEN.search(text) or any(map(_UNTIL.fullmatch, gaps))
    later = facts.dates.within(every[1])[:1]
    is_earlier = "以来" not in text and dates and later and _ends_before(dates, later[0])
    is_first = span == every[0] and not OPENING.match(text)
    is_vague = not dates or not (facts.amounts.within(span) or any(when.day for when in dates))
    announces = span != every[-1] and _ANNOUNCING.search(text[-40:] + facts.reading.after(span[1]))
    heads_a_list = is_first and OPENING.match(facts.text(every[1])) and is_vague
    if not announces and _is_told_only_here(facts, span, every):
        return False
    is_its_own = is_earlier or _ONE_DAY.match(text)
    stands_apart = (is_first and not is_its_own) or (span == every[-1] and not dates)
    return bool(
        text.startswith("综上") or announces or heads_a_list or (covers_several and stands_apart)
    )


def _ends_before(dates: Sequence[When], later: When) -> bool:
    """The first crime of a period falls at its beginning, and not in its last month."""
    first, last, then = str(dates[0]), str(dates[-1]), str(later)
    return last[:7] < then[:7] or (first[:7] < then[:7] and last <= then)


def _is_told_only_here(facts: Facts, span: Span, every: Sequence[Span]) -> bool:
    """It gives each sum itself, or the one passage after it tells how the series ended."""
    sums = {amount.value for amount in facts.amounts.within(span)}
    if len(every) == 2 and len(sums) > 2:
        return True
    if span != every[0] or OPENING.match(facts.text(every[1])):
        return False
    later = [amount.value for amount in facts.amounts.within(*every[1:])]
    if len(every) == 2:
        return sums.isdisjoint(later) and bool(_ONCE_AGAIN.search(facts.text(every[1])))
    return len(sums - {*later}) > 2 and max(sums) < sum(later)
