"""What players that rely on the list do once no listed word fits."""

import re
from abc import abstractmethod
from math import prod

from hangmind.game.alphabet import BLANK
from hangmind.game.candidates import Candidates
from hangmind.game.patterns import places_of, shape_of
from hangmind.game.position import Position
from hangmind.strategies.base import Player


class ListPlayer(Player):
    """A player that reasons about the candidates for as long as there are any."""

    def guess(self, position: Position) -> str:
        if position.candidates:
            return self.choose(position)
        chances = _unlisted_chances(position)
        return max(position.untried, key=lambda letter: chances.get(letter, 0.0))

    @abstractmethod
    def choose(self, position: Position) -> str:
        """The guess for a position that has candidates."""


def word_spans(position: Position) -> list[slice]:
    """Where each word of the board stands. An apostrophe belongs to its word."""
    return [slice(*word.span()) for word in re.finditer(f"'*{BLANK}[{BLANK}']*", position.opening)]


def word_by_word(position: Position) -> list[tuple[str, Candidates]]:
    """Each word of a phrase, with the listed words that fit it alone."""
    tried = [turn.guess for turn in position.turns if len(turn.guess) == 1]
    parts = []
    for span in word_spans(position):
        pattern = position.pattern[span]
        candidates = position.vocabulary.candidates(shape_of(pattern))
        for letter in tried:
            candidates = candidates.family(letter, places_of(letter, pattern))
        parts.append((pattern, candidates))
    return parts


def goes_word_by_word(position: Position) -> bool:
    """Is this a phrase that the list lacks, though it has words to fit some unfinished part?"""
    parts = word_by_word(position)
    return len(parts) > 1 and any(words for pattern, words in parts if BLANK in pattern)


def goes_by_spelling(position: Position) -> bool:
    """Is there no listed word left to go by, whole or as a part?"""
    return not (position.is_over or position.candidates or goes_word_by_word(position))


def _unlisted_chances(position: Position) -> dict[str, float]:
    """For the untried letters, the chance that each is in a secret that the list lacks."""
    if not goes_word_by_word(position):
        from hangmind.strategies.ngram import letter_chances

        return letter_chances(position)
    return chances_in_parts(position)


def chances_in_parts(position: Position) -> dict[str, float]:
    """For the untried letters, the chance that some word holds it, if all that fit are alike."""
    parts = [(words.coverage(position.untried), len(words)) for _, words in word_by_word(position)]
    return {
        letter: 1 - prod(1 - coverage.get(letter, 0) / size for coverage, size in parts if size)
        for letter in position.untried
    }
