"""One case a row, in a table or a batch: which column is its text, and what passes through."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.filed import Failure, Filed
from legal_ner_core.formats.files import whole_characters
from legal_ner_core.text.checks import has_chinese

Row = Mapping[str, Any]

OWN_TEXT_COLUMNS = ("text", "context", "sentText")  # Of span records, CAIL 2021 and CAIL 2022.
TEXT_HEADING = re.compile(
    r"text|context|content|facts?|(?:文书|判决书)?(?:正文|全文|内容|文本|原文)|(?:简要|基本)?案情|(?:案件|犯罪)?事实",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r".{8}[。！？]|.{4}[，；,].{8}|.{40}", re.DOTALL)
_LEAST_SHARE_OF_PROSE = 0.2


class ColumnNeededError(LegalNerError):
    """The user must say which of `columns` is the text. `resume` then reads the table."""

    table: str
    columns: Sequence[str]
    resume: Callable[[str], Iterator[Filed | Failure]]


def is_prose(cell: object) -> bool:
    return isinstance(cell, str) and has_chinese(cell) and bool(_SENTENCE.search(cell))


def plausible_columns(rows: Sequence[Row]) -> list[str]:
    columns = _columns(rows)
    if own := [c for name in OWN_TEXT_COLUMNS for c in columns if c.casefold() == name.casefold()]:
        return own[:1]
    return [
        column
        for column in columns
        if TEXT_HEADING.fullmatch(column)
        or sum(is_prose(row.get(column)) for row in rows) >= _LEAST_SHARE_OF_PROSE * len(rows)
    ]


def text_column(rows: Sequence[Row], name: str, chosen: str | None) -> str:
    columns, plausible = _columns(rows), plausible_columns(rows)
    if chosen is None and len(plausible or columns) == 1:
        return (plausible or columns)[0]
    if chosen in columns:
        return str(chosen)
    fault = "column_unknown" if chosen else "column_ambiguous" if plausible else "column_lacking"
    error = ColumnNeededError.saying(
        fault, name=name, chosen=chosen, columns=", ".join(columns), plausible=", ".join(plausible)
    )
    error.table = name
    error.columns = [*plausible, *(column for column in columns if column not in plausible)]
    raise error


def document_of(row: Row, column: str, place: str) -> Filed:
    """A row without an id is known by its `place`."""
    rest = {whole_characters(k): v for k, v in row.items() if k not in (column, "entities")}
    own_id = rest.pop(next((key for key in rest if key.casefold() == "id"), "id"), None)
    block = rest.pop("block", None)
    return Filed(
        place if own_id in (None, "") else whole_characters(str(own_id)),
        whole_characters(str(row[column])),
        block=None if block is None else whole_characters(str(block)),
        columns=rest,
        is_row=True,
    )


def _columns(rows: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys(column for row in rows for column in row))
