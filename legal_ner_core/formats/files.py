"""Read and write the user's files, with errors that name the file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from legal_ner_core.errors import LegalNerError

_NOT_TEXT = {
    b"%PDF-": "input_pdf_for_text",
    b"PK\x03\x04": "input_zip_for_text",
    b"\xd0\xcf\x11\xe0": "input_word_for_text",
    b"Salted__": "input_encrypted",
    b"age-encryption.org": "input_encrypted",
}


def decode(content: bytes, name: str) -> str:
    for signature, fault in _NOT_TEXT.items():
        if content.startswith(signature):
            raise LegalNerError.saying(fault, name=name)
    # Left to consider every encoding, the library misreads short GBK text, and by default it
    # takes a heavily masked document for noise.
    best = from_bytes(content, cp_isolation=["utf_8", "utf_16", "gb18030"], threshold=10).best()
    if best is None:
        raise LegalNerError.saying("input_binary", name=name)
    return str(best)


def read_text(path: Path) -> str:
    return decode(path.read_bytes(), str(path))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that becomes `path` in one step, so that a kill leaves no half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_bytes(path: Path, content: bytes) -> None:
    if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
        path.write_bytes(content)
        return
    with replacing(path.resolve()) as scratch:
        scratch.write_bytes(content)
