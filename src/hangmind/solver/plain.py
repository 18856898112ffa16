"""The searches in plain Python, for where Numba is missing. They need no NumPy and no threads.

One counts words and the other weighs them. They find the same costs and letters as the kernel,
with the simplest of its prunes, which are named as in `kernel/search.py`.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping
from copy import copy
from fractions import Fraction
from heapq import nlargest
from math import lcm
from typing import NamedTuple, Self

from hangmind.game.candidates import Candidates
from hangmind.solver.search import (
    EXACT,
    INFINITE,
    SUMMING,
    Answer,
    Budget,
    exact_size,
    ordered_letters,
    raise_if_cancelled,
)

WORK_A_POSITION = 50
"""The kernel expands about this many positions in the time that one takes here."""
_MEMO_BYTES = 32 << 20
_MOST_CLIQUES = 60


class OutOfBudget(Exception):
    pass


class _Cost(NamedTuple):
    value: int
    witness: int
    """A bitset of some of the words, which cost as much without the others."""


_NOTHING = _Cost(0, 0)


class PlainSearcher:
    """A `Searcher` for one thread."""

    def __init__(self, candidates: Candidates, alphabet: str = "") -> None:
        self._words = candidates
        self._letters = ordered_letters(candidates.word_index, alphabet)
        self._cliques = _largest_cliques(candidates)
        self._memo: dict[tuple[int, int, int], tuple[_Cost, str | None]] = {}
        self._memo_size = memo_size(candidates)
        self._budget, self._breadth = Budget(), EXACT

    def narrowed(self, family: Candidates) -> "PlainSearcher":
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
        raise_if_cancelled()
        budget.start()
        self._budget, self._breadth = budget, breadth
        try:
            if opening is None:
                (cost, _), letter = self._best_letter(self._words, self._letters, spare, cutoff)
            else:
                hits, miss = self._guess(self._words, self._letters, opening, spare, cutoff)
                cost, letter = hits.value + miss.value, opening
        except OutOfBudget:
            return Answer(0, None, finished=False)
        return Answer(cost, letter if cost < cutoff else None, finished=True)

    def _cost(self, words: Candidates, letters: str, spare: int, cutoff: int) -> _Cost:
        """The cost if it is below `cutoff`; otherwise a lower bound of at least `cutoff`."""
        if spare < 0:
            return _Cost(len(words), words.bits)
        if len(words) <= (1 if spare == SUMMING else spare + 1):  # Few words
            return _NOTHING
        return self._best_letter(words, letters, spare, cutoff)[0]

    def _best_letter(
        self, words: Candidates, letters: str, spare: int, cutoff: int
    ) -> tuple[_Cost, str | None]:
        """As `_cost`, with the letter that achieves a cost below `cutoff`."""
        key = words.bits, spare, self._breadth
        lower, choice = self._memo.get(key) or (self._clique_bound(words, spare, cutoff), None)
        if choice or lower.value >= cutoff:
            return lower, choice
        raise_if_cancelled()
        if self._budget.exhausted:
            raise OutOfBudget
        self._budget.spend(WORK_A_POSITION)
        if len(self._memo) >= self._memo_size:
            self._memo.clear()
        self._memo[key] = found = self._try_letters(words, letters, spare, cutoff, lower)
        return found

    def _try_letters(
        self, words: Candidates, letters: str, spare: int, cutoff: int, lower: _Cost
    ) -> tuple[_Cost, str | None]:
        """Try the commonest first, until one costs no more than the `lower` bound."""
        holding, size = words.word_index.holding, len(words)
        counts = words.coverage(letters)
        letters = "".join(c for c in counts if counts[c] < size or len(words.split(c)) > 1)
        untried = sorted(letters, key=counts.__getitem__, reverse=True)
        uncovered = size - sum(counts[c] for c in untried[: spare + 1])
        if spare != SUMMING and uncovered > lower.value:  # Covering
            lower = _Cost(uncovered, words.bits)
        narrow = self._breadth if size > exact_size(self._breadth) else EXACT
        most = 1 if counts[untried[0]] == size else narrow  # Free letters
        untried = untried[: most or None]

        best, choice, witness = cutoff, None, 0
        while untried and lower.value < best:
            letter = untried.pop(0)
            hits, miss = self._guess(words, letters, letter, spare, best)
            witness |= hits.witness | miss.witness
            if hits.value + miss.value < best:
                best, choice = hits.value + miss.value, letter
            if not narrow and hits.value > lower.value:  # Parts
                lower = hits
            if not narrow and spare != SUMMING and miss.value >= best:  # Witnesses
                untried = [c for c in untried if holding(c) & miss.witness]
        return _Cost(best, lower.witness if lower.value >= best else witness), choice

    def _guess(
        self, words: Candidates, letters: str, letter: str, spare: int, cutoff: int
    ) -> tuple[_Cost, _Cost]:
        """The costs of the hit families together and of the miss, as far as `cutoff` needs."""
        missing, letters = words.family(letter, ()), letters.replace(letter, "")
        own, miss_spare = (len(missing), spare) if spare == SUMMING else (0, spare - 1)
        miss = self._cost(missing, letters, miss_spare, cutoff - own) if own < cutoff else _NOTHING
        if own:
            miss = _Cost(own + miss.value, missing.bits)
        hits = witness = 0
        for places, family in words.split(letter).items() if miss.value < cutoff else ():
            if places and (left := cutoff - miss.value - hits) > 0:
                cost = self._cost(family, letters, spare, left)
                hits, witness = hits + cost.value, witness | cost.witness
        return _Cost(hits, witness), miss

    def _clique_bound(self, words: Candidates, spare: int, cutoff: int) -> _Cost:
        """Cliques: all but `spare + 1` words of one are lost."""
        bound, saved = _NOTHING, spare + 1
        for size, clique in self._cliques:
            if size - saved <= bound.value:
                break
            lost = (members := words.bits & clique).bit_count() - saved
            if lost >= cutoff:
                for _ in range(lost - cutoff):  # a smaller witness refutes more letters
                    members &= members - 1
                return _Cost(cutoff, members)
            if lost > bound.value:
                bound = _Cost(lost, members)
        return bound


def memo_size(words: Candidates) -> int:
    """How many positions a plain search of these words may remember."""
    return _MEMO_BYTES // (300 + len(words.word_index.words) // 4)


def _largest_cliques(words: Candidates) -> list[tuple[int, int]]:
    """Sizes and bitsets of words that differ in one place, each by a letter that it holds once."""
    cliques = defaultdict(list)
    for word in words:
        for place, letter in enumerate(word):
            if word.count(letter) == 1:
                cliques[word[:place], word[place + 1 :]].append(word)
    largest = nlargest(_MOST_CLIQUES, cliques.values(), key=len)
    return [(len(clique), sum(map(words.word_index.bit, clique))) for clique in largest]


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
