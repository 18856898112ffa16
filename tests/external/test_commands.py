"""Files and programs outside the arena, where they are found by name."""

import shlex
import sys
from pathlib import Path

KEEPER = f"run:{shlex.quote(Path(sys.executable).as_posix())} -S"


def test_a_function_gives_advice(hangmind):
    flags = "--words", "w.txt", "--player", "bot.py", "--json"
    assert hangmind("solve", "_oo_", "--missed", "e", *flags).json["best"] == "s"


def test_a_saved_game_starts_its_program_only_when_it_is_named_again(hangmind):
    Path("keeper").write_text("open('ran', 'w').close()\n" + Path("keeper.py").read_text())
    named, letters = ("--executioner", f"{KEEPER} keeper"), "\n".join("abcdefghijklmnop")
    rules = *named, "--words", "w.txt", "--seed", 1, "--json"
    whole = hangmind("play", *rules, stdin=letters).json
    hangmind("play", *rules, "--save", "game.json", stdin="a\nb")
    Path("ran").unlink()
    refusal = hangmind("play", "--resume", "game.json")
    assert (refusal.code, Path("ran").exists()) == (2, False)
    assert "add --executioner 'run:" in " ".join(refusal.err.split())
    resumed = hangmind("play", "--resume", "game.json", *named, "--json", stdin=letters[4:]).json
    assert (resumed["turns"], resumed["secret"]) == (whole["turns"], whole["secret"])


def test_a_program_named_as_a_file_gets_a_hint(hangmind):
    assert "run:node bot.js" in hangmind("evaluate", "--player", "bot.js").err
