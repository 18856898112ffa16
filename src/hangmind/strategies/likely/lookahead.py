"""Which letter wins most often, found by playing out the game against every likely word."""

from collections.abc import Mapping
from math import inf

import numpy as np
from numpy.typing import NDArray

from hangmind.solver import likeliest_win
from hangmind.strategies.likely.arrays import Codes
from hangmind.words.pairs import Floats

# Tuned on the lists of public Hangman games.
_MOST_WORDS, _MOST_LETTERS = 1000, 6
"""The game is played out against so many of the likeliest words, for so many first letters."""
_FEW_WORDS, _POSITIONS = 30, 300
"""Up to so many words also get an exact search, of at most so many positions."""
_LEAST_GAIN = 0.001
"""The exact search's letter is taken if it wins this much more often."""
_MISS = 0.05
"""What a miss now costs, as a share of a game. The secret may be a word that was not played out."""

_PLACES = 32
"""The bits in an answer."""

_Ints = NDArray[np.int64]


def best_letter(blanks: Codes, chances: Floats, letters: Mapping[str, float], lives: int) -> str:
    """`letters` has each untried letter's chance of being there, likeliest first."""
    likeliest = next(iter(letters))
    rows = np.argsort(-chances, kind="stable")[:_MOST_WORDS]
    if len(rows) <= lives or letters[likeliest] == 1:
        return likeliest
    tried = [*letters][:_MOST_LETTERS]
    lost = losses(places(blanks[rows], "".join(letters)), chances[rows], lives, len(tried))
    hit_chances = np.array([letters[letter] for letter in tried])
    # Rounded, so that a tie goes to the likelier letter, whatever the order of the additions.
    choice = int((lost - _MISS * hit_chances).round(7).argmin())
    if len(rows) <= _FEW_WORDS and lost[choice]:  # few enough for an exact search
        words = {"".join(map(chr, blanks[row])): chances[row].item() for row in rows}
        letter, least = likeliest_win(words, lives, _POSITIONS) or ("", inf)
        if least < lost[choice] - _LEAST_GAIN:
            return letter
    return tried[choice]


def places(blanks: Codes, letters: str) -> _Ints:
    """For each word and letter, the bitset of the blanks that it fills. Far blanks share a bit."""
    codes = np.array([*map(ord, letters)])
    found = np.zeros((len(blanks), len(letters)), np.int64)
    for place, column in enumerate(blanks.T):
        found[column[:, None] == codes] |= 1 << place % _PLACES
    return found


def losses(answers: _Ints, chances: Floats, lives: int, count: int) -> Floats:
    """The chance of losing with each of the first `count` letters, and always the likeliest after.

    `answers` are the words' `places`. All the games advance together, one for each first letter and
    word. Games that have had the same answers so far are a family, and stand side by side.
    """
    # Each array has a row for each game that is still going on.
    first, word = np.divmod(np.arange(count * len(chances)), len(chances))
    family = guess = first
    lives_left = np.full(len(word), lives)
    # A word votes, with its chance, for each untried letter that it holds.
    votes = np.where(answers > 0, chances[:, None], 0.0)[word]
    lost = np.zeros(count)
    for _ in range(answers.shape[1]):
        answer = answers[word, guess]
        votes[np.arange(len(word)), guess] = 0
        lives_left = np.where(answer == 0, lives_left - 1, lives_left)
        lost += np.bincount(first, np.where(lives_left == 0, chances[word], 0.0), count)

        # The answers divide each family into new ones. In a browser, indexes have only 32 bits.
        history = family.astype(np.int64) << _PLACES | answer
        family, sizes = np.unique(history, return_inverse=True, return_counts=True)[1:]
        # A family with no more words than lives is won, as each miss rules out one of them.
        going = np.flatnonzero((lives_left > 0) & (sizes[family] > lives_left))
        if not going.size:
            break
        going = going[np.argsort(family[going], kind="stable")]
        first, word, family = first[going], word[going], family[going]
        lives_left, votes = lives_left[going], votes[going]

        # Each family next guesses the letter with the most votes.
        starts_family = np.diff(family, prepend=-1) > 0
        winners = np.add.reduceat(votes, np.flatnonzero(starts_family)).argmax(axis=1)
        guess = winners[starts_family.cumsum() - 1]
    return lost
