"""The server's SQLite file, with its games and challenges.

Every write is one statement, committed before it returns.
"""

import json
import sqlite3
from base64 import b32encode
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from datetime import date
from functools import partial
from pathlib import Path
from secrets import token_bytes, token_urlsafe
from typing import Any

from hangmind.game.errors import HangmindError, RecordError
from hangmind.game.text import tr
from hangmind.gameplay.challenges import Challenge, Score
from hangmind.web.challenges import Run, StoredChallenge, new_run, start_word
from hangmind.web.errors import DatabaseFailure, Full, NotFound, Stale
from hangmind.web.games import ID_BYTES, Change, StoredGame, make_move, show_game, show_reveal
from hangmind.web.limits import ServerLimits
from hangmind.web.schemas import Game, Reveal
from hangmind.web.serialization import is_loaded
from hangmind.web.server.workers import Workers

# In version 2, games also name an edition and keep hints as values. Both kinds are read.
SCHEMA_VERSION = 2
_APPLICATION_ID = int.from_bytes(b"Hmnd")

_DELETIONS_KEPT = 500_000

# "Whole class" is what version 1 called a run on the projector.
_FROM_VERSION_1 = """
ALTER TABLE runs ADD COLUMN kind TEXT NOT NULL DEFAULT 'pupil';
UPDATE runs SET kind = 'class' WHERE name = 'Whole class';
"""
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS challenges (
    id TEXT PRIMARY KEY,
    results_key TEXT NOT NULL UNIQUE,
    used_on INTEGER NOT NULL,
    content TEXT NOT NULL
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
# SQLite's own check does not look inside a long text, whose last page may have been zeroed.
_ZEROED_TEXT = """
SELECT 1 FROM games WHERE instr(CAST(save AS BLOB), x'00')
UNION ALL SELECT 1 FROM challenges WHERE instr(CAST(content AS BLOB), x'00') LIMIT 1
"""


class Database:
    """Used from the event loop alone, but for `read_aside`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists():
                # Read-only, so that not even closing it can write to a file that is refused.
                address = f"{path.resolve().as_uri()}?mode=ro"
                reader = sqlite3.connect(address, timeout=_SECONDS_TO_WAIT, uri=True)
                with closing(reader):
                    _check(reader)
            self._connection = self._connect()
            [(version,)] = self._connection.execute("PRAGMA user_version")
            upgrade = _FROM_VERSION_1 if version == 1 else ""
            self._connection.executescript(
                f"{_SETTINGS} BEGIN IMMEDIATE; {upgrade}{_SCHEMA} COMMIT;"
            )
        except (sqlite3.Error, OSError, DatabaseFailure) as error:
            raise DatabaseFailure(
                f"The database {path} cannot be used ({error}). It is left as it is;"
                " --database names another."
            ) from error

    def run(self, statement: str, *values: object) -> list[Any]:
        with _plain_failure():
            return self._connection.execute(statement, values).fetchall()

    def change(self, statement: str, *values: object) -> bool:
        """Run a write. Did it touch any row?"""
        with _plain_failure():
            return self._connection.execute(statement, values).rowcount > 0

    def read_aside(self, statement: str, *values: object) -> list[Any]:
        """A long read, on a connection of its own and so fit for any thread."""
        with _plain_failure(), closing(self._connect()) as connection:
            return connection.execute(statement, values).fetchall()

    def not_found(self, missing_id: str, otherwise: str) -> NotFound:
        """The refusal for an id that names nothing: that it was deleted, if it was."""
        match self.run("SELECT what FROM deleted WHERE id = ?", missing_id):
            case [("challenge",)]:
                return NotFound(tr("This challenge was deleted, with all its names and results."))
            case [("run",)]:
                return NotFound(
                    tr(
                        "Whoever set this challenge has removed these results."
                        " Open its link to start again."
                    )
                )
        return NotFound(otherwise)

    def close(self) -> None:
        self._connection.close()

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            self._path, timeout=_SECONDS_TO_WAIT, isolation_level=None, check_same_thread=False
        )


def today() -> int:
    """The value for a `used_on` column."""
    return date.today().toordinal()


def encoded(document: object) -> str:
    return json.dumps(document, separators=(",", ":"))


def decoded(text: str) -> Any:
    try:
        return json.loads(text)
    except (TypeError, ValueError) as error:
        raise RecordError(tr("This cannot be opened: its record is damaged.")) from error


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


_DROPPED_AT_ONCE = 100


class Games:
    def __init__(self, database: Database, workers: Workers, limits: ServerLimits) -> None:
        self._database, self._workers, self._limits = database, workers, limits
        self._count = self._counted()

    async def start(
        self,
        start: Callable[[float], Change],
        *,
        searches: bool = False,
        slot: tuple[str, int] | tuple[None, None] = (None, None),
    ) -> Game:
        """Deal a game and store it. `slot` is a run and a word's number, and holds one game."""
        stored, score, answer = await self._workers.queue(searches).run(start)
        self._make_room()
        if not self._database.change(
            "INSERT INTO games (id, reveal, revision, theme, save, score, used_on, run, number)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            *(*stored[:-1], encoded(stored.save), encoded(score), today(), *slot),
        ):
            taken = self._database.run("SELECT id FROM games WHERE run = ? AND number = ?", *slot)
            return await self.show(taken[0][0])
        self._count += 1
        return answer

    async def show(self, game_id: str, theme: str | None = None) -> Game:
        stored = self._find("id", game_id)
        return await self._workers.chores.run(partial(show_game, stored=stored, theme=theme))

    async def move(self, game_id: str, move: str, theme: str | None, **arguments: Any) -> Game:
        before = self._find("id", game_id)

        def work(seconds: float) -> Change:
            return make_move(seconds, before, move, theme, **arguments)

        if move == "guess" and not before.searches(move) and is_loaded(before.save):
            after, score, answer = work(0)  # less work than handing it to a thread
        else:
            after, score, answer = await self._workers.queue(before.searches(move)).run(work)
        # Of two moves made on one board, only the first to get here counts.
        if not self._database.change(
            "UPDATE games SET revision = ?, used_on = ?, score = ?, save = ?"
            " WHERE id = ? AND revision = ?",
            *(after.revision, today(), encoded(score), encoded(after.save)),
            *(before.id, before.revision),
        ):
            raise Stale
        return answer

    async def reveal(self, reveal_id: str, theme: str | None, *, search: bool) -> Reveal:
        stored = self._find("reveal", reveal_id)
        work = partial(show_reveal, stored=stored, theme=theme, search=search)
        return await self._workers.queue(search).run(work)

    def _find(self, column: str, value: str) -> StoredGame:
        rows = self._database.run(
            f"SELECT id, reveal, revision, theme, save FROM games WHERE {column} = ?", value
        )
        if not rows:
            unknown = tr("This server has no such game. Check that the link is whole.")
            raise self._database.not_found(value, unknown)
        [(game_id, reveal, revision, theme, save)] = rows
        return StoredGame(game_id, reveal, revision, theme, decoded(save))

    def _make_room(self) -> None:
        if self._count < self._limits.games:
            return
        self._database.run(
            "DELETE FROM games WHERE id IN"
            " (SELECT id FROM games WHERE run IS NULL AND used_on <= ? ORDER BY used_on LIMIT ?)",
            today() - self._limits.idle_days_of_a_game,
            _DROPPED_AT_ONCE,
        )
        self._count = self._counted()
        if self._count >= self._limits.games:
            raise Full(tr("The server holds as many games as it may."))

    def _counted(self) -> int:
        [(count,)] = self._database.run("SELECT count(*) FROM games")
        return int(count)


# Fewer than other ids, and in one case, as a class may have to copy it from a wall.
_LINK_BYTES = 10
_MISCOPIED = str.maketrans("01", "ol", " -")


class Challenges:
    def __init__(self, database: Database, games: Games, limits: ServerLimits) -> None:
        self._database, self._games, self._limits = database, games, limits

    def create(self, challenge: Challenge) -> str:
        """Store a challenge, and return the key to its results."""
        content, most = encoded(asdict(challenge)), self._limits.challenges
        [(count,)] = self._database.run("SELECT count(*) FROM challenges")
        if count >= most and not self._database.change(
            "DELETE FROM challenges WHERE id ="
            " (SELECT id FROM challenges WHERE used_on <= ? ORDER BY used_on)",
            today() - self._limits.idle_days_of_a_challenge,
        ):
            raise Full(tr("The server holds {most} challenges, which is its limit.", most=most))
        link, key = b32encode(token_bytes(_LINK_BYTES)).decode().lower(), token_urlsafe(ID_BYTES)
        self._database.run(
            "INSERT INTO challenges VALUES (?, ?, ?, ?)", link, key, today(), content
        )
        return key

    def find(self, challenge_id: str) -> StoredChallenge:
        return self._find("id", challenge_id.lower().translate(_MISCOPIED))

    def unlock(self, results_key: str) -> StoredChallenge:
        return self._find("results_key", results_key)

    def delete(self, results_key: str) -> None:
        self._database.run("DELETE FROM challenges WHERE id = ?", self.unlock(results_key).id)

    def remove_run(self, results_key: str, run_id: str) -> None:
        challenge_id = self.unlock(results_key).id
        self._database.run("DELETE FROM runs WHERE id = ? AND challenge = ?", run_id, challenge_id)

    def join(self, challenge_id: str, sent: object) -> Run:
        stored, most = self.find(challenge_id), self._limits.runs_of_a_challenge
        others = dict(
            self._database.run("SELECT id, name FROM runs WHERE challenge = ?", stored.id)
        )
        run = new_run(stored, sent, others)
        if len(others) >= most and run.id not in others:
            raise Full(
                tr("{most} people have taken this challenge, which is the limit.", most=most)
            )
        self._database.run("UPDATE challenges SET used_on = ? WHERE id = ?", today(), stored.id)
        if not self._database.change(
            "INSERT INTO runs VALUES (?, ?, ?, ?) ON CONFLICT (id)"
            " DO UPDATE SET name = excluded.name WHERE challenge = excluded.challenge",
            *(run.id, stored.id, run.name, run.kind),
        ):
            raise HangmindError("id: That belongs to another challenge.")
        return self.run(run.id)

    def run(self, run_id: str) -> Run:
        rows = self._database.run("SELECT challenge, name, kind FROM runs WHERE id = ?", run_id)
        if not rows:
            raise self._database.not_found(run_id, _no_such_challenge())
        [(challenge_id, name, kind)] = rows
        games = self._database.run(
            "SELECT id, score FROM games WHERE run = ? ORDER BY number", run_id
        )
        scored = [(game_id, Score(*decoded(score))) for game_id, score in games]
        return Run(run_id, name, kind, self.find(challenge_id), scored)

    def run_holding(self, game_id: str) -> Run | None:
        rows = self._database.run("SELECT run FROM games WHERE id = ? AND run NOT NULL", game_id)
        return self.run(rows[0][0]) if rows else None

    async def next_game(self, run_id: str) -> str | None:
        """The id of the game that this person is to play now; None when they have played all."""
        run = self.run(run_id)
        if not (number := run.word_to_deal):
            return run.current_game
        game = await self._games.start(
            lambda _: start_word(run.of.challenge, number), slot=(run_id, number)
        )
        return game.id

    def runs(self, stored: StoredChallenge) -> list[Run]:
        """Every run through a challenge, in the order that they began. Fit for any thread."""
        runs: dict[str, Run] = {}
        for run_id, name, kind, game_id, score in self._database.read_aside(
            "SELECT runs.id, name, kind, games.id, score FROM runs"
            " LEFT JOIN games ON games.run = runs.id"
            " WHERE challenge = ? ORDER BY runs.rowid, number",
            stored.id,
        ):
            run = runs.setdefault(run_id, Run(run_id, name, kind, stored, []))
            if game_id:
                run.games.append((game_id, Score(*decoded(score))))
        return [*runs.values()]

    def _find(self, column: str, value: str) -> StoredChallenge:
        rows = self._database.run(f"SELECT id, content FROM challenges WHERE {column} = ?", value)
        if not rows:
            raise self._database.not_found(value, _no_such_challenge())
        [(challenge_id, content)] = rows
        return StoredChallenge(challenge_id, Challenge.restored(decoded(content)))


def _no_such_challenge() -> str:
    return tr("This server has no such challenge. Check that the link is whole.")
