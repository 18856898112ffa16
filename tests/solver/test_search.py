from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import word_lists
from solver import twin

from hangmind.game.errors import HangmindError
from hangmind.solver import index, worst_case
from hangmind.solver.budget import Budget
from hangmind.solver.plain import PlainSearcher
from hangmind.solver.play import DEFAULT_WORK
from hangmind.solver.proofs import Misses, Total, WorstCase
from hangmind.solver.search import CLEVER, INFINITE, SUMMING
from hangmind.solver.searchers import PrivateTable, shared_searcher
from hangmind.words import bundled

WIDE = "abcdefghijklmnopqrstuvwxyzабвгдежзийклмнопрстуфхцчшщъыьэюяαβγδεζ"


def proofs(words, lives, make_searcher=shared_searcher):
    chosen = twin.candidates(words)
    totals = (Total(chosen, each, make_searcher=make_searcher) for each in (lives, None))
    return WorstCase(chosen, make_searcher=make_searcher), *totals


def true_costs(words, lives):
    words = frozenset(words)
    return twin.worst(words), len(words) - twin.wins(words, lives), twin.average(words)


def assert_solves(words, lives, make_searcher=shared_searcher):
    for proof, cost in zip(
        proofs(words, lives, make_searcher), true_costs(words, lives), strict=True
    ):
        assert proof.search(Budget())
        assert proof.bounds == (cost, cost)


@given(word_lists("abcdefg", 3, 30) | word_lists(), st.integers(1, 4))
def test_small_lists_agree_with_the_twin(words, lives):
    assert_solves(words, lives)


@pytest.mark.parametrize("seed", range(8))
def test_lists_of_several_blocks_agree_with_the_twin(seed):
    assert_solves(twin.random_words(seed, 70 + 30 * seed, "abcdefghi"), 2 + seed % 4)


def test_a_list_that_misses_thin_out_agrees_with_the_twin():
    assert_solves(twin.random_words(0, 1500, "abcdefgh", 4), 3)


@pytest.mark.parametrize("seed", range(6))
def test_the_last_of_64_letters_are_as_good_as_the_first(seed):
    rng = Random(seed)
    letters = [*rng.sample(sorted(WIDE)[:-1], 7), max(WIDE)]
    words = twin.random_words(seed, 90, letters)
    family = twin.candidates(words | {letter * 3 for letter in WIDE})
    for letter in set(WIDE) - set(letters):
        family = family.family(letter, ())
    searched = WorstCase(family), Total(family, 3), Total(family, None)
    assert [proof.search(Budget()) and proof.upper for proof in searched] == [
        *true_costs(family, 3)
    ]


def test_a_clique_of_every_letter_but_one_needs_no_search():
    proof, budget = WorstCase(twin.candidates({letter + "a" for letter in WIDE[1:]})), Budget()
    proof.search(budget)
    assert (proof.bounds, budget.spent) == ((62, 62), 0)


def test_a_65th_letter_is_refused():
    with pytest.raises(HangmindError, match="at most 64 different letters"):
        worst_case(twin.candidates({letter + "a" for letter in WIDE + "η"}))


def test_places_far_into_a_phrase_are_told_apart():
    padding = "ab cd-" * 14
    assert_solves({padding + word for word in twin.random_words(1, 40, "abcdef")}, 2)


def test_clashing_hashes_make_no_false_clique(monkeypatch):
    monkeypatch.setattr(index, "_salts", lambda places: np.zeros((places, 64), np.int64))
    assert_solves(twin.random_words(2, 80), 3)


@pytest.mark.parametrize("size", [64, 4096])
def test_a_full_table_changes_no_value(size):
    assert_solves(twin.random_words(3, 160, "abcdefghi"), 3, PrivateTable(size).searcher)


