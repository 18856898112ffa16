"""The server's SQLite file: its tables, its upgrades, and refusing one that is damaged."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Event, RLock, Thread
from typing import Any
from urllib.parse import quote

from hangmind.game.text import tr
from hangmind.web.errors import DatabaseFailure

# From version 2, games also name an edition and keep hints as values. In version 3, scores and
# challenges have more fields. What lacks them is still read.
SCHEMA_VERSION = 3
_APPLICATION_ID = int.from_bytes(b"Hmnd")

_DELETIONS_KEPT = 500_000

# "Whole class" is what version 1 called a run on the projector.
_FROM_VERSION_1 = """
ALTER TABLE runs ADD COLUMN kind TEXT NOT NULL DEFAULT 'pupil';
UPDATE runs SET kind = 'class' WHERE name = 'Whole class';
"""
# A challenge's words can now change, so each score keeps the word that it was made on.
_FROM_VERSION_2 = """
ALTER TABLE challenges ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
UPDATE games SET score = json_insert(score, '$[3]', json_extract(save, '$.private.setup.secret'))
WHERE run IS NOT NULL AND json_valid(score) AND json_valid(save);
"""
_UPGRADES = {1: _FROM_VERSION_1 + _FROM_VERSION_2, 2: _FROM_VERSION_2}
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS challenges (
    id TEXT PRIMARY KEY,
    results_key TEXT NOT NULL UNIQUE,
    used_on INTEGER NOT NULL,
    content TEXT NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS runs (
    id TEXT PRIMARY KEY,
    challenge TEXT NOT NULL REFERENCES challenges ON DELETE CASCADE,
    name TEXT NOT NULL,
    kind TEXT NOT NULL DEFAULT 'pupil'
);
CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY,
    reveal TEXT NOT NULL UNIQUE,
    revision INTEGER NOT NULL,
    used_on INTEGER NOT NULL,
    theme TEXT NOT NULL,
    run TEXT REFERENCES runs ON DELETE CASCADE,
    number INTEGER,
    score TEXT NOT NULL,
    save TEXT NOT NULL,
    UNIQUE (run, number)
);
-- The ids of what was deleted, and nothing else of it, so that a link can say what happened.
CREATE TABLE IF NOT EXISTS deleted (id TEXT PRIMARY KEY, what TEXT NOT NULL);
CREATE TRIGGER IF NOT EXISTS challenge_deleted BEFORE DELETE ON challenges BEGIN
    INSERT OR REPLACE INTO deleted VALUES (old.id, 'challenge'), (old.results_key, 'challenge');
END;
CREATE TRIGGER IF NOT EXISTS run_deleted BEFORE DELETE ON runs BEGIN
    INSERT OR REPLACE INTO deleted
    SELECT id, coalesce((SELECT what FROM deleted WHERE id = old.challenge), 'run') FROM (
        SELECT old.id AS id
        UNION SELECT id FROM games WHERE run = old.id
        UNION SELECT reveal FROM games WHERE run = old.id
    );
    DELETE FROM deleted WHERE rowid <= (SELECT max(rowid) FROM deleted) - {_DELETIONS_KEPT};
END;
CREATE INDEX IF NOT EXISTS runs_by_challenge ON runs (challenge);
CREATE INDEX IF NOT EXISTS games_by_age ON games (run, used_on);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
"""
# A commit is in the log, and so safe from a killed process, without waiting for the disk.
_SETTINGS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
_SECONDS_TO_WAIT = 1
_WRITE_BACK_SECONDS = 1
# SQLite's own check does not look inside a long text, whose last page may have been zeroed.
_ZEROED_TEXT = """
SELECT 1 FROM games WHERE instr(CAST(save AS BLOB), x'00')
UNION ALL SELECT 1 FROM challenges WHERE instr(CAST(content AS BLOB), x'00') LIMIT 1
"""


class Database:
    """Fit for any thread. Each statement is committed before it returns."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.lock = RLock()
        """Hold it to keep other threads from coming between two statements."""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists():
                with closing(_read_only(path)) as reader:
                    _check(reader)
            self._connection = self._connect()
            [(version,)] = self._connection.execute("PRAGMA user_version")
            upgrade = _UPGRADES.get(version, "")
            self._connection.executescript(
                f"{_SETTINGS} BEGIN IMMEDIATE; {upgrade}{_SCHEMA} COMMIT;"
            )
        except (sqlite3.Error, OSError, DatabaseFailure) as error:
            raise DatabaseFailure(
                f"The database {path} cannot be used ({error}). It is left as it is;"
                " --database names another."
            ) from error
        self._closing = Event()
        self._writer = Thread(target=self._keep_writing_back, name="write-back", daemon=True)
        self._writer.start()

    def run(self, statement: str, *values: object) -> list[Any]:
        with self.lock, _plain_failure():
            return self._connection.execute(statement, values).fetchall()

    def change(self, statement: str, *values: object) -> bool:
        """Run a write. Did it touch any row?"""
        with self.lock, _plain_failure():
            return self._connection.execute(statement, values).rowcount > 0

    def read_aside(self, statement: str, *values: object) -> list[Any]:
        """A long read, on a connection of its own, so that it holds up nobody."""
        with _plain_failure(), closing(self._connect()) as connection:
            return connection.execute(statement, values).fetchall()

    def close(self) -> None:
        """Closing the last connection writes the log back, and removes it."""
        self._closing.set()
        self._writer.join()
        with self.lock:
            self._connection.close()

    def _keep_writing_back(self) -> None:
        """Copy the log into the file itself, which is what a person backs up or takes home.

        A stop may give no warning, as when a console is closed on Windows.
        """
        written = None
        while not self._closing.wait(_WRITE_BACK_SECONDS):
            changes = self._connection.total_changes
            if changes != written:
                with suppress(DatabaseFailure):  # the log keeps it all, until the next try
                    [(busy, logged, copied)] = self.read_aside("PRAGMA wal_checkpoint(PASSIVE)")
                    if not busy and copied == logged:
                        written = changes

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            self._path, timeout=_SECONDS_TO_WAIT, isolation_level=None, check_same_thread=False
        )


def _read_only(path: Path) -> sqlite3.Connection:
    """A connection that cannot write to a file that is refused, even by being closed."""
    # Slashes are escaped too, or SQLite takes the server of a Windows network path for a host.
    address = f"file:{quote(os.fsencode(path), safe='')}?mode=ro"
    return sqlite3.connect(address, timeout=_SECONDS_TO_WAIT, uri=True)


def _check(connection: sqlite3.Connection) -> None:
    if not connection.execute("SELECT 1 FROM sqlite_master").fetchall():
        return
    [(owner,)] = connection.execute("PRAGMA application_id")
    [(version,)] = connection.execute("PRAGMA user_version")
    if owner != _APPLICATION_ID:
        raise DatabaseFailure("it is not one that `hangmind serve` made")
    if version > SCHEMA_VERSION:
        raise DatabaseFailure("a newer Hangmind wrote it")
    [(verdict,)] = connection.execute("PRAGMA quick_check(1)")
    if verdict != "ok" or connection.execute(_ZEROED_TEXT).fetchall():
        raise DatabaseFailure("it is damaged")


@contextmanager
def _plain_failure() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise DatabaseFailure(
            tr("The server's database failed ({cause}). Nothing changed.", cause=error)
        ) from error
