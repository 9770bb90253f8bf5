"""Swap the names, courts and foods of a sentence, so that a model learns them by their context."""

import re
from collections.abc import Iterable
from random import Random

from legal_ner_core.training import fictional
from legal_ner_core.training.examples import Example

_FULL_NAME = re.compile(r"[^\W\d某x]{2,4}")
_DIVISION_NAME = re.compile("(?:^|(?<=[省市]))[^省市县区]{2,3}(?=[省市县区])")


class Swaps:
    def __init__(self, train: Iterable[Example]) -> None:
        mentions = {(e.label, x.text[e.start : e.end]) for x in train for e in x.entities}
        self._others = {
            wanted: sorted(text for label, text in mentions if label == wanted)
            for wanted in ("food", "ingredient")
        }

    def apply(self, example: Example, random: Random) -> Example:
        """Mentions that are equal stay equal. One that holds another entity is not swapped."""
        chosen: dict[str, str] = {}
        swapped = example
        for index, entity in enumerate(example.entities):
            old = example.text[entity.start : entity.end]
            new = chosen.setdefault(old, self._another(old, entity.label, random))
            moved = swapped.entities[index]
            swapped = swapped.replaced(moved.start, moved.end, new)
        return swapped

    def _another(self, mention: str, label: str, random: Random) -> str:
        if label == "person" and _FULL_NAME.fullmatch(mention):
            return fictional.person(random)
        if label == "judicial_body":
            return _DIVISION_NAME.sub(lambda _: fictional.place(random), mention)
        return random.choice(self._others[label]) if self._others.get(label) else mention
