"""The verdicts of the reveal, against a search that tries everything."""

from hypothesis import given
from hypothesis import strategies as st
from samples import word_lists

from hangmind import Game
from hangmind.gameplay.reveal import find_forced_wins, turn_by_turn

LETTERS = "abcdef"


def is_forced(words, lives):
    splitting = (letter for letter in LETTERS if len(words.split(letter)) > 1)
    return lives > 0 and (len(words) == 1 or any(keeps(words, lives, c) for c in splitting))


def keeps(words, lives, letter):
    families = words.split(letter).items()
    return all(is_forced(family, lives - (not places)) for places, family in families)


@given(word_lists(LETTERS, length=2, most=12), st.permutations(LETTERS), st.integers(1, 4))
def test_forced_wins_agree_with_a_plain_search(words, guesses, lives):
    game = Game(words, lives=lives, seed=0)
    while not game.position.is_over:
        game.guess(guesses[len(game.position.turns)])
    slips = {
        len(after.turns): {
            c for c in before.coverage() if keeps(before.candidates, before.lives, c)
        }
        for before, turn, after in turn_by_turn(game.position)
        if is_forced(before.candidates, before.lives)
        and not keeps(before.candidates, before.lives, turn.guess)
    }
    found = find_forced_wins(game.position, seconds=60)
    assert {number: set(letters) for number, letters in found.slips.items()} == slips
    assert found.forced_at_start == is_forced(game.position.rewound(0).candidates, lives)
