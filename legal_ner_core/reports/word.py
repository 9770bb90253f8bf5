"""The Word report: a case with its highlights and tables."""

import io
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import groupby
from typing import Any

from docx.document import Document as WordFile
from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from legal_ner_core.formats.exports import Row
from legal_ner_core.formats.word import new_file
from legal_ner_core.reports.cases import summary_sheet
from legal_ner_core.reports.offences import table_sheet
from legal_ner_core.reports.record_lines import doubt_sheet, record_sheet
from legal_ner_core.reports.sheet import title
from legal_ner_core.review.case import Case
from legal_ner_core.wording import Language, phrase

_NOT_IN_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_BREAK = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
_TINT = 0.3


def report_docx(
    cases: Sequence[Case],
    language: Language,
    colour: Callable[[str], str],
    thresholds: Sequence[Decimal | None] = (None,) * 3,
) -> bytes:
    file = new_file(landscape=True, points=10.5)
    for case in cases:
        file.add_heading(_NOT_IN_XML.sub("", case.name), 1)
        summary = summary_sheet([case], language, thresholds).without("document", "doubts")
        _add_table(file, list(zip(*summary.plain(language), strict=True)))
        offences = [table_sheet(table, language) for table in case.tables]
        for sheet in (doubt_sheet([case], language), record_sheet([case], language), *offences):
            if sheet.rows:
                file.add_heading(title(sheet.name, language), 2)
                _add_table(file, sheet.without("document").plain(language))
        if any(sheet.rows for sheet in offences):
            file.add_paragraph(phrase("no_legal_conclusion", language))
        file.add_heading(title("entities", language), 2)
        legend = file.add_paragraph()
        for label in dict.fromkeys(entity.label for entity in case.entities):
            _shade(legend.add_run(_NOT_IN_XML.sub("", title(label, language))), colour(label))
            legend.add_run("  ")
        _add_text(file, case, colour)
    return _saved(file)


def _add_text(file: WordFile, case: Case, colour: Callable[[str], str]) -> None:
    labels: list[str | None] = [None] * len(case.text)
    for entity in sorted(case.entities, key=lambda e: e.start - e.end):  # The inner one shows.
        labels[entity.start : entity.end] = [entity.label] * (entity.end - entity.start)
    paragraph = file.add_paragraph()
    for label, run in groupby(zip(labels, case.text, strict=True), key=lambda pair: pair[0]):
        for number, line in enumerate(_BREAK.split("".join(character for _, character in run))):
            paragraph = file.add_paragraph() if number else paragraph
            piece = paragraph.add_run(_NOT_IN_XML.sub("", line))
            if label:
                _shade(piece, colour(label))


def _shade(run: Any, colour: str) -> None:
    tint = bytes(round(255 - _TINT * (255 - channel)) for channel in bytes.fromhex(colour[1:]))
    shading = OxmlElement("w:shd", {qn("w:val"): "clear", qn("w:fill"): tint.hex()})
    run.element.get_or_add_rPr().append(shading)


def _add_table(file: WordFile, rows: Sequence[Row]) -> None:
    table = file.add_table(0, len(rows[0]), "Table Grid")
    for row in rows:
        for cell, value in zip(table.add_row().cells, row, strict=True):
            cell.text = "" if value is None else _NOT_IN_XML.sub("", _BREAK.sub(" ", str(value)))


def _saved(file: WordFile) -> bytes:
    content = io.BytesIO()
    file.save(content)
    return content.getvalue()
