"""The words of one shape, as the arrays that the kernel reads."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from hangmind.game.alphabet import is_letter
from hangmind.game.candidates import Candidates
from hangmind.solver.layout import CLIQUE_SIZE_SHIFT
from hangmind.solver.search import MOST_LETTERS

Numbers = NDArray[np.int64]
Spellings = NDArray[np.uint8]
"""For each place that holds letters, a row with the number of each word's letter there."""
Flags = NDArray[np.bool_]

_MOST_FAMILY_NUMBERS = 1 << 16


class Index:
    """Words are renumbered so that each clique is a run, the largest first.

    A clique is a set of words that differ in one place only, each by a letter that it holds
    nowhere else: *bill*, *fill*, *hill*, but not *lill*.
    """

    def __init__(self, words: Sequence[str], alphabet: str, weights: Numbers | None = None) -> None:
        """`alphabet` has the letters of `words`, in the order that settles ties between them.

        With `weights`, the heaviest words of a clique come first.
        """
        self.alphabet = alphabet
        spellings = _spell(words, alphabet)
        order, self.cliques = _by_clique(spellings, weights)
        self.numbers = np.empty_like(order)
        """For each of `words`, its number here."""
        self.numbers[order] = np.arange(len(order))
        spellings = spellings.take(order, axis=1)
        self.letters = np.bitwise_or.reduce(np.int64(1) << spellings, axis=0)
        self.families, self.family_count = _number_families(spellings, len(alphabet))
        self.fields: dict[str, int] = {
            "word_count": len(words),
            "alphabet_size": len(alphabet),
            "places": len(spellings),
            "letters": self.letters.ctypes.data,
            "cliques": self.cliques.ctypes.data,
            "families": self.families.ctypes.data,
        }
        """Its part of a `layout.SearchRecord`."""
        if weights is not None:
            self.weights = weights[order]
            self.fields["weights"] = self.weights.ctypes.data


def flags_of(candidates: Candidates) -> Flags:
    """For each word of their `WordIndex`, whether it is among the candidates."""
    packed = candidates.bits.to_bytes(len(candidates.word_index.words) // 8 + 1, "little")
    return np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little").view(np.bool_)


def _spell(words: Sequence[str], alphabet: str) -> Spellings:
    text = np.frombuffer("".join(words).encode("utf-32-le", "surrogatepass"), np.uint32)
    numbers = np.zeros(max(int(text.max()), *map(ord, alphabet)) + 1, np.uint8)
    for number, letter in enumerate(alphabet):
        numbers[ord(letter)] = number
    lettered = [is_letter(character) for character in words[0]]
    spellings: Spellings = numbers.take(text).reshape(len(words), -1).T[lettered]
    return spellings


def _held_once(spellings: Spellings) -> Flags:
    """For each place of each word, whether the letter there stands nowhere else in the word."""
    return np.array([(spellings == place).sum(axis=0, dtype=np.int16) == 1 for place in spellings])


def _number_families(spellings: Spellings, letters: int) -> tuple[NDArray[np.int32], int]:
    """For each letter and word, a number that is the same just when the letter's places are."""
    count = spellings.shape[1]
    families, span, everyone = np.zeros(letters * count, np.int32), 1, np.arange(count)
    for place in spellings:
        if span >= _MOST_FAMILY_NUMBERS:
            used = np.bincount(families) > 0
            families, span = (np.cumsum(used, dtype=np.int32) - 1)[families], int(used.sum())
        np.add.at(families, place * np.int64(count) + everyone, np.int32(span))
        span *= 2
    return families, span


def _by_clique(spellings: Spellings, weights: Numbers | None) -> tuple[Numbers, Numbers]:
    """An order of the words, and in that order the size and number of each one's clique."""
    places, heads = _largest_cliques(spellings)
    everyone = np.arange(len(heads))
    # Hashes found the cliques. A word that only seems to belong stands alone.
    differences = spellings != spellings.take(heads, axis=1)
    differences[places, everyone] = False
    belongs = ~differences.any(axis=0) & (places >= 0)
    cliques = np.where(belongs, heads * len(spellings) + places, -1 - everyone)
    _, cliques, sizes = np.unique(cliques, return_inverse=True, return_counts=True)
    # The rarest letters come first in a clique, as they make the most telling witness.
    frequency = np.bincount(spellings.ravel())[spellings[places, everyone]]
    order = np.lexsort((frequency if weights is None else -weights, cliques, -sizes[cliques]))
    return order, (sizes[cliques] << CLIQUE_SIZE_SHIFT | cliques)[order]


def _largest_cliques(spellings: Spellings) -> tuple[Numbers, Numbers]:
    """For each word, the place in which its largest clique varies, and a word of that clique.

    The place is -1 for a word that is in no clique.
    """
    count = spellings.shape[1]
    terms = [
        salts.take(place) for salts, place in zip(_salts(len(spellings)), spellings, strict=True)
    ]
    hashes = sum(terms)
    largest, places, heads = np.ones(count, np.int64), np.full(count, -1), np.arange(count)
    for place, once in enumerate(_held_once(spellings)):
        words = np.flatnonzero(once)
        rest = (hashes - terms[place])[words]
        order = np.argsort(rest)
        words, rest = words[order], rest[order]
        starts = np.flatnonzero(np.diff(rest, prepend=rest[:1] - 1))
        lengths = np.diff(starts, append=len(words))
        sizes, firsts = np.repeat(lengths, lengths), np.repeat(words[starts], lengths)
        better = sizes > largest[words]
        words = words[better]
        largest[words], places[words], heads[words] = sizes[better], place, firsts[better]
    return places, heads


def _salts(places: int) -> Numbers:
    """A random number for each letter in each place."""
    noise = Random(0).randbytes(8 * MOST_LETTERS * places)
    return np.frombuffer(noise, np.int64).reshape(places, MOST_LETTERS)
