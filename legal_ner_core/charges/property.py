"""Theft, fraud, robbery, snatching, extortion and embezzlement."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from itertools import zip_longest

from legal_ner_core.charges.actors import Cast
from legal_ner_core.charges.episodes import OPENING, passages, tellings, times_in, without_overviews
from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.family import Column
from legal_ner_core.charges.findings import apply_findings
from legal_ner_core.charges.money import TAKEN, figure_of
from legal_ner_core.charges.printed import TOTAL, UNEVEN, UNIT, amount_at, printed_rows
from legal_ner_core.charges.rows import (
    Episode,
    Offence,
    Words,
    date_of,
    fullest,
    name_at,
    once_each,
    words_at,
)
from legal_ner_core.charges.takings import Takings
from legal_ner_core.judgment.model import Doubt
from legal_ner_core.judgment.values.dates import dates_in
from legal_ner_core.judgment.values.numerals import SMALL_NUMBER, value_of
from legal_ner_core.text.names import SURNAME
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading, Span

_CHARGES = {
    "theft": Pattern("盗窃(?:[、，]|罪$)", finds=["盗窃罪"], ignores=["盗窃枪支罪"]),
    "fraud": Pattern("诈骗罪|招摇撞骗罪", finds={"合同诈骗罪": "诈骗罪"}),
    "robbery": Pattern("抢劫罪", finds=["抢劫罪"]),
    "snatching": Pattern("抢夺罪", finds=["抢夺罪"]),
    "extortion": Pattern("敲诈勒索罪", finds=["敲诈勒索罪"]),
    "embezzlement": Pattern("侵占罪|贪污罪", finds={"职务侵占罪": "侵占罪"}),
}
_FORCE = "(?:持[刀枪械棍]|暴力|威胁|殴打|胁迫|捆绑|按倒|逼)[^。]{0,60}?"
# Where two fit, the first of these decides.
_VERBS = {
    "robbery": Pattern(
        f"抢劫|劫[取得走]|{_FORCE}(?:抢[走得取去]|搜走|夺走)", finds=["持刀抢走", "劫得"]
    ),
    "snatching": Pattern("抢夺|抢[走得取去]|夺[走取得]|飞车", finds=["抢走"]),
    "extortion": Pattern(
        "敲诈|勒索|讹[诈得]|(?:威胁|要挟|恐吓)[^。]{0,60}?(?:索[要取得]|[逼迫]使?)", finds=["敲诈"]
    ),
    "embezzlement": Pattern(
        "侵[占吞]|贪污|截留|利用[^。]{0,30}(?:职务|工作)[^。，]{0,4}便|拒不[退归交返]还",
        finds=["利用职务之便"],
    ),
    "theft": Pattern("[盗窃偷扒][得走取窃]|[偷行]盗|[行偷]窃|盗[刷用卖割]", finds=["窃得"]),
    "fraud": Pattern("[诈行欺诱]骗|骗[取得走]|谎称|虚构|冒充|为[由名]", finds=["骗取"]),
}
_DECEIVING = Pattern(
    "诈骗|骗[取得走](?![^，。]{0,12}(?:信任|密码))", finds=["骗取"], ignores=["骗取信任"]
)
_TAKING = (
    "[盗窃偷骗抢劫夺][得走取出到割去]|[偷盗][开骑搬运拉]走|扒[得走]|[拿骑开搬推牵运拉拎提抱顺搜转]走"
    "|[索讹]得|[据占]为己有"
)
_COMMITTING = (
    "[盗扒行偷]窃|偷盗?|盗[卖挖采伐刷用]|[盗窃]至"
    "|[诈行]骗|抢[劫夺]|敲诈(?:勒索)?|勒索|侵[占吞]|贪污|截留"
)
_AS_A_NOUN = "[的罪案\n]|犯罪|所得|得来|而来|事实|行为|数额|金额|目标|工具|款"
_ACT = Pattern(
    f"(?<![被所])(?>{_TAKING}|{_COMMITTING})(?!{_AS_A_NOUN})|实施(?:盗窃|诈骗|抢[劫夺])|未得逞",
    finds={"邵青窃得手机": "窃得", "将车骑走": "骑走"},
    ignores=["被盗手机", "犯盗窃罪", "明知是盗窃所得"],
)
_SIGN = Pattern(f"{_ACT}|骗|谎称|虚构|冒充|调包|索要|要挟|翻找财物|撬开车门", finds=["谎称"])
_PLANNING = Pattern(
    "(?:[预合共密]谋|伺机|商[量议定]|提议|约定|准备(?=进行|实施)|产生|起意|相约|邀约|寻找|准备继续)"
    "[^，。]{0,12}?(?:[盗行扒偷][窃盗]?|窃取|[诈行]骗|骗取|抢[劫夺])",
    finds=["预谋盗窃"],
)
_APPROACH = Pattern(  # With goods, this shows the crime though no verb names it.
    "[窜趁]|再次?[至到]|乘[^。]{0,20}之[机际]|[进潜]入|来到|伙同|采[用取]|随身|撬|翻[找窗墙入动]|[拉砸]开|入[户室]|谎称|虚构|冒充|为[由名]"
    "|被告人[^。]{0,100}在[^。]{0,100}被害人",
    finds={"趁无人之机": "趁", "潜入仓库": "潜入"},
)
_COMPLETED = Pattern(
    "(?<![未无没欲被所])(?<!未能)(?<!没有)(?<!准备)(?<!企图)(?<!试图)(?:[盗窃偷扒骗抢劫夺][得走]|骗取)(?!的|[^，。]{0,8}信任)",
    finds=["窃得"],
    ignores=["未窃得财物", "盗走的手机"],
)
_FAILED = Pattern(
    "未能?得[逞手]|未遂|未果|未能?成功|尚未实施|没有?得[逞手]"
    "|(?P<nothing>[未没无]有?能?(?:[盗窃偷骗抢劫][得走取到]|[找翻搜]到|发现[财值可现贵])"
    "|(?:无|没有)[^，。人]{0,4}(?:财物|值钱|现金|贵重|可[盗偷])|一无所获|空手|未能?[撬打]开)",
    finds=["未得逞", "没有找到", "无财物"],
)
_CAUGHT = "[^。，]{0,8}被[^。，]{0,12}(?:发[现觉]|抓|识破|制止)"
_INTENDED = Pattern(
    "(?:欲|准备(?![的好])|[企试意]图|正在)[^。，]{0,30}?[盗窃偷骗抢]"
    f"|(?:[盗窃](?:[^。，]{{0,20}}(?:时|过程中))?|(?:翻[找动]|[撬剪砸割拆搬]|搜寻|物色|正在|作案)[^。，]{{0,20}}(?:时|过程中))，?{_CAUGHT}|识破",
    finds=["欲窃", "盗窃时被发现", "翻找财物时被发现"],
)
_TRYING_AGAIN = Pattern("又|再|另|欲|准备|继续", finds=["又"])
_RECOVERED = Pattern("追[回缴]|[发返]还|[缴查]获|扣押", finds=["追回"])
_LATER = Pattern("明知[^。]{0,6}[是系]|抓获|另查|案发后|归案|到案", finds=["明知是"])
_VICTIM_PAYS = Pattern(
    "被害人[^。]{0,40}(?:转[账帐款]|汇[款入]|支付|交[给付])", finds=["被害人贺岚转账"]
)
_DATED_ANEW = Pattern(rf"{OPENING}|.*?\d{{4}}年", finds=["2020年"])
_ANOTHER = Pattern(
    "(?:又|再次|随后)(?![^。；]{0,30}卡)[^。；又]{0,60}?(?:[盗窃偷骗抢][得走取窃])",
    finds=["又趁人不备窃取"],
)
_RECEIVING = Pattern("明知[^。]{0,40}(?:所得|赃|而来|来路)", finds=["明知该车系盗窃所得"])
_OTHER_CRIME = Pattern("贩卖毒|非法持有|容留|醉酒驾|抗拒抓捕", finds=["抗拒抓捕"])
_COUNT = Pattern(
    f"(?:盗窃|诈骗|抢[劫夺]|作案)(?:共计?)?(?P<it>{SMALL_NUMBER})[起次]", finds={"作案3起": "3"}
)
_OWNER = Pattern(
    f"(?:被害人|失主)?(?P<it>(?:{SURNAME})[^的]{{1,3}}?)(?<!色)(?:的|所有|家)",
    finds={"贺岚的手机": "贺岚"},
    ignores=["白色的手机"],
)
_HEADINGS = {
    "date": Pattern("时间|日期", finds=["时间"]),
    "place": Pattern("地[点址]", finds=["地点"]),
    "victim": Pattern("[被受]害|失主|事主", finds=["被害"]),
    "suspect": Pattern("被告人|[作参][案与][人者]|行为人", finds=["作案人"]),
    "proceeds": Pattern("销赃|获利", finds=["销赃"]),
    "returned": Pattern("[退归返发][还赔赃]", finds=["退还"]),
    "item_value": Pattern("价[值格]|估价", finds=["价值"]),
    "stolen_money": Pattern("[金数]额|现金", finds=["金额"]),
    "stolen_item": Pattern("[财赃]物|物品", finds=["财物"]),
}
_LISTED = Pattern("[^、，]+", finds={"邵青、温禾": "邵青"})


class PropertyTable(Takings):
    family, domain, charges, sign = "property", "theft", _CHARGES, _SIGN
    columns = (
        Column("place", "places"),
        Column("suspect", "suspects"),
        Column("victim", "victims"),
        Column("stolen_item", "items"),
        Column("tool", "tools"),
        Column("item_value", "values", "yuan"),
        Column("stolen_money", "cash", "yuan"),
        Column("proceeds", "proceeds", "yuan"),
        Column("returned", "returned", "yuan"),
        Column("compensation", "compensation", "yuan"),
        Column("damage", "damage", "yuan"),
    )

    @classmethod
    def episodes(cls, facts: Facts, charged: Sequence[str]) -> list[Episode]:
        printed = [row for row in printed_rows(facts, _HEADINGS) if TOTAL not in row.cells]
        every = [told for telling in tellings(facts) if (told := _told(facts, telling, printed))]
        with_loot = (
            told for told in every if any(e.cells or _has_loot(facts, e.span) for e in told)
        )
        episodes = next(with_loot, every[0] if every else printed or _with_goods(facts))
        return list(_with_crimes(facts, episodes, charged))

    @cached_property
    def cast(self) -> Cast:
        return Cast(self.facts, _CHARGES[self.crime])

    def is_about_it(self, sentence: str) -> bool:
        named = [crime for crime, verb in _VERBS.items() if verb.search(sentence)]
        return self.is_alone or self.crime in named

    def fill(self, episodes: Sequence[Episode]) -> None:
        for episode in episodes:
            earlier, row = self.rows[-1:], self.add_row(episode)
            row.when = date_of(self.facts, row.parts, earlier)
            self._outcome(row)
            if episode.cells:
                self._from_cells(row, episode, earlier)
            else:
                self._from_prose(row, earlier)
        self.add_up([row for row, e in zip(self.rows, episodes, strict=True) if not e.cells])
        if any(episode.cells for episode in episodes):
            totals = (
                r.cells[TOTAL] for r in printed_rows(self.facts, _HEADINGS) if TOTAL in r.cells
            )
            self.state(amount for cell in totals for amount in amount_at(self.reading, cell))
        apply_findings(self, _VERBS[self.crime], are_charges=self.section == "charge")

    def doubts(self) -> Iterator[Doubt]:
        yield from super().doubts()
        reading = self.reading
        told = (
            m for m in reading.find(_COUNT) if self.is_about_it(reading.before(reading.span(m)[1]))
        )
        counts = {value_of(match["it"]): reading.span(match) for match in told}
        if (counts and self.count < max(counts)) or (
            len(self.by_suspect()) < 2 and counts and self.count not in (*counts, sum(counts))
        ):
            yield Doubt.of("miscounted", counts[max(counts)])

    def _from_prose(self, row: Offence, earlier: Sequence[Offence]) -> None:
        facts, reading = self.facts, self.reading
        own = facts.entities.within(*row.parts)
        for label in ("place", "stolen_item", "tool"):
            row.words[label] = fullest(
                reading, (words_at(reading, e.span) for e in own if e.label == label)
            )
        victims = (name_at(reading, e.span) for e in own if e.label == "victim")
        goods = [e.span for e in own if e.label in ("stolen_item", "stolen_money")]
        row.words["victim"] = once_each([*victims, *self._owners(goods)])
        deeds = [span for part in row.parts for span in _deeds(facts, part)]
        deed_end = deeds[-1][1] if deeds else goods[0][1] if goods else row.span[1]
        self.cast.settle(row, deed_end, earlier)
        text = facts.text(*row.parts)
        telling = facts.text((row.span[0], min(deed_end + 12, row.span[1])))
        first = _act_in(telling) or len(telling)
        row.times = max(times_in(telling), 1 + len(list(_ANOTHER.finditer(telling, first))))
        others = [c for c, verb in _VERBS.items() if c != self.crime and verb.search(text)]
        is_another = others and not _VERBS[self.crime].search(text) and others != ["fraud"]
        for span in reading.spans(_VERBS[others[0]] if is_another else _OTHER_CRIME, row.span)[:1]:
            row.doubt("outcome", "mixed", span)

    def _from_cells(self, row: Offence, episode: Episode, earlier: Sequence[Offence]) -> None:
        reading = self.reading
        for name, cell in episode.cells.items():
            if name in row.words and self.facts.stands(cell):
                listed = reading.passage(cell).every(_LISTED)
                row.words[name] = [name_at(reading, each.span) for each in listed]
            elif name in row.sums and self.facts.stands(cell):
                row.sums[name] = amount_at(reading, cell, UNIT in episode.cells)
        if dated := episode.cells.get("date"):
            dates = dates_in(Reading(reading.words(dated)))[:1]
            row.when = replace(dates[0], span=dated) if dates and dates[0].year else row.when
        if not row.words["suspect"]:
            self.cast.settle(row, row.span[1], earlier)
        if UNEVEN in episode.cells:
            row.doubt("item_value", "uneven", row.span)
        cash = self.facts.amounts.within(episode.cells.get("stolen_item", (0, 0)))
        if cash and not row.counted(*TAKEN):
            row.sums["stolen_money"] = cash
        elif any(amount.value != row.counted(*TAKEN)[0].value for amount in cash):
            row.doubt("stolen_money", "unplaced", cash[0].span)

    def _outcome(self, row: Offence) -> None:
        reading = self.reading
        taken = [span for part in row.parts for span in reading.spans(_COMPLETED, part)]
        since = taken[-1][1] if taken else row.span[0]
        late = [(max(start, since), end) for start, end in row.parts if end > since]
        failed = next((match for part in late for match in reading.find(_FAILED, part)), None)
        if failed:
            span = reading.span(failed)
            has_loot = _has_money(self.facts, (row.span[0], span[0]))
            has_taken = taken or (has_loot and _act_in(self.facts.text((row.span[0], span[0]))))
            is_elsewhere = taken or not self._intended(row)
            if has_taken and (
                (failed["nothing"] and is_elsewhere)
                or (taken and _TRYING_AGAIN.search(self.facts.text((since, span[0]))))
            ):
                row.doubt("outcome", "partly_attempted", span)
            else:
                row.outcome, row.failure = "attempted", span
                if failed["nothing"] and (
                    has_loot or _has_money(self.facts, (span[1], row.span[1]))
                ):
                    row.doubt("outcome", "unclear", span)
        elif not taken and (meant := self._intended(row)):
            row.outcome, row.failure = "attempted", meant[0]
            if _has_money(self.facts, row.span):
                row.doubt("outcome", "unclear", meant[0])

    def _intended(self, row: Offence) -> list[Span]:
        passages = map(self.reading.passage, row.parts)
        spans = (p.at(m).span for p in passages for m in _INTENDED.finditer(_unplanned(p.text)))
        return [span for span in spans if not _LATER.search(self.facts.sentence_before(span[0]))]

    def _owners(self, goods: Sequence[Span]) -> Iterator[Words]:
        """A flat tagger leaves the victim inside 贺岚的手机."""
        for item in map(self.reading.passage, goods):
            if (owner := _OWNER.match(item.text)) and self.facts.stands(item.at(owner, "it").span):
                yield name_at(self.reading, item.at(owner, "it").span, inferred=True)


def _unplanned(text: str) -> str:
    return _PLANNING.sub(lambda plan: " " * len(plan[0]), text)


def _act_in(text: str) -> int | None:
    return act.end() if (act := _ACT.search(_unplanned(text))) else None


def _act_or_attempt_in(text: str) -> int | None:
    attempt = _has_failed(text)
    return _act_in(text) or (attempt.end() if attempt and _APPROACH.search(text) else None)


def _deeds(facts: Facts, part: Span) -> list[Span]:
    """The words for the taking, but not where a receiver or the police speak of it."""
    passage = facts.reading.passage(part)
    acts = (passage.at(act).span for act in _ACT.finditer(_unplanned(passage.text)))
    return [s for s in acts if not _LATER.search(facts.sentence_before(s[0]))]


def _has_money(facts: Facts, span: Span, *roles: str) -> bool:
    return any(figure_of(facts, a).role in (*TAKEN, *roles) for a in facts.amounts.within(span))


def _has_loot(facts: Facts, span: Span) -> bool:
    reading = facts.reading
    goods = (e for e in facts.entities.within(span) if e.label == "stolen_item")
    kept = (not _RECOVERED.search(reading.before(e.start) + reading.after(e.end)) for e in goods)
    return any(kept) or _has_money(facts, span, "paid")


def _tells_a_crime(facts: Facts, span: Span) -> bool:
    text = facts.text(span)
    if _deeds(facts, span):
        return True
    if _RECEIVING.search(text) or _OTHER_CRIME.search(text):
        return False
    is_listed = OPENING.match(text) and facts.dates.within(span)
    has_failed = _has_failed(text)
    if _APPROACH.search(text):
        return bool(has_failed or _has_loot(facts, span))
    if is_listed:
        return bool(has_failed or _has_money(facts, span, "paid"))
    return bool(
        _VICTIM_PAYS.search(text) and not _LATER.search(text) and _has_money(facts, span, "paid")
    )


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
        if _tells_a_crime(facts, span) and not (listed and not when):
            is_open = not (skipped and day in seen and (not sums or sums & seen[day]))
            found += [span] * is_open
            seen |= {day: seen.get(day, set()) | sums} if when and when.day else {}
        elif is_open and follows_on and not (OPENING.match(text) or _OTHER_CRIME.search(text)):
            found[-1] = (found[-1][0], span[1])  # As with a sale, or an arrest.
        else:
            is_open = False
    told = _without_preambles(facts, without_overviews(facts, found))
    return [*listed, *(Episode((span,)) for span in told)]


def _without_preambles(facts: Facts, told: Sequence[Span]) -> Iterator[Span]:
    """A passage that takes nothing may only lead up to the next, or look back on the last."""
    start = None
    for span, following in zip_longest(told, told[1:]):
        whole = (span[0] if start is None else start, span[1])
        looks_back = start is None and len(told) > 1 and _LATER.search(facts.text(span))
        start = None
        if _stands_alone(facts, span, following) or not (following or looks_back):
            yield whole
        elif following and not facts.text((span[1], following[0])).strip():
            start = None if _DATED_ANEW.match(facts.text(following)) else whole[0]


def _stands_alone(facts: Facts, span: Span, following: Span | None) -> bool:
    text = facts.text(span)
    if OPENING.match(text) or _has_failed(text) or _has_loot(facts, span):
        return True
    days = [str(when) for when in facts.dates.within(span) if when.day]
    later = [str(when) for when in facts.dates.within(following)] if following else []
    return bool(days and later and days[-1] != later[0] and not _PLANNING.search(text))


def _has_failed(text: str) -> re.Match[str] | None:
    return _FAILED.search(text) or _INTENDED.search(_unplanned(text))


def _with_goods(facts: Facts) -> list[Episode]:
    """Failing all else, goods alone make a crime."""
    every = (span for telling in tellings(facts) for span, _ in passages(facts, telling, _act_in))
    return [Episode((span,)) for span in every if _has_loot(facts, span)][:1]


def _with_crimes(
    facts: Facts, episodes: Sequence[Episode], charged: Sequence[str]
) -> Iterator[Episode]:
    """Where no verb decides, a passage goes with the heading above it, or the passage before."""
    crimes = [crime for crime in _VERBS if crime in charged or not charged]
    whole = "".join(facts.text(episode.span) for episode in episodes)
    crime, end = _crime_in(whole, crimes) or (charged[0] if charged else "theft"), 0
    for episode in episodes:
        heading = facts.text((max(end, episode.span[0] - 16), episode.span[0])).rpartition("。")[2]
        own = _crime_in(facts.text(episode.span), crimes)
        crime, end = _crime_in(heading, crimes) or own or crime, episode.span[1]
        yield replace(episode, crime=crime)


def _crime_in(text: str, crimes: Sequence[str]) -> str | None:
    fitting = [crime for crime in crimes if _VERBS[crime].search(text)]
    if "theft" not in fitting or len(fitting) == 1 or _OTHER_CRIME.search(text):
        return next(iter(fitting), None)
    # A trick may only prepare a theft, and the reverse, so the last verb decides.
    verbs = {crime: _DECEIVING if crime == "fraud" else _VERBS[crime] for crime in fitting}
    ends = {c: max((m.end() for m in verbs[c].finditer(text)), default=-1) for c in fitting}
    return fitting[0] if fitting[0] == "embezzlement" else max(fitting, key=lambda c: ends[c])
