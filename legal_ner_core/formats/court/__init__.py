"""The text of a file that holds one court document."""

from importlib import import_module

from legal_ner_core.formats.court import html
from legal_ner_core.formats.filed import Filed
from legal_ner_core.formats.files import decode
from legal_ner_core.formats.kinds import kind_of, naming_damage

__all__ = ["html", "of_text", "read"]


def read(content: bytes, name: str) -> Filed:
    """Each kind's reader is a module with a `read`, imported only for a file that needs it."""
    if (kind := kind_of(content, name)) in ("text", "zip", "workbook"):
        return of_text(decode(content, name), name)
    reader = import_module(f"{__name__}.{kind}")
    with naming_damage(name):
        return reader.read(content, name)


def of_text(text: str, name: str) -> Filed:
    is_page = html.is_markup(text) or name.lower().endswith((".html", ".htm"))
    return html.of_page(text, name) if is_page else Filed(name, text)
