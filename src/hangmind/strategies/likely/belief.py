"""One probability over everything that the secret could be."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hangmind.game.alphabet import BLANK
from hangmind.game.position import Position
from hangmind.strategies.likely.chain import AND, Chain
from hangmind.strategies.likely.lookahead import best_letter
from hangmind.strategies.likely.options import Options, is_listed, options
from hangmind.strategies.unlisted import word_spans
from hangmind.words.pairs import Floats


class WeighedPart(NamedTuple):
    """One word of the board, or the whole of an entry that the list holds."""

    pattern: str
    words: tuple[str, ...]
    """The listed words that fit, in true spelling and likeliest first."""
    probabilities: tuple[float, ...]
    counts: dict[str, int]
    """How many of them hold each untried letter."""


class Belief:
    """With `listed`, an unlisted secret is thought of only once no listed one fits."""

    def __init__(self, position: Position, listed: bool) -> None:
        self._position = position
        spans = word_spans(position)
        # While listed phrases fit the whole board, only they are considered. The spelling model
        # knows single words, and could not stand in for the phrases that the list lacks.
        whole = bool(position.candidates) and len(spans) > 1
        board, end = position.pattern, len(position.pattern)
        self._spans = [slice(0, end)] if position.candidates else [*_pieces(position, spans)]
        self.is_phrase = not position.candidates and (len(self._spans) > 1 or AND in board)
        """Is the board taken word by word?"""
        self._words = [
            options(
                position.vocabulary,
                board[span],
                position.untried,
                in_phrase=self.is_phrase,
                only_listed=listed or whole,
                ruled_out=[guess for guess in position.misses if len(guess) > 1],
            )
            for span in self._spans
        ]
        edged = [slice(0, 0), *self._spans, slice(end, end)]
        gaps = [board[one.stop : other.start] for one, other in pairwise(edged)]
        self._chain = Chain(self._words, gaps)

    @cached_property
    def letters(self) -> dict[str, float]:
        """For each untried letter, the chance that it is on the board: likeliest first."""
        # Rounded, so that the alphabet settles a tie, and not the order of the additions.
        chances = zip(self._position.untried, self._chain.letters.round(7).tolist(), strict=True)
        return dict(sorted(chances, key=lambda each: -each[1]))

    @property
    def by_spelling(self) -> bool:
        """Does no listed word fit any unfinished part?"""
        return not any(word.words.size for word in self._words if BLANK in word.pattern)

    @property
    def unlisted(self) -> float:
        """About the chance that the list lacks some unfinished word."""
        all_listed = 1.0
        for word, chances in zip(self._words, self._chain.probabilities, strict=True):
            if BLANK in word.pattern:
                all_listed *= 1 - chances[-1].item()  # the last chance is that of an unlisted word
        return 1 - all_listed

    @cached_property
    def best(self) -> str:
        """The likeliest letter, unless just one word is unfinished and another wins more often."""
        unfinished = [n for n, word in enumerate(self._words) if BLANK in word.pattern]
        if len(unfinished) != 1:
            return next(iter(self.letters))
        word, chances = self._words[unfinished[0]], self._chain.probabilities[unfinished[0]]
        return best_letter(word.blanks, chances[:-1], self.letters, self._position.lives)

    def parts(self) -> Iterator[WeighedPart]:
        for word, chances in zip(self._words, self._chain.probabilities, strict=True):
            spellings, shares = _every_spelling(word, chances[:-1])
            order = np.argsort(-shares, kind="stable")
            counts = word.holds[:-1].sum(axis=0).astype(int).tolist()
            yield WeighedPart(
                word.pattern,
                tuple(spellings[order].tolist()),
                tuple(shares[order].tolist()),
                dict(zip(self._position.untried, counts, strict=True)),
            )

    def phrases(self, count: int) -> dict[str, float]:
        """The likeliest ways to fill the board. A word that no listed one fits keeps its blanks."""
        return {self._written(choice): chance for choice, chance in self._chain.likeliest(count)}

    def _written(self, choice: tuple[int, ...]) -> str:
        characters = [*self._position.pattern]
        for span, word, option in reversed([*zip(self._spans, self._words, choice, strict=True)]):
            characters[span] = word.words[option] if word.words.size else word.pattern
        return "".join(characters)


def _every_spelling(word: Options, chances: Floats) -> tuple[NDArray[np.object_], Floats]:
    """Words that only accents tell apart share their candidate's chance, by their weights."""
    vocabulary, listed = word.vocabulary, word.words.tolist()
    if not (homographs := vocabulary.homographs(listed)):
        return word.words, chances
    shares = {}
    for spelling, chance in zip(listed, chances.tolist(), strict=True):
        if len(others := homographs.get(spelling, ())) < 2:
            shares[spelling] = chance
            continue
        weights = {each: vocabulary.weights.get(each) or 1 for each in others}
        for each, weight in weights.items():
            shares[each] = chance * weight / sum(weights.values())
    return np.array([*shares], object), np.array([*shares.values()])


def _pieces(position: Position, spans: list[slice]) -> Iterator[slice]:
    """The words, split at an apostrophe where the list knows only the pieces: l'eau, Zorro's."""

    def listed(start: int, stop: int) -> bool:
        return is_listed(position.vocabulary, position.pattern[start:stop], position.untried)

    for span in spans:
        start, stop = span.start, span.stop
        while (mark := position.pattern.find("'", start, stop)) >= 0 and not listed(start, stop):
            if listed(start, mark + 1):
                yield slice(start, mark + 1)
            elif mark > start:
                yield slice(start, mark)
            start = mark if mark > start and listed(mark, stop) else mark + 1
        if start < stop:
            yield slice(start, stop)
