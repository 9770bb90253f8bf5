"""The SQLite file that holds submissions. Each use is one transaction on its own connection."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from legal_ner_core import paths
from legal_ner_core.errors import LegalNerError

# The statements that lead to each schema version. Append to this; never change what is released.
_MIGRATIONS = [
    [
        """CREATE TABLE submissions (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            track TEXT NOT NULL,
            name TEXT NOT NULL,
            submitted_at TEXT NOT NULL,
            track_sha256 TEXT NOT NULL,
            scorer_version INTEGER NOT NULL,
            report TEXT NOT NULL,
            predictions TEXT NOT NULL
        )""",
        # Apart from the submissions, so that removing one gives no attempt back.
        """CREATE TABLE attempts (
            track TEXT NOT NULL,
            name TEXT NOT NULL,
            sender TEXT,
            at REAL NOT NULL
        )""",
    ],
    [
        # Null in the rows of version 1, until `submissions.settle_origins` fills it in.
        "ALTER TABLE submissions ADD COLUMN origin TEXT",
        # Null for a single run, and for predictions that came with offsets.
        "ALTER TABLE submissions ADD COLUMN other_runs TEXT",
        "ALTER TABLE submissions ADD COLUMN absent_strings INTEGER",
    ],
]


def database_file() -> Path:
    return paths.leaderboard_folder() / "submissions.sqlite"


@contextmanager
def transaction() -> Iterator[sqlite3.Connection]:
    """Takes the write lock at once, so that what a caller checks still holds when it writes."""
    file = database_file()
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(file, timeout=60, isolation_level=None)) as database, database:
            database.text_factory = lambda text: text.decode(errors="replace")  # Of a damaged row.
            database.execute("BEGIN IMMEDIATE")
            _migrate(database, file)
            yield database
    except sqlite3.DatabaseError as error:
        raise LegalNerError.saying("submissions_unusable", file=file, cause=error) from error


def _migrate(database: sqlite3.Connection, file: Path) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > len(_MIGRATIONS):
        raise LegalNerError.saying("submissions_newer", file=file, version=version)
    for reached, statements in enumerate(_MIGRATIONS[version:], version + 1):
        for statement in statements:
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {reached}")
