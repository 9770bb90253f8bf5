"""What the masking model found. It is kept among a judgment's bystanders."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from legal_ner_core.document import Entity
from legal_ner_core.judgment.model import Judgment
from legal_ner_core.text.reading import Passage

NAME_TO_MASK = "name_to_mask"
_LIKELY, SURE = 0.5, 0.9


def for_drafts_only(found: Iterable[Entity]) -> Iterator[Entity]:
    """Under a label that no step reads, so that a record is the same with or without a draft."""
    return (replace(each, label=NAME_TO_MASK) if each.label == "person" else each for each in found)


def found_as(label: str, judgment: Judgment, least: float = _LIKELY) -> Iterator[Passage]:
    found = (e for e in judgment.bystanders if e.label == label and (e.score or 0) >= least)
    return (judgment.reading.passage(entity.span) for entity in found)
