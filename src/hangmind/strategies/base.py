"""What a player and an executioner are.

Each is made fresh for a game, from the vocabulary and a random generator of its own, and is then
shown the public position alone. Positions need not arrive in order: a game can be resumed, or a
turn undone.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from random import Random

from hangmind.game.patterns import Places
from hangmind.game.position import Position
from hangmind.game.vocabulary import Vocabulary


class _Strategy:
    def __init__(self, vocabulary: Vocabulary, rng: Random) -> None:
        self.vocabulary = vocabulary
        self.rng = rng


class Player(_Strategy, ABC):
    """The side that guesses."""

    @abstractmethod
    def guess(self, position: Position) -> str:
        """An untried letter, or a whole word that fits the board."""


class Executioner(_Strategy, ABC):
    """The side that answers. Unless a subclass says otherwise, it never settles on a word."""

    secret: str | None = None
    """The word, if one was fixed when the game opened."""

    def open(self, length: int | None) -> str:
        """The opening pattern: the commonest shape of `length`, or of the commonest length."""
        return next(iter(self.vocabulary.shapes(length or self.vocabulary.commonest_length())))

    @abstractmethod
    def answer(self, position: Position, letter: str) -> Places:
        """The places where `letter` stands, counted from 0. None at all make a miss: `()`."""

    def judge(self, position: Position, word: str) -> bool:
        """Is `word` the secret? Only when no other candidate is left."""
        return not position.candidates.without(word)

    def reveal(self, position: Position) -> str | None:
        """The word to name when the game is over."""
        return draw(self.vocabulary, position.candidates, self.rng)


PlayerFactory = Callable[[Vocabulary, Random], Player]
ExecutionerFactory = Callable[[Vocabulary, Random], Executioner]


class WeightedChoice:
    """Draws from some keys, by the weights of their words."""

    def __init__(self, vocabulary: Vocabulary, keys: Sequence[str]) -> None:
        self._keys = keys
        self._totals: list[float] | None = None
        """The running sum of the weights; None if all the keys are as likely."""
        if len(keys) > 1 and vocabulary.weights:
            totals = list(accumulate(map(vocabulary.weight, keys)))
            if totals[-1] > 0:
                self._totals = totals

    def draw(self, rng: Random) -> str:
        return rng.choices(self._keys, cum_weights=self._totals)[0]


def draw(vocabulary: Vocabulary, keys: Iterable[str], rng: Random) -> str | None:
    """The spelling of one of `keys`, at random and by weight; None if there are none."""
    pool = list(keys)
    return vocabulary.spell(WeightedChoice(vocabulary, pool).draw(rng)) if pool else None
