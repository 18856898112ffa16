"""Sets of words as bitsets, so that one vector operation counts every letter in 64 words.

A block is up to 64 words, and its page describes them (see `layout`). A set is a list of pages
with one bitset for each.

A miss family shares its parent's pages. A hit family, or a set that misses have thinned out, is
packed onto pages of its own. Everything is laid on a stack, where `free` is the first cell that
neither a set nor its ancestors use.
"""

from typing import NamedTuple

from hangmind.solver.kernel import intrinsics as ll
from hangmind.solver.kernel.intrinsics import LANES, Pointer, Search, Vector, compiled
from hangmind.solver.layout import CLIQUE_SIZE_SHIFT, LARGEST, NO_LETTER, NUMBERS, PAGE, ROW, STARTS

SETTLED = -1
"""Marks a hit family whose exact cost has been counted."""


class WordSet(NamedTuple):
    pages: Pointer
    bits: Pointer
    blocks: int
    size: int
    unsettled: int
    """The letters that may still split the set. After `count_letters`, exactly those that do."""
    free: Pointer


class LetterCounts(NamedTuple):
    words: WordSet
    ranks: Pointer
    """For each letter, 64 times the number of words that hold it, plus 63 less its own number."""
    present: int
    has_free_letter: bool
    """Whether some letter splits the set and cannot miss."""


@compiled
def pack(search: Search, numbers: Pointer, size: int, unsettled: int, pages: Pointer) -> WordSet:
    """The set of these words, on new pages. No clique straddles two blocks."""
    letters, cliques = ll.at(search.letters), ll.at(search.cliques)
    blocks = done = 0
    while done < size:
        count = min(64, size - done)
        while done + count < size and (
            cliques[numbers[done + count]] == cliques[numbers[done + count - 1]]
        ):
            count -= 1
        page, starts, clique = ll.past(pages, blocks * PAGE), 0, -1
        for slot in range(count):
            word = page[NUMBERS + slot] = numbers[done + slot]
            starts |= (cliques[word] != clique) << slot
            clique = cliques[word]
        for first in range(0, search.alphabet_size, LANES):
            holders = ll.repeated(0)
            for slot in range(count):
                held = letters[page[NUMBERS + slot]] >> first
                holders = ll.added(holders, ll.only(ll.repeated(1 << slot), held))
            ll.store(ll.past(page, first), holders)
        page[STARTS], page[STARTS + 1] = starts, ~(-2 << (count - 1))
        page[LARGEST] = cliques[page[NUMBERS]] >> CLIQUE_SIZE_SHIFT
        blocks, done = blocks + 1, done + count
    bits = ll.past(pages, blocks * PAGE)
    for block in range(blocks):
        bits[block] = pages[block * PAGE + STARTS + 1]
    return WordSet(pages, bits, blocks, size, unsettled, ll.past(bits, _whole_lines(blocks)))


@compiled
def _whole_lines(cells: int) -> int:
    """Round up, so that vectors stay aligned to cache lines."""
    return (cells + 7) & -8


@compiled
def _list_words(words: WordSet, letter: int, numbers: Pointer) -> None:
    """Write out the words that hold `letter`, or with NO_LETTER all of them."""
    count = 0
    for block in range(words.blocks):
        page, bits = ll.past(words.pages, block * PAGE), words.bits[block]
        if letter != NO_LETTER:
            bits &= page[letter]
        while bits:
            numbers[count] = page[NUMBERS + ll.lowest_bit(bits)]
            count, bits = count + 1, ll.without_lowest_bit(bits)


@compiled
def compact(search: Search, words: WordSet, spare: int) -> WordSet:
    """Pack a set that misses have thinned out. That pays the sooner, the more are to follow."""
    fewest_per_block = 32 if spare > 1 else 2 + 6 * spare
    if words.blocks == 1 or words.size >= fewest_per_block * words.blocks:
        return words
    _list_words(words, NO_LETTER, words.free)
    pages = ll.past(words.free, _whole_lines(words.size))
    return pack(search, words.free, words.size, words.unsettled, pages)


@compiled
def first_word(words: WordSet, lacking: int) -> int:
    """The number of the first word that lacks a letter, or with NO_LETTER of the very first."""
    for block in range(words.blocks):
        page, bits = ll.past(words.pages, block * PAGE), words.bits[block]
        if lacking != NO_LETTER:
            bits &= ~page[lacking]
        if bits:
            return int(page[NUMBERS + ll.lowest_bit(bits)])
    return 0


@compiled
def _families_by(search: Search, letter: int) -> Pointer:
    return ll.at_32_bits(search.families + 4 * letter * search.word_count)


