"""Telling a list's title and section headings from its entries."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from math import inf
from statistics import median_low, mode
from typing import Literal

from hangmind.words.cells import Row, is_short, most, style
from hangmind.words.markers import is_marked
from hangmind.words.names import is_heading, names_words

_TOP = 3  # rows, among which an instruction may stand

_Kind = Literal["unnumbered", "lone", "apart", "in capitals", "opening"]


class Headings:
    """Goes by how the `sample` rows are written. Unless it may `guess`, only plain ones count."""

    def __init__(self, sample: list[Row], *, guess: bool) -> None:
        self._sample = sample
        self._guess = guess and len(sample) >= _TOP
        gaps = [below.line - above.line for above, below in pairwise(sample)]
        self._spacing = max(1, median_low(gaps[1:] or [1]))  # some lists are double-spaced
        self._kind = self._find_kind(gaps) if self._guess else None

    def _find_kind(self, gaps: list[int]) -> _Kind | None:
        """How this list writes its headings. It has one way at most."""
        sample, first = self._sample, self._sample[0]
        if most(is_marked(row.cells[0]) for row in sample):
            return "unnumbered"
        if most(row.is_wide for row in sample):
            return "lone"
        if _is_first_of_few([min(pair) > self._spacing for pair in pairwise([inf, *gaps])]):
            return "apart"
        if _is_first_of_few([row.text.isupper() for row in sample]):
            return "in capitals"
        stands_out = style(first.text) != mode(style(row.text) for row in sample)
        return "opening" if stands_out and max(gaps) > self._spacing else None

    @cached_property
    def has_sections(self) -> bool:
        """Whether the list opens with a heading and has more, which are then its categories."""
        marks = [mark for _, mark in self.mark(self._sample)]
        return sum(marks) > 1 and marks[0]

    @property
    def may_be_one_word(self) -> bool:
        """Whether a single word far down the list could be a heading."""
        return self.has_sections or self._kind == "unnumbered"

    def mark(self, rows: Iterable[Row]) -> Iterator[tuple[Row, bool]]:
        """Each row, and whether it is a heading."""
        previous, found = None, False
        for row in rows:
            opens_block = previous is None or row.line - previous.line > self._spacing
            if row.is_data or (self._kind == "unnumbered" and is_marked(row.cells[0])):
                found = False
            elif not row.is_wide and is_heading(row.text):
                found = True
            else:
                found = self._is_title(row) or self._is_of_kind(row, opens_block, found)
            previous = row
            yield row, found

    def _is_title(self, row: Row) -> bool:
        if not self._guess or row not in self._sample[:_TOP]:
            return False
        first, second = self._sample[:2]
        if not row.is_wide and row.text.endswith(".") and not is_short(row.text):
            return most(is_short(each.text) for each in self._sample)  # an instruction
        if row != first or self._kind == "unnumbered":
            return row == first
        if row.is_wide:  # `Words - Week 1`, unless the next line is `Words - Week 2`
            return _holds_heading(first) and not _holds_heading(second)
        is_apart = second.line - first.line > self._spacing
        speaks_of_words = second.text.isalpha() and any(map(names_words, first.text.split()))
        return (is_apart or speaks_of_words) and not row.text[0].islower()

    def _is_of_kind(self, row: Row, opens_block: bool, follows_heading: bool) -> bool:
        if not self._kind or row.text[0].islower() or (row.is_wide and self._kind != "unnumbered"):
            return False
        first = self._sample[0]
        match self._kind:
            case "unnumbered":
                return True
            case "lone":
                return opens_block or not first.is_wide
            case "apart":
                return opens_block and not follows_heading
            case "in capitals":
                return row.text.isupper()
            case "opening":
                return opens_block and style(row.text) == style(first.text)


def _is_first_of_few(marks: list[bool]) -> bool:
    """Whether the first is marked and so are others, each with two unmarked ones after it."""
    places = [place for place, mark in enumerate(marks) if mark]
    return marks[0] and len(places) > 1 and all(two - one > 2 for one, two in pairwise(places))


def _holds_heading(row: Row) -> bool:
    return any(map(is_heading, [row.text, *row.filled]))
