"""The report as one web page with charts, no script and nothing to fetch."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from hangmind import __version__
from hangmind.arena.report import text
from hangmind.game.record import Document
from hangmind.game.text import counted, printable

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


MOST_LINES = 6
_MOST_PANELS = 4
_MOST_COLUMNS = 16


def evaluation_page(summary: Document) -> str:
    name = text.short_names([summary["player"]])[summary["player"]]
    return _render(
        "evaluation.html",
        summary,
        name=name,
        facts=text.evaluation_facts(summary),
        charts=[
            Chart("By length", "length", {name: summary["by_length"]}),
            Chart("By lives", "lives", {name: summary["by_lives"]}, summary["lives"]),
        ],
        columns=min(len(summary["by_lives"]), _MOST_COLUMNS),
    )


def tournament_page(summary: Document) -> str:
    players, executioners = (
        text.short_names(row["name"] for row in summary[side])
        for side in ("players", "executioners")
    )
    pairings = {(row["player"], row["executioner"]): row for row in summary["results"]}
    panels = {short: [name] for name, short in executioners.items()}
    if len(panels) > _MOST_PANELS:
        panels = {"all executioners": list(executioners)}

    axes = ["lives"] if summary["length"] else ["length", "lives"]

    # Players with the same results share a line, as otherwise one would hide the rest.
    alike = defaultdict(list)
    for player in players:
        lines = [
            _pooled([pairings[player, other]], axis) for other in executioners for axis in axes
        ]
        alike[repr(lines)].append(player)
    leaders = list(alike.values())[:MOST_LINES]

    def chart(title: str, opponents: list[str], axis: str) -> Chart:
        series = {
            text.some_names([players[player] for player in group]): _pooled(
                (pairings[group[0], other] for other in opponents), axis
            )
            for group in leaders
        }
        marked = summary["lives"] if axis == "lives" else None
        return Chart(f"Against {title}, by {axis}", axis, series, marked)

    charts = [chart(*panel, axis) for panel in panels.items() for axis in axes]
    return _render(
        "tournament.html",
        summary,
        facts=text.tournament_facts(summary),
        players=players,
        executioners=executioners,
        pairings=pairings,
        leaders=sum(map(len, leaders)),
        charts=[each for each in charts if any(each.series.values())],
    )


def _pooled(pairings: Iterable[Document], axis: str) -> list[Document]:
    games: Counter[int] = Counter()
    wins: Counter[int] = Counter()
    for pairing in pairings:
        for row in pairing["contested"][f"by_{axis}"] if pairing["contested"] else ():
            games[row[axis]] += row["games"]
            wins[row[axis]] += row["wins"]
    return [
        {axis: value, "games": games[value], "win_rate": wins[value] / games[value]}
        for value in sorted(games)
    ]


def _render(template: str, summary: Document, **more: object) -> str:
    environment = Environment(
        loader=PackageLoader("hangmind.arena.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"percent": text.percent, "grouped": "{:,}".format}
    environment.globals |= {"wording": text, "counted": counted, "version": __version__}
    return printable(environment.get_template(template).render(summary=summary, **more))
