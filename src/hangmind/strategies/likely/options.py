"""What one word of a board could be, taken alone. `chain` then allows for its neighbours."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from hangmind.game.alphabet import BLANK
from hangmind.game.patterns import shape_of
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies.likely import compounds
from hangmind.strategies.likely.arrays import LEAST, Codes, codes_of, holds, shares_of
from hangmind.strategies.ngram import spellings
from hangmind.words import bundled, pairs
from hangmind.words.pairs import Floats, Ints

# Tuned on the lists of public Hangman games, and on game-show puzzles, titles and sayings.
_UNLISTED_WORD = 0.05
"""The chance that a secret of one word is in no list. Compounds come on top of it."""
_UNLISTED_IN_PHRASE = 0.02
_PICKED_IN_PHRASE = 0.4
"""How far a phrase's words go by how often they are picked, and not by how often they are said."""
# A category holds only the best-known things of its kind, and no grammar at all.
_OUTSIDE_CATEGORY, _OUTSIDE_CATEGORY_IN_PHRASE = 0.25, 0.7


@dataclass(frozen=True)
class Options:
    """The listed words that fit a pattern.

    From `chances` on, each array has one more row, for all other words.
    """

    vocabulary: Vocabulary
    pattern: str
    words: NDArray[np.object_]
    """In true spelling."""
    blanks: Codes
    """What each has in the blanks."""
    chances: Floats
    """That a word of this shape is each of them."""
    holds: NDArray[np.float32]
    """A column for each untried letter: 1 or 0, and in the last row the chance of holding it."""
    numbers: Ints | None = None
    """In the list's pairs, if they apply."""
    shape_share: float = 1.0
    """With pairs: how much of running speech has this shape."""


class _Table:
    """The listed words of one shape, as arrays."""

    def __init__(self, vocabulary: Vocabulary, shape: str) -> None:
        self._name = vocabulary.name
        self.keys = vocabulary.candidates(shape).word_index.words
        self.listed = frozenset(self.keys)
        self.codes = codes_of(self.keys, len(shape))
        spelled = [*map(vocabulary.spell, self.keys)]
        self.words = np.array(spelled, object)
        self.picked = shares_of(spelled, vocabulary.weights)

    @cached_property
    def spoken(self) -> tuple[Ints, Floats, float] | None:
        """Each word's number in the pairs and its chance in a phrase; and the shape's share."""
        if (known := pairs.load(self._name)) is None:
            return None
        numbers = known.numbers(self.keys)
        shares = known.shares[numbers]
        total = max(shares.sum(), known.shares[known.unknown])
        mixed = _PICKED_IN_PHRASE * self.picked + (1 - _PICKED_IN_PHRASE) * shares / total
        return np.append(numbers, known.unknown), mixed, total

    def fitting(self, pattern: str, untried: str) -> Ints:
        """The rows of the words that show `pattern`, with only untried letters in its blanks."""
        rows = np.arange(len(self.keys))
        for place, shown in enumerate(pattern):
            if shown != BLANK:
                rows = rows[self.codes[rows, place] == ord(shown)]
        hides_tried_letter = holds(_blanks(self.codes[rows], pattern), untried)[:, -1]
        return rows[~hides_tried_letter]


_tables: WeakKeyDictionary[Vocabulary, dict[str, _Table]] = WeakKeyDictionary()


def _table(vocabulary: Vocabulary, shape: str) -> _Table:
    tables = _tables.setdefault(vocabulary, {})
    if shape in tables:
        return tables[shape]
    table = _Table(vocabulary, shape)
    # Only the shapes that the list has are kept. A server is asked about any number of others.
    return tables.setdefault(shape, table) if table.keys else table


def is_listed(vocabulary: Vocabulary, pattern: str, untried: str) -> bool:
    """Does a word fit, of the list or of the wider one that stands behind it?"""
    if len(_table(vocabulary, shape_of(pattern)).fitting(pattern, untried)):
        return True
    wider = _wider(vocabulary)
    return wider is not None and is_listed(wider, pattern, untried)


