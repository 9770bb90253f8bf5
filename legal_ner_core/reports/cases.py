"""The sheets that cover every open document."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from legal_ner_core.charges.takings import Takings
from legal_ner_core.formats import exports
from legal_ner_core.judgment.fields import Record, record_of
from legal_ner_core.reports import records
from legal_ner_core.reports.offences import against_thresholds, said, totals_said
from legal_ner_core.reports.record_lines import field_title
from legal_ner_core.reports.sheet import Sheet, cell, title
from legal_ner_core.reports.sources import sheet_of, sourced
from legal_ner_core.review.case import Case
from legal_ner_core.wording import Language, phrase


def entity_sheet(cases: Sequence[Case], language: Language) -> Sheet:
    rows = [
        (
            case,
            (case.name, e.start, e.end, title(e.label, language), e.text, exports.rounded(e.score)),
        )
        for case in cases
        for e in case.entities
    ]
    columns = ("document", "start", "end", "type", "words", "score")
    return sheet_of("entities", columns, [(c, list(map(cell, row))) for c, row in rows], language)


def summary_sheet(
    cases: Sequence[Case], language: Language, thresholds: Sequence[Decimal | None] = (None,) * 3
) -> Sheet:
    """A row for each document, and a column for each figure that any of them has."""
    summaries = [dict(_summary(case, language, thresholds)) for case in cases]
    columns = list(dict.fromkeys(column for summary in summaries for column in summary))
    rows = ([cell(each.get(c)) for c in columns] for each in summaries)
    return sheet_of("summary", columns, list(zip(cases, rows, strict=True)), language)


def records_of(cases: Sequence[Case], language: Language) -> list[Record]:
    return [sourced(record_of(case.judgment, language), case.source, language) for case in cases]


def defendant_sheet(cases: Sequence[Case], language: Language) -> Sheet:
    rows = [
        (case, list(map(cell, row)))
        for case, record in zip(cases, records_of(cases, language), strict=True)
        for row in records.rows_of(record, language)
    ]
    columns = [field_title(column, language) for column in records.COLUMNS]
    return sheet_of("defendants", columns, rows, language)


def _summary(
    case: Case, language: Language, thresholds: Sequence[Decimal | None]
) -> Iterator[tuple[str, exports.Cell]]:
    yield "document", case.name
    yield "entities", len(case.entities)
    yield "checked", sum(entity.confirmed for entity in case.entities)
    money = [table for table in case.tables if isinstance(table, Takings)]
    if case.tables:
        yield "thefts", sum(table.count for table in case.tables)
    for table in money[:1]:  # Different crimes are not added up: `totals` has each.
        yield "total", table.total.value if table.is_valued else phrase("not_valued", language)
        yield "approximate", title("yes" if table.total.approximate else "no", language)
        yield "stated_total", table.stated.value if table.stated else None
    doubts = [*case.judgment.doubts, *(doubt for t in case.tables for doubt in t.doubts())]
    yield "doubts", said(case, doubts, language)
    totals = (f"{title(t.crime, language)}: {totals_said(t, language)}" for t in case.tables)
    yield "totals", " | ".join(totals) or phrase("has_no_table", language)
    for verdict in filter(None, (against_thresholds(t, thresholds, language) for t in money)):
        yield "thresholds", verdict
