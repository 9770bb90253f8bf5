"""Fetch CAILIE, check its hash, and export its split."""

import argparse
from pathlib import Path

from legal_ner_core.formats import cailie, exports
from legal_ner_core.formats.files import write_bytes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--url", default=cailie.URL, help="a mirror of the file")
    parser.add_argument(
        "--output",
        type=Path,
        metavar="DIR",
        help="write train.jsonl, dev.jsonl and test.jsonl here",
    )


def run(options: argparse.Namespace) -> None:
    print(f"CAILIE is at {cailie.fetch(options.url)}, and its SHA-256 is right.")
    for name, documents in cailie.load().items():
        entities = sum(len(document.entities) for document in documents)
        print(f"{name}: {len(documents):,} sentences, {entities:,} entities")
        if options.output:
            records = map(exports.span_record, documents)
            write_bytes(options.output / f"{name}.jsonl", exports.to_jsonl(records))
