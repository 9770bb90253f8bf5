"""Measure the bundled ruling and food models, and print their tables of docs/results.md.

python benchmarks/domains.py [--write] [--split dev] [--model NAME] [DOMAIN ...]
"""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from stock_mentions import GROUPS, stock_mentions

from legal_ner_core import Recognizer, paths
from legal_ner_core.document import Document, Entity
from legal_ner_core.evaluation.report import evaluate
from legal_ner_core.formats.excerpts import collection_files
from legal_ner_core.formats.files import read_text
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.formats.reading import read_gold
from legal_ner_core.leaderboard import built_in
from legal_ner_core.leaderboard.results import Predictions
from legal_ner_core.leaderboard.tracks import track_named
from legal_ner_core.text.normalize import normalize
from legal_ner_core.text.sentences import sentence_spans
from legal_ner_core.training.card import f1_with_interval, write_card
from legal_ner_core.training.weak.patterns import TITLE

PARTS = ("dev", "test", "fiction")
UNUSUAL_NAMES = {"nicknames": "nicknames", "transliterated": "transliterated names"}

Outcomes = Iterator[tuple[str, bool]]  # A mention's group, and whether it was found exactly.


def in_documents(recognizer: Recognizer, domain: str, split: str) -> Outcomes:
    lines = (line for file in collection_files(domain) for line in read_text(file).splitlines())
    documents = [json.loads(line) for line in lines]
    trained_on = "\n".join(d["text"] for d in documents if d["split"] == "train")
    for document in (document for document in documents if document["split"] == split):
        text = document["text"]
        mentions = [
            mention
            for mention in stock_mentions(domain, text, document.get("meta") or {})
            if mention.label != "plaintiffs" or text[mention.start : mention.end] not in trained_on
        ]
        keys = found_around(mentions, text, recognizer)
        for start, end, group in (mention.key for mention in mentions):
            yield group, (start, end, GROUPS[domain][group]) in keys


def found_around(
    mentions: Sequence[Entity], text: str, recognizer: Recognizer
) -> set[tuple[int, int, str]]:
    """These models read each sentence alone, so those without a mention can be passed over."""
    spans = [
        (start, end)
        for start, end in sentence_spans(text)
        if any(start <= mention.start < end for mention in mentions)
    ]
    found = recognizer.extract_many(text[start:end] for start, end in spans)
    return {
        (start + e.start, start + e.end, e.label)
        for (start, _), entities in zip(spans, found, strict=True)
        for e in entities
    }


def in_narrative(gold: Sequence[Document], found: Predictions) -> Outcomes:
    """The people who have no title before them."""
    for document, entities in zip(gold, found, strict=True):
        keys = {entity.key for entity in entities}
        for person in (entity for entity in document.entities if entity.label == "person"):
            if not re.search(f"{TITLE}$", normalize(document.text[: person.start]).text):
                yield "people without a title, in the labelled sentences", person.key in keys


def in_unusual_names(recognizer: Recognizer) -> Outcomes:
    for file, group in UNUSUAL_NAMES.items():
        gold = read_gold(Path(__file__).with_name("names") / f"{file}.jsonl").documents
        for document in gold:
            keys = {entity.key for entity in recognizer.extract(document.text)}
            yield from ((f"{group}, fictional", name.key in keys) for name in document.entities)


def recall_rows(domain: str, *outcomes: Outcomes) -> list[list[str]]:
    by_group = defaultdict[str, list[bool]](list, {group: [] for group in GROUPS[domain]})
    for group, was_found in (outcome for each in outcomes for outcome in each):
        by_group[group].append(was_found)
    return [
        [domain, group, f"{len(hits):,}", f"{100 * sum(hits) / len(hits):.1f}"]
        for group, hits in by_group.items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("domains", nargs="*", default=list(GROUPS))
    parser.add_argument("--model", help="instead of the domain's best")
    parser.add_argument("--split", choices=["dev", "test"], default="test", help="for recall")
    parser.add_argument(
        "--write", action="store_true", help="also rewrite the cards and the leaderboard rows"
    )
    options = parser.parse_args()
    scores, recalls = [], []
    for domain in options.domains:
        recognizer = Recognizer.load(options.model, domain, exact=True)
        tracks = {part: track_named(f"{domain}-{part}") for part in PARTS}
        gold = {part: track.gold.documents for part, track in tracks.items()}
        found = {part: built_in.predicted_by(recognizer, tracks[part]) for part in PARTS}
        reports = {part: evaluate(gold[part], found[part]) for part in PARTS}
        shown = (f1_with_interval(report.flat) for report in reports.values())
        scores.append([f"{domain}: `{recognizer.name}`", *shown])
        recalls += recall_rows(
            domain,
            in_documents(recognizer, domain, options.split),
            in_narrative(gold[options.split], found[options.split]),
            in_unusual_names(recognizer) if domain == "ruling" else iter(()),
        )
        if options.write:
            named = {f"{part}, model-labelled": report for part, report in reports.items()}
            write_card(paths.CHECKPOINTS / domain / recognizer.name, named)
            for part, track in tracks.items():
                built_in.enter(track, recognizer.name, found[part])
    print(markdown_table(["model", *PARTS], scores), end="\n\n")
    print(markdown_table(["domain", "mentions of", "number", "recall"], recalls))


if __name__ == "__main__":
    main()
