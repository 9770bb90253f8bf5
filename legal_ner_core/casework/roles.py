"""Set aside the judges, lawyers and witnesses that a theft model takes for suspects or victims."""

import re
from collections.abc import Iterable
from dataclasses import replace

from legal_ner_core.document import Entity
from legal_ner_core.text.reading import Reading

Entities = tuple[Entity, ...]

_TITLED_OTHERWISE = re.compile(
    "(?:审判[长员]|陪审员|法官助理|书记员|检察[员官](?:助理)?|公诉人|辩护人|证人|鉴定人)"
    "(?:[^、人]{2,4}、)*$"
)


def set_apart(text: str, entities: Iterable[Entity]) -> tuple[Entities, Entities]:
    """The entities that stand, and as plain people those whose title gives them another part.

    The models learned only the facts of cases, where nearly everyone is a suspect or a victim.
    """
    reading = Reading(text)
    standing, others = [], []
    for entity in entities:
        is_cast = entity.label in ("suspect", "victim")
        if is_cast and _TITLED_OTHERWISE.search(reading.before(entity.start)):
            others.append(replace(entity, label="person"))
        else:
            standing.append(entity)
    return tuple(standing), tuple(others)
