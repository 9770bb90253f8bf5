"""Measure the tables of property crimes.

python benchmarks/offences.py [dev] [test]
"""

import json
import sys
from collections.abc import Iterable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from draw_thefts import theft_texts

from legal_ner_core import paths
from legal_ner_core.charges.table import tables_of
from legal_ner_core.charges.takings import Takings
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.reader import Reader, usual_model

HERE = Path(__file__).parent


class Outcome(NamedTuple):
    is_right: bool
    flagged: bool


def lines_of(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()]


def tables(reader: Reader, texts: Iterable[str]) -> Iterator[list[Takings]]:
    for judgment in reader.read(list(texts)):
        yield [table for table in tables_of(judgment) if isinstance(table, Takings)]


def is_flagged(found: list[Takings]) -> bool:
    """That a text has no table is said too."""
    return not found or any(True for table in found for _ in table.doubts())


def totals(reader: Reader, split: str) -> dict[str, list[Outcome]]:
    """Against people's labels, which drop what is less than a yuan now and then."""
    truths = lines_of(paths.data_folder() / "corpus" / "totals.jsonl")
    truths = [truth for truth in truths if truth["split"] == split]
    outcomes = []
    for truth, found in zip(truths, tables(reader, (t["text"] for t in truths)), strict=True):
        error = sum(table.total.value for table in found) - Decimal(str(truth["total"]))
        outcomes.append(Outcome(abs(error) < 1, is_flagged(found)))
    return {"LawBench: total": outcomes}


def thefts(reader: Reader, split: str) -> dict[str, list[Outcome]]:
    texts, truths = theft_texts(split), lines_of(HERE / "thefts" / f"{split}.jsonl")
    counts, sums, both = list[Outcome](), list[Outcome](), list[Outcome]()
    for truth, found in zip(truths, tables(reader, (texts[t["id"]] for t in truths)), strict=True):
        own = [table for table in found if table.crime == "theft"]
        flagged = is_flagged(own)
        counts.append(Outcome(sum(table.count for table in own) == truth["thefts"], flagged))
        sums.append(Outcome(sum(t.total.value for t in own) == Decimal(truth["total"]), flagged))
        both.append(Outcome(counts[-1].is_right and sums[-1].is_right, flagged))
    return {"thefts: count": counts, "thefts: total": sums, "thefts: both": both}


def judgments(reader: Reader, split: str) -> dict[str, list[Outcome]]:
    """A defendant is given by the span of his name."""
    texts, truths = theft_texts(split), lines_of(HERE / "shares" / f"{split}.jsonl")
    shares, attempts = list[Outcome](), list[Outcome]()
    for truth, found in zip(truths, tables(reader, (texts[t["id"]] for t in truths)), strict=True):
        own = [table for table in found if table.crime == "theft"]
        flagged = is_flagged(own)
        computed = {name: each.value for t in own for name, each in t.by_suspect().items()}
        for start, end, total in truth["defendants"]:
            name = texts[truth["id"]][start:end]
            shares.append(Outcome(computed.get(name, 0) == Decimal(total), flagged))
        failed = sum(row.times for t in own for row in t.rows if row.outcome == "attempted")
        attempts.append(Outcome(failed == truth["attempts"], flagged))
    return {"judgments: a defendant's total": shares, "judgments: number of attempts": attempts}


def share(hits: list[bool]) -> str:
    return f"{sum(hits)} of {len(hits)}"


def figures(found: list[Outcome]) -> list[str]:
    right, silent = [o.is_right for o in found], [not (o.is_right or o.flagged) for o in found]
    return [share(right), share(silent), share([o.flagged for o in found if o.is_right])]


HEADER = ["measure", "split", "right", "wrong with no warning", "right but flagged"]


def main() -> None:
    reader = Reader(usual_model)
    rows = [
        [name, split, *figures(found)]
        for measure in (totals, thefts, judgments)
        for split in sys.argv[1:] or ("dev", "test")
        for name, found in measure(reader, split).items()
    ]
    print(markdown_table(HEADER, rows))


if __name__ == "__main__":
    main()
