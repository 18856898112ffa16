"""What the JSON API answers. Every name here, of a class or a field, is public in OpenAPI."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from hangmind.game.position import Outcome
from hangmind.gameplay.board import Key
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
class Game(Documented):
    id: str
    """The key to the game: whoever has it can play."""
    revision: int
    """Rises by one with each move."""
    level: str
    """A level of the catalogue, `daily` or `mind`; `custom` in a challenge."""
    language: str
    """The language's code, such as `en`."""
    language_name: str
    """What the language calls itself."""
    direction: Literal["ltr", "rtl"]
    """The way that the board is read."""
    list: str | None
    """The bundled list that the game draws on."""
    theme: str
    """The theme that `wording` and `stage` follow."""
    day: str | None
    """The date of a daily puzzle, as YYYY-MM-DD."""
    pattern: str
    """`_` for each blank, and lower-case keys for the letters found."""
    spelled: str
    """The pattern with its accents and capitals, wherever they give nothing away."""
    keys: tuple[Key, ...]
    """Every letter that may be guessed, in the alphabet's order."""
    misses: tuple[str, ...]
    """The wrong letters and words, oldest first."""
    lives: int
    """The lives left. The game is lost at 0."""
    starting_lives: int
    """With N lives, the Nth miss loses."""
    stage: int
    """How far the drawing has come, from 0 to 12."""
    outcome: Outcome
    """For the side that guesses."""
    assisted: bool
    """Has the player taken a hint, or undone a guess?"""
    practice: bool
    """Was it dealt as a practice game, which allows undo?"""
    can_undo: bool
    """Is there a turn that may be taken back now?"""
    awaits_verdict: bool
    """True from the end of a mystery until the player says whether it cheated."""
    in_mind: bool
    """Does the computer guess a word that a person keeps in mind?"""
    can_play_on: bool
    """Is it lost against a cheat that has words left?"""
    played_on: bool
    """Is it being played beyond its loss? It then has no lives, and ends as lost again."""
    awaits_par: bool
    """Has a game against a cheat ended, with its par not yet asked for?"""
    par: int | None
    """The most misses that perfect play needs on this board, once that is proven."""
    board: str | None
    """After a game against a cheat, a code with which anybody can start on the same board."""
    proposal: str | None
    """The computer's guess, while it is the one guessing."""
    proven: bool
    """False once a perfect opponent has had to move without a proof."""
    secret: str | None
    """Null until the game is over."""
    spelled_secret: str | None
    """The secret with one character for each place: `œ` is written `oe`."""
    cheated: bool | None
    """Null until the game is over and any verdict is given."""
    verdict: bool | None
    """Did the player say that a mystery cheated? Null if no verdict has been given."""
    reveal: str | None
    """The id of the reveal, once there is one."""
    wording: Wording
    """The game in sentences."""


@dataclass(frozen=True)
class Family(Documented):
    pattern: str
    """The board that these words would have left."""
    size: int
    """How many words it holds."""
    samples: tuple[str, ...]
    """A few of its common words."""
    is_miss: bool
    """Is this the family for which the guess is wrong?"""
    kept: bool
    """Is this the family that the answer left standing?"""


@dataclass(frozen=True)
class Turn(Documented):
    number: int
    """Counted from 1."""
    guess: str
    """The letter or word, in capitals."""
    hit: bool
    """Was the answer yes?"""
    pattern: str
    """The board after the answer."""
    lives: int
    """The lives left after the answer."""
    words_before: int
    """How many listed words fitted before the guess."""
    words_after: int
    """How many fitted after the answer. 0 if the secret is not listed and none was left."""
    families: tuple[Family, ...]
    """The largest few, and always the one that was kept."""
    other_families: int
    """How many families `families` leaves out."""
    other_words: int
    """How many words those hold in all."""
    dodged: bool
    """Did an opponent with no word answer no, when it could have answered yes?"""
    keepers: tuple[str, ...]
    """If this guess is proven to have put a forced win at risk, those that were safe."""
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
