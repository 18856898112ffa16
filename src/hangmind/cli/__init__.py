"""The `hangmind` command. Each subcommand is the function of its name, in one of these files."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Iterable
from contextlib import suppress
from io import StringIO, TextIOWrapper
from pkgutil import resolve_name
from typing import Annotated, NamedTuple

import typer

from hangmind import __version__
from hangmind.cli.output import OutputError, checked_streams, notice
from hangmind.game.errors import HangmindError
from hangmind.solver import on_compile
from hangmind.storage import is_disk_full
from hangmind.strategies.external.kinds import Kind, kind_of


class Command(NamedTuple):
    file: str
    panel: str
    """The heading that it stands under in `hangmind --help`."""
    copies_code: bool = False
    """Does it put students' code in temporary folders, which must go however it is stopped?"""


COMMANDS = {
    "play": Command("play", "Play"),
    "serve": Command("web", "Play"),
    "site": Command("web", "Play"),
    "replay": Command("history", "Play"),
    "stats": Command("history", "Play"),
    "words": Command("words", "Play"),
    "solve": Command("solve", "Solve"),
    "analyze": Command("analyze", "Solve"),
    "new": Command("course", "Teach"),
    "check": Command("course", "Teach", copies_code=True),
    "autograder": Command("course", "Teach"),
    "evaluate": Command("arena", "Teach", copies_code=True),
    "tournament": Command("arena", "Teach", copies_code=True),
}

# `solve -e--` has a pattern that looks like an option, and `-h--` like a call for help.
_SETTINGS = {"solve": {"ignore_unknown_options": True, "help_option_names": ["--help"]}}

_COMPILING = "Compiling the solver. This happens only once, and takes about 5 to 15 seconds."

_BAD_INPUT = 2
_OWN_FAULT = 70
_BY_SIGNAL = 128


def _show_version(asked: bool) -> None:
    if asked:
        print(f"hangmind {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Evil Hangman to play, to teach with and to solve exactly.

    With no command, it plays. Every command has its own --help.
    """


def build_app(commands: Iterable[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    for name in commands:
        file, panel, _ = COMMANDS[name]
        add = app.command(name, rich_help_panel=panel, context_settings=_SETTINGS.get(name))
        add(resolve_name(f"hangmind.cli.{file}:{name}"))
    return app


def _prepare_streams() -> None:
    """Pipes carry UTF-8 everywhere, and a character that a terminal lacks is no crash."""
    sys.stdin = sys.stdin or StringIO()  # it may have been closed
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            with suppress(OSError, ValueError):
                stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _exit_on_signals() -> None:
    """By default these end Python on the spot, with nothing cleaned up."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]

    def leave(received: int, frame: object) -> None:
        for number in numbers:  # a second one must not cut the cleaning short
            signal.signal(number, signal.SIG_IGN)
        sys.exit(_BY_SIGNAL + received)

    for number in numbers:
        if signal.getsignal(number) == signal.SIG_DFL:  # `nohup` has its own wish
            signal.signal(number, leave)


def _run(args: list[str]) -> None:
    if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
        args = ["play", *args]
    on_compile(lambda: notice(_COMPILING))
    if args[0] in COMMANDS and COMMANDS[args[0]].copies_code:
        _exit_on_signals()
    try:
        # Importing only the command that was asked for keeps start-up short.
        app = build_app(args[:1] if args[0] in COMMANDS else COMMANDS)
        app(args, prog_name="hangmind")
    finally:
        sys.stdout.flush()


def _seeds_a_module(args: list[str]) -> bool:
    """A course module may walk a set, whose order changes from run to run unless it is fixed."""
    seeded = any(arg.partition("=")[0] == "--seed" for arg in args)
    return seeded and any(kind_of(arg) is Kind.PYTHON for arg in args)


def _tune_process() -> None:
    """Each of these saves about a tenth of a second once NumPy and a large list are loaded."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle threads spin
    gc.set_threshold(50_000)  # a collection walks every word
    atexit.register(gc.freeze)  # and so do those at the exit


def main(args: list[str] | None = None) -> None:
    if args is None and _seeds_a_module(sys.argv[1:]):
        from hangmind.strategies.external.process import rerun_with_fixed_hashing

        rerun_with_fixed_hashing()
    if args is None:
        _tune_process()
    _prepare_streams()
    with checked_streams():
        _run_and_report(sys.argv[1:] if args is None else args)


def _run_and_report(args: list[str]) -> None:
    """Run the command, and turn whatever stops it into a message and an exit code."""
    try:
        _run(args)
    except HangmindError as error:
        notice(str(error))
        sys.exit(_BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(_BY_SIGNAL + signal.SIGINT)
    except OutputError as error:
        if not error.is_closed_pipe:  # a reader such as `head` may leave when it has enough
            notice(str(error))
            sys.exit(_BAD_INPUT)
    except Exception as error:
        if is_disk_full(error):
            notice("The disk for temporary files is full. Make room, or set TMPDIR to another.")
            sys.exit(_BAD_INPUT)
        if os.environ.get("HANGMIND_DEBUG"):
            raise
        notice(f"Hangmind failed: {error!r}. Set HANGMIND_DEBUG=1 to see where.")
        sys.exit(_OWN_FAULT)
