"""Write documents and their entities as JSON Lines, CAIL JSON, CSV or an Excel workbook."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from typing import Any

import xlsxwriter

from legal_ner_core.document import Document, Entity
from legal_ner_core.domains import DOMAINS, cail_code, domain_of
from legal_ner_core.errors import LegalNerError

Row = Sequence[str | int | float | None]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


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


def to_xlsx(rows: Iterable[Row]) -> bytes:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("entities")
        sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
        for number, row in enumerate(rows):
            if sheet.write_row(number, 0, row):
                raise LegalNerError("The result does not fit an Excel sheet. Use --format csv.")
        sheet.freeze_panes(1, 0)
    return content.getvalue()


def _entity_record(entity: Entity, text: str) -> dict[str, Any]:
    start, end, label = entity.key
    score = {} if entity.score is None else {"score": rounded(entity.score)}
    return {"start": start, "end": end, "label": label, "text": text[start:end], **score}
