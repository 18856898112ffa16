"""Searching words that have weights, in plain Python. `compiled.py` has the fast searcher."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from copy import copy
from fractions import Fraction
from math import lcm
from typing import NamedTuple, Self

from hangmind.game.candidates import Candidates
from hangmind.solver.budget import Budget, OutOfBudget, raise_if_cancelled
from hangmind.solver.plain import WORK_A_POSITION, memo_size
from hangmind.solver.search import EXACT, INFINITE, Answer, exact_size, ordered_letters

MOST_WEIGHT = INFINITE // 4
"""The weights of a search add up to no more than about this."""


class WholeWeights(NamedTuple):
    """Weights as whole numbers, in nearly the same proportions. Words of weight 0 are left out."""

    of: dict[str, int]
    error: Fraction
    """The share of any set of words is at most this far from its true share."""


def whole_weights(weights: Mapping[str, float]) -> WholeWeights:
    """Exact for counts and short decimals. If nothing has any weight, all words weigh the same."""
    exact = {word: Fraction(str(weight)) for word, weight in weights.items() if weight > 0}
    exact = exact or dict.fromkeys(weights, Fraction(1))
    total = sum(exact.values(), Fraction())
    scale = min(Fraction(lcm(*(w.denominator for w in exact.values()))), MOST_WEIGHT / total)
    whole = {word: round(weight * scale) for word, weight in exact.items()}
    whole_total = sum(whole.values())
    error = sum(abs(Fraction(whole[word], whole_total) - exact[word] / total) for word in whole)
    return WholeWeights(
        {word: weight for word, weight in whole.items() if weight}, Fraction(error, 2)
    )


class WeightedSearcher(ABC):
    """A `Searcher` whose costs are weights. It has no `opening`, and does not sum misses.

    Words that `weights` lacks weigh nothing, and the search never sees them.
    """

    def __init__(self, candidates: Candidates, weights: Mapping[str, int], alphabet: str) -> None:
        self._words = candidates
        self._alphabet = ordered_letters(candidates.word_index, alphabet)
        self._weighty = sum(
            candidates.word_index.bit(word) for word in candidates if word in weights
        )

    def narrowed(self, family: Candidates) -> Self:
        searcher = copy(self)
        searcher._words = family
        return searcher

    def ask(
        self,
        spare: int,
        cutoff: int,
        budget: Budget,
        breadth: int = EXACT,
        opening: str | None = None,
    ) -> Answer:
        assert opening is None
        return self.ask_about(self._words, spare, cutoff, budget, breadth)

    def ask_about(
        self, words: Candidates, spare: int, cutoff: int, budget: Budget, breadth: int
    ) -> Answer:
        """A quicker `narrowed(words).ask(...)`, for those who ask about very many positions."""
        weighty = Candidates(words.word_index, words.bits & self._weighty)
        if len(weighty) <= spare + 1:
            return Answer(0, self._harmless_letter(words, weighty), finished=True)
        return self._search(weighty, spare, cutoff, budget, breadth)

    def _harmless_letter(self, words: Candidates, weighty: Candidates) -> str:
        """Few words: a letter of theirs loses none. The commonest does best for the others."""
        counts = words.coverage(weighty.coverage(self._alphabet) or self._alphabet)
        ranked = sorted(counts, key=counts.__getitem__, reverse=True)
        return next(c for c in ranked if counts[c] < len(words) or len(words.split(c)) > 1)

    @abstractmethod
    def _search(
        self, words: Candidates, spare: int, cutoff: int, budget: Budget, breadth: int
    ) -> Answer: ...


class PlainWeightedSearcher(WeightedSearcher):
    """For one thread. It finds the kernel's costs, with the simplest of its prunes."""

    def __init__(
        self, candidates: Candidates, weights: Mapping[str, int], alphabet: str = ""
    ) -> None:
        super().__init__(candidates, weights, alphabet)
        self._weights = weights
        self._memo: dict[tuple[int, int, int], tuple[int, str | None]] = {}
        self._memo_size = memo_size(candidates)
        self._budget, self._breadth = Budget(), EXACT

    def _search(
        self, words: Candidates, spare: int, cutoff: int, budget: Budget, breadth: int
    ) -> Answer:
        raise_if_cancelled()
        budget.start()
        self._budget, self._breadth = budget, breadth
        try:
            cost, letter = self._best_letter(words, spare, cutoff)
        except OutOfBudget:
            return Answer(0, None, finished=False)
        return Answer(cost, letter if cost < cutoff else None, finished=True)

    def _cost(self, words: Candidates, spare: int, cutoff: int) -> int:
        return 0 if len(words) <= spare + 1 else self._best_letter(words, spare, cutoff)[0]

    def _best_letter(self, words: Candidates, spare: int, cutoff: int) -> tuple[int, str | None]:
        """The cost and its letter if it is below `cutoff`; otherwise a bound of at least that."""
        key = words.bits, spare, self._breadth
        lower, choice = self._memo.get(key, (0, None))
        if choice or lower >= cutoff:
            return lower, choice
        raise_if_cancelled()
        if self._budget.exhausted:
            raise OutOfBudget
        self._budget.spend(WORK_A_POSITION)

        total, held = self._weigh(words)
        ranked = sorted(held, key=held.__getitem__, reverse=True)
        lower = max(lower, total - sum(held[c] for c in ranked[: spare + 1]))  # Covering
        most_won = sum(held[c] for c in ranked[:spare])
        narrow = self._breadth if len(words) > exact_size(self._breadth) else EXACT
        tried = 1 if held[ranked[0]] == total else narrow  # Free letters
        best = max(cutoff, lower)
        for letter in ranked[: tried or None]:
            if max(lower, total - held[letter] - most_won) >= best:
                break
            hits, miss = self._guess(words, letter, total - held[letter], spare, best)
            if hits + miss < best:
                best, choice = hits + miss, letter
            if not narrow:  # Parts
                lower = max(lower, hits)
        if len(self._memo) >= self._memo_size:
            self._memo.clear()
        self._memo[key] = best, choice
        return best, choice

    def _guess(
        self, words: Candidates, letter: str, missed: int, spare: int, cutoff: int
    ) -> tuple[int, int]:
        """The costs of the hit families together and of the miss, as far as `cutoff` needs."""
        families, hits = words.split(letter), 0
        missing = families.pop((), None)
        miss = self._cost(missing, spare - 1, cutoff) if missing and spare else missed
        for family in families.values():
            if hits + miss < cutoff:
                hits += self._cost(family, spare, cutoff - hits - miss)
        return hits, miss

    def _weigh(self, words: Candidates) -> tuple[int, dict[str, int]]:
        """The weight of all the words, and of those that hold each letter that splits them."""
        total, held = 0, dict.fromkeys(self._alphabet, 0)
        for word in words:
            weight = self._weights[word]
            total += weight
            for letter in held.keys() & word:
                held[letter] += weight
        return total, {
            letter: weight
            for letter, weight in held.items()
            if weight and (weight < total or len(words.split(letter)) > 1)
        }
