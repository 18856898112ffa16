"""The child's side: it answers calls, and ends itself when outside code passes a limit."""

import builtins
import faulthandler
import io
import os
import pickle
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from threading import RLock, Thread, main_thread
from time import monotonic, process_time, sleep
from traceback import walk_stack
from typing import Any, NoReturn

import psutil

from hangmind.game.errors import HangmindError
from hangmind.strategies.external.child import kill_started_by
from hangmind.strategies.external.limits import (
    Failure,
    FailureKind,
    Reply,
    Supervisor,
    WaitsForInput,
    pickles,
    send,
    supervisors,
)

_WATCH_SECONDS = 0.03
_REARM_SECONDS = 0.1
_exit = os._exit


class _CallServer(Supervisor):
    def __init__(self, marker: str) -> None:
        self._marker = marker
        self._first_peak = _peak_memory()  # it may be the parent's, inherited
        # The real streams move out of reach, so that nothing printed can pass for a message.
        self._requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.fdopen(os.dup(1), "wb")
        self._crash_log = os.dup(2)
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            os.dup2(nowhere, stream)
        self._calls: SimpleQueue[bytes] = SimpleQueue()
        self._replying = RLock()
        self._deadline: float | None = None
        self._armed: float | None = None
        self._printed = 0

    def serve(self) -> NoReturn:
        faulthandler.enable(self._crash_log)
        supervisors.append(self)
        builtins.input = _no_input
        os._exit = lambda status: self._abort(FailureKind.EXIT, "it called os._exit()")
        sys.stdin = _NoStdin()
        sys.stdout, sys.stderr = _OutputCounter(self).as_text(), _OutputCounter(self).as_text()
        Thread(target=self._listen, daemon=True).start()
        Thread(target=self._watch, daemon=True).start()
        while True:
            self._answer(self._calls.get())

    def _answer(self, request: bytes) -> None:
        try:
            self.limits, function, args = pickle.loads(request)
            _cap_memory(self.limits.megabytes)
            self._start_clock()
            try:
                result = function(*args)
            finally:
                self._stop_clock()
            if self._has_passed_memory_limit():
                raise MemoryError
            self._reply(Reply.RESULT, result)
        except HangmindError as error:
            self._reply(Reply.ERROR, error)
        except BaseException as error:
            _cap_memory(None)
            self._reply(Reply.ERROR, Failure.of(error))

    def _reply(self, reply: Reply, content: object) -> None:
        with self._replying:
            send(self._replies, (int(reply), content))

    def checkpoint(self, note: object) -> None:
        self._reply(Reply.NOTE, note)
        self._start_clock()

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._stop_clock()
        _cap_memory(None)
        try:
            yield
        finally:
            _cap_memory(self.limits.megabytes)
            self._start_clock()

    def _start_clock(self) -> None:
        self._printed = 0
        self._deadline = process_time() + self.limits.seconds
        # This timer needs no interpreter lock, so it ends even `9**9**9`, orphaned or not.
        # Each arming starts a thread, which costs as much as a small game.
        if self._armed is None or monotonic() > self._armed + _REARM_SECONDS:
            self._armed, seconds = monotonic(), self.limits.wall_seconds + _REARM_SECONDS
            faulthandler.dump_traceback_later(seconds, exit=True, file=self._crash_log)

    def _stop_clock(self) -> None:
        self._deadline = self._armed = None
        faulthandler.cancel_dump_traceback_later()

    def count_output(self, size: int) -> None:
        self._printed += size
        if self._printed > self.limits.output:
            self._abort(FailureKind.OUTPUT, self.limits.too_talkative)

    def _listen(self) -> None:
        for request in pickles(self._requests):
            self._calls.put(request)
        # The pipe closes when the parent ends, however it ends.
        kill_started_by(os.getpid(), self._marker)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(os.getpid(), signal.SIGKILL)
        _exit(0)

    def _watch(self) -> None:
        process = psutil.Process()
        while True:
            sleep(_WATCH_SECONDS)
            now, limits, deadline = process_time(), self.limits, self._deadline
            if deadline is None:
                continue
            if now > deadline:
                self._abort(FailureKind.TIME, limits.too_slow)
            with suppress(MemoryError):
                in_use = process.memory_info().rss
                if in_use > limits.megabytes << 20 or self._has_passed_memory_limit():
                    self._abort(FailureKind.MEMORY, "it ran out of memory")

    def _has_passed_memory_limit(self) -> bool:
        """The peak shows an allocation that came and went while the watch could not run."""
        return _peak_memory() > max(self._first_peak, self.limits.megabytes << 20)

    def _abort(self, kind: FailureKind, reason: str) -> NoReturn:
        """Report where the outside code stands, and end: it could catch an exception."""
        try:
            frames = walk_stack(sys._current_frames()[main_thread().ident or 0])
            stack = [(frame.f_code.co_filename, line) for frame, line in frames]
            self._reply(Reply.ERROR, Failure.at(kind, reason, stack))
        finally:
            _exit(1)


class _OutputCounter(io.RawIOBase):
    """Counts what is printed, and drops it."""

    def __init__(self, server: _CallServer) -> None:
        self._server = server

    def as_text(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BufferedWriter(self), "utf-8", "replace")

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._server.count_output(len(data))
        return len(data)


def _no_input(*_: object) -> NoReturn:
    raise WaitsForInput


class _NoStdin(io.StringIO):
    read = readline = readlines = __next__ = _no_input


def _peak_memory() -> int:
    """The most bytes that this process has ever held."""
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak << 10


def _cap_memory(megabytes: int | None) -> None:
    """Where the system can refuse one huge allocation, have it do so. The watch does the rest."""
    if sys.platform == "linux":
        import resource

        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        with suppress(ValueError):
            cap = ceiling if megabytes is None else megabytes << 20
            resource.setrlimit(resource.RLIMIT_DATA, (cap, ceiling))


if __name__ == "__main__":
    _CallServer(sys.argv[1]).serve()
