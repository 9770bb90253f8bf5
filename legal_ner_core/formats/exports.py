"""Write documents and their entities as JSON Lines, CAIL JSON, CSV or an Excel workbook."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

import xlsxwriter

from legal_ner_core.document import Document, Entity
from legal_ner_core.domains import DOMAINS, cail_code, domain_of
from legal_ner_core.errors import LegalNerError

Cell = str | int | float | Decimal | date | None
Row = Sequence[Cell]

_WIDEST_COLUMN_PIXELS = 300
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def label_studio_task(document: Document) -> dict[str, Any]:
    """For a project whose `Labels` tag is named "label", and its `Text` tag "text"."""
    results = [
        {
            "from_name": "label",
            "to_name": "text",
            "type": "labels",
            "value": {
                "start": e.start,
                "end": e.end,
                "text": document.text[e.start : e.end],
                "labels": [e.label],
            },
        }
        for e in document.entities
    ]
    return {
        "data": {"text": document.text, "name": document.id},
        "annotations": [{"result": results}],
    }


def doccano_record(document: Document) -> dict[str, Any]:
    return {"text": document.text, "label": [e.key for e in document.entities], "name": document.id}


def span_record(document: Document) -> dict[str, Any]:
    block = {} if document.block is None else {"block": document.block}
    entities = [_entity_record(entity, document.text) for entity in document.entities]
    return {"id": document.id, "text": document.text, "entities": entities, **block}


def cail_record(document: Document, labels: Sequence[str]) -> dict[str, Any]:
    """The CAIL 2021 scorer fails unless every line lists all of the domain's labels."""
    entities = [
        {
            "label": cail_code(label),
            "span": [f"{e.start};{e.end}" for e in document.entities if e.label == label],
        }
        for label in DOMAINS.get(domain_of(labels), labels)
    ]
    return {"id": document.id, "context": document.text, "entities": entities}


def entity_rows(documents: Iterable[Document]) -> list[Row]:
    header: Row = ("id", "start", "end", "label", "text", "score")
    return [header] + [
        (document.id, e.start, e.end, e.label, e.text, rounded(e.score))
        for document in documents
        for e in document.entities
    ]


def rounded(score: float | None) -> float | None:
    return None if score is None else round(score, 4)


def to_jsonl(records: Iterable[dict[str, Any]]) -> bytes:
    lines = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    # Many readers would break a line at these, though JSON does not.
    for separator in "\x85\u2028\u2029":
        lines = lines.replace(separator, f"\\u{ord(separator):04x}")
    return lines.encode(errors="backslashreplace")


def to_csv(rows: Iterable[Row]) -> bytes:
    """Chinese Excel needs the BOM, and an apostrophe keeps it from running text as a formula."""
    table = io.StringIO()
    csv.writer(table).writerows(
        [f"'{c}" if isinstance(c, str) and c.startswith(_FORMULA_STARTS) else c for c in row]
        for row in rows
    )
    return table.getvalue().encode("utf-8-sig", errors="backslashreplace")


def to_workbook(sheets: Mapping[str, Iterable[Row]]) -> bytes:
    content = io.BytesIO()
    settings = {"in_memory": True, "default_date_format": "yyyy-mm-dd"}
    with xlsxwriter.Workbook(content, settings) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
            for number, row in enumerate(rows):
                if sheet.write_row(number, 0, row):
                    raise LegalNerError.saying("output_over_sheet")
            sheet.freeze_panes(1, 0)
            sheet.autofit(_WIDEST_COLUMN_PIXELS)
    return content.getvalue()


def _entity_record(entity: Entity, text: str) -> dict[str, Any]:
    start, end, label = entity.key
    score = {} if entity.score is None else {"score": rounded(entity.score)}
    return {"start": start, "end": end, "label": label, "text": text[start:end], **score}
