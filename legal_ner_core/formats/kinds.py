"""A file's kind is told by its content: a .doc is often HTML, and a batch may have any name."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

import olefile

from legal_ner_core import limits
from legal_ner_core.errors import LegalNerError

_SIGNATURES = {
    "pdf": rb"\s*%PDF-",
    "rtf": rb"(?:\xef\xbb\xbf)?\s*\{\\rtf",
    "mht": rb"(?i:(?:\xef\xbb\xbf)?(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,9}MIME-Version:)",
    "docx": rb"(?s:.{,200})<\?mso-application progid=.Word",  # Word's own XML.
    "picture": rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a|(?s:BM....\0{4}|RIFF....WEBP)",
    "heic": rb"(?s:....)ftyp(?:hei[cx]|mif1)",
    "rar": rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b\x08",
}
# A container is told by one of its parts.
_ZIP_PARTS = {
    "ofd": r"(?i:OFD\.xml)",
    "docx": r"word/document\d*\.xml",
    "workbook": r"xl/workbook\.(?:xml|bin)",
    "other": r"\[Content_Types\]\.xml|mimetype",
}
_OLE_STREAMS = {"EncryptedPackage": "encrypted", "WordDocument": "doc", "Workbook": "workbook"}
_REFUSALS = {
    "encrypted": "input_has_password",
    "heic": "input_heic",
    "other": "input_other_format",
    "rar": "input_other_archive",
}


def kind_of(content: bytes, name: str) -> str:
    """One of the kinds above, "zip" or "text". A kind that nothing here reads is refused."""
    with naming_damage(name):
        kind = _kind(content, name)
    if kind in _REFUSALS:
        raise LegalNerError.saying(_REFUSALS[kind], name=name)
    return kind


@contextmanager
def naming_damage(name: str) -> Iterator[None]:
    try:
        yield
    except LegalNerError:
        raise
    except Exception as error:  # A parser can fail on a damaged file in any way.
        raise LegalNerError.saying("input_damaged", name=name) from error


def _kind(content: bytes, name: str) -> str:
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _kind_of_zip(content, name)
    if content.startswith(olefile.MAGIC[:4]):
        with olefile.OleFileIO(io.BytesIO(content)) as container:
            return next((k for part, k in _OLE_STREAMS.items() if container.exists(part)), "other")
    return next((k for k, start in _SIGNATURES.items() if re.match(start, content[:4096])), "text")


def _kind_of_zip(content: bytes, name: str) -> str:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
    for kind, part in _ZIP_PARTS.items():
        if any(re.fullmatch(part, each.filename) for each in parts):
            # An archive gives no more than the sizes that it declares.
            limit = limits.UNPACKED_MANY if kind == "workbook" else limits.UNPACKED
            limit.check(sum(each.file_size for each in parts), name)
            return "workbook" if b"opendocument.spreadsheet" in content[:100] else kind
    return "zip"
