"""What stands in a draft in the place of what must go."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from legal_ner_core.judgment.model import Person
from legal_ner_core.text.names import COMPOUND_SURNAMES
from legal_ner_core.text.reading import Reading, Span


@dataclass(frozen=True)
class Change:
    span: Span
    replacement: str
    kind: str  # A `Standing` in lower case, a kind of detail, or a kind that a person adds.


def masked(text: str, changes: Iterable[Change]) -> str:
    pieces, position = [], 0
    for change in changes:
        pieces += [text[position : change.span[0]], change.replacement]
        position = change.span[1]
    return "".join(pieces) + text[position:]


def masks_for(reading: Reading, people: Sequence[Person]) -> dict[str, str]:
    """The surname and 某, numbered where two people, or one masked before, would share it."""
    sharing = defaultdict[str, dict[str, str]](dict)
    for person in people:
        length = 2 if person.name.startswith(COMPOUND_SURNAMES) and len(person.name) > 2 else 1
        typed = reading.passage(person.mentions[0].span).words
        sharing[person.name[:length]][person.name] = typed[:length]
    masks = {}
    for surname, names in sharing.items():
        taken = set(re.findall(f"{re.escape(surname)}某(\\d*)(?![某甲乙丙丁])", reading.text))
        numbered = len(names) > 1 or bool(taken)
        numbers = (number for number in map(str, count(1)) if number not in taken)
        for name, typed in names.items():
            masks[name] = f"{typed}某{next(numbers) if numbered else ''}"
    return masks
