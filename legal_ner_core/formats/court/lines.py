"""Printed lines and where they stand on a page, from a text layer or from OCR."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import NamedTuple

CELL_GAP = 1.5  # In characters. A wider gap parts the cells of a row.
SENTENCE_ENDS = tuple("。：；！？")


@dataclass(frozen=True)
class Line:
    """Lengths are shares of the page's width, from its top left corner."""

    text: str
    left: float
    right: float
    middle: float
    em: float  # The width of a Chinese character.
    unsure: tuple[int, ...] = ()

    @property
    def width(self) -> float:
        return self.right - self.left

    def is_mostly_under(self, other: "Line") -> bool:
        shared = min(self.right, other.right) - max(self.left, other.left)
        return abs(self.middle - other.middle) < other.em / 2 and shared > self.width / 2


@dataclass(frozen=True)
class Page:
    lines: Sequence[Line]
    height: float
    is_scan: bool = False
    has_unread_picture: bool = False


class Column(NamedTuple):
    """Where the body's lines stand, and the size of their type."""

    left: float
    right: float
    em: float

    def on(self, page: Page) -> "Column":
        """Facing pages and scans shift it."""
        width = self.right - self.left
        lefts = [line.left for line in page.lines if abs(line.width - width) < 0.7 * self.em]
        return Column(median(lefts), median(lefts) + width, self.em) if lefts else self

    def is_filled_by(self, line: Line) -> bool:
        is_long = line.width > 0.7 * (self.right - self.left) and "\t" not in line.text
        return is_long and line.right > self.right - 2.5 * self.em


def lines_of(pieces: Iterable[Line]) -> list[Line]:
    """Pieces that stand side by side are one line."""
    rows: list[list[Line]] = []
    for piece in sorted(pieces, key=lambda each: each.middle):
        if rows and piece.middle - rows[-1][0].middle < 0.5 * min(piece.em, rows[-1][0].em):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [_joined(sorted(row, key=lambda each: each.left)) for row in rows]


def column_of(lines: Sequence[Line]) -> Column:
    em = median(line.em for line in lines for _ in line.text)
    lefts, rights = sorted(x.left for x in lines), sorted(x.right for x in lines)
    widths, few = sorted(x.width for x in lines), len(lines) // 10
    # A header or a stamp may stand outside the margins, so the extremes do not count.
    left, right = lefts[few], rights[-1 - few]
    if len(lines) > 20:  # Pages may be shifted against each other.
        right = min(right, left + widths[-1 - few] + em / 2)
    return Column(left, max(right, min(0.7, left + 22 * em)), em)


def _joined(row: Sequence[Line]) -> Line:
    text, unsure, right = row[0].text, list(row[0].unsure), row[0].right
    for piece in row[1:]:
        gap = (piece.left - right) / piece.em
        text += "\t" if gap > CELL_GAP else " " if gap > 0.45 else ""
        unsure += (len(text) + index for index in piece.unsure)
        text, right = text + piece.text, max(right, piece.right)
    return replace(row[0], text=text, right=right, unsure=tuple(unsure))
