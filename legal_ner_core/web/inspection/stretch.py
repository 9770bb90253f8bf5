"""The characters that a figure shows: a stretch of those that the model read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from legal_ner_core.document import Entity
from legal_ner_core.explanation import Explanation


@dataclass(frozen=True)
class Stretch:
    """Figures place a character by its slot, so that repeated ones keep their own rows."""

    explanation: Explanation
    offsets: list[int]  # Into the typed sentence, one for each slot.
    chosen: int  # The offset of the character that the visitor picked.

    @property
    def characters(self) -> list[str]:
        return [self.explanation.sentence[offset] for offset in self.offsets]

    def whole(self) -> "Stretch":
        return Stretch(
            self.explanation, np.flatnonzero(self.explanation.read).tolist(), self.chosen
        )

    def entities(self) -> Iterator[tuple[Entity, int, int]]:
        """Those that lie within the stretch, each with its first and its last slot."""
        for entity in self.explanation.entities:
            if entity.start in self.offsets and entity.end - 1 in self.offsets:
                yield entity, self.offsets.index(entity.start), self.offsets.index(entity.end - 1)

    def numbers(self, **values: Any) -> dict[str, Any]:
        return {"offsets": self.offsets, "characters": self.characters, **values}
