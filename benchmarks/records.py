"""Measure the record on real documents, against model-labelled readings, and print its tables.

python benchmarks/records.py [--split dev] [--misses]

A reading gives words as offsets into the document. It gives a birth date, and the few words that
the document does not hold verbatim, as a CRC-32.
"""

import argparse
import json
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from legal_ner_core import paths
from legal_ner_core.formats.files import read_text
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.judgment.circumstances import CIRCUMSTANCES
from legal_ner_core.judgment.fields import Record, record_of
from legal_ner_core.judgment.kinds import domain_for
from legal_ner_core.judgment.pipeline import judgment_of

CUSTODY = {
    "detained": "detained",
    "arrested": "arrested",
    "bail": "bailed",
    "residence": "under_house_arrest",
}
SENTENCE = ("penalty", "months", "probation_months", "fine")

Comparison = tuple[str, Any, Any]  # What is measured, the reading's value and the record's.


def documents(split: str) -> Iterator[dict[str, Any]]:
    for file in sorted((paths.data_folder() / "documents").glob("*.jsonl")):
        for line in read_text(file).split("\n"):
            if line and (document := json.loads(line))["split"] == split:
                yield {**document, "file": file.stem}


def readings(split: str) -> dict[str, Record]:
    lines = read_text(Path(__file__).with_name("records") / f"{split}.jsonl").splitlines()
    return {reading["id"]: reading for reading in map(json.loads, lines)}


def folded(words: str | None) -> str | None:
    return words and "".join(unicodedata.normalize("NFKC", words).split())


def number(value: Any) -> Any:
    is_number = value is not None and str(value)[0].isdigit()
    return float(round(Decimal(str(value)), 1)) if is_number else value


def total(values: list[str]) -> float | None:
    return number(sum(map(Decimal, values))) if values else None


