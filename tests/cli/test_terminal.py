"""Line mode as a person meets it, on a terminal of 80 by 24."""

import io
import sys

import pytest

from hangmind.cli import main
from hangmind.cli.output import notice


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def play(monkeypatch, tmp_path):
    """What the screen shows. Each reply is on a line of its own, as if it had been echoed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("NO_COLOR", "1")

    def run(*flags, replies):
        screen = Terminal()

        class Keyboard(Terminal):
            def readline(self, most):
                screen.write(line := super().readline(most))
                return line

        monkeypatch.setattr(sys, "stdin", Keyboard("".join(f"{reply}\n" for reply in replies)))
        monkeypatch.setattr(sys, "stdout", screen)
        with pytest.raises(SystemExit, match="0"):
            main(["play", "--plain", "--seed", "1", *flags])
        return screen.getvalue()

    return run


@pytest.mark.parametrize("language", ["en", "de", "ru"])
def test_no_line_is_left_for_the_terminal_to_break(play, language):
    replies = ["/help", *"eaiotnsrlucdmhp", "/reveal"]
    shown = play("--length", "7", "--screen-language", language, replies=replies)
    asked = ("/reveal", *(f" {letter}" for letter in "eaiotnsrlucdmhp"))
    assert not [line for line in shown.splitlines() if len(line) > 80 and not line.endswith(asked)]
    assert shown.count("\n") > 100


def test_a_long_phrase_goes_under_the_picture_and_breaks_between_its_words(play):
    shown = play("--secret", "never judge any good book simply by its cover", replies=[])
    *_, first, second, _, _, _ = shown.splitlines()
    assert [len(word.split()) for word in f"{first}   {second}".split("   ")] == [
        *(5, 5, 3, 4, 4, 6, 2, 3, 5)
    ]


def test_the_reveal_ends_on_its_verdict(play, twelve):
    shown = play(*twelve, "--lives", "3", replies=[*"ohzq", "/reveal"])
    assert "never chose a word" in "\n".join(shown.splitlines()[-8:])


def test_a_stray_letter_after_the_end_does_nothing(play, twelve):
    shown = play(*twelve, "--lives", "1", replies=["z", "y", "n", "e", "", "y"])
    kept_back, _, rest = shown.partition("The word was")
    assert kept_back.count("Type /on") == 2
    assert rest.count("Play again?") == 3
    assert "Your guess:" in rest


def test_a_screen_reader_hears_a_clue_without_its_picture(play):
    flags = "--language", "es", "--secret", "perro"
    assert "mueve la cola 🐕" in play(*flags, replies=["/hint"])
    assert "mueve la cola\n" in play(*flags, "--screen-reader", replies=["/hint"])


def test_an_error_breaks_between_words_and_not_within_a_command(monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    monkeypatch.setattr(sys, "stderr", Terminal())
    notice("The game is unfinished, and `hangmind play` goes on with it.")
    lines = sys.stderr.getvalue().splitlines()
    assert lines == ["The game is unfinished, and", "`hangmind play` goes on with", "it."]
