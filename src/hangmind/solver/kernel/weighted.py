"""The search of `search.py` for words with weights: the cost is the weight that is lost.

Weights are whole numbers above 0, so every sum is exact. It has the same recurrence, legend and
prunes, but for witnesses, and one prune more:

    Caps    What the hit families of a letter win, they win at most in any subset. A set notes this
            for each letter and number of spare misses, and its miss families inherit the notes.
"""

from typing import NamedTuple

from hangmind.solver.kernel import intrinsics as ll
from hangmind.solver.kernel import sets, table, weights
from hangmind.solver.kernel.bounds import EVERY_LETTER, Cost, trivial_size
from hangmind.solver.kernel.families import MANY_LOST, WORD_SET, count_position
from hangmind.solver.kernel.intrinsics import Pointer, Search, compiled
from hangmind.solver.kernel.search import WORTH_SHARING, breadth_at
from hangmind.solver.kernel.sets import SETTLED, HitFamilies, WordSet
from hangmind.solver.kernel.table import TableKey
from hangmind.solver.kernel.weights import Weighed
from hangmind.solver.layout import NO_LETTER, ROW
from hangmind.solver.search import INFINITE


class Loss(NamedTuple):
    weight: int
    letter: int
    """A letter that loses just this weight, if the weight is exact."""


# Whose caps a set is given: nobody's, a superset's to copy, or its own to improve.
_NO_CAPS, _INHERITED, _OWN = range(3)

_SIGNATURE = ll.named(Loss, ll.INT, ll.INT)(ll.RECORD, WORD_SET, ll.INT, ll.INT, ll.POINTER, ll.INT)
_call = ll.caller(_SIGNATURE)


@compiled
def _lost(
    search: Search, words: WordSet, spare: int, cutoff: int, caps: Pointer, whose: int
) -> int:
    if words.size <= trivial_size(spare):
        return 0
    found: Loss = _call(search.recursion, (search, words, spare, cutoff, caps, whose))
    return found.weight


def _loss(
    search: Search, words: WordSet, spare: int, cutoff: int, caps: Pointer, whose: int
) -> Loss:
    """The weight lost if it is below `cutoff`; otherwise some value from `cutoff` to that weight.

    Once the search is stopped, it is any lower bound.
    """
    counts = sets.count_letters(search, words)
    letters = counts.words.unsettled
    if ll.bit_count(letters) <= spare + 1:  # the last letter that is left cannot miss
        return Loss(0, sets.commonest(counts.ranks, letters)[0])
    # The key is not narrowed to `letters`, so that `_bound_hits` can make it without counting.
    first = sets.first_word(words, NO_LETTER)
    key = _key(search, first, words.unsettled & counts.present, words.size, spare)
    bucket = table.bucket_of(search, key)
    ll.prefetch(bucket)
    weighed = weights.weigh(search, counts)
    lower = max(0, weighed.total - weights.most_covered(weighed.ranks, letters, spare + 1))
    if ll.bit_count(letters) == words.size and sets.commonest(counts.ranks, letters)[1] == 1:
        return Loss(lower, weights.heaviest(weighed.ranks, letters)[0])  # a letter to each word
    if lower >= cutoff:
        return Loss(lower, NO_LETTER)
    known = table.look_up(bucket, key)
    if known.exact or known.value >= cutoff:
        return Loss(known.value, known.witness)
    lower = max(lower, known.value, weights.clique_bound(search, words, spare))
    if whose != _OWN:
        weighed, caps = weights.new_caps(search, weighed, spare, caps, whose == _INHERITED)
    if whose != _NO_CAPS:
        lower = max(lower, weighed.total - weights.most_won(caps, letters, spare))
    if lower >= cutoff or search.stop:
        return Loss(lower, NO_LETTER)
    started = search.work
    count_position(search)
    found = _try_letters(search, weighed, key, spare, cutoff, lower, caps)
    if not search.stop:
        # The letter takes the place of a witness.
        fact = Cost(found.weight, found.letter, found.weight < cutoff)
        table.store(search, key, fact, search.work - started)
    return found


@compiled
def _key(search: Search, word: int, unsettled: int, size: int, spare: int) -> TableKey:
    return table.key_of(search, word, unsettled, spare, breadth_at(search, size))


@compiled
def _try_letters(
    search: Search,
    weighed: Weighed,
    key: TableKey,
    spare: int,
    cutoff: int,
    lower: int,
    caps: Pointer,
) -> Loss:
    """The minimum in the recurrence, with the invariant of `search._try_letters`."""
    words, total, breadth = weighed.words, weighed.total, breadth_at(search, weighed.words.size)
    letters, postponed = _letters_to_try(weighed, breadth), 0
    own_caps = ll.past(caps, spare * ROW)
    most_won = _won_after_a_miss(search, weighed, letters, spare, cutoff, caps) if spare else 0
    shared = may_postpone = search.shared and words.size >= WORTH_SHARING
    best, choice = INFINITE, NO_LETTER
    while lower < min(best, cutoff) and not search.stop:
        if not letters | postponed:
            return Loss(best, choice)
        if not letters:
            letters, postponed, may_postpone = postponed, 0, False
        letter, cap = weights.heaviest(own_caps, letters)
        letters, to_beat = letters & ~(1 << letter), min(best, cutoff)
        if total - cap - most_won >= to_beat:  # and the other letters win less still
            letters, best = 0, min(best, total - cap - most_won)
            continue
        if may_postpone and best != INFINITE and not table.claim(search, key, letter):
            postponed |= 1 << letter
            continue
        hits, miss = _guess_loss(search, weighed, letter, spare, to_beat, most_won, caps)
        if shared:
            table.release(search, key, letter)
        if hits + miss < best:
            best, choice = hits + miss, letter
        if not breadth:  # neither Parts nor Caps holds for a narrow search
            lower = max(lower, hits)
            own_caps[letter] = min(own_caps[letter], weighed.ranks[letter] - (hits << 6))
    return Loss(lower, choice)


