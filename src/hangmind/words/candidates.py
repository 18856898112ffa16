"""The readings that are worth weighing, given what the person has said."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from hangmind.words.cells import Row, side_by_side
from hangmind.words.columns import likely_columns, table_width
from hangmind.words.headers import find_header, is_sure, names_languages
from hangmind.words.names import known_name, reads_as_title, role_of
from hangmind.words.readings import Reading, below
from hangmind.words.result import Overrides
from hangmind.words.separators import Separator

# Costs for each row, like those in `costs`.
_LATER_COLUMN = 0.8  # the words usually come first
_SURE_HEADER = -1
_TITLED_COLUMNS = -1.5  # Week 1, Week 2


def likely_readings(
    separator: Separator, sample: list[Row], overrides: Overrides, tabular: bool
) -> Iterator[Reading]:
    """Those of the `sample` that a `separator` has cut, under the header that it seems to have."""
    asked, layouts = overrides.layout, separator.layouts
    header = _header(separator, sample, overrides, tabular)
    if width := _table_width(separator, sample, header, overrides):
        separator, sample = replace(separator, table_width=width), [*side_by_side(sample, width)]
        header = header and next(side_by_side([header], width))
    if asked or overrides.columns:
        layouts = (asked,) if asked else ("rows", "table")
    elif header:
        may_name_lists = header.is_wide and not (is_sure(header) or names_languages(header))
        may_name_lists &= "clue" not in map(role_of, header.filled)
        fitting = ("lines", "table", "lists") if may_name_lists else ("lines", "table")
        layouts = tuple(each for each in layouts if each in fitting)
    yield from readings_in(separator, sample, header, layouts, overrides)


def readings_in(
    separator: Separator,
    sample: list[Row],
    header: Row | None,
    layouts: Iterable[str],
    overrides: Overrides,
) -> Iterator[Reading]:
    """A reading for each of the `layouts` that fits, and each column that could hold the words."""
    for layout in dict.fromkeys(layouts):
        needs_header = layout in ("table", "lists")
        if (needs_header and not header) or (layout == "rows" and header):
            continue
        reading = Reading(layout, separator, sample, header, guesses_headings=not overrides.layout)
        if layout == "lists" and header and all(map(reads_as_title, header.filled)):
            yield replace(reading, prior=_TITLED_COLUMNS)
        elif layout not in ("rows", "table"):
            yield reading
        else:
            prior = _SURE_HEADER if header and header.is_wide and is_sure(header) else 0
            for place, columns in enumerate(likely_columns(header, reading.body)):
                yield replace(reading, columns=columns, prior=prior + _LATER_COLUMN * place)


def _header(
    separator: Separator, sample: list[Row], overrides: Overrides, tabular: bool
) -> Row | None:
    asked = overrides.layout
    header = find_header(sample, tabular=tabular) if asked in ("", "table", "lists") else None
    # `answer: a reply` and `Topic: Space` are written like any word with its clue.
    if header and "categories" in separator.layouts and not all(map(known_name, header.filled)):
        header = None
    if names := {n.casefold() for n in overrides.chosen_columns().values() if not n.isdecimal()}:
        header = next((r for r in sample if names <= set(map(str.casefold, r.cells))), header)
    if asked in ("table", "lists") and not header:
        rows = below(None, sample)
        header = next(chain((row for row in rows if row.is_wide), rows), None)
    return header


def _table_width(
    separator: Separator, sample: list[Row], header: Row | None, overrides: Overrides
) -> int:
    if overrides.layout or "lists" not in separator.layouts:
        return 0
    width = table_width(header, below(header, sample))
    chosen = [int(each[:9]) for each in overrides.chosen_columns().values() if each.isdecimal()]
    return width if max(chosen, default=0) <= width else 0
