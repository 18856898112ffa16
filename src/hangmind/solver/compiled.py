"""Putting a question about some candidates to the compiled kernel, with memory to work in."""

from collections.abc import Mapping
from copy import copy
from functools import cache
from threading import Lock, local
from weakref import WeakKeyDictionary

import numpy as np

from hangmind.game.candidates import Candidates, WordIndex
from hangmind.game.errors import HangmindError
from hangmind.game.patterns import places_of
from hangmind.solver.budget import Budget
from hangmind.solver.index import Index, Numbers, flags_of
from hangmind.solver.layout import BUCKET, NO_LETTER, ROW, TABLE_HEAD, SearchRecord
from hangmind.solver.loading import run_kernel
from hangmind.solver.search import (
    EXACT,
    INFINITE,
    MOST_LETTERS,
    MOST_WORDS,
    PLAY_BYTES,
    SUMMING,
    Answer,
    exact_size,
    ordered_letters,
)
from hangmind.solver.weighted import WeightedSearcher

_BUCKET_BYTES = 8 * BUCKET
_MOST_BUCKETS = 2**31

_key_offsets = iter(range(MOST_WORDS, 1 << 48, MOST_WORDS))  # all that a key has room for
_indexes: WeakKeyDictionary[WordIndex, tuple[Index, int]] = WeakKeyDictionary()
_indexing = Lock()


