"""The best words to pick, and the executioner that never cheats but draws its word from them.

tools/mixes.py solves the bundled lists in advance. Any other list gets a rough mix on the spot,
with the standard library alone.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from heapq import nsmallest
from pathlib import Path
from typing import Any, NamedTuple

from hangmind.game.candidates import Candidates
from hangmind.game.position import DEFAULT_LIVES
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies.simple import SimpleExecutioner
from hangmind.words import bundled

MIXES = Path(__file__).with_name("mixes")

_LEAST_LEFT = 0.25
"""Once less than this share of a bundled mix is left in the list, a rough mix does better."""
_ROUGH_WORDS = 1200
_ROUGH_ROUNDS = 12


class Picks(NamedTuple):
    """A guesser with `lives` wins at most `upper` against these, and `lower` against any mix."""

    words: dict[str, float]
    """The probability of each key, likeliest first."""
    lives: int = DEFAULT_LIVES
    lower: float = 0.0
    upper: float = 1.0


class CunningExecutioner(SimpleExecutioner):
    """Draws one word from the hardest mix known, and keeps it."""

    def open(self, length: int | None) -> str:
        if self.secret is None:
            words = best_picks(self.vocabulary, length or self.vocabulary.commonest_length()).words
            (self._keys,) = self.rng.choices(list(words), list(words.values()))
            self.secret = self.vocabulary.spell(self._keys)
        return super().open(length)


@lru_cache(maxsize=32)
def best_picks(vocabulary: Vocabulary, length: int) -> Picks:
    """The hardest mix known of the words of this length. There must be some."""
    commonest_shape = next(iter(vocabulary.shapes(length).values()))
    return _bundled_picks(vocabulary, length) or Picks(_shares(_rough_weights(commonest_shape)))


def _bundled_picks(vocabulary: Vocabulary, length: int) -> Picks | None:
    mix = _stored(vocabulary.name).get(str(length)) if vocabulary.edition else None
    if not mix:
        return None
    listed, keys = set(vocabulary.listed(length)), vocabulary.alphabet.keys
    weights = {keys(word): weight for word, weight in mix["words"].items() if keys(word) in listed}
    left = sum(weights.values()) / sum(mix["words"].values())
    if left < _LEAST_LEFT:
        return None
    if vocabulary.alphabet.strict:  # the bounds are for a game with other letters
        return Picks(_shares(weights), mix["lives"])
    # The lower bound was proven for the words of one edition, and says nothing of another's.
    lower = mix["lower"] if mix["edition"] == vocabulary.edition else 0.0
    return Picks(_shares(weights), mix["lives"], lower, min(1.0, mix["upper"] / left))


@cache
def _stored(name: str) -> Any:
    with suppress(FileNotFoundError):
        if name in bundled.catalogue():
            return json.loads((MIXES / f"{name}.json").read_bytes())
    return {}


def _rough_weights(words: Candidates) -> dict[str, float]:
    """Time after time, give more weight to the words that cost a greedy guesser the most."""
    # The hard words are among those with the rarest letters, so only these are looked at.
    holders = Counter(letter for word in words for letter in set(word))
    rarest = nsmallest(_ROUGH_WORDS, words, key=lambda word: sum(holders[c] for c in set(word)))
    shape = words.word_index.shape
    words = Candidates.of(shape, rarest)
    weights = dict.fromkeys(words, 1.0)
    summed = dict.fromkeys(words, 0.0)
    for round_number in range(1, _ROUGH_ROUNDS + 1):
        misses = dict(_greedy_misses(words, weights, shown=set(shape), misses=0))
        most = max(1, *misses.values())
        for word in weights:
            # The costliest words double their weight, and the easy ones hardly gain.
            cost = misses[word] / most
            weights[word] *= 2 ** (cost**3)
        weights = _shares(weights)
        # The weights swing from round to round. Their sum is steady; later rounds count for more.
        for word in summed:
            summed[word] += round_number * weights[word]
    return summed


def _greedy_misses(
    words: Candidates, weights: Mapping[str, float], shown: set[str], misses: int
) -> Iterator[tuple[str, int]]:
    """What each word costs a guesser who always tries the letter with the most weight."""
    if len(words) == 1 or misses == DEFAULT_LIVES:
        yield from ((word, misses) for word in words)
        return
    held: dict[str, float] = defaultdict(float)
    for word in words:
        for letter in set(word) - shown:
            held[letter] += weights[word]
    letter = max(sorted(held), key=held.__getitem__)
    for places, family in words.split(letter).items():
        after = misses if places else misses + 1
        yield from _greedy_misses(family, weights, shown | {letter}, after)


def _shares(weights: Mapping[str, float]) -> dict[str, float]:
    """The weights scaled to add up to 1, largest first."""
    total = sum(weights.values())
    return {key: weights[key] / total for key in sorted(weights, key=lambda key: -weights[key])}
