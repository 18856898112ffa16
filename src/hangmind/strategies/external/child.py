"""The parent's side: starting a child, calling into it, and learning why it died."""

import os
import pickle
import re
import signal
import subprocess
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from shutil import rmtree
from tempfile import TemporaryFile, mkdtemp
from threading import Thread
from time import monotonic
from typing import IO, TYPE_CHECKING, Any, Self, TypeVar, cast

from hangmind.strategies.external.limits import (
    Failure,
    FailureKind,
    Reply,
    ResourceLimits,
    WaitsForInput,
    checkpoint,
    current_limits,
    pickles,
    send,
    unlimited,
)

if TYPE_CHECKING:
    from psutil import Process


_MOST_PASSES = 10


def new_marker() -> str:
    return f"HANGMIND_CHILD_{os.urandom(8).hex().upper()}"


def kill_started_by(pid: int, marker: str) -> None:
    """Kill the child `pid`'s descendants and whatever carries its marker, but never the caller."""
    import psutil

    found, born, done = [], 0.0, {os.getpid()}
    with suppress(psutil.Error):  # on Windows, a child that has died cannot be looked up
        child = psutil.Process(pid)
        found, born = child.children(recursive=True), child.create_time()
    for _ in range(_MOST_PASSES):  # one of them may start another before it is killed
        found = [each for each in found + _marked(marker, born) if each.pid not in done]
        if not found:
            return
        for process in found:
            done.add(process.pid)
            with suppress(psutil.Error):
                process.kill()


def _marked(marker: str, since: float) -> list["Process"]:
    import psutil

    found = []
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            if process.create_time() >= since and marker in process.environ():
                found.append(process)
    return found


_Result = TypeVar("_Result")

POLL_SECONDS = 0.1
"""The longest that the main thread should wait at a time: on Windows, no wait sees Ctrl-C."""

# A child keeps its own time. This is for one that has not started yet, or is frozen.
_GRACE_SECONDS = 30
_FIXED_HASHING = {"PYTHONHASHSEED": "0"}
_FRAME = re.compile(r'^  File "(.*)", line (\d+)', re.MULTILINE)


class Child:
    """A process for outside code. It starts on the first call, and anew after each Failure.

    One thread at a time may call into it.
    """

    def __init__(self, limits: ResourceLimits | None = None) -> None:
        self.limits = limits or ResourceLimits()
        self._process: _ChildProcess | None = None
        self._is_shut_down = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_running(self) -> bool:
        """Does it still hold what earlier calls left in it?"""
        return self._process is not None

    def call(
        self, function: Callable[..., _Result], *args: object, seconds: float | None = None
    ) -> _Result:
        """`function(*args)`, run in the child. It must be importable, and its data picklable.

        A HangmindError that it raises is raised here. Any other end is a Failure.
        """
        limits = self.limits if seconds is None else replace(self.limits, seconds=seconds)
        process = self._process = self._process or _ChildProcess()
        try:
            # Asked only now, so that no new process can slip past `shut_down`.
            if self._is_shut_down:
                raise Failure(FailureKind.CRASH, "it was stopped")
            reply, content = process.ask(limits, function, args)
        except BaseException:
            self.close()
            raise
        if reply is Reply.ERROR:
            raise content
        return cast(_Result, content)

    def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.stop()

    def shut_down(self) -> None:
        """Close for good: the call under way fails, as does any later one. For any thread."""
        self._is_shut_down = True
        self.close()


