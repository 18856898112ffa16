from fractions import Fraction
from functools import cache
from random import Random

import pytest
from solver import twin

from hangmind.solver import Budget, likeliest_win
from hangmind.solver.search import EXACT, INFINITE
from hangmind.solver.searchers import PrivateTable
from hangmind.solver.weighted import MOST_WEIGHT, PlainWeightedSearcher, whole_weights

ENGINES = {
    "plain": PlainWeightedSearcher,
    "kernel": lambda *question: PrivateTable(1 << 20).weighted_searcher(*question),
    "full table": lambda *question: PrivateTable(256).weighted_searcher(*question),
}
GREEK = "abcdefghijklmnopqrstuvwxyzαβγδεζηθικλμνξ"


def random_question(seed):
    rng = Random(seed)
    letters, length = rng.choice([("abcdefghij", 2), ("abcdefghi", 3), ("abcdefgh", 4)])
    words = twin.random_words(seed, rng.randint(2, 90), letters, length)
    heaviest = rng.choice([2, 30, 10**9])
    weights = {word: weight for word in sorted(words) if (weight := rng.randint(0, heaviest))}
    return words, weights, rng.randint(1, 5)


@cache
def least_lost(seed):
    words, weights, lives = random_question(seed)
    return sum(weights.values()) - twin.chance(words, weights, lives)


def lost_by_following(searcher, words, weights, spare, breadth):
    if spare < 0 or len(words) == 1:
        return sum(weights.get(word, 0) for word in words) * (spare < 0)
    letter = searcher.narrowed(words).ask(spare, INFINITE, Budget(), breadth).letter
    return sum(
        lost_by_following(searcher, family, weights, spare - (not places), breadth)
        for places, family in words.split(letter).items()
    )


@pytest.mark.parametrize("engine", ENGINES)
def test_costs_and_letters_agree_with_the_definition(engine):
    for seed in range(40):
        words, weights, lives = random_question(seed)
        lost = least_lost(seed)
        candidates = twin.candidates(words)
        searcher = ENGINES[engine](candidates, weights)
        for cutoff in filter(None, (lost // 2, lost)):
            assert cutoff <= searcher.ask(lives - 1, cutoff, Budget()).cost <= lost
        assert searcher.ask(lives - 1, lost + 1, Budget()).cost == lost
        assert lost_by_following(searcher, candidates, weights, lives - 1, EXACT) == lost


@pytest.mark.parametrize("breadth", [1, 2, 4])
def test_a_narrow_search_finds_one_cost_in_both_engines_and_achieves_it(breadth):
    for seed in range(25):
        words, weights, lives = random_question(seed)
        candidates = twin.candidates(words)
        plain, kernel = (ENGINES[name](candidates, weights) for name in ("plain", "kernel"))
        lost = plain.ask(lives - 1, INFINITE, Budget(), breadth).cost
        assert kernel.ask(lives - 1, INFINITE, Budget(), breadth).cost == lost
        assert lost_by_following(kernel, candidates, weights, lives - 1, breadth) == lost


def test_a_search_that_is_stopped_gives_a_lower_bound():
    words = twin.random_words(1, 150, "abcdefghij")
    weights = {word: 1 + index % 7 for index, word in enumerate(sorted(words))}
    lost = sum(weights.values()) - twin.chance(words, weights, 4)
    searcher = ENGINES["kernel"](twin.candidates(words), weights)
    answers = [searcher.ask(3, INFINITE, Budget(work=work)) for work in (1, 10, 100, 10**6)]
    assert not answers[0].finished
    assert all(answer.cost <= lost for answer in answers)
    assert answers[-1].cost == lost


def test_more_letters_than_one_vector_holds():
    words = twin.random_words(2, 50, GREEK, 2)
    weights = {word: 1 + index % 5 for index, word in enumerate(sorted(words))}
    lost = sum(weights.values()) - twin.chance(words, weights, 2)
    searcher = ENGINES["kernel"](twin.candidates(words), weights)
    assert searcher.ask(1, INFINITE, Budget()).cost == lost


def test_whole_weights_are_exact_for_decimals_and_say_how_far_off_they_are_otherwise():
    assert whole_weights({"a": 0.1, "b": 2.5, "c": 0}) == ({"a": 1, "b": 25}, 0)
    assert whole_weights({"a": 0, "b": 0}) == ({"a": 1, "b": 1}, 0)
    whole, error = whole_weights({"a": 1e300, "b": 1e-300})
    assert whole == {"a": MOST_WEIGHT}
    assert error == Fraction(1, 10**600 + 1)


def test_the_likeliest_win_goes_for_the_heavy_words():
    weights = {"bill": 1, "fill": 9, "hill": 33, "mill": 7, "pill": 21.5}
    assert likeliest_win(weights, 1, positions=500) == ("h", pytest.approx(38.5))
    assert likeliest_win(weights, 3, positions=500)[1] == pytest.approx(8)
    assert likeliest_win(weights, 3, positions=1) is None
