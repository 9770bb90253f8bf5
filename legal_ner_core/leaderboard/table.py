"""A ranking as a table to keep or to cite."""

from collections.abc import Callable, Sequence
from typing import Any

from legal_ner_core.evaluation.report import Standing
from legal_ner_core.evaluation.scores import View
from legal_ner_core.formats.exports import to_csv
from legal_ner_core.formats.markup import latex_table, markdown_table, markdown_text
from legal_ner_core.leaderboard.board import Board, Entry

Ranking = Sequence[tuple[Entry, Standing]]


def records(ranking: Ranking, view: View) -> list[dict[str, Any]]:
    return [
        {
            "rank": standing.rank,
            "system": entry.title,
            "origin": entry.origin,
            "f1": (scores := entry.report[view]).micro.f1,
            "f1_low": standing.interval and standing.interval[0],
            "f1_high": standing.interval and standing.interval[1],
            "precision": scores.micro.precision,
            "recall": scores.micro.recall,
            "macro_f1": scores.macro["f1"],
            "submitted": entry.submitted_at and entry.submitted_at.isoformat(),
        }
        for entry, standing in ranking
    ]


def cells(ranking: Ranking, view: View) -> list[list[str]]:
    """The header, then rounded rows."""
    header = ["rank", "system", "origin", f"{view} F1", "95%", "precision", "recall"]
    return [header] + [
        [
            str(row["rank"]),
            row["system"],
            row["origin"],
            f"{row['f1']:.2f}",
            "" if row["f1_low"] is None else f"{row['f1_low']:.1f} to {row['f1_high']:.1f}",
            f"{row['precision']:.2f}",
            f"{row['recall']:.2f}",
        ]
        for row in records(ranking, view)
    ]


def provenance(board: Board) -> str:
    return f"Track {board.track.name}. Labels: {board.track.manifest.labelled_by}"


def _csv(board: Board, ranking: Ranking, view: View) -> bytes:
    about = {"track": board.track.name, "labels": board.track.manifest.labelled_by, "spans": view}
    rows = [row | about for row in records(ranking, view)]
    return to_csv([list(rows[0]), *(list(row.values()) for row in rows)] if rows else [])


def _markdown(board: Board, ranking: Ranking, view: View) -> bytes:
    header, *rows = cells(ranking, view)
    table = markdown_table(
        header, [[rank, markdown_text(name), *rest] for rank, name, *rest in rows]
    )
    return f"{markdown_text(provenance(board))}\n\n{table}\n".encode()


def _latex(board: Board, ranking: Ranking, view: View) -> bytes:
    header, *rows = cells(ranking, view)
    return latex_table(header, rows, "rllrrrr", provenance(board)).encode()


EXPORTS: dict[str, Callable[[Board, Ranking, View], bytes]] = {
    "csv": _csv,
    "markdown": _markdown,
    "latex": _latex,
}
