"""Rows whose layout is settled, and the entries in them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from hangmind.game.text import tr
from hangmind.words.cells import SPREADSHEET_ERRORS, Row, is_short, most, side_by_side
from hangmind.words.columns import Columns
from hangmind.words.headers import Headings
from hangmind.words.markers import is_marked, unmarked, without_footnote, without_remarks
from hangmind.words.numbers import decimal_mark, parse_weight
from hangmind.words.result import Skipped
from hangmind.words.separators import CELLS, QUOTED, Separator
from hangmind.words.spelling import quoted

SERIES_MARK = re.compile(r"[,;、،，；](?!\d)| / ")

_TOTALS = ("total", "totals", "sum", "summe", "totale", "totaal", "итого")
_ANY_SEPARATOR = re.compile(r"\t|[,;](?=[^\s\d])|: | [-–—] ")
# `star: it shines`, but not `Star Wars: A New Hope`.
_STRAY_CLUE = re.compile(r"(\S+(?: \S+){0,2}?)(?: *\t\s*|(?: ?: | [-–—] )(?![A-Z\d]))(.+)")
_TIGHT_SEPARATOR = re.compile(r"(?<=[^\W\d])[,;](?=[^\W\d])")


class Entry(NamedTuple):
    line: int
    word: str
    clue: str = ""
    category: str = ""
    weight: float | None = None


class Heading(Skipped):
    """A line that is no entry, and was never meant as one."""


@dataclass(frozen=True)
class Table:
    layout: str
    separator: Separator
    sample: list[Row]
    """The first rows, as the separator cuts them."""
    header: Row | None = None
    columns: Columns = field(default_factory=dict)
    """Empty but in the layouts `rows` and `table`."""
    repeats_after: int = 0
    """If tables stand side by side, how many columns apart."""
    guesses_headings: bool = True

    def stacked(self) -> "Table":
        """If the header repeats, the tables that stand side by side under it, as one."""
        names = self.header.cells if self.header else []
        width = next((n for n in range(1, len(names)) if names[n:] == names[:-n]), 0)
        if not self.header or not 0 < width <= (len(names) + 1) / 2:
            return self
        header, sample = (
            Row.of(self.header.line, names[:width]),
            [*side_by_side(self.sample, width)],
        )
        return replace(self, header=header, sample=sample, repeats_after=width)

    @cached_property
    def body(self) -> list[Row]:
        top = self.header.line if self.header else 0
        return [row for row in self.sample if row.line > top and not row.is_comment]

    @cached_property
    def title(self) -> Row | None:
        """A first line that stands alone above the header."""
        first, header = self.sample[0], self.header
        is_above = header is not None and first.line < header.line
        return first if is_above and not first.is_wide and not first.is_comment else None

    @cached_property
    def headings(self) -> Headings:
        return Headings(self.body, guess=self.guesses_headings)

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
    def _has_short_words(self) -> bool:
        return most(is_short(row.cell(self.columns["word"])) for row in self.body if row.is_wide)

    @cached_property
    def _last_column(self) -> int:
        """The one that takes any cells beyond it: separators that nobody quoted."""
        if self.header and self.header.is_wide:
            return len(self.header.cells) - 1
        return max(self.separator.width - 1, *self.columns.values())

    def entries(self, rows: Iterable[Row]) -> Iterator[Entry | Skipped]:
        header, headings, previous, section = self.header, self.headings, 0, ""
        for row in side_by_side(rows, self.repeats_after) if self.repeats_after else rows:
            if header and row.line <= header.line:
                if row.line < header.line and not row.is_comment and row != self.title:
                    yield Heading(row.line, row.text, tr("it stands above the header"))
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
        if self.layout == "lines" and self.guesses_headings:
            yield self._entry_in_line(row, section)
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
        if QUOTED.fullmatch(word):
            return word.replace('""', '"')
        is_verbatim = self.layout == "lines" and not self.guesses_headings
        return word if is_verbatim else without_remarks(word)

    def _entry_in_line(self, row: Row, section: str) -> Entry | Skipped:
        """In a list of whole lines, a few may still have a clue."""
        text = unmarked(row.text, doubtful=self._all_marked)
        if not QUOTED.fullmatch(text):
            if cut := _STRAY_CLUE.fullmatch(text):
                return Entry(row.line, self._word(cut[1]), cut[2], section)
            if _TIGHT_SEPARATOR.search(text):
                return Skipped(row.line, row.text, tr("it is not laid out like the other lines"))
        return Entry(row.line, self._word(row.text), category=section)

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
        last, delimiter = self._last_column, self.separator.delimiter
        if columns.get("clue") == last and delimiter != "\t":
            clue = f"{delimiter} ".join(filter(None, row.cells[last:]))
        return Entry(row.line, word, clue, row.cell(columns.get("category")) or section, weight)

    def _fault(self, row: Row, word: str, clue: str) -> str | None:
        if not word:
            return tr("its word is missing")
        if word in SPREADSHEET_ERRORS:
            return tr("it is a spreadsheet's error")
        if not clue and word.lower() in _TOTALS and {"clue", "weight"} <= self.columns.keys():
            return tr("it looks like a row of totals")
        if len(row.cells) == 1 and "clue" in self.columns and self.separator is not CELLS:
            is_remark = self._has_short_words and not is_short(word)
            if is_remark or _ANY_SEPARATOR.search(word):
                return tr("it is not laid out like the other lines")
        # A comma may have cut a word or a number in two.
        last = self._last_column
        spills = self.separator.name == "," and any(
            map(str.isalnum, "".join(row.cells[last + 1 :]))
        )
        if spills and last in self.columns.values() and last != self.columns.get("clue"):
            return tr("it has more cells than the table has columns")
        return None
