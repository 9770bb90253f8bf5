"""A PDF's text layer as paragraphs. A line break would end a sentence, so wraps are undone."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise

import pypdfium2

from legal_ner_core import limits
from legal_ner_core.errors import LegalNerError

_LIBRARY = threading.Lock()  # PDFium must not run in two threads at once.
_PAGE_NUMBER = re.compile(r"[-–—\s]*(?:第?\s*\d{1,4}\s*页?[\s/，共]*){1,2}[-–—\s]*")
_PASSWORD_ERRORS = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)


@dataclass(frozen=True)
class _Line:
    text: str
    left: float  # These three are shares of the page's width.
    right: float
    em: float


def text_of(content: bytes, name: str) -> str:
    with _LIBRARY, closing(_open(content, name)) as pdf:
        limits.PAGES.check(len(pdf), name)
        lines, characters = list[_Line](), 0
        for number in range(len(pdf)):
            with closing(pdf[number]) as page:
                on_page = list(_lines(page))
                if len(on_page) < 2 and _is_picture(page):
                    raise LegalNerError.saying("input_is_scan", page=number + 1, name=name)
            lines += on_page
            characters += sum(len(line.text) for line in on_page)
            limits.PDF_CHARACTERS.check(characters, name)
    return _paragraphs(lines) if lines else ""


def _open(content: bytes, name: str) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code not in _PASSWORD_ERRORS:
            raise
        raise LegalNerError.saying("input_has_password", name=name) from error


def _is_picture(page: pypdfium2.PdfPage) -> bool:
    """Whether one image covers half the page, which a seal does not."""
    images = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    areas = ((r - left) * (t - b) for left, b, r, t in (image.get_bounds() for image in images))
    return any(area > page.get_width() * page.get_height() / 2 for area in areas)


def _lines(page: pypdfium2.PdfPage) -> Iterator[_Line]:
    layer, width = page.get_textpage(), page.get_width()
    read = (pypdfium2.raw.FPDFText_GetUnicode(layer, n) for n in range(layer.count_chars()))
    matches = list(re.finditer(r"\S(?:[^\r\n]*\S)?", "".join(map(chr, read))))
    for match in matches:
        if match in (matches[0], matches[-1]) and _PAGE_NUMBER.fullmatch(match[0]):
            continue
        left, bottom, _, top = layer.get_charbox(match.start(), loose=True)
        right = layer.get_charbox(match.end() - 1, loose=True)[2]
        # A rare character comes as two halves.
        text = match[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        yield _Line(text, left / width, right / width, (top - bottom) / width)


def _paragraphs(lines: list[_Line]) -> str:
    """A line runs on if it reaches the right margin and the next is not indented."""
    lefts, rights = sorted(x.left for x in lines), sorted(x.right for x in lines)
    # A header or a stamp may stand outside the margins, so the extremes do not count.
    left, right = lefts[len(lines) // 10], max(rights[-1 - len(lines) // 10], 0.7)
    text = lines[0].text
    for before, line in pairwise(lines):
        runs_on = before.right > right - 2.5 * before.em and line.left < left + line.em
        text += line.text if runs_on else f"\n{line.text}"
    return text
