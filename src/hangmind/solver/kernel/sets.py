"""Sets of words as bitsets, so that one vector operation counts every letter in 64 words.

A set points at pages that describe its words. A miss shares its parent's pages. A hit family, or
a set that misses have thinned out, is packed onto pages of its own. Everything is laid on a stack:
`free` is the first cell that neither a set nor its ancestors use.
"""

from typing import NamedTuple

from hangmind.solver.kernel import machine as m
from hangmind.solver.kernel.machine import LANES, Pointer, Search, compiled
from hangmind.solver.layout import NO_LETTER, NUMBERS, PAGE, STARTS

_FEWEST_PER_LIMB = 6


class Words(NamedTuple):
    pages: Pointer
    bits: Pointer
    limbs: int
    size: int
    unsettled: int
    """A mask of the letters that may still split the set. After a survey, exactly those that do."""
    free: Pointer


class Survey(NamedTuple):
    words: Words
    ranks: Pointer
    """For each letter, 64 times the number of words that hold it, plus 63 less its own number."""
    present: int
    riskless: bool
    """Whether some letter splits the set and cannot miss."""


@compiled
def pack(search: Search, numbers: Pointer, size: int, unsettled: int, pages: Pointer) -> Words:
    """The set of these words, on new pages. No clique straddles two limbs."""
    letters, cliques = m.at(search.letters), m.at(search.cliques)
    limbs = done = 0
    while done < size:
        count = min(64, size - done)
        while done + count < size and (
            cliques[numbers[done + count]] == cliques[numbers[done + count - 1]]
        ):
            count -= 1
        page, starts, clique = m.past(pages, limbs * PAGE), 0, -1
        for slot in range(count):
            word = page[NUMBERS + slot] = numbers[done + slot]
            starts |= (cliques[word] != clique) << slot
            clique = cliques[word]
        for first in range(0, search.alphabet_size, LANES):
            holders = m.repeated(0)
            for slot in range(count):
                held = letters[page[NUMBERS + slot]] >> first
                holders = m.added(holders, m.only(m.repeated(1 << slot), held))
            m.store(m.past(page, first), holders)
        page[STARTS], page[STARTS + 1] = starts, (2 << (count - 1)) - 1
        limbs, done = limbs + 1, done + count
    bits = m.past(pages, limbs * PAGE)
    for limb in range(limbs):
        bits[limb] = pages[limb * PAGE + STARTS + 1]
    return Words(pages, bits, limbs, size, unsettled, m.past(bits, _whole_lines(limbs)))


@compiled
def _whole_lines(cells: int) -> int:
    """Round up, so that vectors stay aligned to cache lines."""
    return (cells + 7) & -8


@compiled
def _list_words(words: Words, letter: int, numbers: Pointer) -> None:
    """Write out the words that hold `letter`, or with NO_LETTER all of them."""
    count = 0
    for limb in range(words.limbs):
        page, bits = m.past(words.pages, limb * PAGE), words.bits[limb]
        if letter != NO_LETTER:
            bits &= page[letter]
        while bits:
            numbers[count] = page[NUMBERS + m.lowest_bit(bits)]
            count, bits = count + 1, bits & (bits - 1)


@compiled
def compact(search: Search, words: Words) -> Words:
    if words.limbs == 1 or words.size >= _FEWEST_PER_LIMB * words.limbs:
        return words
    _list_words(words, NO_LETTER, words.free)
    pages = m.past(words.free, _whole_lines(words.size))
    return pack(search, words.free, words.size, words.unsettled, pages)


@compiled
def first_word(words: Words, lacking: int) -> int:
    """The number of the first word that lacks a letter, or with NO_LETTER of the very first."""
    for limb in range(words.limbs):
        page, bits = m.past(words.pages, limb * PAGE), words.bits[limb]
        if lacking != NO_LETTER:
            bits &= ~page[lacking]
        if bits:
            return int(page[NUMBERS + m.lowest_bit(bits)])
    return 0


@compiled
def _families_by(search: Search, letter: int) -> Pointer:
    return m.at_32_bits(search.families + 4 * letter * search.word_count)


@compiled
def _splits(search: Search, words: Words, letter: int) -> bool:
    families = _families_by(search, letter)
    family = families[first_word(words, NO_LETTER)]
    for limb in range(words.limbs):
        bits = words.bits[limb]
        while bits:
            if families[words.pages[limb * PAGE + NUMBERS + m.lowest_bit(bits)]] != family:
                return True
            bits &= bits - 1
    return False


