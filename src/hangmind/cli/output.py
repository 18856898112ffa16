"""How every command writes: results to standard output, everything else to standard error."""

import errno
import io
import json
import os
import re
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from shutil import get_terminal_size
from typing import TYPE_CHECKING, Any, TextIO, cast

from hangmind.game.position import Position
from hangmind.game.text import printable

if TYPE_CHECKING:
    from rich.console import Console

_UNBROKEN = re.compile(r"`[^`]+`|(?<!\S)\S(?: \S(?!\S))+")
"""A command to copy, and a word that is spaced out: _ o o _."""
_JOINER = "\0"


class OutputError(Exception):
    """Standard output cannot be written. It is no OSError, which Typer and Rich would handle."""

    def __init__(self, error: OSError) -> None:
        super().__init__(f"Cannot write to standard output: {error.strerror}.")
        # Windows reports a closed pipe as an invalid argument.
        self.is_closed_pipe = isinstance(error, BrokenPipeError) or (
            sys.platform == "win32" and error.errno == errno.EINVAL
        )


class _CheckedStream:
    """Stands in for a standard stream. After a write fails, the rest goes to the null device."""

    def __init__(self, stream: TextIO | None, *, raises: bool) -> None:
        self._stream = stream or io.StringIO()  # it is None if the shell has closed it
        self._raises = raises

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._checking():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._checking():
            self._stream.flush()

    @contextmanager
    def _checking(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Python flushes once more on its way out. Were that to fail, it would exit with 120.
            with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            if self._raises:
                raise OutputError(error) from error


@contextmanager
def checked_streams() -> Iterator[None]:
    """Raise OutputError if standard output fails. If standard error does, carry on without it."""
    with (
        redirect_stdout(cast(TextIO, _CheckedStream(sys.stdout, raises=True))),
        redirect_stderr(cast(TextIO, _CheckedStream(sys.stderr, raises=False))),
    ):
        yield


def emit_json(document: object) -> None:
    """JSON escapes the controls below the space. A terminal also obeys some of those above."""
    text = json.dumps(document, ensure_ascii=False)
    print(re.sub("[\x7f-\x9f]", lambda match: f"\\u{ord(match[0]):04x}", text))


def game_json(position: Position) -> dict[str, object]:
    fields = "guess", "pattern", "lives", "candidates"
    return {
        "opening": position.opening,
        "lives": position.starting_lives,
        "turns": [{name: getattr(turn, name) for name in fields} for turn in position.turns],
        "outcome": position.outcome,
        "secret": position.secret,
    }


def width_of(stream: TextIO | None) -> int:
    """The columns that a line may take. Only a terminal sets a limit."""
    return get_terminal_size().columns if stream and stream.isatty() else sys.maxsize


def wrapped(text: str, stream: TextIO | None) -> str:
    """`text`, safe to print, and broken between words where a terminal would break anywhere."""
    width = width_of(stream)
    return "\n".join(_broken(line, width) for line in printable(text).split("\n"))


def _broken(line: str, width: int) -> str:
    if len(line) <= width:
        return line
    broken = textwrap.fill(
        _UNBROKEN.sub(lambda match: match[0].replace(" ", _JOINER), line),
        width,
        subsequent_indent="    " if line.startswith(" ") else "",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return broken.replace(_JOINER, " ")


def notice(message: str) -> None:
    print(wrapped(message, sys.stderr), file=sys.stderr, flush=True)


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that reads no markup, so that users' text stays text."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


@contextmanager
def progress(title: str, total: int, done: int = 0) -> Iterator[Callable[[int], None]]:
    """Show a bar on standard error, if that is a terminal. Call the result with each advance."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    with Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        console=console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task(printable(title), total=total, completed=done)
        yield lambda steps: bar.advance(task, steps)
