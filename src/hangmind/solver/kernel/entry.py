"""The kernel's one entry point, compiled once and then kept in Numba's cache."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from zlib import crc32

from numba.core import event, types

from hangmind.solver import layout
from hangmind.solver.kernel import machine, table
from hangmind.solver.kernel.search import answer

_SIGNATURE = types.void(machine.RECORD[::1])


def _run(searches: Any) -> None:
    search = searches[0]
    if search.new_buckets:
        table.grow(search)
    else:
        answer(search)


class _Announcer(event.Listener):
    def __init__(self, announce: Callable[[], None]) -> None:
        self._announce: Callable[[], None] | None = announce

    def on_start(self, _: Any) -> None:
        announce, self._announce = self._announce, None
        if announce:
            announce()

    def on_end(self, _: Any) -> None:
        """Nothing is said afterwards."""


def build(announce: Callable[[], None]) -> Callable[[Any], None]:
    """Load the kernel, or else call `announce` and compile it."""
    # Numba notices changes to this file alone, but files its cache under the function's name.
    sources = [Path(layout.__file__), *sorted(Path(__file__).parent.glob("*.py"))]
    _run.__qualname__ = f"run_{crc32(b''.join(map(Path.read_bytes, sources))):08x}"
    with event.install_listener("numba:compile", _Announcer(announce)):
        try:
            return _compile(cache=True)
        except (OSError, RuntimeError):  # no folder for the cache can be written
            return _compile(cache=False)


def _compile(*, cache: bool) -> Callable[[Any], None]:
    run = machine.jit(_run, nogil=True, cache=cache)
    try:
        compiled: Callable[[Any], None] = run.compile(_SIGNATURE)
    except Exception:  # a damaged cache fails in any way that unpickling can
        run.recompile()
        compiled = run.compile(_SIGNATURE)
    return compiled
