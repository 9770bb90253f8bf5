"""A web page saved as one file, by a browser or by Word."""

from email import message_from_bytes

from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.court.html import visible_text
from legal_ner_core.formats.filed import Filed
from legal_ner_core.formats.files import decode


def read(content: bytes, name: str) -> Filed:
    archive = message_from_bytes(content.removeprefix(b"\xef\xbb\xbf"))
    if archive.defects:  # Such as a file that ends before its last part does.
        raise LegalNerError.saying("input_damaged", name=name)
    # The page comes first, and then its frames. Word keeps the header in a part of its own.
    pages = (
        part.get_payload(decode=True)
        for part in archive.walk()
        if part.get_content_type() == "text/html"
        and not str(part["Content-Location"]).endswith("/header.htm")
    )
    texts = (visible_text(decode(page, name)) for page in pages if isinstance(page, bytes))
    return Filed(name, "\n".join(filter(None, texts)))
