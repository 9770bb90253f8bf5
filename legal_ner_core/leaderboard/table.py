"""A ranking as a table to keep or to cite."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any

from legal_ner_core.evaluation.scores import View
from legal_ner_core.formats.exports import to_csv
from legal_ner_core.formats.markup import latex_table, markdown_table, markdown_text
from legal_ner_core.leaderboard.board import Board, Entry, Placing
from legal_ner_core.wording import Language, phrase

Ranking = Sequence[tuple[Entry, Placing]]

_ROWS_TO_A_PAGE = 25


def records(board: Board, ranking: Ranking, view: View) -> list[dict[str, Any]]:
    """Programs read these, so a new key goes last."""
    return [
        {
            "rank": placing.rank,
            "system": entry.title,
            "origin": entry.origin,
            "f1": (scores := entry.report[view]).micro.f1,
            "f1_low": placing.interval and placing.interval[0],
            "f1_high": placing.interval and placing.interval[1],
            "precision": scores.micro.precision,
            "recall": scores.micro.recall,
            "macro_f1": scores.macro["f1"],
            "submitted": entry.submitted_at and entry.submitted_at.isoformat(),
            "track": board.track.name,
            "labels": board.track.manifest.labelled_by,
            "spans": view,
            "place": placing.place,
            "tied_with": in_runs(placing.tied_with),
            "kind": entry.kind,
            "runs": len(scores.runs),
            "f1_sd": scores.spread,
            "from_strings": entry.result.absent_strings is not None,
            "absent_strings": entry.result.absent_strings,
        }
        for entry, placing in ranking
    ]


def in_runs(places: Iterable[int]) -> str:
    """Like "1–3, 5"."""
    grouped = groupby(enumerate(sorted(places)), lambda pair: pair[1] - pair[0])
    runs = ([place for _, place in run] for _, run in grouped)
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def cells(ranking: Ranking, view: View, short_names: bool = False) -> list[list[str]]:
    """The header, then rounded rows. Runs are counted only where some row has several."""
    counted = has_runs(entry for entry, _ in ranking)
    return [["#", "system", "kind", *["runs"] * counted, f"{view} F1", "95%", "P", "R", "ties"]] + [
        [
            str(placing.place),
            marked(entry, entry.short_title if short_names else entry.title),
            entry.kind,
            *[str(len(entry.report.runs))] * counted,
            (scores := entry.report[view]).f1_in_words(),
            "{:.1f}–{:.1f}".format(*placing.interval) if placing.interval else "",
            f"{scores.micro.precision:.2f}",
            f"{scores.micro.recall:.2f}",
            in_runs(placing.tied_with),
        ]
        for entry, placing in ranking
    ]


def has_runs(entries: Iterable[Entry]) -> bool:
    return any(len(entry.report.runs) > 1 for entry in entries)


def marked(entry: Entry, title: str) -> str:
    """`strings_note` explains the mark."""
    return title if entry.result.absent_strings is None else f"{title} †"


def provenance(board: Board, language: Language = "en") -> str:
    about = board.track.manifest
    credit = (language == "zh" and about.labelled_by_chinese) or about.labelled_by
    return phrase("board_provenance", language, track=board.track.name, credit=credit)


def notes(board: Board, language: Language = "en") -> str:
    """What a reader needs to read the table rightly."""
    is_trained_here = board.track.is_bundled and any(e.kind == "paper" for e in board.entries)
    applies = {
        "ties_note": True,
        "runs_note": has_runs(board.entries),
        "strings_note": any(e.result.absent_strings is not None for e in board.entries),
        "brief_training_note": is_trained_here,
    }
    return " ".join(phrase(key, language) for key in applies if applies[key])


def caption(board: Board, language: Language = "en") -> str:
    warning = [phrase("few_blocks", language, count=board.blocks)] * board.has_few_blocks
    stop = "。" if language == "zh" else "."
    return " ".join([provenance(board, language) + stop, notes(board, language), *warning])


def _csv(board: Board, ranking: Ranking, view: View) -> bytes:
    rows = records(board, ranking, view)
    return to_csv([list(rows[0]), *(list(row.values()) for row in rows)] if rows else [])


def _markdown(board: Board, ranking: Ranking, view: View) -> bytes:
    header, *rows = cells(ranking, view)
    table = markdown_table(
        header, [[place, markdown_text(name), *rest] for place, name, *rest in rows]
    )
    return f"{markdown_text(caption(board))}\n\n{table}\n".encode()


def _latex(board: Board, ranking: Ranking, view: View) -> bytes:
    """Within an article's text width, and with a table for each page."""
    header, *rows = cells(ranking, view, short_names=True)
    gap = r"@{\enspace}" if "runs" not in header else r"@{\ }"
    columns = f"@{{}}r*{{2}}{{{gap}l}}*{{{len(header) - 4}}}{{{gap}r}}{gap}p{{3.5em}}@{{}}"
    pages = (
        latex_table(header, rows[first : first + _ROWS_TO_A_PAGE], columns, caption(board))
        for first in range(0, max(len(rows), 1), _ROWS_TO_A_PAGE)
    )
    return "\n".join(pages).encode()


EXPORTS: dict[str, Callable[[Board, Ranking, View], bytes]] = {
    "csv": _csv,
    "markdown": _markdown,
    "latex": _latex,
}
