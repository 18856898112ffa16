"""A student's Java classes, called as if they were a Python module."""

from dataclasses import dataclass
from enum import IntEnum
from json import JSONDecoder
from typing import Any, TextIO

from hangmind.game.errors import StrategyError
from hangmind.strategies.external.child import Failure, FailureKind, current_limits, unlimited
from hangmind.strategies.external.java.compiler import Build, JavaProcess
from hangmind.strategies.external.source import near_miss

_LONGEST_MESSAGE = 200


@dataclass(frozen=True)
class JavaObject:
    number: int
    kind: str

    def __repr__(self) -> str:
        return f"<{self.kind}>"


class JavaException(Failure):
    types: tuple[str, ...] = ()
    """The simple names of its class and of that class's ancestors."""


class JavaProgram:
    """One fresh run of a build. It ends any run before it in this process."""

    _running: tuple[Build, JavaProcess] | None = None
    _latest: "JavaProgram | None" = None

    def __init__(self, build: Build) -> None:
        self.path, self._build, self._limits = build.path, build, current_limits()
        self._methods: dict[str, list[list[Any]]] = {}
        JavaProgram._latest = self
        limits = self._limits
        # Java's clock runs out first, because only Java can say where its code stands.
        clock = 0.8 * limits.wall_seconds
        load = ("load", str(limits.seconds), str(clock), str(limits.output), build.classes)
        last, process = JavaProgram._running or (build, None)
        is_clean = last == build or not (last.needs_own_process or build.needs_own_process)
        if not (process and is_clean and process.ask(load)):
            if process:
                process.stop()
            with unlimited():
                heap = ("-Xms16m", f"-Xmx{limits.megabytes}m")
                process = JavaProcess(build.java, *heap, "-cp", build.runner, "hangmind.Runner")
                if not process.ask(load):
                    raise StrategyError(f"{build.java} did not start. Is memory short?")
        self._process = process
        JavaProgram._running = build, process

    @property
    def is_latest(self) -> bool:
        return JavaProgram._latest is self

    @classmethod
    def seconds_used(cls) -> float:
        """The processor time of the Java process that is running, if one is."""
        return cls._running[1].seconds_used() if cls._running else 0.0

    def call(
        self, function: str, *args: object, on: object = None, output: TextIO | None = None
    ) -> object:
        """Call a method of `on`, or else a constructor."""
        if isinstance(on, JavaObject):
            request = ["call", str(on.number), function]
        else:
            request = ["new", self._build.full_name(function)]
        try:
            return self._ask(*request, *map(_encoded, args))
        except JavaException as error:
            if error.line or error.types[0] not in _NOT_FOUND:
                raise
        names = [name for name, _ in self._methods_of(on)]
        kinds = ", ".join(_KINDS.get(type(arg), "...") for arg in args)
        kinds = kinds.replace("String", "char", bool(args) and len(str(args[0])) == 1)
        reason = f"it does not define {function}({kinds}).{near_miss(function, names)}"
        raise Failure(FailureKind.CRASH, reason, str(self.path))

    def takes(self, function: str, arguments: int, on: object = None) -> bool:
        """Has `on` such a method, for this many arguments?"""
        return [function, arguments] in self._methods_of(on)

    def _methods_of(self, on: object) -> list[list[Any]]:
        if not isinstance(on, JavaObject):
            return []
        if on.kind not in self._methods:
            self._methods[on.kind] = self._ask("methods", str(on.number))
        return self._methods[on.kind]

    def _ask(self, *fields: str) -> Any:
        reply = self._process.ask(fields, _decode)
        if reply is None:
            raise Failure(FailureKind.EXIT, "its process ended abruptly", str(self.path))
        if reply[0] == "result":
            return reply[1]
        raise self._failure(*reply[1:])

    def _failure(
        self, kind: str, message: str | None, types: list[str], place: tuple[str, int] | None
    ) -> Failure:
        name, line = place or ("", None)
        file = self._build.origins.get(name, str(self.path))
        if kind == FailureKind.CRASH:
            reason = f"{types[0]}: {message[:_LONGEST_MESSAGE]}" if message else types[0]
            error = JavaException(FailureKind.CRASH, reason, file, line)
            error.types = tuple(types)
            return error
        if kind == "clock":
            return Failure(FailureKind.TIME, self._limits.too_slow_by_the_clock, file, line)
        reasons = {
            FailureKind.TIME: self._limits.too_slow,
            FailureKind.MEMORY: "it ran out of memory",
            FailureKind.OUTPUT: self._limits.too_talkative,
            FailureKind.EXIT: "it called System.exit()",
            FailureKind.INPUT: "it waited to read System.in, and nobody is there to type",
        }
        return Failure(FailureKind(kind), reasons[FailureKind(kind)], file, line)


_NOT_FOUND = ("NoSuchMethodException", "ClassNotFoundException")
_KINDS: dict[type, str] = {
    bool: "boolean",
    int: "int",
    str: "String",
    list: "Collection<String>",
    frozenset: "Set<String>",
}


def _encoded(value: object) -> str:
    """As `Values.java` reads it."""
    match value:
        case bool():
            return f"b{value}"
        case IntEnum():
            return f"c{value.name} {value.value}"
        case int():
            return f"i{value}"
        case list():
            return f"l{' '.join(value)}"
        case frozenset():
            return f"u{' '.join(value)}"
    return f"s{value}"


def _from_json(tagged: dict[str, Any]) -> object:
    ((tag, content),) = tagged.items()
    try:
        return JavaObject(*content) if tag == "object" else {"set": set, "map": dict}[tag](content)
    except TypeError:  # Java's sets may hold what Python's may not
        return content


_decode = JSONDecoder(object_hook=_from_json).decode
