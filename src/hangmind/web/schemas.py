"""What the JSON API answers. Every name here, of a class or a field, is public in OpenAPI."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from hangmind.game.position import Outcome
from hangmind.gameplay.board import BoardFacts
from hangmind.gameplay.reveal import Step
from hangmind.gameplay.wording import Wording


class Documented:
    # Pydantic then copies each field's docstring into the OpenAPI description.
    __pydantic_config__: ClassVar = {"use_attribute_docstrings": True}


@dataclass(frozen=True)
class Problem(Documented):
    code: str
    """The kind of refusal, such as `stale` or `illegal_move`, for a program to act on."""
    message: str
    """Fit to show to a person."""


@dataclass(frozen=True)
class Refusal(Documented):
    error: Problem
    """Why the request was refused. It changed nothing."""


@dataclass(frozen=True)
class Health(Documented):
    version: str
    """The release of Hangmind."""


@dataclass(frozen=True)
class Game(BoardFacts, Documented):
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
    wording: Wording
    """The game in sentences."""


@dataclass(frozen=True)
class Turn(Step, Documented):
    """A turn of a reveal."""

    title: str
    """The turn in one line, for people."""
    story: str
    """Why it was answered so, for people. It may be empty."""
    lesson: str
    """`keepers` as a sentence; empty if there are none."""


@dataclass(frozen=True)
class Reveal(Documented):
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


@dataclass(frozen=True)
class Level(Documented):
    name: str
    """What to send as `level`."""
    title: str
    """Its name for people."""
    description: str
    """How it plays."""
    practice: bool
    """Can it be played for practice, with undo?"""


@dataclass(frozen=True)
class WordList(Documented):
    name: str
    """What to send as `list`."""
    title: str
    """Its name for people."""
    language: str
    """The language's code, such as `en`."""
    kind: str
    """What it is the list of: a `language`, a `level` or a `category`."""
    count: int
    """How many entries it has."""


@dataclass(frozen=True)
class Catalogue(Documented):
    levels: tuple[Level, ...]
    """The opponents. A game may also ask for `daily` or `mind`."""
    languages: dict[str, str]
    """Each language's code and name."""
    categories: dict[str, dict[str, str]]
    """By language, each category's name and title."""
    lists: tuple[WordList, ...]
    """The bundled word lists."""
    themes: dict[str, str]
    """Each theme's name and title."""