def test_threads_that_fight_over_a_growing_table_agree():
    words, table = twin.random_words(0, 1500, "abcdefgh", 4), PrivateTable(1 << 16, first_bytes=64)
    searched = [proof for _ in range(4) for proof in proofs(words, 3, table.searcher)]
    with ThreadPoolExecutor(6) as pool:
        running = [pool.submit(proof.search, Budget()) for proof in searched for _ in range(3)]
        for positions in 2, 9, 40, 200, 900:
            table.fit(positions)
    assert all(search.result() for search in running)
    assert [proof.upper for proof in searched] == [*true_costs(words, 3)] * 4


def test_a_table_keeps_what_it_knows_as_it_grows():
    table = PrivateTable(1 << 22, first_bytes=1 << 18)
    searcher = table.searcher(twin.candidates(twin.random_words(3, 160, "abcdefghi")))
    before, after = Budget(), Budget()
    answer = searcher.ask(2, 1000, before)
    table.fit(10**6)
    assert searcher.ask(2, 1000, after) == answer
    assert after.spent * 10 < before.spent


@pytest.mark.parametrize("work", [1, 5, 40])
def test_a_stopped_search_leaves_true_bounds_and_resumes(work):
    words = twin.random_words(3, 160, "abcdefghi")
    for proof, cost in zip(proofs(words, 3), true_costs(words, 3), strict=True):
        finished = proof.search(Budget(work=work))
        assert proof.lower <= cost <= proof.upper
        assert finished == proof.solved
        proof.search(Budget())
        assert proof.bounds == (cost, cost)


def test_a_word_ruled_out_by_name_does_not_spoil_the_table():
    rhymes = twin.candidates({"bat", "cat", "hat", "mat", "rat", "tab"})
    for words in rhymes, rhymes.without("hat"), rhymes.without("mat").without("cat"), rhymes:
        proof = Total(words, None)
        proof.search(Budget())
        assert proof.upper == twin.average(frozenset(words))


@pytest.mark.parametrize("breadth", [CLEVER, 2, 3])
def test_a_narrow_search_does_not_depend_on_the_table(breadth):
    words = twin.random_words(4, 400, "abcdefghijklmn")
    roomy, tiny = (
        [(p.search(Budget(), breadth), p.upper, p.letter) for p in proofs(words, 4, table.searcher)]
        for table in (PrivateTable(1 << 20), PrivateTable(64))
    )
    assert roomy == tiny


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_every_cutoff_gets_a_true_bound_when_most_words_are_lost(seed, plain):
    words = twin.random_words(seed, 60 + 15 * seed, "abcdefghijk", 2 + (seed > 1))
    lives = 2 + seed % 3
    lost = len(words) - twin.wins(words, lives)
    for cutoff in range(1, lost + 3, 5 if plain else 1):
        make_searcher = PlainSearcher if plain else PrivateTable(1 << 16).searcher
        searcher = make_searcher(twin.candidates(words))
        cost = searcher.ask(lives - 1, cutoff, Budget()).cost
        assert min(cutoff, lost) <= cost <= lost


@pytest.mark.parametrize("make_searcher", [shared_searcher, PlainSearcher])
@pytest.mark.parametrize("seed", range(8))
def test_cliques_never_bound_a_cost_too_high(seed, make_searcher):
    # A bound that is too high shows only at a cutoff just above the true cost. Repeated letters
    # make near-cliques, such as "aab" and "bab" beside "cab", which one guess can split three ways.
    rng = Random(seed)
    stems = rng.sample(["_ab", "a_b", "_ba", "ab_", "_aa", "c_d", "_cd"], 1 + seed % 4)
    words = frozenset(s.replace("_", c) for s in stems for c in rng.sample("abcdefghi", 6))
    for spare in range(7):
        lost = len(words) - twin.wins(words, spare + 1)
        searcher = make_searcher(twin.candidates(words))
        assert searcher.ask(spare, lost + 1, Budget()).cost == lost


@pytest.mark.parametrize("seed", range(8))
def test_saying_no_never_bounds_a_cost_too_high(seed):
    # Short words are the ones that no few letters cover.
    words = twin.random_words(seed, 45 + 6 * seed, "abcdefghij", 2 + seed % 2)
    for spare in range(1, 9):
        lost = len(words) - twin.wins(words, spare + 1)
        for cutoff in {1, max(1, lost), lost + 1}:
            searcher = PrivateTable(1 << 16).searcher(twin.candidates(words))
            assert min(cutoff, lost) <= searcher.ask(spare, cutoff, Budget()).cost <= lost


