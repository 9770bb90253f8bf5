"""Cases as the rows of a spreadsheet, in either language."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from legal_ner_core.casework.amounts import Amount, in_yuan, plain
from legal_ner_core.casework.offences import SUM_COLUMNS, WORD_COLUMNS, Offence
from legal_ner_core.casework.review import Case
from legal_ner_core.casework.summaries import addends
from legal_ner_core.casework.titles import Language, title
from legal_ner_core.formats.exports import Cell, Row, rounded


def workbook_sheets(cases: Sequence[Case], language: Language) -> dict[str, list[Row]]:
    sheets = {"entities": entity_sheet, "offences": offence_sheet, "summary": summary_sheet}
    return {title(name, language): sheet(cases, language) for name, sheet in sheets.items()}


def entity_sheet(cases: Sequence[Case], language: Language) -> list[Row]:
    return [_header(language, "document", "start", "end", "type", "words", "score")] + [
        (
            c.name,
            e.start,
            e.end,
            title(e.label, language),
            c.text[e.start : e.end],
            rounded(e.score),
        )
        for c in cases
        for e in c.entities
    ]


def offence_sheet(cases: Sequence[Case], language: Language) -> list[Row]:
    columns = ("document", "number", "date", *WORD_COLUMNS, *SUM_COLUMNS, "outcome", "remarks")
    return [_header(language, *columns)] + [
        (case.name, number, *_offence_cells(case.text, row, language))
        for case in cases
        if (table := case.table())
        for number, row in enumerate(table.rows, 1)
    ]


def summary_sheet(cases: Sequence[Case], language: Language) -> list[Row]:
    """A row for each document, and a column for each figure that any of them has."""
    summaries = [dict(_summary(case, language)) for case in cases]
    columns = list(dict.fromkeys(column for summary in summaries for column in summary))
    return [_header(language, *columns), *([each.get(c) for c in columns] for each in summaries)]


def _header(language: Language, *columns: str) -> Row:
    return [title(column, language) for column in columns]


def _offence_cells(text: str, row: Offence, language: Language) -> Iterator[Cell]:
    yield (when.date or str(when) or text[slice(*when.span)]) if (when := row.when) else None
    for column in WORD_COLUMNS:
        yield "、".join(text[slice(*words.span)] for words in row.words[column]) or None
    for column in SUM_COLUMNS:
        yield _sum([amount for amount in row.sums[column] if amount not in row.included])
    yield title(row.outcome, language)
    yield "; ".join(_remarks(text, row, language)) or None


def _sum(amounts: Sequence[Amount]) -> Decimal | None:
    return in_yuan(amounts).value if any(a.currency is None for a in amounts) else None


def _remarks(text: str, row: Offence, language: Language) -> Iterator[str]:
    """What the cells, as plain numbers and dates, cannot show."""
    inferred = ["date"] * bool(row.when and row.when.inferred)
    inferred += [column for column, words in row.words.items() if any(w.inferred for w in words)]
    amounts = [amount for column in row.sums.values() for amount in column]
    remarks = {
        "inferred": [title(column, language) for column in inferred],
        "approximate": [text[slice(*a.span)] for a in amounts if a.approximate],
        "foreign": [text[slice(*a.span)] for a in amounts if a.currency],
        "included": [plain(amount.value) for amount in row.included],
        "times": [str(row.times)] * (row.times > 1),
    }
    return (f"{title(k, language)}: {', '.join(listed)}" for k, listed in remarks.items() if listed)


def _summary(case: Case, language: Language) -> Iterator[tuple[str, Cell]]:
    yield "document", case.name
    yield "entities", len(case.entities)
    yield "checked", sum(entity.score is None for entity in case.entities)
    if table := case.table():
        yield "thefts", table.thefts
        yield "total", table.total.value
        yield "approximate", title("yes" if table.total.approximate else "no", language)
        yield "stated_total", table.stated.value if table.stated else None
        reasons = dict.fromkeys(doubt.reason for doubt in table.doubts())
        yield "doubts", " ".join(r.chinese if language == "zh" else r.english for r in reasons)
    figures = case.figures()
    for name in dict.fromkeys(figure.name for figure in figures):
        named = [figure for figure in figures if figure.name == name]
        if values := addends(named):
            yield name, sum(values)
        else:
            yield name, "、".join(case.text[slice(*figure.span)] for figure in named)
