"""What a run has found so far, kept beside its output until that is whole."""

import hashlib
import json
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from legal_ner_core.archive.batches import Batch, Results
from legal_ner_core.errors import LegalNerError

_FILE = "found-v1.sqlite"


class Ledger:
    """Results by a hash of the model and the texts, so a change in either is read afresh."""

    def __init__(self, database: sqlite3.Connection, model: str) -> None:
        self._database, self._model = database, model
        database.executescript(
            "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;"
            "CREATE TABLE IF NOT EXISTS found (hash BLOB PRIMARY KEY, spans TEXT); COMMIT;"
        )

    def is_empty(self) -> bool:
        return not self._database.execute("SELECT 1 FROM found").fetchone()

    def get(self, batch: Batch) -> Results | None:
        query = "SELECT spans FROM found WHERE hash = ?"
        row = self._database.execute(query, [self._hash(batch)]).fetchone()
        return json.loads(row[0]) if row else None

    def put(self, batch: Batch, found: Results) -> Results:
        with self._database:
            row = self._hash(batch), json.dumps(found)
            self._database.execute("INSERT OR IGNORE INTO found VALUES (?, ?)", row)
        return found

    def _hash(self, batch: Batch) -> bytes:
        return hashlib.sha256(json.dumps([self._model, *(d.text for d in batch)]).encode()).digest()


@contextmanager
def writing(output: Path | None, model: str) -> Iterator[tuple[BinaryIO, Ledger]]:
    """A file appears only when it is whole. A stream is written as we go, and cannot resume."""
    if output is None:
        with _opened("", model) as ledger:
            yield sys.stdout.buffer, ledger
    elif output.exists() and not output.is_file():
        with _opened("", model) as ledger, output.open("wb") as pipe:
            yield pipe, ledger
    else:
        output = output.resolve()
        folder = output.with_name(f".{output.name}.unfinished")
        folder.mkdir(parents=True, exist_ok=True)
        with _opened(str(folder / _FILE), model) as ledger:
            with (folder / "output").open("wb") as file:
                yield file, ledger
            (folder / "output").replace(output)
        shutil.rmtree(folder)


@contextmanager
def _opened(file: str, model: str) -> Iterator[Ledger]:
    """Without a name, SQLite makes a temporary file."""
    try:
        with closing(sqlite3.connect(file, timeout=0)) as database:
            yield Ledger(database, model)
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise LegalNerError("Another run is writing that output. Wait for it.") from error
        raise LegalNerError(
            f"The record of progress failed: {error}. Free some space, or delete {file or 'it'}."
        ) from error
