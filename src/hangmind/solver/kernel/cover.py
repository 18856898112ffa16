"""Saying no: what an executioner wins by calling every guess a miss. `search.py` has the legend.

The order of the guesses then makes no difference. So each set of letters is tried once, where the
full search meets it in every order, and no hit family is looked at.
"""

from hangmind.solver.kernel import intrinsics as ll
from hangmind.solver.kernel import sets
from hangmind.solver.kernel.bounds import most_covered
from hangmind.solver.kernel.families import WORD_SET, count_position
from hangmind.solver.kernel.intrinsics import Search, compiled
from hangmind.solver.kernel.sets import LetterCounts, WordSet
from hangmind.solver.search import SUMMING

_FEWEST_WORDS = 100
_HOPELESS = 2
"""It is not tried where the commonest letters cover the words so many times over."""
_MOST_STEPS = 4000
_STEPS_A_POSITION = 16
_NOT_SHOWN = -1

_SIGNATURE = ll.INT(ll.RECORD, WORD_SET, ll.INT, ll.INT, ll.INT, ll.INT)
_call = ll.caller(_SIGNATURE)


def _show(search: Search, words: WordSet, guesses: int, wanted: int, steps: int, again: int) -> int:
    """The steps that are left after showing that `wanted` words stay uncovered, or _NOT_SHOWN.

    `again` is the address of this function.
    """
    words, ranks = sets.rank_letters(search, words)
    letters = words.unsettled
    while words.size - most_covered(ranks, letters, guesses) < wanted:
        letter, held = sets.commonest(ranks, letters)
        if words.size - held < wanted or not steps or search.stop:
            return _NOT_SHOWN
        if steps % _STEPS_A_POSITION == 1:
            count_position(search)
        # The sets with a letter that was tried before this one have all been seen.
        allowed = WordSet(words.pages, words.bits, words.blocks, words.size, letters, words.free)
        missing = sets.miss_family(allowed, letter, words.size - held)
        steps = _call(again, (search, missing, guesses - 1, wanted, steps - 1, again))
        if steps == _NOT_SHOWN:
            break
        letters = missing.unsettled
    return steps


_address_of_show = ll.address_of(_show, _SIGNATURE)


@compiled
def loses_to_no(search: Search, counts: LetterCounts, spare: int, cutoff: int) -> bool:
    """Could it be shown that, whichever letters are guessed, `cutoff` words hold none of them?"""
    words = counts.words
    if words.size < _FEWEST_WORDS or not 0 < spare < SUMMING:
        return False
    if most_covered(counts.ranks, words.unsettled, spare) >= _HOPELESS * words.size:
        return False
    show, steps = _address_of_show(), 0 + _MOST_STEPS  # not a literal
    return bool(_call(show, (search, words, spare + 1, cutoff, steps, show)) != _NOT_SHOWN)
