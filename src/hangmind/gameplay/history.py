"""The player's past games, in SQLite. Trouble with it is reported, and never stops play."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from hangmind.game.errors import HangmindError, RecordError
from hangmind.game.position import Outcome
from hangmind.game.text import tr
from hangmind.gameplay.round import Round
from hangmind.gameplay.saves import from_save, to_save
from hangmind.gameplay.stats import Result
from hangmind.storage import data_folder

SCHEMA_VERSION = 1

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL,
    origin TEXT NOT NULL,
    updated TEXT NOT NULL,
    level TEXT NOT NULL,
    outcome TEXT NOT NULL,
    assisted INTEGER NOT NULL,
    verdict_right INTEGER,
    word TEXT,
    save TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_COLUMNS = "origin, updated, level, outcome, assisted, verdict_right, word, save"
_MISSES = """CASE WHEN json_valid(save) THEN
    (SELECT count(*) FROM json_each(save, '$.moves') WHERE json_array_length(value, '$.places') = 0)
END"""
_SECONDS_TO_WAIT = 3


class History:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "history.sqlite3"
        self.problem: str | None = None
        """What last went wrong, for a face to show."""
        self._rows: WeakKeyDictionary[Round, tuple[int, int]] = WeakKeyDictionary()
        """Each game's row, and the revision of it that this process last saw."""

    def keep(self, game: Round) -> None:
        """Store the game as it stands."""
        if not game.position.turns and not game.hints and not self.holds(game):
            return
        values = _values(game)
        marks = ", ".join("?" * len(values))
        # A game that comes from a save file goes on in the row that it left.
        rows = [self._rows[game]] if self.holds(game) else self._left_off(game)
        for row, revision in rows:
            change = f"UPDATE games SET revision = revision + 1, ({_COLUMNS}) = ({marks})"
            if self._write(f"{change} WHERE id = ? AND revision = ?", [*values, row, revision]):
                self._rows[game] = row, revision + 1
                return
        # If another window has moved this game on, both versions are kept.
        insert = f"INSERT INTO games (revision, {_COLUMNS}) VALUES (1, {marks})"
        if (added := self._write(insert, values)) and added.lastrowid:
            self._rows[game] = added.lastrowid, 1

    def _left_off(self, game: Round) -> list[tuple[int, int]]:
        return self._read(
            "SELECT id, revision FROM games WHERE origin = ? AND outcome = 'unfinished'",
            [_origin(game)],
        )

    def holds(self, game: Round) -> bool:
        return game in self._rows

    def interrupted(self) -> Round | None:
        """The game that was last left unfinished."""
        ended = "SELECT origin FROM games WHERE outcome != 'unfinished'"
        return self._latest(f"origin NOT IN ({ended})", ())

    def daily(self, day: str, language: str) -> Round | None:
        """The attempt at this day's puzzle, finished or not."""
        return self._latest("origin = ?", [f"{day} {language}"])

    def played(self) -> list[str]:
        """The keys of past secrets, oldest first."""
        rows = self._read("SELECT word FROM games WHERE word NOT NULL ORDER BY updated, id")
        return [word for (word,) in rows]

    def results(self) -> list[Result]:
        """The finished games, oldest first. A second ending of one game counts as assisted."""
        rows = self._read(
            "SELECT level, outcome,"
            " assisted OR row_number() OVER (PARTITION BY origin ORDER BY updated, id) > 1,"
            f" verdict_right, {_MISSES} FROM games"
            " WHERE outcome != 'unfinished' ORDER BY updated, id"
        )
        return [
            Result(level, outcome == Outcome.WON, bool(assisted), _optional_bool(right), misses)
            for level, outcome, assisted, right, misses in rows
        ]

    def preferences(self) -> dict[str, str]:
        return dict(self._read("SELECT name, value FROM preferences"))

    def prefer(self, name: str, value: str) -> None:
        self._write("REPLACE INTO preferences VALUES (?, ?)", (name, value))

    def _latest(self, condition: str, values: Sequence[object]) -> Round | None:
        rows = self._read(
            f"SELECT id, revision, save FROM games WHERE {condition}"
            " ORDER BY outcome = 'unfinished', updated DESC, id DESC LIMIT 1",
            values,
        )
        if not rows:
            return None
        [(row, revision, save)] = rows
        try:
            game = from_save(json.loads(save))
        except (HangmindError, TypeError, ValueError) as error:
            self.problem = tr(
                "A game in {path} cannot be resumed: {error}.", path=self.path, error=error
            )
            return None
        self._rows[game] = row, revision
        return game

    def _read(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        with self._noting_problems():
            if self.path.exists():
                with self._opened() as database:
                    return database.execute(statement, values).fetchall()
        return []

    def _write(self, statement: str, values: Sequence[object]) -> sqlite3.Cursor | None:
        """The statement's cursor, if it changed a row."""
        with self._noting_problems(), self._opened() as database:
            cursor = database.execute(statement, values)
            database.commit()
            return cursor if cursor.rowcount else None
        return None

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        """A connection for each statement suits any thread, and holds no lock in between."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path, timeout=_SECONDS_TO_WAIT)) as database:
            [(version,)] = database.execute("PRAGMA user_version")
            if version > SCHEMA_VERSION:
                raise RecordError("a newer Hangmind wrote it")
            if version == 0:
                database.executescript(_SCHEMA)
            yield database

    @contextmanager
    def _noting_problems(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, RecordError) as error:
            self.problem = tr(
                "The history in {path} cannot be used ({error}). It is left as it is,"
                " and games are not being recorded.",
                path=self.path,
                error=error,
            )


def _optional_bool(flag: int | None) -> bool | None:
    return None if flag is None else bool(flag)


def _origin(game: Round) -> str:
    """What all copies of one game have in common."""
    language = game.position.vocabulary.alphabet.language.code
    return f"{game.setup.day} {language}" if game.setup.day else game.setup.seed


def _values(game: Round) -> list[object]:
    position, save = game.recorded, to_save(game)
    alphabet = position.vocabulary.alphabet
    if game.is_settled and not game.setup.day:
        save["list"]["words"] = []  # only a game that may be opened again needs its words
    dealt = position.secret is not None and not game.setup.in_mind
    return [
        _origin(game),
        datetime.now(UTC).isoformat(timespec="microseconds"),
        game.setup.level,
        Outcome.UNFINISHED if game.awaits_verdict else position.outcome,
        game.assisted,
        None if game.verdict is None else game.verdict == game.cheated,
        alphabet.keys(position.secret or "") if dealt else None,
        json.dumps(save),
    ]
