"""Read the crimes from a table that the document itself prints."""

from collections.abc import Iterator, Mapping

from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.rows import Episode
from legal_ner_core.judgment.columns import LINE, SPACED_CELL
from legal_ner_core.judgment.values.amounts import NUMBER, Amount, amounts_in
from legal_ner_core.judgment.values.numerals import value_of
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading, Span

# Cells are cut from the text as typed, since normalised text has lost the gaps between them.
_RULED_CELL = Pattern(r"[^\t|│\s](?:[^\t|│]*[^\t|│\s])?", finds={"手机 1部\t900": "手机 1部"})
_RULE = Pattern("[\t|│]", finds=["|"])

_FIGURE = Pattern(f"(?P<about>约)?(?P<it>{NUMBER})(?P<more>余)?", finds={"300余": "300"})
_SUMMING = Pattern("[合共总]计", finds=["合计"])
_LONGEST_HEADING = 12
_FEWEST_CELLS = 3
UNEVEN, UNIT, TOTAL = "uneven", "unit", "total"  # Beside the columns, among an episode's cells.


def printed_rows(facts: Facts, headings: Mapping[str, Pattern]) -> list[Episode]:
    """`headings` gives each column its wording. A table is known by that of `date`."""
    rows, header = [], list[tuple[str, Span]]()
    for line, cells in _lines(facts.reading.typed):
        named = [(_column(facts.text(cell), headings), cell) for cell in cells]
        known = {name for name, _ in named if name}
        if "date" in known and len(known) >= _FEWEST_CELLS and not facts.dates.within(line):
            header = named
        elif header and cells and _SUMMING.match(facts.text(line)):
            rows.append(Episode((line,), cells={TOTAL: cells[-1]}))
        elif header and len(cells) >= _FEWEST_CELLS and "。" not in facts.text(line)[:-2]:
            rows.append(Episode((line,), cells=_cells(facts, header, cells)))
        elif facts.text(line).strip("-|：\n"):
            header = []
    return rows


def amount_at(reading: Reading, cell: Span, in_ten_thousands: bool = False) -> list[Amount]:
    if figure := _FIGURE.fullmatch(reading.part(*cell).strip()):
        value = value_of(figure["it"]) * (10_000 if in_ten_thousands else 1)
        return [Amount(cell, value, bool(figure["about"] or figure["more"]))]
    return amounts_in(reading, cell)


def _lines(typed: str) -> Iterator[tuple[Span, list[Span]]]:
    for line in LINE.finditer(typed):
        cell = _RULED_CELL if _RULE.search(line[0]) else SPACED_CELL
        yield line.span(), [each.span() for each in cell.finditer(typed, *line.span())]


def _column(cell: str, headings: Mapping[str, Pattern]) -> str:
    fitting = (name for name, heading in headings.items() if heading.search(cell))
    return next(fitting, "") if len(cell) <= _LONGEST_HEADING else ""


def _cells(facts: Facts, header: list[tuple[str, Span]], cells: list[Span]) -> dict[str, Span]:
    found = {name: cell for (name, _), cell in zip(header, cells, strict=False) if name}
    if len(cells) != len(header):  # An empty cell leaves no trace, so only the last is sure.
        found = {header[-1][0]: cells[-1], UNEVEN: (cells[0][0], cells[-1][1])}
    unit = next((cell for _, cell in header if "万元" in facts.text(cell)), None)
    return found | {UNIT: unit} if unit else found
