"""What a family of crimes must say for itself: its wording, its columns and its totals."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple

from legal_ner_core.charges.facts import Facts
from legal_ner_core.charges.rows import Episode, Offence
from legal_ner_core.judgment.kinds import GENERAL
from legal_ner_core.judgment.model import NO_WORDS, Doubt, SectionKind
from legal_ner_core.judgment.values.amounts import Sum
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading, Span


class Column(NamedTuple):
    name: str
    key: str  # In `offences --json`.
    holds: Literal["words", "yuan", "figures"] = "words"
    choices: tuple[str, ...] = ()
    adds_up: bool = True


class Total(NamedTuple):
    """`name` and each of `notes` name a phrase of `wording`, which `values` fill."""

    name: str
    sum: Sum | None
    values: Mapping[str, str] = {}
    notes: Sequence[str] = ()
    span: Span = NO_WORDS
    unknown: str = "not_valued"  # The phrase for a `sum` of None.


@dataclass
class Table(ABC):
    """The table of one crime. A family of crimes is a subclass."""

    family: ClassVar[str]
    charges: ClassVar[Mapping[str, Pattern]]  # Each crime that gets a table, by its name in law.
    sign: ClassVar[Pattern]  # Suggests the family in a text that names no charge.
    columns: ClassVar[tuple[Column, ...]]
    domain: ClassVar[str] = GENERAL  # Of the model that reads it best.
    needs_its_model: ClassVar[bool] = False  # If not, it also makes do with the general one.

    facts: Facts
    crime: str
    every_episode: Sequence[Episode]  # Those of the other tables too, and those a person deleted.
    rows: list[Offence] = field(default_factory=list)
    remarks: list[Doubt] = field(default_factory=list)  # Doubts that no one row has.

    @classmethod
    @abstractmethod
    def episodes(cls, facts: Facts, charged: Sequence[str]) -> list[Episode]:
        """`charged` is empty if the text names no charge."""

    @abstractmethod
    def fill(self, episodes: Sequence[Episode]) -> None:
        """Make the rows, before a person's corrections to their cells."""

    @abstractmethod
    def totals(self) -> list[Total]: ...

    def figures(self) -> dict[str, object]:
        """Its totals, as `offences --json` gives them."""
        return {}

    @property
    def reading(self) -> Reading:
        return self.facts.reading

    @cached_property
    def is_alone(self) -> bool:
        """Whether no other crime of its family has rows."""
        return {e.crime for e in self.every_episode if e.crime in self.charges} <= {self.crime}

    @property
    def section(self) -> SectionKind | None:
        """The kind of section that the rows were read from."""
        start = self.rows[0].span[0] if self.rows else -1
        return next(
            (s.kind for s in self.facts.judgment.sections if s.span[0] <= start < s.span[1]), None
        )

    @property
    def completed(self) -> list[Offence]:
        return [row for row in self.rows if row.outcome == "completed"]

    @property
    def count(self) -> int:
        return sum(row.times for row in self.rows if row.outcome != "excluded")

    def doubts(self) -> Iterator[Doubt]:
        yield from self.remarks
        if not self.rows:
            yield Doubt.of("no_rows")
        for row in (row for row in self.rows if row.outcome != "excluded"):
            for column, doubts in row.doubts.items():
                yield from doubts if self.is_open(row, column) else ()

    def is_open(self, row: Offence, column: str) -> bool:
        """Whether the doubts about a cell still stand."""
        return column not in row.corrected

    def add_row(self, episode: Episode) -> Offence:
        row = Offence(episode.parts)
        row.words = {column.name: [] for column in self.columns if column.holds == "words"}
        row.sums = {column.name: [] for column in self.columns if column.holds != "words"}
        self.rows.append(row)
        return row