@compiled
def _won_after_a_miss(
    search: Search, weighed: Weighed, letters: int, spare: int, cutoff: int, caps: Pointer
) -> int:
    """The most that any miss family wins. A life less is searched only where much is lost."""
    words, total = weighed.words, weighed.total
    most_won = weights.most_won(caps, words.unsettled, spare - 1)
    if breadth_at(search, words.size) or ll.bit_count(letters) == 1 or cutoff * MANY_LOST <= total:
        return most_won
    enough = cutoff + weights.heaviest(ll.past(caps, spare * ROW), letters)[1]
    return min(most_won, total - _lost(search, words, spare - 1, enough, caps, _OWN))


@compiled
def _letters_to_try(weighed: Weighed, breadth: int) -> int:
    rest = weighed.words.unsettled
    letter, held = weights.heaviest(weighed.ranks, rest)
    if held == weighed.total:  # Free letters
        return 1 << letter
    for _ in range(min(breadth, ll.bit_count(rest))):
        rest &= ~(1 << weights.heaviest(weighed.ranks, rest)[0])
    return weighed.words.unsettled ^ rest if breadth else rest


@compiled
def _guess_loss(
    search: Search,
    weighed: Weighed,
    letter: int,
    spare: int,
    cutoff: int,
    most_won: int,
    caps: Pointer,
) -> tuple[int, int]:
    """Lower bounds for the hit families and the miss family: exact, or they add up to `cutoff`."""
    words, holders = weighed.words, weighed.counts[letter] >> 6
    missed = weighed.total - (weighed.ranks[letter] >> 6)
    missing = sets.miss_family(words, letter, words.size - holders)
    miss, miss_last = max(0, missed - most_won), cutoff * MANY_LOST > weighed.total
    if spare and not miss_last:
        miss = max(miss, _lost(search, missing, spare - 1, cutoff, caps, _INHERITED))
        if miss >= cutoff:
            return 0, miss
    families = sets.hit_families(search, words, letter, holders, trivial_size(spare), missing.free)
    hits = _hits_loss(search, families, missing.unsettled, spare, cutoff - miss)
    if spare and miss_last and hits + miss < cutoff:
        miss = max(miss, _lost(search, missing, spare - 1, cutoff - hits, caps, _INHERITED))
    return hits, miss


@compiled
def _hits_loss(search: Search, hits: HitFamilies, unsettled: int, spare: int, cutoff: int) -> int:
    total, numbers = _bound_hits(search, hits, unsettled, spare), hits.numbers
    for index in range(hits.families):
        if total >= cutoff:
            break
        size, known = hits.sizes[index], hits.costs[index]
        if known != SETTLED:
            family = sets.pack(search, numbers, size, unsettled, hits.free)
            lost = _lost(search, family, spare, known + cutoff - total, hits.free, _NO_CAPS)
            total += max(0, lost - known)
        numbers = ll.past(numbers, size)
    return total


@compiled
def _bound_hits(search: Search, hits: HitFamilies, unsettled: int, spare: int) -> int:
    """What cliques and the table say of the families, without packing them.

    Each one's bound is left in `hits.costs`, or SETTLED if the bound is exact.
    """
    masks, cliques = ll.at(search.letters), ll.at(search.cliques)
    total, numbers = 0, hits.numbers
    for index in range(hits.families):
        size, present = hits.sizes[index], 0
        lost = weights.listed_clique_bound(search, numbers, size, spare)
        exact = cliques[numbers[0]] == cliques[numbers[size - 1]]
        if not exact:
            for slot in range(size):
                present |= masks[numbers[slot]]
            key = _key(search, numbers[0], unsettled & present, size, spare)
            known = table.look_up(table.bucket_of(search, key), key)
            lost, exact = max(lost, known.value), known.exact
        hits.costs[index] = SETTLED if exact else lost
        total, numbers = total + lost, ll.past(numbers, size)
    return total


_address_of_loss = ll.address_of(_loss, _SIGNATURE)


@compiled
def answer(search: Search) -> None:
    """Fill in the weight lost among the chosen words, and a letter that achieves it."""
    search.recursion, stack = _address_of_loss(), ll.at(search.stack)
    words = sets.pack(search, ll.at(search.chosen), search.chosen_count, EVERY_LETTER, stack)
    words = sets.count_letters(search, words).words
    arguments = search, words, search.spare, search.cutoff, stack, 0 + _NO_CAPS  # not a literal
    search.value, search.letter = _call(search.recursion, arguments)
