"""A row of any table, and the cells that every family fills alike."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from legal_ner_core.charges.facts import Facts
from legal_ner_core.judgment.model import Doubt
from legal_ner_core.judgment.values.amounts import Amount
from legal_ner_core.judgment.values.dates import When
from legal_ner_core.text.pattern import Pattern
from legal_ner_core.text.reading import Reading, Span

Outcome = Literal["completed", "attempted", "excluded"]

_NEXT = Pattern(
    r"^[^，。]{0,12}?(?P<it>随后|随即|[之嗣稍其]后|尔后|接着|而后|得手后|(?<![^、.）\d])后)",
    finds={"2、随后，邵青": "随后", "后邵青又": "后"},
    ignores=["酒后"],
)

_ARREST = Pattern("^[^盗窃骗抢偷]*(?:抓获|[归到投]案)", finds=["，邵青被抓获"])


@dataclass(frozen=True)
class Episode:
    """The words that tell one crime. Those of another row may stand between its `parts`."""

    parts: tuple[Span, ...]
    crime: str = ""
    cells: Mapping[str, Span] = field(default_factory=dict)  # If it is a row of a printed table.
    act: str | None = None  # Where its family has several.

    @property
    def span(self) -> Span:
        return self.parts[0][0], self.parts[-1][1]


@dataclass(frozen=True)
class Words:
    span: Span
    text: str
    inferred: bool = False


@dataclass
class Offence:
    parts: tuple[Span, ...]
    when: When | None = None
    outcome: Outcome = "completed"
    failure: Span | None = None  # The words that show it was only attempted.
    times: int = 1  # More if the text only says how often.
    words: dict[str, list[Words]] = field(default_factory=dict)  # By the family's columns.
    sums: dict[str, list[Amount]] = field(default_factory=dict)
    included: set[Amount] = field(default_factory=set)  # In a later sum, so not added again.
    doubts: dict[str, list[Doubt]] = field(default_factory=dict)  # By the column that they are in.
    corrected: set[str] = field(default_factory=set)  # Columns.

    @property
    def span(self) -> Span:
        return self.parts[0][0], self.parts[-1][1]

    def counted(self, *columns: str) -> list[Amount]:
        return [a for column in columns for a in self.sums[column] if a not in self.included]

    def doubt(self, column: str, reason: str, span: Span, **values: object) -> None:
        """It lapses when a person corrects that column."""
        self.doubts.setdefault(column, []).append(Doubt.of(reason, span, **values))


def words_at(reading: Reading, span: Span, inferred: bool = False) -> Words:
    return Words(span, reading.words(span), inferred)


def name_at(reading: Reading, span: Span, inferred: bool = False) -> Words:
    return Words(span, reading.passage(span).words, inferred)


def carried_over(words: Iterable[Words]) -> list[Words]:
    return [replace(each, inferred=True) for each in words]


def once_each(words: Iterable[Words]) -> list[Words]:
    firsts: dict[str, Words] = {}
    for each in words:
        firsts.setdefault(each.text, each)
    return list(firsts.values())


def fullest(reading: Reading, words: Iterable[Words]) -> list[Words]:
    """Without 手机 after 黑色手机一部."""
    kept: list[Words] = []
    for each in once_each(words):
        if not any(reading.part(*each.span) in reading.part(*k.span) for k in kept[-20:]):
            kept.append(each)
    return kept


def date_of(facts: Facts, parts: Sequence[Span], earlier: Sequence[Offence]) -> When | None:
    """One that a person marked comes first, and then one that the model did."""
    dates = [w for w in facts.dates.within(*parts) if facts.over(w.span) or facts.stands(w.span)]
    later = [w for w in dates if "。" in facts.text((parts[0][0], w.span[0]))[:400]]
    dates = [
        w for w in dates if w not in later or not _ARREST.search(facts.sentence_after(w.span[1]))
    ]
    timed = [(e, when) for when in dates for e in facts.over(when.span) if e.label == "time"]
    if confirmed := next((when for entity, when in timed if entity.confirmed), None):
        return confirmed
    opening = facts.reading.passage(parts[0]).first(_NEXT)
    is_dated_there = dates and "。" not in facts.text((parts[0][0], dates[0].span[0]))
    if opening and earlier and earlier[-1].when and not is_dated_there:
        return replace(earlier[-1].when, span=opening.span, inferred=True)
    return timed[0][1] if timed else next(iter(dates), None)
