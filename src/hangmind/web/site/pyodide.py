"""Where the site gets Pyodide, the Python that runs in the browser."""

import json
from pathlib import Path
from typing import NamedTuple

from hangmind.game.errors import HangmindError

VERSION = "314.0.8"
"""package.json pins the same one for the tests."""

_CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
_SCRIPTS = "pyodide.mjs", "pyodide.asm.mjs"
_DATA = "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"
_NOTICE = f"""\
Pyodide {VERSION} is under the Mozilla Public License 2.0, and its source is at
https://github.com/pyodide/pyodide. It holds CPython, under the Python Software Foundation License.
"""


class Pyodide(NamedTuple):
    address: str
    """Its folder: a whole address, or one within the site."""
    scripts: list[str]
    """The addresses of its loader and its runtime."""
    numpy: str | None
    """What to ask Pyodide to load for NumPy: a package's name, or a wheel within the site."""
    files: dict[str, bytes]
    """Those that the site itself carries."""

    @property
    def core(self) -> list[str]:
        """The addresses of what it needs in order to start."""
        return self.scripts + [self.address + name for name in _DATA]


def from_cdn() -> Pyodide:
    return Pyodide(_CDN, [_CDN + name for name in _SCRIPTS], "numpy", {})


def from_folder(folder: Path) -> Pyodide:
    """A copy of npm's package or of a whole distribution, with a NumPy wheel if one lies there."""
    # Many hosts send .mjs with a type that a browser will not run.
    renamed = {name: name.replace(".mjs", ".js") for name in (*_SCRIPTS, *_DATA)}
    try:
        files = {new: (folder / name).read_bytes() for name, new in renamed.items()}
        abi = json.loads(files["pyodide-lock.json"])["info"]["abi_version"]
    except (OSError, LookupError, ValueError) as error:
        raise HangmindError(
            f"{folder} is no Pyodide {VERSION} ({error}). `npm install pyodide@{VERSION}` puts"
            " one in node_modules/pyodide."
        ) from error
    wheel = max(folder.glob(f"numpy-*_{abi}_wasm32.whl"), default=None)
    if wheel:
        files[wheel.name] = wheel.read_bytes()
    files["NOTICE.txt"] = _NOTICE.encode()
    carried = {f"pyodide/{name}": content for name, content in files.items()}
    scripts = [f"pyodide/{renamed[name]}" for name in _SCRIPTS]
    return Pyodide("pyodide/", scripts, f"pyodide/{wheel.name}" if wheel else None, carried)
