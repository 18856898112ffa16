"""The rows that are about a list and not in it: its header, its title and its section headings."""

from functools import cached_property
from itertools import pairwise
from statistics import median_low, mode

from hangmind.words.cells import Row, is_short, most, nearly_all, script
from hangmind.words.markers import is_marked
from hangmind.words.names import ARTICLES, is_heading, known_name, names_words, role_of
from hangmind.words.numbers import is_number

_DEEPEST_HEADER = 5  # rows with several cells


def find_header(rows: list[Row], *, tabular: bool, is_typed: bool = False) -> Row | None:
    """The row that names the columns. Only what is `tabular` has a header over a lone column.

    In lines that were typed, such as `Hola - Hello`, only names make a header, and not capitals.
    """
    rows = [row for row in rows if not row.is_data]
    wide = [row for row in rows if row.is_wide]
    for row in wide[:_DEEPEST_HEADER]:
        roles = set(map(role_of, row.filled))
        is_remark = row.is_comment and None in roles
        if "word" in roles and roles & {"clue", "category", "weight"} and not is_remark:
            return row
    wide = [row for row in wide if not row.is_comment]
    if wide[1:] and _is_header(wide[0], [] if is_typed else wide[1:]):
        return wide[0]
    is_one_column = not most(sum(not is_number(x) for x in row.filled) > 1 for row in rows)
    if is_one_column and (tabular or most(row.is_wide for row in rows)):
        return next((row for row in rows[:2] if not row.is_wide and names_words(row.text)), None)
    return None


def _is_header(row: Row, below: list[Row]) -> bool:
    """Whether half of its cells are known names, or most look like names."""
    weeks = list(map(is_heading, row.filled))
    if any(weeks) or is_heading(row.text) or is_marked(row.cells[0]):
        return all(weeks) and bool(
            below
        )  # `Week 1,Week 2`, but not a title such as `Words - Week 1`
    known = likely = unfit = 0
    for column, cell in enumerate(row.cells):
        name = known_name(cell)
        under = [text for other in below if (text := other.cell(column))]
        if cell in under or (cell and not name and _is_content(cell)):
            unfit += 1
        elif name and not name.is_loose:
            known += 1
        elif name or (cell and _is_unlike(cell, under)):
            likely += 1
    half = len(row.filled) / 2
    return known - unfit >= half or known + likely - unfit > half


def _is_content(cell: str) -> bool:
    first, *rest = cell.lower().split()
    return is_number(cell) or not is_short(cell) or (first in ARTICLES and bool(rest))


def _is_unlike(cell: str, under: list[str]) -> bool:
    """By an underscore, its script or its capitals. Small letters stand out only from capitals."""
    if len(under) < 2:
        return False
    if "_" in cell:
        return nearly_all("_" not in text for text in under)
    look = script if cell.islower() and not under[0].isupper() else _style
    return nearly_all(look(text) != look(cell) for text in under)


def _style(text: str) -> tuple[str, bool, bool]:
    first = next(filter(str.isalpha, text), "")
    return script(first), first.isupper(), text[1:].isupper()


class Headings:
    """Tells titles and section headings from entries, by how the `sample` rows are written.

    Unless it may `guess`, only a heading that is plainly one counts.
    """

    def __init__(self, sample: list[Row], *, guess: bool) -> None:
        gaps = [below.line - above.line for above, below in pairwise(sample)]
        self._sample = sample
        self._guess = guess and len(sample) > 2
        self._spacing = max(1, median_low(gaps[1:] or [1]))
        self._has_blocks = any(gap > self._spacing for gap in gaps)
        self._is_numbered = most(is_marked(row.cells[0]) for row in sample)
        self._is_table = most(row.is_wide for row in sample)
        self._usual_style = mode(_style(row.text) for row in sample) if sample else None
        self._has_short_lines = most(is_short(row.text) for row in sample)

    @cached_property
    def has_sections(self) -> bool:
        """Whether the list opens with a heading and has more, which are then its categories."""
        previous = [0, *(row.line for row in self._sample)]
        found = list(map(self.includes, self._sample, previous))
        return sum(found) > 1 and found[0]

    @property
    def may_be_one_word(self) -> bool:
        """Whether a single word far down the list could be a heading."""
        return self.has_sections or self._is_numbered

    def includes(self, row: Row, previous_line: int) -> bool:
        if row.is_data or (self._is_numbered and is_marked(row.cells[0])):
            return False
        if not row.is_wide and is_heading(row.text):
            return True
        if not self._guess:
            return False
        if not previous_line and self._is_titled:
            return True
        if row.text[0].islower() or (row.is_wide and not self._is_numbered):
            return False
        opens_block = not previous_line or row.line - previous_line > self._spacing
        if self._is_numbered or self._is_table:
            return self._is_numbered or opens_block or self._has_lone_title
        is_instruction = self._has_short_lines and not is_short(row.text) and row.text[-1] == "."
        stands_out = self._usual_style not in (_style(row.text), _style(self._sample[0].text))
        is_divider = (opens_block and self._has_blocks) or (self._is_shouted and row.text.isupper())
        return (is_instruction and row in self._sample[:3]) or (stands_out and is_divider)

    @cached_property
    def _is_titled(self) -> bool:
        first, second = self._sample[:2]
        if first.is_wide:  # `Words - Week 1`, unless the next line is `Words - Week 2`
            return _holds_heading(first) and not _holds_heading(second)
        is_apart = second.line - first.line > self._spacing
        speaks_of_words = second.text.isalpha() and any(map(names_words, first.text.split()))
        stands_out = self._is_table or is_apart or speaks_of_words
        return self._is_numbered or (stands_out and not first.text[0].islower())

    @property
    def _has_lone_title(self) -> bool:
        return self._is_titled and not self._sample[0].is_wide

    @cached_property
    def _is_shouted(self) -> bool:
        """Whether the first line and a few others are in capitals."""
        shouted = [row.text.isupper() for row in self._sample]
        return shouted[0] and 1 < sum(shouted) <= len(shouted) / 3


def _holds_heading(row: Row) -> bool:
    return any(map(is_heading, [row.text, *row.filled]))
