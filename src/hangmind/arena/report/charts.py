"""Where the marks of a chart go. The template draws them."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from hangmind.game.record import Document

_MOST_TICKS = 12


class Point(NamedTuple):
    x: float
    y: float
    row: Document


class Line(NamedTuple):
    name: str
    points: list[Point]


@dataclass(frozen=True)
class Chart:
    """Win rate against `axis`, a key of every row. Places are percentages of the plot."""

    title: str
    axis: str
    series: dict[str, list[Document]]
    marked: int | None = None
    """A value on the axis to draw attention to."""

    @property
    def _values(self) -> range:
        values = [row[self.axis] for rows in self.series.values() for row in rows] or [0]
        return range(min(values), max(values) + 1)

    @property
    def ticks(self) -> dict[int, float]:
        values = self._values
        return {value: self.place(value) for value in values[:: ceil(len(values) / _MOST_TICKS)]}

    @property
    def mark(self) -> float | None:
        return self.place(self.marked) if self.marked and self.marked in self._values else None

    @property
    def is_bars(self) -> bool:
        """With one value on the axis there is no line to draw."""
        return len(self._values) == 1

    @property
    def lines(self) -> list[Line]:
        return [
            Line(name, [self._point(row) for row in rows]) for name, rows in self.series.items()
        ]

    def place(self, value: int) -> float:
        values = self._values
        return round(100 * (value - values.start + 0.5) / len(values), 2)

    def _point(self, row: Document) -> Point:
        return Point(self.place(row[self.axis]), round(100 - 100 * row["win_rate"], 2), row)
