"""From a student's file to classes that can run."""

import json
import os
import re
import shutil
import subprocess
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock, Timer
from typing import IO, Any, cast

from hangmind.game.errors import StrategyError
from hangmind.strategies.external.child import Failure, FailureKind
from hangmind.strategies.external.source import new_folder, read_source

_OLDEST = 11
_HOW_TO_GET = (
    f"Java needs a JDK, version {_OLDEST} or later. On Debian or Ubuntu, run `sudo apt install "
    "default-jdk-headless`; elsewhere, install one from https://adoptium.net. Then put its `java` "
    "on the PATH, or set JAVA_HOME."
)
_FLAGS = (
    # These processes are small and short, so a quick start matters more than top speed.
    *("-XX:+IgnoreUnrecognizedVMOptions", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"),
    *("-XX:-UsePerfData", "-XX:-OmitStackTraceInFastThrow"),
    # Standard output is for replies alone.
    *("-Xlog:disable", "-XX:+DisplayVMOutputToStderr"),
    *("-Djava.awt.headless=true", "-Duser.language=en", "-Dfile.encoding=UTF-8"),
)


@cache
def find_java() -> str:
    """The `java` of JAVA_HOME or of the PATH, whichever is the first that can compile."""
    home = os.environ.get("JAVA_HOME")
    found = [home and shutil.which("java", path=f"{home}{os.sep}bin"), shutil.which("java")]
    problem = "No `java` was found."
    for java in filter(None, found):
        modules = ""
        with suppress(OSError):
            modules = subprocess.run(
                [java, "--list-modules"], capture_output=True, text=True, errors="replace"
            ).stdout
        compiler = re.search(r"^jdk\.compiler@(\d+)", modules, re.MULTILINE)
        if compiler and int(compiler[1]) >= _OLDEST:
            return java
        problem = f"{java} is too old, or has no compiler."
    raise StrategyError(f"{problem} {_HOW_TO_GET}")


class JavaProcess:
    """It takes a line of fields, with tabs between them, and replies with a line of JSON."""

    def __init__(self, java: str, *args: str) -> None:
        self._popen = subprocess.Popen(
            [java, *_FLAGS, *args], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._requests = cast(IO[bytes], self._popen.stdin)
        self._replies = cast(IO[bytes], self._popen.stdout)
        self._seconds = 0.0
        self.stop = weakref.finalize(self, _stop, self._popen)

    def ask(self, fields: Iterable[str], decode: Callable[[str], Any] = json.loads) -> Any:
        """The reply, or None if the process has ended."""
        try:
            self._requests.write("\t".join(fields).encode(errors="replace") + b"\n")
            self._requests.flush()
            return decode(self._replies.readline().decode())
        except (OSError, ValueError):
            self.stop()
            return None

    def seconds_used(self) -> float:
        import psutil

        # The last reading stands once the process has ended.
        with suppress(psutil.Error):
            self._seconds = sum(psutil.Process(self._popen.pid).cpu_times()[:2])
        return self._seconds


def _stop(popen: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), popen:
        popen.kill()


_HERE = Path(__file__).parent
_NOT_CODE = re.compile(
    r"""//[^\r\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*\'""", re.DOTALL
)
_TYPE = r"\b(?:class|interface|enum|record)\s+(\w+)"


def code_of(text: str) -> str:
    """The text without its comments, and with a 0 for each string or character."""
    return _NOT_CODE.sub(lambda match: " " if match[0][0] == "/" else "0", text)


@dataclass(frozen=True)
class Source:
    path: Path
    text: str
    package: str
    types: tuple[str, ...]
    """The types that it declares at the top level, the public one first."""
    classes: tuple[str, ...]
    """The classes among those, and the interfaces that they implement."""
    names: frozenset[str]
    """Every name that its code mentions."""
    imports: tuple[str, ...]

    @classmethod
    def read(cls, path: Path, package: str = "") -> "Source":
        """With a `package`, the file is moved into it."""
        text = (f"package {package}; " if package else "") + read_source(path)
        code = code_of(text)
        declared = re.search(r"\bpackage\s+([\w.]+)\s*;", code)
        outline = _outline(code)
        types = re.findall(rf"\bpublic\s[\w\s]*?{_TYPE}", outline) + re.findall(_TYPE, outline)
        return cls(
            path,
            text,
            declared[1] if declared else "",
            tuple(types) or (path.name.partition(".")[0],),
            tuple(re.findall(r"\b(?:class|implements)\s+(?:\w+\.)*(\w+)", outline)),
            frozenset(re.findall(r"\w+", code)),
            tuple(re.findall(r"\bimport\s+(?:static\s+)?([\w.]+)\.[\w*]+\s*;", code)),
        )

    @property
    def location(self) -> Path:
        """Where the compiler expects it, from the root of the sources."""
        return Path(*self.package.split("."), f"{self.types[0]}.java")


def _outline(code: str) -> str:
    """What stands outside all braces."""
    depth, outside = 0, []
    for part in re.split(r"([{}])", code):
        depth += (part == "{") - (part == "}")
        if not depth:
            outside.append(part)
    return " ".join(outside)


def sources_of(path: Path) -> list[Source]:
    """The file, then the files that it needs: the student's own, or else the course's.

    Tests, drivers and other assignments beside it are left out, as they often do not compile.
    """
    main = Source.read(path)
    others = [*_in_folder(path.parent, but=path), *_supplied(main)]
    needed, seen = [main], {path.parent}
    for source in needed:
        for folder in _imported_folders(main, source):
            others += [] if folder in seen else _in_folder(folder)
            seen.add(folder)
        for other in others:
            declared = {name for each in needed for name in each.types}
            if source.names.intersection(other.types) and declared.isdisjoint(other.types):
                needed.append(other)
    return needed


def _imported_folders(main: Source, source: Source) -> Iterator[Path]:
    depth = len(main.location.parts) - 1
    for root in main.path.absolute().parents[depth : depth + 1]:
        for package in source.imports:
            yield root.joinpath(*package.split("."))


def _in_folder(folder: Path, but: Path | None = None) -> list[Source]:
    sources = []
    for path in sorted(set(folder.glob("*.java")) - {but}):
        with suppress(Failure):
            sources.append(Source.read(path))
    return sorted(sources, key=lambda source: source.path.stem != source.types[0])


def _supplied(main: Source) -> Iterator[Source]:
    folders = [_HERE / "supplied", _HERE.parents[2] / "course" / "kits" / "java"]
    if "getGuessedLetters" not in main.names:
        folders.insert(0, _HERE / "supplied" / "older")
    for folder in folders:
        for path in sorted(folder.glob("*.java.in")):
            yield Source.read(path, main.package)


_SLOWEST_SECONDS = 120
_PROCESS_WIDE = re.compile(
    r"Thread|Executor|Timer|concurrent|\bRuntime\b|Process|\.set(Out|Err|In|Property|Default)"
)


@dataclass(frozen=True)
class Build:
    path: Path
    package: str
    types: tuple[str, ...]
    """The file's top-level types, the public one first."""
    classes: str
    origins: Mapping[str, str]
    """For each file's name in the build, the file that it came from."""
    java: str
    runner: str
    """The class path of `Runner`."""
    needs_own_process: bool
    """Might it leave something behind in a process, or look for a file in its own folder?"""

    def full_name(self, name: str) -> str:
        """Of the file's class with this name, or else of its first one."""
        return f"{self.package}.{name if name in self.types else self.types[0]}".lstrip(".")


class Compiler:
    """It starts when first used, and threads may share it."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._process: JavaProcess | None = None
        self._runner: Path | None = None

    def build(self, path: Path) -> Build:
        """A compile error is raised as a Failure, with its file and line."""
        sources = sources_of(path)
        origins = {source.location.name: str(source.path) for source in sources}
        with self._lock:
            runner, folder = str(self._start()), new_folder()
            for source in sources:
                file = folder / "sources" / source.location
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(source.text, encoding="utf-8", errors="replace", newline="")
            first = folder / "sources" / sources[0].location
            reply = self._compile(folder / "classes", folder / "sources", first)
        if reply is None:
            raise Failure(FailureKind.SYNTAX, "the Java compiler gave up on it", str(path))
        if reply:
            name, line, message = reply
            reason = f"it does not compile: {_on_one_line(message)}"
            raise Failure(FailureKind.SYNTAX, reason, origins.get(name, str(path)), line or None)
        classes = str(folder / "classes")
        needs_own_process = any(
            _PROCESS_WIDE.search(code_of(source.text)) or '.txt"' in source.text
            for source in sources
        )
        package, types = sources[0].package, sources[0].types
        return Build(path, package, types, classes, origins, find_java(), runner, needs_own_process)

    def _start(self) -> Path:
        """Start the process if it is not running, and return the folder of `Runner`'s classes."""
        if self._process is None or not self._process.stop.alive:
            self._process = JavaProcess(find_java(), "-Xmx512m", str(_HERE / "Compiler.java"))
        if self._runner is None:
            classes = new_folder()
            reply = self._compile(classes, _HERE, *sorted(_HERE.glob("runner/*.java")))
            if reply != []:
                raise StrategyError(f"{find_java()} cannot compile Hangmind's own Java: {reply}")
            self._runner = classes
        return self._runner

    def _compile(self, classes: Path, sources: Path, *files: Path) -> Any:
        assert self._process is not None
        classes.mkdir(exist_ok=True)
        timer = Timer(_SLOWEST_SECONDS, self._process.stop)
        timer.daemon = True
        timer.start()
        try:
            return self._process.ask(map(str, (classes, sources, *files)))
        finally:
            timer.cancel()


def _on_one_line(message: str) -> str:
    return "; ".join(" ".join(line.split()) for line in message.splitlines())[:300]


COMPILER = Compiler()
