"""What a screen may show of a round. Whatever is not here, a face must not reveal."""

from dataclasses import dataclass
from typing import Literal

from hangmind.game.patterns import standing_alone
from hangmind.game.position import Outcome, Position
from hangmind.gameplay.hints import Hint, standing
from hangmind.gameplay.levels import Level, list_category
from hangmind.gameplay.round import Round
from hangmind.solver import Bounds
from hangmind.strategies.registry import HUMAN


@dataclass(frozen=True)
class Key:
    """One key of an on-screen keyboard."""

    letter: str
    """What to send as a guess."""
    label: str
    """The letter's capital, by the rules of the language."""
    state: Literal["untried", "hit", "miss"]
    """Whether it has been guessed, and with what result."""


@dataclass(frozen=True)
class Board:
    position: Position
    lives: int
    starting_lives: int
    outcome: Outcome
    """A game that is played on after a loss is unfinished again, and then lost again."""
    played_on: bool
    can_play_on: bool
    par: Bounds | None
    scored: bool
    """Is it a game whose misses are worth sharing?"""
    level: Level
    proven: bool
    pattern: str
    """In the word's true spelling wherever that gives nothing away."""
    spelled_secret: str | None
    """Once it is named, with one character for each place."""
    keys: tuple[Key, ...]
    misses: tuple[str, ...]
    """In capitals."""
    hints: tuple[Hint, ...]
    by_spelling: bool
    """Is the guesser a computer that has run out of listed words?"""
    person_guesses: bool
    fixed: bool
    """Does the player know that there is one word?"""
    category: str | None
    definition: str | None
    assisted: bool
    can_undo: bool
    awaits_verdict: bool
    verdict: bool | None
    cheated: bool | None
    """None until the game is over and any verdict is given."""
    day: str | None


def board_of(game: Round) -> Board:
    position, fixed = game.position, game.known_secret
    vocabulary, alphabet = position.vocabulary, position.vocabulary.alphabet
    secret = position.secret
    spelling = secret or fixed
    return Board(
        position=position,
        lives=game.recorded.lives,
        starting_lives=game.recorded.starting_lives,
        outcome=game.recorded.outcome if position.is_over else Outcome.UNFINISHED,
        played_on=game.lost is not None,
        can_play_on=game.can_play_on,
        par=game.par if position.is_over else None,
        scored=game.is_scored,
        level=game.level,
        proven=game.proven,
        pattern=alphabet.respell(position.pattern, spelling) if spelling else position.pattern,
        spelled_secret=secret and alphabet.respell(alphabet.keys(secret), secret),
        keys=_keys(position),
        misses=tuple(
            alphabet.upper(miss) if miss[1:] else standing_alone(alphabet.upper(miss))
            for miss in position.misses
        ),
        hints=() if position.is_over else tuple(standing(game.hints, position)),
        by_spelling=game.goes_by_spelling,
        person_guesses=game.setup.player == HUMAN,
        fixed=fixed is not None,
        category=list_category(vocabulary) or (vocabulary.categories.get(fixed) if fixed else None),
        definition=_definition(game),
        assisted=game.assisted,
        can_undo=game.can_undo,
        awaits_verdict=game.awaits_verdict,
        verdict=game.verdict,
        cheated=game.dodges if game.is_settled else None,
        day=game.setup.day,
    )


def _keys(position: Position) -> tuple[Key, ...]:
    alphabet, hits = position.vocabulary.alphabet, {turn.guess: turn.hit for turn in position.turns}
    return tuple(
        Key(
            letter,
            standing_alone(label),
            "untried" if letter not in hits else "hit" if hits[letter] else "miss",
        )
        for letter, label in zip(alphabet.letters, alphabet.upper(alphabet.letters), strict=True)
    )


def _definition(game: Round) -> str | None:
    secret, vocabulary = game.position.secret, game.position.vocabulary
    if secret is None:
        return None
    return game.setup.clue or vocabulary.clue(vocabulary.alphabet.keys(secret))
