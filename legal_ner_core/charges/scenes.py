"""Find the passages that each tell one property crime."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import zip_longest

from legal_ner_core.charges.cues import PAYING, SELLING
from legal_ner_core.charges.deeds import (
    CARRYING_OFF,
    GIVING_UP,
    LATER,
    MEDDLING,
    OTHER_CRIME,
    PLANNING,
    RUMMAGING,
    TRICK,
    VERBS,
    act_in,
    deeds_in,
    failure_in,
    has_loot,
    has_money,
    is_only_meant,
    is_stopped,
)
from legal_ner_core.charges.episodes import LIKEWISE, OPENING, passages, tellings, without_overviews
from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.naming import with_crimes
from legal_ner_core.charges.rows import Episode
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Span

_APPROACH = Pattern(  # With goods, this shows the crime though no verb names it.
    "[窜趁]|再次?[至到]|乘[^。]{0,20}之[机际]|[进潜]入|来到|伙同|采[用取]|随身|撬|翻[找窗墙入动]|[拉砸]开|入[户室]|职务|拦[住下截]|威?逼|威胁|要挟|索要|拉拽|尾随"
    f"|{TRICK}|{VERBS['robbery']}|{LIKEWISE}"
    "|被告人[^。]{0,100}在[^。]{0,100}被害人",
    finds={"趁无人之机": "趁", "潜入仓库": "潜入"},
)
_VICTIM_PAYS = Pattern(
    "被害人[^。]{0,40}(?:转[账帐款入给]|汇[款入]|支付|交[给付])", finds=["被害人贺岚转账"]
)
_PAYMENT = Pattern(f"{PAYING}|收取", finds=["给付"])
_DATED_ANEW = Pattern(rf"{OPENING}|\d+月\d+日|.*?\d{{4}}年", finds=["2020年", "5月6日"])
_RECEIVING = Pattern(
    "明知[^。]{0,40}(?:所得|赃|而来|来路)|购[买得][^。]*系[^。]{0,20}被盗",
    finds=["明知该车系盗窃所得", "购买的车系被盗"],
)
_THE_SAME_GOODS = Pattern("[将把](?:该|上述|[盗窃][得来]的)", finds=["将该"])
_AFTERWARDS = Pattern(
    f"{LATER}|{_THE_SAME_GOODS}|{SELLING}|赃|[被所][盗骗窃抢]|[退归返发]还|退[赔缴出给]|赔偿|投案|自首"
    "|民警|公安|鉴定|认定|评估|报[案警]|卡|挥霍|用于",
    finds=["销", "退还"],
)
_PUT_DOWN = Pattern(
    "元[^，。元]{0,16}放[在回到](?![^，。]*(?:自己|口袋|随身))[^，。]*。?$",
    finds=["元放回抽屉。"],
    ignores=["元放到自己包内。"],
)
_SOLD = Pattern(f"[^。值]*{_THE_SAME_GOODS}[^，。]{{0,20}}(?:卖|出售|销赃)", finds=["将该车卖"])
_AN_APPRAISAL = Pattern(
    r"[\d年月日，]*经[^，。]{0,24}(?:鉴定|认定|评估)[，：]", finds=["5月9日，经鉴定，"]
)
_CAUGHT_ON_THE_WAY = Pattern(
    "[^。元]*(?:准备|伺机)[^，。]{0,8}(?:作案|[盗行扒]窃|××)[^。]{0,30}抓获",
    finds=["准备作案时被抓获"],
)
_A_VICTIM = Pattern("[被受]害|[失事]主", finds=["被害"])


def crimes_in(facts: Facts, printed: Sequence[Episode], charged: Sequence[str]) -> list[Episode]:
    """Of the first telling that names any loot. `printed` are the rows of printed tables."""
    every = [told for telling in tellings(facts) if (told := _told(facts, telling, printed))]
    with_loot = (told for told in every if any(e.cells or has_loot(facts, e.span) for e in told))
    episodes = next(with_loot, every[0] if every else printed or _with_goods(facts))
    return list(with_crimes(facts, episodes, charged))


def _act_or_attempt_in(text: str) -> int | None:
    attempt = failure_in(text) or RUMMAGING.search(text) or GIVING_UP.search(text)
    is_tried = attempt and (_APPROACH.search(text) or MEDDLING.search(text))
    return act_in(text) or (attempt.end() if attempt and is_tried else None)


def _tells_a_crime(facts: Facts, span: Span) -> bool:
    text = facts.text(span)
    if appraisal := _AN_APPRAISAL.match(text):  # It speaks of crimes that were told before.
        rest = facts.reading.passage(span)[text.find("。", appraisal.end()) + 1 or len(text) :]
        return bool(rest and deeds_in(facts, rest.span))
    if deeds_in(facts, span):
        return True
    if OTHER_CRIME.search(text) or _SOLD.match(text):
        return False
    if receiving := _RECEIVING.search(text):  # It may follow the crime, in a sentence of its own.
        passage = facts.reading.passage(span)
        own = passage[: text.rfind("。", 0, receiving.start()) + 1]
        return bool(own) and has_money(facts, own.span, "paid") and _tells_a_crime(facts, own.span)
    is_listed = OPENING.match(text) and facts.dates.within(span)
    if _is_a_new_try(facts, span):
        return True
    has_failed = failure_in(text) or (facts.dates.within(span) and RUMMAGING.search(text))
    if _APPROACH.search(text):
        has_failed = has_failed or (MEDDLING.search(text) and _CAUGHT_ON_THE_WAY.match(text))
        is_nobodys = not (_A_VICTIM.search(text) or _DATED_ANEW.match(text))
        is_retold = _THE_SAME_GOODS.search(text) or is_nobodys
        is_retold = is_retold and not has_money(facts, span, "paid")
        return bool(has_failed or (has_loot(facts, span) and (is_listed or not is_retold)))
    if is_listed:
        return bool(has_failed or has_money(facts, span, "paid"))
    return bool(
        _VICTIM_PAYS.search(text) and not LATER.search(text) and has_money(facts, span, "paid")
    )


def _is_a_new_try(facts: Facts, span: Span) -> bool:
    """On a day of its own a suspect goes for someone's goods, though no known verb says so."""
    sentence = facts.reading.passage(span).sentences()[0]
    dates, named = facts.dates.within(sentence.span), facts.mentions.within(sentence.span)
    meddling = MEDDLING.search(sentence.text)
    lead = sentence.text[: meddling.start() if meddling else None]
    if not any(when.day for when in dates) or _AFTERWARDS.search(lead):
        return False
    is_given_up = GIVING_UP.search(sentence.text)
    is_got = has_money(facts, sentence.span) and len({mention.name for mention in named}) > 1
    is_got = is_got and not _PUT_DOWN.search(sentence.text)
    is_lost = failure_in(sentence.text) and has_loot(facts, sentence.span)
    return bool(named and named[0].label == "suspect" and (is_given_up or is_got or is_lost))


