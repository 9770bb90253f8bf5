"""Pages of printed lines as paragraphs. A line break would end a sentence, so wraps are undone."""

import re
from collections.abc import Sequence
from dataclasses import replace

from legal_ner_core.errors import Fault, LegalNerError
from legal_ner_core.formats.court.furniture import without_furniture
from legal_ner_core.formats.court.lines import SENTENCE_ENDS, Column, Line, Page, column_of
from legal_ner_core.formats.filed import Filed, Ocr

_UNBROKEN = re.compile(r"[（《“［]?[0-9A-Za-z][0-9A-Za-z*@_,.-]{3,}")


def document_of(pages: Sequence[Page], name: str) -> Filed:
    scans = [number for number, page in enumerate(pages, 1) if page.is_scan]
    if not any(page.lines for page in pages):
        if scans:
            raise LegalNerError.saying("ocr_found_nothing", name=name)
        return Filed(name, "")
    column = column_of([line for page in pages for line in page.lines])
    text, unsure = "", list[int]()
    before: tuple[Line, Column] | None = None
    for page in without_furniture(pages, column):
        own = column.on(page)
        for line in page.lines:
            if before and not _runs_on(*before, line, own):
                text += "\n"
            unsure += (len(text) + index for index in line.unsure)
            text += line.text
            before = line, own
    losses = tuple(
        Fault.saying("ocr_empty_page" if page.is_scan else "ocr_unread_picture", page=number)
        for number, page in enumerate(pages, 1)
        if page.has_unread_picture or (page.is_scan and not page.lines)
    )
    return Filed(name, text, ocr=Ocr(tuple(scans), tuple(unsure)) if scans else None, losses=losses)


def _runs_on(line: Line, column: Column, following: Line, its_column: Column) -> bool:
    """A full line runs on, unless an indent starts a paragraph."""
    indent = (following.left - its_column.left) / its_column.em
    if "\t" in following.text:
        return False
    if line.text.endswith(SENTENCE_ENDS):
        return indent < 1 and column.is_filled_by(line)
    if indent >= 1:  # In mid-sentence it is a hanging one.
        return (
            indent < 4.5
            and column.is_filled_by(line)
            and line.right > column.right - 1.2 * column.em
        )
    # A long number goes to the next line whole, and so does a character with the marks after it.
    word = _UNBROKEN.match(following.text)
    moved = column.em * (1 + 0.55 * len(word[0] if word else ""))
    return column.is_filled_by(replace(line, right=line.right + moved))
