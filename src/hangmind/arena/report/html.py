"""The report as one web page with charts, no script and nothing to fetch."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil
from typing import Literal, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from hangmind import __version__
from hangmind.arena.evaluation import EvaluationSummary
from hangmind.arena.report import text
from hangmind.arena.results import Totals
from hangmind.arena.standings import Standing, TournamentSummary
from hangmind.game.text import counted, printable

_MOST_TICKS = 12


Axis = Literal["length", "lives"]


class Rate(NamedTuple):
    """The games at one value on a chart's axis."""

    value: int
    games: int
    win_rate: float


class Point(NamedTuple):
    x: float
    y: float
    rate: Rate


class Line(NamedTuple):
    name: str
    points: list[Point]


@dataclass(frozen=True)
class Chart:
    """Win rate against `axis`. Places are percentages of the plot."""

    title: str
    axis: Axis
    series: dict[str, list[Rate]]
    marked: int | None = None
    """A value on the axis to draw attention to."""

    @property
    def _values(self) -> range:
        values = [rate.value for rates in self.series.values() for rate in rates] or [0]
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
            Line(name, [self._point(rate) for rate in rates]) for name, rates in self.series.items()
        ]

    def place(self, value: int) -> float:
        values = self._values
        return round(100 * (value - values.start + 0.5) / len(values), 2)

    def _point(self, rate: Rate) -> Point:
        return Point(self.place(rate.value), round(100 - 100 * rate.win_rate, 2), rate)


MOST_LINES = 6
_MOST_PANELS = 4
_MOST_COLUMNS = 16


def evaluation_page(summary: EvaluationSummary) -> str:
    name = text.short_names([summary.player])[summary.player]
    by_length = _pooled((row.length, row.totals) for row in summary.by_length)
    by_lives = _pooled((row.lives, row.totals) for row in summary.by_lives)
    return _render(
        "evaluation.html",
        summary=summary,
        name=name,
        facts=text.evaluation_facts(summary),
        charts=[
            Chart("By length", "length", {name: by_length}),
            Chart("By lives", "lives", {name: by_lives}, summary.lives),
        ],
        columns=min(len(summary.by_lives), _MOST_COLUMNS),
    )


def tournament_page(summary: TournamentSummary) -> str:
    players = text.short_names(row.name for row in summary.players)
    executioners = text.short_names(row.name for row in summary.executioners)
    pairings = {(row.player, row.executioner): row.standing for row in summary.results}
    panels = {short: [name] for name, short in executioners.items()}
    if len(panels) > _MOST_PANELS:
        panels = {"all executioners": list(executioners)}
    axes: list[Axis] = ["lives"] if summary.length else ["length", "lives"]

    def rates(player: str, opponents: list[str], axis: Axis) -> list[Rate]:
        return _pooled(row for other in opponents for row in _along(axis, pairings[player, other]))

    # Players with the same results share a line, as otherwise one would hide the rest.
    alike = defaultdict(list)
    for player in players:
        lines = (tuple(rates(player, [other], axis)) for other in executioners for axis in axes)
        alike[tuple(lines)].append(player)
    leaders = list(alike.values())[:MOST_LINES]

    def chart(title: str, opponents: list[str], axis: Axis) -> Chart:
        series = {}
        for group in leaders:
            label = text.some_names([players[player] for player in group])
            series[label] = rates(group[0], opponents, axis)
        marked = summary.lives if axis == "lives" else None
        return Chart(f"Against {title}, by {axis}", axis, series, marked)

    charts = [chart(title, opponents, axis) for title, opponents in panels.items() for axis in axes]
    return _render(
        "tournament.html",
        summary=summary,
        facts=text.tournament_facts(summary),
        players=players,
        executioners=executioners,
        pairings=pairings,
        leaders=sum(map(len, leaders)),
        charts=[each for each in charts if any(each.series.values())],
    )


def _along(axis: Axis, standing: Standing) -> list[tuple[int, Totals]]:
    """A pairing's contested games, for each value on the axis."""
    breakdown = standing.contested.breakdown if standing.contested else None
    if breakdown is None:
        return []
    if axis == "length":
        return [(row.length, row.totals) for row in breakdown.by_length]
    return [(row.lives, row.totals) for row in breakdown.by_lives]


def _pooled(rows: Iterable[tuple[int, Totals]]) -> list[Rate]:
    """One rate for each value, from all the rows that have it."""
    games: Counter[int] = Counter()
    wins: Counter[int] = Counter()
    for value, totals in rows:
        games[value] += totals.games
        wins[value] += totals.wins
    return [Rate(value, games[value], wins[value] / games[value]) for value in sorted(games)]


def _render(template: str, **context: object) -> str:
    environment = Environment(
        loader=PackageLoader("hangmind.arena.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"percent": text.percent, "grouped": "{:,}".format}
    environment.globals |= {"wording": text, "counted": counted, "version": __version__}
    return printable(environment.get_template(template).render(context))
