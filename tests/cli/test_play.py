"""Line mode, driven through a pipe."""

import os
import subprocess
import sys

import pytest

from hangmind.storage import data_folder

EVIL = "play", "--executioner", "clever"
IN_MIND = "play", "--executioner", "human", "--player", "clever"
SIDES = "human", "simple", "clever"


def lines(*replies):
    return "".join(f"{reply}\n" for reply in replies)


@pytest.mark.parametrize("executioner", SIDES)
@pytest.mark.parametrize("player", SIDES)
def test_all_nine_pairings_reach_an_end(hangmind, twelve, executioner, player):
    secret = ["room"] if executioner == "human" else []
    typed = lines(*secret, *"abcdefghijklmnopqrstuvwxyz")
    sides = "--executioner", executioner, "--player", player
    game = hangmind("play", *sides, *twelve, "--lives", 26, "--json", stdin=typed).json
    assert game["outcome"] == "won"
    assert game["turns"][-1]["pattern"] == game["secret"]


def test_a_game_shows_the_board_and_offers_another(hangmind, twelve):
    out = hangmind(*EVIL, *twelve, stdin=lines(*"ohmn", "y", "o")).out
    for text in "_ o o _", "5 lives left", "Missed: H M", "┌──", "“noon”", "Play again?":
        assert text in out
    assert out.count("The word has 4 letters.") == 2
    assert "\x1b" not in out


def test_the_bare_command_plays_and_a_pipe_leaves_no_history(hangmind):
    result = hangmind(stdin=lines("e"))
    assert (result.code, "Your guess: e" in result.out) == (0, True)
    assert not data_folder().exists()


def test_repeats_typos_and_commands_make_no_turn(hangmind):
    typed = lines("z", "Z", "", "7", "horse", "/hint", "/nonsense", "/undo", "\ufeffa")
    result = hangmind("play", "--secret", "cat", "--json", stdin=typed)
    assert [turn["guess"] for turn in result.json["turns"]] == ["z", "a"]
    assert (result.json["outcome"], result.json["secret"]) == ("unfinished", None)
    assert "tried already" in result.err


def test_a_word_in_mind_is_marked_by_numbers_or_by_the_board(hangmind, twelve):
    typed = lines("", "four", "4", "2 3", "2", "9", "x___", "1", "/undo", "", "n", "n o o n")
    result = hangmind(*IN_MIND, *twelve, "--json", stdin=typed)
    assert (result.json["outcome"], result.json["secret"]) == ("won", "noon")
    for complaint in "number of letters", "Place 2 already holds", "from 1 to 4", "The board is":
        assert complaint in result.err


def test_the_computer_says_when_it_runs_out_of_words_and_checks_the_secret(hangmind, twelve):
    typed = lines("1 2 3", "", "cats", "oooh")
    out = hangmind(*IN_MIND, *twelve, "--length", 4, "--lives", 1, stdin=typed).out
    assert "No listed word fits" in out
    assert "The secret cannot be 'cats'" in out


def test_a_typed_secret_is_never_shown(hangmind):
    assert "zebra" not in hangmind("play", "--executioner", "human", stdin="zebra\ne\n").out


def test_explain_draws_the_course_s_tables(hangmind, twelve):
    out = hangmind(*EVIL, *twelve, "--player", "clever", "--explain").out
    rows = [" ".join(line.split()) for line in out.splitlines()]
    for row in "kept _ o o _ 3 hoop, noon, room", "r 4 frat, odor, room, trio", "Words left: 3":
        assert row in rows


def test_the_reveal_and_undo_after_the_end(hangmind, twelve):
    typed = lines("o", "h", "/reveal", "/undo", "n", "/quit")
    out = hangmind(*EVIL, *twelve, "--lives", 1, "--practice", stdin=typed).out
    assert "Dodged. It threw out 1 word with H" in out
    assert out.count("Your guess:") == 3


def test_a_mystery_asks_for_a_verdict(hangmind, twelve):
    typed = lines("k", "maybe", "y")  # with its last life at stake, a cheat is sure to dodge K
    out = hangmind("--level", "mystery", *twelve, "--lives", 1, "--seed", 1, stdin=typed).out
    assert "Right: it was cheating." in out or "Wrong: it kept one word all along." in out


def test_a_screen_reader_gets_sentences_and_no_picture(hangmind):
    out = hangmind("play", "--secret", "wi-fi", "--screen-reader", stdin=lines("i", "z")).out
    assert "Word: blank, i, hyphen, blank, i." in out
    assert not set(out) & set("_│━█")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--words missing.txt", "missing.txt"),
        ("--length 99", "99"),
        ("--lives 0", "lives"),
        ("--lives many", "many"),
        ("--executioner clevr", "'clever'"),
        ("--level eazy", "'easy'"),
        ("--theme rope", "balloons"),
        ("--language xx", "xx"),
        ("--language pl", "--words"),
        ("--secret cat --length 4", "length 3"),
        ("--secret cat --executioner clever", "--secret"),
        ("--daily --lives 20", "same for everyone"),
        ("--level mystery --explain", "give a mystery away"),
        ("--executioner human", "neither a secret nor its length"),
    ],
)
def test_bad_input_names_its_cause(hangmind, flags, cause):
    result = hangmind("play", *flags.split(), "--json")
    assert (result.code, result.out) == (2, "")
    assert cause in result.err


def test_a_seed_gives_one_game_whatever_the_hash_seed():
    command = [sys.executable, "-m", "hangmind", "play", "--player", "simple", "--seed", "3"]
    games = {
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    }
    assert len(games) == 1


def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "hangmind", "solve", "________", "--all"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_right_guess_keeps_its_accents_even_after_a_save(hangmind, tmp_path):
    (tmp_path / "w.txt").write_text("élevé\nélève\n", encoding="utf-8")
    hangmind(*EVIL, "--words", "w.txt", "--language", "fr", "--save", "game.json", stdin="l\n")
    resumed = hangmind("play", "--resume", "game.json", "--json", stdin="élève\n")
    assert resumed.json["secret"] == "élève"
