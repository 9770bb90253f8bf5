"""Add, split, merge and delete the rows of a case's tables, and change their cells."""

from collections.abc import Sequence
from dataclasses import replace

from legal_ner_core.charges.edits import DATE, Drawn, Entry, Ruling, check, row_at, typed_in
from legal_ner_core.charges.family import Column, Table
from legal_ner_core.charges.rows import Offence
from legal_ner_core.errors import LegalNerError
from legal_ner_core.review.case import Case
from legal_ner_core.text.reading import Span


def with_row(case: Case, words: Span, crime: str) -> Case:
    """The row takes the whole clauses of these words, from any row that had them."""
    reading = case.judgment.reading
    start, end = reading.index_span(*words)
    start -= 0 if reading.may_start_a_line(start) else len(reading.before(words[0]))
    end += 0 if reading.text[end - 1 : end] in "，。；\n" else len(reading.after(words[1])) + 1
    span = reading.typed_span(start, min(end, len(reading.text)))
    return replace(case, drawn=(*case.drawn, Drawn((span,), crime)))


def without_row(case: Case, row: Offence) -> Case:
    return _redrawn(case, [row], [Drawn(row.parts, None)])


def with_crime(case: Case, row: Offence, crime: str) -> Case:
    return replace(case, drawn=(*case.drawn, Drawn(row.parts, crime)))


def with_split(case: Case, table: Table, row: Offence, at: int) -> Case:
    """The first half keeps the corrections, but for figures, which each half reads anew."""
    first = tuple((start, min(end, at)) for start, end in row.parts if start < at)
    second = tuple((max(start, at), end) for start, end in row.parts if at < end)
    if not first or not second:
        raise LegalNerError.saying("row_not_split")
    kept = [c for c in (DATE, *table.columns) if c.name in row.corrected and c.holds == "words"]
    return _redrawn(
        case,
        [row],
        [Drawn(first, table.crime), Drawn(second, table.crime)],
        [Entry(first, column.name, typed_in(row, column)) for column in kept],
        [Ruling(first[0], row.outcome)] * ("outcome" in row.corrected),
    )


def with_merge(case: Case, table: Table, first: Offence, second: Offence) -> Case:
    """The row holds all that the two held, and has the date and the outcome of the first."""
    parts = tuple(sorted({*first.parts, *second.parts}))
    merged = _redrawn(case, [first, second], [Drawn(parts, table.crime)])
    row = _row(merged, parts)
    for column in (DATE, *table.columns):
        values = typed_in(first, column) + typed_in(second, column)
        values = tuple(dict.fromkeys(values)) if column.holds == "words" else values
        if column.holds != "words" or column.name in first.corrected | second.corrected:
            merged = with_cell(merged, row, column, values[:1] if column == DATE else values)
    return merged if row.outcome == first.outcome else merged.with_outcome(parts[0], first.outcome)


def with_cell(case: Case, row: Offence, column: Column, values: Sequence[str]) -> Case:
    """Raises `LegalNerError` for a value that the column cannot hold."""
    check(column, values)
    if tuple(values) == typed_in(row, column):
        return case
    others = (e for e in case.entries if (e.parts, e.column) != (row.parts, column.name))
    return replace(case, entries=(*others, Entry(row.parts, column.name, tuple(values))))


def _row(case: Case, parts: Sequence[Span]) -> Offence:
    found = row_at(case.tables, parts)
    assert found
    return found[1]


def _redrawn(
    case: Case,
    rows: Sequence[Offence],
    drawn: Sequence[Drawn],
    entries: Sequence[Entry] = (),
    rulings: Sequence[Ruling] = (),
) -> Case:
    """The corrections to `rows` give way to those given."""

    def is_elsewhere(parts: Sequence[Span]) -> bool:
        found = row_at(case.tables, parts)
        return not found or all(found[1].parts != row.parts for row in rows)

    return replace(
        case,
        drawn=(*case.drawn, *drawn),
        entries=(*(e for e in case.entries if is_elsewhere(e.parts)), *entries),
        rulings=(*(r for r in case.rulings if is_elsewhere([r.span])), *rulings),
    )
