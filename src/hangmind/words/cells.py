"""Rows of cells, and numbers as people write them there: 1.5, 1,5, 1,234, 1 234,5, 12%, 1e-3."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

SPREADSHEET_ERRORS = ("#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!")

_COMMENT_MARKS = ("#", "//", "```")
_TALLEST_CELL = 100  # lines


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


NUMBER = r"\+?(?:\d{1,30}(?:[.,'’]\d{1,30}){0,9}|[.,]\d{1,30})(?:[eE][-+]?\d{1,3})?%?"
_NUMBER = re.compile(NUMBER)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[.,]\d{3})+")
_HEAVIEST = 1e100  # any number of them still add up


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.replace(" ", "")))


def as_cell(number: float) -> str:
    """`number` as text that cannot be misread: three decimals would look like thousands."""
    return re.sub(r"(\.\d{3})$", r"\g<1>0", f"{number:.15g}")


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that a column's numbers prove, which `1,234` alone does not."""
    for cell in filter(is_number, cells):
        marks: list[str] = re.findall("[.,]", cell)
        if len(marks) > 1 and len(set(marks)) == 1:
            return "," if marks[0] == "." else "."
        if len(marks) > 1 or (marks and not _GROUPED.fullmatch(cell)):
            return marks[-1]
    return None


def parse_weight(cell: str, mark: str) -> float | None:
    """The number in `cell`, where `mark` settles what `1,234` means. None if it is no weight."""
    if not cell.isdecimal():
        if not is_number(cell):
            return None
        grouping = "." if (decimal_mark([cell]) or mark) == "," else ","
        cell = re.sub(f"[{grouping} '’%]", "", cell).replace(",", ".")
    try:
        weight = float(cell)
    except ValueError:
        return None
    return weight if weight <= _HEAVIEST else None
