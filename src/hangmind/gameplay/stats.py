"""Win rates and streaks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hangmind.game.text import tr
from hangmind.gameplay.levels import ALL_LEVELS

_MOST_MISSES = 99


class Result(NamedTuple):
    """A finished game."""

    level: str
    won: bool
    assisted: bool
    verdict_right: bool | None
    misses: int | None = None
    """None for a game that was recorded without them."""


@dataclass(frozen=True)
class Tally:
    level: str
    title: str
    games: int
    wins: int
    assisted_wins: int
    """Counted among `wins`. They neither lengthen a streak nor end one."""
    streak: int
    best_streak: int
    verdicts: int
    right_verdicts: int
    misses: list[int]
    """How many games had no miss, how many had one, and so on."""

    @property
    def win_rate(self) -> float:
        return self.wins / self.games


def tallies(results: Sequence[Result]) -> list[Tally]:
    """A tally for each level that the player has guessed at, then one for all of them."""
    in_mind = {level.name for level in ALL_LEVELS.values() if level.in_mind}
    guessed = [result for result in results if result.level not in in_mind]
    rows = []
    for level in ALL_LEVELS.values():
        if played := [result for result in guessed if result.level == level.name]:
            rows.append(_tally(level.name, tr(level.title), played))
    if guessed:
        rows.append(_tally("all", tr("All games"), guessed))
    return rows


def _tally(level: str, title: str, results: Sequence[Result]) -> Tally:
    streak = best = 0
    for result in results:
        if not result.won:
            streak = 0
        elif not result.assisted:
            streak += 1
        best = max(best, streak)
    misses = Counter(min(each.misses, _MOST_MISSES) for each in results if each.misses is not None)
    return Tally(
        level,
        title,
        games=len(results),
        wins=sum(result.won for result in results),
        assisted_wins=sum(result.won and result.assisted for result in results),
        streak=streak,
        best_streak=best,
        verdicts=sum(result.verdict_right is not None for result in results),
        right_verdicts=sum(bool(result.verdict_right) for result in results),
        misses=[misses[count] for count in range(max(misses, default=-1) + 1)],
    )
