"""Compiling, loading and running the kernel.

A child process compiles it, and the machine code is kept in a file. So the wait can be interrupted
at any moment, and a search needs only llvmlite, which loads in a fraction of Numba's time.
"""

import atexit
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from threading import Event, Lock, get_ident
from time import sleep
from typing import TYPE_CHECKING, Any

from hangmind.game.errors import HangmindError
from hangmind.solver.budget import raise_if_cancelled
from hangmind.storage import cache_folder, read_json, write_json

if TYPE_CHECKING:
    from subprocess import Popen

    from hangmind.solver.layout import SearchRecord

_PACKAGE = Path(__file__).parent
_WAKE_SECONDS = 0.02
_NO_NUMBA = 3
_COMPILE = f"""
import gc, os, signal, sys
gc.disable()
os.environ['NUMBA_OPT']='0'
signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
sys.path[:] = sys.argv[1:]
try:
    import numba
except Exception:
    sys.exit({_NO_NUMBA})
from hangmind.solver.kernel.entry import machine_code
print(machine_code().hex())
"""

_loading = Lock()
_listeners: list[Callable[[], object]] = []
_busy_threads: set[int] = set()
_exiting = Event()


def on_compile(announce: Callable[[], object] | None) -> None:
    """Have `announce` called just before the kernel's one-time compile, which takes some seconds.

    It replaces any earlier listener, and is called from whichever thread needs the kernel first.
    """
    _listeners[:] = [announce] if announce else []


def warm_up() -> None:
    """Load the kernel now, compiling it if need be, so that the first search does not wait."""
    has_kernel()


def has_numba() -> bool:
    """Is what the kernel needs installed? This loads nothing."""
    return bool(find_spec("numba") and find_spec("numpy"))


def has_kernel() -> bool:
    """Can the kernel run here? The first call loads it."""
    with _delaying_exit():
        while not _loading.acquire(timeout=_WAKE_SECONDS):
            _raise_if_stopped()
        try:
            return _kernel() is not None
        finally:
            _loading.release()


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


@cache
def source_digest() -> str:
    """Changes with the solver's code, so that nothing made by a bug outlives the fix."""
    return _files_digest(_PACKAGE.rglob("*.py"))


def _kernel_digest() -> str:
    """Changes with the files that the machine code is made from."""
    beside = (_PACKAGE / name for name in ("layout.py", "native.py", "search.py"))
    return _files_digest([*beside, *_PACKAGE.glob("kernel/*.py")])


def _files_digest(paths: Iterable[Path]) -> str:
    return sha256(b"".join(map(Path.read_bytes, sorted(paths)))).hexdigest()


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


atexit.register(_stop_busy_threads)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_busy_threads.clear)


@cache
def _kernel() -> Callable[["SearchRecord"], None] | None:
    try:
        if not has_numba():
            return None
        from hangmind.solver import native
    except (ImportError, OSError):
        return None
    name = f"kernel-{_digest(_kernel_digest() + native.describe_target())[:16]}.json"
    paths = _PACKAGE / "__pycache__" / name, cache_folder() / name
    code = next(filter(None, map(_read_code, paths)), None)
    if code is None and (code := _compile()):
        for path in paths:
            with suppress(HangmindError, OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_json(path, _document(code))
                break
    return native.load(bytes.fromhex(code)) if code else None


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def _document(code: str) -> dict[str, Any]:
    return {"code": code, "checksum": _digest(code)}


def _read_code(path: Path) -> str | None:
    with suppress(HangmindError):
        match document := read_json(path):
            case {"code": str(code)} if document == _document(code):
                return code
    return None


def _compile() -> str | None:
    """The machine code, in hexadecimal. None if Numba does not load."""
    from subprocess import TimeoutExpired

    compiler = _compiler()
    while True:
        with suppress(TimeoutExpired):
            output, errors = compiler.communicate(timeout=_WAKE_SECONDS)
            break
        _raise_if_stopped()
    _compiler.cache_clear()
    if compiler.returncode == _NO_NUMBA:
        return None
    if compiler.returncode:
        raise RuntimeError(f"the solver did not compile ({compiler.returncode}): {errors[-2000:]}")
    return output.split()[-1]


@cache
def _compiler() -> "Popen[str]":
    """It goes on when a search is cancelled, so that the next one has less to wait."""
    from subprocess import DEVNULL, PIPE, Popen

    for listener in _listeners:
        listener()
    compiler = Popen(
        [sys.executable, "-P", "-c", _COMPILE, *map(str, sys.path)],
        env={name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")},
        stdin=DEVNULL,
        stdout=PIPE,
        stderr=PIPE,
        errors="replace",
        start_new_session=True,
    )
    atexit.register(_end, compiler)
    return compiler


def _end(compiler: "Popen[str]") -> None:
    _stop_busy_threads()
    compiler.kill()
    compiler.wait()
