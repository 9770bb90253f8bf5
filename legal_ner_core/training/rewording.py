"""Give a sentence other mentions and phrases, so that a model learns more than stock wording."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random

from legal_ner_core.document import Entity
from legal_ner_core.training import fictional
from legal_ner_core.training.examples import Example

_MADE_UP = tomllib.loads(Path(__file__).with_name("made_up.toml").read_text("utf-8"))
_NUMBERS = {"year": (1998, 2026), "month": (1, 12), "day": (1, 28), "number": (1, 999)}
_COINED = {
    "name": fictional.place,
    "person": fictional.person,
    "surname": fictional.surname,
    "letter": fictional.given_character,
}
_PART = re.compile(r"{(\w+)}")


class Rewording:
    """A new mention is made up, or is another of its label: from training, or from `words`."""

    def __init__(
        self, domain: str, train: Iterable[Example], words: Mapping[str, Sequence[str]]
    ) -> None:
        self._templates: dict[str, str] = _MADE_UP["mentions"].get(domain, {})
        self._words = words
        seen = defaultdict(set)
        for example in train:
            for entity in filter(example.stands_alone, example.entities):
                seen[entity.label].add(example.text[entity.start : entity.end])
        self._seen = {label: sorted(mentions) for label, mentions in seen.items()}
        rows = [row.split() for row in _MADE_UP["synonyms"].get(domain, ())]
        self._synonyms = {phrase: row for row in rows for phrase in row if len(phrase) > 1}
        self._phrase = re.compile("|".join(sorted(self._synonyms, key=len, reverse=True)) or "(?!)")

    def apply(self, example: Example, random: Random) -> Example:
        """Change about half of its mentions and phrases."""
        for entity in sorted(filter(example.stands_alone, example.entities), key=lambda e: -e.end):
            if random.random() < 0.5 and (mention := self._another(entity, random)):
                example = example.replaced(entity.start, entity.end, mention)
        for match in reversed(list(self._phrase.finditer(example.text))):
            start, end = match.span()
            outside = not any(e.start < end and start < e.end for e in example.entities)
            if outside and random.random() < 0.5:
                example = example.replaced(start, end, random.choice(self._synonyms[match[0]]))
        return example

    def _another(self, entity: Entity, random: Random) -> str | None:
        templates, listed = self._templates.get(entity.label), self._words.get(entity.label)
        if not (templates or listed):
            return None
        if listed and random.random() < 0.35:
            return random.choice(listed)
        if templates and random.random() < 0.75:
            return made_up(templates, random)
        return random.choice(self._seen.get(entity.label) or [""])


def made_up(choices: str, random: Random, parts: Mapping[str, str] = _MADE_UP["parts"]) -> str:
    """One of the choices, with each of its parts filled in. `parts` adds to those of the file."""

    def part(match: re.Match[str]) -> str:
        if (name := match[1]) in _NUMBERS:
            return str(random.randint(*_NUMBERS[name]))
        if name in _COINED:
            return _COINED[name](random)
        return made_up(parts.get(name) or _MADE_UP["parts"][name], random, parts)

    return _PART.sub(part, random.choice(choices.split())).replace("∅", "")
