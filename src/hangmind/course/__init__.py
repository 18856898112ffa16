"""The modules and classes of the two classic assignments, under the names that they use."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from hangmind.course import (
    CleverExecutioner,
    CleverPlayer,
    InteractiveExecutioner,
    InteractivePlayer,
    SimpleExecutioner,
    SimplePlayer,
    Tools,
)
from hangmind.course.EvilHangman import EvilHangman
from hangmind.course.HangmanGame import HangmanGame
from hangmind.course.InnocentHangman import InnocentHangman

if TYPE_CHECKING:
    from hangmind.course import Hangman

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


def __getattr__(name: str) -> ModuleType:
    """`python -m hangmind.course.Hangman` warns if the package has imported that module already."""
    if name == "Hangman":
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
