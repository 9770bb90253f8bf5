"""Fetch CAILIE and check its hash, or export a track."""

import argparse
from pathlib import Path

from legal_ner_core.cli.shared import say
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import cailie, exports
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.leaderboard.tracks import Track, track_named


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--url", default=cailie.URL, help=say("help_mirror"))
    parser.add_argument("--track", help=say("help_export_track"))
    parser.add_argument("--output", type=Path, metavar="DIR", help=say("help_data_output"))


def run(options: argparse.Namespace) -> None:
    if options.track:
        _export_track(track_named(options.track), options.url, options.output)
        return
    print(say("cli_cailie_checked", path=cailie.fetch(options.url)))
    for name, documents in cailie.load().items():
        entities = sum(len(document.entities) for document in documents)
        print(say("cli_split_size", name=name, sentences=len(documents), entities=entities))
        if options.output:
            records = map(exports.span_record, documents)
            write_bytes(options.output / f"{name}.jsonl", exports.to_jsonl(records))


def _export_track(track: Track, url: str, folder: Path | None) -> None:
    if folder is None:
        raise LegalNerError.saying("cli_track_needs_output")
    if track.is_cailie:
        cailie.fetch(url)
    for name, content in track.downloads().items():
        write_bytes(folder / name, content)
        print(folder / name)
