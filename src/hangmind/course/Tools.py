"""Prints the secret, and the biggest entries of a strategy's dictionaries, for debugging."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any

DEBUG = False  # Hangman.py has the switch that sets this
_WORDS_SHOWN = 8


def printSecret(secret: str, wordList: Iterable[str], guesses: Collection[str]) -> None:
    """Print the secret, and how many words would have given the same answer to every guess."""

    def board(word: str) -> list[str]:
        return [letter if letter in guesses else "_" for letter in word]

    shown = board(secret)
    possible = sum(board(word) == shown for word in wordList if len(word) == len(secret))
    print(f"Secret: {secret}   possible words: {possible}")


def printTopFamilies(families: Mapping[Any, Collection[str] | int], top: int = 5) -> None:
    """Print the families with the most words. A key may be a pattern, or a tuple of places."""
    _printTop([(_spaced(key), words) for key, words in dict(families).items()], top)


def printTopLetters(coverage: Mapping[str, Collection[str] | int], top: int = 5) -> None:
    """Print the letters in the most words. Each letter maps to its words, or to their number."""
    _printTop([(str(key), words) for key, words in dict(coverage).items()], top)


def _spaced(key: object) -> str:
    return " ".join(map(str, key)) if key and isinstance(key, Iterable) else str(key)


def _size(words: Collection[str] | int) -> int:
    return words if isinstance(words, int) else len(words)


def _printTop(rows: list[tuple[str, Collection[str] | int]], top: int) -> None:
    for key, value in sorted(rows, key=lambda row: (-_size(row[1]), row[0]))[:top]:
        words = [] if isinstance(value, int) else sorted(value)
        more = ["..."] if len(words) > _WORDS_SHOWN else []
        print(f"  {key} {_size(value):6} ", *words[:_WORDS_SHOWN], *more)
