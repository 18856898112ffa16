"""The player that allows for how common each word is. NumPy loads with its first guess."""

from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING

from hangmind.game.position import Position
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies.base import Player

if TYPE_CHECKING:
    from hangmind.strategies.likely.belief import Belief


class LikelyPlayer(Player):
    """Guesses the letter likeliest to be on the board, by one probability over all secrets.

    When one word is left to find, it looks ahead for a letter that wins more often than that.
    With `listed`, the secret is known to have been drawn from the list.
    """

    def __init__(self, vocabulary: Vocabulary, rng: Random, *, listed: bool = False) -> None:
        super().__init__(vocabulary, rng)
        self.listed = listed

    def guess(self, position: Position) -> str:
        return believe(position, listed=self.listed).best


@lru_cache(maxsize=4)  # a face asks several things about the same position
def believe(position: Position, *, listed: bool) -> "Belief":
    """What `likely` makes of a position."""
    from hangmind.strategies.likely.belief import Belief

    return Belief(position, listed)
