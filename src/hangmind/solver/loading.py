"""Whether the kernel is there to be used, and running it."""

import atexit
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import find_spec
from threading import Event, Lock, get_ident
from time import sleep
from typing import TYPE_CHECKING

from hangmind.solver.budget import raise_if_cancelled

if TYPE_CHECKING:
    from hangmind.solver.compiling import MachineCode
    from hangmind.solver.layout import SearchRecord

_WAKE_SECONDS = 0.02

_loading = Lock()
_listeners: list[Callable[[], object]] = []
_not_waiting = Event()
_busy_threads: set[int] = set()
_exiting = Event()


def on_compile(announce: Callable[[], object]) -> None:
    """Have `announce` called once, if a search has to wait for the kernel's one-time compile.

    It replaces any earlier listener, and is called from whichever thread waits first.
    """
    _listeners[:] = [announce]


@contextmanager
def without_waiting() -> Iterator[None]:
    """Meanwhile no search waits for the compile: the plain search stands in until it is done."""
    _not_waiting.set()
    try:
        yield
    finally:
        _not_waiting.clear()


def warm_up() -> None:
    """Load the kernel now, compiling it if need be, so that the first search does not wait."""
    _load(wait=True)


def has_numba() -> bool:
    """Is what the kernel needs installed? This loads nothing."""
    return bool(find_spec("numba") and find_spec("numpy"))


def is_compiling() -> bool:
    """Is the kernel still to come? The first call starts the compile, if one is needed."""
    with _loading:
        machine_code = _machine_code()
    return machine_code is not None and machine_code.is_compiling()


def has_kernel() -> bool:
    """Can the kernel run here? The first call loads it."""
    return _load(wait=not _not_waiting.is_set())


def _load(*, wait: bool) -> bool:
    with _delaying_exit():
        while is_compiling():
            if not wait:
                return False
            with suppress(IndexError):  # there is no listener, or it has been told
                _listeners.pop()()
            sleep(_WAKE_SECONDS)
            _raise_if_stopped()
        with _loading:
            machine_code, kernel = _machine_code(), _kernel()
    if wait and machine_code and machine_code.error:
        raise RuntimeError(f"the solver did not compile: {machine_code.error}")
    return kernel is not None


def run_kernel(search: "SearchRecord", should_stop: Callable[[], bool] = lambda: False) -> None:
    """Run the kernel in this thread, without the GIL.

    It calls back every few milliseconds. That is when Python hears Ctrl-C, and whatever is raised
    then stops the search and comes out of this call.
    """

    def poll() -> bool:
        _raise_if_stopped()
        return should_stop()

    search.should_stop = id(poll)
    kernel = _kernel()
    assert kernel, "callers ask has_kernel first"
    with _delaying_exit():
        kernel(search)


def _raise_if_stopped() -> None:
    if _exiting.is_set():
        raise SystemExit  # ends a thread quietly
    raise_if_cancelled()


@contextmanager
def _delaying_exit() -> Iterator[None]:
    _busy_threads.add(get_ident())
    try:
        _raise_if_stopped()
        yield
    finally:
        _busy_threads.discard(get_ident())


def _stop_busy_threads() -> None:
    """Python must not free the kernel's memory under a daemon thread that still searches."""
    _exiting.set()
    while _busy_threads - {get_ident()}:
        with suppress(KeyboardInterrupt):
            sleep(_WAKE_SECONDS)


@cache
def _machine_code() -> "MachineCode | None":
    """None where the kernel could not run."""
    try:
        if not has_numba():
            return None
        from hangmind.solver import native

        native.check_executable_memory()
    except (ImportError, OSError):
        return None
    from hangmind.solver.compiling import MachineCode

    return MachineCode(native.describe_target())


@cache
def _kernel() -> Callable[["SearchRecord"], None] | None:
    machine_code = _machine_code()
    if not (machine_code and machine_code.code):
        return None
    from hangmind.solver import native

    return native.load(machine_code.code)


def _forget_other_threads() -> None:
    """A fork has neither the threads that search nor the one that compiles."""
    _busy_threads.clear()
    _machine_code.cache_clear()


atexit.register(_stop_busy_threads)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_other_threads)
