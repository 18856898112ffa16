"""Many words of one length, as arrays."""

from collections.abc import Collection, Mapping
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from hangmind.words.pairs import Floats

LEAST = 1e-100
"""A chance that stands for none, so that there is always something to divide by."""

Codes = NDArray[np.uint32]
"""Keys as code points, with a row for each word."""


def codes_of(words: Collection[str], length: int) -> Codes:
    return np.array([*words], f"U{length}").view(np.uint32).reshape(len(words), length)


def shares_of(words: Collection[str], weights: Mapping[str, float]) -> Floats:
    """Each word's part of their whole weight."""
    found = np.fromiter(map(weights.get, words, repeat(1.0)), float)
    found = np.maximum(found / (found.max(initial=0) or 1), LEAST)
    return np.asarray(found / found.sum())


def holds(codes: Codes, untried: str) -> NDArray[np.bool_]:
    """Which untried letters each row has; and last, whether it has any other."""
    letters = [*map(ord, untried)]
    column = np.full(max(letters, default=0) + 2, len(letters))
    column[letters] = np.arange(len(letters))
    found = np.zeros((len(codes), len(letters) + 1), np.bool_)
    np.put_along_axis(found, column.take(codes, mode="clip"), True, axis=1)
    return found
