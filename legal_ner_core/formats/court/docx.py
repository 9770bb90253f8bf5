"""The body of a Word file as Word shows it once its tracked changes are accepted."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator

from lxml import etree
from lxml.etree import QName, _Element

from legal_ner_core.errors import Fault
from legal_ner_core.formats.court.cells import line_of, spanned
from legal_ner_core.formats.court.word_styles import Numbering, Styles, setting
from legal_ner_core.formats.filed import Filed

_PARTS = re.compile(r"word/(?:document|styles|numbering)\d*\.xml")
_MOST_PICTURED = 40 * 360_000**2  # Square centimetres, in Word's unit. A seal covers about 20.
_MARKS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Formatting, text that was moved or deleted, the copy of a text box for old versions of Word,
# the reading above a character, and what Word's XML files keep in the body but show elsewhere.
_UNSEEN = {"pPr", "moveFrom", "del", "Fallback", "rt", "sectPr", "footnote", "endnote"}


def read(content: bytes, name: str) -> Filed:
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
    parts = [etree.fromstring(part, parser) for part in _parts(content)]
    body = next(body for part in parts for body in part.iter("{*}body"))
    sizes = (
        int(e.get("cx", 0)) * int(e.get("cy", 0))
        for e in body.iterfind(".//{*}pic//{*}xfrm/{*}ext")
    )
    losses = (Fault.saying("input_unread_pictures"),) if sum(sizes) > _MOST_PICTURED else ()
    word_file = content if content.startswith(b"PK") else None
    return Filed(name, Body(parts).text(body).strip("\n"), losses=losses, word_file=word_file)


def _parts(content: bytes) -> list[bytes]:
    if not content.startswith(b"PK"):  # Word's XML holds them all in one.
        return [content]
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return [archive.read(part) for part in archive.namelist() if _PARTS.fullmatch(part)]


class Body:
    def __init__(
        self, parts: list[_Element], words: Callable[[_Element], str] = lambda t: t.text or ""
    ) -> None:
        self._words = words
        self._styles = Styles(parts)
        self._numbering = Numbering(parts, self._styles)

    def text(self, parent: _Element) -> str:
        return "".join(self._pieces(parent))

    def _pieces(self, parent: _Element) -> Iterator[str]:
        runs_on = False
        for element in parent.iterchildren("{*}*"):
            kind = QName(element).localname
            if kind == "t":
                yield self._words(element)
            elif kind in _MARKS:
                yield _MARKS[kind]
            elif kind == "p":
                is_joined, runs_on = runs_on, self.has_no_mark(element)
                text = self.text(element)
                if runs_on and not text:  # Deleted whole, so it takes no number.
                    runs_on = is_joined
                    continue
                yield "" if is_joined else self._numbering.next_for(element)
                yield text if runs_on else f"{text}\n"
            elif kind == "tr":  # One line, so that 审判员 stays before the name in the next cell.
                if element.find("{*}trPr/{*}del") is None:
                    yield line_of(list(self._cells(element)))
            elif not self._is_unseen(element, kind):
                yield from self._pieces(element)
        yield "\n" * runs_on

    def _cells(self, row: _Element) -> Iterator[str]:
        """A cell that spans columns is followed by empty ones."""
        for cell in row.iterchildren("{*}*"):
            if text := self.text(cell):  # Even an empty cell has a paragraph.
                yield text
                yield from [""] * (spanned(setting(cell, "tcPr/gridSpan")) - 1)

    def _is_unseen(self, element: _Element, kind: str) -> bool:
        if kind == "r":
            paragraph = next(element.iterancestors("{*}p"), None)
            return self._styles.hides(element.find("{*}rPr"), paragraph)
        return kind in _UNSEEN or setting(element, ".", "type") == "Word.Comment"

    def has_no_mark(self, paragraph: _Element) -> bool:
        mark = paragraph.find("{*}pPr/{*}rPr")
        is_gone = (
            mark is not None and next(mark.iterchildren("{*}del", "{*}moveFrom"), None) is not None
        )
        return is_gone or self._styles.hides(mark, paragraph)
