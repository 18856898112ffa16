"""What the handlers keep, and what they ask of the store that keeps it.

`server.store` keeps it in SQLite, and `site.store` in the browser's records and in links.
"""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from hangmind.game.record import Document
from hangmind.gameplay.challenges import Challenge, Entry
from hangmind.gameplay.scores import Score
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
    score: Score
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
    revision: int = 0
    teacher_key: str = ""
    """It starts games that are not counted, and opens the leaderboard, but no more."""


class Played(NamedTuple):
    id: str
    """The game's."""
    score: Score


class Run(NamedTuple):
    """One person's or one class's way through a challenge."""

    id: str
    name: str
    kind: str
    of: StoredChallenge
    games: dict[int, Played]
    """By the number of its word, each game so far. The word may have been dropped since."""

    @property
    def current_game(self) -> str | None:
        """The id of the game that is under way."""
        return next((game.id for game in self.games.values() if not game.score.is_finished), None)

    @property
    def unplayed(self) -> list[Entry]:
        return [entry for entry in self.of.challenge.entries if entry.number not in self.games]

    @property
    def length(self) -> int:
        """How many words it will have had by its end."""
        return len(self.games) + len(self.unplayed)

    @property
    def is_done(self) -> bool:
        return not (self.current_game or self.unplayed)

    @property
    def points(self) -> dict[int, int]:
        """What each word gave, by number. A dropped word gives none, as not all could play it."""
        challenge = self.of.challenge
        if not challenge.points:
            return {}
        played = (entry.number for entry in challenge.entries if entry.number in self.games)
        return {number: self.games[number].score.points for number in played}

    @property
    def total_points(self) -> int | None:
        """None in a challenge that gives none."""
        return sum(self.points.values()) if self.of.challenge.points else None


class Store(Protocol):
    """Whatever is looked up and not there raises `NotFound`."""

    def game(self, game_id: str) -> StoredGame: ...

    def add_game(self, game: StoredGame, number: int | None = None) -> str:
        """Keep a new game, and give its id. In a run it is the game for the word of this `number`.

        If that word has a game already, the new one is dropped, and the id is that of the old.
        """

    def update_game(self, game: StoredGame) -> None:
        """Keep a game's next revision. Raises `Stale` if another move got there first."""

    def reveal_id(self, game: StoredGame) -> str:
        """What anybody can open the game's reveal with."""

    def revealed_game(self, reveal_id: str) -> StoredGame: ...

    def challenge(self, challenge_id: str) -> StoredChallenge: ...

    def add_challenge(self, challenge: Challenge) -> str:
        """Keep a challenge, and give the key to its maker's page."""

    def unlock(self, key: str) -> StoredChallenge:
        """The challenge whose maker's page has this key."""

    def replace_challenge(self, key: str, challenge: Challenge, revision: int) -> str:
        """Keep the form that follows `revision`, and give the key to its maker's page."""

    def run(self, run_id: str) -> Run: ...

    def names(self, challenge_id: str, kind: str) -> Mapping[str, str]:
        """The name of each of a challenge's runs of this kind, by id."""

    def challenge_of(self, run_id: str) -> str | None:
        """The id of a run's challenge; None if there is no such run."""

    def add_run(self, run: Run) -> None:
        """Keep a new run, or rename the one with its id."""