class Table:
    """What searches have learnt. It starts small, and `fit` grows it up to `most_bytes`."""

    def __init__(self, most_bytes: int, first_bytes: int) -> None:
        self._most = min(max(1, most_bytes // _BUCKET_BYTES), _MOST_BUCKETS)
        self._cells = _zeros(TABLE_HEAD + BUCKET * self._most)
        self._cells[0] = min(self._most, max(1, first_bytes // _BUCKET_BYTES))
        self.address: int = self._cells.ctypes.data

    def fit(self, positions: int) -> None:
        """Make room for this many positions, if the cap allows. One thread at a time may."""
        buckets = int(self._cells[0])
        if positions > 2 * buckets and buckets < self._most:  # a bucket holds two
            stack, wanted = _zeros(BUCKET), min(self._most, max(positions // 2, 2 * buckets))
            run_kernel(
                SearchRecord(table=self.address, stack=stack.ctypes.data, new_buckets=wanted)
            )


class KernelSearcher:
    """A `Searcher` that runs the kernel. Any number of threads may ask it at once."""

    def __init__(
        self,
        candidates: Candidates,
        table: Table,
        index: Index,
        key_offset: int,
        *,
        shared: bool,
    ) -> None:
        self._table, self._index, self._key_offset, self._shared = table, index, key_offset, shared
        self._chosen = _numbers(index, candidates)

    @classmethod
    def for_games(cls, candidates: Candidates) -> "KernelSearcher":
        """What it learns serves every game of this process on the same list."""
        word_index = candidates.word_index
        with _indexing:
            if word_index not in _indexes:
                _indexes[word_index] = _index(word_index, ""), next(_key_offsets)
            index, offset = _indexes[word_index]
            table = _table_for_games()
        offset = offset if _by_letters(candidates, index.alphabet) else next(_key_offsets)
        return cls(candidates, table, index, offset, shared=False)

    @classmethod
    def with_table(
        cls, candidates: Candidates, table: Table, alphabet: str, key_offset: int
    ) -> "KernelSearcher":
        """`key_offset` is a multiple of MOST_WORDS that no other user of `table` has."""
        return cls(
            candidates, table, _index(candidates.word_index, alphabet), key_offset, shared=True
        )

    def narrowed(self, family: Candidates) -> "KernelSearcher":
        searcher = copy(self)
        searcher._chosen = _numbers(self._index, family)
        return searcher

    def ask(
        self,
        spare: int,
        cutoff: int,
        budget: Budget,
        breadth: int = EXACT,
        opening: str | None = None,
    ) -> Answer:
        index, chosen = self._index, self._chosen
        search = SearchRecord(
            **index.fields,
            table=self._table.address,
            stack=_stack_for(len(chosen), len(index.alphabet)),
            tallies=_tallies_for(index.family_count),
            chosen=chosen.ctypes.data,
            chosen_count=len(chosen),
            key_offset=self._key_offset,
            spare=spare if spare == SUMMING else min(spare, MOST_LETTERS),
            cutoff=cutoff,
            breadth=breadth,
            exact_size=exact_size(breadth),
            opening=NO_LETTER if opening is None else index.alphabet.index(opening),
            shared=self._shared,
        )
        return _run(search, budget, index.alphabet)


class WeightedKernelSearcher(WeightedSearcher):
    """Any number of threads may ask it at once. `key_offset` is as for `KernelSearcher`."""

    def __init__(
        self,
        candidates: Candidates,
        weights: Mapping[str, int],
        table: Table,
        alphabet: str,
        key_offset: int,
    ) -> None:
        super().__init__(candidates, weights, alphabet)
        self._table, self._key_offset = table, key_offset
        weighty = Candidates(candidates.word_index, self._weighty)
        if weighty:
            amounts = np.array([weights[word] for word in weighty], np.int64)
            self._index = Index(list(weighty), self._alphabet, amounts)
            # For each word of the index, its bit among the candidates.
            self._bits = flags_of(weighty).nonzero()[0][self._index.numbers.argsort()]

    def _search(
        self, words: Candidates, spare: int, cutoff: int, budget: Budget, breadth: int
    ) -> Answer:
        index, chosen = self._index, flags_of(words)[self._bits].nonzero()[0].astype(np.int64)
        search = SearchRecord(
            **index.fields,
            table=self._table.address,
            stack=_weighted_stack_for(len(chosen), len(index.alphabet), spare),
            tallies=_tallies_for(index.family_count),
            chosen=chosen.ctypes.data,
            chosen_count=len(chosen),
            key_offset=self._key_offset,
            spare=min(spare, MOST_LETTERS),
            cutoff=cutoff,
            breadth=breadth,
            exact_size=exact_size(breadth),
            shared=True,
        )
        answer = _run(search, budget, index.alphabet)
        return answer if answer.cost < cutoff else answer._replace(letter=None)


def _run(search: SearchRecord, budget: Budget, alphabet: str) -> Answer:
    search.work_limit = INFINITE if budget.work is None else budget.work - budget.spent
    search.stop = budget.cancelled
    budget.start()
    run_kernel(search, lambda: budget.exhausted)
    budget.spend(search.work)
    found = not search.stop and search.letter != NO_LETTER
    return Answer(search.value, alphabet[search.letter] if found else None, not search.stop)


def _index(word_index: WordIndex, alphabet: str) -> Index:
    return Index(word_index.words, ordered_letters(word_index, alphabet))


def _numbers(index: Index, candidates: Candidates) -> Numbers:
    return np.sort(index.numbers[flags_of(candidates).nonzero()[0]])


def _by_letters(candidates: Candidates, alphabet: str) -> bool:
    """Could guessing letters have led here? The table's keys describe no other sets of words.

    A wrong guess at a whole word makes a set that needs keys of its own.
    """
    word_index, bits = candidates.word_index, candidates.bits
    word = word_index.words[bits.bit_length() - 1]
    agreeing = (1 << len(word_index.words)) - 1
    for letter in alphabet:
        holding = word_index.holding(letter)
        if not bits & holding:
            agreeing ^= agreeing & holding
        elif letter in word:
            family = Candidates(word_index, agreeing).family(letter, places_of(letter, word)).bits
            if family & bits == bits:
                agreeing = family
    return agreeing == bits


@cache
def _table_for_games() -> Table:
    return Table(PLAY_BYTES, PLAY_BYTES)


class _Scratch(local):
    """An array for each thread, kept between searches."""

    cells = address = 0

    def of_at_least(self, cells: int) -> int:
        if cells > self.cells:
            self._array = _zeros(cells)
            self.cells, self.address = cells, self._array.ctypes.data
        return self.address


_stack, _tallies = _Scratch(), _Scratch()


def _stack_for(words: int, letters: int) -> int:
    """The address of a stack that no search of this many words can outgrow."""
    levels = min(words, letters) + 2
    return _stack.of_at_least(levels * _level_cells(words))


def _weighted_stack_for(words: int, letters: int, spare: int) -> int:
    """The same for weighted words, whose search also goes a level deeper for each spare miss."""
    levels = min(words, letters) + spare + 2
    caps = ROW * (spare + 2)
    return _stack.of_at_least(levels * (_level_cells(words) + caps))


def _level_cells(words: int) -> int:
    """One level holds at most two packed sets (4.3 cells a word each), six lists and two counts."""
    return 15 * words + 1088


def _tallies_for(families: int) -> int:
    return _tallies.of_at_least(families)


def _zeros(cells: int) -> Numbers:
    """Zeros that start on a cache line. They take no memory until they are touched."""
    try:
        spare = np.zeros(cells + 8, np.int64)
    except MemoryError:
        raise HangmindError(f"The solver cannot have {cells >> 17:,} MB of memory.") from None
    return spare[-spare.ctypes.data // 8 % 8 :][:cells]
