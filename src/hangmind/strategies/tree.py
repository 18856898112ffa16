"""A player that follows a strategy exported by `hangmind analyze`."""

from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from hangmind.game.patterns import filled, places_of
from hangmind.game.position import Position
from hangmind.game.vocabulary import Vocabulary
from hangmind.solver.export import Exported, read_exported
from hangmind.strategies.base import PlayerFactory
from hangmind.strategies.clever import CleverPlayer


class TreePlayer(CleverPlayer):
    """Follows the tree or the mix for the game's shape. Off it, it plays as `clever` does."""

    def __init__(self, vocabulary: Vocabulary, rng: Random, strategy: Exported) -> None:
        super().__init__(vocabulary, rng)
        self.trees, self.mixes = strategy
        self._drawn: dict[tuple[str, int], dict[str, Any]] = {}

    def guess(self, position: Position) -> str:
        return self._on_tree(position) or self._in_mix(position) or super().guess(position)

    def _on_tree(self, position: Position) -> str | None:
        # Read from the board, not the turns, so that letters may have come in any order.
        tree, pattern = self.trees.get(position.opening), position.opening
        while isinstance(tree, dict):
            letter: str = tree["guess"]
            if letter in position.untried:
                return letter
            pattern = filled(pattern, letter, places_of(letter, position.pattern))
            tree = tree["next"].get(pattern)
        if tree is None or position.objection(tree):
            return None
        return next((letter for letter in position.untried if letter in tree), None)

    def _in_mix(self, position: Position) -> str | None:
        shape, untried = position.opening, position.untried
        positions = self.mixes.get(shape, [])
        number: int | None = 0
        # The steps are counted, because a damaged file could lead in a circle.
        for _ in range(len(positions)):
            if number is None:
                break
            # Each position's move is drawn once in a game, so that all turns follow one path.
            if (shape, number) not in self._drawn:
                odds = [move["odds"] for move in positions[number]]
                (self._drawn[shape, number],) = self.rng.choices(positions[number], odds)
            move = self._drawn[shape, number]
            letter: str = move["guess"]
            if letter in untried:
                return letter
            number = move["next"].get(filled(shape, letter, places_of(letter, position.pattern)))
        return None


def load_tree_player(path: Path) -> PlayerFactory:
    return partial(TreePlayer, strategy=read_exported(path))
