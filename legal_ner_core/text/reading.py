"""Search a whole document in its normalised form, and get offsets into the text as typed."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from legal_ner_core.text import wraps
from legal_ner_core.text.normalize import normalize
from legal_ner_core.text.pattern import Pattern

Span = tuple[int, int]

_STOPS = "。；：！？"
_CLAUSE_BREAK = re.compile(rf"[{_STOPS}\n]|，(?!\d{{3}}(?!\d))|(?<!\d)，")
_SENTENCE_BREAK = re.compile("[。；\n]")
_WRAP = re.compile(rf"\s*[{wraps.LINE_BREAKS}]\s*")
_RULES_AS_TABS = str.maketrans(dict.fromkeys(wraps.RULES, "\t"))
_LONGEST_CLAUSE = 80


def overlap(one: Span, other: Span) -> int:
    """How many characters the two share."""
    return max(0, min(one[1], other[1]) - max(one[0], other[0]))


class Reading:
    """`text` keeps a line break only where no stop ends the line. After a stop, nothing could
    tell the end of a paragraph from a wrap."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.tabbed = typed.translate(_RULES_AS_TABS)  # So that a table reads alike, however drawn.
        pieces: list[str] = []
        self._offsets: list[int] = []
        for start, end in wraps.lines(typed):
            if (line := normalize(self.tabbed, start, end)).text:
                is_open = line.text[-1] not in _STOPS
                pieces.append(line.text + "\n" * is_open)
                self._offsets += [*line.offsets, *[end] * is_open]
        self.text = "".join(pieces)

    def passage(self, span: Span | None = None) -> "Passage":
        return Passage(self, *(self.index_span(*span) if span else (0, len(self.text))))

    def part(self, start: int, end: int) -> str:
        return self.text[slice(*self.index_span(start, end))]

    def words(self, span: Span) -> str:
        """As typed, but for the breaks where a line was wrapped."""
        return _WRAP.sub("", wraps.without_page_numbers(self.typed[slice(*span)]))

    def find(self, pattern: Pattern, within: Span | None = None) -> Iterator[re.Match[str]]:
        start, end = self.index_span(*within) if within else (0, len(self.text))
        return pattern.finditer(self.text, start, end)

    def span(self, match: re.Match[str], group: int | str = 0) -> Span:
        return self.typed_span(*match.span(group))

    def typed_span(self, start: int, end: int) -> Span:
        first = self._offsets[start] if start < len(self.text) else len(self.typed)
        return first, min(self._offsets[end - 1] + 1, len(self.typed)) if start < end else first

    def index_span(self, start: int, end: int) -> Span:
        """Into `text`: the way back from `typed_span`."""
        return self._index(start), self._index(end)

    def spans(self, pattern: Pattern, within: Span | None = None) -> list[Span]:
        return [self.span(match) for match in self.find(pattern, within)]

    def before(self, offset: int) -> str:
        """The clause up to `offset`. A colon or line break just there does not end it."""
        index = self._index(offset)
        index -= self.text[index - 1 : index] in ("：", "\n")
        return _CLAUSE_BREAK.split(self.text[max(0, index - _LONGEST_CLAUSE) : index])[-1]

    def after(self, offset: int) -> str:
        """The rest of the clause."""
        index = self._index(offset)
        return _CLAUSE_BREAK.split(self.text[index : index + _LONGEST_CLAUSE])[0]

    def may_start_a_line(self, index: int) -> bool:
        """Some copies end their lines with a space, so that counts as a line's end does."""
        if index in (0, len(self.text)) or self.text[index - 1] in f"{_STOPS}\n":
            return True
        gap = self.tabbed[self._offsets[index - 1] + 1 : self._offsets[index]]
        return gap.isspace() and set(gap).isdisjoint(wraps.LINE_BREAKS)

    def _index(self, offset: int) -> int:
        return bisect_left(self._offsets, offset)


@dataclass(frozen=True)
class Passage:
    """`reading.text[start:end]`, which knows where it stands in the text as typed."""

    reading: Reading
    start: int
    end: int

    @cached_property
    def text(self) -> str:
        return self.reading.text[self.start : self.end]

    @property
    def span(self) -> Span:
        return self.reading.typed_span(self.start, self.end)

    @property
    def words(self) -> str:
        """As typed, without spaces."""
        return "".join(self.reading.words(self.span).split())

    def __len__(self) -> int:
        return self.end - self.start

    def __getitem__(self, part: slice) -> "Passage":
        start, end, _ = part.indices(len(self))
        return Passage(self.reading, self.start + start, self.start + max(start, end))

    def at(self, match: re.Match[str], group: int | str = 0) -> "Passage":
        """For a match in `text`."""
        return self[slice(*match.span(group))]

    def every(self, pattern: Pattern) -> Iterator["Passage"]:
        return (self.at(match, pattern.group) for match in pattern.finditer(self.text))

    def first(self, pattern: Pattern) -> "Passage | None":
        return next(self.every(pattern), None)

    def until(self, pattern: Pattern) -> "Passage":
        match = pattern.search(self.text)
        return self[: match.start()] if match else self

    def split(self, separator: Pattern | re.Pattern[str]) -> list["Passage"]:
        """The pieces between separators, but for empty ones."""
        cuts = [0, *(at for m in separator.finditer(self.text) for at in m.span()), len(self)]
        return [self[a:b] for a, b in zip(cuts[::2], cuts[1::2], strict=True) if a < b]

    def sentences(self) -> list["Passage"]:
        return self.split(_SENTENCE_BREAK)

    def clauses(self) -> list["Passage"]:
        return self.split(_CLAUSE_BREAK)

    def may_start_a_line(self, at: int = 0) -> bool:
        return self.reading.may_start_a_line(self.start + at)