def _told(facts: Facts, telling: Sequence[Span], printed: Sequence[Episode]) -> list[Episode]:
    listed = [row for row in printed if any(start <= row.span[0] < end for start, end in telling)]
    if listed:  # The prose above a table only introduces it.
        telling = [(max(start, listed[-1].span[1]), end) for start, end in telling]
    found: list[Span] = []
    is_open, skipped, seen = False, False, defaultdict[str, set[Decimal]](set)
    for span, follows_on in passages(
        facts, [(a, b) for a, b in telling if a < b], _act_or_attempt_in
    ):
        text, skipped = facts.text(span), skipped or (bool(found) and not follows_on)
        when = next(iter(facts.dates.within(span)), None)
        day, sums = str(when), {amount.value for amount in facts.amounts.within(span)}
        is_the_end = is_open and follows_on and _is_only_the_arrest(facts, span, found[-1])
        tells = _tells_a_crime(facts, span) or _is_a_new_victims_loss(facts, span, found[-1:])
        if tells and not (listed and not when) and not is_the_end:
            is_open = not (skipped and day in seen and (not sums or sums & seen[day]))
            found += [span] * is_open
            seen |= {day: seen.get(day, set()) | sums} if when and when.day else {}
        elif is_open and follows_on and not (OPENING.match(text) or OTHER_CRIME.search(text)):
            found[-1] = (found[-1][0], span[1])  # As with a sale, or an arrest.
        else:
            is_open = False
    told = _without_preambles(facts, without_overviews(facts, found))
    return [*listed, *(Episode((span,)) for span in told)]