@compiled
def take_survey(search: Search, words: Words) -> Survey:
    """Count the words that hold each letter, and find which letters split the set."""
    pages, bits, limbs, size, unsettled, ranks = words
    present = everywhere = 0
    for first in range(0, search.alphabet_size, LANES):
        counts = m.repeated(0)
        for limb in range(limbs):
            holders = m.load(m.past(pages, limb * PAGE + first))
            counts = m.added(counts, m.overlaps(holders, bits[limb]))
        present |= m.above(counts, 0) << first
        everywhere |= m.above(counts, size - 1) << first
        m.store(m.past(ranks, first), m.ranked(counts, first))
    unsettled &= present
    doubtful = unsettled & everywhere
    while doubtful:
        if not _splits(search, words, m.lowest_bit(doubtful)):
            unsettled ^= doubtful & -doubtful
        doubtful &= doubtful - 1
    surveyed = Words(pages, bits, limbs, size, unsettled, m.past(ranks, 64))
    return Survey(surveyed, ranks, present, unsettled & everywhere != 0)


@compiled
def commonest(ranks: Pointer, letters: int) -> tuple[int, int]:
    """The one of `letters` that most words hold, the first on a tie; and how many do."""
    rank = m.largest(m.only(m.load(ranks), letters))
    if letters >> LANES:
        rank = max(rank, m.largest(m.only(m.load(m.past(ranks, LANES)), letters >> LANES)))
    return 63 - (rank & 63), rank >> 6


@compiled
def letters_in(search: Search, page: Pointer, bits: int) -> int:
    """A mask of the letters in these words of one limb."""
    letters = 0
    for first in range(0, search.alphabet_size, LANES):
        letters |= m.above(m.overlaps(m.load(m.past(page, first)), bits), 0) << first
    return letters


@compiled
def miss_family(words: Words, letter: int, size: int) -> Words:
    free = words.free
    for limb in range(words.limbs):
        free[limb] = words.bits[limb] & ~words.pages[limb * PAGE + letter]
    unsettled, rest = words.unsettled & ~(1 << letter), m.past(free, _whole_lines(words.limbs))
    return Words(words.pages, free, words.limbs, size, unsettled, rest)


@compiled
def moved_past(words: Words, free: Pointer) -> Words:
    """The same set, but a search of it leaves alone everything below `free`."""
    return Words(words.pages, words.bits, words.limbs, words.size, words.unsettled, free)


class Hits(NamedTuple):
    """The families that hold a letter, smallest first, side by side in `numbers`."""

    numbers: Pointer
    sizes: Pointer
    costs: Pointer
    """A lower bound for each, for the caller to raise."""
    families: int
    size: int
    free: Pointer


@compiled
def hit_families(
    search: Search, words: Words, letter: int, held: int, trivial: int, numbers: Pointer
) -> Hits:
    """Split the `held` words that hold `letter`, leaving out families of up to `trivial` words."""
    if held <= trivial:
        return Hits(numbers, numbers, numbers, 0, 0, numbers)
    families, tallies, room = _families_by(search, letter), m.at(search.tallies), _whole_lines(held)
    sizes, costs, free = m.past(numbers, room), m.past(numbers, 2 * room), m.past(numbers, 3 * room)
    listed, found = free, m.past(free, room)
    _list_words(words, letter, listed)
    count = _tally(listed, held, families, tallies, found)
    start = kept = 0
    for index in range(count):
        size, tallies[found[index]] = tallies[found[index]], start
        if size > trivial:
            sizes[kept], costs[kept], start, kept = size, 0, start + size, kept + 1
        else:
            tallies[found[index]] = held - size  # a dump, past all that are kept
    for index in range(held if kept else 0):
        family = families[listed[index]]
        numbers[tallies[family]] = listed[index]
        tallies[family] += 1
    for index in range(count):
        tallies[found[index]] = 0
    return Hits(numbers, sizes, costs, kept, start, free)


@compiled
def _tally(listed: Pointer, size: int, families: Pointer, tallies: Pointer, found: Pointer) -> int:
    """Count each family's words, and put the families that occur in `found`, smallest first."""
    count = 0
    for index in range(size):
        family = found[count] = families[listed[index]]
        count += tallies[family] == 0
        tallies[family] += 1
    for index in range(1, count):
        family, place = found[index], index
        while place and tallies[found[place - 1]] > tallies[family]:
            found[place], place = found[place - 1], place - 1
        found[place] = family
    return count
