"""Patterns and places: the plain-string side of the game."""

from collections.abc import Iterable

from hangmind.game.alphabet import BLANK

Places = tuple[int, ...]
"""Where a letter stands in a word, counted from 0 and ascending. Empty for a miss."""


def shape_of(word: str) -> str:
    """The pattern before any guess: `wi-fi` gives `__-__`."""
    return "".join(BLANK if character.isalpha() else character for character in word)


def places_of(letter: str, word: str) -> Places:
    return tuple(place for place, character in enumerate(word) if character == letter)


def filled(pattern: str, letter: str, places: Iterable[int]) -> str:
    """`pattern` with `letter` written in at `places`."""
    for place in places:
        pattern = pattern[:place] + letter + pattern[place + 1 :]
    return pattern
