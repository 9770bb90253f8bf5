"""A user's lists of each label's words, one to a line."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from legal_ner_core.domains import canonical_label
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.files import read_text


def read_word_lists(given: Sequence[Sequence[str]], labels: Sequence[str]) -> dict[str, list[str]]:
    """`given` holds pairs of a label and a file."""
    lists: dict[str, list[str]] = defaultdict(list)
    for written, file in given:
        if (label := canonical_label(written)) not in labels:
            known = ", ".join(labels)
            raise LegalNerError.saying("words_label_unknown", label=written, known=known)
        lists[label] += read_text(Path(file)).splitlines()
    return lists
