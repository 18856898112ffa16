"""Writes the site: the server's own pages and scripts, with Python for a web worker."""

import json
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from hangmind import locales
from hangmind.game.errors import HangmindError, RecordError
from hangmind.game.record import Document, check_version
from hangmind.game.vocabulary import Vocabulary
from hangmind.storage import read_json, write_json
from hangmind.web.pages import PAGES, Addresses, render
from hangmind.web.site import python_files
from hangmind.web.site.own_lists import DATA, as_category
from hangmind.web.site.pyodide import Pyodide

FORMAT, VERSION = "hangmind-site", 1

_MANIFEST = "site.json"
_STATIC = python_files.PACKAGE / "web" / "static"
_CATALOGUE = f"{DATA}/catalogue.json"
# Larger data is kept for offline use only once it has been needed, unless a first game needs it.
_LARGEST_KEPT_AHEAD = 200_000
_LARGE_FOR_PLAY = "/en.clues.tsv", "/en-large.tsv"
_LIBRARIES_FOR_PLAY = "python/snowballstemmer.zip", "python/segno.zip"


def write_site(folder: Path, pyodide: Pyodide, own_lists: Sequence[Vocabulary] = ()) -> int:
    """Write a site, in place of any earlier one and beside anything else. Gives its size."""
    earlier = _earlier_site(folder)
    data, offered = python_files.data(), []
    own_files: dict[str, bytes] = {}
    for vocabulary in own_lists:
        entry, its_files = as_category(vocabulary)
        offered.append(entry)
        own_files |= its_files
    listed = [*offered, *json.loads(data.pop(_CATALOGUE))]

    code = python_files.code() | {_CATALOGUE: json.dumps(listed).encode()}
    at_start = _static() | {"python/hangmind.zip": python_files.zipped(code)}
    on_demand = {f"python/{name}": content for name, content in (data | own_files).items()}
    for_play = [
        name
        for name, content in on_demand.items()
        if len(content) <= _LARGEST_KEPT_AHEAD or name.endswith((*_LARGE_FOR_PLAY, *own_files))
    ]
    for module in python_files.LIBRARIES:
        on_demand[f"python/{module}.zip"] = python_files.zipped(python_files.library(module))
    files = at_start | on_demand | pyodide.files | {".nojekyll": b""}
    # The pages hold the build's digest, so they go into it with a stand-in for that.
    build = _digest(files | _pages(offered, pyodide.address))
    pages = _pages(offered, build)
    files |= pages
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "build": build,
        "pyodide": pyodide.address,
        "scripts": pyodide.scripts,
        "numpy": pyodide.numpy,
        "own_lists": offered,
        "files": sorted(files),
    }
    kept_ahead = [*pages, *at_start, _MANIFEST, *pyodide.core, *for_play, *_LIBRARIES_FOR_PLAY]
    files |= _service_worker(build, kept_ahead)
    _replace(folder, earlier, files, manifest)
    return sum(map(len, files.values()))


def _earlier_site(folder: Path) -> Document:
    if (folder / _MANIFEST).is_file():
        try:
            return check_version(read_json(folder / _MANIFEST), FORMAT, VERSION)
        except RecordError as error:
            raise RecordError(f"{folder / _MANIFEST} cannot be replaced: {error}.") from error
    if folder.is_file() or (folder.is_dir() and any(p.name[0] != "." for p in folder.iterdir())):
        raise HangmindError(f"{folder} holds something else. Name a new or an empty folder.")
    return {"format": FORMAT, "version": VERSION, "files": []}


def _pages(own_lists: list[Document], build: str) -> dict[str, bytes]:
    """Each page in each language: `game.html` in English, and `game.de.html`."""
    pages = {}
    for language in locales.codes():
        suffix = ".html" if language == "en" else f".{language}.html"
        names = {page: ("index" if page == "home" else page) + suffix for page in PAGES}
        links = {
            page: f"{names[page]}#{{id}}" if "{id}" in path else names[page]
            for page, path in PAGES.items()
        }
        for page, name in names.items():
            pages[name] = render(page, language, Addresses("./", links, build), own_lists).encode()
    return pages


def _static() -> dict[str, bytes]:
    paths = sorted(path for path in _STATIC.rglob("*") if path.is_file())
    return {f"static/{path.relative_to(_STATIC).as_posix()}": path.read_bytes() for path in paths}


def _service_worker(build: str, kept_ahead: list[str]) -> dict[str, bytes]:
    """It must lie at the site's root, and a browser updates the site when its text changes."""
    script = 'importScripts("static/js/serverless/offline.js");\n'
    return {
        "service-worker.js": f"self.site = {json.dumps([build, kept_ahead])};\n{script}".encode()
    }


def _digest(files: dict[str, bytes]) -> str:
    digest = sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + sha256(content).digest())
    return digest.hexdigest()[:12]


def _replace(folder: Path, earlier: Document, files: dict[str, bytes], manifest: Document) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # First claim every file, so that a run that is cut short leaves a site to write over.
        write_json(folder / _MANIFEST, earlier | {"files": sorted({*earlier["files"], *files})})
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        present = {path.relative_to(folder).as_posix() for path in folder.rglob("*")}
        for name in present.intersection(earlier["files"]) - files.keys():
            (folder / name).unlink()
        write_json(folder / _MANIFEST, manifest)
    except OSError as error:
        raise HangmindError(
            f"Cannot write {error.filename or folder}: {error.strerror}."
        ) from error
