"""The lines of a PDF's page, from the characters that it sets."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

import pypdfium2
from pypdfium2 import raw

from legal_ner_core.formats.court.lines import CELL_GAP, Line
from legal_ner_core.text.checks import has_chinese

_MOST_SLANT = 8  # Degrees.


def is_garbled(source: pypdfium2.PdfPage) -> bool:
    """Whether its fonts fail to say which characters they show."""
    layer = source.get_textpage()
    count = layer.count_chars()
    return sum(raw.FPDFText_HasUnicodeMapError(layer, n) == 1 for n in range(count)) > count / 2


def set_upright(source: pypdfium2.PdfPage) -> None:
    """PDFium orders the characters as the page is shown, which may be on its side."""
    layer = source.get_textpage()
    square = (
        d for character, d in _characters(layer) if character.strip() and _off(d, 90) < _MOST_SLANT
    )
    for turn, _ in Counter(round(degrees / 90) for degrees in square).most_common(1):
        source.set_rotation(90 * turn % 360)


def lines_of(source: pypdfium2.PdfPage) -> Iterator[Line]:
    """Without what stands aslant or across the rest, as a watermark does."""
    layer, turn = source.get_textpage(), source.get_rotation()
    level = "".join(
        character if character.isspace() or _off(degrees - turn, 360) < _MOST_SLANT else "\n"
        for character, degrees in _characters(layer)
    )
    shown = pypdfium2.PdfMatrix().rotate(-turn, ccw=True).scale(1, -1)
    left, top, right, _ = shown.on_rect(*source.get_bbox())
    shown = shown.translate(-left, -top).scale(1 / (right - left), 1 / (right - left))
    for match in re.finditer(r"\S(?:[^\r\n]*\S)?", level):
        boxes = [shown.on_rect(*layer.get_charbox(n, loose=True)) for n in range(*match.span())]
        yield _line(match[0], boxes)


def _line(text: str, boxes: Sequence[tuple[float, float, float, float]]) -> Line:
    (left, top, _, bottom), right = boxes[0], boxes[-1][2]
    widths = [box[2] - box[0] for c, box in zip(text, boxes, strict=True) if has_chinese(c)]
    em = (median(widths) if widths else bottom - top) or 0.02

    def spaced(space: re.Match[str]) -> str:
        before, after = space.start() - 1, space.end()
        gap = (boxes[after][0] - boxes[before][2]) / em
        # PDFium takes the thin gap that Word leaves between 1990 and 年 for a space.
        is_thin = gap < 0.45 and not (text[before].isascii() and text[after].isascii())
        return "\t" if gap > CELL_GAP else "" if is_thin else " "

    text = re.sub(r"(?<=\S) (?=\S)", spaced, text)
    # A rare character comes as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Line(text, left, right, (top + bottom) / 2, em)


def _characters(layer: pypdfium2.PdfTextPage) -> Iterator[tuple[str, float]]:
    """Each with its baseline's angle in degrees. PDFium's own angle counts the slant of italics."""
    matrix = raw.FS_MATRIX()
    for n in range(layer.count_chars()):
        raw.FPDFText_GetMatrix(layer, n, matrix)
        yield chr(raw.FPDFText_GetUnicode(layer, n)), math.degrees(math.atan2(matrix.b, matrix.a))


def _off(degrees: float, period: int) -> float:
    return min(degrees % period, -degrees % period)
