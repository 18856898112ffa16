"""Patterns and places: the plain-string side of the game."""

import re
from collections.abc import Iterable

from hangmind.game.alphabet import BLANK, is_letter, is_vowel_sign

_CIRCLE = "\N{DOTTED CIRCLE}"

Places = tuple[int, ...]
"""Where a letter stands in a word, counted from 0 and ascending. Empty for a miss."""


def shape_of(word: str) -> str:
    """The pattern before any guess: `wi-fi` gives `__-__`."""
    return "".join(BLANK if is_letter(character) else character for character in word)


def places_of(letter: str, word: str) -> Places:
    places: Places = ()
    place = -1
    while (place := word.find(letter, place + 1)) >= 0:
        places += (place,)
    return places


def filled(pattern: str, letter: str, places: Iterable[int]) -> str:
    """`pattern` with `letter` written in at `places`."""
    for place in places:
        pattern = pattern[:place] + letter + pattern[place + 1 :]
    return pattern


def standing_alone(character: str) -> str:
    """`character` for a tile or a key. A vowel sign gets a dotted circle to sit on."""
    return _CIRCLE + character if is_vowel_sign(character) else character


def spaced(pattern: str) -> str:
    """`_oo_` as `_ o o _`, so that the blanks can be counted."""
    return " ".join(map(standing_alone, pattern))


def read_pattern(typed: str) -> str:
    """A pattern as people type it: with any usual blank, and spaced out or not."""
    text = typed.replace("…", "...").replace(_CIRCLE, "").strip()
    text = re.sub(r"[?.*]", BLANK, text)
    if BLANK not in text:
        text = text.replace("-", BLANK)
    spaced_out = all(len(part) == 1 for part in text.split())
    words = re.split(r"\s*/\s*|\s{2,}" if spaced_out else r"\s*/\s*|\s+", text)
    return " ".join("".join(word.split()) for word in words)
