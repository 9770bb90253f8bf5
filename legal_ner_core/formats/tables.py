"""A table with one case a row."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import takewhile, zip_longest

from xlsxwriter.utility import xl_col_to_name

from legal_ner_core.errors import Fault, LegalNerError
from legal_ner_core.formats.filed import Failure, Filed
from legal_ner_core.formats.rows import (
    TEXT_HEADING,
    ColumnNeededError,
    Row,
    document_of,
    is_prose,
    text_column,
)
from legal_ner_core.formats.sheets import Sheet, may_be_header

_ENDINGS = (".csv", ".tsv", ".xls", ".xlsx", ".et")  # Case systems give text Excel's endings.
_MOST_ROWS_ABOVE_HEADER = 20
_FULL_CELL = 32_767  # Excel cuts a text at this length.


def is_table(text: str, name: str) -> bool:
    """Under another name, such as Excel's "Unicode text", a table is told by its header."""
    cells = [cell.strip('" ') for cell in re.split("[,\t;]", re.split("[\r\n]", text[:2000])[0])]
    has_header = len(cells) > 1 and any(map(TEXT_HEADING.fullmatch, cells))
    return name.lower().endswith(_ENDINGS) or (has_header and may_be_header(cells))


def documents(
    sheets: Mapping[str, Sheet], name: str, chosen: str | None
) -> Iterator[Filed | Failure]:
    """Beside a sheet of cases, one with notes or figures is passed over."""
    tables = {title: _Table(sheet, chosen) for title, sheet in sheets.items()}
    tables = {title: table for title, table in tables.items() if table.rows}
    tables = {title: table for title, table in tables.items() if table.has_cases} or tables
    for title, table in tables.items():
        read = partial(table.documents, f"{name}/{title}" if len(tables) > 1 else name)
        try:
            yield from read(chosen)
        except ColumnNeededError as error:
            error.resume = read
            yield Failure(error)


class _Table:
    def __init__(self, sheet: Sheet, chosen: str | None) -> None:
        start = _header_row(sheet, chosen)
        self._header = [] if start is None else sheet[start]
        filled = {
            number: cells
            for number, cells in enumerate(sheet, 1)
            if (start is None or number > start) and _filled(cells) and cells != self._header
        }
        width = max(map(len, filled.values()), default=0)
        names: list[str] = []
        for index, heading in zip_longest(range(max(width, len(self._header))), self._header):
            own, letter = (heading or "").strip(), xl_col_to_name(index)
            if own or any("".join(cells[index : index + 1]).strip() for cells in filled.values()):
                own = f"{own} ({letter})" if own in names else own or letter
            names.append(own)
        self.rows: dict[int, Row] = {
            number: {name: cell for name, cell in zip_longest(names, cells, fillvalue="") if name}
            for number, cells in filled.items()
        }
        self._overrun = {
            n for n, cells in filled.items() if self._header and _filled(cells[len(self._header) :])
        }
        self.has_cases = any(is_prose(cell) for cells in filled.values() for cell in cells)

    def documents(self, name: str, chosen: str | None) -> Iterator[Filed | Failure]:
        sound = [row for number, row in self.rows.items() if number not in self._overrun]
        column = text_column(sound, name, chosen) if sound else ""
        for number, row in self.rows.items():
            place = Fault.saying("input_at_row", name=name, row=number)
            if number in self._overrun:
                yield Failure(LegalNerError.saying("table_row_overruns"), place)
            elif len(row[column]) == _FULL_CELL:
                yield Failure(LegalNerError.saying("table_cell_full", length=_FULL_CELL), place)
            else:
                yield document_of(row, column, f"{name}:{number}")


def _header_row(sheet: Sheet, chosen: str | None) -> int | None:
    """Titles and notes may stand above it, each in one cell."""
    top = sheet[:_MOST_ROWS_ABOVE_HEADER]
    above_cases = takewhile(lambda cells: _filled(cells) < 2 or not any(map(is_prose, cells)), top)
    headers = [n for n, cells in enumerate(above_cases) if may_be_header(cells)]
    for number in headers:
        if any(c == chosen or TEXT_HEADING.fullmatch(c) for c in map(str.strip, sheet[number])):
            return number
    if max(map(_filled, top), default=0) < 2:  # With one column, only its first cell can head it.
        headers = [n for n in headers[:1] if not any(map(_filled, sheet[:n]))]
    return max(headers, key=lambda number: _filled(sheet[number]), default=None)


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)
