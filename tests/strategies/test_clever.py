"""The course's worked examples, and the rules behind them."""

from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import NINE, TWELVE, word_lists

from hangmind import Game, load_words, play, solve
from hangmind.game.patterns import filled
from hangmind.game.ties import TieRule
from hangmind.strategies.clever import CleverExecutioner


def families(position, letter):
    split = position.candidates.split(letter)
    return {filled(position.pattern, letter, places): set(split[places]) for places in split}


def test_twelve_words_against_o_then_h():
    game = Game(TWELVE)
    assert families(game.position, "o") == {
        "_oo_": {"noon", "room", "hoop"},
        "____": {"pick", "frat"},
        "o___": {"oath", "oxen"},
        "o_o_": {"oboe", "odor"},
        "_o_o": {"solo", "goto"},
        "___o": {"trio"},
    }
    assert game.guess("o").pattern == "_oo_"
    assert families(game.position, "h") == {"_oo_": {"noon", "room"}, "hoo_": {"hoop"}}
    assert not game.guess("h").hit


def test_twelve_words_coverage():
    game = Game(TWELVE)
    assert list(game.position.coverage().items())[:4] == [("o", 10), ("r", 4), ("t", 4), ("a", 2)]
    game.guess("o")
    assert game.position.coverage() == dict.fromkeys("hmnpr", 1)


def test_clever_against_clever_is_always_the_same_game():
    games = {tuple(turn.guess for turn in play(TWELVE, seed=seed).turns) for seed in range(5)}
    assert games == {("o", "h", "m", "n")}


def test_nine_words_against_e():
    game = Game(NINE)
    assert families(game.position, "e") == {
        "____": {"ally", "cool", "good"},
        "_e__": {"beta", "deal"},
        "__e_": {"flew", "ibex"},
        "e__e": {"else"},
        "___e": {"hope"},
    }
    assert game.guess("e").lives == 5
    assert set(game.position.candidates) == {"ally", "cool", "good"}


@pytest.mark.parametrize(("last", "secret"), [("a", "double"), ("u", "doable")])
def test_doable_or_double_cannot_be_won_with_one_life(last, secret):
    game = Game(["doable", "double"], lives=1)
    for letter in "doble" + last:
        game.guess(letter)
    assert (game.position.outcome, game.position.secret) == ("lost", secret)


def test_whole_words_are_dodged_while_another_is_left():
    game = Game(["doable", "double"])
    assert [game.guess(word).hit for word in ("double", "doable")] == [False, True]


def plain_rank(rule, pattern):
    text = pattern.replace("_", " ")  # a blank sorts before any letter
    copies = pattern.count("a")
    return {
        "any": (text,),
        "fewest": (copies, text),
        "fewest-first": (copies, text),
        "alphabetical": (text,),
        "rightmost": (copies, pattern[::-1].replace("_", "~")),
    }[rule]


@given(word_lists("ab"), st.sampled_from(TieRule), st.sampled_from([None, 1]))
def test_the_answer_agrees_with_sorting_plain_patterns(words, rule, mercy):
    game = Game(words, executioner=partial(CleverExecutioner, tie_break=rule, mercy=mercy))
    sizes = {pattern: len(family) for pattern, family in families(game.position, "a").items()}
    order = sorted(sizes, key=lambda pattern: (-sizes[pattern], plain_rank(rule, pattern)))
    assert game.guess("a").pattern == order[1 if mercy and order[1:] else 0]


def test_mercy_comes_on_every_nth_guess():
    game = Game(TWELVE, executioner=partial(CleverExecutioner, mercy=2))
    assert [game.guess(letter).pattern for letter in "oh"] == ["_oo_", "hoo_"]


@given(word_lists())
def test_the_player_agrees_with_counting_plain_words(words):
    best = min("abcde", key=lambda letter: (-sum(letter in word for word in words), letter))
    assert solve("____", words=words).best == best


def test_ties_follow_the_language_s_own_order():
    assert solve("_", words=load_words(["o", "ñ"], language="es")).best == "ñ"


def test_an_unlisted_phrase_is_guessed_word_by_word():
    position = play(["ice", "cream", "dog", "house"], secret="ice cream", lives=2)
    assert position.outcome == "won"
