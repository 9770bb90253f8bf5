"""OFD, the fixed-layout format of GB/T 33190, in which courts serve documents electronically."""

import io
import zipfile

import ofdkit

from legal_ner_core import limits
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.court.layout import document_of
from legal_ner_core.formats.court.lines import Line, Page, lines_of
from legal_ner_core.formats.filed import Filed

_MOST_BESIDE_A_SCAN = 20  # Different characters, as of a watermark and a page number.


def read(content: bytes, name: str) -> Filed:
    with ofdkit.open(content) as file, zipfile.ZipFile(io.BytesIO(content)) as parts:
        limits.PAGES.check(len(file.pages), name)
        pages = list(map(_page, file.pages))
        if file.warnings:  # A part that is missing.
            raise LegalNerError.saying("input_damaged", name=name)
        for number, (page, source) in enumerate(zip(pages, file.pages, strict=True), 1):
            characters = {character for line in page.lines for character in line.text}
            drawn = parts.read(str(source.location))
            is_drawn = b"ImageObject" in drawn or drawn.count(b"PathObject") > 100
            if is_drawn and len(characters) <= _MOST_BESIDE_A_SCAN:
                raise LegalNerError.saying("input_ofd_scan", name=name, page=number)
    return document_of(pages, name)


def _page(page: ofdkit.Page) -> Page:
    width = page.width
    # Bold type may be drawn twice.
    runs = {(run.text, round(run.x), round(run.y)): run for run in page.runs if run.text.strip()}
    pieces = (
        Line(r.text, r.x / width, (r.x + r.width) / width, r.y / width, max(r.size, 1) / width)
        for r in runs.values()
    )
    return Page(lines_of(pieces), page.height / width)
