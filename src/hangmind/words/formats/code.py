"""The lists of strings in source code. Pygments cuts the code into tokens, and it is never run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from hangmind.game.errors import WordListError
from hangmind.game.text import tr
from hangmind.words.builder import WordListBuilder
from hangmind.words.formats.nested import NestedReader
from hangmind.words.formats.shapes import groups_in
from hangmind.words.reader import read_lines
from hangmind.words.spelling import fault, tidy

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_DEEPEST = 50
_QUOTED = re.compile(r"""\w{0,2}("{3}|'{3}|["'`])(.*)\1""", re.S)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.S)
_CURLY = re.compile(r"“([^“”\"\n]*)”|‘([^‘\",\n]*)’")


@dataclass(frozen=True)
class Text:
    value: str


@dataclass
class Brackets:
    opener: str
    inside: list["Token"] = field(default_factory=list)


Token = str | Text | Brackets
"""A plain string is a name, a number, a sign or a line break."""


def parse(code: str, lexer: str) -> list[Token]:
    stack = [Brackets("")]
    for token in _tokens(code, lexer):
        if isinstance(token, str) and token in _CLOSERS:
            stack[-1].inside.append(opened := Brackets(token))
            stack.append(opened)
            if len(stack) > _DEEPEST:
                raise WordListError(
                    tr("its brackets are nested more than {most} deep.", most=_DEEPEST)
                )
        elif token == _CLOSERS.get(stack[-1].opener):
            stack.pop()
        else:
            stack[-1].inside.append(token)
    # A program may be a fragment, but a list that never ends has lost some of its words.
    if stack[1:] and any(isinstance(token, Text) for token in stack[-1].inside):
        last = code.count("\n") + 1
        raise WordListError(
            tr(
                "it looks like JSON or code, but is broken at or before line {line}. "
                "Look for a missing quote or bracket.",
                line=last,
            )
        )
    return stack[0].inside


def _tokens(code: str, lexer: str) -> Iterator[str | Text]:
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Comment, String, is_token_subtype

    # A fence is Markdown's, and curly quotes are a word processor's.
    code = re.sub(r"^```.*", "", code, flags=re.M)
    if '"' not in code and "'" not in code:
        code = _CURLY.sub(r'"\1\2"', code)
    tokens = get_lexer_by_name(lexer).get_tokens(f"<?php {code}" if lexer == "php" else code)
    for is_string, group in groupby(tokens, lambda token: is_token_subtype(token[0], String)):
        if is_string:
            yield _text("".join(value for _, value in group))
            continue
        for kind, value in group:
            if not is_token_subtype(kind, Comment):
                yield from re.findall(r"\d[\d.]*|\w+|=>|[=!<>]=+|\n|\S", value)


def _text(written: str) -> str | Text:
    quoted = _QUOTED.fullmatch(written)
    return Text(_ESCAPE.sub(_unescaped, quoted[2])) if quoted else written.strip(":") or written


def _unescaped(escape: re.Match[str]) -> str:
    if digits := escape[1] or escape[2]:
        return chr(int(digits, 16))
    return {"n": "\n", "t": "\t", "r": "\n", "\n": ""}.get(escape[3], escape[3])


_LEXERS = {".py": "python", ".rb": "ruby", ".php": "php", ".lua": "lua", ".r": "r"}
# JavaScript's lexer finds the strings, comments and brackets of all of these.
_C_LIKE = ".js .mjs .jsx .ts .tsx .java .kt .scala .cs .c .h .cpp .go .rs .swift .dart"
_LEXERS |= dict.fromkeys(_C_LIKE.split(), "javascript")

_COMMENT = r"(?:\#|//|```)[^\n]*+"
# A bracket alone is not enough: it may start a heading such as [Animals].
_LITERAL = re.compile(
    rf"""(?:\s*+{_COMMENT})*+ \s*+
        (?: [\[{{] [\[({{\s]*+ (?: ["'“‘\#/\]}}] | \w+: ) | \(\s*+["'] )""",
    re.X,
)
_STATEMENT = re.compile(
    rf"""= \s*+ (?:new\ [\w<>\[\]]++\s*+|[\w.]++(?=\())?
            [\[({{] (?:[\[({{\s]|{_COMMENT})*+ (?:["'“‘]|\w++:\s*+["'\[{{])
        | ["'] \s*+ \.split\(
        | ^[ \t]*+ (?: def\ \w+\( | function\ \w+\( | public\ (?:class|static)\b | \#include\ ?<
                     | from\ [\w.]+\ import\ | import\ (?:random$|[\w.*]+;) )""",
    re.X | re.M,
)
_BARE_WORDS = re.compile(r"\[([^][\"'{}\n,]*+,[^][\"{}]*+)\]")
_QUICK_TO_LEX = 50_000  # characters
_SIMPLE_STRING = r""""[^"\\\n]*+"|'[^'\\\n]*+'"""
_FLAT_LIST = re.compile(rf"[^\"']*[\[({{]((?:[\s,]*+(?:{_SIMPLE_STRING}))++)[\s,]*+[\])}}][;\s]*+")

_COLLECTIONS = {"of", "asList", "listOf", "arrayOf", "array", "c", "set", "frozenset", "choice"}
_ADDITIONS = {"add", "Add", "append", "push", "push_back", "put"}
_NOTHING = object()


def read_code(text: str, suffix: str, into: WordListBuilder) -> bool:
    """Read `text` if it is source code, or a list or a mapping as code writes them; else False."""
    if bare := _BARE_WORDS.fullmatch(text):  # as Java prints a list
        read_lines(bare[1].split(","), into)
        return True
    if suffix not in _LEXERS and not (_LITERAL.match(text) or _STATEMENT.search(text[:20_000])):
        return False
    reader = NestedReader(text, into)
    if len(text) > _QUICK_TO_LEX and (flat := _FLAT_LIST.fullmatch(text)):
        reader.read([string[1:-1] for string in re.findall(_SIMPLE_STRING, flat[1])])
    elif len(text) <= into.limits.code:
        tokens = parse(text, _LEXERS.get(suffix) or _guessed_lexer(text))
        variables = list(_wanted(_lists(tokens)).items())
        reader.read_largest(list(groups_in(variables, into.overrides.layout)))
    else:
        raise WordListError(tr("it is too large to read as code. Save it as valid JSON or as CSV."))
    return True


def _guessed_lexer(text: str) -> str:
    return "python" if re.search(r"""(?:^|\s)#(?!include)|\"{3}|'{3}""", text) else "javascript"


def _wanted(found: Iterator[tuple[str, Any]]) -> dict[str, Any]:
    """The lists that hold words, and not drawings, messages or the alphabet, by name."""
    lists: dict[str, Any] = {}
    for name, value in found:
        known = lists.get(name)
        if isinstance(known, dict) and isinstance(value, dict):
            known.update(value)
        elif isinstance(known, list):
            known.extend(value if isinstance(value, list) else [value])
        elif _holds_words(value):
            lists[name] = value
    if not lists:
        raise WordListError(tr("it is source code, with no list of words in it."))
    return lists


def _holds_words(value: object) -> bool:
    texts = [tidy(text[:200]) for text in _strings(value)]
    words = sum(len(text) > 1 and not fault(text) for text in texts)
    return 3 * words > len(texts)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _strings(item)


def _lists(tokens: list[Token], name: str = "") -> Iterator[tuple[str, Any]]:
    """Each list or mapping among `tokens`, with the name that it is given to."""
    for place, token in enumerate(tokens):
        before = tokens[max(0, place - 12) : place]
        last = before[-1] if before and isinstance(before[-1], str) else ""
        if token == "=":
            name = _assigned_name(before)
        elif words := _split(tokens[place : place + 3]):
            yield name, words
        elif isinstance(token, Brackets):
            value = _value(token)
            if last in _ADDITIONS and before[-2:-1] == ["."] and isinstance(value, list) and value:
                yield _assigned_name(before[:-2]), [value] if value[1:] else value
            elif value is not _NOTHING and _is_list(token, before, last):
                yield name, value
            else:  # a keyword argument is no assignment
                inner = [each for each in token.inside if token.opener != "(" or each != "="]
                yield from _lists(inner, name)


def _split(tokens: list[Token]) -> list[str]:
    """The words of `"cat dog".split()`, if the tokens start so."""
    if tokens[1:3] == [".", "split"] and isinstance(tokens[0], Text):
        return re.split(r"[\s,;]+", tokens[0].value.strip())
    return []


def _assigned_name(before: list[Token]) -> str:
    """The name in `words`, `String[] words` or `words: list[str]`."""
    words = [token for token in before if isinstance(token, str)]
    line = words[len(words) - words[::-1].index("\n") :] if "\n" in words else words
    if ":" in line:
        line = line[: len(line) - 1 - line[::-1].index(":")]
    return next((word for word in reversed(line) if word.isidentifier()), "")


def _is_list(brackets: Brackets, before: list[Token], last: str) -> bool:
    """Whether brackets of literals are a list, and not a call's arguments or an index."""
    stands_alone = last in ("=", "+", "return") or all(each == "\n" for each in before)
    if brackets.opener == "(":
        return stands_alone or last in _COLLECTIONS
    return stands_alone or "," in brackets.inside


def _value(brackets: Brackets) -> object:
    """The list or the mapping in `brackets`, if most of what they hold is literal."""
    items: list[list[Token]] = [[]]
    for token in brackets.inside:
        if token == ",":
            items.append([])
        elif token != "\n":
            items[-1].append(token)
    items = [item for item in items if item]
    values, pairs = [], {}
    for item in items:
        if item[1:2] in ([":"], ["=>"], ["="]) and not isinstance(key := item[0], Brackets):
            pairs[key.value if isinstance(key, Text) else key] = (_literals(item[2:]) or [None])[0]
        else:
            values += _literals(item)
    if ";" in brackets.inside or 2 * (len(values) + len(pairs)) <= len(items):
        return _NOTHING
    return pairs if len(pairs) > len(values) else values


def _literals(item: list[Token]) -> list[object]:
    """What stands between two commas. Unlike in Python, a missing comma joins no words."""
    if words := _split(item):
        return [words]
    texts = [token.value for token in item if isinstance(token, Text)]
    if texts and len(texts) + item.count("+") == len(item):
        return ["".join(texts)] if "+" in item else [*texts]
    if item and isinstance(last := item[-1], Brackets) and not texts:  # `new Word("cat", "purrs")`
        return [] if (value := _value(last)) is _NOTHING else [value]
    if len(item) == 1 and isinstance(number := item[0], str) and number[0].isdecimal():
        return [number]
    return []
