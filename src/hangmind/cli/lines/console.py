"""Lines out and lines in."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Timer
from typing import TextIO

import typer

from hangmind.cli.output import wrapped
from hangmind.game.text import tr

_LONGEST_LINE = 10_000
_PATIENCE = 1.0


class Quit(Exception):
    """The person has left, or the input has run out."""


@dataclass(frozen=True)
class LineConsole:
    stream: TextIO | None
    """Where the game is shown. With None, only complaints are written, to standard error."""
    spoken: bool = False
    """Leave out pictures and spell out blanks, for a screen reader."""

    def say(self, text: str = "", colour: str | None = None, *, bold: bool = False) -> None:
        if self.stream is None:
            return
        text = wrapped(text, self.stream)
        if (colour or bold) and _wants_colour(self.stream):
            text = typer.style(text, fg=colour, bold=bold or None)
        typer.echo(text, file=self.stream)

    def complain(self, text: str) -> None:
        LineConsole(self.stream or sys.stderr).say(text, "yellow")

    @contextmanager
    def thinking(self) -> Iterator[None]:
        """Say so, if the work inside takes long enough to look like a hang."""
        timer = Timer(_PATIENCE, LineConsole(sys.stderr).say, [tr("Thinking… (Ctrl-C stops)")])
        if self.stream is not None:
            timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def ask(self, prompt: str) -> str:
        """The next line, trimmed. `/quit` and the end of input raise Quit."""
        if self.stream is not None:
            typer.echo(f"{wrapped(prompt, self.stream)} ", file=self.stream, nl=False)
        line = _read_line()
        if not line or not sys.stdin.isatty():
            self.say(line.strip())  # nobody's typing echoed it
        if not line or line.strip().lower() in ("/quit", "/q", "/exit"):
            raise Quit
        return line.strip()

    def ask_unseen(self, prompt: str) -> str:
        if not sys.stdin.isatty():
            self.say(prompt)
            return LineConsole(None).ask(prompt)
        from getpass import getpass

        try:
            return getpass(f"{wrapped(prompt, self.stream)} ").strip()
        except EOFError:
            raise Quit from None

    def confirm(self, question: str) -> bool:
        while (answer := yes_or_no(self.ask(question + " " + tr("(y/n)")))) is None:
            self.complain(question + " " + tr("Please answer y or n."))
        return answer


def yes_or_no(reply: str) -> bool | None:
    """English is understood in every language."""
    # Translators: every reply that means yes, in lower case and with spaces between.
    if reply.lower() in ("y", "yes", *tr("y yes").split()):
        return True
    # Translators: every reply that means no.
    return False if reply.lower() in ("n", "no", *tr("n no").split()) else None


def _read_line() -> str:
    line = sys.stdin.readline(_LONGEST_LINE)
    # Windows puts a byte-order mark in front of what it pipes.
    return line.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}")


def _wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
