"""Which layout some rows have, and which other one they could have."""

from dataclasses import replace
from itertools import combinations
from statistics import mode

from hangmind.words.cells import Row, is_short, most, nearly_all, script
from hangmind.words.columns import ColumnCells, chosen_columns, column_cells, find_columns
from hangmind.words.headers import find_header
from hangmind.words.names import is_heading, known_name
from hangmind.words.result import Overrides
from hangmind.words.separators import COMMA, SPACE, WHOLE_LINES, Separator
from hangmind.words.tables import SERIES_MARK, Table

_SHORT_SERIES, _LONG_SERIES = 3, 6  # entries


def lay_out(
    sample: list[Row], separator: Separator, overrides: Overrides, header: Row | None, tabular: bool
) -> tuple[Table, str]:
    """How to read the rows that start with `sample`, and another layout that they allow, if any.

    Their format may declare a `header`.
    """
    asked, chosen, other = overrides.layout, overrides.chosen_columns(), ""
    is_declared = header is not None
    header = header or _header(sample, overrides, tabular)
    table = Table("table" if header else "rows", separator, sample, header)
    if not (asked or chosen):
        table = table.stacked()
    every = column_cells(table.header, table.body)
    if asked and (header or asked not in ("table", "lists")):
        table = replace(table, layout=asked, guesses_headings=False)
    elif not (chosen or is_declared or table.repeats_after):
        layout, other = _under_header(header, every) if header else _without_header(table, every)
        table = replace(table, layout=layout)
    if table.layout in ("rows", "table"):
        columns = chosen_columns(chosen, header, sample) if chosen else find_columns(every)
        table = replace(table, columns=columns)
    return table, other


def _header(sample: list[Row], overrides: Overrides, tabular: bool) -> Row | None:
    asked = overrides.layout
    header = find_header(sample, tabular=tabular) if asked in ("", "table", "lists") else None
    if names := {n.casefold() for n in overrides.chosen_columns().values() if not n.isdecimal()}:
        header = next((r for r in sample if names <= set(map(str.casefold, r.cells))), header)
    if asked in ("table", "lists") and not header:
        rows = [row for row in sample if not row.is_comment]
        header = next(iter([row for row in rows if row.is_wide] or rows), None)
    return header


def _under_header(header: Row, every: list[ColumnCells]) -> tuple[str, str]:
    if header.is_wide and all(map(is_heading, header.filled)):  # Week 1, Week 2
        return "lists", ""
    known = [name for name in map(known_name, header.filled) if name and not name.is_loose]
    if 2 * len(known) >= len(header.filled) or any(x.meaning in ("word", "clue") for x in known):
        return "table", ""
    if sum(each.is_filled for each in every) > 2 and _are_words(every) and not _are_forms(every):
        return "lists", "table"
    return "table", "lists" if _are_words(every) else ""


def _without_header(table: Table, every: list[ColumnCells]) -> tuple[str, str]:
    separator, wide = table.separator, [row for row in table.body if row.is_wide]
    if not wide:
        return "lines" if separator is WHOLE_LINES else "rows", ""
    if separator is SPACE:
        return "grid", "lines"
    if not separator.delimiter and separator.width == 2:
        series = mode(map(_series, wide))
        # Many lines with a short series each are words with their synonyms.
        if series >= max(_SHORT_SERIES, min(_LONG_SERIES, len(wide))):
            return "categories", "rows"
        return "rows", "categories" if series >= _SHORT_SERIES else ""
    usual = mode(len(row.filled) for row in wide)
    if (
        len(wide) == 1
        and all(each.is_text for each in every)
        and most(map(is_short, wide[0].filled))
    ):
        return ("grid", "rows") if usual > 2 or " " not in wide[0].cells[-1] else ("rows", "grid")
    if usual > 2 and _are_words(every):
        is_ragged = not nearly_all(len(row.filled) == usual for row in table.body)
        is_grid = usual > _LONG_SERIES or ((usual > 3 or is_ragged) and not _are_forms(every))
        return ("grid", "rows") if is_grid else ("rows", "grid")
    may_be_sayings = separator.pattern == COMMA.pattern and most(" " in x.cells[0] for x in wide)
    return "rows", "lines" if may_be_sayings else ""


def _are_words(every: list[ColumnCells]) -> bool:
    """Whether the columns hold nothing but short entries in one script."""
    scripts = {mode(map(script, each.cells)) for each in every}
    return len(scripts) == 1 and all(each.is_words for each in every if each.is_filled)


def _are_forms(every: list[ColumnCells]) -> bool:
    """Whether each row is about one word, as in `sing, sang, sung`."""
    pairs = combinations([each for each in every[:_LONG_SERIES] if each.is_filled], 2)
    return any(two.is_form_of(one) for one, two in pairs)


def _series(row: Row) -> int:
    """How many entries stand after the first cell; 0 unless they are short."""
    entries = SERIES_MARK.split(row.cells[1])
    return len(entries) if nearly_all(map(is_short, entries)) else 0
