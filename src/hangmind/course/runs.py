"""The example runs of the kit `modules`, which its solved form plays when a kit is written."""

import sys
from collections.abc import Mapping
from contextlib import redirect_stderr
from io import StringIO
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from hangmind.strategies.external.handouts import OPPONENT_KINDS
from hangmind.strategies.external.loader import StudentModule

_SEED = 1
_TYPED_SECRET = "room"
_TYPED_GUESSES = "oetrnahmispldcugfbwykvxzjq"


def example_runs(code: Mapping[str, str], words: list[str]) -> dict[str, str]:
    """A game of each pairing, without and with the debug switch, by the name of its file."""
    runs = {}
    with TemporaryDirectory() as folder:
        for name, text in code.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        game = Path(folder, "Hangman.py")
        for executioner, player, debug in product(OPPONENT_KINDS, OPPONENT_KINDS, (False, True)):
            chosen = _settings(executioner, player, debug)
            source = code[game.name]
            for given, line in zip(_settings(), chosen, strict=True):
                source = source.replace(given, line)
            game.write_text(source, encoding="utf-8")
            typed = [_TYPED_SECRET] if executioner == "Interactive" else []
            printed = _play(game, words, [*typed, *_TYPED_GUESSES])
            name = f"{executioner}Executioner_{player}Player{'_debug' if debug else ''}.txt"
            runs[name] = "\n".join([*chosen, "", "$ python Hangman.py example.txt", printed])
    return runs


def _settings(
    executioner: str = "Interactive", player: str = "Interactive", debug: bool = False
) -> list[str]:
    """The lines of `Hangman.py` that a student changes. By default they are as it is given."""
    return [
        f"import {executioner}Executioner as Executioner",
        f"import {player}Player as Player",
        f"Tools.DEBUG = {debug}",
    ]


class _Keyboard(StringIO):
    """Shows each line as it is read, as a terminal shows what is typed."""

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        line = super().readline(size)
        print("" if line == f"{_TYPED_SECRET}\n" else line.rstrip())  # a secret does not show
        return line


def _play(path: Path, words: list[str], typed: list[str]) -> str:
    game = StudentModule(path, _SEED)
    stdin, sys.stdin = sys.stdin, _Keyboard("".join(f"{line}\n" for line in typed))
    try:
        with redirect_stderr(StringIO()) as printed:  # that is where a loaded module prints
            game.call("playGame", sorted(words), game.module.MISSES_ALLOWED)
    finally:
        sys.stdin = stdin
    return printed.getvalue()
