"""Tell from its own passage whether a property crime was only attempted."""

from legal_ner_core.charges.deeds import (
    CARRYING_OFF,
    FAILED,
    GIVING_UP,
    INTENDED,
    LATER,
    RUMMAGING,
    act_in,
    deeds_in,
    has_loot,
    has_money,
    is_stopped,
    unplanned,
)
from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.rows import Offence
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Span

_COMPLETED = Pattern(
    "(?<![未无没欲被所])(?<!未能)(?<!没有)(?<!准备)(?<!企图)(?<!试图)(?:[盗窃偷扒骗抢劫夺][得走]|[骗劫]取|[牵搜]走)(?!的|[^，。]{0,8}信任)",
    finds=["窃得"],
    ignores=["未窃得财物", "盗走的手机"],
)
_ONLY_MEANT = Pattern("欲|准备(?![的好])|[企试意]图", finds=["欲"])
_NOT_YET_AWAY = Pattern(
    "[尚还]未(?:来得及)?[走逃]?(?:[出离]|[带运搬][走离出])[^。]{0,20}被[^，。]{0,16}(?:[抓查扭]获|抓住|控制|发现|拦)",
    finds=["尚未出店即被店主控制"],
)
_BECAUSE = Pattern("因.*而$", finds=["因贺岚紧握不放而"])
_IN_LAW = Pattern("未遂|得[逞手]", finds=["未遂"])
_OFTEN = Pattern("多次|先后[^，]{0,4}次|[共计][^，]{0,4}[次起]", finds=["多次"])
_CAUGHT_THERE = Pattern(
    "被[^。，]{0,16}(?:当场抓[获住]|发现)|(?:慌忙|随即|遂|便)(?:退出|逃[离跑走]|离开)"
    f"|{RUMMAGING}[^。]{{0,30}}(?:逃|离[开去])",
    finds=["被当场抓获"],
)
_PARTLY = Pattern(
    "其中[^。]{0,40}未(?:遂|得逞)[^。]{0,16}元|其中[^。]{0,30}元[^。]{0,20}未(?:遂|得逞)"
    "|既遂[^。]{0,12}未遂.{1,2}[次起]|未遂.{1,2}[次起][^。]{0,4}既遂",
    finds=["其中未遂一次，价值300元", "其中2万元因被识破而未得逞", "既遂2起，未遂3起"],
)
_TRYING_AGAIN = Pattern("又|再|另|欲|准备|继续", finds=["又"])


def settle_outcome(facts: Facts, row: Offence) -> None:
    reading = facts.reading
    taken = [span for part in row.parts for span in reading.spans(_COMPLETED, part)]
    taken = [span for span in taken if not _is_only_meant(facts, span)]
    since = taken[-1][1] if taken else row.span[0]
    late = [(max(start, since), end) for start, end in row.parts if end > since]
    failed = next((match for part in late for match in reading.find(FAILED, part)), None)
    if partly := reading.spans(_PARTLY, row.span):
        row.doubt("stolen_money", "sum_has_attempts", partly[0])
        return
    if failed:
        span = reading.span(failed)
        is_valued = has_money(facts, (row.span[0], span[0]))
        has_taken = taken or (is_valued and act_in(facts.text((row.span[0], span[0]))))
        is_thwarted = _BECAUSE.search(reading.before(span[0])) or _intended(facts, row)
        is_elsewhere = taken or not is_thwarted
        if has_taken and (
            (failed["nothing"] and is_elsewhere)
            or (taken and not _IN_LAW.search(failed[0]))
            or (taken and _TRYING_AGAIN.search(facts.text((since, span[0]))))
        ):
            row.doubt("outcome", "partly_attempted", span)
        else:
            row.outcome, row.failure = "attempted", span
            is_unexplained = has_taken and not (is_thwarted or _IN_LAW.search(failed[0]))
            if is_unexplained or _tells_more(facts, row, span, bool(failed["nothing"])):
                row.doubt("outcome", "unclear", span)
    elif not taken and (meant := _intended(facts, row)):
        row.outcome, row.failure = "attempted", meant[0]
        if has_money(facts, row.span):
            row.doubt("outcome", "unclear", meant[0])
    elif stopped := reading.spans(_NOT_YET_AWAY, row.span):  # Courts differ on these.
        row.doubt("outcome", "unclear", stopped[0])
        if not taken:
            row.outcome, row.failure = "attempted", stopped[0]
    elif not deeds_in(facts, row.span) and (ended := reading.spans(GIVING_UP, row.span)):
        row.outcome, row.failure = "attempted", ended[0]
        if has_money(facts, row.span):
            row.doubt("outcome", "unclear", ended[0])
    elif not (taken or has_loot(facts, row.span)):
        for caught in reading.spans(_CAUGHT_THERE, row.span)[:1]:
            row.outcome, row.failure = "attempted", caught
            row.doubt("outcome", "unclear", caught)


def _tells_more(facts: Facts, row: Offence, failure: Span, found_nothing: bool) -> bool:
    """Whether a passage that tells of a failure may also tell of a crime that was completed."""
    before, after = (row.span[0], failure[0]), (failure[1], row.span[1])
    days = {str(when) for when in facts.dates.within(before) if when.day}
    return bool(
        CARRYING_OFF.search(facts.text(after))
        or _OFTEN.search(facts.text(row.span))
        or len(facts.amounts.within(before)) > 2
        or (facts.dates.within(after) and has_money(facts, after, "paid"))
        or (len(days) > 1 and has_money(facts, before))
        or (found_nothing and (has_money(facts, before) or has_money(facts, after)))
    )


def _is_only_meant(facts: Facts, verb: Span) -> bool:
    """As in 欲将摩托车盗走, where something then stops him."""
    is_meant = _ONLY_MEANT.search(facts.reading.before(verb[0]))
    return bool(is_meant) and is_stopped(facts.sentence_after(verb[1]))


def _intended(facts: Facts, row: Offence) -> list[Span]:
    passages = map(facts.reading.passage, row.parts)
    spans = (p.at(m).span for p in passages for m in INTENDED.finditer(unplanned(p.text)))
    return [span for span in spans if not LATER.search(facts.sentence_before(span[0]))]
