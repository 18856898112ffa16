"""Rows of cells, and the three measures that the reader's rules are stated in."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hangmind.game.alphabet import script_of

SAMPLE = 200
"""How many rows or lines the rules look at."""
SPREADSHEET_ERRORS = ("#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!")

_COMMENT_MARKS = ("#", "//", "```")
_TALLEST_CELL = 100  # lines
_SHORT = 3  # words
_WORD = re.compile(r"[\u4e00-\u9fff]|[^\s\u4e00-\u9fff]+")  # Chinese writes no spaces


def most(answers: Iterable[object]) -> bool:
    """Whether more than half are true."""
    truths = list(map(bool, answers))
    return 2 * sum(truths) > len(truths)


def nearly_all(answers: Iterable[object]) -> bool:
    """Whether there are some, and nine in ten are true."""
    truths = list(map(bool, answers))
    return 10 * sum(truths) >= 9 * len(truths) > 0


def word_count(text: str) -> int:
    return len(_WORD.findall(text))


def is_short(text: str) -> bool:
    return word_count(text) <= _SHORT


def script(text: str) -> str:
    """That of the first letter of `text`. The scripts of Japanese count as one."""
    found = script_of(next(filter(str.isalpha, text), " "))
    return "CJK" if found in ("HIRAGANA", "KATAKANA") else found


def style(text: str) -> tuple[str, bool, bool]:
    """Its script, whether it starts with a capital, and whether it goes on in capitals."""
    first = next(filter(str.isalpha, text), "")
    return script(first), first.isupper(), text[1:].isupper()


class Row(NamedTuple):
    line: int
    cells: list[str]
    """Stripped, with no empty ones at the end."""
    is_data: bool = False
    """Whether its format rules out that it is a comment or a heading."""

    @classmethod
    def of(cls, line: int, cells: Iterable[str], *, is_data: bool = False) -> "Row":
        stripped = [cell.strip() for cell in cells]
        while stripped and not stripped[-1]:
            stripped.pop()
        return cls(line, stripped, is_data)

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_wide(self) -> bool:
        return len(self.cells) - self.cells.count("") > 1

    @property
    def text(self) -> str:
        return ", ".join(self.filled)

    @property
    def is_comment(self) -> bool:
        first = self.cells[0]
        if self.is_data or not first.startswith(_COMMENT_MARKS):
            return False
        return not first.startswith(SPREADSHEET_ERRORS) and not first[1:].isdecimal()

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def delimited_rows(lines: list[str], separator: str) -> Iterator[Row]:
    """The rows that hold anything. A stray quote spoils no other line."""
    index = 0
    while index < len(lines):
        cells, height = lines[index].split(separator), 1
        if '"' in lines[index] and len(separator) == 1:
            cells, height = _quoted(lines[index : index + _TALLEST_CELL], separator) or (cells, 1)
        row = Row.of(index + 1, cells)
        if row.cells and not _is_rule(lines[index]):
            yield row
        index += height


def side_by_side(rows: Iterable[Row], width: int) -> Iterator[Row]:
    """A row for each of the tables that stand beside each other, `width` columns apart."""
    for line, cells, _ in rows:
        parts = (Row.of(line, cells[n : n + width]) for n in range(0, len(cells), width))
        yield from (part for part in parts if part.cells)


def is_ignored(line: str) -> bool:
    """Whether a stripped line is blank, a rule, a comment or a Markdown fence."""
    return _is_rule(line) or line.startswith(_COMMENT_MARKS)


def _is_rule(line: str) -> bool:
    """Whether `line` is blank, or only draws a line, as under a title."""
    return not line.strip("|+-=:*~ \t")


def _quoted(lines: list[str], separator: str) -> tuple[list[str], int] | None:
    """The cells of the row that starts these lines, and how many lines it takes."""
    attempts = [(lines, True)] + [(lines[:1], False)] * (lines[0].count('"') % 2 == 0)
    for some, strict in attempts:
        ended = (line.rstrip(" ") + "\n" for line in some)
        try:
            reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=strict)
            return next(reader), reader.line_num
        except (csv.Error, ValueError):
            continue
    return None
