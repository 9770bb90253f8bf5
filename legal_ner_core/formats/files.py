"""Read and write the user's files, with errors that name the file."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import chardet

from legal_ner_core.errors import LegalNerError

_NOT_TEXT = {
    b"%PDF-": "input_pdf_for_text",
    b"PK\x03\x04": "input_zip_for_text",
    b"\xd0\xcf\x11\xe0": "input_word_for_text",
    b"Salted__": "input_encrypted",
    b"age-encryption.org": "input_encrypted",
}
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs"]
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def decode(content: bytes, name: str) -> str:
    for signature, fault in _NOT_TEXT.items():
        if content.startswith(signature):
            raise LegalNerError.saying(fault, name=name)
    encoding = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        include_encodings=_ENCODINGS,
        no_match_encoding="gb18030",
        compat_names=False,
    )["encoding"]
    if not encoding:
        raise LegalNerError.saying("input_binary", name=name)
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        fault = "input_cut_short" if error.end >= len(error.object) else "input_garbled"
        raise LegalNerError.saying(fault, name=name) from error


def read_text(path: Path) -> str:
    return decode(path.read_bytes(), str(path))


def whole_characters(text: str) -> str:
    """No file can hold half a surrogate pair. One character stands for each, so offsets hold."""
    return _LONE_SURROGATE.sub("\ufffd", text)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that becomes `path` in one step, so that a kill leaves no half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield start_like(scratch, path)
        put_in_place(scratch, path)
    finally:
        scratch.unlink(missing_ok=True)


def start_like(scratch: Path, path: Path) -> Path:
    """A private file's next version is private from its first byte."""
    if path.is_file():
        scratch.touch()
        shutil.copymode(path, scratch)
    return scratch


def put_in_place(scratch: Path, path: Path) -> None:
    try:
        scratch.replace(path)
    except PermissionError as error:  # On Windows, Excel and Word lock the file that they show.
        others = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
        kept = scratch.rename(next(other for other in others if not other.exists()))
        raise LegalNerError.saying("output_kept_aside", name=path, kept=kept) from error


def write_bytes(path: Path, content: bytes) -> None:
    if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
        path.write_bytes(content)
        return
    with replacing(path.resolve()) as scratch:
        scratch.write_bytes(content)
