"""Lower bounds that need no search."""

from typing import NamedTuple

from hangmind.solver.kernel import machine as m
from hangmind.solver.kernel.machine import Pointer, Search, compiled
from hangmind.solver.kernel.sets import Survey, Words, commonest, letters_in
from hangmind.solver.layout import PAGE, STARTS, SUMMING

EVERY_LETTER = -1
_LAST_BIT = -(1 << 63)
_MOST_WITNESSED = 4
"""More lost words than this hold nearly every letter, so their witness is not worth finding."""


class Cost(NamedTuple):
    value: int
    witness: int
    """A mask of the letters in some words that cost as much without the others."""


@compiled
def higher(kept: Cost, rival: Cost) -> Cost:
    return rival if rival.value > kept.value else kept


@compiled
def trivial_size(spare: int) -> int:
    """So few words cost nothing, as every guess that splits them rules one out."""
    return 1 if spare == SUMMING else spare + 1


@compiled
def plain_cost(survey: Survey, spare: int) -> int:
    """The cost of more than a trivial number of words, where it is plain to see; otherwise -1."""
    if spare < 0:
        return survey.words.size
    if survey.words.size == 2:
        return int(not survey.riskless)
    if spare == SUMMING:
        return -1
    if m.bit_count(survey.words.unsettled) <= spare + 1:
        return 0  # the last letter that is left cannot miss
    if m.bit_count(survey.words.unsettled) + 1 >= survey.words.size and (
        commonest(survey.ranks, survey.words.unsettled)[1] == 1
    ):
        return survey.words.size - spare - 1  # every guess wins just one word
    return -1


@compiled
def clique_floor(search: Search, words: Words, spare: int, cutoff: int) -> Cost:
    """Each guess tells apart one word of a clique, so all but `spare + 1` of them are lost."""
    lost = witness = 0
    for limb in range(words.limbs if 0 <= spare < SUMMING else 0):
        page = m.past(words.pages, limb * PAGE)
        starts = page[STARTS]
        if starts == -1 or lost >= cutoff:  # the largest cliques come first
            break
        beyond = _without_lowest(words.bits[limb], starts, spare + 1)
        if beyond and cutoff > _MOST_WITNESSED:
            lost, witness, beyond = lost + m.bit_count(beyond), EVERY_LETTER, 0
        while beyond and lost < cutoff:
            up_to = beyond ^ (beyond - 1)
            clique = up_to & (-1 << m.highest_bit(starts & up_to))
            witness |= letters_in(search, page, words.bits[limb] & clique)
            lost, beyond = lost + 1, beyond & (beyond - 1)
    return Cost(lost, witness)


@compiled
def hit_floor(search: Search, words: Words, missing: Words, spare: int, cutoff: int) -> Cost:
    """What cliques lose among the words that are not `missing`, with no need to split them.

    Two words of a clique that hold the same letter hold it in the same places.
    """
    if cutoff == 1 or spare == SUMMING:
        return Cost(0, 0)
    bits = missing.free
    for limb in range(words.limbs):
        bits[limb] = words.bits[limb] ^ missing.bits[limb]
    holders = Words(words.pages, bits, words.limbs, words.size - missing.size, 0, bits)
    return clique_floor(search, holders, spare, cutoff)


@compiled
def _without_lowest(bits: int, starts: int, count: int) -> int:
    """Clear the lowest `count` bits of every run at once. `starts` marks where the runs begin."""
    ends = (starts >> 1) | _LAST_BIT
    while bits and count:
        bits, count = bits & ((bits | ends) - starts), count - 1
    return bits


@compiled
def covering_floor(survey: Survey, spare: int, cutoff: int) -> Cost:
    """Even if no two of the commonest letters shared a word, the rest would miss them all."""
    if cutoff == 1 and 2 < spare < SUMMING:
        return Cost(0, 0)  # it would hardly ever tell more than the cliques have
    letters, uncovered, summed = survey.words.unsettled, survey.words.size, 0
    for _ in range(spare + 1):
        letter, held = commonest(survey.ranks, letters)
        letters, uncovered = letters & ~(1 << letter), uncovered - held
        if uncovered <= 0 or not letters:
            break
        summed += uncovered
    return Cost(summed if spare == SUMMING else max(uncovered, 0), survey.present)


@compiled
def reach(ranks: Pointer, letters: int, guesses: int) -> int:
    """The most words that this many of `letters` could cover between them."""
    covered = 0
    for _ in range(min(guesses, m.bit_count(letters))):
        letter, held = commonest(ranks, letters)
        letters, covered = letters & ~(1 << letter), covered + held
    return covered
