"""Who may be named in public, by articles 8 to 11 of 法释〔2016〕19号."""

from collections.abc import Iterator
from enum import IntEnum

from legal_ner_core.judgment.model import Mention, Person
from legal_ner_core.judgment.titles import PROTECTED, Part
from legal_ner_core.text.pattern import Pattern


class Standing(IntEnum):
    """Of several that a person is given, the first counts."""

    MINOR = 1
    ON_TRIAL_OR_OFFICIAL = 2
    PROTECTED = 3
    PARTY = 4
    UNKNOWN = 5


_OFFICIALS = (Part.COUNSEL, Part.PROSECUTOR, Part.JUDGE, Part.CLERK, Part.COURT_STAFF)
_STANDINGS = {
    **dict.fromkeys((Part.DEFENDANT, *_OFFICIALS), Standing.ON_TRIAL_OR_OFFICIAL),
    **dict.fromkeys(PROTECTED, Standing.PROTECTED),
    **dict.fromkeys((Part.PARTY, Part.ACCOMPLICE, Part.AGENT, Part.OFFICER), Standing.PARTY),
}
# A name shown by mistake cannot be taken back, so an unknown person is masked.
_MASKED = (Standing.MINOR, Standing.PROTECTED, Standing.UNKNOWN)
_ALREADY_MASKED = Pattern("[某×x*]", finds={"贺某": "某"})


def reason_to_mask(person: Person) -> Standing | None:
    standing = _standing(person)
    is_a_name = standing != Standing.UNKNOWN or person.is_plausible
    return (
        standing
        if standing in _MASKED and is_a_name and not _ALREADY_MASKED.search(person.name)
        else None
    )


def _standing(person: Person) -> Standing:
    if person.is_minor:
        return Standing.MINOR
    if any(mention.confirmed and mention.label == "victim" for mention in person.mentions):
        return Standing.PROTECTED
    return min(
        (each for mention in person.mentions for each in _signs(mention)), default=Standing.UNKNOWN
    )


def _signs(mention: Mention) -> Iterator[Standing]:
    """A model's word can hide a name, but only a title or a person's word can show one."""
    yield from (_STANDINGS[part] for part in mention.parts if part in _STANDINGS)
    if mention.shared_part in _STANDINGS:  # The title of a list may not reach this far.
        yield Standing.PROTECTED if mention.shared_part in PROTECTED else Standing.PARTY
    if mention.label == "victim":
        yield Standing.PROTECTED
    if mention.label == "suspect" and mention.confirmed:
        yield Standing.PARTY
