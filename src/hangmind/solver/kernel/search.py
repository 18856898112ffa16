"""One branch-and-bound search for every goal.

With nothing pruned, it would be this (`solver/plain.py` is the step between):

    def cost(words, spare):
        if spare < 0:
            return len(words)  # the lives are gone, and these words are lost
        if len(words) == 1:
            return 0
        return min(
            cost(miss, spare - 1) + sum(cost(hit, spare) for hit in hits)
            for miss, hits in (split(words, letter) for letter in letters_that_split(words))
        )

That is the goal `wins`. The goal `worst` is the least `spare` at which the cost is 0. For `average`
`spare` is SUMMING: no miss is fatal, and each guess adds the size of its miss family instead.
For `chance` and `honest`, `weighted.py` weighs the lost words instead of counting them.

Legend:

    spare       the misses that the player can still afford: one fewer than the lives
    cutoff      the caller needs the exact cost only if it is below this
    lower       a lower bound on the cost
    unsettled   the letters that may still split a set; letters are numbers, and sets of them masks
    held        how many words hold a letter; the others are `missed`
    witness     the letters of some words that are enough by themselves to prove a lower bound
    breadth     if not 0, only so many of the commonest letters are tried at a large position

The prunes, which solver/README.md explains under the same names:

    Few words       `bounds.trivial_size`, `bounds.obvious_cost`
    Cliques         `bounds.clique_bound`
    Covering        `bounds.covering_bound`, `bounds.most_covered`
    Saying no       `cover.loses_to_no`
    Levels          `bounds.summed_bound`
    Putting off     `bounds.cost_if_best`
    Table           `table.look_up`
    Free letters    `_letters_to_try`
    A life less     `_won_with_a_life_less`
    Parts           `_parts_bound`
    Witnesses       `_letters_not_refuted`
    Shares          `families._raise_hits`
"""

from hangmind.solver.kernel import bounds, cover, sets, table
from hangmind.solver.kernel import intrinsics as ll
from hangmind.solver.kernel.bounds import EVERY_LETTER, Cost, at_least, higher
from hangmind.solver.kernel.families import (
    COST_SIGNATURE,
    MANY_LOST,
    WORTH_HITS_FIRST,
    Guess,
    cost,
    count_position,
    guess_cost,
)
from hangmind.solver.kernel.intrinsics import Search, compiled
from hangmind.solver.kernel.sets import LetterCounts, WordSet
from hangmind.solver.kernel.table import TableKey
from hangmind.solver.layout import NO_LETTER
from hangmind.solver.search import INFINITE, SUMMING

WORTH_SHARING = 48
"""The size of set from which it pays for threads to share out its letters."""
_SHORT = 5
"""The most letters of a short word."""
_HEAD = 16
"""One word in so many of a set counts as being in its largest cliques."""


def _cost(search: Search, words: WordSet, spare: int, cutoff: int, bounds_only: bool) -> Cost:
    """The cost of `words` if it is below `cutoff`; otherwise some value from `cutoff` to the cost.

    With `bounds_only`, or once the search is stopped, it is any lower bound. No cost below the
    cutoff depends on the table, the cutoff or other threads.
    """
    if cutoff == 1 and 1 < spare < SUMMING:
        # Long runs of misses meet in many orders, so the table often saves counting the letters.
        key = _key(search, words, spare)
        known = table.look_up(table.bucket_of(search, key), key)
        if known.exact or known.value:
            return known
    lower = bounds.clique_bound(search, words, spare, cutoff)
    if lower.value >= cutoff:
        return lower
    counts = sets.count_letters(search, words)
    obvious = bounds.obvious_cost(counts, spare)
    if obvious >= 0:
        return Cost(obvious, counts.present, True)
    key = _key(search, counts.words, spare)
    bucket = table.bucket_of(search, key)
    ll.prefetch(bucket)
    lower = higher(lower, bounds.covering_bound(counts, spare, cutoff))
    if lower.value >= cutoff:
        return lower
    known = table.look_up(bucket, key)
    lower = higher(known, lower)
    if known.exact or bounds_only or lower.value >= cutoff or search.stop:
        return lower
    started = search.work
    count_position(search)
    words = sets.compact(search, counts.words, spare)
    counts = LetterCounts(words, counts.ranks, counts.present, counts.has_free_letter)
    if cover.loses_to_no(search, counts, spare, cutoff):
        found = at_least(cutoff, counts.present)
    else:
        found = _try_letters(search, counts, key, spare, cutoff, lower)
    if search.stop:
        return found
    found = Cost(found.value, found.witness, found.value < cutoff)
    table.store(search, key, found, search.work - started)
    return found


