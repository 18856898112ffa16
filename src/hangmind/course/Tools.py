"""Prints the biggest entries of a strategy's dictionaries, to help with debugging."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

_WORDS_SHOWN = 8


def printTopFamilies(families: Mapping[Sequence[str], Collection[str]], top: int = 5) -> None:
    """Print the patterns with the most words. A pattern is a string or a tuple of characters."""
    _printTop({" ".join(pattern): words for pattern, words in families.items()}, top)


def printTopLetters(coverage: Mapping[str, Collection[str] | int], top: int = 5) -> None:
    """Print the letters in the most words. Each letter maps to its words, or to their number."""
    _printTop(coverage, top)


def _printTop(table: Mapping[str, Collection[str] | int], top: int) -> None:
    sizes = {key: value if isinstance(value, int) else len(value) for key, value in table.items()}
    for key in sorted(table, key=lambda key: (-sizes[key], key))[:top]:
        value = table[key]
        words = [] if isinstance(value, int) else sorted(value)
        more = ["..."] if len(words) > _WORDS_SHOWN else []
        print(f"{key} {sizes[key]:6} ", *words[:_WORDS_SHOWN], *more)
