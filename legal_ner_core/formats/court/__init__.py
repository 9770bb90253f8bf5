"""The text of a court file, whose kind is told by its content: a .doc is often HTML."""

import re
from importlib import import_module

from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.files import decode

# Each reader is a module with a `text_of`, imported only for a file that needs it.
_READERS = {b"%PDF-": "pdf", b"PK\x03\x04": "docx", b"\xd0\xcf\x11\xe0": "doc", b"{\\rtf": "doc"}
_MARKUP = re.compile(r"\s*<(?:[!?]|(?:html|head|meta|body|div|p|table)\b)", re.IGNORECASE)


def text_of(content: bytes, name: str) -> str:
    for signature, reader in _READERS.items():
        if content.startswith(signature):
            try:
                return import_module(f"{__name__}.{reader}").text_of(content, name)
            except LegalNerError:
                raise
            except Exception as error:  # A parser can fail on a damaged file in any way.
                raise LegalNerError.saying("input_damaged", name=name) from error
    text = decode(content, name)
    if _MARKUP.match(text) or name.lower().endswith((".html", ".htm")):
        from legal_ner_core.formats.court.html import visible_text

        return visible_text(text)
    return text
