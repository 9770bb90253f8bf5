"""Measure the table of offences on real theft texts, against model-labelled counts and totals.

python benchmarks/offences.py
"""

import json
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from draw_thefts import theft_texts

from legal_ner_core import Recognizer
from legal_ner_core.charges.table import table_of
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.reader import Reader


class Outcome(NamedTuple):
    count_is_right: bool
    total_is_right: bool
    flagged: bool


def outcomes(reader: Reader, split: str) -> Iterator[Outcome]:
    lines = (Path(__file__).with_name("thefts") / f"{split}.jsonl").read_text("utf-8").splitlines()
    texts = theft_texts(split)
    for truth in map(json.loads, lines):
        table = table_of(reader.read([texts[truth["id"]]], "theft")[0])
        assert table
        is_right = table.total.value == Decimal(truth["total"])
        yield Outcome(table.thefts == truth["thefts"], is_right, any(table.doubts()))


def share(hits: list[bool]) -> str:
    return f"{sum(hits)} of {len(hits)}"


def main() -> None:
    recognizer = Recognizer.load()
    reader, rows = Reader(lambda _: recognizer, names=False), []
    for split in ("dev", "test"):
        found = list(outcomes(reader, split))
        columns = (
            [o.count_is_right for o in found],
            [o.total_is_right for o in found],
            [o.count_is_right and o.total_is_right for o in found],
            [o.flagged for o in found if not o.total_is_right],
            [o.flagged for o in found if o.total_is_right],
        )
        rows.append([split, *map(share, columns)])
    header = [
        "texts",
        "count right",
        "total right",
        "both",
        "wrong totals flagged",
        "right totals flagged",
    ]
    print(markdown_table(header, rows))


if __name__ == "__main__":
    main()
