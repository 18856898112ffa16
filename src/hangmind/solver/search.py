"""The one question that every goal is reduced to, how long a search may go on, and how to stop it.

`plain.py` and `compiled.py` both answer the question.
"""

from collections.abc import Iterable
from contextvars import ContextVar
from time import monotonic
from typing import NamedTuple, Protocol, Self

from hangmind.game.alphabet import is_letter
from hangmind.game.candidates import Candidates, WordIndex
from hangmind.game.errors import HangmindError

_scopes: ContextVar[tuple["CancelScope", ...]] = ContextVar("scopes", default=())


class Cancelled(Exception):
    """The search was started inside a `CancelScope` that has been cancelled."""


class CancelScope:
    """Searches started inside `with scope:` raise `Cancelled` once any thread calls `cancel`."""

    def __init__(self) -> None:
        self.cancelled = False

    def cancel(self) -> None:
        self.cancelled = True

    def __enter__(self) -> Self:
        _scopes.set((*_scopes.get(), self))
        return self

    def __exit__(self, *_: object) -> None:
        _scopes.set(_scopes.get()[:-1])


def raise_if_cancelled() -> None:
    for scope in _scopes.get():
        if scope.cancelled:
            raise Cancelled


class Budget:
    """Seconds, or work, for the searches that one caller makes in turn.

    Work is counted in positions that the kernel expands, so it is the same on every machine. The
    clock starts with the first search, so loading the kernel is not charged.
    """

    def __init__(self, seconds: float | None = None, *, work: int | None = None) -> None:
        self.seconds = seconds
        self.work = work
        self.spent = 0
        self.cancelled = False
        self._deadline: float | None = None
        self._whole: Budget | None = None

    def start(self) -> None:
        if self._deadline is None and self.seconds is not None:
            self._deadline = monotonic() + self.seconds

    def spend(self, work: int) -> None:
        self.spent += work
        if self._whole:
            self._whole.spend(work)

    @property
    def seconds_left(self) -> float | None:
        return self.seconds if self._deadline is None else max(0.0, self._deadline - monotonic())

    @property
    def exhausted(self) -> bool:
        if self.cancelled or (self.work is not None and self.spent >= self.work):
            return True
        return self._whole.exhausted if self._whole else self.seconds_left == 0

    def part(self, work: int) -> "Budget":
        """A budget that draws on this one, and ends with it or after `work` positions."""
        self.start()
        part = Budget(work=work if self.work is None else min(work, self.work - self.spent))
        part._whole = self
        return part

    def cancel(self) -> None:
        """Use up the budget, so that its search returns what it has. Any thread may call this."""
        self.cancelled = True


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
