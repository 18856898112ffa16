from collections import defaultdict
from itertools import product
from math import prod
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hangmind import Vocabulary, load_words, play
from hangmind.game.patterns import places_of
from hangmind.solver import likeliest_win
from hangmind.strategies.advice import advise, is_planned, read_board
from hangmind.strategies.likely import LikelyPlayer, believe, chain, lookahead
from hangmind.strategies.likely.options import options
from hangmind.strategies.ngram import spellings
from hangmind.words import pairs


def solve(pattern, missed="", words="en-all"):
    vocabulary = load_words(words) if isinstance(words, str) else words
    return advise(read_board(vocabulary, pattern, missed), "likely")


@pytest.mark.parametrize(
    ("pattern", "missed", "best"),
    [
        ("_ou", "aei", "y"),
        ("_ love you", "a", "i"),
        ("don'_ give up", "", "t"),
        ("mon_ay", "", "d"),
        ("_olour", "", "c"),
        ("polar _ear", "", "b"),
        ("new _ear", "", "y"),
    ],
)
def test_what_people_would_guess(pattern, missed, best):
    assert solve(pattern, missed).best == best


@pytest.mark.parametrize(
    ("pattern", "words", "phrase"),
    [
        ("t_an_ _ou _er_ mu__", "en-all", "thank you very much"),
        ("_ lo_e you, mom!", "en-all", "I love you, mom!"),
        ("zorro'_ ma_k", "en-all", "Zorro's mask"),
        ("xqzv_ _ream", "en-all", "xqzv_ dream"),
        ("l'e_ole", "fr-all", "l'école"),
        ("_ir sin_ _a", "de-all", "wir sind da"),
        ("я _ебя _юб_ю", "ru-all", "я тебя люблю"),
    ],
)
def test_the_likeliest_phrases_are_whole_and_in_true_spelling(pattern, words, phrase):
    assert phrase in [*solve(pattern, words=words).phrases][:3]


@pytest.mark.parametrize(
    ("pattern", "missed", "phrase"),
    [
        ("s_lt & _e__er", "n", "salt & pepper"),
        ("s_lt&_e__er", "nd", "salt&pepper"),
        ("oil & s_lt & _e__er", "", "oil & salt & pepper"),
        ("you & _e", "an", "you & me"),
        ("& t_e_", "ad", "& then"),
        ("_read &", "n", "bread &"),
    ],
)
def test_an_ampersand_is_the_word_and_but_holds_no_letters(pattern, missed, phrase):
    found = solve(pattern, missed)
    assert next(iter(found.phrases)) == phrase
    assert all("&" not in part for part, _ in found.parts)


@pytest.mark.parametrize("words", ["en", "de-all", "en-animals", Vocabulary(["cat", "and"])])
def test_an_ampersand_changes_no_chance_on_a_list_without_pairs(words):
    joined, apart = (solve(pattern, words=words) for pattern in ("_a_ & _a_", "_a_ _a_"))
    assert joined.probabilities == pytest.approx(apart.probabilities)


def test_a_listed_entry_with_an_ampersand_is_taken_whole():
    assert solve("r&_", words=Vocabulary(["R&B", "a"])).words == ("R&B",)


def test_a_list_s_own_weights_are_its_odds():
    found = solve("_at", words=Vocabulary(["bat", "cat"], weights={"bat": 1, "cat": 1000}))
    assert (found.best, found.words) == ("c", ("cat", "bat"))
    assert found.probabilities[0] == pytest.approx(1000 * found.probabilities[1])


@pytest.mark.parametrize("weight", [0, 1e308])
def test_extreme_weights_that_are_equal_count_alike(weight):
    words = Vocabulary(["bat", "cat"], weights={"bat": weight, "cat": weight})
    assert solve("_at", words=words).probabilities == pytest.approx((0.5, 0.5), abs=0.02)


def test_unlisted_words_have_a_share_from_the_first_guess_and_all_of_it_in_the_end():
    assert 0.01 < solve("_______").unlisted < 0.06
    found = solve("blorfi_g")
    assert (found.best, found.words, found.unlisted, found.by_spelling) == ("n", (), 1, True)


def test_a_secret_known_to_be_listed_leaves_no_share_until_none_fits():
    words = Vocabulary(["bat", "cat"])
    assert believe(read_board(words, "_at"), listed=True).unlisted == 0
    assert believe(read_board(words, "_at", "bc"), listed=True).unlisted == 1


def test_a_category_narrows_the_words_but_does_not_end_them():
    assert solve("_ouse", words="en-animals").words == ("mouse",)
    assert solve("_ouse", words="en-animals").odds["h"].probability > 0
    assert solve("aar__ark", words="en-animals").words == ("aardvark",)


def test_solved_words_are_not_counted():
    found = solve("thank _ou")
    assert [pattern for pattern, _ in found.parts] == ["thank", "_ou"]
    assert found.words == found.parts[1][1]


def test_a_listed_phrase_is_taken_whole():
    found = solve("_c_ cr__m", words=Vocabulary(["ice cream", "ace", "cream"]))
    assert (found.words, found.parts, found.probabilities) == (("ice cream",), (), (1,))


