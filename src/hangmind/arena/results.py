"""What is kept of a game, and the sums over many."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, fields, is_dataclass
from heapq import nsmallest
from typing import Any, NamedTuple

from hangmind.game.record import Document

PLAYER, EXECUTIONER = "player", "executioner"

TRIAL_GAMES = 5
"""A side that runs out of time in this many games at the start forfeits the rest unplayed."""

MOST_MISSES = 40
"""How far a lost game is played on. Most alphabets run out of letters before that."""

INLINE = {"inline": True}
"""Marks a dataclass field whose own keys stand in its place in JSON."""

_HARDEST = 24


class Forfeit(NamedTuple):
    side: str
    reason: str
    timed_out: bool = False
    played: Document | None = None
    """The moves up to the fault, as `moves_of` gives them; None if the game never opened."""


class GameResult(NamedTuple):
    word: str
    """Empty if none was named."""
    length: int
    """0 if the game never opened."""
    misses: int
    """More than the lives, if the game was played on after it was lost."""
    solved: bool
    forfeit: Forfeit | None = None
    trace: str = ""
    """A digest of the moves: two games with the same one went the same way."""

    @classmethod
    def unplayed(
        cls, forfeit: Forfeit, lives: int, word: str = "", length: int = 0
    ) -> "GameResult":
        """A game that was forfeited before it opened."""
        if forfeit.side == PLAYER:
            return cls(word, length, misses=lives, solved=False, forfeit=forfeit)
        return cls(word, length, misses=0, solved=True, forfeit=forfeit)

    def is_won(self, lives: int) -> bool:
        return self.solved and self.misses < lives

    def charged(self, lives: int) -> int:
        """The misses that count: those before the game was lost."""
        return min(self.misses, lives)


def withdrawal(trial: Sequence[GameResult]) -> Forfeit | None:
    """The forfeit that stands for every later game, if one side hung in all of its trial."""
    late = [game.forfeit.side for game in trial if game.forfeit and game.forfeit.timed_out]
    if len(late) < TRIAL_GAMES or len(set(late)) > 1:
        return None
    return Forfeit(late[0], f"not played: it ran out of time in its first {TRIAL_GAMES} games")


@dataclass(frozen=True)
class Totals:
    games: int
    wins: int
    misses: int
    """Summed over the games, each of which counts for no more than its lives."""

    @classmethod
    def of(cls, games: Sequence[GameResult], lives: int) -> "Totals":
        wins = sum(game.is_won(lives) for game in games)
        misses = sum(game.charged(lives) for game in games)
        return cls(len(games), wins, misses)

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def mean_misses(self) -> float:
        return self.misses / self.games


@dataclass(frozen=True)
class LengthTotals:
    length: int
    totals: Totals = field(metadata=INLINE)


@dataclass(frozen=True)
class LivesTotals:
    lives: int
    totals: Totals = field(metadata=INLINE)


@dataclass(frozen=True)
class HardWord:
    word: str
    games: int
    losses: int
    mean_misses: float


@dataclass(frozen=True)
class ForfeitedGame:
    player: str
    executioner: str | None
    """None in an evaluation."""
    game: int
    by: str
    """The side at fault."""
    reason: str
    record: str | None
    """The path of the saved game, if one was written."""


def forfeits(games: Iterable[GameResult], side: str) -> int:
    return sum(game.forfeit.side == side for game in games if game.forfeit)


def lengths(games: Iterable[GameResult]) -> dict[int, list[GameResult]]:
    """The games that opened, by the length of their word, shortest first."""
    groups = defaultdict(list)
    for game in games:
        groups[game.length].append(game)
    return {length: groups[length] for length in sorted(groups) if length}


def by_length(games: Iterable[GameResult], lives: int) -> tuple[LengthTotals, ...]:
    groups = lengths(games)
    return tuple(LengthTotals(length, Totals.of(groups[length], lives)) for length in groups)


def by_lives(games: Sequence[GameResult], most: int) -> tuple[LivesTotals, ...]:
    """How the same games stand if each is stopped at its first miss, its second, and so on."""
    solved_with = Counter(game.misses for game in games if game.solved)
    rows, wins, misses = [], 0, 0
    for lives in range(1, most + 1):
        wins += solved_with[lives - 1]
        misses += len(games) - wins  # each game that is still not won uses up this life too
        rows.append(LivesTotals(lives, Totals(len(games), wins, misses)))
    return tuple(rows)


def most_lives_shown(games: Iterable[GameResult], lives: int) -> int:
    """A table by lives goes as far as `lives`, and further if more lives win more games."""
    needed = max((game.misses + 1 for game in games if game.solved), default=1)
    return max(min(lives, MOST_MISSES), needed)


def hardest(games: Iterable[GameResult], lives: int) -> tuple[HardWord, ...]:
    """The words on which the most games were lost, and then those that drew the most misses."""
    finished = [game for game in games if game.word and not game.forfeit]
    played = Counter(game.word for game in finished)
    lost = Counter(game.word for game in finished if not game.is_won(lives))
    misses = defaultdict[str, int](int)
    for game in finished:
        if game.misses:
            misses[game.word] += game.misses
    # Losses rank first. If the lost words fill the table, there is no need to rank the others.
    ranked = lost if len(lost) >= _HARDEST else misses
    words = nsmallest(_HARDEST, ranked, key=lambda w: (-lost[w], -misses[w] / played[w], w))
    return tuple(HardWord(w, played[w], lost[w], misses[w] / played[w]) for w in words)


def to_json(value: object) -> Any:
    """A summary, or any part of one, as `--json` prints it."""
    if isinstance(value, tuple):
        return [to_json(item) for item in value]
    if isinstance(value, Totals):
        return asdict(value) | {"win_rate": value.win_rate, "mean_misses": value.mean_misses}
    if not is_dataclass(value):
        return value
    document = {}
    for each in fields(value):
        part = to_json(getattr(value, each.name))
        if each.metadata != INLINE:
            document[each.name] = part
        elif part is not None:
            document.update(part)
    return document
