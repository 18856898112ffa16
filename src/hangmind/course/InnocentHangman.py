"""The honest game."""

from collections.abc import Iterable

from hangmind.course.HangmanGame import HangmanGame
from hangmind.strategies.simple import SimpleExecutioner


class InnocentHangman(HangmanGame):
    """Draws one word at the start, and keeps it."""

    def __init__(self, words: Iterable[str], length: int, turns: int) -> None:
        super().__init__(words, length, turns, SimpleExecutioner)
