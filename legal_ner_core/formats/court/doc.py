"""A Word 97 or WPS file, or the HTML that China Judgements Online puts in the same container."""

import io
import struct
from collections.abc import Iterable, Iterator
from typing import Any

import office_oxide
import olefile

from legal_ner_core.errors import Fault, LegalNerError
from legal_ner_core.formats.court.cells import line_of
from legal_ner_core.formats.court.html import of_page
from legal_ner_core.formats.filed import Filed
from legal_ner_core.formats.files import decode

Element = dict[str, Any]

_LARGEST_SEAL = 40_000  # In Base64.
_WORD_97 = b"\xec\xa5"
_OVERSTRUCK = "\\o".encode("utf-16-le"), "eq ".encode("utf-16-le")  # A field: EQ \o(…)
_VANISH = b"\x3c\x08\x01"  # sprmCFVanish, in [MS-DOC].


def read(content: bytes, name: str) -> Filed:
    with olefile.OleFileIO(io.BytesIO(content)) as container:
        stream = container.openstream("WordDocument").read()
    if stream.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<"):
        return of_page(decode(stream.rstrip(b"\0"), name), name)
    if not stream.startswith(_WORD_97):
        raise LegalNerError.saying("input_other_format", name=name)
    try:
        file = office_oxide.Document.from_bytes(content, "doc")
    except office_oxide.OfficeOxideError as error:
        fault = "input_has_password" if "encrypted" in str(error) else "input_damaged"
        raise LegalNerError.saying(fault, name=name) from error
    body = _Body(file.plain_text())
    body.losses.update(_misread(content, stream))
    text = "".join(body.text(section["elements"]) for section in file.to_ir()["sections"])
    return Filed(name, text.strip("\n"), losses=tuple(map(Fault.saying, sorted(body.losses))))


def _misread(content: bytes, stream: bytes) -> Iterator[str]:
    """The library drops a character that has a pinyin guide, and shows what a style hides."""
    if all(part in stream.lower() for part in _OVERSTRUCK):
        yield "input_guided_characters"
    start, length = struct.unpack_from("<II", stream, 0xA2)  # Of the styles.
    with olefile.OleFileIO(io.BytesIO(content)) as container:
        table = container.openstream("1Table" if stream[0x0B] & 2 else "0Table").read()
    if _VANISH in table[start : start + length]:
        yield "input_hiding_style"


class _Body:
    """The library's tree sets headers, notes and comments apart. Only its plain text leaves out
    a paragraph mark that is deleted, so the two are read side by side."""

    def __init__(self, plain: str) -> None:
        self._plain, self._position = plain, 0
        self.losses: set[str] = set()

    def text(self, elements: Iterable[Element]) -> str:
        return "".join(self._pieces(elements))

    def _pieces(self, elements: Iterable[Element]) -> Iterator[str]:
        for element in elements:
            kind = element["type"]
            if kind in ("text", "line_break"):
                yield element.get("text", "\n")
            elif kind in ("paragraph", "heading"):
                yield self._ended(self.text(element["content"]))
            elif kind == "image" and len(element.get("data", "")) > _LARGEST_SEAL:
                self.losses.add("input_unread_pictures")
            elif kind == "list":
                yield from self._items(element)
            elif kind == "table":
                yield from (line_of(list(self._cells(row))) for row in element["rows"])
            elif kind not in ("footnote", "endnote"):  # A comment is an endnote here.
                yield self.text(element.get("content", ()))

    def _cells(self, row: Element) -> Iterator[str]:
        for cell in row["cells"]:
            yield self.text(cell["content"])
            yield from [""] * (cell["col_span"] - 1)

    def _items(self, listing: Element) -> Iterator[str]:
        if listing["ordered"]:
            self.losses.add("input_renumbered")
        for number, item in enumerate(listing["items"], 1):
            yield f"{number}." * listing["ordered"] + self.text(item["content"])
            if nested := item.get("nested"):
                yield from self._items(nested)

    def _ended(self, paragraph: str) -> str:
        # Sought only where the last one ended, since a short text may also start another.
        start = self._plain.find(paragraph, self._position, self._position + len(paragraph) + 20)
        if not paragraph or start < 0:
            return f"{paragraph}\n"
        self._position = end = start + len(paragraph)
        return paragraph if self._plain[end : end + 1].strip() else f"{paragraph}\n"
