"""Which guesses of a finished game gave up a win that perfect play would have forced."""

from dataclasses import dataclass, field

from hangmind.game.position import Position


@dataclass(frozen=True)
class Hindsight:
    forced_at_start: bool | None = None
    slips: dict[int, tuple[str, ...]] = field(default_factory=dict)
    complete: bool = False


def look_back(position: Position, seconds: float) -> Hindsight:
    return Hindsight()
