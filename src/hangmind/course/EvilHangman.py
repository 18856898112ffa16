"""The game that never commits to a word."""

from collections.abc import Iterable

from hangmind.course.HangmanGame import HangmanGame
from hangmind.strategies.clever import CleverExecutioner


class EvilHangman(HangmanGame):
    """Keeps the archetype with the most words; among equals, the one that shows the least."""

    def __init__(self, words: Iterable[str], length: int, turns: int) -> None:
        super().__init__(words, length, turns, CleverExecutioner)
