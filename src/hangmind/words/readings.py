"""One whole way to understand some rows, and the entries that it finds in them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from hangmind.game.text import tr
from hangmind.words.builder import quoted
from hangmind.words.cells import SPREADSHEET_ERRORS, Row, decimal_mark, parse_weight
from hangmind.words.columns import Columns
from hangmind.words.cutting import QUOTED
from hangmind.words.headers import Headings
from hangmind.words.markers import is_marked, unmarked, without_footnote, without_remarks
from hangmind.words.result import Skipped
from hangmind.words.separators import Separator

SERIES_MARK = re.compile(r"[,;、،](?!\d)| / ")

_TOTALS = ("total", "totals", "sum", "summe", "totale", "totaal", "итого")


class Entry(NamedTuple):
    line: int
    word: str
    clue: str = ""
    category: str = ""
    weight: float | None = None


class Heading(Skipped):
    """A line that is no entry, and was never meant as one."""


class AboveHeader(Heading):
    pass


@dataclass(frozen=True)
class Reading:
    layout: str
    separator: Separator
    sample: list[Row]
    """The first rows, as the separator cuts them."""
    header: Row | None = None
    columns: Columns = field(default_factory=dict)
    """Empty but in the layouts `rows` and `table`."""
    prior: float = 0
    """What it costs for each row before the cells are looked at."""
    guesses_headings: bool = True

    @property
    def is_swapped(self) -> bool:
        """Whether it guesses that the clues stand before the words."""
        return (
            self.prior > 0
            and "clue" in self.columns
            and self.columns["clue"] < self.columns["word"]
        )

    @cached_property
    def body(self) -> list[Row]:
        return below(self.header, self.sample)

    @cached_property
    def headings(self) -> Headings:
        return Headings(self.body, self.columns.get("word", 0), guess=self.guesses_headings)

    @cached_property
    def weights(self) -> list[str]:
        return [cell for row in self.body if (cell := row.cell(self.columns.get("weight")))]

    @cached_property
    def decimal_mark(self) -> str:
        # Spreadsheets separate with semicolons where the comma is the decimal mark.
        return decimal_mark(self.weights) or ("," if self.separator.name == ";" else ".")

    @cached_property
    def _all_marked(self) -> bool:
        rest = self.body[1:]
        return len(rest) > 1 and all(is_marked(row.cells[0], doubtful=True) for row in rest)

    @cached_property
    def _last_column(self) -> int:
        """The one that takes any cells beyond it: separators that nobody quoted."""
        if self.header and self.header.is_wide:
            return len(self.header.cells) - 1
        usual = sorted(len(row.cells) for row in self.body)[len(self.body) // 2 :] or [1]
        return max(usual[0] - 1, *self.columns.values())

    def entries(self, rows: Iterable[Row]) -> Iterator[Entry | Skipped]:
        header, headings, previous, section = self.header, self.headings, 0, ""
        for row in rows:
            if header and row.line <= header.line:
                if row.line < header.line and not row.is_comment:
                    yield AboveHeader(row.line, row.text, tr("it stands above the header"))
            elif self._is_ignored(row):
                continue
            elif headings.holds(row, previous):
                yield Heading(row.line, row.text, tr("it looks like a title or a heading"))
                section = row.text.strip(":[]=-*~ ") if headings.has_sections else ""
                previous = row.line
            else:
                yield from self._entries_of(row, section)
                previous = row.line

    def _is_ignored(self, row: Row) -> bool:
        header = self.header
        if header and header.is_wide and row.cells == header.cells:  # two files, end to end
            return True
        is_lone_number = len(row.cells) == 1 and row.cells[0].isdecimal()
        if is_lone_number and self.columns and 0 not in self.columns.values():
            return True  # numbered in advance, and never filled in
        # A full row is data if its `#` opens a clue: `# of legs on a spider,eight`.
        opens_a_label = 0 in (self.columns.get("clue"), self.columns.get("category"))
        is_full = header is not None and len(row.cells) >= len(header.cells)
        return row.is_comment and not (opens_a_label and is_full)

    def _entries_of(self, row: Row, section: str) -> Iterator[Entry | Skipped]:
        if self.columns:
            yield self._entry_in_columns(row, section)
            return
        cells = row.cells
        if self.layout == "categories" and row.is_wide:
            section, cells = self._word(cells[0]), SERIES_MARK.split(", ".join(cells[1:]))
        if len(cells) > 1:  # a series may end as a sentence does
            cells = [*cells[:-1], cells[-1].strip().removeprefix("and ").removesuffix(".")]
        for column, cell in enumerate(cells):
            if cell := cell.strip():
                named = self.header.cell(column) if self.header and self.layout == "lists" else ""
                yield Entry(row.line, self._word(cell), category=named or section)

    def _word(self, cell: str) -> str:
        word = without_footnote(unmarked(cell, doubtful=self._all_marked))
        return word.replace('""', '"') if QUOTED.fullmatch(word) else word

    def _entry_in_columns(self, row: Row, section: str) -> Entry | Skipped:
        columns = self.columns
        word, clue = self._word(row.cell(columns["word"])), row.cell(columns.get("clue"))
        written = row.cell(columns.get("weight"))
        weight = parse_weight(written, self.decimal_mark) if written else None
        if written and weight is None:
            reason = tr("its weight, {text}, is not a number from 0 up", text=quoted(written))
            return Skipped(row.line, row.text, reason)
        if fault := self._fault(row, word, clue):
            return Skipped(row.line, row.text, fault)
        if columns.get("clue") == self._last_column:
            between = "-" if self.separator.name == "-" else ", "
            clue = between.join(filter(None, row.cells[self._last_column :]))
        word = without_remarks(word) if clue else word
        return Entry(row.line, word, clue, row.cell(columns.get("category")) or section, weight)

    def _fault(self, row: Row, word: str, clue: str) -> str | None:
        columns, last = self.columns, self._last_column
        if not word:
            return tr("its word is missing")
        if word in SPREADSHEET_ERRORS:
            return tr("it is a spreadsheet's error")
        if not clue and word.lower() in _TOTALS and {"clue", "weight"} <= columns.keys():
            return tr("it looks like a row of totals")
        # A comma may have cut a word or a number in two, but a tick is a piece of neither.
        spills = self.separator.name == "," and any(
            map(str.isalnum, "".join(row.cells[last + 1 :]))
        )
        if spills and last in (columns["word"], columns.get("weight")):
            return tr("it has more cells than the table has columns")
        return None


def below(header: Row | None, rows: list[Row]) -> list[Row]:
    """The rows under the header, if there is one, that are no comments."""
    top = header.line if header else 0
    return [row for row in rows if row.line > top and not row.is_comment]
