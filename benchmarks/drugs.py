"""Measure who did what in the drug table, against the relations of the CAIL 2022 set.

python benchmarks/drugs.py [dev] [test]
"""

import sys
from collections.abc import Iterator, Sequence
from typing import Any

from offences import lines_of

from legal_ner_core import paths
from legal_ner_core.charges.table import tables_of
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.judgment.model import Judgment
from legal_ner_core.reader import Reader, usual_model

Relation = tuple[str, str, str]
KINDS = ("sell_drugs_to", "traffic_in", "posess", "provide_shelter_for")  # As the set spells them.


def passages(split: str) -> list[dict[str, Any]]:
    """Dev is every eighth line of the training file, without the texts that test has."""
    train, test = (lines_of(paths.data_folder() / "drugs" / f"{n}.json") for n in ("train", "test"))
    held_out = {passage["sentText"] for passage in test}
    return test if split == "test" else [p for p in train[7::8] if p["sentText"] not in held_out]


def labelled(passage: dict[str, Any]) -> set[Relation]:
    relations = passage["relationMentions"]
    return {(r["em1Text"], r["label"], r["em2Text"]) for r in relations if r["label"] != "NA"}


def tabled(judgment: Judgment) -> Iterator[Relation]:
    """The set counts what is seized from a seller as sold, and from a host as nothing."""
    rows = [row for table in tables_of(judgment) if table.crime == "drugs" for row in table.rows]
    acts = {row.words["act"][0].text for row in rows}
    for row in rows:
        act = row.words["act"][0].text
        drugs = [judgment.reading.words(drug.span) for drug in row.words["drug"]]
        others = [other.text for other in row.words["to_whom"]]
        relations = {
            "sale": {"sell_drugs_to": others, "traffic_in": drugs},
            "sheltering": {"provide_shelter_for": others},
            "seizure": {"posess": drugs} if acts == {"seizure"} else {},
        }[act]
        for supplier in row.words["from_whom"]:
            yield from ((supplier.text, "sell_drugs_to", who.text) for who in row.words["who"])
            yield from ((supplier.text, "traffic_in", drug) for drug in drugs)
        for who in row.words["who"]:
            yield from ((who.text, kind, each) for kind in relations for each in relations[kind])


def scores(pairs: Sequence[tuple[set[Relation], set[Relation]]], kinds: Sequence[str]) -> list[str]:
    gold, found, right = (
        sum(relation[1] in kinds for relations in every for relation in relations)
        for every in ([g for g, _ in pairs], [f for _, f in pairs], [g & f for g, f in pairs])
    )
    shares = (right / max(found, 1), right / gold, 2 * right / (gold + found))
    return [str(gold), *(f"{100 * share:.1f}" for share in shares)]


def main() -> None:
    reader, rows = Reader(usual_model), []
    for split in sys.argv[1:] or ("dev", "test"):
        every = passages(split)
        read = reader.read([passage["sentText"] for passage in every])
        pairs = [(labelled(p), set(tabled(j))) for p, j in zip(every, read, strict=True)]
        rows.append([split, "all", *scores(pairs, KINDS)])
        rows += [[split, kind, *scores(pairs, [kind])] for kind in KINDS]
    print(markdown_table(["split", "relation", "number", "precision", "recall", "F1"], rows))


if __name__ == "__main__":
    main()
