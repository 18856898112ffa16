"""Likely causes that show in a crash or in the source, rather than in a wrong answer."""

import ast
import builtins
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from hangmind.course.check.model import Check
from hangmind.course.check.results import Finding
from hangmind.strategies.external.kinds import is_java
from hangmind.strategies.external.limits import Failure
from hangmind.strategies.external.source import parsed, read_source

_WHILE_LOOPING = "A collection is changed while a loop runs over it. Build a new one instead."
_ONCE_A_WORD = "A function calls itself without end, or once for each word. Use a loop."
_SIGNS = {
    "UnboundLocalError": "A variable is read before it is set. If it is the module's, the function "
    "must first say `global`.",
    "waited for input": "Only the interactive modules may ask. Code for trying things out belongs "
    'under `if __name__ == "__main__":`.',
    "did not finish": "A loop never ends, or does far more work than it needs to.",
    "printed more": "A loop that prints never ends.",
    "non-printable character": "Code pasted from a web page can hold invisible characters. "
    "Type that line again.",
    "changed size during iteration": _WHILE_LOOPING,
    "ConcurrentModificationException": _WHILE_LOOPING,
    "RecursionError": _ONCE_A_WORD,
    "StackOverflowError": _ONCE_A_WORD,
}
_STILL_TO_DO = re.compile(r"NotImplementedError|UnsupportedOperationException(?=: write)")
_IN_JAVA = {"None": "null", "True": "true", "False": "false", "dict": "Map", "set()": "{}"}
_PYTHON_TERM = re.compile(r"\b(?:None|True|False)\b|(?<=a )dict\b|\bset\(\)")
# These checks fail for reasons of their own, whatever else is wrong with the file.
_SELF_EXPLAINED = ("ties", "random")


def finding_of(failure: Failure) -> Finding:
    hint = next((hint for sign, hint in _SIGNS.items() if sign in failure.reason), "")
    problem = _STILL_TO_DO.sub("still to do", str(failure))
    return Finding(problem, hint=hint, file=failure.file, line=failure.line)


def explained(finding: Finding, path: Path, check: Check) -> Finding:
    """The finding in the terms of the file's language, with a slip that its source shows."""
    if is_java(path):
        return replace(
            finding,
            problem=_in_java(finding.problem),
            expected=_in_java(finding.expected),
            actual=_in_java(finding.actual),
            hint=_in_java(finding.hint),
            calls=tuple(map(_in_java, finding.calls)),
        )
    is_plain = "still to do" in finding.problem or "does not define" in finding.problem
    if is_plain or check.key in _SELF_EXPLAINED:
        return finding
    with suppress(Failure, SyntaxError, ValueError, RecursionError, MemoryError):
        tree = parsed(read_source(path))
        if slip := next(_missing_globals(tree), None) or next(_removals_in_loops(tree), None):
            return replace(finding, hint=f"{slip} {finding.hint}".strip())
    return finding


def _in_java(text: str) -> str:
    return _PYTHON_TERM.sub(lambda term: _IN_JAVA[term[0]], text)


def _missing_globals(tree: ast.Module) -> Iterator[str]:
    """A function that assigns to its own copy of a variable which another function reads."""
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    own = {function: _locals(function) for function in functions}
    shared = {
        node.id
        for function in functions
        for node in ast.walk(function)
        if isinstance(node, ast.Name) and node.id not in own[function]
    }.difference(dir(builtins), (function.name for function in functions))
    for function in functions:
        parameters = {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
        for node in ast.walk(function):
            for target in node.targets if isinstance(node, ast.Assign) else ():
                if (
                    isinstance(target, ast.Name)
                    and target.id in shared & own[function] - parameters
                ):
                    yield (
                        f"Line {target.lineno} sets a `{target.id}` that only {function.name} can "
                        f"see. Start that function with `global {target.id}`."
                    )


def _locals(function: ast.FunctionDef) -> set[str]:
    names, declared = set(), set()
    for node in ast.walk(function):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name):
                names.add(name)
            case ast.Global(listed):
                declared.update(listed)
    return names - declared


def _removals_in_loops(tree: ast.Module) -> Iterator[str]:
    for loop in (node for node in ast.walk(tree) if isinstance(node, ast.For)):
        looped = ast.unparse(loop.iter).removeprefix("enumerate(").removesuffix(")")
        for node in ast.walk(loop):
            match node:
                case ast.Call(ast.Attribute(owner, "remove" | "pop")) | ast.Delete(
                    [ast.Subscript(owner)]
                ) if ast.unparse(owner) == looped:
                    yield (
                        f"Line {node.lineno} removes from `{looped}` while looping over it, which "
                        "skips the next item. Build a new list instead."
                    )
