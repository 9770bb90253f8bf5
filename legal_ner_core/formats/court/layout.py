"""Pages of printed lines as paragraphs. A line break would end a sentence, so wraps are undone."""

from collections.abc import Sequence

from legal_ner_core.errors import Fault, LegalNerError
from legal_ner_core.formats.court.furniture import without_furniture
from legal_ner_core.formats.court.lines import SENTENCE_ENDS, Column, Line, Page, column_of
from legal_ner_core.formats.filed import Filed, Ocr


def document_of(pages: Sequence[Page], name: str) -> Filed:
    scans = [number for number, page in enumerate(pages, 1) if page.is_scan]
    if not any(page.lines for page in pages):
        if scans:
            raise LegalNerError.saying("ocr_found_nothing", name=name)
        return Filed(name, "")
    column = column_of([line for page in pages for line in page.lines])
    text, unsure, before, is_full = "", list[int](), None, False
    for page in without_furniture(pages, column):
        own = column.on(page)
        for line in page.lines:
            if before and not (is_full and _carries_on(before, line, own)):
                text += "\n"
            unsure += (len(text) + index for index in line.unsure)
            text += line.text
            before, is_full = line, own.is_filled_by(line)
    losses = tuple(Fault.saying("ocr_empty_page", page=n) for n in scans if not pages[n - 1].lines)
    return Filed(name, text, ocr=Ocr(tuple(scans), tuple(unsure)) if scans else None, losses=losses)


def _carries_on(full: Line, line: Line, column: Column) -> bool:
    """An indent starts a paragraph, but in mid-sentence it is a hanging one."""
    is_in_sentence = (
        not full.text.endswith(SENTENCE_ENDS) and full.right > column.right - 1.2 * column.em
    )
    most_indent = 4.5 if is_in_sentence else 1
    return "\t" not in line.text and line.left < column.left + most_indent * column.em
