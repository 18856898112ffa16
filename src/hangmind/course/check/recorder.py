"""Calls into a student's code, in either language, and records the calls for a report."""

import sys
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from reprlib import Repr
from typing import Any, Protocol, TextIO, cast

from hangmind.game.ties import TieRule


@dataclass(frozen=True)
class Settings:
    course: str | None = None
    """None to tell it from each file."""
    ties: TieRule | None = None
    """None for the course's own rule."""
    words: tuple[str, ...] = ()
    """The list of real size to play on, in place of the bundled one."""


_CALLS_SHOWN = 12


class _Repr(Repr):
    def repr1(self, x: object, level: int) -> str:
        if isinstance(x, Enum):
            return x.name
        if isinstance(x, WordFile):
            return f"<a file of {self.repr(x.text)}>"
        return super().repr1(set(x) if isinstance(x, frozenset) and x else x, level)


_REPR = _Repr()
_REPR.maxlist = _REPR.maxtuple = _REPR.maxset = _REPR.maxdict = 14
_REPR.maxstring = _REPR.maxother = 80
shown = _REPR.repr


class WordFile(str):
    """The path of a file, which a report shows by what it holds."""

    text: str


class StudentProgram(Protocol):
    """One fresh run of a student's file."""

    path: Path

    def call(
        self, function: str, *args: object, on: object = None, output: TextIO | None = None
    ) -> object: ...

    def takes(self, function: str, arguments: int, on: object = None) -> bool: ...


@dataclass(frozen=True)
class CheckContext:
    """What a check knows besides the game that it plays."""

    ties: TieRule | None = None
    """The teacher's rule, in place of the course's."""
    verdicts: Mapping[str, bool] = field(default_factory=dict)
    """Whether each earlier check passed. A later one leaves out what is known to be wrong."""


_UNFINISHED = object()


@dataclass
class _Call:
    name: str
    args: tuple[object, ...]
    result: object = _UNFINISHED

    def __str__(self) -> str:
        call = f"{self.name}({', '.join(map(shown, self.args))})"
        return call if self.result is _UNFINISHED else f"{call} -> {shown(self.result)}"


class _Tee:
    """Standard error, with a copy of what is written."""

    def __init__(self) -> None:
        self.written: list[str] = []

    def write(self, text: str) -> int:
        self.written.append(text)
        return sys.stderr.write(text)

    def __getattr__(self, name: str) -> object:
        return getattr(sys.stderr, name)


class CallRecorder:
    def __init__(
        self, load: Callable[[int], StudentProgram], seed: int, context: CheckContext
    ) -> None:
        self._load, self._seed, self.context = load, seed, context
        self.program = load(seed)
        self.guesses: list[str] = []
        self._earlier: list[_Call] = []
        self._calls: list[_Call] = []
        self._last_is_aside = False
        self._output = _Tee()
        self._objects: dict[tuple[object, ...], object] = {}

    def passed(self, check: str) -> bool:
        return self.context.verdicts.get(check, False)

    def failed(self, check: str) -> bool:
        return not self.context.verdicts.get(check, True)

    def end_game(self) -> None:
        self._earlier += self._calls[:-1] if self._last_is_aside else self._calls
        self.forget()

    def forget(self) -> None:
        """Leave the game so far out of the report."""
        self._calls, self.guesses, self._last_is_aside = [], [], False

    def reload(self) -> None:
        """Go on with a new run of the file, which draws other random numbers."""
        self._seed += 1
        self.program = self._load(self._seed)

    def call(self, name: str, *args: object, on: object = None, aside: bool = False) -> Any:
        """Call a function, or a method of `on`. An `aside` is reported only if it comes last."""
        if self._last_is_aside:
            self._calls.pop()
        self._calls.append(call := _Call(name, args))
        self._last_is_aside = aside
        result = self.program.call(name, *args, on=on, output=cast(TextIO, self._output))
        call.result = copy(result) if type(result) in (list, set, dict) else result
        return result

    def run(self, name: str, *args: object, on: object = None) -> object:
        """A call whose result is left out of the report, such as a constructor's."""
        result = self.call(name, *args, on=on)
        self._calls[-1].result = _UNFINISHED
        return result

    def reuse(self, name: str, *args: object) -> object:
        """The object that an earlier game made with these arguments, or else a new one."""
        if (name, *args) not in self._objects:
            self._objects[name, *args] = self.run(name, *args)
        return self._objects[name, *args]

    def takes(self, name: str, arguments: int, on: object = None) -> bool:
        return self.program.takes(name, arguments, on)

    def take_printed(self) -> str:
        """What Python code has printed since this was last asked."""
        printed, self._output.written = "".join(self._output.written), []
        return printed

    def transcript(self) -> tuple[str, ...]:
        return (*_abridged(self._earlier), *_abridged(self._calls))


def _abridged(calls: list[_Call]) -> list[str]:
    if len(calls) <= _CALLS_SHOWN:
        return list(map(str, calls))
    return [str(calls[0]), f"... {len(calls) - 4} more calls ...", *map(str, calls[-3:])]
