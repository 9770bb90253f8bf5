"""Theft, fraud, robbery, snatching, extortion and embezzlement."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from legal_ner_core.charges.actors import Cast
from legal_ner_core.charges.attempts import settle_outcome
from legal_ner_core.charges.cues import PAYING, RECEIVING
from legal_ner_core.charges.deeds import ACT, OTHER_CRIME, TRICK, VERBS, act_in, deeds_in
from legal_ner_core.charges.episodes import times_in
from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.family import Column
from legal_ner_core.charges.findings import apply_findings
from legal_ner_core.charges.money import TAKEN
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
from legal_ner_core.charges.scenes import crimes_in
from legal_ner_core.charges.takings import Takings
from legal_ner_core.judgment.model import NO_WORDS, Doubt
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
_OPPORTUNITY = "趁[^，。]{0,20}(?:之[机际]|不备)|职务[^，。]{0,3}便|利用担任"
_SIGN = Pattern(
    f"{ACT}|{VERBS['robbery']}|骗|谎称|虚构|冒充|调包|索要|要挟|相威胁[^。]{{0,60}}元|翻找财物|撬开车门"
    "|(?:入室|撬|伸手)[^。]{0,40}(?:现金|钱包|抽屉)"
    f"|被告人(?>.{{0,150}}?(?:{TRICK}|{_OPPORTUNITY}))"
    rf"(?>.{{0,150}}?(?:{PAYING}|{RECEIVING}|本金|货款))[^。]{{0,30}}[\d万千百][万余]*元",
    finds=["谎称", "被告人伪造房产证借款5万元"],
    ignores=["被告人伪造印章"],
)
_ANOTHER = Pattern(
    "(?:又|(?<!准备)再次|随后|以同样)(?![从欲]|准备|返回该|[^。；]{0,30}卡)"
    "(?=[^。；]{0,40}(?:[到至家趁骗抢]|[进潜]入|[被受]害人|失主|[方手][式法段]))[^。；又]{0,60}?(?:[盗窃偷骗抢][得走取窃])",
    finds=["又趁人不备窃取"],
    ignores=["又从抽屉内窃取"],
)
_ONE_BY_ONE = Pattern(
    "(?:分别|先后)(?:进入|潜入|[窜潜]?至|来?到|在)|连续[^，。]{0,4}扒窃", finds=["分别进入"]
)
_LOOKING_BACK = Pattern(
    "。[^。]*(?:综上|以上|据此|鉴定[，：][^。]*[次起]|(?<!第).[次起]作案|共计?(?:实施|参与)?(?:盗窃|诈骗|抢[劫夺]|作案))",
    finds=["。邵青共盗窃"],
)
_HANDED_OVER = Pattern("元[^，。]{0,4}交[给付]|交[给付][^，。]{0,12}元", finds=["元交给"])
_WITHOUT_A_TABLE = {
    "受贿": Pattern("收受|回扣|好处费|索[取要贿]", finds=["收受"]),
    "挪用": Pattern("挪[用为作]", finds=["挪用"]),
}
_DEDUCTED = Pattern(
    "(?:[归退返偿]还|退[赔回])[^。]{0,30}(?:不[予应]?计入|(?<!不)(?<!不应)(?:予以|应予?|应当)扣[除减])",
    finds=["归还的部分不计入"],
)
_COUNT = Pattern(
    f"(?:盗窃|诈骗|抢[劫夺]|作案)(?:成功|共计?)?(?P<it>{SMALL_NUMBER})[起次]",
    finds={"作案3起": "3"},
)
_OWNER = Pattern(
    f"(?:被害人|失主)?(?P<it>(?:{SURNAME})[^的]{{1,3}}?)(?<!色)(?:的|所有|家)",
    finds={"贺岚的手机": "贺岚"},
    ignores=["白色的手机"],
)
_HEADINGS = {
    "date": Pattern("时间|日期", finds=["时间"]),
    "place": Pattern("地[点址]", finds=["地点"]),
    "victim": Pattern("[被受][害骗](?![金数])|失主|事主", finds=["被害"], ignores=["被骗金额"]),
    "suspect": Pattern("被告人|[作参][案与][人者]|行为人", finds=["作案人"]),
    "proceeds": Pattern("销赃|获利", finds=["销赃"]),
    "returned": Pattern("[退归返发][还赔赃]", finds=["退还"]),
    "item_value": Pattern("价[值格]|估价", finds=["价值"]),
    "stolen_money": Pattern("[金数]额|现金|损失", finds=["金额"]),
    "stolen_item": Pattern("[财赃]物|[物商]品", finds=["财物"]),
}
_A_UNIT = Pattern("（(?:单位：)?万?元）", finds=["（元）"])
_LISTED = Pattern("[^、，]+", finds={"邵青、温禾": "邵青"})


class PropertyTable(Takings):
    family, domain, charges, sign = "property", "theft", _CHARGES, _SIGN
    needs_its_model = True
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
        printed = [row for row in printed_rows(facts.reading, _HEADINGS) if TOTAL not in row.cells]
        return crimes_in(facts, printed, charged)

    @cached_property
    def cast(self) -> Cast:
        return Cast(self.facts, _CHARGES[self.crime])

    def is_about_it(self, sentence: str) -> bool:
        named = [crime for crime, verb in VERBS.items() if verb.search(sentence)]
        return self.is_alone or self.crime in named

    def fill(self, episodes: Sequence[Episode]) -> None:
        for episode in episodes:
            earlier, row = self.rows[-1:], self.add_row(episode)
            row.when = date_of(self.facts, row.parts, earlier)
            settle_outcome(self.facts, row)
            if episode.cells:
                self._from_cells(row, episode, earlier)
            else:
                self._from_prose(row, earlier)
        self._count_as_the_court_does()
        self.add_up([row for row, e in zip(self.rows, episodes, strict=True) if not e.cells])
        if any(episode.cells for episode in episodes):
            printed = (row.cells for row in printed_rows(self.reading, _HEADINGS))
            for cells in (cells for cells in printed if TOTAL in cells):
                self.state(amount_at(self.reading, cells[TOTAL], UNIT in cells))
        apply_findings(self, VERBS[self.crime], are_charges=self.section == "charge")

    def doubts(self) -> Iterator[Doubt]:
        yield from super().doubts()
        reading = self.reading
        for deduction in reading.spans(_DEDUCTED)[:1] if not self.is_confirmed else ():
            yield Doubt.of("deducted", deduction)
        for row in (row for row in self.completed if not (row.counted(*TAKEN) or row.corrected)):
            yield from (Doubt.of("unread_table", at) for at in reading.spans(_A_UNIT, row.span)[:1])
        counts = self._stated_counts
        if (counts and self.count < max(counts)) or (
            len(self.by_suspect()) < 2 and counts and self.count not in (*counts, sum(counts))
        ):
            yield Doubt.of("miscounted", counts[max(counts)])

    @cached_property
    def _stated_counts(self) -> dict[Decimal, Span]:
        reading = self.reading
        told = (
            m for m in reading.find(_COUNT) if self.is_about_it(reading.before(reading.span(m)[1]))
        )
        return {value_of(match["it"]): reading.span(match) for match in told}

    def _count_as_the_court_does(self) -> None:
        """A court may count a night's round of thefts as one."""
        if len(self.rows) > 1 and max(self._stated_counts, default=0) == len(self.rows):
            for row in (row for row in self.rows if times_in(self.facts.text(row.span)) == 1):
                row.times = 1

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
        deeds = [span for part in row.parts for span in deeds_in(facts, part)]
        loot = (*goods, *(amount.span for amount in facts.amounts.within(*row.parts)), row.span)
        deed_end = (*deeds[-1:], *loot)[0][1]
        self.cast.settle(row, deed_end, earlier)
        telling = facts.text((row.span[0], min(deed_end + 12, row.span[1])))
        telling = _LOOKING_BACK.split(telling)[0] if earlier else telling
        told_until = deed_end + len(facts.sentence_after(deed_end))
        row.times = self._times(telling, sum(w.span[0] < told_until for w in row.words["victim"]))
        self._mind_other_crimes(row)

    def _times(self, telling: str, victims: int) -> int:
        if self.crime == "robbery":  # One who goes on to take more from his captives robs once.
            return times_in(telling)
        first = act_in(telling) or len(telling)
        if self.crime == "theft" and (verb := VERBS["theft"].search(telling)):
            first = max(first, verb.end())
        told = max(times_in(telling), 1 + len(list(_ANOTHER.finditer(telling, first))))
        is_a_round = self.crime == "theft" and told == 1 and _ONE_BY_ONE.search(telling)
        return max(told, victims) if is_a_round else told

    def _mind_other_crimes(self, row: Offence) -> None:
        reading, text = self.reading, self.facts.text(*row.parts)
        charges = "".join(c.value for d in self.facts.judgment.defendants for c in d.charges)
        for charge, words in _WITHOUT_A_TABLE.items():
            for span in reading.spans(words, row.span)[:1] if charge in charges else ():
                row.outcome = row.outcome if act_in(text) else "excluded"
                self.remarks.append(Doubt.of("mixed", span))
        others = [c for c, verb in VERBS.items() if c != self.crime and verb.search(text)]
        if self.crime == "robbery" and charges:  # A theft or a snatch may have turned into it.
            others = [crime for crime in others if _CHARGES[crime].search(charges)]
        is_another = (
            others and not VERBS[self.crime].search(text) and {*others} - {"fraud", "extortion"}
        )
        has_both = self.crime == "theft" and _HANDED_OVER.search(text)
        is_mixed = is_another or (has_both and any(e.crime in others for e in self.every_episode))
        for span in reading.spans(VERBS[others[0]] if is_mixed else OTHER_CRIME, row.span)[:1]:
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
            self.cast.settle(row, row.span[1], earlier, episode.cells.get("victim", NO_WORDS))
        if UNEVEN in episode.cells:
            row.doubt("item_value", "uneven", row.span)
        cash = self.facts.amounts.within(episode.cells.get("stolen_item", (0, 0)))
        if cash and not row.counted(*TAKEN):
            row.sums["stolen_money"] = cash
        elif any(amount.value != row.counted(*TAKEN)[0].value for amount in cash):
            row.doubt("stolen_money", "unplaced", cash[0].span)

    def _owners(self, goods: Sequence[Span]) -> Iterator[Words]:
        """A flat tagger leaves the victim inside 贺岚的手机."""
        for item in map(self.reading.passage, goods):
            if (owner := _OWNER.match(item.text)) and self.facts.stands(item.at(owner, "it").span):
                yield name_at(self.reading, item.at(owner, "it").span, inferred=True)
