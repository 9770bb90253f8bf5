"""Fetch the public sets and check their hashes, or export a track."""

import argparse
from pathlib import Path

from legal_ner_core.cli.shared import complain, say
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import exports
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.formats.public_sets import CAILIE, DRUGS, PUBLIC_SETS, PublicSet
from legal_ner_core.leaderboard.tracks import Track, track_named


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("set", nargs="?", choices=PUBLIC_SETS, help=say("help_public_set"))
    parser.add_argument("--url", help=say("help_mirror"))
    parser.add_argument("--track", help=say("help_export_track"))
    parser.add_argument("--output", type=Path, metavar="DIR", help=say("help_data_output"))


def run(options: argparse.Namespace) -> None:
    if options.track:
        _export_track(track_named(options.track), options.url, options.output)
        return
    _fetch(PUBLIC_SETS.get(options.set, CAILIE), options.url, options.output)
    if not (options.set or options.url or options.output):
        try:
            _fetch(DRUGS)
        except LegalNerError as error:  # A script that needs only CAILIE goes on.
            complain(error)


def _fetch(public: PublicSet, url: str | None = None, folder: Path | None = None) -> None:
    print(say("cli_set_checked", title=public.title, path=public.fetch(url)))
    for name, documents in public.load().items():
        entities = sum(len(document.entities) for document in documents)
        print(say("cli_split_size", name=name, sentences=len(documents), entities=entities))
        if folder:
            records = map(exports.span_record, documents)
            write_bytes(folder / f"{name}.jsonl", exports.to_jsonl(records))


def _export_track(track: Track, url: str | None, folder: Path | None) -> None:
    if folder is None:
        raise LegalNerError.saying("cli_track_needs_output")
    if track.public_set:
        track.public_set.fetch(url)
    for name, content in track.downloads().items():
        write_bytes(folder / name, content)
        print(folder / name)
