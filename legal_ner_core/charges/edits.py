"""A person's corrections to the rows of a table. Each is tied to words of the text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from legal_ner_core.charges.family import Column, Table
from legal_ner_core.charges.rows import Episode, Offence, Outcome, Words
from legal_ner_core.errors import LegalNerError
from legal_ner_core.judgment.model import NO_WORDS
from legal_ner_core.judgment.values.amounts import NUMBER, Amount, amounts_in
from legal_ner_core.judgment.values.dates import When, dates_in
from legal_ner_core.judgment.values.numerals import plain, value_of
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading, Span, overlap

DATE, TIMES = Column("date", "date"), Column("times", "times")

_SHORTEST_ROW = 8  # Characters. Less is what a selection left over.
_FIGURE = Pattern(f"(?P<about>[≈约])?(?P<it>{NUMBER})(?P<more>余)?", finds={"≈300": "300"})
_PART_OF_A_DATE = Pattern(r"([12]\d{3})(?:[-./](0?[1-9]|1[0-2]))?", finds=["2020-06", "2020"])


class Drawn(NamedTuple):
    """These words are one row in the table of `crime`, or with None, no row."""

    parts: tuple[Span, ...]
    crime: str | None


class Ruling(NamedTuple):
    """How the crime told at `span` ended."""

    span: Span
    outcome: Outcome


class Entry(NamedTuple):
    """What a cell holds, in the row that is told in `parts`."""

    parts: tuple[Span, ...]
    column: str
    values: tuple[str, ...]


def redrawn(episodes: Sequence[Episode], drawn: Sequence[Drawn]) -> list[Episode]:
    rows = list(episodes)
    for parts, crime in drawn:
        same = next((row for row in rows if row.parts == parts), Episode(parts))
        rows = [left for row in rows if (left := _without(row, parts))]
        rows += [replace(same, crime=crime)] if crime else []
    return sorted(rows, key=lambda row: row.span)


def _without(row: Episode, taken: Sequence[Span]) -> Episode | None:
    parts = list(row.parts)
    for start, end in taken:
        pieces = (p for a, b in parts for p in ((a, min(b, start)), (max(a, end), b)))
        parts = [(a, b) for a, b in pieces if a < b]
    if tuple(parts) == row.parts:
        return row
    is_left = sum(b - a for a, b in parts) >= _SHORTEST_ROW
    return Episode(tuple(parts), row.crime) if is_left else None


def row_at(tables: Sequence[Table], parts: Sequence[Span]) -> tuple[Table, Offence] | None:
    """The row that shares most with these words, if that is over half of the shorter."""

    def shared(row: Offence) -> int:
        return sum(overlap(one, other) for one in parts for other in row.parts)

    rows = ((table, row) for table in tables for row in table.rows)
    if best := max(rows, key=lambda each: shared(each[1]), default=None):
        shorter = min(sum(b - a for a, b in each) for each in (parts, best[1].parts))
        return best if shared(best[1]) > shorter / 2 else None
    return None


def correct(
    tables: Sequence[Table], rulings: Sequence[Ruling], entries: Sequence[Entry]
) -> list[Span]:
    """Gives the places of the corrections that concern no row."""
    unused = []
    for span, outcome in rulings:
        if found := row_at(tables, [span]):
            found[1].outcome = outcome
            found[1].corrected.add("outcome")
        else:
            unused.append(span)
    for parts, name, values in entries:
        table, row = row_at(tables, parts) or (None, None)
        if table and row and (column := next((c for c in cells(table) if c.name == name), None)):
            _enter(table, row, column, values)
        else:
            unused.append(parts[0])
    return unused


def cells(family: Table | type[Table]) -> tuple[Column, ...]:
    return DATE, *family.columns, TIMES


def typed_in(row: Offence, column: Column) -> tuple[str, ...]:
    """A cell as a person would type it."""
    if column == DATE:
        return tuple(filter(None, [str(row.when or "")]))
    if column == TIMES:
        return (str(row.times),)
    if column.holds == "words":
        return tuple(words.text for words in row.words[column.name])
    return tuple(
        f"{'约' * a.approximate}{plain(a.value)}{a.currency or ''}"
        for a in row.counted(column.name)
    )


def check(column: Column, values: Sequence[str]) -> None:
    """Raises `LegalNerError` for a value that the column cannot hold."""
    if column in (DATE, TIMES) and len(values) > 1:
        raise LegalNerError.saying("cell_one_value", typed="、".join(values))
    for typed in values:
        if column == DATE:
            _date(typed)
        elif column == TIMES and not (typed.isdecimal() and len(typed) < 6 and int(typed)):
            raise LegalNerError.saying("cell_no_count", typed=typed)
        elif column.holds != "words":
            _amount(typed, column)
        elif column.choices and typed not in column.choices:
            raise LegalNerError.saying("cell_no_choice", typed=typed)


def _enter(table: Table, row: Offence, column: Column, values: Sequence[str]) -> None:
    """A value that the cell had before still leads to its words."""
    row.corrected.add(column.name)
    if column == DATE:
        row.when = _date(values[0]) if values else None
    elif column == TIMES:
        row.times = int(values[0]) if values else 1
    elif column.holds == "words":
        spans = {words.text: words.span for words in row.words[column.name]}
        row.words[column.name] = [Words(spans.get(text, NO_WORDS), text) for text in values]
    else:
        row.sums[column.name] = list(_amounts(row.sums[column.name], values, column))
        row.included -= set(row.sums[column.name])


def _amounts(before: Sequence[Amount], values: Sequence[str], column: Column) -> Iterator[Amount]:
    spans = {amount.value: amount.span for amount in before}
    for amount in (_amount(typed, column) for typed in values):
        yield replace(amount, span=spans.pop(amount.value, NO_WORDS))


def _amount(typed: str, column: Column) -> Amount:
    reading = Reading(typed)
    text = reading.text.strip()
    if figure := _FIGURE.fullmatch(text):
        return Amount(NO_WORDS, value_of(figure["it"]), bool(figure["about"] or figure["more"]))
    found = amounts_in(reading) if column.holds == "yuan" else []
    if not found or reading.part(*found[0].span) != text:
        raise LegalNerError.saying("cell_no_number", typed=typed)
    return found[0]


def _date(typed: str) -> When:
    reading = Reading(typed)
    if part := _PART_OF_A_DATE.fullmatch(reading.text.strip()):
        return When(NO_WORDS, int(part[1]), int(part[2]) if part[2] else None)
    found = dates_in(reading)
    if len(found) != 1 or not found[0].year or (found[0].day and not found[0].date):
        raise LegalNerError.saying("cell_no_date", typed=typed)
    return replace(found[0], span=NO_WORDS)