class _ChildProcess:
    def __init__(self) -> None:
        self._crash_log = TemporaryFile()  # noqa: SIM115 (closed by `stop`)
        marker = new_marker()
        # A killed process cannot remove its temporary files, so they go where its parent can.
        scratch = mkdtemp(prefix="hangmind-")
        self._popen = subprocess.Popen(
            [sys.executable, "-B", "-P", "-m", "hangmind.strategies.external.serve", marker],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._crash_log,
            env=_environment() | {marker: "1", "TMPDIR": scratch},
            # A group of its own: Ctrl-C is the parent's to handle, and its offspring die with it.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=_listen, args=(self._popen.stdout, self._replies), daemon=True).start()
        self.stop = weakref.finalize(
            self, _stop, self._popen, marker, self._crash_log, scratch, os.getpid()
        )

    def ask(self, limits: ResourceLimits, function: object, args: object) -> tuple[Reply, Any]:
        with suppress(OSError):  # a child that has died says so in the next reply
            send(cast(IO[bytes], self._popen.stdin), (limits, function, args))
        note = None
        reply, content = self._receive(limits)
        while reply is Reply.NOTE:
            note = content
            reply, content = self._receive(limits)
        if reply is Reply.ERROR and isinstance(content, Failure):
            content.note = note
            raise content
        return reply, content

    def _receive(self, limits: ResourceLimits) -> tuple[Reply, Any]:
        message = self._next_message(limits.wall_seconds + _GRACE_SECONDS)
        if message is None:
            return Reply.ERROR, Failure(FailureKind.TIME, limits.too_slow_by_the_clock)
        if not message:
            return Reply.ERROR, self._cause_of_death(limits)
        try:
            reply, content = pickle.loads(message)
        except Exception:
            return Reply.ERROR, Failure(
                FailureKind.CRASH, "it returned something other than plain data"
            )
        return Reply(reply), content

    def _next_message(self, seconds: float) -> bytes | None:
        deadline = monotonic() + seconds
        while monotonic() < deadline:
            with suppress(Empty):
                return self._replies.get(timeout=POLL_SECONDS)
        return None

    def _cause_of_death(self, limits: ResourceLimits) -> Failure:
        """Read the stack that `faulthandler` wrote as the child went down."""
        self._crash_log.seek(0)
        dump = self._crash_log.read(1_000_000).decode("ascii", "replace")
        stack = [(_unescaped(file), int(line)) for file, line in _FRAME.findall(dump)]
        if "Timeout (" in dump:
            return Failure.at(FailureKind.TIME, limits.too_slow_by_the_clock, stack)
        fatal = re.search(r"(?:Fatal Python error|fatal exception): (.*\S)", dump)
        reason = f"it crashed Python ({fatal[1]})" if fatal else "its process ended abruptly"
        return Failure.at(FailureKind.CRASH, reason, stack)


def rerun_with_fixed_hashing() -> None:
    """Start this program again, unless it already hashes as a child does.

    Outside code that runs in this process then walks its sets in the same order on every run.
    """
    if _FIXED_HASHING.items() <= os.environ.items():
        return
    command, environment = [sys.executable, *sys.orig_argv[1:]], os.environ | _FIXED_HASHING
    if sys.platform == "win32":  # where `exec` would hand the prompt back too early
        signal.signal(signal.SIGINT, lambda *_: None)  # the new process gets Ctrl-C too
        sys.exit(subprocess.call(command, env=environment))
    os.execve(sys.executable, command, environment)


def _environment() -> dict[str, str]:
    return os.environ | {
        **_FIXED_HASHING,
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        "PYTHONUTF8": "1",
        # Each thread's buffers would count against the limit on memory.
        "OPENBLAS_NUM_THREADS": "1",
    }


def _unescaped(file: str) -> str:
    """`faulthandler` writes ASCII, and does not double the backslashes of a Windows path."""
    escape = r"\\(?:x([89a-f][0-9a-f])|u([0-9a-f]{4}))"
    return re.sub(escape, lambda match: chr(int(match[1] or match[2], 16)), file)


def _listen(pipe: IO[bytes], replies: SimpleQueue[bytes]) -> None:
    # On Windows, only a thread can wait on a pipe with a time limit.
    with pipe:
        for message in pickles(pipe):
            replies.put(message)
    replies.put(b"")


def _stop(
    popen: subprocess.Popen[bytes], marker: str, crash_log: IO[bytes], scratch: str, owner: int
) -> None:
    if os.getpid() != owner:  # a fork's copy of the handle
        return
    kill_started_by(popen.pid, marker)
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(popen.pid, signal.SIGKILL)
    popen.kill()
    popen.wait()
    with suppress(OSError):
        cast(IO[bytes], popen.stdin).close()
    crash_log.close()
    rmtree(scratch, ignore_errors=True)


__all__ = [
    "POLL_SECONDS",
    "Child",
    "Failure",
    "FailureKind",
    "ResourceLimits",
    "WaitsForInput",
    "checkpoint",
    "current_limits",
    "rerun_with_fixed_hashing",
    "unlimited",
]
