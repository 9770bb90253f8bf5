"""Search a whole document in its normalised form, and get offsets into the text as typed."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from legal_ner_core.text import wraps
from legal_ner_core.text.normalize import normalize

Span = tuple[int, int]

_CLAUSE_BREAK = re.compile(r"[。；：！？\n]|，(?!\d{3}(?!\d))|(?<!\d)，")
_LONGEST_CLAUSE = 80


class Reading:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        lines: list[str] = []
        self._offsets: list[int] = []
        for start, end in wraps.lines(typed):
            if (line := normalize(typed, start, end)).text:
                lines.append(f"{line.text}\n")
                self._offsets += [*line.offsets, end]
        self.text = "".join(lines)

    def part(self, start: int, end: int) -> str:
        return self.text[slice(*self.index_span(start, end))]

    def find(self, pattern: re.Pattern[str], within: Span | None = None) -> Iterator[re.Match[str]]:
        start, end = self.index_span(*within) if within else (0, len(self.text))
        return pattern.finditer(self.text, start, end)

    def span(self, match: re.Match[str], group: int | str = 0) -> Span:
        return self.typed_span(*match.span(group))

    def typed_span(self, start: int, end: int) -> Span:
        return self._offsets[start], min(self._offsets[end - 1] + 1, len(self.typed))

    def index_span(self, start: int, end: int) -> Span:
        """Into `text`: the way back from `typed_span`."""
        return self._index(start), self._index(end)

    def spans(self, pattern: re.Pattern[str], within: Span | None = None) -> list[Span]:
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

    def _index(self, offset: int) -> int:
        return bisect_left(self._offsets, offset)
