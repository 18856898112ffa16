"""A tournament's rankings, with how far each figure can be trusted."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from math import inf, sqrt
from pathlib import Path
from statistics import NormalDist, fmean, stdev

from hangmind.arena import results
from hangmind.arena.results import (
    EXECUTIONER,
    INLINE,
    PLAYER,
    ForfeitedGame,
    GameResult,
    HardWord,
    LengthTotals,
    LivesTotals,
    Totals,
)
from hangmind.arena.runner import GameRunner, file_forfeits
from hangmind.arena.tournament import Pairing

_Z = NormalDist().inv_cdf(0.975)

Interval = tuple[float, float]


@dataclass(frozen=True)
class Breakdown:
    by_length: tuple[LengthTotals, ...]
    by_lives: tuple[LivesTotals, ...]


@dataclass(frozen=True)
class Figures:
    """How one side did in some games. An executioner wins those that the player loses."""

    totals: Totals = field(metadata=INLINE)
    repeats_one_game: bool
    """Did each pairing play the same game every time? Then there are no intervals."""
    win_interval: Interval | None
    misses_interval: Interval | None
    breakdown: Breakdown | None = field(metadata=INLINE)
    """Only a single pairing has one."""


@dataclass(frozen=True)
class Standing:
    overall: Figures = field(metadata=INLINE)
    forfeits: int
    wins_by_forfeit: int
    contested: Figures | None
    """Without the games that the opponent forfeited; None if no game is left."""


@dataclass(frozen=True)
class PairingResult:
    player: str
    executioner: str
    standing: Standing = field(metadata=INLINE)
    """The player's."""
    executioner_forfeits: int


@dataclass(frozen=True)
class RankedEntrant:
    rank: int
    name: str
    standing: Standing = field(metadata=INLINE)


@dataclass(frozen=True)
class TournamentSummary:
    """Everything that the reports say."""

    list: str
    lives: int
    length: int | None
    seed: int
    results: tuple[PairingResult, ...]
    players: tuple[RankedEntrant, ...]
    executioners: tuple[RankedEntrant, ...]
    hardest: tuple[HardWord, ...]
    forfeited: tuple[ForfeitedGame, ...]


def summarize(
    runner: GameRunner, played: dict[Pairing, list[GameResult]], folder: Path
) -> TournamentSummary:
    """Sum up the games, and write the records of any forfeits into `folder`."""
    rules = runner.rules
    every_game = [game for games in played.values() for game in games]
    most_lives = results.most_lives_shown(every_game, rules.lives)
    pairings = []
    for (player, executioner), games in played.items():
        standing = _standing(PLAYER, [games], rules.lives, most_lives)
        pairings.append(PairingResult(player, executioner, standing, standing.wins_by_forfeit))
    return TournamentSummary(
        list=runner.vocabulary.name,
        lives=rules.lives,
        length=rules.length,
        seed=rules.seed,
        results=tuple(pairings),
        players=_ranking(PLAYER, played, rules.lives),
        executioners=_ranking(EXECUTIONER, played, rules.lives),
        hardest=results.hardest(every_game, rules.lives),
        forfeited=tuple(file_forfeits(runner, played, folder)),
    )


def _ranking(
    side: str, played: dict[Pairing, list[GameResult]], lives: int
) -> tuple[RankedEntrant, ...]:
    """Best first. Entrants with the same score share a rank."""
    pairings = defaultdict(list)
    for (player, executioner), games in played.items():
        pairings[player if side == PLAYER else executioner].append(games)
    standings = {name: _standing(side, pairings[name], lives) for name in pairings}
    scores = {name: _score(side, standings[name]) for name in standings}
    best_first = sorted(scores.values())
    return tuple(
        RankedEntrant(best_first.index(scores[name]) + 1, name, standings[name])
        for name in sorted(scores, key=lambda name: scores[name])
    )


def _score(side: str, standing: Standing) -> tuple[float, float, int]:
    """Lower is better: by win rate, then by misses, then by forfeits.

    Only contested games count, so that nobody rises by an opponent's crash.
    """
    if standing.contested is None:
        return inf, 0, 0
    totals = standing.contested.totals
    misses = totals.mean_misses if side == PLAYER else -totals.mean_misses
    return -totals.win_rate, misses, standing.forfeits


