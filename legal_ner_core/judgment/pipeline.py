"""Text and entities in, `Judgment` out."""

from collections.abc import Sequence

from legal_ner_core.document import Entity
from legal_ner_core.judgment.alcohol import with_blood_alcohol
from legal_ner_core.judgment.boundaries import judgments_in
from legal_ner_core.judgment.checks import with_checks
from legal_ner_core.judgment.circumstances import with_circumstances
from legal_ner_core.judgment.commutation import with_commutation
from legal_ner_core.judgment.corrections import Correction, corrected
from legal_ner_core.judgment.dispute import with_dispute
from legal_ner_core.judgment.grounds import with_grounds
from legal_ner_core.judgment.heading import with_heading
from legal_ner_core.judgment.model import Doubt, Judgment
from legal_ner_core.judgment.particulars import with_particulars
from legal_ner_core.judgment.parties import with_defendants, with_parties, with_unlisted_parties
from legal_ner_core.judgment.payments import with_orders
from legal_ner_core.judgment.people import with_people
from legal_ner_core.judgment.sections import sections_of
from legal_ner_core.judgment.signatures import with_signatures
from legal_ner_core.judgment.verdict import with_sentences
from legal_ner_core.text.reading import Reading

_STEPS = (
    with_heading,
    with_signatures,
    with_parties,
    with_people,
    with_unlisted_parties,
    with_defendants,
    with_particulars,
    with_sentences,
    with_circumstances,
    with_grounds,
    with_orders,
    with_commutation,
    with_dispute,
    with_blood_alcohol,
    with_checks,
)


def judgment_of(
    text: str,
    domain: str = "ruling",
    entities: Sequence[Entity] = (),
    bystanders: Sequence[Entity] = (),
    corrections: Sequence[Correction] = (),
) -> Judgment:
    """Corrections are made after every step, so that the steps after it build on them."""
    reading = Reading(text)
    first, *others = judgments_in(reading)
    doubts = [Doubt.of("several_judgments", others[0], count=len(others) + 1)] if others else []
    sections = sections_of(reading, first)
    judgment = Judgment(
        reading, domain, tuple(entities), tuple(bystanders), sections, doubts=tuple(doubts)
    )
    for step in _STEPS:
        judgment = corrected(step(judgment), corrections)
    return judgment
