"""Find where each judgment begins in a text that holds several."""

from itertools import pairwise

from legal_ner_core.judgment.heading import headings_in
from legal_ner_core.judgment.sections import VERDICT
from legal_ner_core.judgment.signatures import signatures_in
from legal_ner_core.text.reading import Reading, Span

_LEAST_BODY = 80  # Characters. A heading is sometimes given twice.


def judgments_in(reading: Reading) -> list[Span]:
    """Together the whole text. A heading opens a new one where the text before it is a case."""
    whole, cuts, read = reading.passage(), [0], 0
    for heading in headings_in(whole):
        before = whole[read : heading.start]
        has_facts = read and len(before) > _LEAST_BODY and "。" in before.text
        if has_facts or VERDICT.search(before.text) or signatures_in(before):
            cuts.append(heading.span[0])
        read = heading.end
    return list(pairwise([*cuts, len(reading.typed)]))
