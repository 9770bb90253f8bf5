"""The tables of offences, their totals and their doubts, in either language."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from legal_ner_core.charges.family import Column, Table, Total
from legal_ner_core.charges.registry import FAMILIES
from legal_ner_core.charges.rows import Offence, Words
from legal_ner_core.charges.takings import Takings
from legal_ner_core.judgment.model import NO_WORDS, Doubt
from legal_ner_core.judgment.values.amounts import Amount, in_yuan
from legal_ner_core.judgment.values.numerals import plain
from legal_ner_core.reports.sheet import Cell, Item, Sheet, cell, listing, title
from legal_ner_core.reports.sources import cautions_of, sheet_of
from legal_ner_core.review.case import Case
from legal_ner_core.wording import Language, phrase

LEVELS = ("large", "huge", "especially_huge")
_OF_THE_DOCUMENT = ("totals", "doubts")  # Repeated on each row, so that a CSV file has them too.
# Programs find these by their places, so any other column comes after them.
_FIRST_COLUMNS = (
    *("document", "number", "date", "place", "suspect", "victim", "stolen_item", "tool"),
    *("item_value", "stolen_money", "proceeds", "outcome", "remarks", *_OF_THE_DOCUMENT, "crime"),
)


def table_sheet(table: Table, language: Language) -> Sheet:
    columns = ("number", "date", *(column.name for column in table.columns), "outcome", "remarks")
    rows = [list(_cells(table, n, row, language)) for n, row in enumerate(table.rows, 1)]
    return Sheet(table.crime, columns, rows)


def offence_sheet(cases: Sequence[Case], language: Language) -> Sheet:
    """Every table in one, as a CSV file needs."""
    present = {type(table) for case in cases for table in case.tables}
    families = [family for family in FAMILIES if family in present or family is FAMILIES[0]]
    return _sheet("offences", _FIRST_COLUMNS, families, cases, language)


def family_sheets(cases: Sequence[Case], language: Language) -> Iterator[Sheet]:
    """For a workbook. That of the first family is always there."""
    first, *others = FAMILIES
    yield _sheet("offences", _FIRST_COLUMNS, [first], cases, language)
    for family in others:
        own = ("document", "number", "date", *(column.name for column in family.columns))
        columns = (*own, "outcome", "remarks", *_OF_THE_DOCUMENT)
        if (sheet := _sheet(family.family, columns, [family], cases, language)).rows:
            yield sheet


def _sheet(
    name: str,
    first: Sequence[str],
    families: Sequence[type[Table]],
    cases: Sequence[Case],
    language: Language,
) -> Sheet:
    columns = list(dict.fromkeys([*first, *(c.name for each in families for c in each.columns)]))
    rows = []
    for case, table in ((c, t) for c in cases for t in c.tables if type(t) in families):
        own = table_sheet(table, language)
        shared = {
            "document": cell(case.name),
            "crime": cell(title(table.crime, language)),
            "totals": cell(totals_said(table, language)),
            "doubts": cell(said(case, table.doubts(), language)),
        }
        for cells in (shared | dict(zip(own.columns, row, strict=True)) for row in own.rows):
            rows.append((case, [cells.get(column, cell(None)) for column in columns]))
    return sheet_of(name, columns, rows, language)


def totals_sheet(table: Table, language: Language) -> Sheet:
    rows = [
        [cell(phrase(total.name, language, **total.values)), listing([_total(total, language)])]
        for total in table.totals()
    ]
    return Sheet("totals", ("field", "value"), rows)


def totals_said(table: Table, language: Language) -> str:
    return "; ".join(totals_listed(table, language))


def totals_listed(table: Table, language: Language) -> list[str]:
    colon = "：" if language == "zh" else ": "
    return [
        f"{name.value}{colon}{item.text}{f' ({item.note})' * bool(item.note)}"
        for name, total in totals_sheet(table, language).rows
        for item in total.items
    ]


def said(case: Case, doubts: Iterable[Doubt], language: Language) -> str | None:
    reasons = [*cautions_of(case, language), *(doubt.said(language) for doubt in doubts)]
    return " ".join(dict.fromkeys(reasons)) or None


def has_thresholds(table: Table) -> bool:
    """The three are those for theft."""
    return table.crime == "theft"


def against_thresholds(
    table: Table, thresholds: Sequence[Decimal | None], language: Language
) -> str | None:
    """None until a person has given thresholds that rise."""
    given = [(level, x) for level, x in zip(LEVELS, thresholds, strict=True) if x is not None]
    if not given or [x for _, x in given] != sorted({x for _, x in given}):
        return None
    if not isinstance(table, Takings) or not has_thresholds(table):
        return None
    if not table.is_valued:
        return phrase("nothing_to_compare", language)
    reached = [each for each in given if table.total.value >= each[1]]
    level, least = reached[-1] if reached else given[0]
    values = {"total": table.total, "name": phrase(f"level_{level}", language), "sum": plain(least)}
    verdict = phrase("reaches" if reached else "below", language, **values)
    return (
        f"{verdict} {phrase('only_approximate', language)}" if table.total.approximate else verdict
    )


def shown(column: Column, words: Words, language: Language) -> str:
    return title(words.text, language) if column.choices else words.text


def _total(total: Total, language: Language) -> Item:
    notes = "; ".join(phrase(note, language, **total.values) for note in total.notes)
    return Item(str(total.sum or phrase(total.unknown, language)), total.span, notes)


def _cells(table: Table, number: int, row: Offence, language: Language) -> Iterator[Cell]:
    reading, inferred = table.reading, title("inferred", language)
    yield Cell(number, [Item(str(number), row.parts[0], f"×{row.times}" * (row.times > 1))])
    if when := row.when:
        date = str(when) or reading.passage(when.span).words
        yield Cell(when.date or date, [Item(date, when.span, inferred * when.inferred)])
    else:
        yield cell(None)
    for column in table.columns:
        if column.holds == "words":
            words = row.words[column.name]
            yield listing(
                Item(shown(column, w, language), w.span, inferred * w.inferred) for w in words
            )
        else:
            yield _figures(table, row, column, language)
    outcome = title(row.outcome, language)
    yield Cell(outcome, [Item(outcome, row.failure or row.parts[0])])
    yield listing((Item(remark, NO_WORDS) for remark in _remarks(table, row, language)), "; ")


def _figures(table: Table, row: Offence, column: Column, language: Language) -> Cell:
    items = [_amount(table, row, amount, language) for amount in row.sums[column.name]]
    counted = [amount for amount in row.counted(column.name) if amount.currency is None]
    if len(counted) > 1 and not column.adds_up:
        return listing(items)
    return Cell(in_yuan(counted).value if counted else None, items)


def _amount(table: Table, row: Offence, amount: Amount, language: Language) -> Item:
    note = "foreign" if amount.currency else "included" if amount in row.included else None
    text = _foreign(table, amount) if amount.currency else str(in_yuan([amount]))
    return Item(text, amount.span, title(note, language) if note else _product(amount))


def _foreign(table: Table, amount: Amount) -> str:
    return table.reading.words(amount.span) or f"{plain(amount.value)}{amount.currency}"


def _product(amount: Amount) -> str:
    return f"{plain(amount.count)} × {plain(amount.value / amount.count)}" if amount.count else ""


def _remarks(table: Table, row: Offence, language: Language) -> Iterator[str]:
    """What the cells, as plain numbers and dates, cannot show."""
    inferred = ["date"] * bool(row.when and row.when.inferred)
    inferred += [column for column, words in row.words.items() if any(w.inferred for w in words)]
    amounts = [amount for column in row.sums.values() for amount in column]
    words = table.reading.words
    remarks = {
        "inferred": [title(column, language) for column in inferred],
        "approximate": [words(a.span) or plain(a.value) for a in amounts if a.approximate],
        "foreign": [_foreign(table, amount) for amount in amounts if amount.currency],
        "included": [plain(amount.value) for amount in amounts if amount in row.included],
        "multiplied": [_product(amount) for amount in amounts if amount.count],
        "times": [str(row.times)] * (row.times > 1),
        "corrected": [title(column, language) for column in sorted(row.corrected)],
    }
    return (f"{title(k, language)}: {', '.join(listed)}" for k, listed in remarks.items() if listed)
