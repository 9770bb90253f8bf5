"""The changes that make a judgment a draft for publication. A person must check it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from legal_ner_core.document import without_overlaps
from legal_ner_core.judgment.model import Judgment
from legal_ner_core.masking.detectors import details_in
from legal_ner_core.masking.operators import Change, masks_for
from legal_ner_core.masking.policies import reason_to_mask
from legal_ner_core.text.reading import Span

AdditionKind = Literal["name", "deletion"]


class Addition(NamedTuple):
    """Words that a person says must go. A name is masked wherever it stands."""

    span: Span
    kind: AdditionKind


def changes_for(judgment: Judgment, added: Sequence[Addition] = ()) -> list[Change]:
    reading = judgment.reading
    kinds = {p.name: reason.name.lower() for p in judgment.people if (reason := reason_to_mask(p))}
    kinds |= {reading.part(*each.span): each.kind for each in added if each.kind == "name"}
    hidden = [person for person in judgment.people if person.name in kinds]
    masks = masks_for(reading, hidden)
    details = sorted(details_in(judgment), key=lambda each: each.span[0] - each.span[1])
    return without_overlaps(
        [
            *(Change(each.span, "", each.kind) for each in added if each.kind == "deletion"),
            *(Change(detail.span, "", detail.kind) for detail in details),
            *(Change(m.span, masks[p.name], kinds[p.name]) for p in hidden for m in p.mentions),
            # One character, or part of a longer name, is nobody's mention.
            *(Change(each.span, "某", each.kind) for each in added if each.kind == "name"),
        ]
    )
