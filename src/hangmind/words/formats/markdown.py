"""Markdown: its tables, or else its outline of headings and indented lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from hangmind.game.text import tr
from hangmind.words.builder import WordListBuilder
from hangmind.words.cards import labelled
from hangmind.words.cells import SAMPLE, Row, is_ignored
from hangmind.words.markers import is_marked, unmarked
from hangmind.words.reader import read_lines, read_rows
from hangmind.words.separators import PUNCTUATION

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MARKDOWN_SUFFIXES = (".md", ".markdown")

# A paste has no file name. It shows by a table's rule, a subheading or an item in bold.
_SIGN = re.compile(
    r"""(?=.*\|) [|\s]*+ :?-+:? (?:\s*+\|\s*+:?-+:?)*+ [|\s]*+ $
      | \#{2,6}\ \w | \s*(?:[-*+]|\d+\.)\ \*\*""",
    re.X,
)
_FRONT_MATTER = re.compile(r"\A---\n\w+:.*\n(?:.*\n){0,50}?---$", re.M)
_INLINE_MARKUP = re.compile(r"[*_`[<&\\]")
_LONGEST_MARKUP = 5_000  # characters of a line
_DEEPEST = 20
_ABOVE_ALL = -7  # the depth from which the six levels of heading count
_MOST_REMARKS = 4  # lines about one word, or twice as many if they have labels


@dataclass
class _Line:
    number: int
    text: str
    depth: int
    """Below 0 for a heading, by its level. For any other line, its indentation."""
    children: list["_Line"] = field(default_factory=list)

    @property
    def is_heading(self) -> bool:
        return self.depth < 0


_Table = tuple[str, list[Row]]
"""The heading above it, and its rows from the header on."""


def without_front_matter(text: str) -> str:
    """`text` with blank lines for the YAML that a site generator wants at its top."""
    return _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)


def read_markdown(lines: list[str], suffix: str, into: WordListBuilder) -> bool:
    """Read `lines` if they are Markdown; else False."""
    if suffix not in MARKDOWN_SUFFIXES and not any(map(_SIGN.match, lines[:SAMPLE])):
        return False
    if sum(map(len, lines)) > into.limits.code:
        return False
    outside, tables = _blocks(lines, into)
    cells = sum(len(row.cells) for _, rows in tables for row in rows)
    if cells > sum(is_marked(line.text) for line in outside):
        _read_tables(tables, outside, into)
    else:
        _read_outline(outside, tables, into)
    return True


@cache
def _parsers() -> tuple["MarkdownIt", "MarkdownIt"]:
    """For blocks, and for the text in them. People indent lists more loosely than Markdown asks."""
    from markdown_it import MarkdownIt

    blocks = ["fence", "heading", "html_block", "reference", "table"]
    return MarkdownIt("zero", {"html": True}).enable(blocks), MarkdownIt()


def _plain(text: str) -> str:
    if len(text) > _LONGEST_MARKUP or not _INLINE_MARKUP.search(text):
        return text.strip()
    pieces = (
        " " * token.content.startswith("<br") if token.type == "html_inline" else token.content
        for token in _parsers()[1].parseInline(text)[0].children or ()
        if token.type != "image"
    )
    return "".join(pieces).strip()


def _blocks(lines: list[str], into: WordListBuilder) -> tuple[list[_Line], list[_Table]]:
    """The lines outside tables, and the tables."""
    outside: list[_Line] = []
    tables: list[_Table] = []
    tokens, heading = _parsers()[0].parse("\n".join(lines)), ""
    for index, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type == "heading_open":
            heading = _plain(tokens[index + 1].content)
            outside.append(_Line(start + 1, heading, len(token.markup) + _ABOVE_ALL))
        elif token.type == "table_open":
            tables.append((heading, []))
        elif token.type == "tr_open" and "|" in lines[start]:
            cells = tokens[index : index + 3 * lines[start].count("|") + 3]
            texts = (_plain(x.content) for x in cells if x.type == "inline" and x.map == token.map)
            tables[-1][1].append(Row.of(start + 1, texts))
        elif token.type == "html_block" and not token.content.lstrip().startswith("<!--"):
            into.skip(start + 1, lines[start], tr("it is HTML"))
        elif token.type in ("paragraph_open", "fence", "tr_open"):
            for number, line in enumerate(lines[start:end], start + 1):
                if not is_ignored(line.strip()) and (text := _plain(line)):
                    outside.append(_Line(number, text, _indentation(line)))
    return outside, tables


