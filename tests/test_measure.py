"""`hangmind.analyze` and `hangmind.evaluate`."""

from inspect import signature

import numpy as np
import pytest
from samples import TWELVE

from hangmind import HangmindError, Player, analyze, evaluate, load_words
from hangmind.arena.pool import WorkerPool
from hangmind.cli import arena

WORDS = [*TWELVE, "cab", "bad", "zoo"]


class First(Player):
    def guess(self, position):
        return position.untried[0]


@pytest.fixture
def command(hangmind, tmp_path):
    (tmp_path / "w.txt").write_text("\n".join(WORDS))
    return lambda *args: hangmind(*args, "--words", "w.txt", "--lives", 2, "--json").json


@pytest.mark.parametrize("goal", ["worst", "wins", "average"])
def test_analyze_agrees_with_the_command(command, goal):
    keys = "length", "words", "lower", "upper", "proven", "letter"
    rows = [[getattr(row, key) for key in keys] for row in analyze(WORDS, goal=goal, lives=2)]
    assert rows == [[r[key] for key in keys] for r in command("analyze", "--goal", goal)["results"]]
    assert [row[:2] for row in rows] == [[3, 3], [4, 12]]


@pytest.mark.parametrize("player", ["clever", "simple"])
def test_evaluate_agrees_with_the_command(command, player):
    result = evaluate(WORDS, player=player, lives=2)
    summary = command("evaluate", "--player", player)
    for key in "games", "wins", "misses", "win_rate":
        assert getattr(result, key) == summary[key]


def test_evaluate_has_the_commands_defaults():
    library, command = signature(evaluate).parameters, signature(arena.evaluate).parameters
    for name in "player", "secrets", "length", "lives", "seed", "jobs", "time_limit":
        assert library[name].default == command[name].default


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("jobs", 0, "jobs from 1 to 1024"),
        ("jobs", 10**6, "jobs from 1 to 1024"),
        ("time_limit", 0.0, "over 0 and up to 3600 seconds"),
        ("time_limit", 3601.0, "over 0 and up to 3600 seconds"),
        ("time_limit", float("nan"), "over 0 and up to 3600 seconds"),
    ],
)
def test_evaluate_refuses_what_the_command_refuses(hangmind, name, value, cause):
    with pytest.raises(HangmindError, match=cause):
        evaluate(**{name: value})
    for command in "evaluate", "tournament":
        run = hangmind(command, f"--{name.replace('_', '-')}", value)
        assert run.code == 2
        assert cause in run.err


def test_evaluate_takes_numpys_numbers(tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text("def guess(word, guessed):\n    return 'abcdzo'[len(guessed)]\n")
    result = evaluate(WORDS, player=str(bot), length=np.int64(3), time_limit=np.int64(30), jobs=1)
    assert (result.games, result.wins) == (3, 3)


def test_a_short_time_limit_suits_both(command):
    summary = command("evaluate", "--time-limit", 0.01)
    assert summary["wins"] == evaluate(WORDS, lives=2, time_limit=0.01).wins


@pytest.mark.parametrize(
    ("arguments", "jobs"),
    [
        ({"words": WORDS, "player": "ngram"}, 1),
        ({"words": "en", "length": 3}, 1),
        ({"words": "en", "secrets": WORDS, "player": "planner", "length": 3, "lives": 1}, None),
    ],
)
def test_only_long_work_is_shared_between_cores_by_default(monkeypatch, arguments, jobs):
    asked = []

    def local_pool(runner, jobs):
        asked.append(jobs)
        return WorkerPool(runner)

    monkeypatch.setattr("hangmind.arena.workers.local_pool", local_pool)
    evaluate(**arguments)
    assert asked == [jobs]


def test_a_class_meets_secrets_under_the_rules_of_the_list():
    known = load_words(["bac"], language="fr")
    for secrets in ["ça", "zoo"], load_words(["ça", "zoo"], language="pl", strict_accents=True):
        result = evaluate(known, player=First, secrets=secrets, lives=2)
        assert (result.wins, result.misses, result.lost, result.forfeits) == (1, 3, ("zoo",), {})


def test_an_illegal_guess_forfeits_but_an_exception_reaches_the_caller():
    class Stuck(Player):
        def guess(self, position):
            return "z" * (3 // len(position.pattern[3:]) // 3)

    assert evaluate(["noon"], player=Stuck).forfeits == {"noon": "'z' has been tried already."}
    with pytest.raises(ZeroDivisionError):
        evaluate(["cab"], player=Stuck)


@pytest.mark.parametrize(
    ("call", "arguments", "message"),
    [
        (analyze, {"goal": "win"}, "Did you mean 'wins'"),
        (analyze, {"lives": 0}, "between 1 and"),
        (analyze, {"length": 9}, "Its lengths are: 3, 4"),
        (analyze, {"time_limit": float("nan")}, "number of seconds"),
        (evaluate, {"jobs": 2, "player": First}, "file's path"),
        (evaluate, {"time_limit": "5"}, "up to 3600"),
        (evaluate, {"length": 0}, "whole number from 1"),
        (evaluate, {"length": "4"}, "whole number from 1"),
        (evaluate, {"secrets": []}, "no words"),
        (evaluate, {"player": "clevr"}, "Did you mean 'clever'"),
    ],
)
def test_bad_arguments(call, arguments, message):
    with pytest.raises(HangmindError, match=message):
        call(WORDS, **arguments)


def test_a_doubtful_file_is_warned_of_and_can_be_overruled(tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text("go,went,gone\nsee,saw,seen\n")
    assert load_words(path, columns="2").words == ("went", "saw")
    with pytest.warns(UserWarning, match="For that, give [a-z]+='"):
        load_words(path)