@compiled
def _splits(search: Search, words: WordSet, letter: int) -> bool:
    families = _families_by(search, letter)
    family = families[first_word(words, NO_LETTER)]
    for block in range(words.blocks):
        bits = words.bits[block]
        while bits:
            if families[words.pages[block * PAGE + NUMBERS + ll.lowest_bit(bits)]] != family:
                return True
            bits = ll.without_lowest_bit(bits)
    return False


@compiled
def _holders(words: WordSet, first: int) -> Vector:
    """How many words hold each of `LANES` letters, from the `first`."""
    tally = ll.repeated(0)
    for block in range(words.blocks):
        holders = ll.load(ll.past(words.pages, block * PAGE + first))
        tally = ll.added(tally, ll.overlaps(holders, words.bits[block]))
    return tally


@compiled
def rank_letters(search: Search, words: WordSet) -> tuple[WordSet, Pointer]:
    """The `words` and the `ranks` of `count_letters`, without asking which letters split them."""
    for first in range(0, search.alphabet_size, LANES):
        ll.store(ll.past(words.free, first), ll.ranked(_holders(words, first), first))
    return moved_past(words, ll.past(words.free, ROW)), words.free


@compiled
def count_letters(search: Search, words: WordSet) -> LetterCounts:
    """Count the words that hold each letter, and find which letters split the set."""
    pages, bits, blocks, size, unsettled, ranks = words
    present = everywhere = 0
    for first in range(0, search.alphabet_size, LANES):
        tally = _holders(words, first)
        present |= ll.above(tally, 0) << first
        everywhere |= ll.above(tally, size - 1) << first
        ll.store(ll.past(ranks, first), ll.ranked(tally, first))
    unsettled &= present
    doubtful = unsettled & everywhere
    while doubtful:
        if not _splits(search, words, ll.lowest_bit(doubtful)):
            unsettled ^= 1 << ll.lowest_bit(doubtful)
        doubtful = ll.without_lowest_bit(doubtful)
    counted = WordSet(pages, bits, blocks, size, unsettled, ll.past(ranks, ROW))
    return LetterCounts(counted, ranks, present, unsettled & everywhere != 0)


@compiled
def commonest(ranks: Pointer, letters: int) -> tuple[int, int]:
    """The one of `letters` that most words hold, the first on a tie; and how many do."""
    rank = ll.largest(ll.only(ll.load(ranks), letters))
    if letters >> LANES:
        rank = max(rank, ll.largest(ll.only(ll.load(ll.past(ranks, LANES)), letters >> LANES)))
    return 63 - (rank & 63), rank >> 6


@compiled
def letters_in(search: Search, page: Pointer, bits: int) -> int:
    """A mask of the letters in these words of one block."""
    letters = 0
    for first in range(0, search.alphabet_size, LANES):
        letters |= ll.above(ll.overlaps(ll.load(ll.past(page, first)), bits), 0) << first
    return letters


@compiled
def miss_family(words: WordSet, letter: int, size: int) -> WordSet:
    free = words.free
    for block in range(words.blocks):
        free[block] = words.bits[block] & ~words.pages[block * PAGE + letter]
    unsettled, rest = words.unsettled & ~(1 << letter), ll.past(free, _whole_lines(words.blocks))
    return WordSet(words.pages, free, words.blocks, size, unsettled, rest)


@compiled
def moved_past(words: WordSet, free: Pointer) -> WordSet:
    """The same set, but a search of it leaves alone everything below `free`."""
    return WordSet(words.pages, words.bits, words.blocks, words.size, words.unsettled, free)


class HitFamilies(NamedTuple):
    """The families that hold a letter, smallest first, side by side in `numbers`."""

    numbers: Pointer
    sizes: Pointer
    costs: Pointer
    """A lower bound for each, for the caller to raise, or to replace with SETTLED."""
    families: int
    size: int
    free: Pointer


@compiled
def hit_families(
    search: Search, words: WordSet, letter: int, held: int, trivial: int, numbers: Pointer
) -> HitFamilies:
    """Split the `held` words that hold `letter`, leaving out families of up to `trivial` words."""
    if held <= trivial:
        return HitFamilies(numbers, numbers, numbers, 0, 0, numbers)
    families, tallies, room = (
        _families_by(search, letter),
        ll.at(search.tallies),
        _whole_lines(held),
    )
    sizes, costs, free = (
        ll.past(numbers, room),
        ll.past(numbers, 2 * room),
        ll.past(numbers, 3 * room),
    )
    listed, found = free, ll.past(free, room)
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
    return HitFamilies(numbers, sizes, costs, kept, start, free)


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
