"""One judgment's record, a field to a line, with the words that each value comes from."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from legal_ner_core.judgment.fields import FIELDS, Field, Holder, Record, fields_of, written
from legal_ner_core.judgment.model import Judgment, Value, Words, is_value
from legal_ner_core.reports.records import shown
from legal_ner_core.reports.sheet import Cell, Item, Sheet, cell, listing, title
from legal_ner_core.review.case import Case
from legal_ner_core.wording import Language, phrase

_ONLY_CRIMINAL = ("criminal_law_articles", "blood_alcohol", "prosecutors", "defendants")


class Line(NamedTuple):
    holder: Holder
    name: Words | None  # Of the party or the defendant.
    field: Field
    values: Sequence[Value[Any]]

    def items(self, language: Language) -> list[Item]:
        corrected = title("corrected", language)
        return [
            Item(shown(self.field, written(v), language), v.span, corrected * v.corrected)
            for v in self.values
        ]


def lines_of(judgment: Judgment) -> Iterator[Line]:
    """Empty fields too, unless they belong to another branch of the law."""
    names = {
        "parties": [party.name for party in judgment.parties],
        "defendants": [defendant.name for defendant in judgment.defendants if defendant.name],
    }
    document = [
        *_lines("document", None, judgment),
        *(Line("document", None, Field(key, "document", many=True), v) for key, v in names.items()),
    ]
    foreign = ("orders",) if is_value(judgment.branch, "criminal") else _ONLY_CRIMINAL
    yield from (line for line in document if line.values or line.field.name not in foreign)
    for defendant in judgment.defendants:
        yield from _lines("defendant", defendant.name, defendant)
    if judgment.commutation:
        yield from _lines("commutation", None, judgment.commutation)
    if judgment.dispute:
        yield from _lines("dispute", None, judgment.dispute)
    for party in judgment.parties:
        yield from _lines("party", party.name, party)


def record_sheet(cases: Sequence[Case], language: Language) -> Sheet:
    rows = [
        [
            cell(case.name),
            cell(line.name.value if line.name else None),
            cell(field_title(line.field.name, language)),
            listing(line.items(language)),
            cell(title("yes", language) if any(v.corrected for v in line.values) else None),
        ]
        for case in cases
        for line in lines_of(case.judgment)
        if line.values
    ]
    return Sheet("record", ("document", "whose", "field", "value", "corrected"), rows)


def doubt_sheet(cases: Sequence[Case], language: Language) -> Sheet:
    """Each with the passages that it sets side by side."""
    rows = [
        [
            cell(case.name),
            cell(doubt.said(language)),
            listing((Item(case.judgment.quote(span), span) for span in doubt.spans), " | "),
        ]
        for case in cases
        for doubt in dict.fromkeys(
            [*case.judgment.doubts, *(d for table in case.tables for d in table.doubts())]
        )
    ]
    cautions = [row for case in cases for row in _cautions(case, language)]
    return Sheet("doubts", ("document", "doubts", "passages"), cautions + rows)


def field_title(name: str, language: Language) -> str:
    return phrase(f"field_{name}", language)


def as_text(record: Record, language: Language) -> str:
    """From the record as JSON has it."""

    def lines(held: Record, indent: str = "") -> Iterator[str]:
        for name, value in held.items():
            if name in FIELDS and value:
                values = (
                    shown(FIELDS[name], v, language)
                    for v in (value if FIELDS[name].many else [value])
                )
                yield f"{indent}{field_title(name, language)}: {'、'.join(values)}"

    text = [
        record["id"],
        *lines(record),
        *lines(record["commutation"] or {}),
        *lines(record["dispute"] or {}),
    ]
    for holder, key in (("party", "parties"), ("defendant", "defendants")):
        for person in record[key]:
            text += [
                f"{phrase(f'holder_{holder}', language)}: {person['name'] or '?'}",
                *lines(person, "  "),
            ]
    doubts = (f"{title('doubts', language)}: {doubt}" for doubt in record["doubts"])
    return "\n".join([*text, *doubts, ""])


def _cautions(case: Case, language: Language) -> Iterator[list[Cell]]:
    """Each unsure character leads to its place in the text."""
    source = case.source
    for caution in source.cautions(listing_unsure=False):
        yield [cell(case.name), cell(caution.spoken(language)), cell(None)]
    if source.ocr and (unsure := source.ocr.unsure):
        items = map(Item, source.unsure_in_context(), ((n, n + 1) for n in unsure))
        heading = phrase("ocr_unsure", language, count=len(unsure), places="").strip()
        yield [cell(case.name), cell(heading), listing(items, " | ")]


def _lines(kind: Holder, name: Words | None, holder: object) -> Iterator[Line]:
    return (Line(kind, name, field, field.values(holder)) for field in fields_of(kind))
