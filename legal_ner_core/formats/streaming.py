"""Read any number of files, folders and batches, with only a little in memory at a time."""

import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from legal_ner_core import limits
from legal_ner_core.document import Document
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import court
from legal_ner_core.formats.files import decode
from legal_ner_core.formats.reading import is_batch
from legal_ner_core.formats.records import parse_records
from legal_ner_core.text.checks import check_readable

STANDARD_INPUT = "-"
BLOCK_BYTES = 2**16  # Enough to tell the encoding by.


class Failure(NamedTuple):
    error: Exception
    about: str | None = None  # Unless the error names its file.


def files_in(names: Iterable[str]) -> Iterator[str]:
    """A folder gives its files at any depth, or itself if it has none."""
    for name in names:
        inside = _walk(Path(name)) if name != STANDARD_INPUT and Path(name).is_dir() else iter(())
        yield next(inside, name)
        yield from inside


def stream(name: str, count_bytes: Callable[[int], object]) -> Iterator[Document | Failure]:
    """A file's documents in order, with a failure in the place of each that cannot be used."""
    path = Path(name)
    try:
        if name == STANDARD_INPUT:
            text = court.text_of(sys.stdin.buffer.read(), "Standard input")
            yield _checked(Document("stdin", text), name)
        elif path.is_dir():
            next(path.iterdir(), None)  # Raises if it is not empty but closed to us.
            raise LegalNerError.saying("input_empty_folder", name=name)
        elif is_batch(path):
            yield from _batch(path, count_bytes)
        else:
            count_bytes(size := path.stat().st_size)
            limits.FILE.check(size, name)
            yield _checked(Document(str(path), court.text_of(path.read_bytes(), str(path))), name)
    except (LegalNerError, OSError) as error:
        yield Failure(error)


def _walk(folder: Path) -> Iterator[str]:
    """Without hidden files, and the locks that Word leaves."""
    try:
        names = sorted(entry.name for entry in folder.iterdir())
    except OSError:  # Reading it then names the cause.
        yield str(folder)
        return
    for path in (folder / name for name in names if not name.startswith((".", "~$"))):
        if path.is_file():
            yield str(path)
        elif path.is_dir() and not path.is_symlink():
            yield from _walk(path)


def _batch(path: Path, count_bytes: Callable[[int], object]) -> Iterator[Document | Failure]:
    is_empty = True
    for lines_before, block in _blocks(path):
        count_bytes(len(block))
        for item in _records(block, path, lines_before):
            is_empty = False
            yield item
    if is_empty:
        raise LegalNerError.saying("input_no_documents", name=path)


def _blocks(path: Path) -> Iterator[tuple[int, bytes]]:
    """Cut only before a line that starts a record, so a record may still span lines."""
    lines_before, block = 0, bytearray()
    with path.open("rb") as file:
        for number, line in enumerate(file):
            if len(block) >= BLOCK_BYTES and line.startswith(b'{"'):
                yield lines_before, bytes(block)
                lines_before, block = number, bytearray()
            block += line
    yield lines_before, bytes(block)


def _records(block: bytes, path: Path, lines_before: int) -> Iterator[Document | Failure]:
    last = lines_before + len(block.splitlines())
    try:
        content = decode(block, f"{path}, lines {lines_before + 1} to {last},")
    except LegalNerError as error:
        yield Failure(error)
        return
    corpus = parse_records(content, str(path), required=("text",), unique_ids=False)
    for line, fault in corpus.faults:
        yield Failure(LegalNerError(fault.english), f"{path}, line {lines_before + line}")
    faulty = {line for line, _ in corpus.faults}
    for line, document in zip(corpus.lines, corpus.documents, strict=True):
        if line not in faulty:
            is_figure = _is_only_figures(document.text)
            yield document if is_figure else _checked(document, f"{path}, id {document.id}")


def _checked(document: Document, about: str) -> Document | Failure:
    try:
        check_readable(document.text)
    except LegalNerError as error:
        return Failure(error, about)
    return document


def _is_only_figures(text: str) -> bool:
    """A batch of sentences may hold a page number, which is no failure."""
    return any(map(str.isdigit, text)) and not any(map(str.isalpha, text))
