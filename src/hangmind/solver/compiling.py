"""The kernel's machine code: read from its file, or else compiled by a child process.

So the compile holds up no thread, and a search needs only llvmlite, which loads in a fraction of
Numba's time.
"""

import gc
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from threading import Thread
from time import sleep

from hangmind.solver.cache import CacheEntry, digest, files_digest
from hangmind.storage import cache_folder

_PACKAGE = Path(__file__).parent
_HEARTBEAT_SECONDS = 0.1
_NO_NUMBA = 3
_CHILD = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import main; main()"


class MachineCode:
    """The kernel for this `target`. If no file has it, it is compiled in the background."""

    def __init__(self, target: str) -> None:
        beside = (_PACKAGE / name for name in ("layout.py", "native.py", "search.py"))
        sources = files_digest([*beside, *_PACKAGE.glob("kernel/*.py")])
        name = f"kernel-{digest(sources, target)[:16]}.json"
        self._paths = _PACKAGE / "__pycache__" / name, cache_folder() / name
        self.code = next(filter(None, map(_read_code, self._paths)), None)
        """None until it is compiled, and for good if Numba does not load."""
        self.error: str | None = None
        """Why the compile failed, if it did."""
        self._compiler = Thread(target=self._compile, name="compiler", daemon=True)
        if self.code is None:
            self._compiler.start()

    def is_compiling(self) -> bool:
        return self._compiler.is_alive()

    def _compile(self) -> None:
        from subprocess import DEVNULL, run

        settings = {k: v for k, v in os.environ.items() if not k.startswith("NUMBA_")}
        try:
            child = run(
                [sys.executable, "-P", "-c", _CHILD, *map(str, sys.path)],
                # Numba would optimise a function again for each caller. `assemble` does it once.
                env=settings | {"NUMBA_OPT": "0"},
                stdin=DEVNULL,
                capture_output=True,
                errors="replace",
                start_new_session=True,
                check=False,
            )
        except OSError as error:
            self.error = str(error)
            return
        if child.returncode == 0:
            self.code = bytes.fromhex(child.stdout.split()[-1])
            self._store(self.code)
        elif child.returncode != _NO_NUMBA:
            self.error = f"status {child.returncode}: {child.stderr.strip()[-2000:]}"

    def _store(self, code: bytes) -> None:
        for path in self._paths:
            if CacheEntry(path).write(code.hex()):
                return


def _read_code(path: Path) -> bytes | None:
    text = CacheEntry(path).read()
    return bytes.fromhex(text) if text else None


def main() -> None:
    """The child process, which prints the machine code in hexadecimal."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    Thread(target=_end_with_the_parent, daemon=True).start()
    gc.disable()
    try:
        import numba  # noqa: F401
    except Exception:
        sys.exit(_NO_NUMBA)
    from hangmind.solver.kernel.entry import machine_code

    print(machine_code().hex(), flush=True)
    os._exit(0)  # taking Numba apart would cost half a second


def _end_with_the_parent() -> None:
    """However the parent ends, its pipe closes, and then a write to it fails."""
    with suppress(OSError):
        while True:
            os.write(sys.stderr.fileno(), b" ")
            sleep(_HEARTBEAT_SECONDS)
    os._exit(1)
