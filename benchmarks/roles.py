"""Measure roles and fines in whole theft judgments, and print their table of docs/results.md.

python benchmarks/roles.py [--split dev] [--model NAME]
"""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path

from legal_ner_core import Entity, Recognizer, paths
from legal_ner_core.document import Document
from legal_ner_core.formats.excerpts import excerpts_among
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.judgment.roles import CAST, set_apart

FOUND_AS = {"defendant": "suspect", "victim": "victim"}
NEVER = {
    "official": CAST,
    "lawyer": CAST,
    "witness": CAST,
    "fine": ("item_value", "stolen_money", "proceeds"),
}
ROWS = {
    "defendants, found as suspect": ("defendant",),
    "victims, found as victim": ("victim",),
    "the court, prosecutors and lawyers, made suspect or victim": ("official", "lawyer"),
    "witnesses, made suspect or victim": ("witness",),
    "fines, made money, value or proceeds": ("fine",),
}


def judgments(split: str) -> list[Document]:
    file = Path(__file__).with_name("casts") / f"{split}.jsonl"
    return excerpts_among(file, [paths.data_folder() / "documents" / "theft.jsonl"])


def counts(mention: Entity, found: Sequence[Entity]) -> bool:
    """A find must be exact, while any overlap is a mistake."""
    start, end, part = mention.key
    if part in FOUND_AS:
        return any(entity.key == (start, end, FOUND_AS[part]) for entity in found)
    return any(e.label in NEVER[part] and e.start < end and start < e.end for e in found)


def outcomes(
    gold: Sequence[Document], found: Iterable[Sequence[Entity]], parts: Sequence[str]
) -> list[bool]:
    return [
        counts(mention, entities)
        for document, entities in zip(gold, found, strict=True)
        for mention in document.entities
        if mention.label in parts
    ]


def table(gold: Sequence[Document], found: Sequence[Sequence[Entity]]) -> str:
    settled = [set_apart(d.text, entities)[0] for d, entities in zip(gold, found, strict=True)]
    rows = []
    for title, parts in ROWS.items():
        alone, whole = (outcomes(gold, each, parts) for each in (found, settled))
        shares = (f"{100 * sum(hits) / len(hits):.1f}" for hits in (alone, whole))
        rows.append([title, f"{len(alone):,}", *shares])
    return markdown_table(["mentions of", "number", "the model alone", "roles settled"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--model")
    options = parser.parse_args()
    gold = judgments(options.split)
    recognizer = Recognizer.load(options.model)
    print(table(gold, recognizer.extract_many((d.text for d in gold), context=False)))


if __name__ == "__main__":
    main()
