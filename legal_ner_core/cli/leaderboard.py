"""Show a ranking, submit predictions, or host a track."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import get_args

from legal_ner_core.cli import tables
from legal_ner_core.cli.shared import add_device, complain, language, say, tell
from legal_ner_core.errors import LegalNerError, UnavailableError
from legal_ner_core.evaluation.scores import View
from legal_ner_core.formats.reading import read_gold
from legal_ner_core.leaderboard import built_in, hosting, submissions, table, tracks
from legal_ner_core.leaderboard.board import FEWEST_BLOCKS, Board, open_board
from legal_ner_core.leaderboard.checks import check_size, checked_runs
from legal_ner_core.models.storage.seeds import runs_in

Action = Callable[[argparse.Namespace], int | None]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    def action(name: str, function: Action) -> argparse.ArgumentParser:
        summary = say(f"help_action_{name}")
        added = actions.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.set_defaults(action=function)
        return added

    default = say("help_default")
    action("tracks", _list_tracks)

    add = action("show", _show).add_argument
    add("--track", default=tracks.DEFAULT_TRACK, help=default)
    add("--spans", choices=get_args(View), default="strict", help=default)
    add("--format", choices=["text", "json", *table.EXPORTS], default="text", help=default)

    add = action("submit", _submit).add_argument
    add("files", type=Path, nargs="+", metavar="FILE", help=say("help_runs"))
    add("--name", required=True, help=say("help_team"))
    add("--track", default=tracks.DEFAULT_TRACK, help=default)

    action("remove", _remove).add_argument(
        "id", type=int, metavar="ID", help=say("help_submission_id")
    )

    add_track = action("add-track", _add_track)
    add = add_track.add_argument
    add("name", metavar="NAME")
    add("gold", type=Path, metavar="GOLD", help=say("help_labelled_file"))
    add("--labelled-by", metavar="TEXT", help=say("help_labelled_by"))
    either = add_track.add_mutually_exclusive_group().add_argument
    either("--hidden", action="store_const", const=True, help=say("help_hidden"))
    either("--public", action="store_const", const=False, dest="hidden", help=say("help_public"))
    add(
        "--daily-limit",
        type=int,
        metavar="N",
        help=say("help_daily_limit", default=tracks.DAILY_LIMIT),
    )
    add("--replace", action="store_true", help=say("help_replace"))

    rebuild = action("rebuild", _rebuild)
    rebuild.add_argument("--track", action="append", help=say("help_all_tracks"))
    rebuild.add_argument("--model", action="append", default=[], help=say("help_rebuild_model"))
    add_device(rebuild)


def run(options: argparse.Namespace) -> int | None:
    return options.action(options)


def _list_tracks(_: argparse.Namespace) -> int:
    manifests = {name: track.manifest for name, track in tracks.all_tracks().items()}
    rows = [
        [
            name,
            about.domain,
            say(f"tracks_{'hidden' if about.hidden else 'public'}"),
            about.labelled_by,
        ]
        for name, about in manifests.items()
    ]
    print(tables.aligned([say("tracks_header").split(), *rows]))
    return _complain_of_broken_tracks()


def _complain_of_broken_tracks() -> int:
    for name, error in (broken := tracks.broken_tracks()).items():
        complain(error, name)
    return int(bool(broken))


def _show(options: argparse.Namespace) -> None:
    board = _opened(tracks.track_named(options.track))
    ranking = board.ranked(options.spans)
    if board.unscored:
        print(say("board_unscored", count=board.unscored), file=sys.stderr)
    if options.format == "text":
        print(
            table.caption(board, language()),
            tables.aligned(table.cells(ranking, options.spans)),
            sep="\n",
        )
    elif options.format == "json":
        print(json.dumps(table.records(board, ranking, options.spans), indent=2))
    else:
        sys.stdout.buffer.write(table.EXPORTS[options.format](board, ranking, options.spans))


def _submit(options: argparse.Namespace) -> None:
    track = tracks.track_named(options.track)
    for file in options.files:
        check_size(file.stat().st_size, str(file))
    runs, notes = checked_runs([(str(file), file.read_bytes()) for file in options.files], track)
    tell(notes)
    number = submissions.submit(track, options.name, *runs)
    board = _opened(track)
    print(say("board_stored", number=number), table.provenance(board, language()))
    for view in get_args(View):
        own = [row for row in board.ranked(view) if row[0].key == number]
        print(tables.aligned(table.cells(own, view)))


def _remove(options: argparse.Namespace) -> None:
    submissions.remove(options.id)
    print(say("board_removed", number=options.id))


def _add_track(options: argparse.Namespace) -> None:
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
    print(say("track_added", track=track.name, count=len(documents), folder=track.folder))
    print(
        say("track_gold_hidden" if about.hidden else "track_gold_public", limit=about.daily_limit)
    )
    if (blocks := len({d.block or number for number, d in enumerate(documents)})) < FEWEST_BLOCKS:
        print(say("few_blocks", count=blocks), file=sys.stderr)


def _rebuild(options: argparse.Namespace) -> int:
    if options.model and not options.track:
        raise LegalNerError.saying("rebuild_needs_track")
    rows = built_in.row_names(options.model)
    failed = not options.track and bool(_complain_of_broken_tracks())
    for track in map(tracks.track_named, options.track or tracks.all_tracks()):
        try:
            _ = track.gold
        except UnavailableError as error:
            complain(error, track.name)
            failed |= bool(options.track) or not track.is_bundled  # Few hold every bundled one.
            continue
        for row, model in rows.items():
            runs = (built_in.recognizer_for(track, run, options.device) for run in runs_in(model))
            found = [built_in.predicted_by(recognizer, track) for recognizer in runs]
            built_in.enter(track, row, *found)
        print(
            say("rebuild_done", track=track.name, count=len(_opened(track, rescore=True).entries))
        )
    return int(failed)


def _opened(track: tracks.Track, *, rescore: bool = False) -> Board:
    board = open_board(track, rescore=rescore)
    for number in board.damaged:
        complain(LegalNerError.saying("submission_damaged", number=number), track.name)
    return board
