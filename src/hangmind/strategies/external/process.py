"""A running program that answers each line of JSON with one of its own."""

import json
import os
import shlex
import subprocess
import sys
import weakref
from collections import deque
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, cast

import psutil

from hangmind.game.errors import StrategyError
from hangmind.game.record import Document
from hangmind.game.text import printable
from hangmind.strategies.external.child import (
    POLL_SECONDS,
    Failure,
    FailureKind,
    ResourceLimits,
    kill_started_by,
    new_marker,
)

LONGEST_REPLY = 65_536
_LAST_LINES = 20
_EXIT_SECONDS = 1


def split_command(command: str) -> list[str]:
    """The program and its arguments, quoted as in a shell, though no shell reads them."""
    try:
        words = shlex.split(command, posix=sys.platform != "win32")
    except ValueError as error:
        raise StrategyError(f"Cannot read the command {command!r}: {error}.") from error
    if not words:
        raise StrategyError('A program needs a command, as in "run:node bot.js".')
    if sys.platform == "win32":
        words = [word.strip('"') for word in words]
    return [os.path.expanduser(word) for word in words]  # noqa: PTH111 (Path would drop a "./")


class ProgramProcess:
    """The limit by the clock is not kept here, but by the child process that this runs in."""

    def __init__(self, command: list[str], limits: ResourceLimits | None) -> None:
        self._limits = limits
        marker, pipe = new_marker(), subprocess.PIPE
        try:
            self._popen = subprocess.Popen(
                command,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                env=os.environ | {marker: "1"},
                start_new_session=True,  # Ctrl-C is ours to handle
            )
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise StrategyError(f"Cannot start {command[0]!r}: {reason}.") from error
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._log: deque[str] = deque(maxlen=_LAST_LINES)
        # Threads, because a program that neither reads nor writes must not block the watch on it.
        Thread(
            target=_relay, args=(self._popen, self._requests, self._replies), daemon=True
        ).start()
        self._logger = Thread(target=_forward, args=(self._popen.stderr, self._log), daemon=True)
        self._logger.start()
        self.stop = weakref.finalize(self, _stop, self._popen, marker, self._requests, os.getpid())

    def ask(self, request: Document) -> Document:
        """The program's reply. Whatever goes wrong also stops the program."""
        try:
            self._requests.put(json.dumps(request, ensure_ascii=False).encode() + b"\n")
            return self._parse(self._wait())
        except BaseException:
            self.stop()
            raise

    def _wait(self) -> bytes:
        started = None  # measured late, as that takes longer than most replies do
        while True:
            with suppress(Empty):
                return self._replies.get(timeout=POLL_SECONDS)
            if self._limits:
                seconds, memory = _usage(self._popen.pid)
                started = seconds if started is None else started
                if seconds - started > self._limits.seconds:
                    raise Failure(FailureKind.TIME, self._limits.too_slow)
                if memory > self._limits.megabytes << 20:
                    raise Failure(FailureKind.MEMORY, "it ran out of memory")

    def _parse(self, line: bytes) -> Document:
        if not line:
            raise StrategyError(self._cause_of_death())
        if len(line) > LONGEST_REPLY:
            raise StrategyError(f"The program wrote a line of over {LONGEST_REPLY:,} bytes.")
        text = line.decode("utf-8-sig", "replace").strip()
        with suppress(ValueError, RecursionError):
            if isinstance(reply := json.loads(text), dict):
                return reply
        raise StrategyError(
            f"The program wrote {text[:80]!r}, which is no JSON object. "
            "Anything but a reply belongs on standard error."
        )

    def _cause_of_death(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._popen.wait(_EXIT_SECONDS)
        self._logger.join(_EXIT_SECONDS)
        status = self._popen.returncode
        ending = "closed its output" if status is None else f"ended with status {status}"
        # Most languages name the error first or last, with a stack on the other side.
        lines = [line for line in list(self._log) if "error" in line.lower()] or list(self._log)
        last = f" It said: {printable(lines[-1][:200])}" if lines else ""
        return f"The program {ending} before it replied.{last}"


def _relay(
    popen: subprocess.Popen[bytes], requests: SimpleQueue[bytes], replies: SimpleQueue[bytes]
) -> None:
    stdin, stdout = cast(IO[bytes], popen.stdin), cast(IO[bytes], popen.stdout)
    with suppress(OSError), stdin, stdout:
        while request := requests.get():
            with suppress(OSError):  # what it wrote before it ended is still worth reading
                stdin.write(request)
                stdin.flush()
            while (line := stdout.readline(LONGEST_REPLY + 1)).isspace():
                pass
            replies.put(line)


def _forward(stderr: IO[bytes], log: deque[str]) -> None:
    with suppress(OSError, ValueError), stderr:
        while line := stderr.readline(LONGEST_REPLY).decode(errors="replace"):
            if line.strip():
                log.append(line.strip())
            sys.stderr.write(line)


def _usage(pid: int) -> tuple[float, int]:
    """The processor time and the memory of a process, with those of all that it started."""
    seconds, memory = 0.0, 0
    with suppress(psutil.Error):
        first = psutil.Process(pid)
        for process in first, *first.children(recursive=True):
            seconds += sum(process.cpu_times()[:4])
            memory += process.memory_info().rss
    return seconds, memory


def _stop(
    popen: subprocess.Popen[bytes], marker: str, requests: SimpleQueue[bytes], owner: int
) -> None:
    if os.getpid() != owner:  # a fork's copy of the handle
        return
    requests.put(b"")
    kill_started_by(popen.pid, marker)
    popen.kill()
    popen.wait()
