"""Lists written as JSON or as code. They are parsed, never run."""

import json
import re
import warnings
from contextlib import suppress

from hangmind.game.errors import WordListError
from hangmind.words.gathering import Gathering
from hangmind.words.nested import Walk

_OPENING = re.compile(
    r"""(?: \s*+ (?:\#|//|```) [^\n]*+ )*+ \s*+
        (?: [\w$][\w$ .:<>,\[\]]{0,80} = \s*+ )?
        (?= [\[{] | \( \s*+ ["'] )""",
    re.X,
)
_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|[“‘][^,\n]*[”’]"""
_TOKEN = re.compile(rf"({_STRING})|(?:\#|//|```)[^\n]*+|([^\s,;])")
_BARE = re.compile(r"\[([^][\"{}]*,[^][\"{}]*)\]")
_LARGEST_CODE = 1_000_000  # characters; Python's parser takes hundreds of bytes for each


def read_literal(text: str, into: Gathering) -> bool:
    """Read `text` if it is a list or a mapping; False if it is not meant as one."""
    if not (opening := _OPENING.match(text)):
        return False
    code = text[opening.end() :].removesuffix("```").rstrip("; \n")
    if not re.match(r"""[\[({\s]*+(?:["'“‘#/\]}]|[\w$]+:|[^]\n]*,)""", code):
        return False  # a heading such as [Animals]
    # Parsing comes before counting, so refuse what is far too much even for ten fields an entry.
    into.limits.check_entries(code.count(",") // 10)
    Walk(text, into).read(_parse(code, text.count("\n", 0, opening.end())))
    return True


def _parse(code: str, lines_before: int) -> object:
    try:
        return json.loads(code)
    except json.JSONDecodeError as error:
        where = f" at line {error.lineno + lines_before} ({error.msg.lower()})"
    except (ValueError, RecursionError):
        where = ""
    for parser in (_json_lines, _strings, _python, _bare_words):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return parser(code)
    raise WordListError(f"it starts like a JSON or Python list, but breaks off{where}.")


def _json_lines(code: str) -> object:
    return [json.loads(line) for line in code.split("\n") if line.strip()]


def _python(code: str) -> object:
    from ast import literal_eval

    if len(code) > _LARGEST_CODE:
        raise ValueError(code)
    with warnings.catch_warnings(action="ignore"):  # of unknown escapes
        return literal_eval(code)


def _strings(code: str) -> object:
    """A flat list of strings in any language. A forgotten comma joins no words, as in Python."""
    strings, marks = [], ""
    for token in _TOKEN.finditer(code):
        if string := token[1]:
            strings.append(_python(string) if "\\" in string else string[1:-1])
        elif token[2] and len(marks := marks + token[2]) > 2:
            break
    if marks not in ("[]", "()", "{}"):
        raise ValueError(marks)
    return strings


def _bare_words(code: str) -> object:
    """`[cat, dog]`, as Java prints a list."""
    if not (bare := _BARE.fullmatch(code)):
        raise ValueError(code)
    return [word for word in bare[1].split(",") if word.strip()]