def _indentation(line: str) -> int:
    """In steps of two spaces, so that a stray one does not nest a line."""
    line = line.expandtabs(4)
    return (len(line) - len(line.lstrip())) // 2


def _read_tables(tables: list[_Table], outside: list[_Line], into: WordListBuilder) -> None:
    for line in outside:
        if not line.is_heading:
            into.skip(line.number, line.text, tr("it is in no table"))
    for heading, (header, *rows) in tables:
        into.category = heading if tables[1:] else ""
        read_rows((row for row in rows if row.cells), into, header if header.cells else None)


def _read_outline(outside: list[_Line], tables: list[_Table], into: WordListBuilder) -> None:
    """Write the outline as plain lines, which are then read like any others."""
    for row in (row for _, rows in tables for row in rows):
        into.skip(row.line, row.text, tr("it is in a table, and the list is not"))
    entries = list(_entries(_outline(outside), "", into))
    is_list = 3 * sum(is_marked(text) for _, text, _ in entries) >= 2 * len(entries)
    lines = [""] * max((line.number for line in outside), default=0)
    categories = {}
    for number, text, category in entries:
        if is_list and not is_marked(text) and text.count(" ") > 2:
            into.skip(number, text, tr("it is text around the list"))
        else:
            lines[number - 1], categories[number] = text, category
    if len(set(categories.values()) - {""}) > 1:
        into.line_categories = categories
    read_lines(lines, into)


def _outline(lines: list[_Line]) -> list[_Line]:
    """The outermost lines, each with those under it as its children."""
    above = [_Line(0, "", _ABOVE_ALL)]
    for line in lines:
        while above[-1].depth >= line.depth or len(above) > _DEEPEST:
            above.pop()
        above[-1].children.append(line)
        above.append(line)
    return above[0].children


def _entries(
    lines: list[_Line], category: str, into: WordListBuilder
) -> Iterator[tuple[int, str, str]]:
    """The number, text and category of each. A line above others is a word or a category."""
    parents = [line for line in lines if line.children]
    is_title = len(parents) == 1 and parents[0].is_heading
    votes = sum(len(line.children) * (1 if _is_defined(line) else -1) for line in parents)
    is_glossary = votes > 0 and not is_title
    if is_glossary:
        into.choice(tr("Each word has its clue on the line under it."))
    for line in lines:
        if line.children and not is_glossary:
            yield from _entries(line.children, unmarked(line.text).removesuffix(":"), into)
        elif line.children:
            yield line.number, _with_clue(line, into), category
        elif is_glossary or not line.is_heading:
            yield line.number, line.text, category


def _is_defined(line: _Line) -> bool:
    """Whether the lines under this one tell of it, rather than being entries of their own."""
    first = line.children[0]
    role, text = labelled(first.text)
    if first.is_heading:
        return False
    if role in ("clue", "other"):
        return len(line.children) <= 2 * _MOST_REMARKS
    word, *clue = PUNCTUATION.cut(text)
    if (clue and word.count(" ") < 3) or (line.is_heading and is_marked(first.text)):
        return False
    return len(line.children) <= (_MOST_REMARKS if text.count(" ") > 1 else 1)


def _with_clue(word: _Line, into: WordListBuilder) -> str:
    """A word and its clue on one line. Whatever else is said of the word is skipped."""
    text, unused = word.text.removesuffix(":"), list(_descendants(word))
    if word.is_heading or not PUNCTUATION.cut(unmarked(text))[1:] or text.endswith(")"):
        clue = next((line for line in unused if labelled(line.text)[0] == "clue"), unused[0])
        text = f"{text}: {labelled(clue.text)[1]}"
        unused.remove(clue)
    for line in unused:
        into.skip(line.number, line.text, tr("it is text around the list"), is_entry=False)
    return text


def _descendants(line: _Line) -> Iterator[_Line]:
    for child in line.children:
        yield child
        yield from _descendants(child)