def _is_a_new_victims_loss(facts: Facts, span: Span, last: Sequence[Span]) -> bool:
    """A swindle's pretext may be told once, above all those who then pay."""
    text = facts.text(span)
    own, earlier = (
        {m.name for m in facts.mentions.within(*parts) if m.label == "victim"}
        for parts in ([span], last)
    )
    is_a_payment = _PAYMENT.search(text.partition("。")[0]) and facts.dates.within(span)
    is_told = is_a_payment and not _AFTERWARDS.search(text.partition("。")[0])
    return bool(own - earlier and is_told) and has_money(facts, span, "paid")


def _is_only_the_arrest(facts: Facts, span: Span, last: Span) -> bool:
    """To be caught on the way to a theft is a row only if it has a number or a day of its own."""
    text = facts.text(span)
    if OPENING.match(text) or not (caught := _CAUGHT_ON_THE_WAY.match(text)):
        return False
    is_apart = "月" in caught[0] and not OPENING.match(facts.text(last))
    return not (is_apart or MEDDLING.search(caught[0]) or "进入" in caught[0])


def _without_preambles(facts: Facts, told: Sequence[Span]) -> Iterator[Span]:
    """A passage that takes nothing may only lead up to the next, or look back on the last."""
    start = None
    for span, following in zip_longest(told, told[1:]):
        whole = (span[0] if start is None else start, span[1])
        looks_back = start is None and len(told) > 1 and LATER.search(facts.text(span))
        start = None
        if _stands_alone(facts, span, following) or not (following or looks_back):
            yield whole
        elif following and not facts.text((span[1], following[0])).strip():
            start = None if _DATED_ANEW.match(facts.text(following)) else whole[0]


def _stands_alone(facts: Facts, span: Span, following: Span | None) -> bool:
    text = facts.text(span)
    is_idle = not (deeds_in(facts, span) or facts.amounts.within(span))
    is_a_plan = is_idle and PLANNING.search(text)
    is_tried = MEDDLING.search(text) or is_stopped(text) or CARRYING_OFF.search(text)
    goes_on = following and not _DATED_ANEW.match(facts.text(following)) and is_only_meant(text)
    is_before = (is_a_plan and not facts.dates.within(span)) or (is_idle and not is_tried)
    leads_up = goes_on or (following and is_before)
    if leads_up and not OPENING.match(text):
        return False
    has_failed = failure_in(text) or GIVING_UP.search(text) or _CAUGHT_ON_THE_WAY.match(text)
    if OPENING.match(text) or has_failed or has_loot(facts, span):
        return True
    days = [str(when) for when in facts.dates.within(span) if when.day]
    opening = facts.reading.passage(following).sentences()[:1] if following else []
    later = [str(when) for sentence in opening for when in facts.dates.within(sentence.span)]
    return bool(days and later and days[-1] != later[0] and not PLANNING.search(text))


def _with_goods(facts: Facts) -> list[Episode]:
    """Failing all else, goods alone make a crime."""
    every = (span for telling in tellings(facts) for span, _ in passages(facts, telling, act_in))
    return [Episode((span,)) for span in every if has_loot(facts, span)][:1]
