"""An Excel workbook whose cells fit Chinese text, and in which text stays text."""

import io
import math
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any
from unicodedata import east_asian_width

import xlsxwriter

from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.files import whole_characters

Cell = str | int | float | Decimal | date | None
Row = Sequence[Cell]

_WIDEST_COLUMN = 48  # Letters. A longer cell wraps.
_WIDEST_PAGE = 170  # Letters. Any more would print too small to read.
_WIDTH_OF_LETTER = 1.15  # Of 宋体, in Excel's unit, which is a digit of Calibri.
_LINE_POINTS, _MOST_LINES = 16, 25  # Excel allows no higher row.
_A4, _CHINESE_CHARSET = 9, 134  # Excel's codes.
_LOOK = {"font_name": "宋体", "font_charset": _CHINESE_CHARSET, "valign": "top"}
_STYLES: dict[str, dict[str, object]] = {
    "heading": {"bold": True, "text_wrap": True, "bottom": 1},
    "plain": {"text_wrap": True},
    "date": {"num_format": "yyyy-mm-dd", "align": "left"},
}


def to_workbook(sheets: Mapping[str, Iterable[Row]]) -> bytes:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        styles = {name: workbook.add_format(_LOOK | own) for name, own in _STYLES.items()}
        for name, rows in sheets.items():
            _fill(workbook.add_worksheet(name), rows, styles)
    return content.getvalue()


def printed_width(text: str) -> int:
    """In Latin letters, of which a Chinese character takes two."""
    return sum(1 + (east_asian_width(character) in "WF") for character in text)


def _fill(sheet: Any, rows: Iterable[Row], styles: Mapping[str, object]) -> None:
    widths: dict[int, int] = {}
    for number, row in enumerate(rows):
        lines = 1
        for column, cell in enumerate(row):
            style = styles["date" if isinstance(cell, date) else "plain" if number else "heading"]
            if isinstance(cell, str):
                is_lost = sheet.write_string(number, column, whole_characters(cell), style)
            else:
                is_lost = sheet.write(number, column, cell, style)
            if is_lost:
                raise LegalNerError.saying("output_over_sheet")
            own = [
                printed_width(line)
                for line in str(cell or "")[: _WIDEST_COLUMN * _MOST_LINES].split("\n")
            ]
            widths[column] = min(max(widths.get(column, 0), *own), _WIDEST_COLUMN)
            lines = max(lines, sum(math.ceil(width / _WIDEST_COLUMN) or 1 for width in own))
        if lines > 1:  # LibreOffice would show only the first.
            sheet.set_row(number, min(lines, _MOST_LINES) * _LINE_POINTS)
    for column, width in widths.items():
        sheet.set_column(column, column, width * _WIDTH_OF_LETTER + 1.5)
    sheet.freeze_panes(1, 0)
    sheet.set_paper(_A4)
    sheet.set_landscape()
    sheet.fit_to_pages(1 + sum(width + 2 for width in widths.values()) // _WIDEST_PAGE, 0)
