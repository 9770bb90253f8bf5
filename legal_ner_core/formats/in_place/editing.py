"""A Word file as two texts, its body and all the rest, whose characters can be replaced."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lxml.etree import QName, _Element

from legal_ner_core.formats.court.docx import Body
from legal_ner_core.formats.in_place.cleaning import clean
from legal_ner_core.formats.in_place.package import Package

_DEFINITIONS = re.compile(r"word/(?:document|styles|numbering)\d*\.xml")
_SHOWN_ELSEWHERE = re.compile(r"word/(?:header|footer|footnotes|endnotes|diagrams/|charts/).*\.xml")
# Alt text, the names of pictures, and the words of a watermark.
_DESCRIBING = {
    **dict.fromkeys(("docPr", "cNvPr"), ("name", "title", "descr")),
    **dict.fromkeys(("shape", "rect", "oval", "group", "imagedata"), ("alt", "title")),
    **dict.fromkeys(("tblCaption", "tblDescription"), ("val",)),
    "textpath": ("string",),
}
_KEEPS_SPACES = "{http://www.w3.org/XML/1998/namespace}space"


class _Slot(NamedTuple):
    """Where some words are stored: as an element's text, or as one of its attributes."""

    element: _Element
    attribute: str | None = None

    def get(self) -> str:
        return (self.element.get(self.attribute) if self.attribute else self.element.text) or ""

    def set(self, words: str) -> None:
        if self.attribute:
            self.element.set(self.attribute, words)
            return
        self.element.text = words
        if words != words.strip() and "wordprocessingml" in str(self.element.tag):
            self.element.set(_KEEPS_SPACES, "preserve")


class Story:
    """A text that is made of slots, with line breaks and list numbers between them."""

    def __init__(self, pieces: Iterable[str | _Slot]) -> None:
        self._slots: list[tuple[int, _Slot]] = []
        texts, length = [], 0
        for piece in pieces:
            if isinstance(piece, _Slot):
                self._slots.append((length, piece))
            texts.append(piece if isinstance(piece, str) else piece.get())
            length += len(texts[-1])
        whole = "".join(texts)
        self.text, self._skipped = whole.strip("\n"), len(whole) - len(whole.lstrip("\n"))

    def replace(self, edits: Sequence[tuple[int, int, str]]) -> None:
        """Once, with edits in order. New words take the look of the first that they replace."""
        starts = [start - self._skipped for start, _ in self._slots]
        for start, end, words in reversed(edits):
            for number in range(max(0, bisect_right(starts, start) - 1), len(starts)):
                at, slot = starts[number], self._slots[number][1]
                if at >= end:
                    break
                if start < at + len(old := slot.get()):
                    slot.set(old[: max(0, start - at)] + words + old[end - at :])
                    words = ""


class WordFile:
    """Opening it drops all that is unseen. `body.text` is the text that `court.read` gives."""

    def __init__(self, content: bytes) -> None:
        self._package = package = Package(content)
        definitions = [tree for name, tree in package.trees.items() if _DEFINITIONS.fullmatch(name)]
        body = next(body for tree in definitions for body in tree.iter("{*}body"))
        self.body = Story(_pieces(body, definitions))
        clean((t for name, t in package.trees.items() if name.endswith(".xml")), definitions)
        package.prune()
        elsewhere = [t for name, t in package.trees.items() if _SHOWN_ELSEWHERE.fullmatch(name)]
        self.margins = Story(_margins(body, elsewhere, definitions))
        self.has_pictures = package.has_pictures

    def content(self) -> bytes:
        return self._package.content()


def _pieces(root: _Element, definitions: list[_Element]) -> Iterator[str | _Slot]:
    """The reader is given each slot's number for its words, between NULs, which XML never has."""
    slots: list[_Slot] = []

    def numbered(element: _Element) -> str:
        slots.append(_Slot(element))
        return f"\0{len(slots) - 1}\0" if element.text else ""

    for place, piece in enumerate(Body(definitions, numbered).text(root).split("\0")):
        yield slots[int(piece)] if place % 2 else piece


def _margins(
    body: _Element, elsewhere: Sequence[_Element], definitions: list[_Element]
) -> Iterator[str | _Slot]:
    for tree in elsewhere:
        for root in list(tree.iterchildren("{*}footnote", "{*}endnote")) or [tree]:
            yield from _pieces(root, definitions)
    for element in (each for tree in (body, *elsewhere) for each in tree.iter("{*}*")):
        names = _DESCRIBING.get(QName(element).localname, ())
        for attribute, words in element.items():
            if words and QName(attribute).localname in names:
                yield from (_Slot(element, attribute), "\n")
