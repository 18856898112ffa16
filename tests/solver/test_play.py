from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import word_lists
from solver import twin
from solver.twin import HARD

from hangmind.game.patterns import places_of
from hangmind.game.position import Outcome, Position
from hangmind.game.vocabulary import Vocabulary
from hangmind.solver import appraise, fair_lives, worst_case
from hangmind.strategies.clever import CleverPlayer, ranked
from hangmind.strategies.match import Match
from hangmind.strategies.perfect import PerfectExecutioner, PerfectPlayer, PlannerPlayer

LISTS = word_lists("abcdefg", 3, 22)
"""Far beyond any budget that a test gives."""


def misses_by_word(words, player, lives):
    vocabulary = Vocabulary(words)
    guesser = player(vocabulary, Random(0))
    for word in words:
        position = Position.start(vocabulary, "_" * len(word), lives)
        while not position.is_over:
            letter = guesser.guess(position)
            position = position.after_letter(letter, places_of(letter, word))
        yield len(position.misses)


def duel(words, player, lives):
    match = Match.open(Vocabulary(words), PerfectExecutioner, lives=lives, seed=0)
    return match.play_out(match.new_player(player))


@given(LISTS)
def test_fair_lives_are_just_enough(words):
    lives = fair_lives(twin.candidates(words)).upper
    assert lives == twin.worst(frozenset(words)) + 1
    assert duel(words, PerfectPlayer, lives).outcome is Outcome.WON
    for player in (PerfectPlayer, CleverPlayer) if lives > 1 else ():
        assert duel(words, player, lives - 1).outcome is Outcome.LOST


@given(LISTS)
def test_the_perfect_player_wastes_no_spare_lives(words):
    assert max(misses_by_word(words, PerfectPlayer, 20)) == twin.worst(frozenset(words))


@given(LISTS, st.integers(1, 3), st.sampled_from([PlannerPlayer, PerfectPlayer]))
def test_small_positions_are_played_for_the_most_wins(words, lives, player):
    won = sum(misses < lives for misses in misses_by_word(words, player, lives))
    assert won == twin.wins(frozenset(words), lives)


def test_the_planner_beats_the_clever_player_in_a_large_position():
    words = sorted(twin.random_words(1, 300, "abcdefghijkl"))
    planner, clever = (
        sum(misses < 4 for misses in misses_by_word(words, player, 4))
        for player in (PlannerPlayer, CleverPlayer)
    )
    assert planner > clever


@given(LISTS, st.sampled_from("abcdefg"))
def test_the_executioner_forces_most_misses_and_then_keeps_most_words(words, letter):
    vocabulary = Vocabulary(words)
    position = Position.start(vocabulary, "___")
    families = position.candidates.split(letter)
    best = max(ranked(families), key=lambda p: twin.worst(frozenset(families[p])) + (not p))
    executioner = PerfectExecutioner(vocabulary, Random(0))
    assert executioner.answer(position, letter) == best
    assert executioner.proven


def test_the_executioner_opens_with_the_hardest_shape():
    easy = ["abcd", "bcda", "cdab", "dabc", "acbd"]
    executioner = PerfectExecutioner(Vocabulary([*easy, "a-bt", "a-ct", "bat", "cat", "hat"]), None)
    assert (executioner.open(None), executioner.open(4)) == ("___", "_-__")


@given(word_lists("abcdef", 3, 10))
def test_guessing_a_whole_word_is_never_better_than_a_letter(words):
    words = frozenset(words)
    for word in words if len(words) > 1 else ():
        rest = words - {word}
        assert twin.worst(words) <= 1 + twin.worst(rest)
        assert twin.wins(words, 3) >= 1 + twin.wins(rest, 2)
        assert twin.average(words) <= len(rest) + twin.average(rest)


def test_the_executioner_dodges_words_and_stays_perfect():
    match = Match.open(Vocabulary(["bat", "cat", "hat", "tab"]), PerfectExecutioner, lives=9)
    match.guess("cat")
    assert len(match.play_out(match.new_player(PerfectPlayer)).misses) == 2


@given(LISTS, st.integers(1, 4))
def test_every_letter_is_appraised_as_the_twin_would(words, lives):
    found = appraise(twin.candidates(words), lives, seconds=None)
    splits = twin.splits(frozenset(words))
    assert found.keys() == splits.keys()
    for letter, appraisal in found.items():
        worst, wins = twin.worst_after(splits[letter]), twin.wins_after(splits[letter], lives)
        assert (appraisal.worst, appraisal.wins) == ((worst, worst), (wins, wins))
        assert (appraisal.safe, appraisal.chance) == (worst < lives, wins / len(words))


def test_a_letter_that_every_word_shows_alike_is_appraised_when_named():
    found = appraise(twin.candidates({"bat", "cat"}), 1, letters="abz")
    assert {letter: each.worst for letter, each in found.items()} == {"a": (1, 1), "b": (1, 1)}


@pytest.mark.parametrize("seconds", [0, 0.05])
def test_nothing_is_called_proven_when_time_runs_out(seconds):
    hard = twin.candidates(HARD)
    bounds = worst_case(hard, seconds)
    assert 0 < bounds.lower < bounds.upper < 26
    appraisals = appraise(hard, 6, seconds).values()
    assert len(appraisals) == 26
    assert all(each.chance > 0 and not each.worst.proven for each in appraisals)


def test_both_sides_play_on_when_time_runs_out():
    vocabulary = Vocabulary(HARD)
    executioner = PerfectExecutioner(vocabulary, Random(0), seconds=0)
    match = Match(executioner, Position.start(vocabulary, "___", 16))
    assert match.play_out(PerfectPlayer(vocabulary, Random(0), seconds=0)).is_over
    assert not executioner.proven
