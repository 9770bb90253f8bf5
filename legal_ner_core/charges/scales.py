"""Read the grams and the price of one row of the drug table."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from legal_ner_core.charges.drug_acts import ACT
from legal_ner_core.charges.episodes import times_in
from legal_ner_core.charges.facts import Facts, Located
from legal_ner_core.charges.rows import Offence
from legal_ner_core.charges.samples import is_of_a_sample_in
from legal_ner_core.charges.traders import BUYING, is_bought_from_a_defendant
from legal_ner_core.charges.weighing import IN_A_LIST, drug_of
from legal_ner_core.judgment.values.amounts import Amount, in_yuan
from legal_ner_core.judgment.values.drugs import EXAMINED, PROPER_NAME
from legal_ner_core.judgment.values.numerals import SMALL_NUMBER, value_of
from legal_ner_core.judgment.values.weights import weights_in
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading

ALTOGETHER = Pattern("(?:[共合总累]计|[共总]净?重|共)[^、]*$", finds=["共计"])
NOT_NET = Pattern(
    r"(?:[毛皮]重|[含连带]外?(?:包装|袋|皮|瓶|盒)|[连带]包|包装[袋物纸盒]?(?=共?重)|取样|抽样|折[合算]|相当于)"
    r"(?:(?!净重)[^，、\d]){0,6}$",
    finds=["毛重", "含袋总重", "包装袋重"],
    ignores=["除去包装袋重新称量净重"],
)
_A_SAMPLE = Pattern(
    "(?:[提抽留称]取|取出?)[^、_]{0,6}_[^、]{0,4}(?:送[检鉴]|检[材验样]|鉴定|样[品本]|化验)",
    finds=["提取_送检"],
)
_USED_UP = Pattern("(?:自己|自行|本人|已)吸食[^，、]{0,6}$", finds=["自己吸食"])
_AMONG_THEM = Pattern("其中(?!均?[检含])", finds=["其中"], ignores=["其中检出"])
_EACH = Pattern("每小?[包袋次粒颗][^，、]{0,8}$|各[^，、]{0,4}$", finds=["每包重"])
_TO_EACH = Pattern(
    "(?P<it>[向给][^，。]{2,30}?)(?:每人|各)(?![种类自地处])[^，、]{0,16}$",
    finds={"向温禾、陆云各贩卖冰毒": "向温禾、陆云"},
)
_PACKETS = Pattern(f"(?P<it>{SMALL_NUMBER})小?[包袋粒颗次]", finds={"3小包": "3"})
_EACH_TIME = Pattern("每次[^，]{0,6}$", finds=["每次收取"])
_PER_GRAM = Pattern("每克[^，]{0,6}$", finds=["每克"])
_A_GRAM = Pattern("[/每一]克", finds=["/克"])
_NO_PRICE = Pattern("[查缴]获|扣押|收缴|罚|好处|获利|报酬|路费|车费|每", finds=["扣押"])
_FROM_UPSTREAM = Pattern("[向从](?:其?上[家线游]|他人)|购[进入回]", finds=["从上家", "购进"])
_HIS_OWN = Pattern("[另余剩藏]|身上|随身|住[处所]|家中|车[内上]|丢弃|未[出售卖]", finds=["随身"])
_LEAST_SHARE_WEIGHED = Decimal("0.4")  # Of what was agreed. Less is likely another packet.
_NO_DRUG = Pattern("未检[测验]?[出见]|不含", finds=["未检出"])


@dataclass
class Scales:
    facts: Facts
    tried: Collection[str]  # The defendants' names.

    @property
    def reading(self) -> Reading:
        return self.facts.reading

    @cached_property
    def weights(self) -> Located[Amount]:
        return Located(w for w in weights_in(self.reading) if self.facts.stands(w.span))

    def weigh(self, row: Offence) -> None:
        every = self.weights.within(*row.parts)
        own = [weight for weight in every if not self._is_his_purchase(weight)]
        own = [w for w in own if not _USED_UP.search(self.reading.before(w.span[0]))]
        if every and not own and act_of(row) == "sale":
            row.doubt("grams", "weights_differ", every[0].span)
        by_drug = defaultdict[str | None, list[Amount]](list)
        for weight in filter(None, (self._net(row, w) for w in own or every)):
            by_drug[drug_of(self.facts, weight, drugs_of(row))].append(weight)
        together = by_drug.pop(None, []) if len(by_drug) > 1 else []
        counted = [weight for each in by_drug.values() for weight in self._counted(row, each)]
        for weight in (w for w in together if w.value != in_yuan(counted).value):
            row.doubt("grams", "weights_differ", weight.span)
        row.sums["grams"] = self._without_the_harmless(row, sorted(counted, key=lambda w: w.span))

    def _counted(self, row: Offence, weights: Sequence[Amount]) -> list[Amount]:
        """What was weighed counts, rather than what was agreed. A total of parts is not added."""
        counted, total, is_by_scales = list[Amount](), Decimal(0), False
        agreed, parts = list[Amount](), list[Amount]()
        for weight in weights:
            sentence = self.facts.sentence_before(weight.span[0], "。")
            is_weighed = "净重" in sentence or bool(EXAMINED.search(sentence))
            between = self.facts.text((counted[-1].span[1], weight.span[0])) if counted else ""
            is_listed = between.startswith(("、", "和", "及")) and "。" not in between
            if is_weighed and not (is_by_scales or is_listed):
                agreed, counted, total, is_by_scales = counted, [], Decimal(0), True
            is_a_total = ALTOGETHER.search(self.reading.before(weight.span[0]))
            is_further = is_weighed and not is_a_total and weight.value != total
            is_again = "。" in between and any(weight.value == each.value for each in counted)
            is_a_part = _AMONG_THEM.search(between) and weight.value < total
            parts += [weight] * bool(is_a_part)
            if is_again or is_a_part:
                continue
            if counted and is_further and not is_listed and act_of(row) == "sale":
                self._check_further(row, weight)
            if not counted or is_listed or is_further:
                counted.append(weight)
                total += weight.value
            elif weight.value != total:
                row.doubt("grams", "weights_differ", weight.span)
        if agreed and not _LEAST_SHARE_WEIGHED < total / (in_yuan(agreed).value or 1) < 2:
            row.doubt("grams", "weights_differ", agreed[0].span)
        if parts and act_of(row) == "sale" and in_yuan(parts).value != total:
            row.doubt("grams", "sold_or_held", parts[0].span)
        return counted

    def _check_further(self, row: Offence, weight: Amount) -> None:
        """A sale's second weighed packet may be the seller's own stock."""
        clause = self.reading.before(weight.span[0])
        if _HIS_OWN.search(clause) or any(name in clause for name in self.tried):
            row.doubt("grams", "sold_or_held", weight.span)

    def _is_his_purchase(self, amount: Amount) -> bool:
        """A dealer's stock, and what he paid for it, is not what he sold."""
        start, end = amount.span
        before, after = self.reading.before(start), self.reading.after(end)
        clause = self.reading.passage((max(0, start - len(before)), end + len(after)))
        named = self.facts.mentions.within(clause.span)
        is_his = (named and named[0].name in self.tried) or _FROM_UPSTREAM.search(clause.text)
        is_bought = BUYING.search(clause.text) and not ACT.search(clause.text)
        return bool(is_his and is_bought) and not is_bought_from_a_defendant(self.facts, clause)

    def _without_the_harmless(self, row: Offence, counted: list[Amount]) -> list[Amount]:
        """A laboratory may find no drug in a packet."""
        for found in (span for part in row.parts for span in self.reading.spans(_NO_DRUG, part)):
            clause = (found[0] - len(self.reading.before(found[0])), found[0])
            above = (clause[0] - 1 - len(self.reading.before(max(0, clause[0] - 1))), clause[0])
            sampled = [
                w for w in counted if is_of_a_sample_in(self.facts, w.span, self.facts.text(clause))
            ]
            told = self.weights.within(clause) or sampled or self.weights.within(above)
            harmless = {weight.value for weight in told}
            if len(harmless) != 1 or harmless.isdisjoint(amount.value for amount in counted):
                row.doubt("grams", "no_drug_found", found)
            counted = [amount for amount in counted if amount.value not in harmless]
        return counted

    def _net(self, row: Offence, weight: Amount) -> Amount | None:
        """Without the wrapping, and for all the packets."""
        before = self.reading.before(weight.span[0])
        if _A_SAMPLE.search(f"{before}_{self.reading.after(weight.span[1])}"):
            return None
        each = _TO_EACH.search(before)
        if each and (buyers := len(IN_A_LIST.split(each["it"]))) > 1:
            times = Decimal(buyers * times_in(before))
            return replace(weight, value=weight.value * times, count=times)
        if not _EACH.search(before):
            return None if NOT_NET.search(before) else weight
        if packets := list(_PACKETS.finditer(self.facts.sentence_before(weight.span[0], "。"))):
            count = value_of(packets[-1]["it"])
            return replace(weight, value=weight.value * count, count=count)
        row.doubt("grams", "other_weight", weight.span)
        return None

    def price(self, row: Offence) -> list[Amount]:
        grams = in_yuan(row.sums["grams"]).value
        for amount in self.facts.amounts.within(*row.parts):
            before = self.reading.before(amount.span[0])
            if _PER_GRAM.search(before) or _A_GRAM.match(self.reading.after(amount.span[1])):
                return [replace(amount, value=amount.value * grams, count=grams)] if grams else []
            if _EACH_TIME.search(before):
                return [replace(amount, value=amount.value * row.times, count=Decimal(row.times))]
            is_apiece = self.reading.after(amount.span[1]).startswith(("每", "/"))
            if not (is_apiece or _NO_PRICE.search(before)) and not self._is_his_purchase(amount):
                return [amount]
        return []


def drugs_of(row: Offence) -> list[str]:
    return [PROPER_NAME.get(words.text.lower(), words.text) for words in row.words["drug"]]


def act_of(row: Offence) -> str:
    return "".join(words.text for words in row.words["act"])
