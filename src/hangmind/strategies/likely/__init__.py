"""The player that allows for how common each word is. NumPy loads with its first guess."""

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
        return self.belief(position).best

    def belief(self, position: Position) -> "Belief":
        from hangmind.strategies.likely.belief import believe

        return believe(position, listed=self.listed)

    def goes_by_spelling(self, position: Position) -> bool:
        """Is there no listed word left to go by, whole or as a part?"""
        return not position.is_over and self.belief(position).by_spelling
