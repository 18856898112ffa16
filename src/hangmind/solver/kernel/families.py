"""The cost of one guess: the sum over the families that it makes. `search.py` has the legend."""

from typing import NamedTuple

from hangmind.solver.kernel import intrinsics as ll
from hangmind.solver.kernel import sets
from hangmind.solver.kernel.bounds import (
    EVERY_LETTER,
    Cost,
    at_least,
    higher,
    hit_clique_bound,
    trivial_size,
)
from hangmind.solver.kernel.intrinsics import Search, compiled
from hangmind.solver.kernel.sets import SETTLED, HitFamilies, WordSet
from hangmind.solver.layout import POLL_INTERVAL
from hangmind.solver.search import SUMMING

MANY_LOST = 4
"""A position is searched differently if more than one word in so many may be lost."""

# The sizes of set from which each of these pays.
WORTH_HITS_FIRST = 500
_WORTH_SHARES = 200

# A weak bound is far cheaper than an exact cost. So the families are first bounded with no search.
# When misses are summed, a large one is then asked for its share of the cutoff, before all of it.
_BOUNDS_ONLY, _SHARES, _IN_FULL = range(3)

WORD_SET = ll.named(WordSet, ll.POINTER, ll.POINTER, ll.INT, ll.INT, ll.INT, ll.POINTER)
COST_SIGNATURE = ll.named(Cost, ll.INT, ll.INT, ll.FLAG)(
    ll.RECORD, WORD_SET, ll.INT, ll.INT, ll.FLAG
)
_call = ll.caller(COST_SIGNATURE)


class Guess(NamedTuple):
    letter: int
    held: int
    """How many words hold the letter."""
    first: bool
    """Whether no other letter has been tried here."""
    miss_lower: int
    """A lower bound on the cost of the miss family."""


@compiled
def cost(search: Search, words: WordSet, spare: int, cutoff: int, bounds_only: bool) -> Cost:
    """`search._cost`, called by its address, since Numba cannot compile a ring of functions."""
    if words.size <= trivial_size(spare):
        return at_least(0, 0)
    if spare < 0:
        return at_least(words.size, EVERY_LETTER)
    found: Cost = _call(search.recursion, (search, words, spare, cutoff, bounds_only))
    return found


@compiled
def count_position(search: Search) -> None:
    """Stop at the limit of work, or when Python says to, which is asked now and then."""
    search.work += 1
    if search.work >= search.work_limit:
        search.stop = 1
    elif search.work % POLL_INTERVAL == 0:
        ll.acquire_gil(search.thread_state)
        search.stop = ll.call_python(search.should_stop)
        ll.release_gil()


@compiled
def guess_cost(
    search: Search, words: WordSet, guess: Guess, spare: int, cutoff: int
) -> tuple[Cost, Cost]:
    """Lower bounds for the hit families together and for the miss family.

    Both are exact if the guess costs less than `cutoff`; otherwise they suffice to show that it
    does not. When summing, the guess's own misses count towards `cutoff` but are in neither.
    """
    letter, held, first, miss_lower = guess
    missed, summing = words.size - held, spare == SUMMING
    cutoff, miss_spare = (cutoff - missed, spare) if summing else (cutoff, spare - 1)
    missing = sets.miss_family(words, letter, missed)
    miss_last = _hits_first(words, spare, cutoff, first)
    hits = hit_clique_bound(search, words, missing, spare, cutoff)
    miss = cost(search, missing, miss_spare, max(1, cutoff - hits.value), miss_last)
    miss = higher(miss, at_least(miss_lower, EVERY_LETTER))
    if hits.value + miss.value >= cutoff:
        return hits, miss
    families = sets.hit_families(search, words, letter, held, trivial_size(spare), missing.free)
    hits, missing = at_least(0, 0), sets.moved_past(missing, families.free)
    for stage in range(_BOUNDS_ONLY if summing or cutoff > 1 else _IN_FULL, _IN_FULL + 1):
        if stage == _SHARES and (not summing or first or words.size < _WORTH_SHARES):
            continue
        hits = _raise_hits(search, families, missing, spare, cutoff - miss.value, hits, stage)
        if miss_last and stage != _BOUNDS_ONLY and hits.value + miss.value < cutoff:
            miss = higher(miss, cost(search, missing, miss_spare, cutoff - hits.value, False))
    return hits, miss


@compiled
def _hits_first(words: WordSet, spare: int, cutoff: int, first: bool) -> bool:
    """While few words may be lost, a miss that takes a life usually refutes a letter alone."""
    if spare == SUMMING:
        return True
    if cutoff == 1:  # but one lost hit refutes every letter
        return first and words.size >= WORTH_HITS_FIRST
    return cutoff * MANY_LOST > words.size


@compiled
def _raise_hits(
    search: Search,
    hits: HitFamilies,
    missing: WordSet,
    spare: int,
    cutoff: int,
    known: Cost,
    stage: int,
) -> Cost:
    """Raise the families' lower bounds until they add up to `cutoff`, or the stage is done."""
    total, witness = known.value, known.witness
    numbers, waiting = hits.numbers, hits.size + missing.size
    for index in range(hits.families):
        if total >= cutoff:
            break
        size, lower, wanted = hits.sizes[index], hits.costs[index], cutoff - total
        if stage == _SHARES and size >= _WORTH_SHARES:  # Shares
            wanted = min(wanted, wanted * size // waiting + 1)
        if lower != SETTLED:
            family = sets.pack(search, numbers, size, missing.unsettled, hits.free)
            found = cost(search, family, spare, lower + wanted, stage == _BOUNDS_ONLY)
            if found.value > lower:
                total, witness = total + found.value - lower, witness | found.witness
            hits.costs[index] = SETTLED if found.exact else max(lower, found.value)
        numbers, waiting = ll.past(numbers, size), waiting - size
    return at_least(total, witness)
