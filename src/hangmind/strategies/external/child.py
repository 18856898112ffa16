"""The process in which outside Python runs. It ends itself when that code passes a limit.

A request is `[function, arguments, limits]`. Time and output count from the last request whose
limits are not null. The reply is `["result", value]`, `["error", message]` for one of Hangmind's
own, or `["failure", fields, has the process ended?]`.
"""

import builtins
import faulthandler
import io
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple
from functools import cache
from pkgutil import resolve_name
from threading import RLock, Thread, main_thread
from time import process_time, sleep
from traceback import walk_stack
from typing import Any, NoReturn

from hangmind.game.errors import HangmindError
from hangmind.strategies.external.limits import (
    OUT_OF_MEMORY,
    Failure,
    FailureKind,
    Limits,
    WaitsForInput,
    outside_line,
)
from hangmind.strategies.external.values import from_line, to_line

if sys.platform != "win32":
    import resource

_WATCH_SECONDS = 0.05
_exit = os._exit
_function = cache(resolve_name)


def serve() -> None:
    _Server(Limits(*json.loads(sys.argv[1]))).serve()


class _Server:
    def __init__(self, limits: Limits) -> None:
        self._parent = os.getppid()
        self._first_peak = _peak_memory()  # it may be the parent's, inherited
        # The real streams move out of reach, so that nothing printed can pass for a reply.
        self._requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.fdopen(os.dup(1), "wb")
        self._crash_log = os.dup(2)
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            os.dup2(nowhere, stream)
        self._replying = RLock()
        self._is_busy = self._is_timer_set = False
        self._set_limits(limits)
        _cap_memory(limits.megabytes)

    def serve(self) -> NoReturn:
        faulthandler.enable(self._crash_log)
        builtins.input = _no_input
        os._exit = lambda status: self._abort(FailureKind.EXIT, "it called os._exit()")
        sys.stdin = _NoStdin()
        sys.stdout, sys.stderr = _counting_stream(self._count), _counting_stream(self._count)
        Thread(target=self._watch, daemon=True).start()
        with suppress(OSError):
            for line in self._requests:
                self._send(self._answer(*from_line(line)))
        _end_as_orphan()  # the pipe closes when the parent ends, however it ends

    def _answer(self, name: str, args: list[Any], limits: list[Any] | None) -> bytes:
        try:
            function = _function(name)
            if limits:
                self._is_timer_set &= Limits(*limits) == self._limits
                self._set_limits(Limits(*limits))
            self._is_busy = True
            if not self._is_timer_set:
                self._put_off_last_resort()
            reply = to_line(["result", function(*args)])
            if self._has_passed_memory_limit():
                raise MemoryError
            return reply
        except BaseException as error:
            if isinstance(error, MemoryError):
                _cap_memory(None)  # reporting it needs a little
            if isinstance(error, HangmindError) and not isinstance(error, Failure):
                return to_line(["error", str(error)])
            failure = Failure.of(error)
            return to_line(["failure", astuple(failure), failure.kind.is_limit])
        finally:
            self._is_busy = False

    def _send(self, reply: bytes) -> None:
        with self._replying:
            self._replies.write(reply + b"\n")
            self._replies.flush()

    def _set_limits(self, limits: Limits) -> None:
        self._limits, self._printed, self._waited = limits, 0, 0.0
        self._deadline = process_time() + limits.seconds

    def _put_off_last_resort(self) -> None:
        """Code such as `9**9**9` never lets the watch run. This timer then ends the process."""
        self._is_timer_set, seconds = True, self._limits.wall_seconds
        faulthandler.dump_traceback_later(seconds, exit=True, file=self._crash_log)

    def _count(self, size: int) -> None:
        self._printed += size
        if self._printed > self._limits.output:
            self._abort(FailureKind.OUTPUT, self._limits.too_talkative)

    def _watch(self) -> None:
        while os.getppid() == self._parent:
            sleep(_WATCH_SECONDS)
            with suppress(MemoryError, RuntimeError):  # the code's own thread reports those
                self._is_timer_set = False
                if self._is_busy:
                    self._put_off_last_resort()
                    self._waited += _WATCH_SECONDS
                    self._enforce_limits()
                else:
                    faulthandler.cancel_dump_traceback_later()
        _end_as_orphan()

    def _enforce_limits(self) -> None:
        if process_time() > self._deadline:
            self._abort(FailureKind.TIME, self._limits.too_slow)
        if self._waited > self._limits.wall_seconds:
            self._abort(FailureKind.TIME, self._limits.too_slow_by_the_clock)
        if self._has_passed_memory_limit():
            self._abort(FailureKind.MEMORY, OUT_OF_MEMORY)

    def _has_passed_memory_limit(self) -> bool:
        """The peak also shows an allocation that came and went while the watch could not run."""
        return _peak_memory() > max(self._first_peak, self._limits.megabytes << 20)

    def _abort(self, kind: FailureKind, reason: str) -> NoReturn:
        """Report where the outside code stands, and end: it could catch an exception."""
        try:
            frames = walk_stack(sys._current_frames()[main_thread().ident or 0])
            place = outside_line((frame.f_code.co_filename, line) for frame, line in frames)
            self._replying.acquire()  # for good, so that this is the last reply
            self._send(to_line(["failure", astuple(Failure(kind, reason, *place)), True]))
        except OSError:
            _end_as_orphan()
        finally:
            _exit(1)


def _end_as_orphan() -> NoReturn:
    try:
        from hangmind.strategies.external.process import end_as_orphan

        end_as_orphan()
    finally:
        _exit(1)


def _counting_stream(count: Callable[[int], None]) -> io.TextIOWrapper:
    """A stream that counts what is printed, and drops it."""

    class Counter(io.RawIOBase):
        def writable(self) -> bool:
            return True

        def write(self, data: Any) -> int:
            count(len(data))
            return len(data)

    return io.TextIOWrapper(io.BufferedWriter(Counter()), "utf-8", "replace")


def _no_input(*_: object) -> NoReturn:
    raise WaitsForInput


class _NoStdin(io.StringIO):
    read = readline = readlines = __next__ = _no_input


def _peak_memory() -> int:
    """The most bytes that this process has ever held."""
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak << 10


def _cap_memory(megabytes: int | None) -> None:
    """Where the system can refuse one huge allocation, have it do so. The watch does the rest."""
    if sys.platform == "linux":
        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        with suppress(ValueError):
            cap = ceiling if megabytes is None else megabytes << 20
            resource.setrlimit(resource.RLIMIT_DATA, (cap, ceiling))
