"""The assignments' own modules and classes, on their worked examples."""

import io
import os
import random
import subprocess
import sys

import pytest
from samples import NINE, TWELVE

from hangmind.course import (
    CleverExecutioner,
    CleverPlayer,
    EvilHangman,
    Hangman,
    HangmanGame,
    InnocentHangman,
    InteractiveExecutioner,
    SimpleExecutioner,
    SimplePlayer,
    Tools,
)
from hangmind.game.errors import Contradiction, WordListError


def test_the_clever_opponents_always_play_the_same_game(capsys):
    assert Hangman.playGame(TWELVE, 3, CleverExecutioner, CleverPlayer)
    assert "wins" in capsys.readouterr().out
    assert not Hangman.playGame(TWELVE, 2, CleverExecutioner, CleverPlayer)
    assert "loses" in capsys.readouterr().out


def test_two_people_play_by_default_and_are_asked_again(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("zzz\nNoon\no\no\n7\nN\n"))
    assert Hangman.playGame(TWELVE, 1)
    out = capsys.readouterr().out
    assert all(words in out for words in ("not in the word list", "already", "single letter"))


def test_opponents_swap_by_name_and_obey_random_seed(monkeypatch, capsys):
    monkeypatch.setattr(Hangman, "Executioner", SimpleExecutioner)
    monkeypatch.setattr(Hangman, "Player", SimplePlayer)
    games = []
    for seed in (1, 1, 2):
        random.seed(seed)
        assert Hangman.playGame(TWELVE, 26)
        games.append(capsys.readouterr().out)
    assert games[0] == games[1] != games[2]


def test_play_game_catches_a_careless_cheat(monkeypatch):
    monkeypatch.setattr(SimpleExecutioner, "updateSecret", {"o": "noon", "h": "pick"}.get)
    with pytest.raises(Contradiction, match="guess 1"):
        Hangman.playGame(TWELVE, 6, SimpleExecutioner, CleverPlayer)


def test_tools_print_the_largest_entries_first(capsys):
    Tools.printTopFamilies({"____": ["pick"], ("_", "o", "o", "_"): {"room", "noon"}}, top=1)
    Tools.printTopLetters({"t": 4, "o": 10, "r": 4})
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines == ["_ o o _ 2 noon room", "o 10", "r 4", "t 4"]


def test_the_evil_class_plays_the_worked_example():
    game = EvilHangman(NINE, 4, 2)
    assert game.getArchetypes("e") == {
        "----": {"ally", "cool", "good"},
        "-e--": {"beta", "deal"},
        "--e-": {"flew", "ibex"},
        "e--e": {"else"},
        "---e": {"hope"},
    }
    assert [game.makeGuess(c) for c in ("e", "e", "E", "", "o")] == [
        "----",
        None,
        None,
        None,
        "-oo-",
    ]
    assert game.getArchetypes("l") == {"-ool": {"cool"}, "-oo-": {"good"}}
    assert (game.getGuesses(), game.getTurnsRemaining()) == ({"e", "o"}, 1)
    assert (game.makeGuess("l"), game.isGameOver(), game.makeGuess("g")) == ("-oo-", True, None)


def test_the_innocent_class_keeps_a_word():
    keys = set()
    for seed in range(60):
        random.seed(seed)
        game = InnocentHangman(NINE, 4, 26)
        for letter in "abcdefghijklmnopqrstuvwxyz":
            game.makeGuess(letter)
        assert game.getAllWords() == {game.getKey()}
        keys.add(game.getKey())
    assert keys == set(NINE)
    assert isinstance(game, HangmanGame)


def test_a_length_that_no_word_has_is_refused():
    with pytest.raises(WordListError, match="length 5"):
        EvilHangman(NINE, 5, 6)


def test_a_game_ends_with_its_finished_board(capsys):
    Hangman.playGame(TWELVE, 3, CleverExecutioner, CleverPlayer)
    assert capsys.readouterr().out.splitlines()[-3].startswith("n o o n ")


def test_the_debug_switch_shows_the_worked_example(monkeypatch, capsys):
    monkeypatch.setattr(Tools, "DEBUG", True)
    Hangman.playGame(TWELVE, 3, CleverExecutioner, CleverPlayer)
    printed = " ".join(capsys.readouterr().out.split())
    assert "possible words: 12 The player's top letters: o 10 goto hoop" in printed
    assert "letters: h 1 hoop m 1 room n 1 noon p 1 hoop r 1 room The" in printed
    assert "patterns: _ o o _ 2 noon room h o o _ 1 hoop h: a miss" in printed


def test_a_refused_secret_is_told_the_whole_list_or_its_size(monkeypatch, capsys):
    for words, told in (TWELVE, ", ".join(TWELVE)), (TWELVE + NINE, "has 21 words"):
        monkeypatch.setattr("sys.stdin", io.StringIO("zzz\nnoon\n"))
        assert InteractiveExecutioner.chooseSecretWord(words) == "noon"
        assert told in capsys.readouterr().out


def run_module(name, *args, typed=""):
    command = [sys.executable, "-X", "utf8", "-W", "error", "-m", name, *args]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("module", "flags", "typed", "ending"),
    [
        ("hangmind.course", "", "eaiouytnsrlmdcpgh", "no misses are left.\nThe secret was"),
        ("hangmind.course", "", "e", "missed: e\nYour letter: \n"),
        ("hangmind.course", "", "жe", "alphabet.\nYour letter: e: a miss"),
        ("hangmind.course", "--player CleverPlayer --lives 26", "", "The player wins"),
        ("hangmind.course", "--player Simple --executioner innocent --debug", "", "Secret: "),
        ("hangmind.course", "--executioner human --words en-animals", ["cat", *"cat"], "was cat."),
        ("hangmind.course", "--executioner EvilHangman --player clever --lives 1", "", "loses"),
        ("hangmind.course.Hangman", "", ["noon", *"no"], "The secret was noon."),
    ],
)
def test_the_package_plays_when_it_is_run(module, flags, typed, ending):
    game = run_module(module, *flags.split(), typed="\n".join(typed))
    assert (game.returncode, game.stderr) == (0, "")
    assert ending in game.stdout


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--player planner", "CleverPlayer"),
        ("--words absent.txt", "absent.txt"),
        ("--lives 0", "0"),
    ],
)
def test_running_the_package_names_what_is_wrong(flags, cause):
    game = run_module("hangmind.course", *flags.split())
    assert (game.returncode, "Traceback" in game.stderr) == (2, False)
    assert cause in game.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has another error for a closed pipe")
def test_the_package_ends_quietly_when_its_reader_has_left():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "hangmind.course", "--player", "clever"]
    game = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (game.returncode, game.stderr) == (0, b"")
