"""Loading the kernel on first use."""

from collections.abc import Callable
from functools import cache
from threading import Lock
from typing import Any

_lock = Lock()
_listeners: list[Callable[[], object]] = []


def on_compile(announce: Callable[[], object] | None) -> None:
    """Have `announce` called just before the kernel's one-time compile, which takes some seconds.

    It replaces any earlier listener, and is called from whichever thread needs the kernel first.
    """
    _listeners[:] = [announce] if announce else []


def warm_up() -> None:
    """Load the kernel now, compiling it if need be, so that the first search does not wait."""
    kernel()


def kernel() -> Callable[[Any], None]:
    with _lock:
        return _load()


@cache
def _load() -> Callable[[Any], None]:
    from hangmind.solver.kernel.entry import build

    return build(_announce)


def _announce() -> None:
    for listener in _listeners:
        listener()
