"""From whole documents to partly labelled sentences."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from legal_ner_core.document import UNKNOWN_LABEL, Document, Entity
from legal_ner_core.text.normalize import Normalized
from legal_ner_core.text.sentences import sentences
from legal_ner_core.text.words import segment
from legal_ner_core.training.weak.rules import Rules

# A name belongs to its own case, so a word that many documents use unlabelled is no name.
COMMON_SHARE = 0.1
COMMON_AT_LEAST = 5

# A match of these may be a piece of a longer name: 茶叶 of 云岫茶叶.
_OPEN_ENDED = {"place", "food", "ingredient"}
_PHRASE = re.compile("[^ ，。；：！？、的了在于与]+")


def weak_labels(documents: Sequence[Document], rules: Rules) -> list[Document]:
    """Each distinct sentence that has an entity, with what the rules cannot know marked so."""
    read = [list(sentences(document.text)) for document in documents]
    texts = [[sentence.text for sentence in each] for each in read]
    found = [rules.label(each, d.on_record) for d, each in zip(documents, texts, strict=True)]
    common = _common_words(
        [" ".join(map(_blanked, *pair)) for pair in zip(texts, found, strict=True)]
    )
    labelled: dict[str, Document] = {}
    for document, its_sentences, its_entities in zip(documents, read, found, strict=True):
        for sentence, entities in zip(its_sentences, its_entities, strict=True):
            spans = _with_unknown(sentence.text, entities, common)
            if any(span.label != UNKNOWN_LABEL for span in spans):
                labelled.setdefault(sentence.text, _as_typed(document, sentence, spans))
    return list(labelled.values())


def _blanked(sentence: str, entities: Iterable[Entity]) -> str:
    characters = list(sentence)
    for entity in entities:
        characters[entity.start : entity.end] = " " * (entity.end - entity.start)
    return "".join(characters)


def _common_words(documents: Sequence[str]) -> set[str]:
    users = Counter(word for document in documents for word in set(segment(document)))
    enough = max(COMMON_AT_LEAST, COMMON_SHARE * len(documents))
    return {word for word, count in users.items() if count >= enough}


def _with_unknown(sentence: str, entities: Sequence[Entity], common: set[str]) -> list[Entity]:
    """A phrase is unknown if it holds a rare word, or characters that form no word."""
    firm = [entity for entity in entities if entity.label not in _OPEN_ENDED]
    unlabelled = _blanked(sentence, entities)
    unknown = []
    for phrase in _PHRASE.finditer(_blanked(sentence, firm)):
        words = segment(unlabelled[phrase.start() : phrase.end()])
        shapes = "".join(_shape(word, common) for word in words)
        if "r" in shapes or "cc" in shapes:
            unknown.append(Entity(*phrase.span(), UNKNOWN_LABEL))
    return [*unknown, *(e for e in entities if not any(_overlap(e, u) for u in unknown))]


def _shape(word: str, common: set[str]) -> str:
    """ "r" for a rare word, "c" for a common lone character, and a space for the rest."""
    if not word.isalpha():
        return " "
    if word not in common:
        return "r"
    return "c" if len(word) == 1 else " "


def _overlap(first: Entity, second: Entity) -> bool:
    return first.start < second.end and second.start < first.end


def _as_typed(document: Document, sentence: Normalized, spans: Iterable[Entity]) -> Document:
    first, last = sentence.source_span(0, len(sentence.text))
    entities = []
    for span in sorted(spans, key=lambda span: span.start):
        start, end = sentence.source_span(span.start, span.end)
        entities.append(replace(span, start=start - first, end=end - first))
    text = document.text[first:last]
    return Document(f"{document.id}:{first}", text, tuple(entities), block=document.id)
