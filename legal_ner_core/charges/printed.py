"""Read the crimes from a table that the document itself prints."""

from collections.abc import Iterator, Mapping

from legal_ner_core.charges.money import TAKEN
from legal_ner_core.charges.rows import Episode
from legal_ner_core.judgment.grids import Row, grids_in
from legal_ner_core.judgment.values.amounts import NUMBER, Amount, amounts_in
from legal_ner_core.judgment.values.numerals import value_of
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Passage, Reading, Span

_FIGURE = Pattern(f"(?P<about>约)?(?P<it>{NUMBER})(?P<more>余)?", finds={"300余": "300"})
_SUMMING = Pattern("[合共总小]计", finds=["合计"])
_NO_HEADING = Pattern(r".{13}|\d", finds={"2020.5.6": "2"}, ignores=["价值（元）"])
UNEVEN, UNIT, TOTAL = "uneven", "unit", "total"  # Beside the columns, among an episode's cells.


def printed_rows(reading: Reading, headings: Mapping[str, Pattern]) -> Iterator[Episode]:
    """`headings` gives each column its wording."""
    for grid in grids_in(reading):
        header = None
        for row in grid:
            if _heads_crimes(row, headings):
                header = row
            elif "。" in row.line.text[:-2] or not row.filled:
                header = None
            elif header and (cells := _cells(header, row, headings)):
                yield Episode((row.line.span,), cells=cells)


def amount_at(reading: Reading, cell: Span, in_ten_thousands: bool = False) -> list[Amount]:
    if figure := _FIGURE.fullmatch(reading.part(*cell).strip()):
        value = value_of(figure["it"]) * (10_000 if in_ten_thousands else 1)
        return [Amount(cell, value, bool(figure["about"] or figure["more"]))]
    return amounts_in(reading, cell)


def _heads_crimes(row: Row, headings: Mapping[str, Pattern]) -> bool:
    """A list of goods with their values is only an appraisal."""
    known = {_column(cell, headings) for cell in row.filled} - {""}
    is_of_losses = not known.isdisjoint(TAKEN) and not known.isdisjoint(("date", "victim"))
    is_of_events = "date" in known and len(known) > 2
    has_values = any(_NO_HEADING.search(cell.text) for cell in row.filled[:2])
    return (is_of_losses or is_of_events) and row.may_head_a_table and not has_values


def _column(heading: Passage, headings: Mapping[str, Pattern]) -> str:
    fitting = (name for name, words in headings.items() if words.search(heading.text))
    return "" if _NO_HEADING.search(heading.text) else next(fitting, "")


def _cells(header: Row, row: Row, headings: Mapping[str, Pattern]) -> dict[str, Span]:
    sums = [cell for cell in row.filled if amount_at(cell.reading, cell.span)]
    if _SUMMING.search(row.filled[0].text):
        sums.sort(key=lambda cell: amount_at(cell.reading, cell.span)[0].value)
        found = {TOTAL: sums[-1]} if sums and "小计" not in row.line.text else {}
    elif pairs := row.under(header):
        found = {_column(heading, headings): cell for heading, cell in pairs if cell}
    elif not row.may_head_a_table:
        found = {}
    else:  # A cell is missing, so the last sum is only likely to be what was taken.
        taken = [name for cell in header.filled if (name := _column(cell, headings)) in TAKEN]
        found = {UNEVEN: row.line, **dict(zip(taken[-1:], sums[-1:], strict=False))}
    unit = next((cell for cell in header.filled if "万元" in cell.text), None)
    found |= {UNIT: unit} if unit and found else {}
    return {name: cell.span for name, cell in found.items() if name}
