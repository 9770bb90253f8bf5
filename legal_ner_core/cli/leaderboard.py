"""Show a ranking, submit predictions, or host a track."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import get_args

from legal_ner_core.cli import tables
from legal_ner_core.cli.shared import add_device, complain, say, tell
from legal_ner_core.errors import LegalNerError, UnavailableError
from legal_ner_core.evaluation.scores import View
from legal_ner_core.formats.reading import read_gold
from legal_ner_core.leaderboard import built_in, hosting, submissions, table, tracks
from legal_ner_core.leaderboard.board import FEWEST_BLOCKS, Board, open_board
from legal_ner_core.leaderboard.checks import check_size, checked_runs
from legal_ner_core.models.storage.seeds import runs_in
from legal_ner_core.wording import phrase

Action = Callable[[argparse.Namespace], int | None]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    def action(name: str, function: Action) -> argparse.ArgumentParser:
        summary = function.__doc__
        added = actions.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.set_defaults(action=function)
        return added

    action("tracks", _list_tracks)

    add = action("show", _show).add_argument
    add("--track", default=tracks.DEFAULT_TRACK, help="default: %(default)s")
    add("--spans", choices=get_args(View), default="strict", help="default: strict")
    add("--format", choices=["text", "json", *table.EXPORTS], default="text", help="default: text")

    add = action("submit", _submit).add_argument
    add("files", type=Path, nargs="+", metavar="FILE", help=say("help_runs"))
    add("--name", required=True, help="of the team or the system")
    add("--track", default=tracks.DEFAULT_TRACK, help="default: %(default)s")

    action("remove", _remove).add_argument("id", type=int, metavar="ID", help="the number after #")

    add_track = action("add-track", _add_track)
    add = add_track.add_argument
    add("name", metavar="NAME")
    add("gold", type=Path, metavar="GOLD", help=say("help_labelled_file"))
    add("--labelled-by", metavar="TEXT", help="shown beside every score; a new track needs it")
    either = add_track.add_mutually_exclusive_group().add_argument
    either("--hidden", action="store_const", const=True, help="offer the texts, but not the gold")
    either(
        "--public",
        action="store_const",
        const=False,
        dest="hidden",
        help="offer the gold too (the default for a new track)",
    )
    add(
        "--daily-limit",
        type=int,
        metavar="N",
        help=f"a day, from one name or address to a hidden track (default: {tracks.DAILY_LIMIT})",
    )
    add("--replace", action="store_true", help="change your track, and keep the settings not given")

    rebuild = action("rebuild", _rebuild)
    rebuild.add_argument("--track", action="append", help="default: all")
    rebuild.add_argument(
        "--model",
        action="append",
        default=[],
        help=say("help_rebuild_model"),
    )
    add_device(rebuild)


def run(options: argparse.Namespace) -> int | None:
    return options.action(options)


def _list_tracks(_: argparse.Namespace) -> int:
    """List the tracks."""
    manifests = {name: track.manifest for name, track in tracks.all_tracks().items()}
    rows = [
        [name, about.domain, "hidden" if about.hidden else "public", about.labelled_by]
        for name, about in manifests.items()
    ]
    print(tables.aligned([["track", "domain", "gold", "labels"], *rows]))
    return _complain_of_broken_tracks()


def _complain_of_broken_tracks() -> int:
    for name, error in (broken := tracks.broken_tracks()).items():
        complain(error, name)
    return int(bool(broken))


def _show(options: argparse.Namespace) -> None:
    """Print a track's ranking."""
    board = _opened(tracks.track_named(options.track))
    ranking = board.ranked(options.spans)
    if board.unscored:
        print(
            f"{board.unscored} rows are left out until the track's data is here.", file=sys.stderr
        )
    if options.format == "text":
        print(table.caption(board), tables.aligned(table.cells(ranking, options.spans)), sep="\n")
    elif options.format == "json":
        print(json.dumps(table.records(ranking, options.spans), indent=2))
    else:
        sys.stdout.buffer.write(table.EXPORTS[options.format](board, ranking, options.spans))


def _submit(options: argparse.Namespace) -> None:
    """Check predictions, store them and rank them. Several files are the runs of one system."""
    track = tracks.track_named(options.track)
    for file in options.files:
        check_size(file.stat().st_size, str(file))
    runs, notes = checked_runs([(str(file), file.read_bytes()) for file in options.files], track)
    tell(notes)
    number = submissions.submit(track, options.name, *runs)
    board = _opened(track)
    print(f"Stored as #{number}. {table.provenance(board)}")
    for view in get_args(View):
        own = [row for row in board.ranked(view) if row[0].key == number]
        print(tables.aligned(table.cells(own, view)))


def _remove(options: argparse.Namespace) -> None:
    """Delete a submission."""
    submissions.remove(options.id)
    print(f"Removed #{options.id}.")


def _add_track(options: argparse.Namespace) -> None:
    """Host a track from a gold file."""
    gold = read_gold(options.gold)
    track = hosting.add_track(
        options.name,
        gold,
        options.labelled_by,
        hidden=options.hidden,
        daily_limit=options.daily_limit,
        replacing=options.replace,
    )
    tell(gold.notes)
    documents, about = track.gold.documents, track.manifest
    print(f"{track.name} has {len(documents):,} texts, and is kept in {track.folder}.")
    print(
        f"Its gold is {f'hidden (daily limit {about.daily_limit})' if about.hidden else 'public'}."
    )
    if (blocks := len({d.block or number for number, d in enumerate(documents)})) < FEWEST_BLOCKS:
        print(phrase("few_blocks", "en", count=blocks), file=sys.stderr)


def _rebuild(options: argparse.Namespace) -> int:
    """Compute every score again from the stored predictions."""
    if options.model and not options.track:
        raise LegalNerError("Say with --track where the model is to be entered.")
    failed = not options.track and bool(_complain_of_broken_tracks())
    for track in map(tracks.track_named, options.track or tracks.all_tracks()):
        try:
            _ = track.gold
        except UnavailableError as error:
            complain(error, track.name)
            failed |= bool(options.track) or not track.is_bundled  # Few hold every bundled one.
            continue
        for model in options.model:
            runs = (built_in.recognizer_for(track, run, options.device) for run in runs_in(model))
            found = [built_in.predicted_by(recognizer, track) for recognizer in runs]
            built_in.enter(track, Path(model).resolve().name.lower(), *found)
        print(f"{track.name}: {len(_opened(track, rescore=True).entries)} rows scored.")
    return int(failed)


def _opened(track: tracks.Track, *, rescore: bool = False) -> Board:
    board = open_board(track, rescore=rescore)
    for number in board.damaged:
        complain(LegalNerError.saying("submission_damaged", number=number), track.name)
    return board