def options(
    vocabulary: Vocabulary,
    pattern: str,
    untried: str,
    *,
    in_phrase: bool = False,
    only_listed: bool = False,
    ruled_out: Collection[str] = (),
) -> Options:
    """If no word of a category fits, these are the options of the wider list."""
    table = _table(vocabulary, shape_of(pattern))
    rows = table.fitting(pattern, untried)
    if ruled_out:
        rows = rows[[table.keys[row] not in ruled_out for row in rows.tolist()]]

    # `rest` stands for all the words that the list lacks, and `share` is their part of the chance.
    if rows.size and (only_listed or BLANK not in pattern):
        share, rest = 0.0, _merged(np.ones(1), np.zeros((1, len(untried))))
    elif wider := _wider(vocabulary):
        taken = table.listed.union(ruled_out)
        outside = options(wider, pattern, untried, in_phrase=in_phrase, ruled_out=taken)
        if not rows.size:
            return outside
        share = _OUTSIDE_CATEGORY_IN_PHRASE if in_phrase else _OUTSIDE_CATEGORY
        rest = _merged(outside.chances, outside.holds)
    else:
        share, rest = _unlisted(vocabulary, pattern, untried, table.listed, ruled_out, in_phrase)

    rest_chance, rest_holds = rest
    numbers, chances, shape_share = None, table.picked, 1.0
    if in_phrase and table.spoken:
        numbers, chances, shape_share = table.spoken
    blanks = _blanks(table.codes[rows], pattern)
    return Options(
        vocabulary,
        pattern,
        words=table.words[rows],
        blanks=blanks,
        chances=np.append((1 - share) * chances[rows], share * rest_chance),
        holds=np.vstack([holds(blanks, untried)[:, :-1], rest_holds], dtype=np.float32),
        numbers=None if numbers is None else numbers[np.append(rows, -1)],
        shape_share=shape_share,
    )


def _wider(vocabulary: Vocabulary) -> Vocabulary | None:
    """For a bundled category, its language's list for solving, which the secret may be in too."""
    entry = bundled.catalogue().get(vocabulary.name)
    if entry is None or entry.kind != "category":
        return None
    name = bundled.solving_list(entry.language)
    return bundled.load(name, strict_accents=vocabulary.alphabet.strict) if name else None


def _unlisted(
    vocabulary: Vocabulary,
    pattern: str,
    untried: str,
    listed: Collection[str],
    ruled_out: Collection[str],
    in_phrase: bool,
) -> tuple[float, tuple[float, Floats]]:
    """The share of secrets that the list lacks, and those of them that fit, as one option."""
    share = _UNLISTED_IN_PHRASE if in_phrase else _UNLISTED_WORD
    spelled = _spelled(vocabulary, pattern, untried, listed, ruled_out)
    if not (odds := compounds.odds(vocabulary, len(pattern))):
        return share, spelled
    coined = compounds.fitting(vocabulary, pattern, untried, ruled_out)
    chances, held = zip(spelled, coined, strict=True)
    rest = _merged(np.array(chances) * [1, odds] / (1 + odds), np.array(held))
    return share * (1 + odds) / (1 + share * odds), rest


def _spelled(
    vocabulary: Vocabulary, pattern: str, untried: str, *taken: Collection[str]
) -> tuple[float, Floats]:
    """The unlisted ways to spell the word, less those `taken`, merged into one option."""
    found = spellings(vocabulary, pattern, untried) if BLANK in pattern else {pattern: 1.0}
    for words in taken:
        found = {word: chance for word, chance in found.items() if word not in words}
    held = holds(_blanks(codes_of(found, len(pattern)), pattern), untried)[:, :-1]
    return _merged(np.maximum([*found.values()], LEAST), held)


def _merged(chances: Floats, held: NDArray[np.floating | np.bool_]) -> tuple[float, Floats]:
    """Several options as one: their chance, and the chance that it holds each letter."""
    total = max(chances.sum(), LEAST)
    return total, np.einsum("w,wl->l", chances / total, held.astype(float))


def _blanks(codes: Codes, pattern: str) -> Codes:
    return codes[:, [shown == BLANK for shown in pattern]]
