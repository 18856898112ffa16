"""A challenge with a time limit, points and a leaderboard."""

from types import SimpleNamespace

import pytest
from web.clients import refusal_in


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.0)
    monkeypatch.setattr("hangmind.gameplay.scores.time", lambda: clock.now)
    return clock


def leaderboard(api, challenge, key):
    return api.get(f"/site/challenges/{challenge}/leaderboard", key=api.teacher_key(key))


def test_all_of_it_is_off_unless_chosen(server, clock):
    challenge, key = server.challenge("ab")
    run = server.join(challenge)
    game = server.next_game(run)
    clock.now += 10**6
    assert game["seconds_left"] is None
    assert server.play(game, "ab")["outcome"] == "won"
    assert server.run(run)["points"] is None
    assert leaderboard(server, challenge, key) == []
    assert [*server.table(key)[0]][-1] == "assisted"


def test_the_clock_starts_with_each_word_and_nothing_resets_it(api, clock):
    run = api.join(api.challenge("ab", "cd", time_limit=30)[0])
    api.post(f"/site/runs/{run['id']}/next")
    clock.now += 100  # a slow device takes its time to open the board
    game = api.next_game(run)
    assert game["seconds_left"] == 30
    clock.now += 29
    looks = api.look(game), api.next_game(run), api.move(game, "guess", guess="a")
    assert [each["seconds_left"] for each in looks] == [1, 1, 1]
    api.play(game, "b")
    clock.now += 100
    assert (api.look(game)["outcome"], api.look(game)["seconds_left"]) == ("won", None)
    assert api.next_game(run)["seconds_left"] == 30


@pytest.mark.parametrize("guesses", ["", "za"])
def test_no_move_counts_once_the_time_is_up(api, clock, guesses):
    run = api.join(api.challenge("ab", "cd", time_limit=30)[0])
    game = api.play(api.next_game(run), guesses)
    clock.now += 30
    assert api.refused(game, "guess", guess="ab", revision=game["revision"]) == (409, "stale")
    assert api.refused(game, "guess", guess="ab") == (409, "illegal_move")
    assert api.refused(game, "hint")[0] == 422
    ended = api.look(game)
    assert (ended["outcome"], ended["out_of_time"], ended["secret"]) == ("lost", True, "ab")
    assert ended["wording"]["closing"] == ["Time is up.", "The word was “ab”."]
    assert ended["misses"] == game["misses"]
    clock.now -= 30
    assert api.look(game) == ended
    assert api.play(api.next_game(run), "cd")["outcome"] == "won"


def test_a_pupil_who_walks_away_runs_out_of_time_in_the_results(server, clock):
    challenge, key = server.challenge("ab", time_limit=30)
    server.next_game(server.join(challenge))
    clock.now += 31
    [pupil] = server.results(key)["people"]
    assert pupil["is_done"]
    assert pupil["scores"][0]["out_of_time"]


def test_a_new_time_limit_holds_from_the_next_word(server, clock):
    challenge, key = server.challenge("ab", "cd", time_limit=60)
    run = server.join(challenge)
    game = server.next_game(run)
    server.change(key, lambda draft: draft.update(time_limit=10))
    clock.now += 30
    assert server.play(game, "ab")["outcome"] == "won"
    assert server.next_game(run)["seconds_left"] == 10


@pytest.mark.parametrize("seconds", [0, 9, 3601, -5])
def test_a_time_limit_has_bounds(api, seconds):
    refusal = api.refusal("/site/challenges", entries=[{"word": "ab"}], time_limit=seconds)
    assert "from 10 to 3,600 seconds" in refusal[2]


@pytest.mark.parametrize(
    ("hints", "guesses", "points"),
    [
        (0, "ab", 10),
        (0, "zqab", 8),
        (0, ["cd", "ab"], 9),
        (1, "zab", 8),
        (5, "ab", 8),  # there are two hints to take, and showing one again costs nothing
        (0, "cdefghijklmab", 1),
        (0, "cdefghijklmn", 0),
        (0, "a", 0),
    ],
)
def test_points_follow_the_one_rule(api, hints, guesses, points):
    run = api.join(api.challenge(("ab", "a free clue"), points=True, lives=12)[0])
    game = api.next_game(run)
    for _ in range(hints):
        api.move(game, "hint")
    api.play(game, guesses)
    assert api.run(run)["points"] == points


def test_the_leaderboard_has_only_pupils_names_and_points_and_needs_the_key(server):
    challenge, key = server.challenge("ab", points=True)
    for name, guesses in ("Cy", "zab"), ("Ada", "ab"), ("Di", "a"), ("Bob", "ab"):
        server.play(server.next_game(server.join(challenge, name)), guesses)
    trial = server.join(challenge, kind="trial", key=server.teacher_key(key))
    server.play(server.next_game(trial), "ab")
    assert leaderboard(server, challenge, key) == [
        {"name": "Ada", "points": 10, "rank": 1},
        {"name": "Bob", "points": 10, "rank": 1},
        {"name": "Cy", "points": 9, "rank": 3},
        {"name": "Di", "points": 0, "rank": 4},
    ]
    assert refusal_in(server.http.get(f"/site/challenges/{challenge}/leaderboard"))[0] == 422


def test_the_contest_is_in_the_csv(server, clock):
    challenge, key = server.challenge("ab", "cd", time_limit=30, points=True)
    run = server.join(challenge, "Ada")
    game = server.move(server.next_game(run), "hint")
    clock.now += 12.3
    server.play(game, "zab")
    server.next_game(run)
    clock.now += 99
    lines = server.table(key)
    assert [",".join(line) for line in (lines[0], *(line.values() for line in lines))] == [
        "name,word,outcome,misses,wrong guesses,assisted,"
        "time limit,seconds,out of time,hints,points,total points,rank",
        "Ada,ab,won,1,Z,1,30,12,0,1,8,8,1",
        "Ada,cd,lost,0,,0,30,30,1,0,0,8,1",
    ]
