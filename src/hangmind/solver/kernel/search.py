"""One branch-and-bound search for all three goals.

The cost of a set is the number of its words that the best strategy loses with `spare` misses to
spare or, if `spare` is SUMMING, the fewest misses summed over its words. Its worst case is the
least `spare` at which it costs nothing.
"""

from typing import NamedTuple

from hangmind.solver.kernel import machine as m
from hangmind.solver.kernel import sets, table
from hangmind.solver.kernel.floors import (
    EVERY_LETTER,
    Cost,
    clique_floor,
    covering_floor,
    higher,
    hit_floor,
    plain_cost,
    reach,
    trivial_size,
)
from hangmind.solver.kernel.machine import Search, compiled
from hangmind.solver.kernel.sets import Hits, Survey, Words
from hangmind.solver.kernel.table import Key
from hangmind.solver.layout import INFINITE, NO_LETTER, SUMMING

# The sizes of set from which each of these pays.
_WORTH_SPLITTING = 1000
_WORTH_SHARING = 48
_WORTH_RATIONING = 20

_MANY_LOST = 4
"""A position is searched differently if more than one word in so many may be lost."""

# A weak bound is far cheaper than an exact cost. So the families are first only glanced at. When
# misses are summed, each is then asked for its share of the cutoff, before all that is left.
_GLANCE, _RATION, _SETTLE = range(3)

_WORDS = m.named(Words, m.POINTER, m.POINTER, m.INT, m.INT, m.INT, m.POINTER)
_SIGNATURE = m.named(Cost, m.INT, m.INT)(m.RECORD, _WORDS, m.INT, m.INT, m.FLAG)


class _Guess(NamedTuple):
    letter: int
    held: int
    """How many words hold the letter."""
    first: bool
    """Whether no other letter has been tried here."""
    miss_floor: int
    """A lower bound on the cost of the miss family."""


def _cost(search: Search, words: Words, spare: int, cutoff: int, glance: bool) -> Cost:
    """The cost of `words` if it is below `cutoff`; otherwise a lower bound of at least `cutoff`.

    At a `glance`, or once the search is stopped, it is any lower bound. With a `breadth`, the
    best strategy is the best of those that play only the commonest letters at large positions.
    No cost below the cutoff depends on the table, the cutoff or other threads.
    """
    if cutoff == 1 and 1 < spare < SUMMING:
        # Long runs of misses meet in many orders, so the table often saves the survey.
        key = _key(search, words, spare)
        known, exact = table.recall(table.bucket_of(search, key), key)
        if exact or known.value:
            return known
    floor = clique_floor(search, words, spare, cutoff)
    if floor.value >= cutoff:
        return floor
    survey = sets.take_survey(search, words)
    plain = plain_cost(survey, spare)
    if plain >= 0:
        return Cost(plain, survey.present)
    key = _key(search, survey.words, spare)
    bucket = table.bucket_of(search, key)
    m.prefetch(bucket)
    floor = higher(floor, covering_floor(survey, spare, cutoff))
    if floor.value >= cutoff:
        return floor
    known, exact = table.recall(bucket, key)
    floor = higher(known, floor)
    if exact or glance or floor.value >= cutoff or search.stop:
        return floor
    started = search.work
    search.work += 1
    if search.work >= search.work_limit:
        search.stop = 1
    found = _try_letters(search, survey, key, spare, cutoff, floor)
    if not search.stop:
        table.remember(search, key, found, found.value < cutoff, search.work - started)
    return found


_address_of_cost, _call_cost = m.recursive(_cost, _SIGNATURE)


@compiled
def cost(search: Search, words: Words, spare: int, cutoff: int, glance: bool) -> Cost:
    if words.size <= trivial_size(spare):
        return Cost(0, 0)
    found: Cost = _call_cost(search.recursion, (search, words, spare, cutoff, glance))
    return found


@compiled
def _breadth(search: Search, words: Words) -> int:
    return search.breadth if words.size > search.exact_size else 0


@compiled
def _key(search: Search, words: Words, spare: int) -> Key:
    word = sets.first_word(words, NO_LETTER)
    return table.key_of(search, word, words.unsettled, spare, _breadth(search, words))


@compiled
def _try_letters(
    search: Search, survey: Survey, key: Key, spare: int, cutoff: int, floor: Cost
) -> Cost:
    """Try the letters, commonest first, until the best one found meets the rising `floor`."""
    words, ranks = sets.compact(search, survey.words), survey.ranks
    breadth, summing = _breadth(search, words), spare == SUMMING
    covered = reach(ranks, words.unsettled, 1 if summing else spare)
    letters, postponed = _worth_trying(survey, breadth), 0
    shared = polite = search.shared and words.size >= _WORTH_SHARING
    best, witness = INFINITE, 0
    while floor.value < min(best, cutoff) and not search.stop:
        if not letters | postponed:
            return Cost(best, witness)
        if not letters:
            letters, postponed, polite = postponed, 0, False
        letter, held = sets.commonest(ranks, letters)
        letters &= ~(1 << letter)
        missed, bound, first = words.size - held, min(best, cutoff), best == INFINITE
        if not (first or summing or breadth) and missed - covered < bound:
            covered = min(covered, _won_after_a_miss(search, words, held, spare, bound))
        guess = _Guess(letter, held, first, max(0, missed - covered))
        at_least = summing * missed + guess.miss_floor
        if at_least >= bound:  # and rarer letters miss more still
            letters, best, witness = 0, min(best, at_least), survey.present
            continue
        # Threads try the first letter together, for the bound. Then each takes a letter of its own.
        if polite and not first and not table.claim(search, key, letter):
            postponed |= 1 << letter
            continue
        hits, miss = _try_letter(search, words, guess, spare, bound)
        if shared:
            table.release(search, key, letter)
        best = min(best, summing * missed + hits.value + miss.value)
        witness |= hits.witness | miss.witness
        if breadth:
            continue  # what follows holds for true costs alone
        # A set costs at least as much as its parts do together.
        floor = higher(floor, Cost(hits.value + miss.value, witness) if summing else hits)
        if not summing and miss.value >= min(best, cutoff):
            # A letter that the witness lacks would be missed by all of its words as well.
            letters, postponed = letters & miss.witness, postponed & miss.witness
            best = min(best, miss.value)
            table.expect_misses(search, words, letters if first else 0, spare - 1)
    return floor


