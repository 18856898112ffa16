"""The one question that every goal is reduced to. `plain.py` and `compiled.py` both answer it."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from hangmind.game.alphabet import is_letter
from hangmind.game.candidates import Candidates, WordIndex
from hangmind.game.errors import HangmindError
from hangmind.solver.budget import Budget

SUMMING = 127
"""In place of spare misses: no miss is fatal, and the cost is their sum over all the words."""

EXACT, CLEVER = 0, 1
"""The breadths of a full search, and of the clever player."""

INFINITE = 1 << 40
MOST_LETTERS = 64
MOST_WORDS = 250_000
PLAY_BYTES = 64 << 20
"""The size of a table for positions in games."""


class Answer(NamedTuple):
    """The cost and the letter to play if the cost is below the cutoff; else a lower bound."""

    cost: int
    letter: str | None
    finished: bool


class Searcher(Protocol):
    """Two or more candidates, ready to be searched."""

    def ask(
        self,
        spare: int,
        cutoff: int,
        budget: Budget,
        breadth: int = EXACT,
        opening: str | None = None,
    ) -> Answer:
        """How many words does the best strategy lose, if it can afford `spare` misses?

        With a `breadth`, only strategies that play one of so many commonest letters at each large
        position count. With an `opening`, only those that begin with that letter do.
        """

    def narrowed(self, family: Candidates) -> "Searcher":
        """The searcher for a position that guessing letters leads to from this one."""


def exact_size(breadth: int) -> int:
    """Up to this many words, a search of this breadth tries every letter."""
    return 24 if breadth > CLEVER else 0


def letters_of(words: Iterable[str]) -> list[str]:
    return sorted(filter(is_letter, set("".join(words))))


def ordered_letters(word_index: WordIndex, alphabet: str) -> str:
    """The letters of these words, in the order of `alphabet`. Refuses too many of either."""
    letters = letters_of(word_index.words)
    for found, most, things in (
        (letters, MOST_LETTERS, "letters"),
        (word_index.words, MOST_WORDS, "words"),
    ):
        if len(found) > most:
            raise HangmindError(
                f"The solver takes at most {most:,} different {things} for one pattern, "
                f"and {word_index.shape!r} has {len(found):,}."
            )
    return "".join(sorted(letters, key=alphabet.find))
