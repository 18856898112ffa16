"""A student's file, however it was saved, as code that can run."""

import ast
import codecs
import re
import warnings
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.util import decode_source
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from types import CodeType
from typing import NamedTuple

from hangmind.strategies.external.child import Failure, FailureKind

LARGEST_FILE = 5 * 2**20

# What editors and browsers add: `CleverPlayer.py.txt`, `CleverPlayer.py.py`.
_SUFFIX = re.compile(r"(\.py|\.java)+(\.txt)?$", re.IGNORECASE)
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class Statement(NamedTuple):
    code: CodeType
    defines: bool
    """Is it a `def`, a `class` or an import?"""


def language_of(name: str) -> str:
    """`.py` or `.java` for the name of a source file, and otherwise an empty string."""
    suffix = _SUFFIX.search(name)
    return suffix[1].lower() if suffix else ""


def is_python(path: Path) -> bool:
    return language_of(path.name) == ".py"


def is_java(path: Path) -> bool:
    return language_of(path.name) == ".java"


def letters_of(name: str) -> str:
    """What is left to compare of a file's name: `cleverplayer` of `clever_player (1).py`."""
    return re.sub(r"[\W\d_]", "", _SUFFIX.sub("", name)).lower()


def read_source(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Failure(
            FailureKind.CRASH, f"it cannot be read: {error.strerror}", str(path)
        ) from error
    if len(content) > LARGEST_FILE:
        raise Failure(
            FailureKind.SYNTAX, f"it is over the limit of {LARGEST_FILE >> 20} MB", str(path)
        )
    text = _decoded(content).removesuffix("\x1a")  # the end-of-file mark of old Windows tools
    if "\0" in text or text.startswith("{\\rtf"):
        raise Failure(
            FailureKind.SYNTAX, "it is not plain text; save it from a code editor", str(path)
        )
    return text.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}")


def _decoded(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    if b"\0" in content[:2]:
        return content.decode("utf-16-le" if content[0] else "utf-16-be", "replace")
    try:
        return decode_source(content)
    except (SyntaxError, UnicodeError):
        return content.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def near_miss(name: str, defined: Iterable[str]) -> str:
    """A sentence to add, if one of the `defined` names looks like a misspelling of `name`."""
    from difflib import get_close_matches

    spellings = {other.lower(): other for other in sorted(defined) if other != name}
    near = get_close_matches(name.lower(), spellings, n=1, cutoff=0.8)
    return f" It has {spellings[near[0]]}, but the name must match exactly." if near else ""


def parsed(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def statements(path: Path) -> tuple[Statement, ...]:
    """The file's top-level statements, without those that would start a game."""
    return _compiled(read_source(path), str(path))


@lru_cache(maxsize=64)
def _compiled(source: str, file: str) -> tuple[Statement, ...]:
    with warnings.catch_warnings(action="ignore"):
        whole = compile(source, file, "exec", dont_inherit=True)
        # Compiled one by one, the statements would forget a `from __future__` among them.
        return tuple(
            Statement(
                compile(ast.Module([node], []), file, "exec", whole.co_flags, dont_inherit=True),
                isinstance(node, _DEFINITIONS),
            )
            for node in _without_games(ast.parse(source, file).body)
        )


def _without_games(body: list[ast.stmt]) -> list[ast.stmt]:
    starters = {"playGame", "runGame"}
    kept = []
    for node in body:
        if starters.isdisjoint(_called(node)):
            kept.append(node)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            starters.add(node.name)
            kept.append(node)
    return kept


def _called(node: ast.stmt) -> set[str]:
    callees = (call.func for call in ast.walk(node) if isinstance(call, ast.Call))
    return {getattr(callee, "id", "") or getattr(callee, "attr", "") for callee in callees}


def new_folder() -> Path:
    return Path(mkdtemp(dir=_root().name))


@cache
def _root() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="hangmind-", ignore_cleanup_errors=True)
