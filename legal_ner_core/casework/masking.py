"""A draft for publication, by articles 8 to 11 of 法释〔2016〕19号. A person must check it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from legal_ner_core.casework.names import mentions_of, plausible_names
from legal_ner_core.casework.particulars import particulars_in
from legal_ner_core.casework.people import Standing, is_masked_already, standings
from legal_ner_core.document import Entity, without_overlaps
from legal_ner_core.text.names import COMPOUND_SURNAMES
from legal_ner_core.text.reading import Reading, Span

NAME, DELETION = "name", "deletion"  # The labels of what a person adds.


@dataclass(frozen=True)
class Change:
    span: Span
    replacement: str
    kind: str  # A `Standing` in lower case, a kind of particular, NAME or DELETION.


def changes_for(
    text: str, entities: Sequence[Entity], added: Sequence[Entity] = ()
) -> list[Change]:
    """`entities` come in order of trust. A name in `added` is masked wherever it stands."""
    reading = Reading(text)
    named = [Entity(e.start, e.end, "person") for e in added if e.label == NAME]
    mentions = mentions_of(reading, [*named, *entities])
    plausible = plausible_names(mentions, entities)
    kinds = {
        name: standing.name.lower()
        for name, standing in standings(reading, mentions).items()
        if standing.is_masked and not is_masked_already(name)
        if standing != Standing.UNKNOWN or name in plausible
    }
    kinds |= {reading.part(entity.start, entity.end): NAME for entity in named}
    hidden = [mention for mention in mentions if mention.text in kinds]
    masks = _masks(reading, hidden)
    wanted = [
        *(entity for entity in added if entity.label == DELETION),
        *sorted(particulars_in(reading, entities), key=lambda e: e.start - e.end),
        *(Entity(m.start, m.end, kinds[m.text], masks[m.text]) for m in hidden),
    ]
    return [
        Change((e.start, e.end), "" if e.label == DELETION else e.text, e.label)
        for e in without_overlaps(wanted)
    ]


def masked(text: str, changes: Iterable[Change]) -> str:
    pieces, position = [], 0
    for change in changes:
        pieces += [text[position : change.span[0]], change.replacement]
        position = change.span[1]
    return "".join(pieces) + text[position:]


def _masks(reading: Reading, mentions: Sequence[Entity]) -> dict[str, str]:
    """The surname and 某, numbered where two people, or one masked before, would share it."""
    sharing = defaultdict[str, dict[str, str]](dict)
    for mention in mentions:
        length = 2 if mention.text.startswith(COMPOUND_SURNAMES) and len(mention.text) > 2 else 1
        typed = "".join(reading.typed[mention.start : mention.end].split())
        sharing[mention.text[:length]].setdefault(mention.text, typed[:length])
    masks = {}
    for surname, people in sharing.items():
        taken = set(re.findall(f"{re.escape(surname)}某(\\d*)(?![某甲乙丙丁])", reading.text))
        numbered = len(people) > 1 or bool(taken)
        numbers = (number for number in map(str, count(1)) if number not in taken)
        for name, typed in people.items():
            masks[name] = f"{typed}某{next(numbers) if numbered else ''}"
    return masks
