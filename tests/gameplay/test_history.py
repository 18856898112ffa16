import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date

import pytest
from samples import TWELVE

from hangmind import Vocabulary
from hangmind.gameplay.history import History
from hangmind.gameplay.levels import DAILY, EVIL, LEVELS
from hangmind.gameplay.options import GameOptions
from hangmind.gameplay.saves import resume
from hangmind.gameplay.session import Session
from hangmind.gameplay.stats import Result, tallies

WORDS = Vocabulary(TWELVE)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "folder" / "history.sqlite3"


def play(session, game, guesses):
    for guess in guesses:
        game.guess(guess)
        session.keep(game)
    return game


def lose(path, level=LEVELS["easy"], **rules):
    session = Session(History(path))
    return session, play(session, session.deal(GameOptions(level, lives=2, **rules), WORDS), "zq")


def test_an_interrupted_game_goes_on_where_it_stopped(path):
    session = Session(History(path))
    game = session.deal(GameOptions(EVIL), WORDS)
    game.hint()
    play(session, game, "oh")

    later = Session(History(path))
    again = later.interrupted()
    assert (again.position.turns, again.hints) == (game.position.turns, game.hints)
    play(later, again, "mn")
    assert later.interrupted() is None
    assert History(path).results() == [Result("evil", True, True, None, 2)]


def test_a_mystery_is_unfinished_until_its_verdict(path):
    session, game = lose(path, LEVELS["mystery"])
    again = session.interrupted()
    again.give_verdict(cheated=game.cheated)
    session.keep(again)
    assert History(path).results() == [Result("mystery", False, False, True, 2)]


def test_words_do_not_repeat_from_one_run_to_the_next(path):
    assert {lose(path)[1].position.secret for _ in TWELVE} == set(TWELVE)


def test_a_daily_puzzle_is_played_once(path):
    day = date(2027, 3, 4)
    session, game = lose(path, DAILY, day=day)
    assert session.deal(GameOptions(DAILY, day=day), WORDS).position.turns == game.position.turns
    assert not session.deal(GameOptions(DAILY, day=date(2027, 3, 5)), WORDS).position.turns


def test_games_at_the_same_time_lose_nothing(path):
    with ThreadPoolExecutor(4) as pool:
        sessions = [session for session, _ in pool.map(lose, [path] * 12)]
    assert [session.problems() for session in sessions] == [[]] * 12
    assert len(History(path).results()) == 12


def test_one_game_taken_up_in_two_windows_keeps_both_endings(path):
    one, other = Session(History(path)), Session(History(path))
    game = play(one, one.deal(GameOptions(EVIL, lives=3), WORDS), "o")
    twin = other.interrupted()
    play(one, game, "hmn")
    play(other, twin, "zqy")
    first, second = History(path).results()
    assert (first.won, first.assisted, second.won, second.assisted) == (True, False, False, True)


def test_a_game_resumed_from_its_file_is_still_one_game(path, tmp_path):
    session = Session(History(path), tmp_path / "game.json")
    play(session, session.deal(GameOptions(EVIL), WORDS), "o")
    later = Session(History(path))
    play(later, resume(tmp_path / "game.json"), "hmn")
    assert (later.interrupted(), len(later.history.results())) == (None, 1)


def damage(path):
    path.write_bytes(b"not a database" * 100)


def make_newer(path):
    with closing(sqlite3.connect(path)) as store:
        store.execute("PRAGMA user_version = 99")


def make_read_only(path):
    # SQLite's own flag for it, as permissions mean nothing to an administrator.
    content = bytearray(path.read_bytes())
    content[18] = 3
    path.write_bytes(content)


@pytest.mark.parametrize("spoil", [damage, make_newer, make_read_only])
def test_a_bad_store_is_reported_once_and_kept_and_play_goes_on(path, spoil):
    lose(path)
    spoil(path)
    before = path.read_bytes()
    session, game = lose(path)
    [problem] = session.problems()
    assert str(path) in problem
    assert (game.position.outcome, session.problems(), path.read_bytes()) == ("lost", [], before)


def test_streaks_pass_over_assisted_wins():
    won, helped, lost = (True, False), (True, True), (False, False)
    results = [Result("easy", *each, None) for each in (won, won, lost, won, helped)]
    easy, evil, overall = tallies(
        [*results, Result("evil", *won, None), Result("mind", *lost, None)]
    )
    assert (easy.games, easy.wins, easy.assisted_wins) == (5, 4, 1)
    assert (easy.streak, easy.best_streak, evil.win_rate) == (1, 2, 1)
    assert (overall.games, overall.streak) == (6, 2)
