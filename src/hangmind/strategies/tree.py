"""A player that follows a strategy exported by `hangmind analyze`."""

from functools import partial
from pathlib import Path
from random import Random

from hangmind.game.patterns import filled, places_of
from hangmind.game.position import Position
from hangmind.game.vocabulary import Vocabulary
from hangmind.solver.trees import Tree, read_trees
from hangmind.strategies.base import PlayerFactory
from hangmind.strategies.clever import CleverPlayer


class TreePlayer(CleverPlayer):
    """Follows the tree for the game's shape. Off the tree, it plays as the clever player does."""

    def __init__(self, vocabulary: Vocabulary, rng: Random, trees: dict[str, Tree]) -> None:
        super().__init__(vocabulary, rng)
        self.trees = trees

    def guess(self, position: Position) -> str:
        return self._on_tree(position) or super().guess(position)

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


def load_tree_player(path: Path) -> PlayerFactory:
    return partial(TreePlayer, trees=read_trees(path))
