"""Tell which deal the words of a seizure, a weighing or a laboratory concern."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from legal_ner_core.charges.drug_acts import (
    ACT,
    CLOSING,
    LOOKING_BACK,
    Deal,
    has_weight,
    is_another_drug,
)
from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.samples import marks_in
from legal_ner_core.charges.traders import is_a_buyer
from legal_ner_core.judgment.values.weights import weights_in
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage, Reading, Span

_WHAT_WAS_SOLD = Pattern(
    "(?<!用于|准备)(?<!未)(?:交易|购买|购得|贩卖|出售|买来)的|^(?:[^在从]*|[^从]*当场.*)用于交易的"
    "|卖给[其他]的|所(?:贩卖|购|售)|刚[^，]{0,12}[购买]",
    finds=["交易的"],
    ignores=["用于贩卖的"],
)
_A_HIDING_PLACE = Pattern(
    "[在从自于](?!现场|交易)|身上|随身|住[处所]|家中|另|还|又|其余|剩|搜查", finds=["身上"]
)
_THAT_PACKET = Pattern(r"[获押缴出到将]该[\d一两二三]*小?[包袋颗粒]", finds=["获该袋"])
_ONLY_A_WEIGHT = Pattern(r"[\d.]+(?:克|g).?", finds=["0.09克；"])
_THE_SAME = Pattern("[上前]述|该|全部|涉案|毒品[、和及]$", finds=["上述"])
_ALREADY_SEIZED = Pattern("(?:[查缴起搜]获|扣押|查扣|收缴)的", finds=["查获的"])


@dataclass
class Tracing:
    """Looks back over the deals that were read so far."""

    facts: Facts
    deals: Sequence[Deal]

    def is_retold(self, piece: Passage, is_examining: bool) -> bool:
        """Whether words of seizing only refer to what was seized before."""
        is_elsewhere = _A_HIDING_PLACE.search(piece.text)
        is_same = _THE_SAME.match(piece.text) and not has_weight([piece])
        is_known = _ALREADY_SEIZED.search(piece.text) and not self._is_his_stock(piece)
        return bool(is_known or ((is_examining or is_same) and not is_elsewhere))

    def _is_his_stock(self, piece: Passage) -> bool:
        """What was found on the seller may first be told where it is weighed."""
        holders = {mention.name for mention in self.facts.mentions.within(piece.span)}
        is_first = bool(self.deals) and self.deals[-1].act == "sale"
        return is_first and bool(holders) and holders <= self.facts.tried and "从" in piece.text

    def sale_seized(self, piece: Passage, nearby: Sequence[Passage]) -> Deal | None:
        """What is seized just after a sale, and from no hiding place, is what was sold."""
        last = self.deals[-1] if self.deals and self.deals[-1].act == "sale" else None
        lead = self.facts.sentence_before(piece.span[0]).rstrip("，").rpartition("，")[2]
        since = piece.text if ACT.search(lead) or CLOSING.search(lead) else lead + piece.text
        sold = _grams_in(self.facts.reading, last.parts[-20:]) if last else set()
        seized = _grams_in(self.facts.reading, [each.span for each in nearby])
        is_another = sold and seized and sold.isdisjoint(seized)
        is_the_same = _THE_SAME.search(piece.text) or not is_another
        is_at_hand = not _A_HIDING_PLACE.search(since) or _THAT_PACKET.search(piece.text)
        if last and is_the_same and is_at_hand:
            return last
        return self._sale_that_gave(piece)

    def _sale_that_gave(self, piece: Passage) -> Deal | None:
        """What the police take from a buyer is what he was sold."""
        sales = [deal for deal in self.deals[-LOOKING_BACK:] if deal.act == "sale"]
        if not sales or _WHAT_WAS_SOLD.search(piece.text):
            return sales[-1] if sales else None
        named = self.facts.mentions.within(*sales[-1].parts[:20])
        sellers = {m.name for m in named} & self.facts.tried
        buyers = {m.name for m in named if is_a_buyer(self.facts.reading, m)}
        others = {m.name for m in named} - sellers if sellers else set()
        holders = self.facts.mentions.within(piece.span)
        return sales[-1] if holders and holders[-1].name in (buyers | others) - sellers else None

    def _marked(self, piece: Passage, deals: Sequence[Deal]) -> Deal | None:
        """The one deal that has the sample, the tablets or the weight that a piece names."""

        def marks(*parts: Span) -> set[object]:
            return {*marks_in(self.facts.text(*parts)), *_grams_in(self.facts.reading, parts)}

        own = marks(piece.span)
        marked = [deal for deal in deals if own and own & marks(*deal.parts[-20:])]
        return marked[0] if len(marked) == 1 else None

    def examined(
        self, piece: Passage, current: Deal | None, drug: str | None, is_weighed: bool
    ) -> Deal:
        """The deal that a laboratory's words concern."""
        recent = self.deals[-LOOKING_BACK:]
        if deal := self._sale_that_gave(piece) or self._marked(piece, recent):
            return deal
        if current and _ONLY_A_WEIGHT.fullmatch(piece.text):
            return current
        alike = [deal for deal in recent if not is_another_drug(drug, deal)]
        if drug and len(alike) == 1 and alike[0].drug and not alike[0].is_weighed:
            return alike[0]
        if current and current.act == "sale" and current.drug and not (drug or current.is_weighed):
            return current
        held = [d for d in recent if d.act == "seizure"] or [d for d in recent if d.act == "sale"]
        fitting = [deal for deal in held or recent if not is_another_drug(drug, deal)]
        waiting = [deal for deal in fitting if not deal.is_weighed]
        if current and not (is_weighed and current.is_weighed and waiting):
            if not is_another_drug(drug, current) and (current in fitting or not is_weighed):
                return current
            if current.act == "sale" and not current.is_weighed and not drug:
                return current
        if is_weighed and waiting:
            return waiting[0] if waiting[0].act == "seizure" else waiting[-1]
        return (fitting or held or recent)[-1]


def _grams_in(reading: Reading, parts: Sequence[Span]) -> set[Decimal]:
    return {weight.value for part in parts for weight in weights_in(reading, part)}
