"""Costs and lower bounds that need no search. `search.py` has the legend."""

from typing import NamedTuple

from hangmind.solver.kernel import intrinsics as ll
from hangmind.solver.kernel.intrinsics import LANES, Pointer, Search, compiled
from hangmind.solver.kernel.sets import LetterCounts, WordSet, commonest, letters_in
from hangmind.solver.layout import LARGEST, PAGE, ROW, STARTS
from hangmind.solver.search import SUMMING

EVERY_LETTER = -1
_LAST_BIT = -(1 << 63)
_MOST_WITNESSED = 4
"""More lost words than this hold nearly every letter, so their witness is not worth finding."""


class Cost(NamedTuple):
    value: int
    witness: int
    """A mask of the letters in some words that cost as much without the others."""
    exact: bool
    """Whether the value is known to be the cost itself, and no mere lower bound."""


@compiled
def at_least(value: int, witness: int) -> Cost:
    return Cost(value, witness, False)


@compiled
def higher(kept: Cost, rival: Cost) -> Cost:
    return rival if rival.value > kept.value else kept


@compiled
def trivial_size(spare: int) -> int:
    """Few words: so few cost nothing, as every guess that splits them rules one out."""
    return 1 if spare == SUMMING else spare + 1


@compiled
def obvious_cost(counts: LetterCounts, spare: int) -> int:
    """The cost of more than a trivial number of words, where it is plain to see; otherwise -1."""
    if counts.words.size == 2:
        return int(not counts.has_free_letter)
    if spare == SUMMING:
        return -1
    if ll.bit_count(counts.words.unsettled) <= spare + 1:
        return 0  # the last letter that is left cannot miss
    if ll.bit_count(counts.words.unsettled) + 1 >= counts.words.size and (
        commonest(counts.ranks, counts.words.unsettled)[1] == 1
    ):
        return counts.words.size - spare - 1  # every guess wins just one word
    return -1


@compiled
def clique_bound(search: Search, words: WordSet, spare: int, cutoff: int) -> Cost:
    """Cliques: a guess tells apart one word of a clique, so all but `spare + 1` are lost."""
    lost = witness = 0
    for block in range(words.blocks if spare != SUMMING else 0):
        page = ll.past(words.pages, block * PAGE)
        starts = page[STARTS]
        if page[LARGEST] <= spare + 1 or lost >= cutoff:  # the largest cliques come first
            break
        beyond = without_lowest(words.bits[block], starts, spare + 1)
        if beyond and cutoff > _MOST_WITNESSED:
            lost, witness, beyond = lost + ll.bit_count(beyond), EVERY_LETTER, 0
        while beyond and lost < cutoff:
            up_to = beyond ^ ll.wrapping_sub(beyond, 1)
            clique = up_to & (-1 << ll.highest_bit(starts & up_to))
            witness |= letters_in(search, page, words.bits[block] & clique)
            lost, beyond = lost + 1, ll.without_lowest_bit(beyond)
    return at_least(lost, witness)


@compiled
def hit_clique_bound(
    search: Search, words: WordSet, missing: WordSet, spare: int, cutoff: int
) -> Cost:
    """What cliques lose among the words that are not `missing`, with no need to split them.

    Two words of a clique that hold the same letter hold it in the same places.
    """
    if cutoff == 1 or spare == SUMMING:
        return at_least(0, 0)
    bits = missing.free
    for block in range(words.blocks):
        bits[block] = words.bits[block] ^ missing.bits[block]
    holders = WordSet(words.pages, bits, words.blocks, words.size - missing.size, 0, bits)
    return clique_bound(search, holders, spare, cutoff)


@compiled
def without_lowest(bits: int, starts: int, count: int) -> int:
    """Clear the lowest `count` bits of every run at once. `starts` marks where the runs begin."""
    ends = (starts >> 1) | _LAST_BIT
    while bits and count:
        bits, count = bits & ll.wrapping_sub(bits | ends, starts), count - 1
    return bits


@compiled
def covering_bound(counts: LetterCounts, spare: int, cutoff: int) -> Cost:
    """Covering: even if the commonest letters shared no word, the rest would miss them all."""
    if spare == SUMMING:
        return summed_bound(counts)
    if cutoff == 1 and spare > 2:
        return at_least(0, 0)  # it would hardly ever tell more than the cliques have
    uncovered = counts.words.size - most_covered(counts.ranks, counts.words.unsettled, spare + 1)
    return at_least(max(uncovered, 0), counts.present)


@compiled
def summed_bound(counts: LetterCounts) -> Cost:
    """Levels: the misses add up to the words lost with one life, with two, and so on.

    Each of those is bounded by Cliques or by Covering, whichever tells more.
    """
    words, lost = counts.words, counts.words.free
    for first in range(0, ROW, LANES):
        ll.store(ll.past(lost, first), ll.repeated(0))
    for block in range(words.blocks):
        page, bits, spare = ll.past(words.pages, block * PAGE), words.bits[block], 0
        if page[LARGEST] == 1:
            break
        while bits:
            bits = without_lowest(bits, page[STARTS], 1)
            lost[spare] += ll.bit_count(bits)
            spare += 1
    letters, uncovered, summed = words.unsettled, words.size, 0
    for spare in range(ROW):
        if uncovered > 0:
            letter, held = commonest(counts.ranks, letters)
            letters, uncovered = letters & ~(1 << letter), uncovered - held
        if uncovered <= 0 and not lost[spare]:
            break
        summed += max(uncovered, lost[spare])
    return at_least(summed, EVERY_LETTER)


@compiled
def cost_if_best(size: int, held: int, spare: int) -> int:
    """Putting off: if a letter in `held` words sums the fewest misses, no life wins more words."""
    if spare != SUMMING:
        return 0
    lives = size // held
    return lives * size - held * lives * (lives + 1) // 2


@compiled
def most_covered(ranks: Pointer, letters: int, guesses: int) -> int:
    """The most words that this many of `letters` could cover between them."""
    covered = 0
    for _ in range(min(guesses, ll.bit_count(letters))):
        letter, held = commonest(ranks, letters)
        letters, covered = letters & ~(1 << letter), covered + held
    return covered
