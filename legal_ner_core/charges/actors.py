"""Tell who took part in a crime, of all the suspects whom its passage names."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from legal_ner_core.charges.cues import PAYING
from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.rows import Offence, Words, carried_over, name_at, once_each
from legal_ner_core.judgment.model import NO_WORDS, Mention
from legal_ner_core.judgment.titles import Part
from legal_ner_core.judgment.values.numerals import SMALL_NUMBER, value_of
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Span, overlap

_TOGETHER = Pattern(
    rf"(?<![第\d])(?P<count>{SMALL_NUMBER})(?:[名位]?(?P<titled>被告人|上诉人)|人(?![民均]|（))|(?P<pair>[他她]们?俩)"
    "|(?:各|上述|全体)被告人",
    finds=["二被告人", "两人", "上述被告人"],
    ignores=["第三人"],
)
_PAYS = Pattern(f"[^，]{{0,12}}?(?:信以为真|{PAYING})", finds=["向其转账"])
_JOINED_BY = Pattern("[又再]?(?:邀约|伙同|纠集|叫上|[与和同]被告人)", finds=["又邀约"])
_RECEIVING = Pattern(
    "(?:不知情的|[卖售销赃送交转借押当还][给予与至]|销赃)(?:了|被告人|同案人|不知情的|[^，]{2,4}、)*$",
    finds={"卖给被告人": "卖给被告人"},
)
_UNINVOLVED = Pattern(
    "[^，]{0,6}?(?:明知|[并均]?不知[情道晓其内]|[未没]有?参[与加]|[不未]在场|拒绝|[不未没]有?(?:答应|同意|同去|前往|去))|[^，]{0,30}(?:收购|窝藏|代为销售|销赃)",
    finds=["明知", "未参与"],
)
_ABSENT = Pattern(
    "(?:[因已在][^，]{1,12})，(?:并|故)?[未没]有?(?:参[与加]|到场)", finds=["已回家，未参与"]
)
_UNAWARE = Pattern("[^，]{0,6}?(?:不知情|[未没]有?参[与加])", finds=["对此不知情"])
_HELPING = Pattern("[望放把]风|放哨|接应|掩护|参与|共同|伙同|[负协]责|协助|把守", finds=["望风"])
_WITH = Pattern(
    '(?:[伙会]同|纠集|邀约|指使|安排|授意|教唆|[与和及同由])"?(?:[^，。、]{2,14}、)*$|被告人(?:[^，。、]{2,14}、)+$',
    finds={"伙同温禾、": "伙同温禾、"},
    ignores=["趁", "将被害人贺岚、"],
)
_AN_ACCOMPLICE = Pattern(
    f'"?(?:（|[^，（]{{0,20}}（[^）]*(?:另|已|在逃)|[与和及]被告人|、被告人|[^，]{{0,6}}(?:{_HELPING}|分得))',
    finds=["（", "在外望风"],
)
_ACTED_ON = Pattern("[将把趁乘给对向从]$", finds=["趁"])
_KEPT_OUT = Pattern(
    "(?:不明真相的|[瞒背]着|[撇甩避]开|趁|(?<![搭骑驾换同])乘)(?:被告人)?$",
    finds=["瞒着"],
    ignores=["搭乘"],
)
_ONLY_AN_OWNER = Pattern(
    "的(?![^，]{0,4}(?:[提建]议|授意|指[使挥点示引]|安排|带领|掩护|配合|[帮协]助|[邀纠][约请集]|[望放]风))|家|住处",
    finds=["的", "家"],
)
_KIN = Pattern("[氏家]|兄弟|姐妹|夫[妻妇]|父子", finds={"邵氏": "氏"})
_SHARING = Pattern("分[得赃给了]|平分", finds=["分得"])
_AFTERMATH = Pattern(
    "抓获|归案|到案|投案|退[赔还赃缴出]|赔偿|[家亲]属|扣押|查获|传唤|归还|涉案|[数金]额",
    finds=["抓获"],
)
_SELLING = Pattern("[卖售]|销赃|收购", finds=["卖"])
_JOINING = Pattern(
    "^[^某]{0,40}?(?<![^，、])[又再]?(?:伙同|结伙|纠集)$", finds={"，伙同": "，伙同"}
)


@dataclass(frozen=True)
class Cast:
    """Those who may have committed one crime, which `charge` names."""

    facts: Facts
    charge: Pattern

    @cached_property
    def cleared(self) -> set[str]:
        """Convicted of something else only, as a receiver of stolen goods is."""
        tried = [d for d in self.facts.judgment.defendants if d.name and d.charges]
        others = [d for d in tried if not any(self.charge.search(c.value) for c in d.charges)]
        is_telling = len(others) < len(tried)
        return {self.facts.text(d.name.span) for d in others if d.name and is_telling}

    @cached_property
    def convicted(self) -> list[Words]:
        tried = self.facts.judgment.defendants
        own = (d for d in tried if any(self.charge.search(c.value) for c in d.charges))
        return [name_at(self.facts.reading, d.name.span) for d in own if d.name]

    @cached_property
    def defendants(self) -> list[Words]:
        people = self.facts.judgment.people
        tried = (p for p in people if Part.DEFENDANT in p.parts or _is_listed(p.mentions))
        firsts = sorted(p.mentions[0].span for p in tried if p.name not in self.cleared)
        return [name_at(self.facts.reading, span, inferred=True) for span in firsts]

    @cached_property
    def _suspects(self) -> set[str]:
        people = self.facts.judgment.people
        labelled = {p.name for p in people if any(m.label == "suspect" for m in p.mentions)}
        return labelled | {self.facts.text(each.span) for each in self.defendants}

    @cached_property
    def _in_league(self) -> set[str]:
        """The defendants, and those whom the words join to someone in a crime."""
        reading, parts = self.facts.reading, {Part.ACCOMPLICE, Part.COMPANION}
        return {self.facts.text(each.span) for each in self.defendants} | {
            m.name
            for m in self.facts.mentions.every
            if not parts.isdisjoint((*m.parts, m.shared_part))
            or _WITH.search(reading.before(m.span[0]))
            or _AN_ACCOMPLICE.match(reading.after(m.span[1]))
        }

    def is_suspect(self, mention: Mention) -> bool:
        if mention.confirmed:
            return mention.label == "suspect"
        is_victim = Part.VICTIM in (*mention.parts, mention.shared_part)
        return mention.name in self._suspects and not is_victim

    def is_in_league(self, mention: Mention) -> bool:
        """Surer than `is_suspect`, where titles say who is on trial."""
        is_tied = not self.defendants or mention.confirmed or mention.name in self._in_league
        return is_tied and self.is_suspect(mention)

    def settle(
        self, row: Offence, deed_end: int, earlier: Sequence[Offence], victims: Span = NO_WORDS
    ) -> None:
        """Fill the row's suspects. The last words for the crime itself end at `deed_end`."""
        facts = self.facts
        named = [m for m in facts.mentions.within(*row.parts) if not overlap(m.span, victims)]
        named = list(filter(self.is_suspect, named))
        verdicts = [(mention, self._took_part(mention, deed_end)) for mention in named]
        absent = {
            m.name
            for m, took_part in verdicts
            if took_part is False
            and (m.span[0] < deed_end or _UNAWARE.match(facts.reading.after(m.span[1])))
        }
        acting = [
            m for m, took_part in verdicts if took_part and (m.confirmed or m.name not in absent)
        ]
        tried = {facts.text(each.span) for each in self.defendants}
        is_led = any(mention.name in tried for mention in acting)
        acting = [m for m in acting if not (tried and self._is_a_stranger(m, is_led))]
        own = once_each(name_at(facts.reading, self._name_in(m, tried)) for m in acting)
        above = carried_over(earlier[-1].words["suspect"]) if earlier else self._introduced(row)
        own = once_each([*own, *self._together(row, deed_end, own, above)])
        if all(map(facts.stands, row.parts)):
            lead = facts.text((row.span[0], acting[0].span[0])) if acting else ""
            if not own:
                own = [each for each in above if each.text not in absent]
                if (
                    len(own) > 1
                    and earlier
                    and row.when
                    and row.when.date != (earlier[-1].when and earlier[-1].when.date)
                ):
                    row.doubt("suspect", "who", row.span)
            elif _JOINING.search(lead):
                own = once_each([*above[:1], *own])
        row.words["suspect"] = own
        settled = {m.name for m, took_part in verdicts if took_part is not None}
        settled |= {facts.text(each.span) for each in own}
        for mention in (m for m in named if m.name in tried - settled):
            row.doubt("suspect", "took_part", mention.span, name=mention.name)

    def _is_a_stranger(self, mention: Mention, beside_a_defendant: bool) -> bool:
        """The model takes some victims and bystanders for suspects."""
        if mention.confirmed or mention.name in self._in_league:
            return False
        earlier = self.facts.mentions.last_before(mention.span[0])
        is_listed = earlier and self.facts.text((earlier.span[1], mention.span[0])) == "、"
        if earlier and is_listed and earlier.name in self._in_league:
            return False
        is_acted_on = _ACTED_ON.search(self.facts.reading.before(mention.span[0]))
        pays = _PAYS.match(self.facts.sentence_after(mention.span[1]))
        return beside_a_defendant or bool(is_acted_on or pays)

    def _name_in(self, mention: Mention, tried: set[str]) -> Span:
        """The model may run a defendant's name on into the verb after it."""
        start, end = mention.span
        is_run_on = mention.name[:-1] in tried and mention.name not in self._in_league
        return (start, end - 1) if is_run_on and not mention.confirmed else mention.span

    def _took_part(self, mention: Mention, deed_end: int) -> bool | None:
        """None if the words leave it open."""
        if mention.confirmed:
            return True
        before, after = (
            self.facts.reading.before(mention.span[0]),
            self.facts.reading.after(mention.span[1]),
        )
        is_late = mention.span[0] >= deed_end
        uninvolved = _UNINVOLVED.match(after)
        if mention.name in self.cleared or before.endswith(("不知情的", "不知情的被告人")):
            return False
        if uninvolved and (is_late or not uninvolved[0].endswith(("销赃", "收购", "明知"))):
            return False
        if _KEPT_OUT.search(before) or _ABSENT.match(self.facts.sentence_after(mention.span[1])):
            return False
        if _ONLY_AN_OWNER.match(after) and not _AFTERMATH.search(after):
            return False if is_late and not _SHARING.search(after) else None
        if not is_late or _HELPING.search(after):
            return True
        is_apart = (
            _RECEIVING.search(before)
            or _AFTERMATH.search(before + after)
            or _SELLING.search(self.facts.sentence_before(mention.span[0]) + after)
        )
        return False if is_apart and not _SHARING.search(before + after) else None

    def _together(
        self, row: Offence, deed_end: int, own: Sequence[Words], above: Sequence[Words]
    ) -> Sequence[Words]:
        """Those whom 二被告人 or 两人 stands for."""
        tried = {each.text for each in self.defendants}
        is_named = any(each.text in tried or not _KIN.search(each.text) for each in own)
        for match in self.facts.reading.find(_TOGETHER, (row.span[0], deed_end)):
            number = "2" if match["pair"] else match["count"]
            count = int(value_of(number)) if number else len(self.defendants)
            is_titled = match["titled"] or not number
            are_joined = _JOINED_BY.match(self.facts.reading.text, match.end())
            if not are_joined and (len(own) >= count or (is_named and not is_titled)):
                continue
            groups = (self.defendants, above) if is_titled else (above, self.defendants)
            if group := next((each for each in groups if len(each) == count), None):
                return group
            if is_titled or not (own or above[1:]):
                row.doubt("suspect", "who", self.facts.reading.span(match))
        return ()

    def _introduced(self, row: Offence) -> list[Words]:
        """A list of crimes may name its subject only once, above it."""
        if len(self.defendants) == 1:
            return self.defendants
        above = self.facts.mentions.within((max(0, row.span[0] - 150), row.span[0]))
        named = (m for m in above if self.is_suspect(m) and m.name not in self.cleared)
        return once_each(name_at(self.facts.reading, m.span, inferred=True) for m in named)


def _is_listed(mentions: Sequence[Mention]) -> bool:
    return any(mention.shared_part == Part.DEFENDANT for mention in mentions)
