"""Words that no list holds because anyone may coin them from listed ones: Kanone, n, Kugel.

There are too many to write out, so they are summed over, place by place along the board.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from hangmind.game.alphabet import BLANK
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies.likely.arrays import Codes, codes_of, holds, shares_of
from hangmind.words.pairs import Floats

_LINKS = {
    "de": ({"s": 0.3, "n": 0.15, "e": 0.05}, {"en": 0.1, "er": 0.03, "es": 0.02}),
    "nl": ({"s": 0.2, "e": 0.05}, {"en": 0.15}),
}
"""For each language that joins its words: the links of one letter and of two, with their odds."""

# Tuned on the lists of public German games.
_POWER = 0.6
"""A word's chance to be a part goes by its weight to this power."""
_ANOTHER = 0.01
"""What each further part does to a compound's chance."""
_SHORTEST_PART, _LONGEST_PART = 3, 12
_GROWTH = 0.11
"""How quickly compounds take over as secrets get longer."""

_LONGEST = 63
"""The places of a word must fit in one integer."""


def odds(vocabulary: Vocabulary, length: int) -> float:
    """How many unlisted secrets of this length are compounds, for each that is none."""
    if vocabulary.alphabet.language.code not in _LINKS or length > _LONGEST:
        return 0
    return _GROWTH * max(0, length - 2 * _SHORTEST_PART) ** 2


def fitting(
    vocabulary: Vocabulary, pattern: str, untried: str, ruled_out: Collection[str]
) -> tuple[float, Floats]:
    """The chance that a compound of this length fits, and that it then holds each letter."""
    sums = _sums(vocabulary, pattern, untried)
    for word in ruled_out:
        if "".join(BLANK if c in untried else c for c in word) == pattern:
            sums -= _sums(vocabulary, word, "") * [1, *(c not in word for c in untried)]
    chance = max(0, sums[0])
    return chance, (1 - sums[1:] / (chance or 1)).clip(0, 1)


def _sums(vocabulary: Vocabulary, pattern: str, untried: str) -> Floats:
    """The chance that a compound of this length fits; then, that it also lacks each letter."""
    words = _words.get(vocabulary) or _words.setdefault(vocabulary, _Words(vocabulary))
    lengths = range(_SHORTEST_PART, min(_LONGEST_PART, len(pattern) - _SHORTEST_PART) + 1)
    parts = _spans(map(words.of_length, lengths), pattern, untried)
    links = (
        _Pieces(codes_of(each, size), np.array([*each.values()]))
        for size, each in enumerate(_LINKS[vocabulary.alphabet.language.code], 1)
    )
    joints = _spans(links, pattern, untried)
    # By place: all the ways for a part to end there, and for the next to start there.
    ends, starts = np.zeros((2, *parts.shape[1:]))
    starts[0] = 1
    for place in range(1, len(pattern) + 1):
        ends[place] = (starts * parts[:, place]).sum(axis=0)
        starts[place] = _ANOTHER * (ends[place] + (ends * joints[:, place]).sum(axis=0))
    return np.asarray(ends[-1, 1:] / (ends[-1, 0] or 1))


class _Pieces(NamedTuple):
    """Words or links of one length."""

    codes: Codes
    chances: Floats


def _spans(groups: Iterable[_Pieces], pattern: str, untried: str) -> Floats:
    """By start and end on the board, the chances of the pieces that could stand there.

    First comes that of them all, then of those that fit, then of those that lack each letter too.
    """
    # For each code point, the bitset of the places where it may stand. The last is for all others.
    allowed = np.zeros(max(map(ord, pattern + untried)) + 2, np.int64)
    for place, shown in enumerate(pattern):
        allowed[[*map(ord, untried if shown == BLANK else shown)]] |= 1 << place
    spans = np.zeros((len(pattern) + 1, len(pattern) + 1, 2 + len(untried)))
    for codes, chances in groups:
        size = codes.shape[1]
        fits = np.full(len(codes), -1, np.int64)  # the bitset of the places where each can start
        for offset, column in enumerate(codes.T):
            fits &= allowed.take(column, mode="clip") >> offset
        rows, starts = np.flatnonzero(fits), np.arange(len(pattern) - size + 1)
        # Pieces that can start in the same places are added up first. On a blank board all can.
        bitsets, alike = np.unique(fits[rows], return_inverse=True)
        lacks, weights = ~holds(codes[rows], untried).T[:-1].copy(), chances[rows]
        sums = [np.bincount(alike, weights * each, len(bitsets)) for each in (1, *lacks)]
        can_start = bitsets >> starts[:, None] & 1
        spans[starts, starts + size, 0] = chances.sum()
        spans[starts, starts + size, 1:] = np.einsum("sb,lb->sl", can_start, sums)
    return spans


class _Words:
    """A list's words as pieces. Those of a length are prepared when a board first has room."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._alphabet, self._words = vocabulary.alphabet, np.array(vocabulary.words, object)
        self._chances = shares_of(vocabulary.words, vocabulary.weights) ** _POWER
        self._lengths = np.fromiter(map(len, vocabulary.words), np.intp)
        self._prepared: dict[int, _Pieces] = {}

    def of_length(self, length: int) -> _Pieces:
        if length not in self._prepared:
            rows = self._lengths == length
            keys = self._alphabet.keys("\n".join(["", *self._words[rows]])).split("\n")[1:]
            chances = self._chances[rows]
            self._prepared[length] = _Pieces(codes_of(keys, length), chances / chances.sum())
        return self._prepared[length]


_words: WeakKeyDictionary[Vocabulary, _Words] = WeakKeyDictionary()
