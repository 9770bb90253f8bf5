"""Read any number of files, folders and batches, with only a little in memory at a time."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from legal_ner_core import limits
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import batches, names
from legal_ner_core.formats.filed import Failure, Filed
from legal_ner_core.formats.unpacking import checked, unchecked_in

STANDARD_INPUT = "-"

Counter = Callable[[int], object]


def files_in(given: Iterable[str]) -> Iterator[str]:
    """A folder gives its files at any depth, or itself if it has none."""
    for name in given:
        inside = _walk(Path(name)) if name != STANDARD_INPUT and Path(name).is_dir() else iter(())
        yield next(inside, name)
        yield from inside


def stream(name: str, count_bytes: Counter, column: str | None = None) -> Iterator[Filed | Failure]:
    """A file's documents in order, with a failure in the place of each that cannot be used."""
    return checked(unchecked(name, count_bytes, column), _shown(name))


def unchecked(
    name: str, count_bytes: Counter = int, column: str | None = None
) -> Iterator[Filed | Failure]:
    path = Path(name)
    if name == STANDARD_INPUT:
        yield from _read(sys.stdin.buffer, _shown(name), count_bytes, column)
    elif path.is_dir():
        next(path.iterdir(), None)  # Raises if it is not empty but closed to us.
        raise LegalNerError.saying("input_empty_folder", name=_shown(name))
    else:
        with path.open("rb") as file:
            yield from _read(file, _shown(name), count_bytes, column)


def _shown(name: str) -> str:
    return "stdin" if name == STANDARD_INPUT else names.readable(str(Path(name)))


def _read(
    file: BinaryIO, name: str, count_bytes: Counter, column: str | None
) -> Iterator[Filed | Failure]:
    """Only a batch may be of any size."""
    start = file.read(batches.BLOCK_BYTES)
    if batches.is_batch(start, name):
        lines = chain(io.BytesIO(start + file.readline()), file)
        yield from batches.documents(_counted(lines, count_bytes), name, column)
    else:
        content = start + file.read(limits.FILE.most * limits.FILE.scale)
        count_bytes(len(content))
        yield from unchecked_in(name, content, column)


def _counted(lines: Iterable[bytes], count_bytes: Counter) -> Iterator[bytes]:
    for line in lines:
        count_bytes(len(line))
        yield line


def _walk(folder: Path) -> Iterator[str]:
    try:
        entries = sorted(entry.name for entry in folder.iterdir())
    except OSError:  # Reading it then names the cause.
        yield str(folder)
        return
    for path in (folder / name for name in entries if not names.is_clutter(name)):
        if path.is_file():
            yield str(path)
        elif path.is_dir() and not path.is_symlink():
            yield from _walk(path)
