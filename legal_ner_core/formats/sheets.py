"""The cells of a spreadsheet as text, however it was saved."""

import csv
import io
from collections import Counter
from contextlib import suppress
from datetime import datetime, time
from itertools import islice

from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.kinds import naming_damage
from legal_ner_core.formats.rows import is_prose

Sheet = list[list[str]]

_SEPARATORS = ",\t;|"
_ROWS_TO_TELL_BY = 50

csv.field_size_limit(2**31 - 1)  # A cell may hold a whole judgment.


def of_workbook(content: bytes, name: str) -> dict[str, Sheet]:
    """The sheets that Excel shows."""
    import python_calamine as calamine

    with naming_damage(name):
        try:
            workbook = calamine.load_workbook(io.BytesIO(content))
        except calamine.PasswordError as error:
            raise LegalNerError.saying("input_has_password", name=name) from error
        sheets = (
            workbook.get_sheet_by_name(each.name)
            for each in workbook.sheets_metadata
            if (each.visible, each.typ)
            == (calamine.SheetVisibleEnum.Visible, calamine.SheetTypeEnum.WorkSheet)
        )
        return {
            sheet.name: [list(map(_shown, row)) for row in sheet.to_python(skip_empty_area=False)]
            for sheet in sheets
        }


def of_csv(text: str, name: str) -> Sheet:
    separator = max(_SEPARATORS, key=lambda each: _evenness(text, each))
    rows: Sheet = []
    try:
        rows.extend(
            csv.reader(
                io.StringIO(text, newline=""),
                delimiter=separator,
                skipinitialspace=True,
                strict=True,
            )
        )
    except csv.Error as error:
        raise LegalNerError.saying("table_open_quote", name=name, row=len(rows) + 1) from error
    return rows


def may_be_header(cells: list[str]) -> bool:
    return any(map(str.strip, cells)) and not any("。" in cell or is_prose(cell) for cell in cells)


def _evenness(text: str, separator: str) -> int:
    """How many of the first rows it cuts into the same number of cells."""
    rows: Sheet = []
    with suppress(csv.Error):
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
        rows.extend(row for row in islice(reader, _ROWS_TO_TELL_BY) if len(row) > 1)
    if separator in ";|" and not any(map(may_be_header, rows)):
        return 0  # It is only punctuation.
    return max(Counter(map(len, rows)).values(), default=0)


def _shown(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return str(value)
