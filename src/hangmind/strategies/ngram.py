"""Guessing words that no list holds, from how the listed words are spelled.

A letter n-gram model, smoothed in the manner of Kneser and Ney, says which letter may follow
which. The likely ways to fill the blanks are drawn from it, and they vote for their letters.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable
from threading import Lock
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from hangmind.game.alphabet import BLANK
from hangmind.game.patterns import places_of, shape_of
from hangmind.game.position import Position
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies.base import Player

# Tuned on the tenth of ENABLE whose CRC-32 ends in 1; docs/measurements.md has another tenth.
_LONGEST_CONTEXT = 7
_DISCOUNT = 0.7
_PRIOR = 0.1
_SPELLINGS = 1000

# These bound the time and the memory that learning takes, whatever the list.
_MOST_CELLS = 12_000_000
_MOST_LETTERS = 100

_EDGE, _RARE = 0, 1
"""Two symbols that are no letter: the start or end of a word, and any letter that has none."""

_Ints = NDArray[np.int32]
_Floats = NDArray[np.float32]


class _Lesson(NamedTuple):
    """How a model learns from a list."""

    most_characters: int
    fewest_sightings: int
    """Of a context, for it to be learned."""
    trust: float
    """The power to which a context's evidence is raised."""


_THOROUGH = _Lesson(2_500_000, 2, 1)
# For the words that even a list for solving lacks, which are seldom like those that it holds. With
# this trust, their letters are there about as often as the chances say.
_QUICK = _Lesson(125_000, 3, 0.65)


class NgramPlayer(Player):
    """Guesses the letter that a word spelled like the listed ones most likely holds."""

    def guess(self, position: Position) -> str:
        chances = letter_chances(position)
        return max(chances, key=chances.__getitem__)


def letter_chances(position: Position) -> dict[str, float]:
    """For each untried letter, the chance that the secret holds it."""
    model = _model(position.vocabulary, _THOROUGH)
    lacking = np.ones(len(position.untried))
    for part in _words_in(position.pattern, position.vocabulary):
        if BLANK in part:
            lacking *= 1 - model.chances(part, position.untried)
    return dict(zip(position.untried, (1 - lacking).clip(0, 1).tolist(), strict=True))


def spellings(vocabulary: Vocabulary, pattern: str, untried: str) -> dict[str, float]:
    """A sample of the ways to fill one word's blanks, each standing for some chance.

    Together they stand for the chance that a word of this shape fits the pattern at all.
    """
    return _model(vocabulary, _QUICK).spellings(pattern, untried)


def _words_in(text: str, vocabulary: Vocabulary) -> list[str]:
    """The runs of letters and blanks: each word of a phrase is spelled on its own."""
    return re.findall(f"[{BLANK}{vocabulary.alphabet.letters}]+", text)


class _Contexts(NamedTuple):
    """The contexts of one length, a row each."""

    counts: _Floats
    """How often each symbol came next."""
    shorter: _Ints
    """The row, one level down, of the context without its first symbol."""
    longer: _Ints
    """The row, one level up, of the context with each symbol added; -1 if there is none."""


class _Sample(NamedTuple):
    """Likely ways to fill some blanks."""

    choices: NDArray[np.intp]
    """A row for each way: for each blank, the index of its symbol among those allowed."""
    shares: NDArray[np.float64]
    log_chance: float
    """Of all the ways together."""


