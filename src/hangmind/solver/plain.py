"""The search in plain Python, for where Numba is missing. It needs no NumPy and no threads.

It finds the same costs and letters as the kernel, with the simplest of its prunes, which are named
as in `kernel/search.py`.
"""

from collections import defaultdict
from copy import copy
from heapq import nlargest
from typing import NamedTuple

from hangmind.game.candidates import Candidates
from hangmind.solver.budget import Budget, OutOfBudget, raise_if_cancelled
from hangmind.solver.search import EXACT, SUMMING, Answer, exact_size, ordered_letters

WORK_A_POSITION = 50
"""The kernel expands about this many positions in the time that one takes here."""
_MEMO_BYTES = 32 << 20
_MOST_CLIQUES = 60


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
