"""What a case takes from its file into a report: the rest of its row, and any cautions."""

from collections.abc import Sequence
from dataclasses import replace

from legal_ner_core.formats import exports
from legal_ner_core.formats.filed import Filed
from legal_ner_core.judgment.fields import Record
from legal_ner_core.reader import Found
from legal_ner_core.reports.sheet import Cell, Sheet, cell, title
from legal_ner_core.review.case import Case
from legal_ner_core.wording import Language


def case_of(document: Filed, found: Found) -> Case:
    case = Case(document.id, document.text, *found)
    return replace(case, columns=document.columns, ocr=document.ocr, losses=document.losses)


def cautions_of(case: Case, language: Language) -> list[str]:
    return [caution.spoken(language) for caution in case.source.cautions()]


def sourced(record: Record, source: Filed, language: Language) -> Record:
    doubts = [*(caution.spoken(language) for caution in source.cautions()), *record["doubts"]]
    return {"id": source.id, **record, "doubts": doubts, **exports.carried(source)}


def sheet_of(
    name: str,
    columns: Sequence[str],
    rows: Sequence[tuple[Case, Sequence[Cell]]],
    language: Language,
) -> Sheet:
    """Each row ends with the columns that pass through from its case's file."""
    carried = [exports.carried_cells(case.source) for case, _ in rows]
    names = list(dict.fromkeys(name for cells in carried for name in cells))
    ours = [*columns, *(title(column, language) for column in columns)]
    header = [*columns, *map(str, exports.beside(ours, names)[len(ours) :])]
    whole = [
        [*own, *(cell(cells.get(name)) for name in names)]
        for (_, own), cells in zip(rows, carried, strict=True)
    ]
    return Sheet(name, header, whole, len(names))
