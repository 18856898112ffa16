"""The referee."""

import pytest
from samples import TWELVE

from hangmind import (
    Contradiction,
    HangmindError,
    IllegalGuess,
    MalformedGuess,
    Position,
    Vocabulary,
)
from hangmind.game.patterns import read_pattern


@pytest.fixture
def start():
    return Position.start(Vocabulary(TWELVE), "____", lives=2)


def test_a_move_leaves_the_old_position_as_it_was(start):
    after = start.after_letter("o", (1, 2))
    assert (start.pattern, len(start.candidates)) == ("____", 12)
    assert (after.pattern, list(after.candidates)) == ("_oo_", ["hoop", "noon", "room"])


def test_with_two_lives_the_second_miss_loses(start):
    once = start.after_letter("z", ())
    twice = once.after_word("noon", right=False)
    assert (once.outcome, twice.outcome, twice.misses) == ("unfinished", "lost", ("z", "noon"))
    with pytest.raises(IllegalGuess, match="over"):
        twice.read("a")


def test_a_shown_letter_stands_in_no_blank():
    position = Position.start(Vocabulary(["bridge", "grudge"]), "______").after_letter("g", (4,))
    assert list(position.candidates) == ["bridge"]


@pytest.mark.parametrize(("typed", "guess"), [("E", "e"), (" é ", "e"), ("NOON", "noon")])
def test_guesses_are_read_as_keys(start, typed, guess):
    assert start.read(typed) == guess


@pytest.mark.parametrize("typed", ["", "1", "??", "ж", None])
def test_what_is_no_letter_is_malformed(start, typed):
    with pytest.raises(MalformedGuess):
        start.read(typed)


@pytest.mark.parametrize(
    ("typed", "why"), [("O", "already"), ("horse", "5 characters"), ("solo", "guess 1")]
)
def test_repeats_and_words_that_cannot_fit_are_illegal(start, typed, why):
    with pytest.raises(IllegalGuess, match=why):
        start.after_letter("o", (1, 2)).read(typed)


@pytest.mark.parametrize("typed", ["wi-fi", "wifi", "Wi Fi"])
def test_a_phrase_can_be_guessed_without_its_punctuation(typed):
    assert Position.start(Vocabulary([]), "__-__").read(typed) == "wi-fi"


@pytest.mark.parametrize("places", [(1,), (4,), (-1,), "0", (True,), None])
def test_an_answer_must_name_blanks(start, places):
    with pytest.raises(Contradiction):
        start.after_letter("o", (1, 2)).after_letter("n", places)


def test_a_word_that_was_turned_down_cannot_be_spelled_after_all(start):
    position = start.after_letter("o", (1, 2)).after_word("noon", right=False)
    with pytest.raises(Contradiction, match="turned down"):
        position.after_letter("n", (0, 3))


def test_the_last_letter_must_fill_the_blanks():
    position = Position.start(Vocabulary([]), "__", lives=30)
    for letter in position.untried[:-1]:
        position = position.after_letter(letter, ())
    with pytest.raises(Contradiction, match="last letter"):
        position.after_letter("z", (0,))


def test_the_secret_must_bear_out_every_answer(start):
    position = start.after_letter("o", (1, 2)).after_letter("r", ())
    assert position.named("Book").secret == "Book"
    with pytest.raises(Contradiction, match="guess 2 was that there is no 'r'"):
        position.named("room")


@pytest.mark.parametrize(("opening", "lives"), [("____", 0), ("____", 1000), ("_a_", 6), ("", 6)])
def test_a_game_cannot_start_badly(opening, lives):
    with pytest.raises(HangmindError):
        Position.start(Vocabulary(TWELVE), opening, lives)


@pytest.mark.parametrize(
    ("typed", "pattern"),
    [
        ("?a.*", "_a__"),
        ("-e--", "_e__"),
        ("_i-_i", "_i-_i"),
        (" _ o o _ ", "_oo_"),
        ("_c_ c____", "_c_ c____"),
        ("_ c _   c _", "_c_ c_"),
        ("_ c _ / c _", "_c_ c_"),
    ],
)
def test_patterns_as_people_type_them(typed, pattern):
    assert read_pattern(typed) == pattern
