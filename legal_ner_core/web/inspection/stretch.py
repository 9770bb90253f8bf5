"""The characters that a figure shows: a stretch of those that the model read."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from legal_ner_core.document import Entity
from legal_ner_core.explanation import Explanation


@dataclass(frozen=True)
class Stretch:
    """Figures place a character by its slot, so that repeated ones keep their own rows."""

    model: str
    explanation: Explanation
    offsets: list[int]  # Into the typed sentence, one for each slot.
    chosen: int  # The offset of the character that the visitor picked.

    @property
    def characters(self) -> list[str]:
        return [self.explanation.sentence[offset] for offset in self.offsets]

    def whole(self) -> "Stretch":
        return replace(self, offsets=np.flatnonzero(self.explanation.read).tolist())

    def entities(self) -> Iterator[tuple[Entity, int, int]]:
        """Those that reach into the stretch, each with the first and the last slot that it has."""
        for entity in self.explanation.entities:
            first, after = (bisect_left(self.offsets, at) for at in (entity.start, entity.end))
            if first < after:
                yield entity, first, after - 1

    def holds(self, entity: Entity) -> bool:
        return self.offsets[0] <= entity.start and entity.end - 1 <= self.offsets[-1]

    def numbers(self, **values: Any) -> dict[str, Any]:
        return {
            "model": self.model,
            "offsets": self.offsets,
            "characters": self.characters,
            **values,
        }
