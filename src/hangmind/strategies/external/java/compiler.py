"""From a student's file to classes that can run."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

from hangmind.game.errors import StrategyError
from hangmind.storage import scratch_folder
from hangmind.strategies.external.java.sources import code_of, sources_of
from hangmind.strategies.external.limits import Failure, FailureKind
from hangmind.strategies.external.process import Process

_HERE = Path(__file__).parent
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
_SLOWEST_SECONDS = 120
_PROCESS_WIDE = re.compile(
    r"Thread|Executor|Timer|concurrent|\bRuntime\b|Process|\.set(Out|Err|In|Property|Default)"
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


def start_java(
    java: str,
    *args: str,
    folder: Path | None = None,
    on_error: Callable[[str], object] | None = None,
) -> Process:
    return Process([java, *_FLAGS, *args], folder=folder, on_error=on_error)


def to_request(fields: Iterable[str]) -> bytes:
    """Both Java programs take a line of fields with tabs between them, and reply in JSON."""
    return "\t".join(fields).encode(errors="replace")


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
        self._process: Process | None = None
        self._runner: Path | None = None

    def build(self, path: Path) -> Build:
        """A compile error is raised as a Failure, with its file and line."""
        sources = sources_of(path)
        origins = {source.location.name: str(source.path) for source in sources}
        with self._lock:
            runner, folder = str(self._start()), scratch_folder()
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
        if self._process is None or not self._process.is_running:
            self._process = start_java(find_java(), "-Xmx512m", str(_HERE / "Compiler.java"))
        if self._runner is None:
            classes = scratch_folder()
            reply = self._compile(classes, _HERE, *sorted(_HERE.glob("runner/*.java")))
            if reply != []:
                raise StrategyError(f"{find_java()} cannot compile Hangmind's own Java: {reply}")
            self._runner = classes
        return self._runner

    def _compile(self, classes: Path, sources: Path, *files: Path) -> Any:
        """The reply of `Compiler.java`, or None if it gave none."""
        assert self._process is not None
        classes.mkdir(exist_ok=True)
        request = to_request(map(str, (classes, sources, *files)))
        try:
            return json.loads(self._process.ask(request, patience=_SLOWEST_SECONDS))
        except (Failure, ValueError):
            self._process.stop()
            return None


def _on_one_line(message: str) -> str:
    return "; ".join(" ".join(line.split()) for line in message.splitlines())[:300]


COMPILER = Compiler()
