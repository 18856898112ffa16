"""`--player` and `--executioner` take the names that the assignments use."""

import pytest
from classwork import hand_in
from samples import TWELVE

import hangmind as library

PLAY = "play", "--words", "en-animals", "--seed", 1, "--json"


@pytest.mark.parametrize(
    ("flag", "alias", "name"),
    [
        ("--player", "CleverPlayer", "clever"),
        ("--player", "cleverplayer", "clever"),
        ("--player", "SimplePlayer", "simple"),
        ("--player", "InteractivePlayer", "human"),
        ("--player", "interactive", "human"),
        ("--executioner", "CleverExecutioner", "clever"),
        ("--executioner", "EvilHangman", "clever"),
        ("--executioner", "SimpleExecutioner", "simple"),
        ("--executioner", "innocent", "simple"),
        ("--executioner", "InnocentHangman", "simple"),
        ("--executioner", "InteractiveExecutioner", "human"),
        ("--executioner", "interactive", "human"),
    ],
)
def test_an_alias_plays_the_same_game(hangmind, flag, alias, name):
    typed = "\n".join(["otter", *"etaoinshrdlu"])
    game = hangmind(*PLAY, flag, alias, stdin=typed).json
    assert game["turns"]
    assert game == hangmind(*PLAY, flag, name, stdin=typed).json


def test_the_other_commands_and_the_library_take_them(hangmind):
    words = "--words", "en-animals", "--json"
    assert hangmind("solve", "_a_", "--player", "CleverPlayer", *words).json["best"] == "t"
    rated = [hangmind("evaluate", "--player", n, *words).json for n in ("CleverPlayer", "clever")]
    assert rated[0]["wins"] == rated[1]["wins"] > 0
    sides = "--player", "CleverPlayer", "--executioner", "innocent", "--games", 3, "--jobs", 1
    (row,) = hangmind("tournament", *sides, *words).json["results"]
    assert (row["player"], row["executioner"], row["games"]) == ("CleverPlayer", "innocent", 3)
    assert library.play(TWELVE, player="CleverPlayer", executioner="EvilHangman").secret == "noon"


def test_a_name_of_the_other_side_is_refused(hangmind):
    result = hangmind("play", "--player", "CleverExecutioner")
    assert (result.code, "No player is called" in result.err) == (2, True)


@pytest.mark.parametrize("command", [["play"], ["solve", "_a_"], ["evaluate"], ["tournament"]])
def test_a_student_is_told_that_the_name_is_not_their_file(hangmind, tmp_path, command):
    args = *command, "--player", "CleverPlayer", "--words", "en-animals"
    assert "For your file" not in hangmind(*args).err
    hand_in(tmp_path, "CleverPlayer")
    assert "For your file, give CleverPlayer.py." in hangmind(*args).err


def test_a_class_in_a_folder_of_that_name_still_enters(hangmind, tmp_path):
    hand_in(tmp_path / "CleverPlayer" / "ada", "CleverPlayer")
    args = "--player", "CleverPlayer", "--executioner", "simple", "--games", 1, "--jobs", 1
    (row,) = hangmind("tournament", *args, "--words", "en-animals", "--json").json["results"]
    assert row["player"] == "CleverPlayer/ada/CleverPlayer.py"


@pytest.mark.parametrize(
    ("executioner", "lives", "ending"),
    [
        ("clever", 26, "The player (clever) won with"),
        ("simple", 26, "The player (clever) won with"),
        ("clever", 1, "The executioner (clever) won."),
    ],
)
def test_two_computers_are_told_apart(hangmind, executioner, lives, ending):
    sides = "--player", "clever", "--executioner", executioner
    assert ending in hangmind("play", *sides, "--lives", lives, "--seed", 1).out
