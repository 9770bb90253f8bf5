"""Write documents and their entities as JSON Lines, CAIL JSON, CSV or an Excel workbook."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from legal_ner_core.document import Document, Entity
from legal_ner_core.domains import DOMAINS, cail_code, domain_of
from legal_ner_core.formats.filed import filed
from legal_ner_core.formats.files import whole_characters
from legal_ner_core.formats.utf16 import to_utf16
from legal_ner_core.formats.workbook import Cell as Cell
from legal_ner_core.formats.workbook import Row as Row
from legal_ner_core.formats.workbook import to_workbook as to_workbook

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
    """doccano counts UTF-16 units, and the record says so where they differ from code points."""
    text = document.text
    spans = [(to_utf16(e.start, text), to_utf16(e.end, text), e.label) for e in document.entities]
    units = {} if to_utf16(len(text), text) == len(text) else {"offsets": "utf-16"}
    return {"text": text, "label": spans, "name": document.id, **units}


def span_record(document: Document) -> dict[str, Any]:
    block = {} if document.block is None else {"block": document.block}
    entities = [_entity_record(entity, document.text) for entity in document.entities]
    return {
        "id": document.id,
        "text": document.text,
        "entities": entities,
        **block,
        **carried(document),
    }


def cail_record(document: Document, labels: Sequence[str]) -> dict[str, Any]:
    """The CAIL 2021 scorer fails unless every line lists all of the domain's labels."""
    entities = [
        {
            "label": cail_code(label),
            "span": [f"{e.start};{e.end}" for e in document.entities if e.label == label],
        }
        for label in DOMAINS.get(domain_of(labels), labels)
    ]
    return {"id": document.id, "context": document.text, "entities": entities, **carried(document)}


def carried(document: Document) -> dict[str, Any]:
    """What a document's JSON record takes from its file, where that has anything."""
    source = filed(document)
    parts = {"columns": dict(source.columns), "ocr": source.ocr and asdict(source.ocr)}
    return {key: part for key, part in parts.items() if part}


def carried_cells(document: Document) -> dict[str, Cell]:
    """The same for its rows in a table."""
    source = filed(document)
    mark = {"OCR": " ".join(["OCR", *source.unsure_in_context()])} if source.ocr else {}
    return as_cells(source.columns) | mark


def as_cells(columns: Mapping[str, Any]) -> dict[str, Cell]:
    return {
        name: whole_characters(
            each if isinstance(each, str) else json.dumps(each, ensure_ascii=False)
        )
        for name, each in columns.items()
        if each is not None
    }


def beside(header: Row, names: Sequence[str]) -> Row:
    """A column that passes through gives way to one of ours with the same name."""
    return [*header, *(f"{name} (2)" if name in header else name for name in names)]


def entity_rows(documents: Iterable[Document], carried: Sequence[str] = ()) -> list[Row]:
    rows = [beside(("id", "start", "end", "label", "text", "score"), carried)]
    for document in documents:
        rest = list(map(carried_cells(document).get, carried))
        rows += [
            (document.id, e.start, e.end, e.label, e.text, rounded(e.score), *rest)
            for e in document.entities
        ]
    return rows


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


def _entity_record(entity: Entity, text: str) -> dict[str, Any]:
    start, end, label = entity.key
    score = {} if entity.score is None else {"score": rounded(entity.score)}
    return {"start": start, "end": end, "label": label, "text": text[start:end], **score}