@compiled
def _worth_trying(survey: Survey, breadth: int) -> int:
    """A mask of letters. One that splits the set and cannot miss may be played at once."""
    rest = survey.words.unsettled
    if not breadth and not survey.riskless:
        return rest
    for _ in range(1 if survey.riskless else min(breadth, m.bit_count(rest))):
        rest &= ~(1 << sets.commonest(survey.ranks, rest)[0])
    return survey.words.unsettled ^ rest


@compiled
def _won_after_a_miss(search: Search, words: Words, held: int, spare: int, cutoff: int) -> int:
    """No miss family wins more words than the whole set does with a life less.

    That one search bounds every letter, but tells little unless many words are lost.
    """
    if not spare or cutoff == 1 or (cutoff <= held and cutoff * _MANY_LOST <= words.size):
        return words.size
    return words.size - cost(search, words, spare - 1, cutoff + held, False).value


@compiled
def _try_letter(
    search: Search, words: Words, guess: _Guess, spare: int, cutoff: int
) -> tuple[Cost, Cost]:
    """The costs of the hit families together and of the miss family, as far as `cutoff` needs."""
    letter, held, first, miss_floor = guess
    missed, summing = words.size - held, spare == SUMMING
    cutoff, miss_spare = (cutoff - missed, spare) if summing else (cutoff, spare - 1)
    missing = sets.miss_family(words, letter, missed)
    miss_last = _hits_first(words, spare, cutoff, first)
    hits = hit_floor(search, words, missing, spare, cutoff)
    miss = cost(search, missing, miss_spare, max(1, cutoff - hits.value), miss_last)
    miss = higher(miss, Cost(miss_floor, EVERY_LETTER))
    if hits.value + miss.value >= cutoff:
        return hits, miss
    families = sets.hit_families(search, words, letter, held, trivial_size(spare), missing.free)
    hits, missing = Cost(0, 0), sets.moved_past(missing, families.free)
    for stage in range(_GLANCE if summing or cutoff > 1 else _SETTLE, _SETTLE + 1):
        if stage == _RATION and (not summing or first or words.size < _WORTH_RATIONING):
            continue
        hits = _raise_hits(search, families, missing, spare, cutoff - miss.value, hits, stage)
        if miss_last and stage != _GLANCE and hits.value + miss.value < cutoff:
            miss = higher(miss, cost(search, missing, miss_spare, cutoff - hits.value, False))
    return hits, miss


@compiled
def _hits_first(words: Words, spare: int, cutoff: int, first: bool) -> bool:
    """While few words may be lost, a miss that takes a life usually refutes a letter alone."""
    if spare == SUMMING:
        return True
    if cutoff == 1:  # but one lost hit refutes every letter
        return first and words.size >= _WORTH_SPLITTING
    return cutoff * _MANY_LOST > words.size


@compiled
def _raise_hits(
    search: Search, hits: Hits, missing: Words, spare: int, cutoff: int, known: Cost, stage: int
) -> Cost:
    """Raise the families' lower bounds until they add up to `cutoff`, or the stage is done."""
    (total, witness), numbers, waiting = known, hits.numbers, hits.size + missing.size
    for index in range(hits.families):
        if total >= cutoff:
            break
        size, wanted = hits.sizes[index], cutoff - total
        if stage == _RATION:
            wanted, waiting = min(wanted, wanted * size // waiting + 1), waiting - size
        family = sets.pack(search, numbers, size, missing.unsettled, hits.free)
        found = cost(search, family, spare, hits.costs[index] + wanted, stage == _GLANCE)
        if found.value > hits.costs[index]:
            total, witness = total + found.value - hits.costs[index], witness | found.witness
            hits.costs[index] = found.value
        numbers = m.past(numbers, size)
    return Cost(total, witness)


@compiled
def answer(search: Search) -> None:
    """Fill in the cost of the chosen words, and the first letter in order that achieves it."""
    search.recursion = _address_of_cost()
    spare, cutoff, stack = search.spare, search.cutoff, m.at(search.stack)
    words = sets.pack(search, m.at(search.chosen), search.chosen_count, -1, stack)
    survey = sets.take_survey(search, words)
    words, letters = survey.words, survey.words.unsettled
    search.letter = NO_LETTER
    if search.opening == NO_LETTER:
        search.value = cost(search, words, spare, cutoff, False).value
        letters, cutoff = letters if search.value < cutoff else 0, search.value + 1
    else:
        letters = 1 << search.opening
    while letters and not search.stop:
        letter, held = sets.commonest(survey.ranks, letters)
        hits, miss = _try_letter(search, words, _Guess(letter, held, False, 0), spare, cutoff)
        total = (spare == SUMMING) * (words.size - held) + hits.value + miss.value
        if total < cutoff or search.opening != NO_LETTER:
            search.value, search.letter = total, letter
            return
        letters &= ~(1 << letter)
