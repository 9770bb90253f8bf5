"""Measure the blood readings of the driving table, against model-labelled ones.

python benchmarks/driving.py [dev] [test]
"""

import sys
from collections.abc import Iterator
from decimal import Decimal

from offences import HEADER, HERE, Outcome, figures, lines_of

from legal_ner_core import paths
from legal_ner_core.charges.table import tables_of
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.judgment.pipeline import judgment_of


def outcomes(split: str) -> Iterator[Outcome]:
    """A passage is right if its table has all its blood readings and no other. No model is used."""
    passages = lines_of(paths.data_folder() / "corpus" / "driving.jsonl")
    texts = {passage["id"]: passage["text"] for passage in passages}
    for truth in lines_of(HERE / "driving" / f"{split}.jsonl"):
        found = [t for t in tables_of(judgment_of(texts[truth["id"]])) if t.crime == "driving"]
        read = [a.value for table in found for row in table.rows for a in row.sums["blood"]]
        flagged = not found or any(True for table in found for _ in table.doubts())
        yield Outcome(read == list(map(Decimal, truth["blood"])), flagged)


if __name__ == "__main__":
    splits = sys.argv[1:] or ("dev", "test")
    rows = [["blood readings", split, *figures(list(outcomes(split)))] for split in splits]
    print(markdown_table(HEADER, rows))
