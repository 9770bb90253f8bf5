"""The papers' theft models learnt from facts alone, and would take a judge for a suspect."""

from collections.abc import Collection

from legal_ner_core.document import Entity
from legal_ner_core.judgment.sections import sections_of
from legal_ner_core.leaderboard.built_in import kind
from legal_ner_core.models.inference import as_typed
from legal_ner_core.recognizer import Recognizer
from legal_ner_core.text.checks import has_chinese
from legal_ner_core.text.reading import Reading
from legal_ner_core.text.sentences import sentence_spans, sentences

_FACTS = ("opening", "charge", "below", "findings")


def knows_only_facts(model: str, domain: str) -> bool:
    return domain == "theft" and kind(model) == "paper"


def other_sentences(text: str) -> frozenset[int]:
    """The numbers, from 1, of the sentences that lie outside the facts."""
    facts = [section.span for section in sections_of(Reading(text)) if section.kind in _FACTS]
    return frozenset(
        number
        for number, (start, end) in enumerate(sentence_spans(text), 1)
        if not any(start < last and first < end for first, last in facts)
    )


def extract(recognizer: Recognizer, text: str, left_out: Collection[int]) -> list[Entity]:
    """A paper's model reads each sentence alone, so leaving some out changes no other."""
    if not left_out:
        return recognizer.extract(text)
    numbered = enumerate(sentences(text), 1)
    kept = [each for number, each in numbered if number not in left_out and has_chinese(each.text)]
    found = recognizer.extract_many(sentence.text for sentence in kept)
    return [
        as_typed(entity, sentence, text)
        for sentence, entities in zip(kept, found, strict=True)
        for entity in entities
    ]
