"""Which layout some rows have, and which other one they could have."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from statistics import mode

from hangmind.words.cells import Row, is_short, most, nearly_all, script, side_by_side
from hangmind.words.columns import (
    ColumnCells,
    chosen_columns,
    column_cells,
    find_columns,
    is_settled,
)
from hangmind.words.headers import find_header
from hangmind.words.markers import unmarked
from hangmind.words.names import is_heading, known_name, names_words
from hangmind.words.result import Overrides
from hangmind.words.separators import LOOSE_COMMA, SPACE, WHOLE_LINES, Separator, series_after_name
from hangmind.words.tables import Table

_SHORT_SERIES, _LONG_SERIES = 3, 6  # entries
_MOST_FORMS = 6  # of one word, in a row with no header

_Layouts = tuple[str, str]
"""The one to take, and another that would fit, if any."""


def lay_out(
    sample: list[Row], separator: Separator, overrides: Overrides, header: Row | None, tabular: bool
) -> Table:
    """How to read the rows that start with `sample`. Their format may declare a `header`."""
    asked, chosen, is_declared = overrides.layout, overrides.chosen_columns(), header is not None
    table = Table(separator, sample, header or _header(sample, separator, overrides, tabular))
    if asked in ("", "rows", "table") and not chosen and not is_declared:
        table = _stacked(table)
    header, every = table.header, column_cells(table.header, table.body)
    layout, other = "table" if header else "rows", ""
    if asked and (header or asked not in ("table", "lists")):
        layout = asked
    elif not (chosen or is_declared or table.repeats_after):
        layout, other = _under_header(header, every) if header else _without_header(table, every)
    columns = {}
    if layout in ("rows", "table"):
        columns = chosen_columns(chosen, header, sample) if chosen else find_columns(every)
    return replace(
        table,
        layout=layout,
        other_layout=other,
        is_guessed=not asked,
        columns=columns,
        is_settled=bool(chosen) or not columns or is_settled(columns, every),
    )


def _stacked(table: Table) -> Table:
    """Tables side by side as one. They repeat their header, or their columns after an empty one."""
    header = table.header
    kinds: Sequence[object] = header.cells if header else []
    if not header and (every := column_cells(None, table.body)):
        found = {x.index: (x.is_text, x.is_sentences, x.is_labels) for x in every}
        kinds = [found.get(index, "") for index in range(max(found) + 1)]
    for width in range(1, (len(kinds) + 1) // 2 + 1):
        is_divided = header or (width > 2 and not kinds[width - 1])
        if is_divided and kinds[width:] and kinds[width:] == kinds[:-width]:
            header = header and Row.of(header.line, header.cells[:width])
            return Table(table.separator, [*side_by_side(table.sample, width)], header, width)
    return table


def _header(
    sample: list[Row], separator: Separator, overrides: Overrides, tabular: bool
) -> Row | None:
    asked, header = overrides.layout, None
    if asked in ("", "table", "lists"):
        header = find_header(sample, tabular=tabular, is_typed=not separator.delimiter)
    if names := {n.casefold() for n in overrides.chosen_columns().values() if not n.isdecimal()}:
        header = next((r for r in sample if names <= set(map(str.casefold, r.cells))), header)
    if asked in ("table", "lists") and not header:
        rows = [row for row in sample if not row.is_comment]
        header = next(iter([row for row in rows if row.is_wide] or rows), None)
    return header


def _under_header(header: Row, every: list[ColumnCells]) -> _Layouts:
    if header.is_wide and all(map(is_heading, header.filled)):  # Week 1, Week 2
        return "lists", ""
    known = [name for name in map(known_name, header.filled) if name and not name.is_loose]
    meanings = {name.meaning for name in known}
    if 2 * len(known) >= len(header.filled) or meanings & {"word", "clue"}:
        may_be_entry = len(meanings) == 1 and len(header.filled) == 2  # `word,palabra`
        return "table", "rows" if may_be_entry and header.text.islower() else ""
    if sum(each.is_filled for each in every) > 2 and _are_words(every) and not _are_forms(every):
        return "lists", "table"
    return "table", "lists" if _are_words(every) else ""


def _without_header(table: Table, every: list[ColumnCells]) -> _Layouts:
    separator, wide = table.separator, [row for row in table.body if row.is_wide]
    if not wide:
        may_be_header = any(x.text.islower() and names_words(x.text) for x in table.body[:1])
        return "lines" if separator is WHOLE_LINES else "rows", "table" if may_be_header else ""
    usual, names = mode(len(row.filled) for row in wide), [unmarked(row.cells[0]) for row in wide]
    series = mode(map(_series, wide))
    if series > 1 and most(map(is_heading, names)) and len(set(names)) == len(names):
        return "categories", ""  # Week 1: cat, dog
    if usual == 2 and not separator.delimiter and series >= _SHORT_SERIES:
        # Many lines with a short series each are words with their synonyms.
        is_named = most(x[:1].isupper() for x in names) and most(x.cells[1].islower() for x in wide)
        is_likely = series >= _LONG_SERIES or is_named or len(wide) <= _SHORT_SERIES
        return ("categories", "rows") if is_likely else ("rows", "categories")
    if separator is SPACE and usual > 2:
        return "grid", "lines"
    if separator.delimiter and len(wide) == 1 and _is_series(wide[0], every):
        return "grid", "rows"
    if (separator.delimiter or separator.name == "spaces") and usual > 2 and _are_words(every):
        is_grid = usual > _MOST_FORMS or not _are_forms(every)
        return ("grid", "rows") if is_grid else ("rows", "grid")
    may_be_sayings = separator.pattern == LOOSE_COMMA.pattern and most(" " in x for x in names)
    return "rows", "lines" if may_be_sayings else ""


def _is_series(row: Row, every: list[ColumnCells]) -> bool:
    """`cat, dog`, but not `cat, it purrs`."""
    is_pair = len(row.filled) == 2 and " " in row.cells[-1]
    return all(each.is_text for each in every) and most(map(is_short, row.filled)) and not is_pair


def _are_words(every: list[ColumnCells]) -> bool:
    """Whether the columns hold nothing but short entries in one script."""
    scripts = {mode(map(script, each.cells)) for each in every}
    return len(scripts) == 1 and all(each.is_words for each in every if each.is_filled)


def _are_forms(every: list[ColumnCells]) -> bool:
    """Whether each row is about one word, as in `sing, sang, sung`."""
    pairs = combinations([each for each in every[:_MOST_FORMS] if each.is_filled], 2)
    return any(two.is_form_of(one) for one, two in pairs)


def _series(row: Row) -> int:
    """How many entries stand after the first cell; 0 unless they are short."""
    entries = series_after_name(row)
    return len(entries) if nearly_all(map(is_short, entries)) else 0
