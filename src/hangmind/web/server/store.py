"""The server's store: games, challenges and runs in SQLite, within the server's limits."""

import json
from base64 import b32encode
from datetime import date
from hashlib import sha256
from pathlib import Path
from secrets import token_bytes, token_urlsafe
from typing import Any

from hangmind.game.errors import RecordError
from hangmind.game.text import tr
from hangmind.gameplay.challenges import Challenge
from hangmind.gameplay.scores import Score
from hangmind.web.errors import Deleted, Full, NotFound, Removed, Stale
from hangmind.web.limits import ServerLimits
from hangmind.web.routes import to_json
from hangmind.web.server.database import Database
from hangmind.web.store import ID_BYTES, Played, Run, StoredChallenge, StoredGame

_DROPPED_AT_ONCE = 100
# A challenge's id is short and in one case, as a class may have to copy it from a wall.
_LINK_BYTES = 10
_MISCOPIED = str.maketrans("01", "ol", " -")


class ServerStore:
    """A `Store` that is fit for any thread, and that can also list and delete a class's runs."""

    def __init__(self, path: Path, limits: ServerLimits) -> None:
        self._database, self._limits = Database(path), limits
        self._games = self._count("games")

    def close(self) -> None:
        self._database.close()

    def game(self, game_id: str) -> StoredGame:
        return self._game_by("id", game_id)

    def revealed_game(self, reveal_id: str) -> StoredGame:
        return self._game_by("reveal", reveal_id)

    def reveal_id(self, game: StoredGame) -> str:
        return game.reveal

    def _game_by(self, column: str, value: str) -> StoredGame:
        rows = self._database.run(
            f"SELECT id, reveal, revision, theme, save, score, run FROM games WHERE {column} = ?",
            value,
        )
        if not rows:
            unknown = tr("This server has no such game. Check that the link is whole.")
            raise self._not_found(value, unknown)
        [(game_id, reveal, revision, theme, save, score, run_id)] = rows
        return StoredGame(game_id, reveal, revision, theme, _decoded(save), _score(score), run_id)

    def add_game(self, game: StoredGame, number: int | None = None) -> str:
        with self._database.lock:
            self._make_room_for_game()
            if self._database.change(
                "INSERT INTO games (id, reveal, revision, theme, save, run, number, score, used_on)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                *(game.id, game.reveal, game.revision, game.theme, to_json(game.save)),
                *(game.run, number, to_json(game.score), _today()),
            ):
                self._games += 1
                return game.id
            [(earlier,)] = self._database.run(
                "SELECT id FROM games WHERE run = ? AND number = ?", game.run, number
            )
            return str(earlier)

    def _make_room_for_game(self) -> None:
        if self._games < self._limits.games:
            return
        self._database.run(
            "DELETE FROM games WHERE id IN"
            " (SELECT id FROM games WHERE run IS NULL AND used_on <= ? ORDER BY used_on LIMIT ?)",
            _today() - self._limits.idle_days_of_a_game,
            _DROPPED_AT_ONCE,
        )
        self._games = self._count("games")
        if self._games >= self._limits.games:
            raise Full(tr("The server holds as many games as it may."))

    def update_game(self, game: StoredGame) -> None:
        # Of two moves made on one board, only the first to get here counts.
        if not self._database.change(
            "UPDATE games SET revision = ?, used_on = ?, score = ?, save = ?"
            " WHERE id = ? AND revision = ?",
            *(game.revision, _today(), to_json(game.score), to_json(game.save)),
            *(game.id, game.revision - 1),
        ):
            raise Stale

    def challenge(self, challenge_id: str) -> StoredChallenge:
        return self._challenge_by("id", challenge_id.lower().translate(_MISCOPIED))

    def unlock(self, key: str) -> StoredChallenge:
        return self._challenge_by("results_key", key)

    def _challenge_by(self, column: str, value: str) -> StoredChallenge:
        rows = self._database.run(
            f"SELECT id, results_key, content, revision FROM challenges WHERE {column} = ?", value
        )
        if not rows:
            raise self._not_found(value, _no_such_challenge())
        [(challenge_id, key, content, revision)] = rows
        # A digest, so that the projector's link does not lead to the private page.
        teacher_key = sha256(key.encode()).hexdigest()[: 2 * ID_BYTES]
        challenge = Challenge.restored(_decoded(content))
        return StoredChallenge(challenge_id, challenge, revision, teacher_key)

    def add_challenge(self, challenge: Challenge) -> str:
        challenge_id = b32encode(token_bytes(_LINK_BYTES)).decode().lower()
        key, content = token_urlsafe(ID_BYTES), to_json(challenge)
        with self._database.lock:
            self._make_room_for_challenge()
            self._database.run(
                "INSERT INTO challenges (id, results_key, used_on, content) VALUES (?, ?, ?, ?)",
                *(challenge_id, key, _today(), content),
            )
        return key

    def replace_challenge(self, key: str, challenge: Challenge, revision: int) -> str:
        if not self._database.change(
            "UPDATE challenges SET content = ?, used_on = ?, revision = revision + 1"
            " WHERE results_key = ? AND revision = ?",
            *(to_json(challenge), _today(), key, revision),
        ):
            raise Stale(
                tr("This challenge has been changed elsewhere. Reload the page to see how.")
            )
        return key

    def _make_room_for_challenge(self) -> None:
        most = self._limits.challenges
        if self._count("challenges") < most:
            return
        if not self._database.change(
            "DELETE FROM challenges WHERE id ="
            " (SELECT id FROM challenges WHERE used_on <= ? ORDER BY used_on)",
            _today() - self._limits.idle_days_of_a_challenge,
        ):
            raise Full(tr("The server holds {most} challenges, which is its limit.", most=most))

    def delete_challenge(self, challenge_id: str) -> None:
        self._database.run("DELETE FROM challenges WHERE id = ?", challenge_id)

    def run(self, run_id: str) -> Run:
        rows = self._database.run("SELECT challenge, name, kind FROM runs WHERE id = ?", run_id)
        if not rows:
            raise self._not_found(run_id, _no_such_challenge())
        [(challenge_id, name, kind)] = rows
        games = self._database.run(
            "SELECT number, id, score FROM games WHERE run = ? ORDER BY number", run_id
        )
        scored = {
            number: Played(game_id, _score(score).current()) for number, game_id, score in games
        }
        return Run(run_id, name, kind, self.challenge(challenge_id), scored)

    def runs(self, stored: StoredChallenge) -> list[Run]:
        """Every run through a challenge, in the order that they began."""
        runs: dict[str, Run] = {}
        for run_id, name, kind, number, game_id, score in self._database.read_aside(
            "SELECT runs.id, name, kind, number, games.id, score FROM runs"
            " LEFT JOIN games ON games.run = runs.id"
            " WHERE challenge = ? ORDER BY runs.rowid, number",
            stored.id,
        ):
            run = runs.setdefault(run_id, Run(run_id, name, kind, stored, {}))
            if game_id:
                run.games[number] = Played(game_id, _score(score).current())
        return [*runs.values()]

    def names(self, challenge_id: str, kind: str) -> dict[str, str]:
        rows = self._database.run(
            "SELECT id, name FROM runs WHERE challenge = ? AND kind = ?", challenge_id, kind
        )
        return dict(rows)

    def challenge_of(self, run_id: str) -> str | None:
        rows = self._database.run("SELECT challenge FROM runs WHERE id = ?", run_id)
        return rows[0][0] if rows else None

    def add_run(self, run: Run) -> None:
        most = self._limits.runs_of_a_challenge
        with self._database.lock:
            [(others,)] = self._database.run(
                "SELECT count(*) FROM runs WHERE challenge = ? AND id != ?", run.of.id, run.id
            )
            if others >= most:
                raise Full(
                    tr("{most} people have taken this challenge, which is the limit.", most=most)
                )
            self._database.run(
                "UPDATE challenges SET used_on = ? WHERE id = ?", _today(), run.of.id
            )
            self._database.run(
                "INSERT INTO runs VALUES (?, ?, ?, ?) ON CONFLICT (id)"
                " DO UPDATE SET name = excluded.name WHERE challenge = excluded.challenge",
                *(run.id, run.of.id, run.name, run.kind),
            )

    def delete_run(self, challenge_id: str, run_id: str) -> None:
        self._database.run("DELETE FROM runs WHERE id = ? AND challenge = ?", run_id, challenge_id)

    def _count(self, table: str) -> int:
        [(count,)] = self._database.run(f"SELECT count(*) FROM {table}")
        return int(count)

    def _not_found(self, missing_id: str, otherwise: str) -> NotFound:
        """The refusal for an id that names nothing: that it was deleted, if it was."""
        match self._database.run("SELECT what FROM deleted WHERE id = ?", missing_id):
            case [("challenge",)]:
                return Deleted(tr("This challenge was deleted, with all its names and results."))
            case [("run",)]:
                return Removed(
                    tr(
                        "Whoever set this challenge has removed these results."
                        " Open its link to start again."
                    )
                )
        return NotFound(otherwise)


def _no_such_challenge() -> str:
    return tr("This server has no such challenge. Check that the link is whole.")


def _today() -> int:
    """The value for a `used_on` column."""
    return date.today().toordinal()


def _score(text: str) -> Score:
    return Score(*_decoded(text))


def _decoded(text: str) -> Any:
    try:
        return json.loads(text)
    except (TypeError, ValueError) as error:
        raise RecordError(tr("This cannot be opened: its record is damaged.")) from error
