from dataclasses import replace
from datetime import date, timedelta

import pytest
from samples import TWELVE

from hangmind import HangmindError, Vocabulary, load_words
from hangmind.gameplay.board import board_of
from hangmind.gameplay.deal import daily_word, deal
from hangmind.gameplay.levels import (
    ALL_LEVELS,
    CUSTOM,
    DAILY,
    EVIL,
    LEVELS,
    Level,
    languages,
    list_name,
)
from hangmind.gameplay.options import GameOptions, read_shape
from hangmind.gameplay.saves import from_save, to_save
from hangmind.gameplay.themes import GALLOWS, STAGES, THEMES
from hangmind.gameplay.wording import describe
from hangmind.strategies.registry import EXECUTIONERS
from hangmind.words import bundled


def play_out(game):
    while not game.position.is_over:
        game.guess(game.proposal())
    return game.position


@pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)
@pytest.mark.parametrize("language", languages())
def test_every_level_has_a_list_in_every_language(level, language):
    assert load_words(list_name(level, language)).alphabet.language.code == language


def test_categories_are_found_by_name():
    assert list_name(LEVELS["easy"], category="Animals") == "en-animals"
    assert len(bundled.categories("en")) >= 10
    with pytest.raises(HangmindError, match="Did you mean 'animals'"):
        list_name(LEVELS["easy"], category="animal")


def test_the_evil_level_varies_its_length_and_can_be_won():
    vocabulary = load_words(list_name(EVIL))
    games = [
        play_out(deal(GameOptions(player="clever", seed=str(n)), vocabulary)) for n in range(20)
    ]
    assert len({game.opening for game in games}) > 2
    assert all(game.outcome == "won" and game.lives <= 6 for game in games)


def test_perfect_evil_leaves_a_flawless_player_one_life():
    game = deal(GameOptions(LEVELS["perfect"], player="perfect"), Vocabulary(TWELVE))
    assert (game.position.lives, play_out(game).lives) == (3, 1)


@pytest.mark.parametrize("level", [LEVELS["easy"], EVIL], ids=lambda level: level.name)
def test_no_word_repeats_until_the_list_is_used_up(level):
    vocabulary, played = Vocabulary([*TWELVE, "cat", "otter"]), []
    for number in range(28):
        options = GameOptions(level, player="clever", seed=str(number))
        played.append(play_out(deal(options, vocabulary, played)).secret)
    assert sorted(played[:14]) == sorted(played[14:]) == sorted(vocabulary.words)


def test_a_named_evil_executioner_keeps_the_whole_list():
    game = deal(GameOptions(CUSTOM, executioner="clever"), Vocabulary(TWELVE), ["noon"])
    assert len(game.position.candidates) == 12


def test_a_mystery_looks_the_same_whether_or_not_it_cheats():
    words = ["Bébés", "cédés"]
    clues, kinds = dict.fromkeys(words, "a clue"), dict.fromkeys(words, "Things")
    vocabulary, views = Vocabulary(words, "fr", clues=clues, categories=kinds), {}
    for seed in range(10):
        game = deal(GameOptions(LEVELS["mystery"], seed=str(seed), practice=True), vocabulary)
        game.guess("e")
        hints = tuple(game.hint() for _ in range(3))
        views.setdefault((board_of(game), hints), set()).add(game.dodges)
    [((board, _), cheated)] = views.items()
    assert cheated == {True, False}
    assert (board.pattern, board.can_undo) == ("_e_e_", False)


def mysteries(vocabulary, played=(), **rules):
    options = (GameOptions(LEVELS["mystery"], seed=str(n), **rules) for n in range(12))
    return [deal(each, vocabulary, played) for each in options]


def test_a_mystery_is_dealt_only_on_a_board_that_allows_a_dodge():
    # Whoever guesses B first tells abbb from babb without a miss.
    words = Vocabulary(["piece of cake", "otter", "abbb", "babb", "cat", "hat"])
    assert {game.position.opening for game in mysteries(words)} == {"___"}


