"""Taking the entries out of a table's rows."""

import re
from collections.abc import Iterable, Iterator
from math import isclose

from hangmind.game.text import tr, translatable
from hangmind.words.builder import WordListBuilder
from hangmind.words.cells import SPREADSHEET_ERRORS, Row, is_short, most, side_by_side
from hangmind.words.markers import is_marked, unmarked, without_footnote, without_remarks
from hangmind.words.numbers import parse_weight
from hangmind.words.separators import (
    ANY_SEPARATOR,
    CELLS,
    QUOTED,
    STRAY_CLUE,
    TIGHT,
    series_after_name,
)
from hangmind.words.spelling import quoted
from hangmind.words.tables import Table

_TOTALS = ("total", "totals", "sum", "summe", "totale", "totaal", "итого")
_UNLIKE = translatable("it is not laid out like the other lines")
_LAST_OF_SERIES = re.compile(r"(?:^|(?<=\w) )and (?=\S+$)|^and ")


class EntryReader:
    def __init__(self, table: Table, into: WordListBuilder) -> None:
        self._table, self._into = table, into
        self._section = ""
        self._total_weight = 0.0
        rest, word = table.body[1:], table.columns.get("word")
        self._all_marked = len(rest) > 1 and all(is_marked(x.cells[0], doubtful=True) for x in rest)
        self._has_short_words = most(is_short(row.cell(word)) for row in table.body if row.is_wide)

    def read(self, rows: Iterable[Row]) -> None:
        table = self._table
        if table.repeats_after:
            rows = side_by_side(rows, table.repeats_after)
        for row, is_heading in table.headings.mark(self._under_header(rows)):
            if is_heading:
                self._skip(row, tr("it looks like a title or a heading"), is_entry=False)
                self._section = row.text.strip(":[]=-*~ ") if table.headings.has_sections else ""
            elif table.columns:
                self._read_columns(row)
            elif table.layout == "lines":
                self._read_line(row)
            else:
                self._read_cells(row)

    def _under_header(self, rows: Iterable[Row]) -> Iterator[Row]:
        top = self._table.header_line
        for row in rows:
            if row.line > top and not self._is_ignored(row):
                yield row
            elif row.line < top and not row.is_comment and row != self._table.title:
                self._skip(row, tr("it stands above the header"), is_entry=False)

    def _skip(self, row: Row, reason: str, *, is_entry: bool = True) -> None:
        columns = self._table.columns or {"word": 0, "clue": 1}
        cut = row if row.is_wide else row._replace(cells=ANY_SEPARATOR.split(row.text, maxsplit=1))
        entry = unmarked(cut.cell(columns["word"])), cut.cell(columns.get("clue"))
        self._into.skip(row.line, row.text, reason, is_entry=is_entry, entry=entry)

    def _is_ignored(self, row: Row) -> bool:
        header, columns = self._table.header, self._table.columns
        if header and header.is_wide and row.cells == header.cells:  # two files, end to end
            return True
        if len(row.cells) == 1 and row.cells[0].isdecimal() and columns.get("word"):
            return True  # numbered in advance, and never filled in
        # A full row is data if its `#` opens a clue: `# of legs on a spider,eight`.
        opens_a_label = 0 in (columns.get("clue"), columns.get("category"))
        is_full = header is not None and len(row.cells) >= len(header.cells)
        return row.is_comment and not (opens_a_label and is_full)

    def _word(self, cell: str) -> str:
        word = without_footnote(unmarked(cell, doubtful=self._all_marked))
        if QUOTED.fullmatch(word):
            return word.replace('""', '"')
        is_verbatim = self._table.layout == "lines" and not self._table.is_guessed
        return word if is_verbatim else without_remarks(word)

    def _read_line(self, row: Row) -> None:
        """In a list of whole lines, a few may still have a clue."""
        text = unmarked(row.text)
        may_be_cut = self._table.is_guessed and not QUOTED.fullmatch(text)
        if may_be_cut and (cut := STRAY_CLUE.fullmatch(text)):
            self._into.choice(tr("Some lines are read as a word and its clue."))
            self._into.add(row.line, self._word(cut[1]), cut[2], self._section)
        elif may_be_cut and TIGHT.search(text):
            self._skip(row, tr(_UNLIKE))
        else:
            self._into.add(row.line, self._word(row.text), category=self._section)

    def _read_cells(self, row: Row) -> None:
        table, cells, category = self._table, row.cells, self._section
        if table.layout == "categories" and row.is_wide:
            category, cells = self._word(cells[0]), series_after_name(row)
        if len(cells) > 1 and not table.header:  # a series may end as a sentence does
            cells = [*cells[:-1], *_LAST_OF_SERIES.split(cells[-1].strip().removesuffix("."))]
        for column, cell in enumerate(cells):
            if cell := cell.strip():
                named = (
                    table.header.cell(column) if table.header and table.layout == "lists" else ""
                )
                self._into.add(row.line, self._word(cell), category=named or category)

    def _read_columns(self, row: Row) -> None:
        table, columns = self._table, self._table.columns
        word, clue = self._word(row.cell(columns["word"])), row.cell(columns.get("clue"))
        written = row.cell(columns.get("weight"))
        weight = parse_weight(written, table.decimal_mark) if written else None
        if written and weight is None:
            reason = tr("its weight, {text}, is not a number from 0 up", text=quoted(written))
            self._skip(row, reason)
        elif word.lower() in _TOTALS and weight and isclose(weight, self._total_weight):
            self._skip(row, tr("it looks like a row of totals"))
        elif fault := self._fault(row, word):
            self._skip(row, fault)
        else:
            last, delimiter = table.last_column, table.separator.delimiter
            if columns.get("clue") == last and delimiter != "\t":
                clue = f"{delimiter} ".join(filter(None, row.cells[last:]))
            category = row.cell(columns.get("category")) or self._section
            self._into.add(row.line, word, clue, category, weight)
            self._total_weight += weight or 0

    def _fault(self, row: Row, word: str) -> str | None:
        table, last = self._table, self._table.last_column
        if not word:
            return tr("its word is missing")
        if word in SPREADSHEET_ERRORS:
            return tr("it is a spreadsheet's error")
        is_uncut = len(row.cells) == 1 and "clue" in table.columns and table.separator is not CELLS
        is_remark = self._has_short_words and not is_short(word)
        if is_uncut and (is_remark or ANY_SEPARATOR.search(word)):
            return tr(_UNLIKE)
        # A comma may have cut a cell in two. A tick after the last one is a piece of none.
        beyond = "".join(row.cells[last + 1 :]) if table.separator.name == "," else ""
        is_used = last in table.columns.values() and last != table.columns.get("clue")
        if is_used and any(map(str.isalnum, beyond)):
            return tr("it has more cells than the table has columns")
        return None
