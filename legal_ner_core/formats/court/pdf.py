"""A PDF's text layer, and OCR for the pages whose words are only pictured."""

import math
import threading
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

import numpy as np
import pypdfium2
from PIL import Image
from pypdfium2 import raw

from legal_ner_core import limits
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.court import layout, ocr, text_layer
from legal_ner_core.formats.court.lines import Line, Page
from legal_ner_core.formats.filed import Filed

_LIBRARY = threading.Lock()  # PDFium must not run in two threads at once.
_PASSWORD_ERRORS = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
_LEAST_PICTURED = 0.08  # Of a page. A seal or a QR code covers less.
_SHARE_OF_CHARACTER = 0.0008  # Of a page, for one that was turned into a drawing.
_MOST_INK_BESIDE = 0.25  # Of a searchable scan's ink: its edges, specks and stamps.
_LEAST_INK = 0.0002  # Of a page: a few characters.


def read(content: bytes, name: str) -> Filed:
    pages, characters = list[Page](), 0
    with _LIBRARY, closing(_open(content, name)) as pdf:
        limits.PAGES.check(len(pdf), name)
        for number in range(1, len(pdf) + 1):
            with closing(pdf[number - 1]) as source:
                pages.append(_page(source, name, number))
            characters += sum(len(line.text) for line in pages[-1].lines)
            limits.PDF_CHARACTERS.check(characters, name)
    return layout.document_of(pages, name)


def _open(content: bytes, name: str) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code not in _PASSWORD_ERRORS:
            raise
        raise LegalNerError.saying("input_has_password", name=name) from error


def _page(source: pypdfium2.PdfPage, name: str, number: int) -> Page:
    text_layer.set_upright(source)
    if text_layer.is_garbled(source):
        return ocr.page_of(_rendered(source), name, number)
    lines = list(text_layer.lines_of(source))
    page = Page(lines, source.get_height() / source.get_width())
    share = _share_pictured(source)
    if share <= (_LEAST_PICTURED if len(lines) > 1 else 0):
        return page
    for text in source.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        raw.FPDFTextObj_SetTextRenderMode(text, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
    picture = _rendered(source)
    is_bare_scan = share > 0.5 and len(lines) < 2  # However faint it is.
    if not (is_bare_scan or _has_ink_beside(lines, picture)):
        return page
    is_typed = share < 0.8 and any("。" in line.text for line in lines)
    try:
        scan = ocr.page_of(picture, name, number)
    except LegalNerError:
        if not is_typed:
            raise
        return replace(page, has_unread_picture=True)  # Perhaps a photograph of evidence.
    if not is_typed and _variety(scan.lines) > 3 * _variety(lines):
        return scan  # The layer is a watermark or a stamp.
    pictured = [line for line in scan.lines if not any(line.is_mostly_under(x) for x in lines)]
    return replace(scan, lines=sorted([*lines, *pictured], key=lambda line: line.middle))


def _share_pictured(source: pypdfium2.PdfPage) -> float:
    area, outlines = 0.0, 0
    for drawn in source.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]):
        if drawn.type == raw.FPDF_PAGEOBJ_PATH:
            outlines += raw.FPDFPath_CountSegments(drawn) > 12  # A rule or a frame has fewer.
            continue
        bounds, container = drawn.get_bounds(), drawn.container
        while container is not None:
            bounds, container = container.get_matrix().on_rect(*bounds), container.container
        area += (bounds[2] - bounds[0]) * (bounds[3] - bounds[1])
    return area / math.prod(source.get_size()) + outlines * _SHARE_OF_CHARACTER


def _rendered(source: pypdfium2.PdfPage) -> Image.Image:
    return source.render(ocr.LONG_SIDE / max(source.get_size())).to_pil().convert("RGB")


def _has_ink_beside(lines: Sequence[Line], picture: Image.Image) -> bool:
    """A searchable scan has its ink under its lines, and a seal's is red."""
    brightness = np.asarray(picture.getchannel("R"))
    ink = brightness < 0.75 * np.median(brightness)
    total = ink.sum()
    for line in lines:
        edges = (
            line.middle - line.em,
            line.middle + line.em,
            line.left - line.em,
            line.right + line.em,
        )
        top, bottom, left, right = (max(round(edge * picture.width), 0) for edge in edges)
        ink[top:bottom, left:right] = False
    return bool(ink.sum() > max(_LEAST_INK * ink.size, _MOST_INK_BESIDE * total))


def _variety(lines: Sequence[Line]) -> int:
    """Characters, without those of lines that only repeat another."""
    return sum(map(len, {piece for line in lines for piece in line.text.split()}))
