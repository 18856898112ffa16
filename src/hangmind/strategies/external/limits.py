"""The limits on outside code, and how it fails."""

import os
import pickle
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from pathlib import Path
from traceback import walk_tb
from typing import IO

from hangmind.game.errors import StrategyError

_HEADER = 8


@dataclass(frozen=True)
class ResourceLimits:
    """Time and output count afresh for each call, and from each `checkpoint` within it."""

    seconds: float = 5.0
    """Processor time, so that a busy machine fails nobody."""
    megabytes: int = 1024
    output: int = 10_000_000
    """Bytes printed."""

    @property
    def wall_seconds(self) -> float:
        """Seconds by the clock, for code that sleeps or blocks instead of computing."""
        return 3 * self.seconds + 1

    @property
    def too_slow(self) -> str:
        return f"it did not finish within {self.seconds:g} s"

    @property
    def too_slow_by_the_clock(self) -> str:
        return f"{self.too_slow} of processor time, or {self.wall_seconds:g} s by the clock"

    @property
    def too_talkative(self) -> str:
        return f"it printed more than {self.output:,} characters"


class Supervisor:
    """What holds this process to its limits. Outside a child, nothing does."""

    limits = ResourceLimits()

    def checkpoint(self, note: object) -> None:
        pass

    def paused(self) -> AbstractContextManager[None]:
        return nullcontext()


supervisors = [Supervisor()]
"""The last one is in charge."""


def checkpoint(note: object = None) -> None:
    """Restart the clock, and leave plain data for `Failure.note`. Outside a child, do nothing."""
    supervisors[-1].checkpoint(note)


def current_limits() -> ResourceLimits:
    """The limits of the call under way, to pass on to a process that runs outside code for it."""
    return supervisors[-1].limits


def unlimited() -> AbstractContextManager[None]:
    """Lift the limits for work that is not the outside code's own, such as starting Java."""
    return supervisors[-1].paused()


class Reply(IntEnum):
    RESULT = 0
    ERROR = 1
    NOTE = 2


def send(pipe: IO[bytes], message: object) -> None:
    body = pickle.dumps(message)
    pipe.write(len(body).to_bytes(_HEADER) + body)
    pipe.flush()


def pickles(pipe: IO[bytes]) -> Iterator[bytes]:
    """Each whole message, still pickled, until the other end closes."""
    while size := int.from_bytes(pipe.read(_HEADER)):
        body = pipe.read(size)
        if len(body) < size:
            return
        yield body


Line = tuple[str, int | None]
"""A file, and a line in it."""

_LONGEST_REASON = 300
_NOT_OUTSIDE = (f"{Path(__file__).parents[2]}{os.sep}", "<")
_STANDARD_LIBRARY = f"{Path(os.__file__).parent}{os.sep}"


class FailureKind(StrEnum):
    SYNTAX = "syntax"
    CRASH = "crash"
    EXIT = "exit"
    INPUT = "input"
    TIME = "time"
    MEMORY = "memory"
    OUTPUT = "output"

    @property
    def is_limit(self) -> bool:
        return self in (FailureKind.TIME, FailureKind.MEMORY, FailureKind.OUTPUT)


class WaitsForInput(BaseException):
    """Raised by `input()` in a child. It is no Exception, so that retry loops let it through."""


class Failure(StrategyError):
    """Outside code did not return."""

    note: object = None
    """What the child last passed to `checkpoint` during the call that failed."""

    def __init__(
        self, kind: FailureKind, reason: str, file: str | None = None, line: int | None = None
    ) -> None:
        super().__init__(kind, reason, file, line)
        self.kind, self.reason, self.file, self.line = kind, reason, file, line

    def __str__(self) -> str:
        if self.file is None:
            return self.reason
        line = f", line {self.line}" if self.line else ""
        return f"{Path(self.file).name}{line}: {self.reason}"

    @classmethod
    def at(cls, kind: FailureKind, reason: str, stack: Iterable[Line]) -> "Failure":
        """A failure at the deepest outside line of `stack`, which starts with the deepest call."""
        lines = [line for line in stack if not line[0].startswith(_NOT_OUTSIDE)]
        loose = [line for line in lines if "-packages" not in line[0]]
        written = [line for line in loose if not line[0].startswith(_STANDARD_LIBRARY)]
        installed = [line for line in lines if line not in loose]
        return cls(kind, reason, *next(iter(written or installed), ()))

    @classmethod
    def of(cls, error: BaseException) -> "Failure":
        """What an exception from outside code amounts to."""
        if isinstance(error, Failure):
            return error
        if isinstance(error, SyntaxError) and not (error.filename or "<").startswith("<"):
            reason = f"{type(error).__name__}: {error.msg}"
            return cls(FailureKind.SYNTAX, reason, error.filename, error.lineno)
        stack = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
        return cls.at(*_diagnose(error), reversed(stack))


def _diagnose(error: BaseException) -> tuple[FailureKind, str]:
    if isinstance(error, SystemExit):
        return FailureKind.EXIT, "it called exit()"
    if isinstance(error, WaitsForInput):
        return FailureKind.INPUT, "it waited for input(), and nobody is there to type"
    if isinstance(error, MemoryError):
        return FailureKind.MEMORY, "it ran out of memory"
    reason = f"{type(error).__name__}: {error}".removesuffix(": ")
    if len(reason) > _LONGEST_REASON:
        reason = f"{reason[:_LONGEST_REASON]}…"
    return FailureKind.CRASH, reason
