"""Weighing sets of words, and bounds on the weight lost that need no search.

As in `sets`, a rank is 64 times an amount, plus 63 less the number of the letter. A row has a rank
for each letter. Caps are a row for each number of spare misses, from 0 up.
"""

from typing import NamedTuple

from hangmind.solver.kernel import intrinsics as ll
from hangmind.solver.kernel import sets
from hangmind.solver.kernel.bounds import without_lowest
from hangmind.solver.kernel.intrinsics import LANES, Pointer, Search, compiled
from hangmind.solver.kernel.sets import LetterCounts, WordSet
from hangmind.solver.layout import LARGEST, NUMBERS, PAGE, ROW, STARTS


class Weighed(NamedTuple):
    words: WordSet
    counts: Pointer
    """The letters, ranked by how many words hold them."""
    ranks: Pointer
    """The letters, ranked by the weight of those words."""
    total: int


@compiled
def weigh(search: Search, counts: LetterCounts) -> Weighed:
    words, masks, weights = counts.words, ll.at(search.letters), ll.at(search.weights)
    total, ranks = 0, words.free
    for first in range(0, search.alphabet_size, LANES):
        total, held = 0, ll.repeated(0)
        for block in range(words.blocks):
            numbers, bits = ll.past(words.pages, block * PAGE + NUMBERS), words.bits[block]
            while bits:
                word, bits = numbers[ll.lowest_bit(bits)], ll.without_lowest_bit(bits)
                total += weights[word]
                held = ll.added(held, ll.only(ll.repeated(weights[word]), masks[word] >> first))
        ll.store(ll.past(ranks, first), ll.ranked(held, first))
    return Weighed(sets.moved_past(words, ll.past(ranks, ROW)), counts.ranks, ranks, total)


@compiled
def heaviest(ranks: Pointer, letters: int) -> tuple[int, int]:
    """`sets.commonest`, for amounts of any size."""
    rank = ll.largest_wide(ll.only(ll.load(ranks), letters))
    if letters >> LANES:
        rank = max(rank, ll.largest_wide(ll.only(ll.load(ll.past(ranks, LANES)), letters >> LANES)))
    return 63 - (rank & 63), rank >> 6


@compiled
def most_covered(ranks: Pointer, letters: int, guesses: int) -> int:
    """Covering: the most weight that this many of `letters` could cover between them."""
    covered = 0
    for _ in range(min(guesses, ll.bit_count(letters))):
        letter, held = heaviest(ranks, letters)
        letters, covered = letters & ~(1 << letter), covered + held
    return covered


@compiled
def new_caps(
    search: Search, weighed: Weighed, spare: int, inherited: Pointer, inherits: bool
) -> tuple[Weighed, Pointer]:
    """Caps for a set that is about to be searched. No letter wins more than the words with it."""
    words, counts, ranks, total = weighed
    caps = words.free
    for first in range(0, search.alphabet_size, LANES):
        held = ll.load(ll.past(ranks, first))
        for cell in range(first, (spare + 1) * ROW, ROW):
            cap = ll.smaller(held, ll.load(ll.past(inherited, cell))) if inherits else held
            ll.store(ll.past(caps, cell), cap)
    words = sets.compact(search, sets.moved_past(words, ll.past(caps, (spare + 1) * ROW)), spare)
    return Weighed(words, counts, ranks, total), caps


@compiled
def most_won(caps: Pointer, letters: int, spare: int) -> int:
    """Caps: along a run of misses, each guess has one miss fewer to spare for its hit families."""
    won = 0
    for row in range(spare + 1):
        won += heaviest(ll.past(caps, row * ROW), letters)[1]
    return min(won, most_covered(ll.past(caps, spare * ROW), letters, spare + 1))


@compiled
def clique_bound(search: Search, words: WordSet, spare: int) -> int:
    """Cliques: all but the heaviest `spare + 1` words of each are lost, and those come first."""
    weights, lost = ll.at(search.weights), 0
    for block in range(words.blocks):
        page = ll.past(words.pages, block * PAGE)
        if page[LARGEST] <= spare + 1:  # the largest cliques come first
            break
        beyond = without_lowest(words.bits[block], page[STARTS], spare + 1)
        while beyond:
            lost += weights[page[NUMBERS + ll.lowest_bit(beyond)]]
            beyond = ll.without_lowest_bit(beyond)
    return lost


@compiled
def listed_clique_bound(search: Search, numbers: Pointer, size: int, spare: int) -> int:
    """`clique_bound`, for words that are not packed."""
    weights, cliques, lost = ll.at(search.weights), ll.at(search.cliques), 0
    for slot in range(spare + 1, size):
        word = numbers[slot]
        if cliques[word] == cliques[numbers[slot - spare - 1]]:
            lost += weights[word]
    return lost
