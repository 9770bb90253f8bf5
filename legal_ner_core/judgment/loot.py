"""Correct a theft model's sums where their clause says what they are."""

from collections.abc import Iterable
from dataclasses import replace

from legal_ner_core.document import Entity
from legal_ner_core.domains import kind_of
from legal_ner_core.judgment.values.amounts import amounts_in
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading, Span

_CASH = "现金"
_BEFORE_A_FINE = Pattern(
    "(?:罚金|[处并]以?罚款)(?:人民币|[共合]?计|[各为])*$",
    finds={"并处罚金人民币": "罚金人民币"},
    ignores=["为缴罚金窃得"],
)
_BEFORE_STOLEN_CASH = Pattern(
    f"(?:[盗窃偷][得走取]|盗窃)[^卖售销分换兑当押获]*{_CASH}(?:人民币|[共合]?计|约)*$",
    finds=["窃得手机及现金"],
    ignores=["将窃得的手机卖得现金"],
)
_UNSURE = 0.5  # The score of cash that the model missed, so that a clerk checks it first.


def with_sums_corrected(reading: Reading, entities: Iterable[Entity]) -> list[Entity]:
    """A fine is no loot, and cash that was stolen is stolen money."""
    found = list(entities)
    fined, cash = set[int](), list[Span]()
    for amount in amounts_in(reading):
        before = reading.before(amount.span[0])
        if _BEFORE_A_FINE.search(before):
            fined.update(range(*amount.span))
        elif _BEFORE_STOLEN_CASH.search(before):
            cash.append(_from_cash(reading, amount.span))
    stolen = {at for span in cash for at in range(*span)}
    labelled = {at for entity in found for at in range(entity.start, entity.end)}
    missed = [
        Entity(start, end, "stolen_money", reading.typed[start:end], _UNSURE)
        for start, end in cash
        if labelled.isdisjoint(range(start, end))
    ]
    return missed + [
        replace(e, label="stolen_money") if e.label == "proceeds" and _touches(e, stolen) else e
        for e in found
        if not (kind_of(e.label) == "sum" and _touches(e, fined))
    ]


def _from_cash(reading: Reading, amount: Span) -> Span:
    start, end = reading.index_span(*amount)
    return reading.typed_span(reading.text.rindex(_CASH, 0, start), end)


def _touches(entity: Entity, offsets: set[int]) -> bool:
    return not offsets.isdisjoint(range(entity.start, entity.end))
