"""Bounds on a value, and the searches that close them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from fractions import Fraction
from math import ceil, floor, inf, nextafter
from threading import Lock
from typing import Any, NamedTuple

from hangmind.game.candidates import Candidates
from hangmind.solver.budget import Budget
from hangmind.solver.search import (
    CLEVER,
    EXACT,
    MOST_LETTERS,
    SUMMING,
    Answer,
    Searcher,
)
from hangmind.solver.searchers import SearcherFactory, shared_searcher

CLOSED = 1e-6
"""Bounds this close together count as proven."""

_GRID = 10**9
_LOWER_BOUND_STEPS = 8
_GLANCE = 1 / 100


class Bounds(NamedTuple):
    """The true value is at least `lower` and at most `upper`."""

    lower: int
    upper: int

    @property
    def proven(self) -> bool:
        return self.lower == self.upper


class Proof(ABC):
    """What is known of the least cost of some candidates. Several threads may work on one.

    `upper` is achieved by playing `letter`, and then as a search of `breadth` directs. With an
    `opening`, only strategies that begin with that letter count.
    """

    def __init__(
        self,
        candidates: Candidates,
        ceiling: int,
        opening: str | None,
        make_searcher: SearcherFactory,
    ) -> None:
        self.candidates = candidates
        self.opening = opening
        self.lower, self.upper = 0, ceiling
        self.letter: str | None = None
        self.breadth = CLEVER
        self.solved = len(candidates) <= 1
        """Whether a full search has found both the cost and the commonest letter to achieve it."""
        self._make_searcher = make_searcher
        self._searcher: Searcher | None = None
        self._lock = Lock()

    @property
    def bounds(self) -> Bounds:
        with self._lock:
            return Bounds(self.lower, self.upper)

    @property
    def searcher(self) -> Searcher:
        with self._lock:
            self._searcher = self._searcher or self._make_searcher(self.candidates)
            return self._searcher

    def state(self) -> list[Any]:
        """What the cache keeps."""
        return [self.lower, self.upper, self.letter, self.breadth, self.solved]

    def restore(self, state: list[Any]) -> None:
        self.lower, self.upper, self.letter, self.breadth, self.solved = state

    @abstractmethod
    def probe(self, target: int, budget: Budget, breadth: int = EXACT) -> bool:
        """Search for a strategy that costs less than `target`. Was there time to finish?"""

    @abstractmethod
    def search(self, budget: Budget, breadth: int = EXACT) -> bool:
        """Search for the best strategy of this breadth. Was there time to finish?"""

    def raise_lower(self, budget: Budget) -> None:
        """Raise the lower bound in steps, each far cheaper than the next."""
        while not (bounds := self.bounds).proven:
            step = max(1, min(bounds.lower, bounds.upper - bounds.lower) // _LOWER_BOUND_STEPS)
            if not self.probe(bounds.lower + step, budget):
                return

    def _found(self, cost: int, letter: str | None, breadth: int, *, least: bool) -> None:
        with self._lock:
            if breadth == EXACT and least:
                self.lower, self.solved = cost, True
            elif self.solved or (cost >= self.upper and self.letter):
                return
            self.upper, self.letter, self.breadth = cost, letter, breadth

    def _refuted(self, lower: int, breadth: int) -> None:
        if breadth == EXACT:
            with self._lock:
                self.lower = max(self.lower, lower)

    def _ask(self, spare: int, cutoff: int, budget: Budget, breadth: int) -> Answer:
        return self.searcher.ask(spare, cutoff, budget, breadth, self.opening)


class WorstCase(Proof):
    """The most misses that any word takes."""

    def __init__(
        self,
        candidates: Candidates,
        opening: str | None = None,
        make_searcher: SearcherFactory = shared_searcher,
    ) -> None:
        ceiling = max(0, min(len(candidates), MOST_LETTERS) - 1)
        super().__init__(candidates, ceiling, opening, make_searcher)

    def probe(self, target: int, budget: Budget, breadth: int = EXACT) -> bool:
        if self.solved or target <= self.lower:
            return True
        spare = min(target - 1, self.upper)
        lost, letter, finished = self._ask(spare, 1, budget, breadth)
        if lost:
            self._refuted(spare + 1, breadth)
        elif finished:
            self._found(spare, letter, breadth, least=spare == self.lower)
        return finished

    def search(self, budget: Budget, breadth: int = EXACT) -> bool:
        # From below, because cliques refute all but the last few targets with no search.
        target = self.lower + 1
        while not self.solved and target <= self._last_target(breadth):
            if not self.probe(target, budget, breadth):
                return False
            target = max(target, self.lower) + 1
        return True

    def _last_target(self, breadth: int) -> int:
        """With a letter in hand, a narrow search looks only for a lower cost.

        Any other search also tries the known cost, to find the letter that achieves it.
        """
        if breadth != EXACT and self.letter:
            return self.upper
        return self.upper + 1


class Total(Proof):
    """The words lost with some lives or, with none given, the misses summed over all the words."""

    def __init__(
        self,
        candidates: Candidates,
        lives: int | None,
        opening: str | None = None,
        make_searcher: SearcherFactory = shared_searcher,
    ) -> None:
        size = len(candidates)
        self.spare = SUMMING if lives is None else min(lives - 1, MOST_LETTERS)
        ceiling = max(0, size - 1) * (MOST_LETTERS if lives is None else 1)
        super().__init__(candidates, ceiling, opening, make_searcher)

    def probe(self, target: int, budget: Budget, breadth: int = EXACT) -> bool:
        if self.solved:
            return True
        cost, letter, finished = self._ask(self.spare, target, budget, breadth)
        if finished and cost < target:
            self._found(cost, letter, breadth, least=True)
        else:
            self._refuted(cost, breadth)
        return finished

    def search(self, budget: Budget, breadth: int = EXACT) -> bool:
        return self.probe(self.upper + 1, budget, breadth)


class Misses(Total):
    """The misses summed over all the words, with a second way to a lower bound.

    That sum is also the words that a strategy loses with one life, plus those with two, and so on.
    Each of these *levels* is far quicker to solve, and their least costs add up to nearly as much.
    """

    def __init__(self, candidates: Candidates, make_searcher: SearcherFactory) -> None:
        super().__init__(candidates, None, None, make_searcher)
        lives = range(1, min(len(candidates), MOST_LETTERS))
        self._levels = [Total(candidates, each, None, lambda _: self.searcher) for each in lives]

    def raise_lower(self, budget: Budget) -> None:
        # A level takes about five times as long as the one before, so most get only a glance.
        for level in self._levels:
            level.raise_lower(budget.share(_GLANCE))
            if not level.lower:  # with more lives, a lost word is harder still to show
                break
        is_done = all(level.search(budget) for level in self._levels if level.lower)
        self._refuted(sum(level.lower for level in self._levels), EXACT)
        if is_done:
            super().raise_lower(budget)


class WeightLost(Total):
    """The weight of the words lost. `make_searcher` must weigh them by the same `weights`."""

    def __init__(
        self,
        candidates: Candidates,
        lives: int,
        weights: Mapping[str, int],
        make_searcher: SearcherFactory,
    ) -> None:
        super().__init__(candidates, lives, None, make_searcher)
        amounts = [weights.get(word, 0) for word in candidates]
        self.upper = sum(amounts) - max(amounts)


def rounded_down(share: Fraction) -> float:
    """A lower bound on a probability, rounded so that it stays true."""
    rounded = floor(share * _GRID) / _GRID
    return rounded if rounded <= share else nextafter(rounded, -inf)


def rounded_up(share: Fraction) -> float:
    """The same for an upper bound."""
    rounded = ceil(share * _GRID) / _GRID
    return rounded if rounded >= share else nextafter(rounded, inf)
