"""Run a tagger over whole documents, and map what it finds back to the text as typed."""

from collections.abc import Sequence
from typing import Protocol

from legal_ner_core.document import Entity, with_inner, without_overlaps
from legal_ner_core.text.batches import batches_by_length
from legal_ner_core.text.normalize import Normalized
from legal_ner_core.text.sentences import Window, windows

BATCH_CHARACTERS = {"cpu": 1500, "cuda": 8000}


class SentenceTagger(Protocol):
    def predict(self, sentences: Sequence[str]) -> list[list[Entity]]: ...


def find_entities(
    tagger: SentenceTagger, texts: Sequence[str], device_type: str = "cpu"
) -> list[list[Entity]]:
    cut = [list(windows(text)) for text in texts]
    # Judgments repeat themselves, so each distinct window is read once.
    distinct = dict.fromkeys(window.content.text for document in cut for window in document)
    found: dict[str, list[Entity]] = {}
    for batch in batches_by_length(distinct, len, BATCH_CHARACTERS[device_type]):
        found.update(zip(batch, tagger.predict(batch), strict=True))
    return [_gather(text, document, found) for text, document in zip(texts, cut, strict=True)]


def as_typed(entity: Entity, within: Normalized, text: str) -> Entity:
    start, end = within.source_span(entity.start, entity.end)
    return Entity(start, end, entity.label, text[start:end], entity.score)


def _gather(text: str, document: list[Window], found: dict[str, list[Entity]]) -> list[Entity]:
    held = {}
    for window in document:
        for outer, inner in with_inner(found[window.content.text]).items():
            if outer.start < window.core.stop and outer.end > window.core.start:
                typed = as_typed(outer, window.content, text)
                held[typed] = [as_typed(entity, window.content, text) for entity in inner]
    # An entity that straddles two cores comes from both windows; the surer one stays.
    kept = without_overlaps(sorted(held, key=lambda entity: -(entity.score or 0)))
    return [entity for outer in kept for entity in (outer, *held[outer])]
