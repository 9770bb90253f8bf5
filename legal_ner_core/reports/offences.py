"""The table of offences, its totals and its doubts, in either language."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from legal_ner_core.charges.rows import Offence
from legal_ner_core.charges.table import Table
from legal_ner_core.charges.theft import THEFT
from legal_ner_core.judgment.model import NO_WORDS, Doubt
from legal_ner_core.judgment.values.amounts import Amount, in_yuan
from legal_ner_core.judgment.values.numerals import plain
from legal_ner_core.reports.sheet import Cell, Item, Sheet, cell, listing, title
from legal_ner_core.reports.sources import cautions_of, sheet_of
from legal_ner_core.review.case import Case
from legal_ner_core.wording import Language, phrase

LEVELS = ("large", "huge", "especially_huge")
OF_THE_DOCUMENT = ("totals", "doubts")  # Repeated on each row, so that a CSV file has them too.


def offence_sheet(cases: Sequence[Case], language: Language) -> Sheet:
    columns = ("document", "number", "date", *THEFT.word_columns, *THEFT.sum_columns)
    rows = []
    for case in cases:
        if table := case.table:
            shared = (
                cell(totals_said(table, language)),
                cell(said(case, list(table.doubts()), language)),
            )
            rows += [
                (case, [cell(case.name), *_cells(table, number, row, language), *shared])
                for number, row in enumerate(table.rows, 1)
            ]
    return sheet_of("offences", (*columns, "outcome", "remarks", *OF_THE_DOCUMENT), rows, language)


def totals_sheet(table: Table, language: Language) -> Sheet:
    caveats = [phrase("valued_jointly", language)] * table.is_valued_jointly
    if unvalued := len(table.unvalued):
        caveats.append(phrase("unvalued_thefts", language, count=unvalued))
    stated = [Item(str(in_yuan([table.stated])), table.stated.span)] if table.stated else []
    lines = [
        (title("total", language), [Item(str(table.total), note="; ".join(caveats))]),
        (title("stated_total", language), stated),
        *(
            (phrase("total_of", language, name=name), [Item(str(total))])
            for name, total in table.by_suspect().items()
        ),
    ]
    return Sheet("totals", ("field", "value"), [[cell(a), listing(b)] for a, b in lines])


def totals_said(table: Table, language: Language) -> str:
    return "; ".join(
        f"{name.value}: {item.text}{f' ({item.note})' * bool(item.note)}"
        for name, total in totals_sheet(table, language).rows
        for item in total.items
    )


def said(case: Case, doubts: Sequence[Doubt], language: Language) -> str | None:
    reasons = [*cautions_of(case, language), *(doubt.said(language) for doubt in doubts)]
    return " ".join(dict.fromkeys(reasons)) or None


def against_thresholds(
    table: Table, thresholds: Sequence[Decimal | None], language: Language
) -> str | None:
    """None until a person has given thresholds that rise."""
    given = [(level, x) for level, x in zip(LEVELS, thresholds, strict=True) if x is not None]
    if not given or [x for _, x in given] != sorted({x for _, x in given}):
        return None
    reached = [each for each in given if table.total.value >= each[1]]
    level, least = reached[-1] if reached else given[0]
    values = {"total": table.total, "name": phrase(f"level_{level}", language), "sum": plain(least)}
    verdict = phrase("reaches" if reached else "below", language, **values)
    return (
        f"{verdict} {phrase('only_approximate', language)}" if table.total.approximate else verdict
    )


def _cells(table: Table, number: int, row: Offence, language: Language) -> Iterator[Cell]:
    reading, inferred = table.reading, title("inferred", language)
    yield Cell(number, [Item(str(number), row.span, f"×{row.times}" * (row.times > 1))])
    if when := row.when:
        shown = str(when) or reading.passage(when.span).words
        yield Cell(when.date or shown, [Item(shown, when.span, inferred * when.inferred)])
    else:
        yield cell(None)
    for column in row.words.values():
        yield listing(Item(reading.words(w.span), w.span, inferred * w.inferred) for w in column)
    for amounts in row.sums.values():
        counted = [a for a in amounts if a not in row.included and a.currency is None]
        items = [_amount(table, row, amount, language) for amount in amounts]
        yield Cell(in_yuan(counted).value if counted else None, items)
    outcome = title(row.outcome, language)
    yield Cell(outcome, [Item(outcome, row.failure or row.span)])
    yield listing((Item(remark, NO_WORDS) for remark in _remarks(table, row, language)), "; ")


def _amount(table: Table, row: Offence, amount: Amount, language: Language) -> Item:
    shown = table.reading.words(amount.span) if amount.currency else str(in_yuan([amount]))
    note = "foreign" if amount.currency else "included" if amount in row.included else None
    return Item(shown, amount.span, title(note, language) if note else "")


def _remarks(table: Table, row: Offence, language: Language) -> Iterator[str]:
    """What the cells, as plain numbers and dates, cannot show."""
    inferred = ["date"] * bool(row.when and row.when.inferred)
    inferred += [column for column, words in row.words.items() if any(w.inferred for w in words)]
    amounts = [amount for column in row.sums.values() for amount in column]
    remarks = {
        "inferred": [title(column, language) for column in inferred],
        "approximate": [table.reading.words(a.span) for a in amounts if a.approximate],
        "foreign": [table.reading.words(a.span) for a in amounts if a.currency],
        "included": [plain(amount.value) for amount in amounts if amount in row.included],
        "times": [str(row.times)] * (row.times > 1),
    }
    return (f"{title(k, language)}: {', '.join(listed)}" for k, listed in remarks.items() if listed)
