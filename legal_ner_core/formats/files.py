"""Read and write the user's files, with errors that name the file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from legal_ner_core.errors import LegalNerError

_NOT_TEXT = {
    b"%PDF-": "a PDF, where plain text is needed. Save its text as .txt",
    b"PK\x03\x04": "a Word or zip file, where plain text is needed. Save it as .txt",
    b"\xd0\xcf\x11\xe0": "a Word or WPS file, where plain text is needed. Save it as .txt",
    b"Salted__": "encrypted. Decrypt it first",
    b"age-encryption.org": "encrypted. Decrypt it first",
}


def decode(content: bytes, name: str) -> str:
    for signature, fault in _NOT_TEXT.items():
        if content.startswith(signature):
            raise LegalNerError(f"{name} is {fault}.", f"{name} 不是纯文本，请另存为纯文本。")
    # Left to consider every encoding, the library misreads short GBK text, and by default it
    # takes a heavily masked document for noise.
    best = from_bytes(content, cp_isolation=["utf_8", "utf_16", "gb18030"], threshold=10).best()
    if best is None:
        raise LegalNerError(
            f"{name} is binary data, not text in UTF-8, UTF-16 or GBK. Save it as plain text.",
            f"{name} 不是 UTF-8、UTF-16 或 GBK 编码的文本，请另存为纯文本。",
        )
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
