"""The modules and classes of the two classic assignments, under the names that they use."""

from hangmind.course import (
    CleverExecutioner,
    CleverPlayer,
    Hangman,
    InteractiveExecutioner,
    InteractivePlayer,
    SimpleExecutioner,
    SimplePlayer,
    Tools,
)
from hangmind.course.EvilHangman import EvilHangman
from hangmind.course.HangmanGame import HangmanGame
from hangmind.course.InnocentHangman import InnocentHangman

__all__ = [
    "CleverExecutioner",
    "CleverPlayer",
    "EvilHangman",
    "Hangman",
    "HangmanGame",
    "InnocentHangman",
    "InteractiveExecutioner",
    "InteractivePlayer",
    "SimpleExecutioner",
    "SimplePlayer",
    "Tools",
]
