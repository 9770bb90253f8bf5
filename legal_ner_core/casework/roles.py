"""Settle each person's part in a theft case from the whole document.

A model reads one sentence at a time, and learned mostly from the facts of cases, where nearly
everyone is a suspect or a victim and every sum is stolen.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from legal_ner_core.casework.loot import with_sums_corrected
from legal_ner_core.casework.names import mentions_of
from legal_ner_core.casework.people import TRIED_APART
from legal_ner_core.document import Entity, holds, in_reading_order
from legal_ner_core.text.reading import Reading

Entities = tuple[Entity, ...]

CAST = ("suspect", "victim")
_BYSTANDER = "person"

_TITLE_BEFORE = re.compile(
    "(?:(?P<suspect>被告人|罪犯|嫌疑人|同案[人犯]|伙同)|(?P<victim>[被受]害[人者]|失主|事主)"
    "|(?P<person>审判[长员]|陪审员|法官助理|书记员|检察[员官](?:助理)?|公诉人|辩护人|证人|鉴定人))"
    "）?(?:[^、人]{2,4}(?<!证言|陈述|供述|笔录|意见)、)*$"
)
_TITLE_AFTER = re.compile(f"(?P<suspect>{TRIED_APART})|(?P<person>的?证言)")
_LONGER_MASK = re.compile(r"某(?:[某甲乙丙丁戊己庚]|\d(?![\d年月日时元万次]))")


def set_apart(text: str, entities: Iterable[Entity]) -> tuple[Entities, Entities]:
    """The entities that stand, and as plain people those who have another part in the case."""
    reading = Reading(text)
    found = with_sums_corrected(reading, entities)
    mentions = _whole_mentions(reading, found)
    parts = _parts(_with_titles(reading, mentions))
    standing, others = [], []
    for entity in found:
        part = _titled(reading, entity) or parts.get(reading.part(entity.start, entity.end))
        if entity.label in CAST and part == _BYSTANDER:
            others.append(replace(entity, label=_BYSTANDER))
        else:
            standing.append(entity)
    settled = list(_settled(reading, mentions, parts, standing))
    return _with_people(standing, settled), tuple(others)


def titled_mentions(reading: Reading, entities: Sequence[Entity]) -> list[Entity]:
    """What `set_apart` goes by. Each has the normalised name, and the part that its title gives."""
    return _with_titles(reading, _whole_mentions(reading, entities))


def _whole_mentions(reading: Reading, entities: Sequence[Entity]) -> list[Entity]:
    """邵某 is not mentioned in 邵某某 or 邵某2."""
    mentions = mentions_of(reading, entities)
    return [m for m in mentions if not _LONGER_MASK.match(m.text[-1] + reading.after(m.end))]


def _titled(reading: Reading, person: Entity) -> str | None:
    title = _TITLE_BEFORE.search(reading.before(person.start))
    title = title or _TITLE_AFTER.match(reading.part(person.end, person.end + 20))
    return title.lastgroup if title else None


def _with_titles(reading: Reading, mentions: Sequence[Entity]) -> list[Entity]:
    return [replace(m, label=part) for m in mentions if (part := _titled(reading, m))]


def _parts(titled: Sequence[Entity]) -> dict[str, str]:
    """By name, where all its titles agree: two people may share a masked name."""
    titles = defaultdict(set)
    for mention in titled:
        titles[mention.text].add(mention.label)
    return {name: given.pop() for name, given in titles.items() if len(given) == 1}


def _settled(
    reading: Reading, mentions: Sequence[Entity], parts: dict[str, str], found: Sequence[Entity]
) -> Iterator[Entity]:
    """Every mention of those whom the model gave their titled part at least once.

    One that the model missed or miscast takes the score of the person's surest mention.
    """
    as_found = {entity.key: entity for entity in found}
    surest = {
        (reading.part(entity.start, entity.end), entity.label): entity.score
        for entity in sorted(found, key=lambda entity: entity.score or 0)
    }
    for mention in mentions:
        start, end, part = mention.start, mention.end, parts.get(mention.text)
        if part in CAST and (mention.text, part) in surest:
            inferred = Entity(
                start, end, part, reading.typed[start:end], surest[mention.text, part]
            )
            yield as_found.get(inferred.key, inferred)


def _with_people(found: Sequence[Entity], people: Sequence[Entity]) -> Entities:
    """A person may lie within an entity of another kind, and replaces whatever else overlaps."""
    person_at = {at: person for person in people for at in range(person.start, person.end)}

    def stays(entity: Entity) -> bool:
        met = {person_at[at] for at in range(entity.start, entity.end) if at in person_at}
        return all(entity.label not in CAST and holds(entity, person) for person in met)

    return tuple(in_reading_order([*filter(stays, found), *people]))
