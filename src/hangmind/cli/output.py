"""How every command writes: results to standard output, everything else to standard error."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from hangmind.game.position import Position
from hangmind.game.text import printable

if TYPE_CHECKING:
    from rich.console import Console


def emit_json(document: object) -> None:
    print(json.dumps(document, ensure_ascii=False))


def game_json(position: Position) -> dict[str, object]:
    fields = "guess", "pattern", "lives", "candidates"
    return {
        "opening": position.opening,
        "lives": position.starting_lives,
        "turns": [{name: getattr(turn, name) for name in fields} for turn in position.turns],
        "outcome": position.outcome,
        "secret": position.secret,
    }


def notice(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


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
