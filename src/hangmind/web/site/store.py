"""The static site's store: records in the browser, and links that hold a reveal or a challenge.

The browser's records can only be read asynchronously, which Python here cannot wait for. So a
request that needs a record stops, and the worker runs it again with that record. Nothing is written
until a request has run to its end, and requests take turns, so no two moves can cross.
"""

from collections.abc import Mapping
from typing import Any

from hangmind.game.errors import RecordError
from hangmind.game.record import Document
from hangmind.game.text import tr
from hangmind.gameplay.challenges import Challenge
from hangmind.gameplay.scores import Score
from hangmind.web.errors import NotFound
from hangmind.web.site import links
from hangmind.web.store import Played, Run, StoredChallenge, StoredGame

VERSION = 2


class RecordNeeded(Exception):
    def __init__(self, key: str) -> None:
        self.key = key


class BrowserStore:
    """A `Store` for one request, on the records that the worker has fetched so far."""

    def __init__(self, fetched: Mapping[str, Document | None]) -> None:
        self._fetched = fetched
        self.written: dict[str, Document] = {}

    def game(self, game_id: str) -> StoredGame:
        record = self._get(f"game:{game_id}")
        if record is None:
            raise NotFound(tr("This game is not kept in this browser. Start one of your own."))
        score = Score(*record["score"])
        if record["run"] and not score.word:  # version 1 kept the word only in the game
            score = score._replace(word=record["game"]["save"]["private"]["setup"]["secret"])
        return StoredGame(**record["game"], score=score, run=record["run"])

    def add_game(self, game: StoredGame, number: int | None = None) -> str:
        self.update_game(game)
        if game.run:
            run = self._get(f"run:{game.run}")
            self._put(f"run:{game.run}", run | {"games": [*run["games"], game.id]})
        return game.id

    def update_game(self, game: StoredGame) -> None:
        fields = game._asdict()
        score, run_id = fields.pop("score"), fields.pop("run")
        self._put(f"game:{game.id}", {"game": fields, "score": score, "run": run_id})

    def reveal_id(self, game: StoredGame) -> str:
        return links.reveal_to_code(game)

    def revealed_game(self, reveal_id: str) -> StoredGame:
        return links.reveal_from_code(reveal_id)

    def challenge(self, challenge_id: str) -> StoredChallenge:
        return StoredChallenge(challenge_id, links.challenge_from_code(challenge_id))

    def add_challenge(self, challenge: Challenge) -> str:
        return links.challenge_to_code(challenge)

    def unlock(self, key: str) -> StoredChallenge:
        return self.challenge(key)

    def replace_challenge(self, key: str, challenge: Challenge, revision: int) -> str:
        return self.add_challenge(challenge)

    def run(self, run_id: str) -> Run:
        record = self._get(f"run:{run_id}")
        if record is None:
            raise NotFound(
                tr("This browser does not know this player. Start the challenge afresh.")
            )
        # A link's words never change, so each is numbered by its place.
        games = {
            n: Played(each, self.game(each).score.current())
            for n, each in enumerate(record["games"], 1)
        }
        challenge = self.challenge(record["challenge"])
        return Run(run_id, record["name"], record["kind"], challenge, games)

    def names(self, challenge_id: str, kind: str) -> dict[str, str]:
        players = self._players(challenge_id).items()
        return {run: name for run, name in players if self._get(f"run:{run}")["kind"] == kind}

    def _players(self, challenge_id: str) -> dict[str, str]:
        return self._get(f"players:{challenge_id}") or {}

    def challenge_of(self, run_id: str) -> str | None:
        record = self._get(f"run:{run_id}")
        return record["challenge"] if record else None

    def add_run(self, run: Run) -> None:
        names = self._players(run.of.id)
        # A new id is never looked up: the request would run again, and draw another.
        if run.id in names:
            record = self._get(f"run:{run.id}")
        else:
            record = {"kind": run.kind, "challenge": run.of.id, "games": []}
        self._put(f"run:{run.id}", record | {"name": run.name})
        self._put(f"players:{run.of.id}", names | {run.id: run.name})

    def _get(self, key: str) -> Any:
        """None if there is no such record."""
        if key not in self.written and key not in self._fetched:
            raise RecordNeeded(key)
        record = self.written.get(key) or self._fetched[key]
        if record is None:
            return None
        if record["version"] > VERSION:
            raise RecordError(tr("A newer Hangmind stored this. Reload the page, and try again."))
        return record["value"]

    def _put(self, key: str, value: object) -> None:
        self.written[key] = {"version": VERSION, "value": value}
