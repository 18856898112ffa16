"""What the innocent and the evil game have in common."""

from collections.abc import Iterable

from hangmind.course.vocabulary import generator, vocabulary_of
from hangmind.game.alphabet import BLANK
from hangmind.game.patterns import filled
from hangmind.strategies.base import ExecutionerFactory
from hangmind.strategies.match import Match


class HangmanGame:
    """A game on those `words` that have `length` letters, lost at the miss numbered `turns`.

    A key is the board as a string, with `-` for each blank: `-e--`.
    """

    def __init__(
        self, words: Iterable[str], length: int, turns: int, executioner: ExecutionerFactory
    ) -> None:
        # A hyphen in a word would read as a blank in its key.
        vocabulary = vocabulary_of(filter(str.isalpha, map(str.strip, words)))
        vocabulary.shapes(length)
        seed = generator().getrandbits(64)
        self._match = Match.open(vocabulary, executioner, lives=turns, length=length, seed=seed)

    def getArchetypes(self, c: str) -> dict[str, set[str]]:
        """The words still possible, by the key that guessing `c` would give each."""
        position = self._match.position
        return {
            filled(self.getKey(), c, places): set(family)
            for places, family in position.candidates.split(c).items()
        }

    def countCinS(self, c: str, s: str) -> int:
        """How many times `c` stands in `s`."""
        return s.count(c)

    def getAllWords(self) -> set[str]:
        """The words that fit every answer so far."""
        return set(self._match.position.candidates)

    def getGuesses(self) -> set[str]:
        """The letters guessed so far, hits and misses alike."""
        return {turn.guess for turn in self._match.position.turns}

    def getKey(self) -> str:
        """The board."""
        return self._match.position.pattern.replace(BLANK, "-")

    def getTurnsRemaining(self) -> int:
        """The turns left. Only a miss uses one."""
        return self._match.position.lives

    def isGameOver(self) -> bool:
        """Is the key complete, or the last turn used?"""
        return self._match.position.is_over

    def makeGuess(self, c: str) -> str | None:
        """The key after guessing `c`.

        None, with nothing changed, unless `c` is a new lower-case letter and the game is still on.
        """
        if self.isGameOver() or c not in tuple(self._match.position.untried):
            return None
        self._match.guess(c)
        return self.getKey()
