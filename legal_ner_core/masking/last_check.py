"""Search what is about to be handed over for the names and numbers that were masked."""

from collections.abc import Iterable, Sequence

from legal_ner_core.judgment.introductions import is_common
from legal_ner_core.judgment.model import Judgment
from legal_ner_core.masking.detectors.numbers import KINDS, SHORTEST, places_of_numbers
from legal_ner_core.masking.operators import Change
from legal_ner_core.text.normalize import fold
from legal_ner_core.text.words import WordMatcher


class Originals:
    def __init__(self) -> None:
        self._names, self._numbers, self._allowed = set[str](), set[str](), set[str]()

    def note(self, judgment: Judgment, made: Sequence[Change], kept: Iterable[str]) -> None:
        """A name that is an everyday word, such as 高兴, proves nothing where it is found."""
        gone = {judgment.reading.part(*change.span): change.kind for change in made}
        names = {person.name for person in judgment.people if person.is_plausible}
        own = {words for words, kind in gone.items() if words in names or kind == "listed"}
        self._names |= {name for name in own if len(name) > 1 and not is_common(name)}
        numbers = (words for words, kind in gone.items() if kind in KINDS)
        self._numbers |= {_bare(number) for number in numbers if len(number) >= SHORTEST}
        self._allowed |= {*map(_bare, kept), *(names - gone.keys())}

    def left_in(self, text: str) -> set[str]:
        """But not within what may stay, as 贺明 is within the judge's name 贺明远."""
        text = _bare(text)
        found = [
            *WordMatcher(list(self._names)).spans(text),
            *places_of_numbers(text, self._numbers),
        ]
        reach: dict[int, int] = {}
        for start, end in WordMatcher(list(self._allowed - {""})).spans(text) if found else ():
            reach |= {at: max(end, reach.get(at, 0)) for at in range(start, end)}
        return {text[start:end] for start, end in found if reach.get(start, 0) < end}


def _bare(text: str) -> str:
    return "".join(map(fold, text)).replace("_", "")
