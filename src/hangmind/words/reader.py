"""Reading plain text and tables by the manual's rules, and saying what those chose."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from hangmind.game.text import tr
from hangmind.words.builder import WordListBuilder
from hangmind.words.cards import card_rows, unfolded
from hangmind.words.cells import SAMPLE, Row, is_ignored
from hangmind.words.entries import EntryReader
from hangmind.words.explaining import explain
from hangmind.words.layouts import lay_out
from hangmind.words.separators import (
    CELLS,
    WHOLE_LINES,
    WITHIN_CELLS,
    Separator,
    find_separator,
    named_separator,
)
from hangmind.words.tables import Table

_LONGEST_LOOK = 2_000  # characters of a line or a cell
_WIDEST_LOOK = 200  # cells of a row


def read_lines(
    lines: list[str],
    into: WordListBuilder,
    *,
    tabular: bool = False,
    separator: str = "",
    among: Sequence[Separator] = (),
) -> None:
    """Read plain text. Its format may name the `separator`, or the few that it must be `among`."""
    overrides, longest = into.overrides, max(lines, key=len, default="")
    into.limits.check_lines(max(map(longest.count, ",;\t" if lines[1:2] else ",;\t ")))
    separator = overrides.separator or separator
    if len(lines) == 1 and not separator and overrides.layout not in ("lines", "grid"):
        lines = unfolded(lines[0])
    filled = (n for n, line in enumerate(lines, 1) if not is_ignored(line.strip()))
    end = max(islice(filled, SAMPLE), default=0)
    top = [line[:_LONGEST_LOOK] for line in lines[:end]]
    may_be_cards = separator == "newline" or not (separator or among)
    if (
        may_be_cards
        and overrides.layout != "lines"
        and (cards := card_rows(lines, top, is_asked=bool(separator)))
    ):
        if not separator:
            into.choice(tr("Each word has its clue on the line under it."))
            into.offer("lines")
        _read_cells(cards, into)
        return
    if overrides.layout == "lines":
        cut = WHOLE_LINES
    else:
        cut = named_separator(separator, top) if separator else find_separator(top, among)
    if not (sample := _shortened(cut.split(top))):
        return
    table = lay_out(sample, cut, overrides, None, tabular)
    if cut is WHOLE_LINES and not (table.headings.may_be_one_word or into.line_categories):
        _read(table, _rows_not_added_in_bulk(lines, end, into), into)
    else:
        _read(table, cut.split(lines), into)


def read_rows(rows: Iterable[Row], into: WordListBuilder, header: Row | None = None) -> None:
    """Read cells that are already apart, under a `header` if their format declares one."""
    rows = iter(rows)
    first = list(islice(rows, SAMPLE))
    if first and not (header or first[0].is_data) and _are_lines(first):
        read_lines(_as_lines(chain(first, rows)), into, tabular=True, among=WITHIN_CELLS)
    else:
        _read_cells(chain(first, rows), into, header)


def _read_cells(rows: Iterator[Row], into: WordListBuilder, header: Row | None = None) -> None:
    first = list(islice(rows, SAMPLE))
    if sample := _shortened(first):
        _read(
            lay_out(sample, CELLS, into.overrides, header, tabular=True), chain(first, rows), into
        )


def _read(table: Table, rows: Iterable[Row], into: WordListBuilder) -> None:
    explain(table, into)
    EntryReader(table, into).read(rows)


def _are_lines(rows: list[Row]) -> bool:
    """Whether cells stand for lines: there is one column, or each holds `word: clue`."""
    if all(len(row.cells) == 1 for row in rows):
        return True
    return all(":" in cell or " - " in cell for row in rows for cell in row.filled)


def _as_lines(rows: Iterable[Row]) -> list[str]:
    lines: list[str] = []
    for row in rows:
        lines += [""] * (row.line - len(lines) - 1)
        lines += [cell.replace("\n", " ") for cell in row.filled]
    return lines


def _shortened(rows: Iterable[Row]) -> list[Row]:
    short = (
        Row.of(line, (cell[:_LONGEST_LOOK] for cell in cells[:_WIDEST_LOOK]), is_data=is_data)
        for line, cells, is_data in rows
    )
    return [row for row in islice(short, SAMPLE) if row.cells]


def _rows_not_added_in_bulk(lines: list[str], start: int, into: WordListBuilder) -> Iterator[Row]:
    """The rows of whole lines, but for the plain words from `start` on, which go in in bulk."""
    yield from WHOLE_LINES.split(lines[:start])
    for index in into.add_plain(lines, start):
        yield from WHOLE_LINES.rows(index + 1, lines[index])
