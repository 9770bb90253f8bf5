"""Tell who sold, held or sheltered in a row of the drug table, and to or from whom."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.rows import Offence, carried_over, name_at, once_each
from legal_ner_core.charges.scales import act_of
from legal_ner_core.charges.traders import BUYING, is_a_buyer, is_a_supplier
from legal_ner_core.judgment.model import Mention
from legal_ner_core.judgment.values.drugs import PROPER_NAME
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Span

_FROM = Pattern("[从在自][^，]{0,8}$", finds=["从被告人"])
_NO_PARTY = Pattern(
    '(?:民警|警员|侦查员|俗称"?|（(?:[小别化又]名|[外绰]号)"?|（")$',
    finds=["民警", "（小名"],
)
_BRACKETS = Pattern("（[^（）]*）", finds=["（男，19岁）"])


@dataclass
class Roles:
    facts: Facts

    @cached_property
    def tried(self) -> dict[str, Span]:
        return {
            person.name: person.mentions[0].span
            for person in self.facts.judgment.people
            if person.is_tried
        }

    def fill(self, row: Offence, verb: Span, earlier: Sequence[Offence]) -> None:
        self._who(row, verb, earlier)
        suppliers = (name_at(self.facts.reading, m.span) for m in self._suppliers(row))
        row.words["from_whom"] = once_each(suppliers)
        if act_of(row) != "seizure":
            self._to_whom(row, verb)

    def _named(self, row: Offence) -> list[Mention]:
        """Without officers, suppliers, and the nicknames that follow a name or a drug."""
        named = self.facts.mentions.within(*row.parts)
        sources = {mention.name for mention in self._suppliers(row)}
        named = [m for m in named if m.name not in PROPER_NAME]
        named = [mention for mention in named if mention.name not in sources]
        return [m for m in named if not _NO_PARTY.search(self.facts.reading.before(m.span[0]))]

    def _suppliers(self, row: Offence) -> list[Mention]:
        """Those from whom a defendant got the drugs."""
        named = self.facts.mentions.within(*row.parts) if self.tried else []
        return [
            m for m in named if m.name not in self.tried and is_a_supplier(self.facts.reading, m)
        ]

    def _who(self, row: Offence, verb: Span, earlier: Sequence[Offence]) -> None:
        reading, named = self.facts.reading, self._named(row)
        before = [mention for mention in named if mention.span[0] < verb[0]]
        acting = [m for m in before if m.name in self.tried]
        acting = acting or [m for m in named if m.name in self.tried]
        if act_of(row) == "seizure":
            near = (m for m in before if "，" not in self.facts.text((m.span[1], verb[0])))
            holders = [m for m in near if _FROM.search(reading.before(m.span[0]))]
            acting = holders[-1:] or acting[-1:] or before[-1:] * (not self.tried and not earlier)
        else:
            buyers = {mention.name for mention in named if is_a_buyer(reading, mention)}
            sellers = [mention for mention in before if mention.name not in buyers]
            is_untried = not self.tried or not buyers.isdisjoint(self.tried)
            acting = [m for m in acting if m.name not in buyers] or sellers[-1:] * is_untried
        who = once_each(name_at(reading, mention.span) for mention in acting)
        if not who and len(self.tried) == 1:
            who = [name_at(reading, span, inferred=True) for span in self.tried.values()]
        if self.tried and acting and act_of(row) == "sale" and acting[0].name not in self.tried:
            row.doubt("who", "untried_seller", acting[0].span)
        row.words["who"] = who or carried_over(earlier[-1].words["who"] if earlier else ())

    def _to_whom(self, row: Offence, verb: Span) -> None:
        """Those whom the verb's own clause names, or else everyone else in the row."""
        reading = self.facts.reading
        acting = {reading.part(*words.span) for words in row.words["who"]}
        others = [mention for mention in self._named(row) if mention.name not in acting]
        buyers = [mention for mention in others if is_a_buyer(reading, mention)]
        if act_of(row) == "sale" and buyers:
            start = buyers[0].span[0]
            listed = (
                m
                for m in others
                if start <= m.span[0]
                and "，" not in _BRACKETS.sub("", reading.part(start, m.span[0])[:200])
            )
            others = [*listed, *buyers]
        elif act_of(row) == "sale":
            others = [m for m in others if BUYING.search(reading.after(m.span[1]))] or others[:1]
        else:
            others = [m for m in others if m.span[0] > verb[0]] or others
        row.words["to_whom"] = once_each(name_at(reading, mention.span) for mention in others)
