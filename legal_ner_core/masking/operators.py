"""What stands in a draft in the place of what must go."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from legal_ner_core.judgment.aliases import surname_of
from legal_ner_core.judgment.model import Person
from legal_ner_core.masking.detectors.companies import Company
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading, Span

_A_MASK = Pattern(r"(?<=(?P<it>.))某(?P<number>\d*)(?![某甲乙丙丁])", finds={"贺某1": "贺"})
_A_MASKED_FIRM = Pattern(r"某(?P<it>\d*)(?=[^，。\d]{0,8}公司)", finds={"某1食品公司": "1"})


@dataclass(frozen=True)
class Change:
    span: Span
    replacement: str  # Empty for a detail, which is deleted.
    kind: str  # One of a policy's kinds, or a kind that a person adds.


def masked(text: str, changes: Iterable[Change]) -> str:
    pieces, position = [], 0
    for change in changes:
        pieces += [text[position : change.span[0]], change.replacement]
        position = change.span[1]
    return "".join(pieces) + text[position:]


def plain_mask(reading: Reading, span: Span) -> str:
    """The surname and 某, or the initial of a name in Latin letters."""
    name = reading.passage(span)
    if name.text[0].isascii():
        return name.words[0].upper()
    surname = surname_of(name.text)
    return f"{name[name.text.index(surname) :][: len(surname)].words}某"


def masks_for(reading: Reading, people: Sequence[Person]) -> dict[str, str]:
    """By name. They are numbered where two people, or one masked before, would share one."""
    sharing, taken = defaultdict[str, dict[str, str]](dict), defaultdict[str, set[str]](set)
    for person in people:
        sharing[surname_of(person.name)][person.name] = plain_mask(reading, person.mentions[0].span)
    for match in reading.find(_A_MASK):
        taken[match["it"]].add(match["number"])
    masks = {}
    for surname, names in sharing.items():
        used = taken[surname[-1]]
        numbers = (number for number in map(str, count(1)) if number not in used)
        for name, mask in names.items():
            masks[name] = mask + (next(numbers) if len(names) > 1 or used else "")
    return masks


def masks_for_companies(reading: Reading, companies: Sequence[Company]) -> dict[str, str]:
    """某, which is numbered where two companies would otherwise read alike."""
    used = {match["it"] for match in reading.find(_A_MASKED_FIRM)}
    shared = Counter(kind for company in companies for kind in company.kinds)
    shared["公司"] += bool(used)
    numbers = (number for number in map(str, count(1)) if number not in used)
    return {
        company.name: "某" + (next(numbers) if any(shared[k] > 1 for k in company.kinds) else "")
        for company in companies
    }