def test_a_word_that_was_turned_down_is_ruled_out():
    position = read_board(Vocabulary(["bat", "cat"]), "_at").after_word("bat", False)
    found = advise(position, "likely")
    assert (found.words, found.best) == (("cat",), "c")
    assert "b" not in found.odds


@pytest.mark.parametrize("pattern", ["_" * 200, "_ " * 50 + "__", "zq" * 99 + "_", "'_'", "_''_'"])
def test_odd_boards_keep_their_probabilities(pattern):
    found = solve(pattern, words="en-easy")
    assert all(0 <= odds.probability <= 1 for odds in found.odds.values())
    assert found.best in found.odds


def test_vowel_signs_are_letters():
    words = Vocabulary(["किताब", "पानी", "घर"])
    assert play(words, player=LikelyPlayer, secret="पानी घर").outcome == "won"


def test_the_chances_of_all_spellings_of_a_shape_add_up():
    words = load_words("en-easy")
    letters = words.alphabet.letters
    starts = [sum(spellings(words, f"{first}__", letters).values()) for first in letters]
    assert sum(starts) == pytest.approx(1, abs=0.02)


@settings(max_examples=15, deadline=None)
@given(st.lists(st.sampled_from(["_ou", "th_", "_ear", "i_", "qzx_"]), min_size=2, max_size=3))
def test_the_chain_sums_as_if_it_went_through_every_phrase(patterns):
    untried, known = "bdfnsy", pairs.load("en-all")
    words = [options(load_words("en-all"), each, untried, in_phrase=True) for each in patterns]
    padded = [edge := chain._unseen(pairs.EDGE, words[0]), *words, edge]

    def follows(place, one, other):
        left, right = padded[place], padded[place + 1]
        trust = chain._TRUST if place else chain._TRUST_AT_START
        *_, pair = known.between(left.numbers[[one]], right.numbers[[other]])
        free = 1 - trust * known.paired[left.numbers[one]]
        return trust * pair.sum() + free * right.shape_share * right.chances[other]

    phrases = [*product(*(range(len(word.chances)) for word in words))]
    chances = np.array(
        [prod(map(follows, range(len(padded)), (0, *phrase), (*phrase, 0))) for phrase in phrases]
    )
    chances /= chances.sum()
    absent = [(1 - word.holds).astype(float) for word in words]
    lacks = [prod(a[o] for a, o in zip(absent, each, strict=True)) for each in phrases]

    found = chain.Chain(words, ["", *" " * (len(words) - 1), ""])
    assert found.letters == pytest.approx(1 - chances @ lacks)
    assert found.probabilities[-1] == pytest.approx(np.bincount([p[-1] for p in phrases], chances))
    for phrase, chance in found.likeliest(5):
        assert chance == pytest.approx(chances[phrases.index(phrase)])


def test_it_takes_the_letter_that_wins_most_often():
    # Three words hold a, but one life then wins only one of them. Two hold o, and both are won.
    words = Vocabulary(["bat", "cat", "hat", "sot", "oft"])
    found = advise(read_board(words, "__t", lives=1), "likely")
    assert (found.best, next(iter(found.odds))) == ("o", "o")
    assert found.odds["a"].probability > found.odds["o"].probability
    assert is_planned(found)
    assert solve("__t", words=words).best == "a"


def lost_by_plain_play(weights, untried, lives, letter=None):
    if lives == 0 or not untried:
        return 0 if lives else sum(weights.values())
    letter = letter or max(untried, key=lambda c: sum(weights[w] for w in weights if c in w))
    families = defaultdict(dict)
    for word, weight in weights.items():
        families[places_of(letter, word)][word] = weight
    return sum(
        lost_by_plain_play(family, untried.replace(letter, ""), lives - (not places))
        for places, family in families.items()
        if len(family) > 1 or (lives == 1 and not places)
    )


def places(words, letters):
    return lookahead.places(np.array([[*map(ord, word)] for word in words]), letters)


@given(
    st.dictionaries(st.text("abcdef", min_size=3, max_size=3), st.integers(1, 9), min_size=1),
    st.integers(1, 3),
)
def test_the_games_that_advance_together_end_as_if_played_one_by_one(weights, lives):
    found = lookahead.losses(places(weights, "abcdef"), np.array([*weights.values()]), lives, 4)
    assert found.tolist() == [lost_by_plain_play(weights, "abcdef", lives, c) for c in "abcd"]


def test_words_too_long_to_tell_apart_still_come_to_an_end():
    words = ["a" + "c" * 31 + "b", "b" + "c" * 31 + "a"]
    assert lookahead.losses(places(words, "abc"), np.ones(2), 1, 3).tolist() == [0, 0, 0]


@pytest.mark.parametrize("seed", range(8))
def test_on_a_small_list_it_wins_all_that_can_be_won(seed):
    rng = Random(seed)
    weights = {word: rng.randint(1, 20) for word in rng.sample(load_words("en-easy").listed(4), 25)}
    words = Vocabulary(weights, weights=weights)
    won = (w for w in weights if play(words, player="likely", secret=w, lives=2).outcome == "won")
    _, lost = likeliest_win(weights, 2, positions=10_000)
    assert sum(map(weights.get, won)) == pytest.approx(sum(weights.values()) - lost)
