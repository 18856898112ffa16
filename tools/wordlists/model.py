"""A list as the build holds it, before it is written."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

_TITLES = {"sea": "The sea", "body": "The body", "home": "At home", "fruit": "Fruit and vegetables"}


@dataclass(frozen=True)
class WordList:
    name: str
    language: str
    title: str
    kind: Literal["language", "level", "category", "solving"]
    frequencies: Mapping[str, float]
    """Every word, with its uses per million; in a list for solving, with its weight."""
    clues: Mapping[str, str] | None = None
    """A category's own clues, or those that all the other lists of the language share."""
    cldr: bool = False
    """Are its words Unicode's names for things?"""
    said: Mapping[str, float] | None = None
    """In a list for solving outside English, the uses per million, which count in a phrase."""


Recipes = dict[str, Callable[[], WordList]]
"""How to build each list, by name, so that only those asked for take any time."""


def category(
    language: str,
    name: str,
    clues: Mapping[str, str],
    frequencies: Mapping[str, float] | None = None,
    *,
    cldr: bool = False,
) -> WordList:
    """Its title is the same, and in English, whatever the language. Weights default to equal."""
    title = _TITLES.get(name, name.capitalize())
    frequencies = frequencies or dict.fromkeys(clues, 0.0)
    return WordList(f"{language}-{name}", language, title, "category", frequencies, clues, cldr)