class _Model:
    """An automaton whose states are contexts: the longest known ending of what has been spelled."""

    def __init__(self, words: Iterable[str], lesson: _Lesson) -> None:
        text = "\n".join(["", *words, ""])
        self._sightings = Counter(text)
        letters = [letter for letter, _ in self._sightings.most_common() if letter != "\n"]
        self._symbols = {c: number for number, c in enumerate(letters[:_MOST_LETTERS], _RARE + 1)}
        table = {ord(letter): self._symbol(letter) for letter in letters} | {ord("\n"): _EDGE}
        symbols = np.frombuffer(text.translate(table).encode("latin-1"), np.uint8)
        levels = _count(symbols, len(self._symbols) + _RARE + 1, lesson.fewest_sightings)
        self._chance, self._next = _automaton(levels)
        if lesson.trust < 1:
            self._chance = _doubted(self._chance, lesson.trust)
        self._log_chances: dict[str, float] = {}

    def _symbol(self, letter: str) -> int:
        return self._symbols.get(letter, _RARE)

    def chances(self, pattern: str, untried: str) -> NDArray[np.float64]:
        """The chance of each untried letter to stand in some blank of this one word."""
        symbols, index = np.unique([self._symbol(c) for c in untried], return_inverse=True)
        choices, weights, _ = self._sample(pattern, symbols)
        holds = np.zeros((len(choices), len(symbols)), np.bool_)
        np.put_along_axis(holds, choices, True, axis=1)
        # Letters that share a symbol share its chance, by how often each was seen.
        seen = np.array([self._sightings[letter] + 0.5 for letter in untried])
        votes = (holds * weights[:, None]).sum(axis=0)
        return np.asarray(seen * (votes / np.bincount(index, seen))[index])

    def spellings(self, pattern: str, untried: str) -> dict[str, float]:
        # A symbol that several rare letters share is spelled with the commonest of them.
        letters = {self._symbol(c): c for c in sorted(untried, key=self._sightings.__getitem__)}
        choices, shares, log_chance = self._sample(pattern, np.array([*letters]))
        characters = np.tile([*pattern], (len(choices), 1))
        characters[:, places_of(BLANK, pattern)] = np.array([*letters.values()])[choices]
        words = characters.view(f"U{len(pattern)}").ravel().tolist()
        if (shape := shape_of(pattern)) not in self._log_chances:
            self._log_chances[shape] = self._sample(shape, np.arange(_RARE, self._width)).log_chance
        chance = math.exp(min(0, log_chance - self._log_chances[shape]))
        return dict(zip(words, (chance * shares).tolist(), strict=True))

    @property
    def _width(self) -> int:
        return int(self._next.shape[1])

    def _sample(self, pattern: str, symbols: NDArray[np.int64]) -> _Sample:
        start, *runs = ([self._symbol(c) for c in run] for run in pattern.split(BLANK))
        runs[-1].append(_EDGE)
        states, weights, log_chance = self._spell(self._next[:1, _EDGE], np.ones(1), start)
        choices = np.zeros((1, len(runs)), np.intp)
        for blank, shown in enumerate(runs):
            cells = (states[:, None] * self._width + symbols).ravel()
            weights = weights.repeat(len(symbols)) * self._chance.take(cells)
            # Weigh the letters shown after the blank first, so that the right spellings are kept.
            states, weights, log_scale = self._spell(self._next.take(cells), weights, shown)
            log_chance += log_scale + math.log(weights.sum())
            kept, weights = _thinned(weights)
            weights /= weights.sum()
            states, choices = states[kept], choices[kept // len(symbols)]
            choices[:, blank] = kept % len(symbols)
        return _Sample(choices, weights, log_chance)

    def _spell(
        self, states: _Ints, weights: NDArray[np.float64], symbols: list[int]
    ) -> tuple[_Ints, NDArray[np.float64], float]:
        """The states and weights after `symbols`, and the log of what the weights were divided by.

        They are scaled at each step, because a long word would make them underflow.
        """
        log_scale = 0.0
        for symbol in symbols:
            cells = states * self._width + symbol
            states, weights = self._next.take(cells), weights * self._chance.take(cells)
            log_scale += math.log(largest := weights.max())
            weights /= largest
        return states, weights, log_scale


def _thinned(weights: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Which spellings to keep, and their new weights: all heavy ones, and a fair share of the rest.

    Evenly spaced marks do the drawing, so the same position always gets the same guess.
    """
    running = weights.cumsum()
    gap = running[-1] / _SPELLINGS
    drawn = running.searchsorted((np.arange(_SPELLINGS) + 0.5) * gap)
    kept = drawn[np.diff(drawn, prepend=-1) > 0]
    return kept, np.maximum(weights[kept] / gap, 1)


def _count(text: NDArray[np.uint8], width: int, fewest_sightings: int) -> list[_Contexts]:
    """The contexts that recur in `text`, level by level from the empty one."""
    levels: list[_Contexts] = []
    places = np.arange(len(text), dtype=np.int32)
    rows, shorter = np.zeros_like(places), np.zeros(1, np.int32)
    room = _MOST_CELLS // width
    while len(shorter):
        cells = rows * width + text.take(places, mode="clip")
        counts = np.bincount(cells, minlength=len(shorter) * width).reshape(-1, width)
        recurs = counts >= fewest_sightings
        recurs[:, _EDGE] = not levels  # a context may open with an edge, but never spans one
        room -= len(shorter)
        if len(levels) == _LONGEST_CONTEXT or recurs.sum() > room:
            recurs[:] = False
        row, symbol = recurs.nonzero()
        longer = np.full(counts.shape, -1, np.int32)
        longer[row, symbol] = np.arange(len(row))
        links = levels[-1].longer[shorter[row], symbol] if levels else np.zeros(len(row), np.int32)
        levels.append(_Contexts(counts.astype(np.float32), shorter, longer))
        rows, shorter = longer.take(cells), links
        places, rows = places[rows >= 0] + 1, rows[rows >= 0]
    return levels


def _automaton(levels: list[_Contexts]) -> tuple[_Floats, _Ints]:
    """For each context and symbol, the chance that it comes next, and the context that follows."""
    width = levels[0].counts.shape[1]
    chances, nexts = [np.full((1, width), 1 / width, np.float32)], [np.zeros((1, width), np.int32)]
    above = 0
    for level, higher in zip(levels, [*levels[1:], None], strict=True):
        counts = level.counts - _explained(higher, level.counts.shape) if higher else level.counts
        kept = np.maximum(counts - _DISCOUNT, 0)
        total = counts.sum(axis=1, keepdims=True) + _PRIOR
        spare = total - kept.sum(axis=1, keepdims=True)
        chances.append((kept + spare * chances[-1][level.shorter]) / total)
        above += len(counts)
        nexts.append(np.where(level.longer < 0, nexts[-1][level.shorter], level.longer + above))
    return np.concatenate(chances[1:]), np.concatenate(nexts[1:])


def _doubted(chances: _Floats, trust: float) -> _Floats:
    """Each chance, moved toward that after the empty context."""
    # Powers differ by platform in the last bit, so they are taken with bits to spare.
    moved = np.power(chances, trust, dtype=float)
    moved *= np.power(chances[0], 1 - trust, dtype=float)
    moved /= moved.sum(axis=1, keepdims=True)
    return moved.astype(np.float32)


def _explained(level: _Contexts, shape: tuple[int, ...]) -> _Floats:
    """The sightings that shorter contexts should not count, as these longer ones predict them."""
    row, symbol = (level.counts > 1).nonzero()
    explained = np.zeros(shape, np.float32)
    np.add.at(explained, (level.shorter[row], symbol), level.counts[row, symbol] - 1)
    return explained


_models: WeakKeyDictionary[Vocabulary, dict[_Lesson, _Model]] = WeakKeyDictionary()
_learning = Lock()


def _model(vocabulary: Vocabulary, lesson: _Lesson) -> _Model:
    with _learning:
        models = _models.setdefault(vocabulary, {})
        if lesson not in models:
            models[lesson] = _Model(_words_to_learn(vocabulary, lesson.most_characters), lesson)
        return models[lesson]


def _words_to_learn(vocabulary: Vocabulary, most_characters: int) -> list[str]:
    """The distinct words to learn from: all of them, or an even sample of a huge list."""
    step = 1 + sum(map(len, vocabulary.words)) // most_characters
    text = vocabulary.alphabet.keys("\n".join(vocabulary.words[::step]))
    return sorted(set(_words_in(text, vocabulary)))
