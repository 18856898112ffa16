import csv
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import TWELVE, word_lists

from hangmind.arena.evaluation import evaluate
from hangmind.arena.runner import Rules
from hangmind.game.position import Outcome
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies.base import Player
from hangmind.strategies.match import Match
from hangmind.strategies.registry import PLAYERS, Traits
from hangmind.strategies.simple import SimpleExecutioner
from hangmind.words.load import read_list


class Hasty(Player):
    def guess(self, position):
        words = list(position.candidates)
        return words[0] if 0 < len(words) < 4 else position.untried[0]


def check_the_walk(name, vocabulary, secrets, lives, length=None):
    run = evaluate(vocabulary, name, secrets, Rules(lives, length), warn=print, jobs=1)
    runner, games = run.runner, run.games
    assert sorted(game.word for game in games) == sorted(
        word for word in secrets.words if length in (None, len(word))
    )
    for game in games:
        match = Match.open(vocabulary, partial(SimpleExecutioner, secret=game.word), lives=lives)
        end = match.play_out(match.new_player(PLAYERS.find(name)))
        assert game.is_won(lives) == (end.outcome is Outcome.WON)
        assert game.charged(lives) == len(end.misses)
        assert game == runner.play_secret(name, game.word)


@pytest.mark.parametrize("name", ["clever", "ngram", "planner", "perfect"])
@settings(max_examples=12)
@given(word_lists(), st.none() | word_lists(most=8), st.integers(1, 4))
def test_the_walk_agrees_with_replaying_every_game(name, words, secrets, lives):
    check_the_walk(name, Vocabulary(words), Vocabulary(secrets or words), lives)


def test_the_walk_agrees_on_a_list_large_enough_to_be_reindexed(monkeypatch):
    monkeypatch.setattr("hangmind.arena.evaluation._SMALL_INDEX", 100)
    check_the_walk("clever", *[read_list("en").vocabulary] * 2, lives=5, length=3)


def test_the_walk_agrees_on_phrases_and_accents():
    vocabulary = Vocabulary(["wi-fi", "hi-fi", "ice cream", "ice", "crème", "dream", "x"], "fr")
    check_the_walk("clever", vocabulary, vocabulary, 2)
    check_the_walk("clever", vocabulary, Vocabulary(["ice dream", "sci-fi", "crème"], "fr"), 2)


@settings(max_examples=15)
@given(word_lists())
def test_the_walk_follows_guesses_at_the_whole_word(monkeypatch, words):
    monkeypatch.setitem(
        PLAYERS.built_in, "hasty", Traits("hangmind.strategies.clever:Hasty", deterministic=True)
    )
    monkeypatch.setattr("hangmind.strategies.clever.Hasty", Hasty, raising=False)
    check_the_walk("hasty", Vocabulary(words), Vocabulary(words), 2)


def test_an_exported_tree_wins_what_was_proven(hangmind, workspace):
    flags = "--words", "w.txt", "--lives", 2, "--json"
    (proven,) = hangmind("analyze", "--goal", "wins", "--export", "tree.json", *flags).json[
        "results"
    ]
    played = hangmind("evaluate", "--player", "tree.json", "--jobs", 2, *flags).json
    assert played["wins"] == proven["lower"] == proven["upper"]
    check_the_walk("tree.json", Vocabulary(TWELVE), Vocabulary([*TWELVE, "moon"]), 2)


def test_a_worked_example(hangmind, workspace):
    # After `a`, the clever player tries b, c, h in turn: each word costs one miss more.
    workspace.write("w.txt", "bat\ncat\nhat\nmat\nox")
    summary = hangmind("evaluate", "--words", "w.txt", "--lives", 2, "--jobs", 1, "--json").json
    assert (summary["games"], summary["wins"], summary["misses"]) == (5, 3, 5)
    by_length = [(row["length"], row["games"], row["wins"]) for row in summary["by_length"]]
    assert by_length == [(2, 1, 1), (3, 4, 2)]
    by_lives = [(row["wins"], row["misses"]) for row in summary["by_lives"]]
    assert by_lives == [(2, 3), (3, 5), (4, 6), (5, 6)]
    hardest = [(row["word"], row["mean_misses"]) for row in summary["hardest"]]
    assert hardest == [("mat", 3), ("hat", 2), ("cat", 1)]


@pytest.mark.parametrize("player", ["clever", "simple"])
def test_the_number_of_jobs_changes_nothing(hangmind, workspace, player):
    flags = "evaluate", "--words", "w.txt", "--player", player, "--json", "--jobs"
    assert hangmind(*flags, 1).json == hangmind(*flags, 2).json


def test_unlisted_secrets_are_played_and_the_fallback_is_named(hangmind, workspace):
    workspace.write("s.txt", "noon\nmoon\nкот")
    run = hangmind("evaluate", "--words", "w.txt", "--secrets", "s.txt", "--lives", 99, "--jobs", 1)
    assert "w.txt lacks 2 of the secrets" in run.out
    assert "ngram" in run.out
    assert "of 3 games" in run.out


def test_a_module_that_crashes_on_some_words_forfeits_those(hangmind, workspace):
    workspace.write("w.txt", "\n".join([*TWELVE, "ox", "be"]))
    workspace.player("Odd.py", start="assert len(knowledge) > 2")
    flags = "--words", "w.txt", "--player", "Odd.py", "--lives", 26, "--jobs", 1, "--csv", "o.csv"
    summary = hangmind("evaluate", *flags, "--json").json
    assert (summary["games"], summary["wins"], summary["forfeits"]) == (14, 12, 2)
    assert (
        "Odd.py, line 5: AssertionError"
        in hangmind("replay", summary["forfeited"][0]["record"]).out
    )
    with (workspace.folder / "o.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["word"] for row in rows if row["forfeit"]] == ["be", "ox"]
    assert sum(int(row["misses"]) for row in rows) == summary["misses"]


def test_a_fault_after_the_game_is_lost_is_no_forfeit(hangmind, workspace):
    workspace.player("Brief.py", guess="return 'z'")
    flags = "--words", "w.txt", "--player", "Brief.py", "--lives", 1, "--jobs", 1, "--json"
    summary = hangmind("evaluate", *flags).json
    assert (summary["wins"], summary["misses"], summary["forfeits"]) == (0, 12, 0)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--player", "clevr"], "Did you mean 'clever'"),
        (["--player", "human"], "hangmind play"),
        (["--player", "Gone.py"], "no such file"),
        (["--length", 9], "length 9"),
        (["--secrets", "gone.txt"], "gone.txt"),
        (["--report", "gone/page.html"], "folder that exists"),
        (["--csv", "w.txt"], "left alone"),
    ],
)
def test_bad_input_is_refused_plainly(hangmind, workspace, flags, cause):
    run = hangmind("evaluate", "--words", "w.txt", *flags)
    assert (run.code, run.out) == (2, "")
    assert cause in run.err
