"""`python -m hangmind.course`: one game of `Hangman.playGame` between two of the modules here."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

from hangmind.course import CleverExecutioner, Hangman, InteractivePlayer, Tools
from hangmind.game.errors import HangmindError
from hangmind.game.text import listing, printable
from hangmind.strategies.external.handouts import OPPONENT_KINDS
from hangmind.strategies.registry import EXECUTIONERS, PLAYERS, Role
from hangmind.words.load import read_lists


def _module(role: Role[Any], typed: str) -> ModuleType:
    names = [kind + role.title.capitalize() for kind in OPPONENT_KINDS]
    for name in names:
        if role.canonical_name(name) == role.canonical_name(typed.lower()):
            return import_module(f"hangmind.course.{name}")
    raise ArgumentTypeError(f"choose {listing(names, 'or')}, not {typed!r}")


def build_parser(executioner: ModuleType, player: ModuleType) -> ArgumentParser:
    """The two modules play unless a flag names another."""
    parser = ArgumentParser("python -m hangmind.course", description="Play the first assignment.")
    for role, default in (EXECUTIONERS, executioner), (PLAYERS, player):
        parser.add_argument(
            f"--{role.title}",
            type=partial(_module, role),
            default=default,
            help=listing(OPPONENT_KINDS, "or"),
        )
    parser.add_argument("--words", action="append", help="a file of words, or a bundled list")
    parser.add_argument("--lives", type=int, default=8, help="the number of misses that loses")
    parser.add_argument("--debug", action="store_true", help="show the secret and the top choices")
    return parser


def main(executioner: ModuleType, player: ModuleType) -> None:
    parser = build_parser(executioner, player)
    flags = parser.parse_args()
    Tools.DEBUG = flags.debug
    try:
        listed = read_lists(flags.words or ["en"], lambda x: print(printable(x), file=sys.stderr))
        Hangman.playGame(listed.words, flags.lives, flags.executioner, flags.player)
        sys.stdout.flush()
    except HangmindError as error:
        parser.exit(2, f"{printable(str(error))}\n")
    except (EOFError, KeyboardInterrupt):
        print()
    except BrokenPipeError:  # a reader such as `head` has left, and Python flushes again as it ends
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


if __name__ == "__main__":
    main(CleverExecutioner, InteractivePlayer)
