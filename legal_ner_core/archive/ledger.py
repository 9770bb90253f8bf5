"""What a run has found so far, kept beside its output until that is whole."""

import hashlib
import json
import shutil
import sqlite3
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from pydantic import TypeAdapter

from legal_ner_core.archive.batches import Batch, Results
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.files import put_in_place, start_like

_FILE = "found-v1.sqlite"
_SPANS = TypeAdapter(list[list[tuple[int, int, str, float | None]]])

Warn = Callable[[LegalNerError], object]


class Ledger:
    """Results by a hash of the model and the texts, so a change in either is read afresh."""

    def __init__(self, database: sqlite3.Connection, model: str, warn: Warn) -> None:
        self._database, self._model, self._warn = database, model, warn
        database.executescript(
            "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;"
            "CREATE TABLE IF NOT EXISTS found (hash BLOB PRIMARY KEY, spans TEXT);"
            "CREATE TABLE IF NOT EXISTS checks (hash BLOB PRIMARY KEY, crc INTEGER); COMMIT;"
        )

    def is_empty(self) -> bool:
        return not self._database.execute("SELECT 1 FROM found").fetchone()

    def get(self, batch: Batch) -> Results | None:
        """A damaged result is named and forgotten."""
        key = [self._hash(batch)]
        query = "SELECT CAST(spans AS BLOB), crc FROM found LEFT JOIN checks USING (hash)"
        if not (row := self._database.execute(f"{query} WHERE hash = ?", key).fetchone()):
            return None
        if _is_whole(row[0], row[1], len(batch)):
            return json.loads(row[0])
        self._warn(LegalNerError.saying("progress_row_damaged", id=batch[0].id))
        with self._database:
            self._database.execute("DELETE FROM found WHERE hash = ?", key)
        return None

    def put(self, batch: Batch, found: Results) -> Results:
        key, stored = self._hash(batch), json.dumps(found)
        with self._database:
            self._database.execute("REPLACE INTO found VALUES (?, ?)", (key, stored))
            self._database.execute(
                "REPLACE INTO checks VALUES (?, ?)", (key, zlib.crc32(stored.encode()))
            )
        return found

    def _hash(self, batch: Batch) -> bytes:
        return hashlib.sha256(json.dumps([self._model, *(d.text for d in batch)]).encode()).digest()


@contextmanager
def writing(
    output: Path | None, model: str, warn: Warn = print
) -> Iterator[tuple[BinaryIO, Ledger]]:
    """A file appears only when it is whole. A stream is written as we go, and cannot resume."""
    if output is None:
        with _opened("", model, warn) as ledger:
            yield sys.stdout.buffer, ledger
    elif output.exists() and not output.is_file():
        with _opened("", model, warn) as ledger, output.open("wb") as pipe:
            yield pipe, ledger
    else:
        output = output.resolve()
        folder = output.with_name(f".{output.name}.unfinished")
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if _is_damaged(folder / _FILE):
            warn(LegalNerError.saying("progress_damaged", file=folder / _FILE))
            (folder / _FILE).unlink()
        with _opened(str(folder / _FILE), model, warn) as ledger:
            with start_like(folder / "output", output).open("wb") as file:
                yield file, ledger
            put_in_place(folder / "output", output)
        shutil.rmtree(folder)


def _is_whole(stored: bytes | None, crc: int | None, documents: int) -> bool:
    """The first release kept no checksum, and only spans."""
    if crc is not None:
        return zlib.crc32(stored or b"") == crc
    try:
        return len(_SPANS.validate_json(stored or b"", strict=True)) == documents
    except ValueError:
        return False


def _is_damaged(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(file, timeout=0)) as database:
            return database.execute("PRAGMA quick_check").fetchone() != ("ok",)
    except sqlite3.Error as error:
        return error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextmanager
def _opened(file: str, model: str, warn: Warn) -> Iterator[Ledger]:
    """Without a name, SQLite makes a temporary file."""
    try:
        with closing(sqlite3.connect(file, timeout=0)) as database:
            yield Ledger(database, model, warn)
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise LegalNerError.saying("progress_busy") from error
        raise LegalNerError.saying("progress_failed", cause=error, file=file or _FILE) from error
