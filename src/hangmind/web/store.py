"""What the handlers keep, and what they ask of the store that keeps it.

`server.store` keeps it in SQLite, and `site.store` in the browser's records and in links.
"""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from hangmind.game.position import Outcome
from hangmind.game.record import Document
from hangmind.gameplay.challenges import Challenge, Score
from hangmind.strategies.registry import EXECUTIONERS
from hangmind.web import serialization

ID_BYTES = 16


class StoredGame(NamedTuple):
    id: str
    reveal: str
    """A second id, safe to share: it shows the reveal and allows no move."""
    revision: int
    theme: str
    save: Document
    run: str | None = None
    """The run that it is part of, in a challenge."""

    @property
    def searches(self) -> bool:
        """Might its executioner take seconds over a move?"""
        match self.save:
            case {"private": {"setup": {"executioner": str(name)}}}:
                return EXECUTIONERS.traits(name).searches
        return False

    @property
    def is_loaded(self) -> bool:
        """Can it be opened without the wait for its list?"""
        return serialization.is_loaded(self.save)


class StoredChallenge(NamedTuple):
    id: str
    challenge: Challenge


class Run(NamedTuple):
    """One person's or one class's way through a challenge."""

    id: str
    name: str
    kind: str
    of: StoredChallenge
    games: list[tuple[str, Score]]
    """The id and the score of each game so far."""

    @property
    def scores(self) -> list[Score]:
        return [score for _, score in self.games]

    @property
    def current_game(self) -> str | None:
        """The id of the game that is under way."""
        if self.games and self.scores[-1].outcome == Outcome.UNFINISHED:
            return self.games[-1][0]
        return None


class Store(Protocol):
    """Whatever is looked up and not there raises `NotFound`."""

    def game(self, game_id: str) -> StoredGame: ...

    def add_game(self, game: StoredGame, score: Score, number: int | None = None) -> str:
        """Keep a new game, and give its id. In a run it is the game for the word of this `number`.

        If that word has a game already, the new one is dropped, and the id is that of the old.
        """

    def update_game(self, game: StoredGame, score: Score) -> None:
        """Keep a game's next revision. Raises `Stale` if another move got there first."""

    def reveal_id(self, game: StoredGame) -> str:
        """What anybody can open the game's reveal with."""

    def revealed_game(self, reveal_id: str) -> StoredGame: ...

    def challenge(self, challenge_id: str) -> StoredChallenge: ...

    def add_challenge(self, challenge: Challenge) -> str:
        """Keep a challenge, and give the key to its maker's page."""

    def run(self, run_id: str) -> Run: ...

    def names(self, challenge_id: str) -> Mapping[str, str]:
        """The name of each of a challenge's runs, by id."""

    def challenge_of(self, run_id: str) -> str | None:
        """The id of a run's challenge; None if there is no such run."""

    def add_run(self, run: Run) -> None:
        """Keep a new run, or rename the one with its id."""
