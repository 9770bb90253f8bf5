"""Cut a printed table into rows and cells, whether tabs, drawn rules or spaces part them.

Cells are cut from the text as typed, since normalised text has lost the gaps between them.
"""

from itertools import groupby, pairwise
from typing import NamedTuple

from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage, Reading

_LINE = Pattern("[^\r\n]+", finds={"1\t贺岚": "1\t贺岚", "时间\n地点": "时间"})
_BORDER = Pattern(r"(?=.*[-─━═=])[-+:=\s─-╿]+", finds=["\t---\t:--\t", "├──┼──┤"])
_SPACED_CELL = Pattern(r"\S+", finds={"贺岚": "贺岚", "时间 地点": "时间"})
_TRIMMED = Pattern(r"\S(?s:.*\S)?", finds={" 手机 1部 ": "手机 1部"})


class Row(NamedTuple):
    line: Passage
    cells: list[Passage]  # Only a rule shows an empty one.
    is_ruled: bool

    @property
    def filled(self) -> list[Passage]:
        return [cell for cell in self.cells if cell]

    @property
    def may_head_a_table(self) -> bool:
        """Two words with a space between them are as likely a signature."""
        return self.is_ruled or len(self.cells) > 2

    def under(self, headings: "Row") -> list[tuple[Passage, Passage]]:
        """Each heading with its cell, or nothing if it is unclear which goes with which."""
        # Tabs may also be typed twice, only to line the columns up.
        for above, own in ((headings.cells, self.cells), (headings.filled, self.filled)):
            if len(above) == len(own):
                return list(zip(above, own, strict=True))
        return []


Grid = list[Row]


def grids_in(reading: Reading) -> list[Grid]:
    """Each run of lines that have several cells. A blank line or a border does not end it."""
    lines = (line for line in _LINE.finditer(reading.tabbed) if not _BORDER.fullmatch(line[0]))
    rows = (_row(reading, *line.span()) for line in lines if _SPACED_CELL.search(line[0]))
    return [list(run) for has_cells, run in groupby(rows, _has_cells) if has_cells]


def cells_of(passage: Passage) -> list[Passage]:
    return _between_tabs(passage.reading, *passage.span) if passage else []


def _has_cells(row: Row) -> bool:
    """A row may have one filled cell, but a paragraph that a tab indents is none."""
    return len(row.filled) > 1 or len(row.cells) > 2


def _row(reading: Reading, start: int, end: int) -> Row:
    line = reading.passage((start, end))
    if "\t" in reading.tabbed[start:end]:
        return Row(line, _between_tabs(reading, start, end), is_ruled=True)
    spaced = _SPACED_CELL.finditer(reading.tabbed, start, end)
    return Row(line, [reading.passage(cell.span()) for cell in spaced], is_ruled=False)


def _between_tabs(reading: Reading, start: int, end: int) -> list[Passage]:
    cuts = [start - 1, *(at for at in range(start, end) if reading.tabbed[at] == "\t"), end]
    filled = (_TRIMMED.search(reading.tabbed, left + 1, right) for left, right in pairwise(cuts))
    return [reading.passage(cell.span() if cell else (end, end)) for cell in filled]
