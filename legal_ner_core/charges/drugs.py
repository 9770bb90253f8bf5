"""Selling drugs, holding them, and sheltering those who take them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from itertools import islice, pairwise

from legal_ner_core.charges.deals import confessed_in, deals_in, joined
from legal_ner_core.charges.drug_acts import ACT
from legal_ner_core.charges.drug_roles import Roles
from legal_ner_core.charges.episodes import tellings, times_in
from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.family import Column, Table, Total
from legal_ner_core.charges.rows import Episode, Offence, Words, carried_over, words_at
from legal_ner_core.charges.scales import ALTOGETHER, NOT_NET, Scales, act_of, drugs_of
from legal_ner_core.charges.sums import agrees
from legal_ner_core.charges.weighing import drug_of
from legal_ner_core.judgment.model import TOLD, Doubt
from legal_ner_core.judgment.values.amounts import Amount, in_yuan
from legal_ner_core.judgment.values.drugs import DRUG, EXAMINED, drugs_in, holds
from legal_ner_core.judgment.values.numerals import plain
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage, Span

_CHARGES = {"drugs": Pattern("毒品罪|容留他人吸毒罪", finds={"贩卖毒品罪": "毒品罪"})}
_SIGN = Pattern(f"毒品|贩毒|贩卖[^，。]{{0,12}}\\d克|容留[^。]{{0,40}}吸|{DRUG}", finds=["毒品"])
_A_LIMIT = Pattern("以[上下]|不[满足]", finds=["以上"])
_THE_FIRST = Pattern("第[一1]次(?!.*第[二2]次)", finds=["第一次"])  # The next has its own row.
_A_SALE = Pattern("购毒|买家|毒资|求购|交易|举报人", finds=["毒资"])
_FAILED = Pattern("未遂|未得逞|未能?(?:完成)?交易|[尚并]未[^，。]{0,2}交[易付给]", finds=["未遂"])


class DrugTable(Table):
    family, charges, sign = "drugs", _CHARGES, _SIGN
    domain = "drugs"
    columns = (
        Column("act", "acts", choices=("sale", "seizure", "sheltering")),
        Column("place", "places"),
        Column("who", "suspects"),
        Column("to_whom", "recipients"),
        Column("from_whom", "suppliers"),
        Column("drug", "drugs"),
        Column("grams", "grams", "figures"),
        Column("price", "prices", "yuan"),
    )

    @classmethod
    def episodes(cls, facts: Facts, charged: Sequence[str]) -> list[Episode]:
        every = [deals for telling in tellings(facts) if (deals := deals_in(facts, telling))]
        every = every or [deals for told in tellings(facts) if (deals := confessed_in(facts, told))]
        named = (deals for deals in every if any(d.drug or d.is_weighed for d in deals))
        return [
            Episode(joined(deal.parts, facts.reading), "drugs", act=deal.act)
            for deal in next(named, every[0] if every else [])
        ]

    def fill(self, episodes: Sequence[Episode]) -> None:
        for episode in episodes:
            earlier, row = self.rows[-1:], self.add_row(episode)
            told = [self.reading.passage(part) for part in row.parts]
            verbs = [(m.lastgroup, p.at(m).span) for p in told for m in ACT.finditer(p.text)]
            act = episode.act or (verbs[0][0] if verbs else None) or "sale"
            verb = next((span for name, span in verbs if name == act), row.parts[0])
            row.words["act"] = [Words(verb, act)]
            self._when_and_where(row, verb, earlier)
            self._roles.fill(row, verb, earlier)
            if act != "seizure":
                row.times = 1 if _THE_FIRST.search(told[0].text) else times_in(told[0].text)
            if act == "sale" and not verbs and earlier and not row.words["to_whom"]:
                row.words["to_whom"] = carried_over(earlier[0].words["to_whom"])
            own = drugs_in(told, self.facts.drug_names)
            row.words["drug"] = [
                Words(d.span, n, not own) for n, d in (own or self._only_drug).items()
            ]
            self._scales.weigh(row)
            row.sums["price"] = self._scales.price(row) if act == "sale" else []
            if failure := next((found for p in told if (found := p.first(_FAILED))), None):
                row.outcome, row.failure = "attempted", failure.span
        self._drop_other_rows_drugs()

    def _drop_other_rows_drugs(self) -> None:
        """A laboratory's sentence stands in one row, and names the drugs of all."""

        def is_seen(words: Words) -> bool:
            return not EXAMINED.search(self.facts.sentence_before(words.span[0], "。"))

        seen = {words.text for row in self.rows for words in row.words["drug"] if is_seen(words)}
        for row in self.rows:
            if any(map(is_seen, drugs := row.words["drug"])):
                weighed = self._drug_by_weight(row)
                others = {w.text for w in drugs if not is_seen(w) and w.text not in weighed}
                others = {n for n in others if any(holds(drug, n) for drug in seen)}
                row.words["drug"] = [words for words in drugs if words.text not in others]

    @cached_property
    def grams(self) -> dict[tuple[str, str], list[Amount]]:
        """By act and drug. One drug is never converted into another."""
        found = defaultdict[tuple[str, str], list[Amount]](list)
        for row in (row for row in self.completed if act_of(row) in ("sale", "seizure")):
            together = "、".join(drugs_of(row)) or "?"
            for drug, weight in zip(self._drug_by_weight(row), row.sums["grams"], strict=True):
                found[act_of(row), drug or together].append(weight)
            if not row.sums["grams"]:
                found.setdefault((act_of(row), together), [])
        return dict(sorted(found.items()))

    def _drug_by_weight(self, row: Offence) -> Sequence[str | None]:
        """A person who types several of each gives them in the same order."""
        drugs, weights = drugs_of(row), row.sums["grams"]
        if len(drugs) == len(weights) and not row.corrected.isdisjoint(("drug", "grams")):
            return drugs
        return [drug_of(self.facts, weight, drugs) for weight in weights]

    def totals(self) -> list[Total]:
        return [
            Total(f"grams_{act}", in_yuan(g) if g else None, {"drug": drug}, unknown="not_weighed")
            for (act, drug), g in self.grams.items()
        ]

    def figures(self) -> dict[str, object]:
        weighed = [(*key, plain(in_yuan(g).value)) for key, g in self.grams.items() if g]
        return {
            name: {drug: grams for act, drug, grams in weighed if act == wanted}
            for name, wanted in (("grams_sold", "sale"), ("grams_seized", "seizure"))
        }

    def doubts(self) -> Iterator[Doubt]:
        yield from super().doubts()
        for row in (row for row in self.completed if act_of(row) != "sheltering"):
            if not row.sums["grams"] and "grams" not in row.corrected:
                yield Doubt.of("unweighed", row.span)
            elif row.sums["grams"] and {*self._drug_by_weight(row)} != {*drugs_of(row)}:
                yield Doubt.of("which_drug", row.span)
            elif row.times > 1 and not any(a.count for a in row.sums["grams"]):
                is_a_total = ALTOGETHER.search(self.facts.text(*row.parts))
                yield from () if is_a_total else [Doubt.of("weights_differ", row.span)]
        yield from self._retold()
        yield from self._untold_sale()
        seized = [
            a for row in self.completed if act_of(row) == "seizure" for a in row.sums["grams"]
        ]
        if len({amount.approximate for amount in seized}) > 1:  # A later weighing may cover both.
            yield Doubt.of("weights_differ", next(a.span for a in seized if a.approximate))
        known = set(self._known_weights())
        for weight in self._stated_weights():
            is_near = weight.approximate and any(agrees(weight, each) for each in known)
            if weight.value not in known and not is_near:
                yield Doubt.of("other_weight", weight.span)

    def _untold_sale(self) -> Iterator[Doubt]:
        """Where no sale was read, what a buyer got may stand among the drugs seized."""
        acts = {act_of(row) for row in self.rows}
        if "seizure" in acts and "sale" not in acts:
            signs = (
                span for r in self.rows for p in r.parts for span in self.reading.spans(_A_SALE, p)
            )
            yield from (Doubt.of("untold_sale", span) for span in islice(signs, 1))

    def _retold(self) -> Iterator[Doubt]:
        """The same weight for the same buyer, on no day of its own, may be the same sale."""
        seen = set[tuple[str, Decimal]]()
        for row in (row for row in self.completed if act_of(row) == "sale"):
            sold = {(to.text, a.value) for to in row.words["to_whom"] for a in row.sums["grams"]}
            if sold and sold <= seen and not row.when and not row.corrected:
                yield Doubt.of("twice", row.sums["grams"][0].span)
            seen |= sold
        for earlier, row in pairwise(self.completed):  # What was sold may be seized as well.
            weights, known = row.sums["grams"], {each.value for each in earlier.sums["grams"]}
            is_alike = drugs_of(row) == drugs_of(earlier) and not row.corrected
            if act_of(row) == "seizure" and is_alike and weights and weights[0].value in known:
                yield Doubt.of("twice", weights[0].span)

    def _known_weights(self) -> Iterator[Decimal]:
        """A court may add up a row, all that was sold, all of one drug, or everything."""
        yield from (amount.value for row in self.rows for amount in row.sums["grams"])
        yield from (in_yuan(row.sums["grams"]).value for row in self.rows)
        yield from (in_yuan(grams).value for grams in self.grams.values())
        for name in {"", *(name for key in self.grams for name in key)}:
            alike = (g for key, g in self.grams.items() if any(k.startswith(name) for k in key))
            yield in_yuan(amount for grams in alike for amount in grams).value

    def _stated_weights(self) -> Iterator[Amount]:
        """Outside the rows: in the facts that were read, a charge among them, or the reasoning."""
        first = self.rows[0].span[0] if self.rows else 0
        sections = (
            s
            for s in self.facts.judgment.sections
            if s.kind in ("reasoning", self.section) or (s.kind == "charge" and s.span[0] > first)
        )
        in_rows = set(
            self._scales.weights.within(*(p for e in self.every_episode for p in e.parts))
        )
        for weight in self._scales.weights.within(*(section.span for section in sections)):
            before, after = self.reading.before(weight.span[0]), self.reading.after(weight.span[1])
            is_a_limit = _A_LIMIT.search(before[-2:] + after[:2])
            is_past = "曾" in self.facts.sentence_before(weight.span[0])
            if weight not in in_rows and not (is_a_limit or is_past or NOT_NET.search(before)):
                yield weight

    @cached_property
    def _scales(self) -> Scales:
        return Scales(self.facts, self._roles.tried)

    @cached_property
    def _only_drug(self) -> dict[str, Passage]:
        every = drugs_in(self.facts.judgment.passages(*TOLD, "reasoning"), self.facts.drug_names)
        return every if len(every) == 1 else {}

    @cached_property
    def _roles(self) -> Roles:
        return Roles(self.facts)

    def _when_and_where(self, row: Offence, verb: Span, earlier: Sequence[Offence]) -> None:
        facts = self.facts
        since = max(s.span[0] for s in facts.judgment.sections if s.span[0] <= row.span[0])
        when = facts.dates.last_before(verb[1])
        if when and when.span[0] >= since:
            row.when = replace(when, inferred=when.inferred or when.span[0] < row.span[0])
        else:
            row.when = next(iter(facts.dates.within(*row.parts)), None)
        row.words["place"] = [
            words_at(self.reading, p.span) for p in facts.places.within(*row.parts)[:1]
        ]
        is_alike = earlier and act_of(earlier[-1]) == act_of(row)
        if not row.words["place"] and is_alike and not facts.dates.within(*row.parts):
            row.words["place"] = carried_over(earlier[-1].words["place"])
