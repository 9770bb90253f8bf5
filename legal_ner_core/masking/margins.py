"""Mask the headers, footers, notes and alt text of a Word file as its body was masked."""

from collections.abc import Sequence
from dataclasses import replace

from legal_ner_core.judgment.model import Judgment
from legal_ner_core.judgment.pipeline import judgment_of
from legal_ner_core.masking.draft import changes_for, kept_by
from legal_ner_core.masking.operators import Change
from legal_ner_core.masking.policies import Rules
from legal_ner_core.masking.tidying import tidied

_BETWEEN = "。\n\n"


def edits_for_margins(
    margins: str, body: Judgment, made: Sequence[Change], rules: Rules
) -> list[Change]:
    """They are read after the body, so that its people are known. No model reads them."""
    offset = len(body.text + _BETWEEN)
    whole = judgment_of(body.text + _BETWEEN + margins, body.domain, body.entities, body.bystanders)
    reading, masks = whole.reading, {body.reading.part(*c.span): c.replacement for c in made}
    stated = [body.reading.part(*c.span) for c in made if c.kind in ("name", "deletion", "address")]
    rules = replace(rules, always_mask=(*rules.always_mask, *(w for w in stated if len(w) > 1)))
    kept = kept_by(rules, reading)
    changes = [
        replace(change, replacement=masks.get(reading.part(*change.span), change.replacement))
        for change in changes_for(whole, rules)
        if change.span[0] >= offset and not kept.issuperset(range(*change.span))
    ]
    return [
        replace(edit, span=(edit.span[0] - offset, edit.span[1] - offset))
        for edit in tidied(reading, changes)
    ]
