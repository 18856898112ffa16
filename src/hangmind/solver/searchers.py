"""Choosing between the compiled kernel and the plain search, and which table a search uses.

`compiled` loads NumPy, so it is imported only once a search needs it.
"""

from collections.abc import Callable, Mapping
from itertools import count
from threading import Lock
from typing import TYPE_CHECKING

from hangmind.game.candidates import Candidates
from hangmind.solver.loading import has_kernel
from hangmind.solver.plain import PlainSearcher
from hangmind.solver.search import MOST_WORDS, Searcher
from hangmind.solver.weighted import PlainWeightedSearcher, WeightedSearcher

if TYPE_CHECKING:
    from hangmind.solver.compiled import Table

SearcherFactory = Callable[[Candidates], Searcher]


def shared_searcher(candidates: Candidates) -> Searcher:
    """A searcher with the table that all the games of a process share."""
    if not has_kernel():
        return PlainSearcher(candidates)
    from hangmind.solver.compiled import KernelSearcher

    return KernelSearcher.for_games(candidates)


class PrivateTable:
    """Makes searchers that share a new table. Ties go to the first letter in `alphabet`."""

    def __init__(self, most_bytes: int, alphabet: str = "", first_bytes: int = 32 << 20) -> None:
        self._sizes, self._alphabet = (most_bytes, first_bytes), alphabet
        self._key_offsets = count(MOST_WORDS, MOST_WORDS)
        self._table: Table | None = None
        self._lock = Lock()

    def _allocated(self) -> "Table":
        from hangmind.solver.compiled import Table

        with self._lock:
            self._table = self._table or Table(*self._sizes)
            return self._table

    def searcher(self, candidates: Candidates) -> Searcher:
        if not has_kernel():
            return PlainSearcher(candidates, self._alphabet)
        from hangmind.solver.compiled import KernelSearcher

        offset = next(self._key_offsets)
        return KernelSearcher.with_table(candidates, self._allocated(), self._alphabet, offset)

    def weighted_searcher(
        self, candidates: Candidates, weights: Mapping[str, int]
    ) -> WeightedSearcher:
        if not has_kernel():
            return PlainWeightedSearcher(candidates, weights, self._alphabet)
        from hangmind.solver.compiled import WeightedKernelSearcher

        offset = next(self._key_offsets)
        return WeightedKernelSearcher(
            candidates, weights, self._allocated(), self._alphabet, offset
        )

    def fit(self, positions: int) -> None:
        """Make room for this many positions, if the cap allows. One thread at a time may."""
        if has_kernel():
            self._allocated().fit(positions)