def _standing(
    side: str, pairings: list[list[GameResult]], lives: int, most_lives: int | None = None
) -> Standing:
    """How one side did in its pairings. With `most_lives`, it is broken down up to so many."""
    opponent = EXECUTIONER if side == PLAYER else PLAYER
    every_game = [game for games in pairings for game in games]
    rounds = [list(games) for games in zip(*pairings, strict=True)]
    overall = _figures(side, pairings, rounds, lives, most_lives)
    wins_by_forfeit = results.forfeits(every_game, opponent)
    if wins_by_forfeit == 0:
        contested = overall
    elif wins_by_forfeit == len(every_game):
        contested = None
    else:
        pairings, rounds = _contested(side, pairings), _contested(side, rounds)
        contested = _figures(side, pairings, rounds, lives, most_lives)
    return Standing(overall, results.forfeits(every_game, side), wins_by_forfeit, contested)


def _contested(side: str, groups: list[list[GameResult]]) -> list[list[GameResult]]:
    """The groups without the games that were forfeited to `side`. Empty ones are left out."""
    kept = []
    for games in groups:
        contested = [game for game in games if not game.forfeit or game.forfeit.side == side]
        if contested:
            kept.append(contested)
    return kept


def _figures(
    side: str,
    pairings: list[list[GameResult]],
    rounds: list[list[GameResult]],
    lives: int,
    most_lives: int | None,
) -> Figures:
    """`pairings` and `rounds` hold the same games: by opponent, and by the game's number."""
    games = [game for pairing in pairings for game in pairing]
    totals = Totals.of(games, lives)
    win_interval = _win_interval(side, pairings, lives)
    if side == EXECUTIONER:
        totals = replace(totals, wins=totals.games - totals.wins)
        if win_interval:
            low, high = win_interval
            win_interval = 1 - high, 1 - low
    breakdown = None
    if most_lives:
        breakdown = Breakdown(results.by_length(games, lives), results.by_lives(games, most_lives))
    return Figures(
        totals=totals,
        repeats_one_game=win_interval is None,
        win_interval=win_interval,
        misses_interval=_misses_interval(rounds, lives) if win_interval else None,
        breakdown=breakdown,
    )


def _win_interval(side: str, pairings: list[list[GameResult]], lives: int) -> Interval | None:
    """For the player's win rate. A pairing that repeats one game does not widen it."""
    varied: list[GameResult] = []
    repeated: list[GameResult] = []
    for games in pairings:
        if _repeats_one_game(games):
            repeated += games
        else:
            varied += games
    if not varied:
        return None
    # An executioner shows every player the same words, so more players make no larger sample.
    sample_size = len(varied) if side == PLAYER else max(map(len, pairings))
    low, high = wilson(Totals.of(varied, lives).win_rate, sample_size)
    certain_wins = Totals.of(repeated, lives).wins
    total = len(varied) + len(repeated)
    return (certain_wins + low * len(varied)) / total, (certain_wins + high * len(varied)) / total


def _repeats_one_game(games: list[GameResult]) -> bool:
    """Did every game go the same way? Then there is no sample to draw an interval from."""
    traces = {game.trace for game in games if game.trace}
    return len(games) > 1 and len(traces) <= 1


def wilson(rate: float, games: int) -> Interval:
    """Wilson's 95% interval, which unlike the usual one holds up near 0 and 1."""
    weight = _Z**2 / games
    middle = (rate + weight / 2) / (1 + weight)
    margin = _Z * sqrt((rate * (1 - rate) + weight / 4) / games) / (1 + weight)
    low = middle - margin if rate > 0 else 0.0
    high = middle + margin if rate < 1 else 1.0
    return low, high


def _misses_interval(rounds: list[list[GameResult]], lives: int) -> Interval:
    """From the mean of each round of games, as rounds are independent of each other."""
    if len(rounds) == 1:
        return 0.0, float(lives)
    means = [fmean(game.charged(lives) for game in games) for games in rounds]
    mean = fmean(game.charged(lives) for games in rounds for game in games)
    margin = _Z * stdev(means) / sqrt(len(means))
    return max(0.0, mean - margin), min(float(lives), mean + margin)