@compiled
def _try_letters(
    search: Search, counts: LetterCounts, key: TableKey, spare: int, cutoff: int, lower: Cost
) -> Cost:
    """The minimum in the recurrence, with the contract of `_cost`.

    Throughout, `lower` is at most the cost, and no letter that has left `letters` and `postponed`
    is a best one that costs less than `best`. So it is done when the two meet, or none is left.
    """
    words, exact = counts.words, not breadth_at(search, counts.words.size)
    letters, postponed = _letters_to_try(counts, breadth_at(search, words.size)), 0
    most_won = bounds.most_covered(counts.ranks, words.unsettled, 1 if spare == SUMMING else spare)
    shared = may_postpone = search.shared and words.size >= WORTH_SHARING
    best, witness = INFINITE, 0
    while lower.value < min(best, cutoff) and not search.stop:
        if not letters | postponed:
            return at_least(best, witness)
        if not letters:
            letters, postponed, may_postpone = postponed, 0, False
        to_beat, first = min(best, cutoff), best == INFINITE
        lead = exact and first and cutoff == 1 and words.size >= WORTH_HITS_FIRST
        choice = _towards_cliques(search, counts, letters, most_won) if lead else letters
        letter, held = sets.commonest(counts.ranks, choice)
        letters, missed = letters & ~(1 << letter), words.size - held

        if exact and not first and missed - most_won < to_beat:
            most_won = min(most_won, _won_with_a_life_less(search, words, held, spare, to_beat))
        guess = Guess(letter, held, first, max(0, missed - most_won))
        least = _own_cost(missed, spare) + guess.miss_lower
        least = max(least, bounds.cost_if_best(words.size, held, spare) if exact else 0)
        if least >= to_beat:  # and rarer letters miss more still
            letters, best, witness = 0, min(best, least), counts.present
            continue

        # Threads try the first letter together, for the bound. Then each takes a letter of its own.
        if may_postpone and not first and not table.claim(search, key, letter):
            postponed |= 1 << letter
            continue
        hits, miss = guess_cost(search, words, guess, spare, to_beat)
        if shared:
            table.release(search, key, letter)
        best = min(best, _own_cost(missed, spare) + hits.value + miss.value)
        witness |= hits.witness | miss.witness

        if exact:  # these two prunes do not hold for a narrow search
            lower = higher(lower, _parts_bound(hits, miss, witness, spare))
            kept = _letters_not_refuted(miss, spare, min(best, cutoff))
            if kept != EVERY_LETTER:
                letters, postponed, best = letters & kept, postponed & kept, min(best, miss.value)
                table.prefetch_misses(search, words, letters if first else 0, spare - 1)
    return lower


@compiled
def _own_cost(missed: int, spare: int) -> int:
    """What a guess costs by itself, apart from its families."""
    return missed if spare == SUMMING else 0


@compiled
def _letters_to_try(counts: LetterCounts, breadth: int) -> int:
    """Free letters: one that splits the set and cannot miss is as good as any, so try it alone."""
    rest = counts.words.unsettled
    if not breadth and not counts.has_free_letter:
        return rest
    for _ in range(1 if counts.has_free_letter else min(breadth, ll.bit_count(rest))):
        rest &= ~(1 << sets.commonest(counts.ranks, rest)[0])
    return counts.words.unsettled ^ rest


@compiled
def _towards_cliques(search: Search, counts: LetterCounts, letters: int, most_won: int) -> int:
    """A mask of the commonest letter in the largest cliques, whose hits are likeliest to lose.

    If Covering refutes that letter, it is all the `letters`, so that the commonest comes first.
    """
    words = counts.words
    head = WordSet(words.pages, words.bits, words.blocks // _HEAD + 1, 0, 0, words.free)
    chosen = 1 << sets.commonest(sets.rank_letters(search, head)[1], letters)[0]
    _, held = sets.commonest(counts.ranks, chosen)
    return chosen if held + most_won >= words.size else letters


@compiled
def _won_with_a_life_less(
    search: Search, words: WordSet, held: int, spare: int, cutoff: int
) -> int:
    """A life less: no miss family wins more words than the whole set does with a life less.

    That one search bounds every letter, but among long words it pays only where many are lost.
    """
    few_lost = cutoff <= held and cutoff * MANY_LOST <= words.size
    if spare == SUMMING or not spare or cutoff == 1 or (few_lost and search.places > _SHORT):
        return words.size
    return words.size - cost(search, words, spare - 1, cutoff + held, False).value


@compiled
def _parts_bound(hits: Cost, miss: Cost, witness: int, spare: int) -> Cost:
    """Parts: a set costs at least what its parts do together, with the same misses to spare.

    Unless misses are summed, the miss family was searched with one fewer, so it does not count.
    """
    return at_least(hits.value + miss.value, witness) if spare == SUMMING else hits


@compiled
def _letters_not_refuted(miss: Cost, spare: int, to_beat: int) -> int:
    """Witnesses: if a few missed words refute a letter, they refute every letter that they lack."""
    return miss.witness if spare != SUMMING and miss.value >= to_beat else EVERY_LETTER


@compiled
def breadth_at(search: Search, size: int) -> int:
    return search.breadth if size > search.exact_size else 0


@compiled
def _key(search: Search, words: WordSet, spare: int) -> TableKey:
    word = sets.first_word(words, NO_LETTER)
    return table.key_of(search, word, words.unsettled, spare, breadth_at(search, words.size))


_address_of_cost = ll.address_of(_cost, COST_SIGNATURE)


@compiled
def answer(search: Search) -> None:
    """Fill in the cost of the chosen words, and the commonest letter that achieves it."""
    search.recursion = _address_of_cost()
    spare, cutoff, stack = search.spare, search.cutoff, ll.at(search.stack)
    words = sets.pack(search, ll.at(search.chosen), search.chosen_count, EVERY_LETTER, stack)
    counts = sets.count_letters(search, words)
    words, letters = counts.words, counts.words.unsettled
    search.letter = NO_LETTER
    if search.opening == NO_LETTER:
        search.value = cost(search, words, spare, cutoff, False).value
        letters, cutoff = letters if search.value < cutoff else 0, search.value + 1
    else:
        letters = 1 << search.opening
    while letters and not search.stop:
        letter, held = sets.commonest(counts.ranks, letters)
        hits, miss = guess_cost(search, words, Guess(letter, held, False, 0), spare, cutoff)
        total = _own_cost(words.size - held, spare) + hits.value + miss.value
        if total < cutoff or search.opening != NO_LETTER:
            search.value, search.letter = total, letter
            return
        letters &= ~(1 << letter)
