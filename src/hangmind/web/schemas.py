"""What a game's routes are sent, and what they answer. Every name here is public in OpenAPI."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal

from hangmind.game.position import Outcome
from hangmind.gameplay.board import BoardFacts
from hangmind.gameplay.levels import EVIL, MENU
from hangmind.gameplay.reveal import Step
from hangmind.gameplay.themes import GALLOWS
from hangmind.gameplay.wording import Wording
from hangmind.strategies.simple import LONGEST_SECRET
from hangmind.web.catalogue import Length, Lives, Text, ThemeName, WordChoice
from hangmind.web.limits import PLAYED_WORDS
from hangmind.web.validation import Closed, characters, items, one_of


@dataclass(frozen=True, kw_only=True)
class NewGame(WordChoice):
    level: Annotated[str, one_of(MENU)] = EVIL.name
    """`daily` is the word of the day; in `mind` the computer guesses."""
    theme: ThemeName = GALLOWS.name
    """The picture that the wording speaks of."""
    length: Length | None = None
    """How many characters the secret has. The level decides, unless this does."""
    lives: Lives | None = None
    """The level decides, unless this does."""
    practice: bool = False
    """Allow undo. The catalogue says which levels offer it."""
    played: Annotated[tuple[Text, ...], items(PLAYED_WORDS)] = ()
    """Earlier secrets, oldest first. None is dealt again until the list is used up."""
    day: date | None = None
    """For `daily`: the player's own date. By default, the server's."""
    shape: Text | None = None
    """For `mind`: `5` is a word of five letters, and `3 5` a phrase."""
    board: Annotated[str, characters(5 * PLAYED_WORDS)] | None = None
    """A finished game's `board`, to play the same one. It settles all but the theme."""

    @property
    def searches(self) -> bool:
        return MENU[self.level].searches or self.board is not None

    @property
    def settings(self) -> set[str]:
        """The fields that are given, of those that only some levels take."""
        given = {name for name, value in vars(self).items() if value}
        return given - {"level", "theme", "language", "board"}


@dataclass(frozen=True, kw_only=True)
class Move(Closed):
    revision: int | None = None
    """The revision that the move is meant for. If the game has moved on, it is not played."""


@dataclass(frozen=True, kw_only=True)
class Guess(Move):
    guess: Text
    """A letter, or the whole word."""


@dataclass(frozen=True, kw_only=True)
class Answer(Move):
    guess: Text
    """The proposal that is being answered."""
    places: Annotated[tuple[int, ...], items(LONGEST_SECRET)]
    """Where it stands, counted from 0. Empty for a miss."""


@dataclass(frozen=True, kw_only=True)
class Undo(Closed):
    revision: int
    """Required, as a repeated undo could not otherwise be told from a second one."""


@dataclass(frozen=True, kw_only=True)
class Secret(Move):
    secret: Text
    """The word that was kept in mind. It must bear out every answer."""


@dataclass(frozen=True, kw_only=True)
class Verdict(Move):
    cheated: bool
    """True to say that it dodged, and false that it kept one word."""


@dataclass(frozen=True)
class Look:
    theme: ThemeName | None = None
    """Word the answer in this theme instead."""


@dataclass(frozen=True)
class RevealLook(Look):
    search: bool = False
    """Also look for forced wins that were lost."""

    @property
    def searches(self) -> bool:
        return self.search


@dataclass(frozen=True)
class Game(BoardFacts):
    """A game as it stands."""

    id: str
    """The key to the game: whoever has it can play."""
    revision: int
    """Rises by one with each move."""
    theme: str
    """The theme that `wording` and `stage` follow."""
    stage: int
    """How far the drawing has come, from 0 to 12."""
    board: str | None
    """After a game against a cheat, a code with which anybody can start on the same board."""
    proposal: str | None
    """The computer's guess, while it is the one guessing."""
    reveal: str | None
    """The id of the reveal, once there is one."""
    seconds_left: float | None
    """The time until the word is lost, in a challenge that has a time limit."""
    wording: Wording
    """The game in sentences."""


@dataclass(frozen=True)
class Turn(Step):
    """A turn of a reveal."""

    title: str
    """The turn in one line, for people."""
    story: str
    """Why it was answered so, for people. It may be empty."""
    lesson: str
    """`keepers` as a sentence; empty if there are none."""


@dataclass(frozen=True)
class Reveal:
    title: str
    """The level's title."""
    language: str
    """The language's code, such as `en`."""
    direction: Literal["ltr", "rtl"]
    """The way that the board is read."""
    theme: str
    """The theme that the sentences follow."""
    opening: str
    """The board before the first guess."""
    outcome: Outcome
    """For the side that guessed."""
    secret: str | None
    """Null if the computer lost and was never told the word."""
    spelled_secret: str | None
    """The secret with one character for each place."""
    definition: str | None
    """The secret's clue or meaning, if it has one."""
    summary: tuple[str, ...]
    """Sentences: what the opponent did, then what a search proved about forced wins."""
    turns: tuple[Turn, ...]
    """Every turn, oldest first."""
