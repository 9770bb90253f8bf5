"""The body of a Word file, with its tables and text boxes, and with tracked changes accepted."""

import io
import zipfile
from collections.abc import Iterator

import docx
from lxml.etree import QName, _Element

from legal_ner_core import limits

_MARKS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Formatting, text that was moved or deleted, and the copy of a text box for old versions of Word.
_UNSEEN = {"pPr", "moveFrom", "del", "Fallback"}


def text_of(content: bytes, name: str) -> str:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        # The archive gives no more than the sizes that it declares.
        limits.UNPACKED.check(sum(entry.file_size for entry in archive.infolist()), name)
    return "".join(_pieces(docx.Document(io.BytesIO(content)).element.body)).strip("\n")


def _pieces(parent: _Element) -> Iterator[str]:
    for element in parent.iterchildren("{*}*"):
        kind = QName(element).localname
        if kind == "t":
            yield element.text or ""
        elif kind in _MARKS:
            yield _MARKS[kind]
        elif kind == "tr":  # One line, so that 审判员 stays before the name in the next cell.
            cells = ("".join(_pieces(child)).strip("\n") for child in element)
            yield "\t".join(filter(None, cells)) + "\n"
        elif kind not in _UNSEEN:
            yield from _pieces(element)
            yield "\n" if kind == "p" else ""
