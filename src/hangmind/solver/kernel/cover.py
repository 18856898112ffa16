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

_STEPS_A_POSITION = 16
_FEWEST_WORDS = 40
_HOPELESS = 2
"""It is not tried where the commonest letters cover the words so many times over."""

_SIGNATURE = ll.FLAG(ll.RECORD, WORD_SET, ll.INT, ll.INT, ll.INT)
_call = ll.caller(_SIGNATURE)


def _can_cover(search: Search, words: WordSet, guesses: int, wanted: int, again: int) -> bool:
    """Do some unsettled letters leave fewer than `wanted` words? `again` is this function."""
    words, ranks = sets.rank_letters(search, words)
    while words.size - most_covered(ranks, words.unsettled, guesses) < wanted:
        letter, held = sets.commonest(ranks, words.unsettled)
        if words.size - held < wanted or search.stop:
            return True
        search.steps += 1
        if search.steps % _STEPS_A_POSITION == 0:
            count_position(search)
        missing = sets.miss_family(words, letter, words.size - held)
        if _call(again, (search, missing, guesses - 1, wanted, again)):
            return True
        # Every set with this letter has now been seen.
        words = WordSet(
            words.pages, words.bits, words.blocks, words.size, missing.unsettled, words.free
        )
    return False


_address_of_can_cover = ll.address_of(_can_cover, _SIGNATURE)


@compiled
def loses_to_no(search: Search, counts: LetterCounts, spare: int, cutoff: int) -> bool:
    """Is it shown that, whichever letters are guessed, `cutoff` words hold none of them?"""
    words = counts.words
    if search.breadth or words.size < _FEWEST_WORDS or not 0 < spare < SUMMING:
        return False  # this can take far longer than a narrow search
    if most_covered(counts.ranks, words.unsettled, spare) >= _HOPELESS * words.size:
        return False
    can_cover = _address_of_can_cover()
    return not _call(can_cover, (search, words, spare + 1, cutoff, can_cover))
