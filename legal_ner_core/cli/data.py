"""Fetch CAILIE and check its hash, or export a track."""

import argparse
from pathlib import Path

from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import cailie, exports
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.leaderboard.tracks import Track, track_named


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--url", default=cailie.URL, help="a mirror of the file")
    parser.add_argument("--track", help="export this track's texts, template and public gold")
    parser.add_argument(
        "--output",
        type=Path,
        metavar="DIR",
        help="write the track here, or else CAILIE's train.jsonl, dev.jsonl and test.jsonl",
    )


def run(options: argparse.Namespace) -> None:
    if options.track:
        _export_track(track_named(options.track), options.url, options.output)
        return
    print(f"CAILIE is at {cailie.fetch(options.url)}, and its SHA-256 is right.")
    for name, documents in cailie.load().items():
        entities = sum(len(document.entities) for document in documents)
        print(f"{name}: {len(documents):,} sentences, {entities:,} entities")
        if options.output:
            records = map(exports.span_record, documents)
            write_bytes(options.output / f"{name}.jsonl", exports.to_jsonl(records))


def _export_track(track: Track, url: str, folder: Path | None) -> None:
    if folder is None:
        raise LegalNerError("Say with --output where the track is to be written.")
    if track.is_cailie:
        cailie.fetch(url)
    for name, content in track.downloads().items():
        write_bytes(folder / name, content)
        print(folder / name)