def test_saying_no_settles_what_has_too_many_orders_of_misses_to_search():
    proof = WorstCase(twin.candidates(twin.random_words(0, 200, "abcdefghijklmnopqrstuvwxy", 2)))
    assert proof.search(Budget(work=DEFAULT_WORK))


def skewed_words(seed, count):
    """With common letters and rare ones, which are what Putting off rules out."""
    rng, words = Random(seed), set()
    while len(words) < count:
        words.add("".join(rng.choices("abcdefghij", [30, 20, 12, 8, 5, 3, 2, 1, 1, 1], k=3)))
    return frozenset(words)


@pytest.mark.parametrize("make_searcher", [shared_searcher, PlainSearcher])
@pytest.mark.parametrize("seed", range(40))
def test_summed_misses_are_never_bounded_too_high(seed, make_searcher):
    words = skewed_words(seed, 4 + 2 * seed)
    summed = twin.average(words)
    assert make_searcher(twin.candidates(words)).ask(SUMMING, summed + 1, Budget()).cost == summed


def test_large_families_that_are_asked_for_their_shares_agree_with_the_plain_search():
    words = twin.candidates(twin.random_words(0, 2500, "abcdef", 5))
    question = SUMMING, INFINITE - 1, Budget()
    assert PlainSearcher(words).ask(*question) == shared_searcher(words).ask(*question)


@pytest.mark.parametrize("make_searcher", [shared_searcher, PlainSearcher])
@pytest.mark.parametrize("seed", range(6))
def test_the_levels_add_up_to_a_true_bound_on_the_summed_misses(seed, make_searcher, monkeypatch):
    words = twin.random_words(seed, 20 + 20 * seed, "abcdefghi")
    levels = sum(len(words) - twin.wins(words, lives) for lives in range(1, 10))
    proof = Misses(twin.candidates(words), make_searcher)
    monkeypatch.setattr(proof, "probe", lambda *_: False)  # so that only the levels count
    proof.raise_lower(Budget(work=20))
    assert proof.lower <= levels
    proof.raise_lower(Budget())
    assert proof.lower == levels <= twin.average(words)


@pytest.mark.parametrize("size", [2, 3, 7, 62])
def test_a_clique_loses_just_the_words_beyond_its_lives(size):
    words = twin.candidates({letter + "a" for letter in WIDE[1 : size + 1]})
    for spare in range(size + 1):
        lost = max(0, size - spare - 1)
        assert shared_searcher(words).ask(spare, lost + 1, Budget()).cost == lost


@given(word_lists("abcdefg", 3, 30) | word_lists(), st.integers(1, 4))
def test_the_plain_search_agrees_with_the_twin(words, lives):
    assert_solves(words, lives, PlainSearcher)


@pytest.mark.parametrize("breadth", [0, CLEVER, 3])
@pytest.mark.parametrize("spare", [1, 3, 6, SUMMING])
def test_the_plain_search_plays_the_same_letters_as_the_kernel(spare, breadth):
    words = twin.candidates(twin.random_words(spare, 90, "abcdefghi"))
    for opening in None, "c":
        plain, compiled = (
            make(words).ask(spare, INFINITE - 1, Budget(), breadth, opening)
            for make in (PlainSearcher, shared_searcher)
        )
        assert plain == compiled


@pytest.mark.parametrize(("name", "length"), [("en-easy", 4), ("en-medium", 6), ("es", 5)])
def test_the_plain_search_proves_the_worst_case_of_a_level(name, length):
    words = bundled.load(name).candidates("_" * length)
    proof = WorstCase(words, make_searcher=PlainSearcher)
    assert proof.search(Budget(work=DEFAULT_WORK))
    assert proof.bounds == worst_case(words)
