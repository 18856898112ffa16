"""The Python that the site carries: Hangmind's own, its data, and the libraries that it uses."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from hangmind import locales

PACKAGE = Path(__file__).parents[2]
LIBRARIES = {
    "chardet": "chardet",
    "et_xmlfile": "et-xmlfile",
    "markdown_it": "markdown-it-py",
    "mdurl": "mdurl",
    "openpyxl": "openpyxl",
    "pygments": "pygments",
    "segno": "segno",
    "snowballstemmer": "snowballstemmer",
    "yaml": "pyyaml",
}
"""By module, the distributions whose pure Python is fetched when a request first imports it."""

_LEFT_OUT = """
    __main__.py api.py gym.py py.typed arena/ cli/ course/ locales/
    gameplay/history.py gameplay/session.py
    solver/README.md solver/analysis.py solver/cache.py solver/export.py solver/honest/
    solver/compiled.py solver/compiling.py solver/index.py solver/kernel/ solver/layout.py
    solver/native.py solver/schedule.py
    strategies/external/ strategies/tree.py
    web/pages.py web/server/ web/static/ web/templates/
    web/site/build.py web/site/own_lists.py web/site/pyodide.py web/site/python_files.py
""".split()
# The registry asks these what kind of strategy a name is. They run nobody's code.
_KEPT = "strategies/external/__init__.py", "strategies/external/kinds.py"


def _package_files() -> Iterator[tuple[str, Path]]:
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE).as_posix()
        is_needed = name in _KEPT or not name.startswith(tuple(_LEFT_OUT))
        if is_needed and path.is_file() and "__pycache__" not in name:
            yield f"hangmind/{name}", path


def _comes_first(path: Path) -> bool:
    # A mix cannot be fetched on demand: where its file is missing, the game goes on without it.
    # The solver's book is small, and a game may first need it offline.
    return path.suffix == ".py" or path.parent.name in ("mixes", "solver")


def code() -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in _package_files() if _comes_first(path)}


def data() -> dict[str, bytes]:
    """The files that are fetched when a request first opens one."""
    files = {name: path.read_bytes() for name, path in _package_files() if not _comes_first(path)}
    for language in locales.codes()[1:]:
        catalogue = json.dumps(asdict(locales.load(language, ".py")), ensure_ascii=False)
        files[f"hangmind/web/site/{language}.json"] = catalogue.encode()
    return files


def library(module: str) -> dict[str, bytes]:
    """An installed library without its compiled parts, and with its licence."""
    return {
        file.as_posix(): file.read_binary()
        for file in distribution(LIBRARIES[module]).files or ()
        if (file.parts[0] == module and file.suffix in (".py", ".bin"))  # chardet's models
        or file.name.upper().startswith(("LICEN", "COPYING"))
    }


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates in it, so that the same files give the same site."""
    archive = BytesIO()
    with ZipFile(archive, "w") as writer:
        for name, content in files.items():
            writer.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return archive.getvalue()
