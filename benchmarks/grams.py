"""Measure the drug table's totals in grams, on model-written and model-labelled cases.

python benchmarks/grams.py
"""

from collections.abc import Iterator
from decimal import Decimal

from offences import HEADER, HERE, Outcome, figures, lines_of

from legal_ner_core.charges.drugs import DrugTable
from legal_ner_core.charges.table import tables_of
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.judgment.values.amounts import in_yuan
from legal_ner_core.reader import Reader, usual_model

ACTS = {"sold": "sale", "seized": "seizure"}


def outcomes() -> Iterator[Outcome]:
    """A case is right if every drug's grams are, both those sold and those seized."""
    cases = lines_of(HERE / "grams" / "test.jsonl")
    read = Reader(usual_model).read([case["text"] for case in cases])
    for case, judgment in zip(cases, read, strict=True):
        found = [table for table in tables_of(judgment) if isinstance(table, DrugTable)]
        totals = {key: in_yuan(g).value for table in found for key, g in table.grams.items() if g}
        true = {(ACTS[key], drug): Decimal(g) for key in ACTS for drug, g in case[key].items()}
        yield Outcome(totals == true, not found or any(True for t in found for _ in t.doubts()))


if __name__ == "__main__":
    print(markdown_table(HEADER, [["totals in grams", "test", *figures(list(outcomes()))]]))
