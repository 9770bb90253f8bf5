"""Find a judgment's people anew, from what the masking model and the others say together."""

from collections.abc import Set
from dataclasses import replace

from legal_ner_core.document import Entity
from legal_ner_core.domains import kind_of
from legal_ner_core.judgment.introductions import follows_a_title, is_common
from legal_ner_core.judgment.model import Judgment, Person
from legal_ner_core.judgment.names import NAME
from legal_ner_core.judgment.people import with_people
from legal_ner_core.judgment.titles import PROTECTED
from legal_ner_core.masking.detectors.companies import is_before_a_business, is_before_a_trade
from legal_ner_core.masking.detectors.learned import NAME_TO_MASK, SURE, found_as
from legal_ner_core.text.names import SURNAME
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading, Span

_FAMILIAR = Pattern(f"[小老](?:{SURNAME})", finds=["老马"])
_LEAST_ALONE = 0.7
# Where the models differ on where a name ends, to cut it short is the worse mistake.
_USUAL_LENGTH, _BONUS = 3, 0.35


def with_a_second_opinion(judgment: Judgment) -> Judgment:
    second = {each.span: each for each in judgment.bystanders if each.label == NAME_TO_MASK}
    if not second and not any(found_as("trade_name", judgment, least=0)):
        return judgment
    reading, found = judgment.reading, (*judgment.bystanders, *judgment.entities)
    named = {at for span in second for at in range(*span)}
    people = [
        _joined(each, second.get(each.span))
        for each in found
        if kind_of(each.label) == "person" and not _is_overruled(reading, each, named)
    ]
    people += (replace(each, label="person") for each in second.values())
    people.sort(key=lambda each: -_trust(reading, each))
    others = (each for each in found if kind_of(each.label) != "person")
    again = with_people(replace(judgment, entities=(), bystanders=(*people, *others)))
    firms = {
        reading.text[max(0, name.start - 2) : name.end + 2]  # A model may take more for a name.
        for name in found_as("trade_name", judgment, least=0)
        if len(name) > 1 and is_before_a_business(reading.text, name.end)
    }
    kept = (p for p in again.people if not _is_a_firm(reading, p, firms, second.keys()))
    return replace(again, people=tuple(kept))


def _is_overruled(reading: Reading, entity: Entity, named: Set[int]) -> bool:
    """Only one model saw it, is unsure, and nothing else speaks for a name."""
    name = reading.passage(entity.span)
    is_backed = NAME.fullmatch(name.text) or _FAMILIAR.fullmatch(name.text) or follows_a_title(name)
    if is_backed or not named.isdisjoint(range(*entity.span)):
        return False
    return (entity.score or 1) < (SURE if is_common(name.text) else _LEAST_ALONE)


def _joined(entity: Entity, other: Entity | None) -> Entity:
    """Two models that agree are surer than either."""
    if other is None or entity.score is None:
        return entity
    return replace(entity, score=1 - (1 - entity.score) * (1 - (other.score or 0)))


def _trust(reading: Reading, entity: Entity) -> float:
    return (entity.score or 1) + _BONUS * (len(reading.part(*entity.span)) == _USUAL_LENGTH)


def _is_a_firm(reading: Reading, person: Person, firms: Set[str], named: Set[Span]) -> bool:
    """远帆 of 远帆物流 looks like a name. A title or the masking model may show that it is."""
    if not any(person.name in firm for firm in firms):
        return False
    ends = ((each, reading.index_span(*each.span)[1]) for each in person.mentions)
    alone = [
        mention
        for mention, end in ends
        if not any(is_before_a_trade(reading.text, at) for at in (end, end - 2))
    ]
    is_named = NAME.fullmatch(person.name) and any(each.span in named for each in person.mentions)
    is_protected = any(part in PROTECTED for each in person.mentions for part in each.parts)
    return not (
        (is_named and (alone or is_protected)) or any(m.parts or m.confirmed for m in alone)
    )