@pytest.mark.parametrize(("name", "length"), [("en-sayings", None), ("en-animals", 12)])
def test_words_that_make_no_mystery_are_refused(name, length):
    with pytest.raises(HangmindError, match="make no mystery"):
        mysteries(bundled.load(name), length=length)


def test_a_mystery_repeats_a_word_only_when_it_needs_it():
    words = Vocabulary(["cat", "hat", "mat"])
    assert {len(game.position.candidates) for game in mysteries(words, ["cat"])} == {2}
    assert {len(game.position.candidates) for game in mysteries(words, ["cat", "hat"])} == {3}


def test_perfect_evil_ends_on_words_of_many_kinds():
    level = LEVELS["perfect"]
    vocabulary, played = bundled.load(list_name(level)), []
    for number in range(12):
        options = GameOptions(level, player="casual", length=8 + number % 2, seed=str(number))
        played.append(play_out(deal(options, vocabulary, played)).secret)
    assert len({word[-3:] for word in played}) >= 8


@pytest.mark.parametrize("language", languages())
def test_no_daily_word_is_one_that_was_dropped(language):
    newest = bundled.load(list_name(DAILY, language))
    days = [date(2027, 1, 1) + timedelta(n) for n in range(35)]
    assert {daily_word(newest, day) for day in days} <= set(newest.words)


def test_the_daily_word_depends_on_the_date_alone_and_goes_through_the_list():
    days = [date(2027, 1, 1) + timedelta(n) for n in range(12)]
    words = [daily_word(Vocabulary(TWELVE), day) for day in days]
    assert sorted(words) == sorted(TWELVE)
    backwards = Vocabulary(reversed(TWELVE))
    assert [deal(GameOptions(DAILY, day=day), backwards).setup.secret for day in days] == words


def test_the_daily_result_spoils_nothing():
    game = deal(GameOptions(DAILY, day=date(2027, 1, 1)), Vocabulary(["noon"], "en"))
    for letter in "ozn":
        game.guess(letter)
    assert (
        describe(board_of(game), GALLOWS).share
        == "Hangmind 2027-01-01 en: solved with 1 miss\n✅❌✅"
    )


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
@pytest.mark.parametrize("lives", [1, 2, 6, 7, 12, 13, 26, 999])
def test_a_drawing_is_complete_just_when_the_game_is_lost(theme, lives):
    stages = [theme.stage(left, lives) for left in range(lives, -1, -1)]
    assert stages == sorted(stages)
    assert 0 <= stages[0] < stages[1]
    assert stages[-2] < stages[-1] == STAGES


@pytest.mark.parametrize(("typed", "shape"), [("3", "___"), ("1, 2", "_ __"), ("2-2", "__-__")])
def test_shapes_in_numbers(typed, shape):
    assert read_shape(typed) == shape


@pytest.mark.parametrize("mystery", [False, True])
def test_a_new_level_is_one_entry(monkeypatch, mystery):
    level = Level("new", "New", "", ("simple", "clever"), 6, "en", mystery=mystery)
    monkeypatch.setitem(ALL_LEVELS, "new", level)
    games = [deal(GameOptions(level, seed=str(n)), Vocabulary(TWELVE)) for n in range(8)]
    assert {game.dodges for game in games} == {True, False}
    for game in games:
        again = from_save(to_save(game))
        game.guess("o")
        again.guess("o")
        assert again.position.turns == game.position.turns


def test_a_new_executioner_that_picks_its_own_word_is_one_entry(monkeypatch):
    traits = replace(EXECUTIONERS.traits("simple"), options=())
    monkeypatch.setitem(EXECUTIONERS.built_in, "new", traits)
    game = deal(GameOptions(CUSTOM, "new"), Vocabulary(TWELVE))
    assert from_save(to_save(game)).executioner.secret == game.executioner.secret in TWELVE
