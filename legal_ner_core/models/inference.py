"""Run taggers over whole documents, and map what they find back to the text as typed."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any, Protocol

from legal_ner_core.document import Entity, with_inner, without_overlaps
from legal_ner_core.text.batches import batches_by_length
from legal_ner_core.text.normalize import Normalized
from legal_ner_core.text.sentences import Window, windows

BATCH_CHARACTERS = {"cpu": 1500, "cuda": 8000}

Spans = Sequence[tuple[int, int]]
Encoded = Mapping[str, Any]  # Each sentence's states, [n, width].
Found = dict[str, list[Entity]]  # By the window's text.


class SentenceTagger(Protocol):
    def predict(self, sentences: Sequence[str]) -> list[list[Entity]]: ...


class Head(ABC):
    """A tagger that can read what the encoder of another has computed."""

    @abstractmethod
    def shares_encoder_with(self, other: SentenceTagger) -> bool: ...

    @abstractmethod
    def encode(self, sentences: Sequence[str]) -> Encoded: ...

    @abstractmethod
    def predict_encoded(self, sentences: Sequence[str], encoded: Encoded) -> list[list[Entity]]: ...


def find_entities(
    tagger: SentenceTagger, texts: Sequence[str], device_type: str = "cpu"
) -> list[list[Entity]]:
    return find_together([(tagger, None)], texts, device_type)[0]


def find_together(
    readers: Sequence[tuple[SentenceTagger, Sequence[Spans] | None]],
    texts: Sequence[str],
    device_type: str = "cpu",
) -> list[list[list[Entity]]]:
    """For each tagger, each text's entities: in the sentences that touch its spans, or in all."""
    cut = [list(windows(text)) for text in texts]
    read = [cut if spans is None else list(map(_touching, cut, spans)) for _, spans in readers]
    # Judgments repeat themselves, so each distinct window is read once.
    wanted: dict[SentenceTagger, Found] = {tagger: {} for tagger, _ in readers}
    for (tagger, _), documents in zip(readers, read, strict=True):
        wanted[tagger] |= {w.content.text: [] for document in documents for w in document}
    for group in _by_encoder(list(wanted)):
        _fill({tagger: wanted[tagger] for tagger in group}, BATCH_CHARACTERS[device_type])
    return [
        [_gather(text, each, wanted[tagger]) for text, each in zip(texts, documents, strict=True)]
        for (tagger, _), documents in zip(readers, read, strict=True)
    ]


def as_typed(entity: Entity, within: Normalized, text: str) -> Entity:
    start, end = within.source_span(entity.start, entity.end)
    return Entity(start, end, entity.label, text[start:end], entity.score)


def _touching(document: list[Window], spans: Spans) -> list[Window]:
    ordered = sorted(span for span in spans if span[0] < span[1])
    furthest = list(accumulate((end for _, end in ordered), max))

    def touches(window: Window) -> bool:
        start, end = window.content.source_span(0, len(window.content.text))
        first = bisect_right(furthest, start)  # The first span that ends past the window's start.
        return first < len(ordered) and ordered[first][0] < end

    return list(filter(touches, document))


def _by_encoder(taggers: Sequence[SentenceTagger]) -> list[list[SentenceTagger]]:
    groups: list[list[SentenceTagger]] = []
    for tagger in taggers:
        alike = (g for g in groups if isinstance(tagger, Head) and tagger.shares_encoder_with(g[0]))
        if group := next(alike, None):
            group.append(tagger)
        else:
            groups.append([tagger])
    return groups


def _fill(wanted: Mapping[SentenceTagger, Found], batch_characters: int) -> None:
    """The taggers have one encoder, which passes once over each window that any of them wants."""
    first = next(iter(wanted))
    distinct = dict.fromkeys(sentence for found in wanted.values() for sentence in found)
    for batch in batches_by_length(distinct, len, batch_characters):
        encoded = first.encode(batch) if isinstance(first, Head) else {}
        for tagger, found in wanted.items():
            if not (own := [sentence for sentence in batch if sentence in found]):
                continue
            if isinstance(tagger, Head):
                found.update(zip(own, tagger.predict_encoded(own, encoded), strict=True))
            else:
                found.update(zip(own, tagger.predict(own), strict=True))


def _gather(text: str, document: list[Window], found: Found) -> list[Entity]:
    held = {}
    for window in document:
        for outer, inner in with_inner(found[window.content.text]).items():
            if outer.start < window.core.stop and outer.end > window.core.start:
                typed = as_typed(outer, window.content, text)
                held[typed] = [as_typed(entity, window.content, text) for entity in inner]
    # An entity that straddles two cores comes from both windows; the surer one stays.
    kept = without_overlaps(sorted(held, key=lambda entity: -(entity.score or 0)))
    return [entity for outer in kept for entity in (outer, *held[outer])]
