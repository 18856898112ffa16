"""One source gives both the starter and the solved form of a kit's file.

In the source, each part of the solution stands between two comments:

    # BEGIN SOLUTION getGuess
    ...
    # END SOLUTION

In the starter, that part becomes a line that says to write `getGuess`. A part without a name is
a helper, which the starter leaves out.
"""

import re

_PART = re.compile(
    r"""
    (?P<gap>\n+) (?P<indent>\ *) (?P<comment>\#|//) \ BEGIN\ SOLUTION \ ? (?P<name>\w*) \n
    (?P<code>.*?)
    \s* (?P=comment) \ END\ SOLUTION
    """,
    re.VERBOSE | re.DOTALL,
)
_PLACEHOLDERS = {
    "#": 'raise NotImplementedError("write {name} in {file}")',
    "//": 'throw new UnsupportedOperationException("write {name} in {file}");',
}


def solved_form(source: str) -> str:
    return _PART.sub(r"\g<gap>\g<code>", source)


def starter_form(source: str, file: str) -> str:
    def placeholder(part: re.Match[str]) -> str:
        if not part["name"]:
            return ""
        line = _PLACEHOLDERS[part["comment"]].format(name=part["name"], file=file)
        return part["gap"] + part["indent"] + line

    return _PART.sub(placeholder, source)


def solution_parts(source: str) -> list[str]:
    """The code that the solved form has and the starter lacks."""
    return [part["code"] for part in _PART.finditer(source)]
