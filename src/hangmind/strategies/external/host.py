"""Hangmind's side of the process in which outside Python runs. `child.py` is the other."""

import json
import os
import re
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from hangmind.game.errors import StrategyError
from hangmind.strategies.external.belongings import Belongings
from hangmind.strategies.external.child import serve
from hangmind.strategies.external.limits import (
    ENDED_ABRUPTLY,
    Failure,
    FailureKind,
    Limits,
    MachineError,
    outside_line,
)
from hangmind.strategies.external.process import Process
from hangmind.strategies.external.runtimes import find_python
from hangmind.strategies.external.sandbox import Sandbox
from hangmind.strategies.external.values import decode, from_line, to_line

_LAST_LINES = 1000
_FRAME = re.compile(r'^  File "(.*)", line (\d+)', re.MULTILINE)


class PythonHost:
    """One process at a time. It lasts until it is closed, or code ends it or passes a limit.

    Students' code runs on the Python of this `version`, or else on Hangmind's own.
    """

    def __init__(self, limits: Limits, version: str | None = None) -> None:
        self.limits, self._version = limits, version
        self._belongings: Belongings | None = None
        self._current_limits = limits
        self._process: Process | None = None
        self._crash_log: deque[str] = deque()
        self._ending: Failure | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.is_running

    @property
    def sandbox(self) -> Sandbox | None:
        return self._process.sandbox if self._process else None

    def start(self, belongings: Belongings | None = None) -> None:
        """See that a process is running: confined to a copy of `belongings`, if there are any."""
        if self.is_running and belongings == self._belongings:
            return
        self.close()
        self._crash_log, self._ending = deque(maxlen=_LAST_LINES), None
        self._current_limits, self._belongings = self.limits, belongings
        sandbox = Sandbox(belongings, find_python(self._version)) if belongings else None
        if sandbox:
            sandbox.convert_python_files()
        self._process = Process.python(
            serve, json.dumps(self.limits), sandbox=sandbox, on_error=self._crash_log.append
        )
        try:
            self.call(os.getpid)  # so that what fails from here on is the code's own doing
        except Failure as failure:
            said = self._crash_log[-1].strip() if self._crash_log else failure
            raise MachineError(f"Python did not start: {said}") from failure

    def path_of(self, path: Path) -> Path:
        """Where the process finds a file."""
        return self.sandbox.copy_of(path) if self.sandbox else path

    def close(self) -> None:
        if self._process:
            self._process.stop()

    def seconds_used(self) -> float:
        return self._process.seconds_used() if self._process else 0

    def call(self, function: Callable[..., Any], *args: Any, limits: Limits | None = None) -> Any:
        """`function(*args)` in the child. Its arguments are JSON, and it returns an encoded value.

        With `limits`, the clock starts again. Without, the call goes on using up the last ones.
        A failure that has ended the process is raised again, until another is started.
        """
        if self._ending:
            raise self._ending
        self._current_limits = limits or self._current_limits
        try:
            return self._ask([f"{function.__module__}:{function.__name__}", args, limits])
        except Failure as raised:
            failure = self.sandbox.in_original_terms(raised) if self.sandbox else raised
            if not self.is_running:
                self._ending = failure
            raise failure from None

    def _ask(self, request: object) -> Any:
        assert self._process is not None
        line = self._process.ask(to_line(request), patience=self._current_limits.patience)
        if not line:
            raise self._cause_of_death(self._process)
        try:
            return self._result(from_line(line))
        except (ValueError, RecursionError):
            self.close()
            raise Failure(FailureKind.CRASH, "its reply was too large, or no plain data") from None

    def _result(self, reply: object) -> Any:
        """Outside code can write to the pipe, so nothing about a reply is taken on trust."""
        match reply:
            case ["result", value]:
                return decode(value)
            case ["error", str(message)]:
                raise StrategyError(message)
            case ["failure", [str(kind), str(reason), file, line, [*names], str(text)], has_ended]:
                if has_ended:
                    self.close()
                if isinstance(file, str | None) and isinstance(line, int | None):
                    raise Failure(FailureKind(kind), reason, file, line, [*map(str, names)], text)
        raise ValueError("not a reply")

    def _cause_of_death(self, process: Process) -> Failure:
        """Read the stack that `faulthandler` wrote as the child went down."""
        process.exit_status()
        process.stop()
        dump = "".join(list(self._crash_log))
        place = outside_line((_unescaped(file), int(line)) for file, line in _FRAME.findall(dump))
        if "Timeout (" in dump:
            return Failure(FailureKind.TIME, self._current_limits.too_slow_by_the_clock, *place)
        if fatal := re.search(r"(?:Fatal Python error|fatal exception): (.*\S)", dump):
            return Failure(FailureKind.CRASH, f"it crashed Python ({fatal[1]})", *place)
        return Failure(FailureKind.ABRUPT, ENDED_ABRUPTLY, *place)


def _unescaped(file: str) -> str:
    """`faulthandler` writes ASCII, and does not double the backslashes of a Windows path."""
    escape = r"\\(?:x([89a-f][0-9a-f])|u([0-9a-f]{4}))"
    return re.sub(escape, lambda match: chr(int(match[1] or match[2], 16)), file)