class Gold:
    def __init__(self, text: str, reading: Record) -> None:
        self.text, self.reading = text, reading

    def words(self, at: list[int] | int | None) -> Any:
        return folded(self.text[slice(*at)]) if isinstance(at, list) else at

    def exact(self, record: Record) -> Iterator[Comparison]:
        """Each of these is right or wrong as a whole."""
        gold = self.reading
        found: Record = record | {"parties": [party["name"] for party in record["parties"]]}
        for key in ("court", "case_number", "cause"):
            if key in gold:
                yield key, self.words(gold[key]), folded(found[key])
        for key in ("date", "instance"):
            yield key, gold[key], found[key]
        for key in ("judges", "clerks", "parties", "prosecutors"):
            if key in gold:
                yield key, {*map(self.words, gold[key])}, {*map(folded, found[key])}
        if "articles" in gold:
            yield "articles", {*gold["articles"]}, {*found["criminal_law_articles"]}
        if "orders" in gold:
            yield (
                "orders",
                sorted(map(number, gold["orders"])),
                sorted(map(number, found["orders"])),
            )
        if "defendants" in gold and "commutation" not in gold:
            wanted = {self.words(d["name"]): self._sentence(d) for d in gold["defendants"]}
            given = {folded(d["name"]): self._sentence(d, True) for d in record["defendants"]}
            yield "sentences", wanted, given
            yield (
                "sentences: right, or with a doubt",
                True,
                wanted == given or bool(found["doubts"]),
            )
            if gold["hard"]:
                yield "sentences: several defendants or charges, or on appeal", wanted, given
        yield from self._cards(record)

    def _sentence(self, defendant: Record, is_found: bool = False) -> list[Any]:
        charges = {*map(folded if is_found else self.words, defendant["charges"])}
        return [charges, *(number(defendant[key]) for key in SENTENCE)]

    def _cards(self, record: Record) -> Iterator[Comparison]:
        if food := self.reading.get("food"):
            card = defaultdict(list, record["dispute"] or {"price": None})
            yield "food: price", number(food["price"]), number(card["price"])
            for key in ("claimed", "awarded"):
                yield f"food: {key}", number(food[key]), total(card[key])
        if terms := self.reading.get("commutation"):
            card = defaultdict(list, record["commutation"] or {})
            found = (
                card["original_months"] or card["original_penalty"] or None,
                total(card["earlier_reductions"]),
                card["proposed_reduction"] or None,
                card["granted_reduction"] or None,
            )
            wanted = (terms[key] for key in ("original", "earlier", "proposed", "granted"))
            yield "commutation: all four terms", [*map(number, wanted)], [*map(number, found)]

    def counted(self, record: Record) -> Iterator[Comparison]:
        """Each of these is a set of facts about the defendants, scored by F1."""
        if "defendants" not in self.reading or "commutation" in self.reading:
            return
        gold = {self.words(d["name"]): d for d in self.reading["defendants"]}
        found = {folded(d["name"]): d for d in record["defendants"]}
        kinds = list(CIRCUMSTANCES)
        yield (
            "circumstances",
            {(name, kinds[n]) for name, d in gold.items() for n in d["circumstances"]},
            {(name, each) for name, d in found.items() for each in d["circumstances"]},
        )
        yield (
            "particulars",
            {(name, *fact) for name, d in gold.items() for fact in self._read_facts(d)},
            {
                (name, *fact)
                for name, d in found.items()
                for fact in self._found_facts(d, gold.get(name))
            },
        )

    def _read_facts(self, read: Record) -> Iterator[tuple[str, Any]]:
        facts = {key: self.words(read[key]) for key in ("ethnicity", "schooling", "occupation")}
        facts |= {key: read[key] for key in ("sex", "birth", "prior_convictions")}
        yield from ((key, value) for key, value in facts.items() if value)
        yield from ((CUSTODY[kind], day) for kind, day in read["custody"])

    def _found_facts(self, found: Record, read: Record | None) -> Iterator[tuple[str, Any]]:
        """Schooling and occupation are free words, so either may hold the other."""
        facts = {key: folded(found[key]) for key in ("sex", "ethnicity", "schooling", "occupation")}
        for key in ("schooling", "occupation"):
            wanted, given = read and self.words(read[key]), facts[key]
            if isinstance(wanted, str) and given and (wanted in given or given in wanted):
                facts[key] = wanted
        yield from ((key, value) for key, value in facts.items() if value)
        yield from [("birth", zlib.crc32(str(found["birth_date"]).encode()))] * bool(
            found["birth_date"]
        )
        yield from [("prior_convictions", count := len(found["prior_convictions"]))] * bool(count)
        yield from ((key, day) for key in CUSTODY.values() for day in found[key])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["train", "dev", "test"], default="test")
    parser.add_argument("--misses", action="store_true", help="list them; not for test")
    options = parser.parse_args()
    lists_misses, read = options.misses and options.split != "test", readings(options.split)
    hits, facts = defaultdict[str, list[bool]](list), defaultdict[str, Counter[str]](Counter)
    for document in (d for d in documents(options.split) if d["id"] in read):
        gold, file = Gold(document["text"], read[document["id"]]), document["file"]
        record = record_of(judgment_of(document["text"], domain_for(document["text"])))
        for key, wanted, given in gold.exact(record):
            if file in ("criminal", "theft", "civil") or key.startswith(file):
                hits[key].append(wanted == given)
                if lists_misses and wanted != given and not key.startswith("sentences:"):
                    print(document["id"], key, wanted, given)
        for key, wanted, given in gold.counted(record):
            facts[key].update(read=len(wanted), found=len(given), right=len(wanted & given))
            if lists_misses and wanted != given:
                print(document["id"], key, "missed", wanted - given, "spurious", given - wanted)
    rows = [[k, f"{sum(h)} of {len(h)}", f"{100 * sum(h) / len(h):.1f}"] for k, h in hits.items()]
    print(markdown_table(["field", "documents right", "percent"], sorted(rows)), end="\n\n")
    rows = [
        [key, str(n["read"]), f"{200 * n['right'] / (n['read'] + n['found']):.1f}"]
        for key, n in facts.items()
    ]
    print(markdown_table(["facts of defendants", "number", "F1"], rows))


if __name__ == "__main__":
    main()
