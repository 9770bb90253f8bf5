"""What a page carries besides its text: its number, a running header or footer, a watermark."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import pairwise

from legal_ner_core.formats.court.lines import SENTENCE_ENDS, Column, Line, Page

# Bare digits that start with 0, or run to four, are the end of a wrapped number.
_PAGE_NUMBER = re.compile(
    r"(?!(?:0\d*|\d{4,})$)[-–—－一·\s]*(?:第?\s*\d{1,4}\s*页?[\s/，,共]*){1,2}[-–—－一·\s]*"
)
_SMALL = 0.85  # Of the body's type.
_MARGIN = 0.13  # Of the page's height: where a header or a footer can stand.


def without_furniture(pages: Sequence[Page], column: Column) -> list[Page]:
    repeats = _Repeats(pages)
    kept: list[Page] = []
    is_in_sentence = False
    for page in pages:
        own = column.on(page)
        body = [line for line in page.lines if not _is_running(line, page, own, repeats)]
        if body:
            ends = min(body, key=lambda x: x.middle), max(body, key=lambda x: x.middle)
            body = [x for x in body if not (x in ends and _PAGE_NUMBER.fullmatch(x.text))]
        top = min(body, key=lambda x: x.middle, default=None)
        if top and kept and _is_lone_header(top, page, own, pages[0], is_in_sentence):
            body.remove(top)
        is_in_sentence = any(
            own.is_filled_by(x) and not x.text.endswith(SENTENCE_ENDS) for x in body[-1:]
        )
        kept.append(replace(page, lines=body))
    return kept


class _Repeats:
    def __init__(self, pages: Sequence[Page]) -> None:
        self.pages = len(pages)
        self._is_scan = any(page.is_scan for page in pages)
        self._places: dict[str, list[tuple[int, float]]] = {}
        for number, page in enumerate(pages):
            for line in page.lines:
                self._places.setdefault(self._wording(line), []).append((number, line.middle))

    def pages_with(self, line: Line, *, is_small: bool = False) -> int:
        """At the same height, whatever its page number. OCR misreads small type on each page."""
        wordings = [self._wording(line)]
        if is_small and self._is_scan:
            wordings = get_close_matches(wordings[0], self._places, self.pages)
        places = (place for wording in wordings for place in self._places[wording])
        return len({number for number, middle in places if abs(middle - line.middle) < 0.05})

    def _wording(self, line: Line) -> str:
        text = re.sub(r"\d{1,4}", lambda n: "" if int(n[0]) <= self.pages else n[0], line.text)
        return "".join(filter(str.isalnum, text))


def _is_running(line: Line, page: Page, column: Column, repeats: _Repeats) -> bool:
    if line.em > 1.8 * column.em:  # A watermark, or else a title.
        return repeats.pages_with(line) == repeats.pages > 1
    least = max(2, repeats.pages // 3)  # Facing pages may have different headers.
    is_small = line.em < _SMALL * column.em
    return (
        _may_be_header(line, page, column) and repeats.pages_with(line, is_small=is_small) >= least
    )


def _is_lone_header(
    line: Line, page: Page, column: Column, first: Page, is_in_sentence: bool
) -> bool:
    """One that the first page lacks stands only once in a document of two."""
    is_in_margin = line.middle < _MARGIN / 2 * page.height and all(
        line.middle < x.middle - column.em for x in first.lines
    )
    is_set_off = line.left > column.left + 4.5 * column.em or line.em < _SMALL * column.em
    is_out_of_place = (is_in_margin and _stands_apart(line, page)) or (
        is_in_sentence and is_set_off
    )
    return is_out_of_place and _may_be_header(line, page, column)


def _may_be_header(line: Line, page: Page, column: Column) -> bool:
    if _MARGIN < line.middle / page.height < 1 - _MARGIN or line.em > 1.2 * column.em:
        return False
    if line.em < _SMALL * column.em:
        return True
    is_in_body = (
        column.is_filled_by(line)
        and line.left < column.left + column.em
        and not _stands_apart(line, page)
    )
    return not (is_in_body or line.text.endswith((*SENTENCE_ENDS, "，")))


def _stands_apart(line: Line, page: Page) -> bool:
    heights = sorted(x.middle for x in page.lines if x is not line)
    steps = [lower - upper for upper, lower in pairwise(heights) if lower - upper > line.em / 2]
    return all(abs(height - line.middle) > 1.2 * min(steps, default=0) for height in heights)
