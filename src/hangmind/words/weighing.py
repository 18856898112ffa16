"""Plain text and tables: weigh the likely readings, and read by the best."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from hangmind.game.text import tr
from hangmind.words.builder import WordListBuilder, fault, tidy
from hangmind.words.candidates import likely_readings, readings_in
from hangmind.words.cells import Row, is_ignored, side_by_side
from hangmind.words.columns import chosen_columns
from hangmind.words.costs import cost
from hangmind.words.cutting import line_rows, unfolded
from hangmind.words.explaining import explain, offer_header, offer_reading
from hangmind.words.headers import doubtful_header
from hangmind.words.readings import AboveHeader, Entry, Reading
from hangmind.words.result import Skipped
from hangmind.words.separators import (
    CELLS,
    PUNCTUATION,
    WHOLE_LINES,
    Separator,
    likely_separators,
    named_separator,
)

SAMPLE = 200
"""How many rows or lines the readings are weighed on."""

_CLOSE = 0.5
"""A second reading is close if it costs less than this more, for each line that they differ on."""
_POOR = 2.5  # for each row: even the best reading is then likely to be wrong
_LONGEST_LOOK = 2_000  # characters of a line or a cell
_WIDEST_LOOK = 200  # cells of a row


class _Weighed(NamedTuple):
    cost: float
    reading: Reading
    words: dict[int, list[str]]
    """Those that can be played, by line."""


def read_lines(
    lines: list[str],
    into: WordListBuilder,
    *,
    tabular: bool = False,
    separators: Callable[[list[str]], list[Separator]] = likely_separators,
) -> None:
    """Read plain text, which its format may show to be `tabular` or to have few `separators`."""
    overrides, longest = into.overrides, max(lines, key=len, default="")
    into.limits.check_lines(max(map(longest.count, ",;\t" if lines[1:2] else ",;\t ")))
    if len(lines) == 1 and not overrides.separator and overrides.layout not in ("lines", "grid"):
        lines = unfolded(lines[0])
    filled = (n for n, line in enumerate(lines, 1) if not is_ignored(line.strip()))
    end = max(islice(filled, SAMPLE), default=0)
    top = lines[:end]
    if all(map(str.isalpha, top)):  # the few lines that say more may come late
        top += islice((line for line in lines[end : 100 * SAMPLE] if not line.isalpha()), 20)
    top = [line[:_LONGEST_LOOK] for line in top]
    if overrides.layout == "lines":
        tried = [WHOLE_LINES]
    elif overrides.separator:
        tried = [named_separator(overrides.separator, top)]
    else:
        tried = separators(top)
    readings: list[Reading] = []
    for separator in tried:
        sample = _shortened(separator.split(top))
        if not readings or any(len(row.cells) > 1 for row in sample):
            readings += likely_readings(separator, sample, overrides, tabular)
    best = _choose(readings, into)
    if best.separator is WHOLE_LINES and not (best.headings.can_be_plain or into.line_categories):
        _read(best, _odd_rows(lines, end, into), into)
    else:
        _read(best, best.separator.split(lines), into)


def read_rows(
    rows: Iterable[Row], into: WordListBuilder, header: Row | None = None, *, pairs: bool = False
) -> None:
    """Read cells that are already apart, under a `header` if their format declares one.

    `pairs` says that the rows are keys and values, and so can be nothing but rows.
    """
    rows = iter(rows)
    first = list(islice(rows, SAMPLE))
    if not first:
        return
    if not (header or first[0].is_data) and _are_lines(first):
        lines = _as_lines(chain(first, rows))
        read_lines(lines, into, tabular=True, separators=lambda _: [WHOLE_LINES, PUNCTUATION])
        return
    sample = _shortened(first)
    if header or pairs:
        readings = list(readings_in(CELLS, sample, header, ("rows", "table"), into.overrides))
    else:
        readings = list(likely_readings(CELLS, sample, into.overrides, tabular=True))
    _read(_choose(readings, into), chain(first, rows), into)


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
    return [row for row in islice(short, 2 * SAMPLE) if row.cells]


def _odd_rows(lines: list[str], start: int, into: WordListBuilder) -> Iterator[Row]:
    """The rows of whole lines, but for the plain words from `start` on, which go in in bulk."""
    yield from WHOLE_LINES.split(lines[:start])
    for index in into.add_plain(lines, start):
        yield from line_rows(index + 1, lines[index])


def _weigh(reading: Reading) -> _Weighed:
    found, words = list(reading.entries(reading.sample)), defaultdict(list)
    for each in found:
        if isinstance(each, Entry) and not fault(word := tidy(each.word)):
            words[each.line].append(word)
    return _Weighed(cost(reading, found), reading, dict(words))


def _choose(readings: list[Reading], into: WordListBuilder) -> Reading:
    overrides = into.overrides
    is_overruled = overrides.layout or overrides.columns
    if is_overruled:
        readings = [each for each in readings if each.separator is not WHOLE_LINES] or readings
    best = readings[0] if readings else Reading("lines", WHOLE_LINES, [])
    if readings[1:]:
        ranked = sorted(map(_weigh, readings), key=lambda each: each.cost)
        best = ranked[0].reading
        if not is_overruled:
            _warn_of_doubts(ranked, into)
    if best.layout == "rows" and not overrides.layout and (header := doubtful_header(best.body)):
        offer_header(header, into)
    if chosen := overrides.chosen_columns():
        best = replace(best, columns=chosen_columns(chosen, best.header, best.sample))
    explain(best, into)
    return best


def _warn_of_doubts(ranked: list[_Weighed], into: WordListBuilder) -> None:
    """Say if even the best reading is poor, and if another that gives other words is close."""
    best, *others = ranked
    if (rows := len(best.reading.sample)) > 4 and best.cost > _POOR * rows:
        into.caution(tr("Much of this does not look like a list of words, so check it."))
    known = set(chain.from_iterable(best.words.values()))
    for other in others:
        lines = sum(best.words.get(n) != other.words.get(n) for n in best.words | other.words)
        # A guess that the clues come first needs to be surer than others.
        margin = _CLOSE * (3 if best.reading.is_swapped and other.reading.columns else 1)
        if lines and other.words and other.cost - best.cost < margin * lines:
            words = list(chain.from_iterable(other.words.values()))
            rival = next(x.reading for x in ranked if x.reading.layout == other.reading.layout)
            offer_reading(other.reading, rival, [w for w in words if w not in known] or words, into)
            return


def _read(reading: Reading, rows: Iterable[Row], into: WordListBuilder) -> None:
    title = reading.sample[0] if reading.sample and not reading.sample[0].is_wide else None
    width = reading.separator.table_width
    for each in reading.entries(side_by_side(rows, width) if width else rows):
        if not isinstance(each, Skipped):
            into.add(*each)
        elif isinstance(each, AboveHeader) and title and each.line == title.line:
            continue  # it is among the notes
        else:
            into.skip(each.line, each.text, each.reason)
