"""Where a student's code runs: a private copy of their files, which on Linux it cannot leave."""

import errno
import json
import os
import shutil
import subprocess
import sys
import weakref
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePath
from tempfile import gettempdir, mkdtemp

from hangmind.game.text import listing
from hangmind.storage import remove_folder
from hangmind.strategies.external import confine
from hangmind.strategies.external.belongings import Belongings
from hangmind.strategies.external.handouts import solution_files
from hangmind.strategies.external.kinds import is_python
from hangmind.strategies.external.limits import Failure
from hangmind.strategies.external.runtimes import Runtime
from hangmind.strategies.external.source import read_source

_NOBODY = 65534
_BAD_NAME = errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG
_CAN_REACH = 'test -x "$0" && for path; do test -r "$path" || exit 1; done'
_SYSTEM = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /nix/store /gnu/store /home/linuxbrew/.linuxbrew
    /usr/share/dict /usr/share/zoneinfo /etc/ld.so.cache /etc/localtime /dev/random /dev/urandom
""".split()
# A language may not start without these. Any other variable could hold a secret.
_VARIABLES = "PATH", "LD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT"


class Sandbox:
    """A fresh copy. It is removed when its process ends, or else when it is forgotten."""

    def __init__(self, belongings: Belongings, runtime: Runtime) -> None:
        self.belongings, self.runtime = belongings, runtime
        self._user = _second_user(runtime)
        self.folder = Path(mkdtemp(prefix="hangmind-")).resolve()
        weakref.finalize(self, remove_folder, self.folder)
        for place, source in belongings.sources.items():
            self._add(place, source)

    def _add(self, place: PurePath, source: Path) -> None:
        target = self.folder / place
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            if source.is_dir():
                target.mkdir(exist_ok=True)
            else:
                shutil.copyfile(source, target)
        except OSError as error:
            if error.errno not in _BAD_NAME:  # one odd name must not stop a whole class
                raise

    def convert_python_files(self) -> None:
        """Into UTF-8, which is all that a Python without Hangmind's libraries can tell."""
        for path in filter(is_python, map(self.folder.joinpath, self.belongings.sources)):
            with suppress(Failure):  # the student's process will meet it again, and report it
                path.write_bytes(read_source(path).encode())

    def write(self, name: str, content: bytes) -> Path:
        """Give the running code a file, once. A link that it has put there is not followed."""
        with suppress(FileExistsError), (self.folder / name).open("xb") as file:
            file.write(content)
            if self._user:
                os.fchown(file.fileno(), self._user, self._user)
        return self.folder / name

    def copy_of(self, path: Path) -> Path:
        return self.folder / self.belongings.place_of(path)

    def in_original_terms(self, failure: Failure) -> Failure:
        """With no trace of the copy, whose name differs from run to run."""
        file = failure.file
        if file and Path(file).is_relative_to(self.folder):
            place = Path(file).relative_to(self.folder)
            file = str(self.belongings.sources.get(place, place))
        start = f"{self.folder}{os.sep}"  # a message may quote it, with backslashes doubled
        reason = failure.reason.replace(start, "").replace(start.replace("\\", "\\\\"), "")
        return replace(failure, reason=reason, file=file)

    def environment(self) -> dict[str, str]:
        kept = {name: os.environ[name] for name in _VARIABLES if name in os.environ}
        homes = dict.fromkeys(("HOME", "USERPROFILE", "TEMP", "TMP"), str(self.folder))
        path = os.pathsep.join([*self.runtime.path, kept.get("PATH", os.defpath)])
        return kept | homes | {"PATH": path, "LANG": "C.UTF-8"}

    def confined(self, command: Sequence[str]) -> list[str]:
        """The command that runs `command` with as few rights as this system allows."""
        if sys.platform != "linux":
            return list(command)
        return [sys.executable, "-I", "-S", confine.__file__, self.hand_over(), *command]

    def hand_over(self) -> str:
        """Give the copy, before any code has run in it, to its user. Returns `confine`'s rules."""
        if self._user:
            for path in self.folder, *self.folder.rglob("*"):
                os.chown(path, self._user, self._user)
        return json.dumps([str(self.folder), *_readable_and_hidden(self.runtime), self._user])


@cache
def _readable_and_hidden(runtime: Runtime) -> tuple[list[str], list[str]]:
    libraries = map(Path, os.environ.get("LD_LIBRARY_PATH", "").split(":"))
    readable = [*map(Path, _SYSTEM), *filter(Path.is_absolute, libraries), *_needs(runtime)]
    return (
        sorted({os.path.realpath(path) for path in readable}),
        [os.path.realpath(path) for path in (*solution_files(), *runtime.hidden)],
    )


def _needs(runtime: Runtime) -> list[Path]:
    return [path for path in runtime.needs if os.path.exists(path)]  # noqa: PTH110 (it never raises)


@cache
def _second_user(runtime: Runtime) -> int | None:
    """Root hands the code to `nobody`, if that user can reach the language and a copy."""
    if sys.platform != "linux" or os.geteuid() != 0:
        return None
    with suppress(OSError, subprocess.CalledProcessError):
        subprocess.run(
            ["sh", "-c", _CAN_REACH, gettempdir(), *_needs(runtime)],
            user=_NOBODY,
            group=_NOBODY,
            extra_groups=[],
            capture_output=True,
            check=True,
        )
        return _NOBODY
    return None


def protection(runtimes: Collection[Runtime]) -> str:
    """A line that says what students' code can and cannot do on this machine."""
    as_nobody = all(map(_second_user, runtimes))
    start = f"Students' code runs on {listing(dict.fromkeys(each.name for each in runtimes))}"
    if as_nobody:
        start += " as the user nobody"
    network = "no network" if confine.can_filter_calls() else "the network open to it"
    if confine.landlock_version():
        return f"{start}, confined to a private copy, with {network}."
    files = "any file that is open to all users" if as_nobody else "your files"
    return f"{start}, in a private copy, with {network}. This system lets it reach {files}."
