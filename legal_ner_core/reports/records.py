"""Records as a table with one row for each defendant, or for each document that has none."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from legal_ner_core.formats import exports
from legal_ner_core.judgment.fields import FIELDS, Field, Record, record_of
from legal_ner_core.judgment.model import Judgment
from legal_ner_core.wording import Language, phrase, phrases

if TYPE_CHECKING:
    from pandas import DataFrame

_FIRST = ("id", "court", "case_number", "date", "name")
_SENTENCE = ("charges", "penalty", "months", "probation_months", "fine", "circumstances")
_OTHERS = (field.name for field in FIELDS.values() if field.holder != "party")
COLUMNS = tuple(dict.fromkeys((*_FIRST, *_SENTENCE, *_OTHERS, "counsel", "parties", "doubts")))
NUMBERS = tuple(f.name for f in FIELDS.values() if f.kind == "number")


def rows_of(record: Record, language: Language | None = None) -> Iterator[list[exports.Cell]]:
    """In the order of `COLUMNS`. Without a language, a choice keeps its key, such as `life`."""
    parties = [f"{party['role'] or ''} {party['name']}".strip() for party in record["parties"]]
    shared = record | (record["commutation"] or {}) | (record["dispute"] or {})
    for defendant in record["defendants"] or [{}]:
        own = (party for party in record["parties"] if party["name"] == defendant.get("name"))
        counsel = [name for party in own for name in party["counsel"]]
        lists = {"parties": parties, "counsel": counsel, "doubts": " ".join(record["doubts"])}
        row = shared | defendant | lists
        yield [_cell(FIELDS.get(column), row.get(column), language) for column in COLUMNS]


def shown(field: Field, value: Any, language: Language) -> str:
    key = "choice_yes" if field.kind == "flag" else f"choice_{value}"
    is_a_choice = field.choices or field.kind == "flag"
    return phrase(key, language) if is_a_choice and key in phrases() else str(value)


def _cell(field: Field | None, held: Any, language: Language | None) -> exports.Cell:
    """Several numbers are added, and several words are listed."""
    if field and field.kind == "flag" and not language:
        return held
    values = held if isinstance(held, list) else [held] * bool(held)
    if field and field.kind == "number":
        return sum(map(Decimal, values), Decimal(0)) if values else None
    if field and field.name == "date" and values:
        with suppress(ValueError):  # A person may have given only the month.
            return date.fromisoformat(values[0])
    return "、".join(shown(field, v, language) if field and language else v for v in values) or None


def frame_of(records: Iterable[Record], language: Language | None = None) -> "DataFrame":
    import pandas as pd  # Slow to import.

    rows = [row for record in records for row in rows_of(record, language)]
    frame = pd.DataFrame(rows, columns=COLUMNS, dtype=object)
    types = dict.fromkeys(COLUMNS, "string") | dict.fromkeys(NUMBERS, "float64")
    types |= {} if language else {"upheld": "boolean"}
    return frame.astype(types).assign(date=pd.to_datetime(frame["date"], errors="coerce"))


def record_table(judgments: Iterable[Judgment]) -> "DataFrame":
    """One row for each defendant, or for each judgment that has none. `id` counts from "1"."""
    return frame_of({"id": str(n), **record_of(each)} for n, each in enumerate(judgments, 1))
