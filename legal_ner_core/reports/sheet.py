"""A table as a page shows it and as a spreadsheet holds it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from legal_ner_core.domains import LABELS
from legal_ner_core.formats import exports
from legal_ner_core.judgment.model import NO_WORDS
from legal_ner_core.text.reading import Span
from legal_ner_core.wording import Language, phrase, phrases


class Item(NamedTuple):
    """On a page it leads to its words, if it has any."""

    text: str
    span: Span = NO_WORDS
    note: str = ""


class Cell(NamedTuple):
    value: exports.Cell
    items: Sequence[Item] = ()


@dataclass(frozen=True)
class Sheet:
    name: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    carried: int = 0  # How many of the last columns pass through from the user's file.

    @property
    def own_columns(self) -> Sequence[str]:
        return self.columns[: len(self.columns) - self.carried]

    def only(self, columns: Iterable[str]) -> "Sheet":
        kept = [self.columns.index(column) for column in columns]
        rows = [[row[number] for number in kept] for row in self.rows]
        return Sheet(self.name, [self.columns[number] for number in kept], rows)

    def without(self, *columns: str) -> "Sheet":
        """And without those that pass through, which only a spreadsheet has room for."""
        return self.only(column for column in self.own_columns if column not in columns)

    def plain(self, language: Language) -> list[exports.Row]:
        titles = [title(column, language) for column in self.own_columns]
        header = [*titles, *self.columns[len(titles) :]]
        return [header, *([cell.value for cell in row] for row in self.rows)]


def cell(value: exports.Cell) -> Cell:
    return Cell(value, () if value is None else [Item(str(value))])


def listing(items: Iterable[Item], separator: str = "、") -> Cell:
    listed = list(items)
    return Cell(separator.join(item.text for item in listed) or None, listed)


def title(name: str, language: Language) -> str:
    """A label's own name, if it is not one of ours."""
    key = f"label_name_{name}" if name in LABELS else f"title_{name}"
    return phrase(key, language) if key in phrases() else name


def workbook(sheets: Iterable[Sheet], language: Language) -> bytes:
    return exports.to_workbook({title(s.name, language): s.plain(language) for s in sheets})
