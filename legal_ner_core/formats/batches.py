"""A batch of JSON records, one to a line or in one array, read a little at a time."""

import re
from collections.abc import Iterable, Iterator

from legal_ner_core.errors import Fault, LegalNerError
from legal_ner_core.formats import dialects, label_studio
from legal_ner_core.formats.corpus import Corpus
from legal_ner_core.formats.filed import Failure, Filed
from legal_ner_core.formats.files import decode
from legal_ner_core.formats.records import json_values
from legal_ner_core.formats.rows import OWN_TEXT_COLUMNS, Row, document_of, text_column

BLOCK_BYTES = 2**16  # Enough to tell the encoding and the text's field by.

_START = re.compile(rb'(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0\[]*\{[\s\0]*"')


def is_batch(start: bytes, name: str) -> bool:
    return bool(_START.match(start)) or name.lower().endswith((".jsonl", ".ndjson", ".json"))


def documents(lines: Iterable[bytes], name: str, chosen: str | None) -> Iterator[Filed | Failure]:
    column = None
    for lines_before, block in _blocks(lines):
        try:
            entries = _entries(block, name, lines_before)
        except LegalNerError as error:
            yield Failure(error)
            continue
        if column is None and (rows := [e for _, e in entries if not isinstance(e, Fault)]):
            column = text_column(rows, name, chosen)
        for line, entry in entries:
            found = (
                entry
                if isinstance(entry, Fault)
                else _document(entry, str(column), f"{name}:{line}")
            )
            if isinstance(found, Fault):
                yield Failure(
                    LegalNerError(*found), Fault.saying("input_at_line", name=name, line=line)
                )
            else:
                yield found


def _blocks(lines: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    """Cut only before a line that starts a record, so a record may still span lines."""
    lines_before, block = 0, bytearray()
    for number, line in enumerate(lines):
        # A last line that is cut in mid-character must not cost the lines before it.
        is_due = len(block) >= BLOCK_BYTES or not line.rstrip().endswith((b"}", b",", b"]"))
        if block and is_due and line.startswith(b'{"'):
            yield lines_before, bytes(block)
            lines_before, block = number, bytearray()
        block += line
    yield lines_before, bytes(block)


def _entries(block: bytes, name: str, lines_before: int) -> list[tuple[int, Row | Fault]]:
    """Each record, or its fault, by its line."""
    first, last = lines_before + 1, lines_before + len(block.splitlines())
    corpus = Corpus(name)
    read = json_values(decode(block, f"{name}:{first}-{last}"), corpus)
    values = list(label_studio.each_task_once(read))
    field = label_studio.text_field(value for _, value in values if _is_a_task(value))
    entries = [(line, _as_row(value, field)) for line, value in values] + corpus.faults
    return sorted(((lines_before + line, e) for line, e in entries), key=lambda pair: pair[0])


def _is_a_task(value: object) -> bool:
    return isinstance(value, dict) and "annotations" in value and label_studio.is_task(value)


def _as_row(value: object, field_of_tasks: str) -> Row | Fault:
    if not (value and isinstance(value, dict)):
        return Fault.saying("batch_not_a_record")
    if _is_a_task(value):
        return label_studio.id_and_text(value, field_of_tasks)
    return {**dialects.cail_2022_id(value), **value} if "sentText" in value else value


def _document(row: Row, column: str, place: str) -> Filed | Fault:
    alike = OWN_TEXT_COLUMNS if column in OWN_TEXT_COLUMNS else ()
    field = next((key for key in (column, *alike) if row.get(key) is not None), None)
    if field is None:
        return Fault.saying("corpus_missing_field", field=column)
    if isinstance(row[field], list | dict):
        return Fault.saying("batch_not_a_string", field=field)
    return document_of(row, field, place)
