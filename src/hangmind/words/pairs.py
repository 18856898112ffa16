"""Which word tends to follow which, for the bundled lists that know it.

Only the English file has any pairs. The others just tell how often each word is said.

A file holds these arrays. A chance is stored as one byte, `-STEPS * log(chance)`.

- `words`: the keys in UTF-8, a line each. The first is `EDGE`.
- `shares`: how much of running speech each word makes up.
- `counts`: how many pairs each word opens. The pairs are in the order of their first words.
- `gaps`: for each pair, the number of its second word less that of the pair before.
- `chances`: for each pair, that its second word comes next after its first.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

EDGE = ""
"""The word that stands before and after a phrase."""
STEPS = 4

_FOLDER = Path(__file__).with_name("data") / "pairs"
PAIRED = frozenset({"de-all", "en-all", "es-all", "nl-all", "ru-all"})

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]


class Pairs:
    """Words go by number. The last number stands for every word that the file lacks."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as arrays:
            words = arrays["words"].tobytes().decode().split("\n")
            self._numbers = dict(zip(words, range(len(words)), strict=True))
            chance_of = np.exp(np.arange(256) / -STEPS)
            shares = chance_of[arrays["shares"]]
            self.shares: Floats = np.append(shares, shares.min())
            self._counts = np.append(arrays["counts"].astype(np.intp), 0)
            self._starts = self._counts.cumsum() - self._counts
            self._second = arrays["gaps"].cumsum(dtype=np.int32)
            self._chances = chance_of[arrays["chances"]]
        self.unknown = len(words)
        opener = np.arange(len(self._counts)).repeat(self._counts)
        self.paired: Floats = np.bincount(opener, self._chances, len(self._counts)).clip(max=1)
        """For each word, the chance that what follows makes one of the pairs."""

    def numbers(self, words: Iterable[str]) -> Ints:
        return np.array([self._numbers.get(word, self.unknown) for word in words], np.intp)

    def between(self, first: Ints, second: Ints) -> tuple[Ints, Ints, Floats]:
        """The pairs of one of `first` and one of `second`: its index in each, and its chance."""
        counts = self._counts[first]
        left = np.arange(len(first)).repeat(counts)
        pairs = np.arange(len(left)) + (self._starts[first] - counts.cumsum() + counts)[left]
        index = np.full(self.unknown + 1, -1)
        index[second] = np.arange(len(second))
        right = index[self._second[pairs]]
        found = np.flatnonzero(right >= 0)
        return left[found], right[found], self._chances[pairs[found]]


@cache
def load(name: str) -> Pairs | None:
    """The pairs of the bundled list of this name, if it has any."""
    return Pairs(_FOLDER / f"{name}.npz") if name in PAIRED else None
