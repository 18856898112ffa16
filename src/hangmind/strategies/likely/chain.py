"""A phrase as a chain of words, in which each word's chance depends on the one before it.

After word `a` comes word `b` with the chance `pair(a, b) + (1 - paired(a)) * chance(b)`. Few pairs
are known, so summing over every phrase (the forward-backward algorithm) takes time by the number of
words and known pairs, and not by their product.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from hangmind.strategies.likely.options import Options
from hangmind.words import pairs
from hangmind.words.pairs import Floats, Ints

# How far the pairs are trusted. They come from conversation, where sentences start with other
# words than puzzles do, so they count for little at the first word.
_TRUST, _TRUST_AT_START = 0.9, 0.1
# A spoken "and" often opens a clause, which `&` seldom does. And what `&` joins is also said with
# nothing between, as in "salt, pepper and oil". Both were tuned on game-show puzzles.
_TRUST_AFTER_AND, _TRUST_ACROSS_AND = 0.5, 0.1
_BEAM = 20

AND = "&"


@dataclass(frozen=True)
class _Link:
    """From each option of one word to each option of the next."""

    free: Floats
    """For each first option, the chance that what follows takes no notice of it."""
    chances: Floats
    """For each second option, its chance then."""
    first: Ints
    second: Ints
    pair_chances: Floats

    def forward(self, before: Floats) -> Floats:
        paired = np.bincount(self.second, before[self.first] * self.pair_chances, len(self.chances))
        return np.asarray(paired + (before * self.free).sum() * self.chances)

    def backward(self, after: Floats) -> Floats:
        """`after` has a row for each second option, and any number of columns."""
        before = np.outer(self.free, np.einsum("w,wl->l", self.chances, after))
        starts = np.flatnonzero(np.diff(self.first, prepend=-1))
        paired = np.add.reduceat(after[self.second] * self.pair_chances[:, None], starts)
        before[self.first[starts]] += paired
        return before

    def following(self, option: int) -> Floats:
        chances = self.free[option] * self.chances
        known = slice(*self.first.searchsorted([option, option + 1]))
        chances[self.second[known]] += self.pair_chances[known]
        return np.asarray(chances)


def _pairs(word: Options) -> pairs.Pairs | None:
    """A word that stands alone has no numbers, and does not wait for the pairs to load."""
    return None if word.numbers is None else pairs.load(word.vocabulary.name)


def _link(left: Options, right: Options, trust: float) -> _Link:
    known = _pairs(left)
    if not trust or left.numbers is None or right.numbers is None or known is None:
        none = np.zeros(0, np.intp)
        return _Link(np.ones(len(left.chances)), right.chances, none, none, np.zeros(0))
    first, second, chances = known.between(left.numbers, right.numbers)
    free = 1 - trust * known.paired[left.numbers]
    return _Link(free, right.shape_share * right.chances, first, second, trust * chances)


def _link_across_and(left: Options, right: Options, trust: float) -> _Link:
    """`&` is the word *and* to both neighbours. `trust` is for the step from `left` to it."""
    word = _unseen("and", beside=right if left.numbers is None else left)
    into = _link(left, word, trust).backward(np.ones((1, 1))).ravel()
    onward = _link(word, right, _TRUST_AFTER_AND).following(0)
    direct = _link(left, right, _TRUST_ACROSS_AND)
    pair_chances = into[direct.first] * direct.pair_chances
    return _Link(into * direct.free, onward, direct.first, direct.second, pair_chances)


def _unseen(key: str, beside: Options) -> Options:
    """A word of the pairs that has no letters on the board."""
    known = _pairs(beside)
    numbers = known.numbers([key]) if known else None
    share = known.shares[numbers].item() if known else 1.0
    holds = np.zeros((1, beside.holds.shape[1]), np.float32)
    words, blanks = beside.words[:0], beside.blanks[:0]
    return Options(beside.vocabulary, "", words, blanks, np.ones(1), holds, numbers, share)


class Chain:
    """`gaps` is what the board shows before each word, and after the last."""

    def __init__(self, words: Sequence[Options], gaps: Sequence[str]) -> None:
        self._words = words
        padded = [_unseen(pairs.EDGE, words[0]), *words, _unseen(pairs.EDGE, words[-1])]
        # Punctuation parts a word from the one before it.
        inner = (_TRUST if gap.partition(AND)[0] in " -" else 0.0 for gap in gaps[1:-1])
        trusts = [_TRUST_AT_START, *inner, _TRUST]
        self._links = [
            (_link_across_and if AND in gap else _link)(left, right, trust)
            for (left, right), gap, trust in zip(pairwise(padded), gaps, trusts, strict=True)
        ]

        # Column 0 sums over every ending; each other column, over those that lack one letter.
        endings = np.ones((1, 1 + words[0].holds.shape[1]))
        self._endings: list[Floats] = []
        for word, link in zip(reversed(words), reversed(self._links), strict=False):
            endings = link.backward(endings)
            endings /= endings[:, 0].max()
            self._endings.insert(0, endings[:, 0].copy())
            endings[:, 1:] *= 1 - word.holds
        [totals] = self._links[0].backward(endings)
        self.letters: Floats = (1 - totals[1:] / totals[0]).clip(0, 1)
        """For each untried letter, the chance that some word holds it."""

    @cached_property
    def probabilities(self) -> list[Floats]:
        """For each word, of each of its options, given the whole board."""
        found, beginnings = [], np.ones(1)
        for link, endings in zip(self._links, self._endings, strict=False):
            beginnings = _normalised(link.forward(beginnings))
            found.append(_normalised(beginnings * endings))
        return found

    def likeliest(self, count: int) -> list[tuple[tuple[int, ...], float]]:
        """Whole phrases, as an option of each word, with their probabilities.

        A beam search, in which each beginning is ranked by its exact probability. A word is left
        unlisted only if no listed one fits it.
        """
        beam: list[tuple[int, ...]] = [()]
        chances = np.ones(1)
        for word, link, endings in zip(self._words, self._links, self._endings, strict=False):
            width = len(word.words) or 1
            nexts = (link.following(phrase[-1] if phrase else 0) * endings for phrase in beam)
            chances = (chances[:, None] * [_normalised(each)[:width] for each in nexts]).ravel()
            best = np.argpartition(-chances, min(_BEAM, len(chances)) - 1)[:_BEAM]
            best = best[np.lexsort((best, -chances[best]))]
            beam = [(*beam[cell // width], cell % width) for cell in best.tolist()]
            chances = chances[best]
        return [*zip(beam, chances.tolist(), strict=True)][:count]


def _normalised(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum())
