import pytest

from hangmind.solver import Budget, book, fair_lives, is_forced_win, play
from hangmind.solver.proofs import WorstCase
from hangmind.words import bundled
from tools.book import hard_sets, is_hard, lists


def searched(words):
    proof = WorstCase(words)
    proof.search(Budget())
    return proof.upper


@pytest.mark.parametrize("name", lists())
def test_the_book_has_every_hard_opening_with_its_true_value(name):
    for words in bundled.load(name).openings():
        if (value := book.known_worst_case(words)) is None:
            assert not is_hard(words)
        else:
            assert value == searched(words)


@pytest.mark.parametrize("name", ["en-medium", "es"])
def test_the_book_has_the_true_values_after_a_first_guess(name):
    hard = set(hard_sets(name))
    assert hard - set(bundled.load(name).openings())
    for words in hard:
        assert book.known_worst_case(words) == searched(words)


def test_a_game_opens_from_the_book_with_no_search(monkeypatch):
    words = bundled.load("en").candidates("______")
    monkeypatch.setattr(play, "shared_searcher", None)
    assert fair_lives(words) == (12, 12)
    assert [is_forced_win(words, lives, Budget()) for lives in (11, 12)] == [False, True]


def test_other_words_are_not_taken_for_those_of_the_book():
    words = bundled.load("en").candidates("______")
    assert book.known_worst_case(words.without("jazzed")) is None
