"""Set some labelled documents aside as dev, where a user gives none."""

import math
import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence

from legal_ner_core.document import Document

DEV_SHARE = 0.1


def held_out(documents: Sequence[Document]) -> tuple[list[Document], list[Document]]:
    """Train and dev. A block stays whole, and a text that is held out does not train as well.

    The choice goes by a hash and by no seed, so that all runs on a file have the same dev set.
    """
    labels: dict[str, set[str]] = defaultdict(set)
    for document in documents:
        labels[_case(document)] |= {entity.label for entity in document.entities}
    holders = Counter(label for own in labels.values() for label in own)

    def turn(case: str) -> tuple[bool, int]:
        is_needed_to_train = any(holders[label] == 1 for label in labels[case])
        return is_needed_to_train, zlib.crc32(case.encode(errors="surrogatepass"))

    cases = sorted(labels, key=turn)
    with_entities = [case for case in cases if labels[case]]
    chosen = set([*dict.fromkeys(with_entities[:1] + cases)][: math.ceil(DEV_SHARE * len(cases))])
    dev = [document for document in documents if _case(document) in chosen]
    barred = {document.text for document in dev}
    return [document for document in documents if document.text not in barred], dev


def _case(document: Document) -> str:
    return document.block or document.text
