"""A student's file, however it was saved, as code that can run."""

import ast
import os
import warnings
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from hangmind.game.errors import WordListError
from hangmind.strategies.external.limits import Failure, FailureKind
from hangmind.words.decoding import decode

LARGEST_FILE = 5 * 2**20

UNPARSABLE = Failure, SyntaxError, ValueError, RecursionError, MemoryError
"""What reading and parsing a student's file may raise."""

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class Statement(NamedTuple):
    code: CodeType
    defines: bool
    """Is it a `def`, a `class` or an import?"""


def read_source(path: Path) -> str:
    try:
        with path.open("rb") as file:
            # Asking for the most that is allowed would cost more than loading the file does.
            size = os.fstat(file.fileno()).st_size or LARGEST_FILE
            content = file.read(min(size, LARGEST_FILE) + 1)
    except OSError as error:
        raise Failure(
            FailureKind.CRASH, f"it cannot be read: {error.strerror}", str(path)
        ) from error
    if len(content) > LARGEST_FILE:
        raise Failure(
            FailureKind.SYNTAX, f"it is over the limit of {LARGEST_FILE >> 20} MB", str(path)
        )
    if (text := _decoded(content)) is None:
        raise Failure(
            FailureKind.SYNTAX, "it is not plain text; save it from a code editor", str(path)
        )
    return text


@lru_cache(maxsize=16)
def _decoded(content: bytes) -> str | None:
    try:
        text = decode(content)
    except WordListError:
        return None
    if "\0" in text or text.startswith("{\\rtf"):
        return None
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\N{ZERO WIDTH NO-BREAK SPACE}")


def missing(path: Path, name: str, defined: Iterable[str], parameters: str = "") -> Failure:
    """The file lacks a function. It is told if one of the `defined` names looks like a slip."""
    from difflib import get_close_matches

    reason = f"it does not define {name}{parameters}."
    spellings = {other.lower(): other for other in sorted(defined) if other != name}
    if near := get_close_matches(name.lower(), spellings, n=1, cutoff=0.8):
        reason += f" It has {spellings[near[0]]}, but the name must match exactly."
    return Failure(FailureKind.MISSING, reason, str(path))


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
