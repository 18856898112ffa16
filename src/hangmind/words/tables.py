"""Rows whose layout is settled."""

from dataclasses import dataclass, field
from functools import cached_property

from hangmind.words.cells import Row
from hangmind.words.columns import Columns
from hangmind.words.headings import Headings
from hangmind.words.numbers import decimal_mark
from hangmind.words.separators import Separator


@dataclass(frozen=True)
class Table:
    separator: Separator
    sample: list[Row]
    """The first rows, as the separator cuts them."""
    header: Row | None
    repeats_after: int = 0
    """If tables stand side by side, how many columns apart."""
    layout: str = ""
    other_layout: str = ""
    """One that the rows would fit as well, if any."""
    is_guessed: bool = True
    """Whether the layout was found by the rules, and not given."""
    columns: Columns = field(default_factory=dict)
    """Empty except in the layouts `rows` and `table`."""
    is_settled: bool = True
    """Whether there was nothing to choose in finding those columns."""

    @property
    def header_line(self) -> int:
        """The entries stand below it."""
        return self.header.line if self.header else 0

    @cached_property
    def body(self) -> list[Row]:
        return [row for row in self.sample if row.line > self.header_line and not row.is_comment]

    @cached_property
    def title(self) -> Row | None:
        """A first line that stands alone above the header."""
        first, header = self.sample[0], self.header
        is_above = header is not None and first.line < header.line
        return first if is_above and not first.is_wide and not first.is_comment else None

    @cached_property
    def headings(self) -> Headings:
        return Headings(self.body, guess=self.is_guessed)

    @cached_property
    def weights(self) -> list[str]:
        return [cell for row in self.body if (cell := row.cell(self.columns.get("weight")))]

    @cached_property
    def decimal_mark(self) -> str:
        # Spreadsheets separate with semicolons where the comma is the decimal mark.
        return decimal_mark(self.weights) or ("," if self.separator.name == ";" else ".")

    @cached_property
    def last_column(self) -> int:
        """The one that takes any cells beyond it: separators that nobody quoted."""
        if self.header and self.header.is_wide:
            return len(self.header.cells) - 1
        return max(self.separator.width - 1, *self.columns.values())
