"""Every player against every executioner, and the rankings, with how far each can be trusted."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import inf, sqrt
from statistics import NormalDist, fmean, stdev

from hangmind.arena import results
from hangmind.arena.entrants import Entrant
from hangmind.arena.journal import GameId, Journal
from hangmind.arena.pool import WorkerPool
from hangmind.arena.results import EXECUTIONER, PLAYER, TRIAL_GAMES, GameResult, withdrawal
from hangmind.arena.runner import GameRunner, Rules
from hangmind.game.errors import HangmindError
from hangmind.game.record import Document
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies.external.packing import PackedWords
from hangmind.strategies.registry import EXECUTIONERS, PLAYERS

MOST_GAMES = 2_000_000

# Results are saved a batch at a time, so only games that take no time go in long batches.
_QUICK_BATCH, _SLOW_BATCH = 100, 10

Pairing = tuple[str, str]
"""A player's name and an executioner's."""


@dataclass(frozen=True)
class Tournament:
    vocabulary: Vocabulary
    rules: Rules
    players: list[Entrant]
    executioners: list[Entrant]
    games: int
    """For each pairing."""

    def __post_init__(self) -> None:
        self.vocabulary.shapes(self.rules.length or self.vocabulary.commonest_length())
        if self.size > MOST_GAMES:
            raise HangmindError(f"That makes {self.size:,} games; the limit is {MOST_GAMES:,}.")

    @property
    def size(self) -> int:
        return len(self.players) * len(self.executioners) * self.games

    @property
    def pairings(self) -> list[Pairing]:
        return [(p.name, e.name) for p, e in product(self.players, self.executioners)]

    def runner(self) -> GameRunner:
        return GameRunner(self.vocabulary, self.rules, self.players + self.executioners)

    def identity(self) -> Document:
        """All that decides the results. How and where the games are run does not."""
        return {
            "words": PackedWords.of(self.vocabulary).digest(),
            "lives": self.rules.lives,
            "length": self.rules.length,
            "seed": self.rules.seed,
            "time_limit": self.rules.seconds,
            "games": self.games,
            "players": {entrant.name: entrant.digest() for entrant in self.players},
            "executioners": {entrant.name: entrant.digest() for entrant in self.executioners},
        }

    def play(
        self, pool: WorkerPool, journal: Journal, advance: Callable[[int], None]
    ) -> dict[Pairing, list[GameResult]]:
        """Play whatever the journal lacks, and return each pairing's games in order."""
        for batch in self._missing(pool, journal.results):
            journal.add(batch)
            advance(len(batch))
        return {
            pairing: [journal.results[game_id] for game_id in self._game_ids(pairing)]
            for pairing in self.pairings
        }

    def _game_ids(self, pairing: Pairing, last: int = MOST_GAMES) -> list[GameId]:
        return [GameId(*pairing, game) for game in range(1, min(last, self.games) + 1)]

    def _missing(
        self, pool: WorkerPool, known: dict[GameId, GameResult]
    ) -> Iterator[list[tuple[GameId, GameResult]]]:
        """First every pairing's trial, which tells who is worth waiting for; then the rest."""
        trials = {pairing: self._game_ids(pairing, TRIAL_GAMES) for pairing in self.pairings}
        due = [game_id for trial in trials.values() for game_id in trial if game_id not in known]
        yield from pool.run(_play_pairings, _batches(pool, due))
        due = []
        for pairing, trial in trials.items():
            rest = [game_id for game_id in self._game_ids(pairing) if game_id not in known]
            if forfeit := withdrawal([known[game_id] for game_id in trial]):
                yield [
                    (game_id, GameResult.unplayed(forfeit, self.rules.lives)) for game_id in rest
                ]
            else:
                due += rest
        yield from pool.run(_play_pairings, _batches(pool, due))


def _batches(pool: WorkerPool, game_ids: list[GameId]) -> list[Sequence[GameId]]:
    quick: list[GameId] = []
    slow: list[GameId] = []
    for game_id in game_ids:
        sides = PLAYERS.traits(game_id.player), EXECUTIONERS.traits(game_id.executioner)
        (quick if all(side.quick for side in sides) else slow).append(game_id)
    return pool.batches(slow, _SLOW_BATCH) + pool.batches(quick, _QUICK_BATCH)


def _play_pairings(
    runner: GameRunner, game_ids: Sequence[GameId]
) -> list[tuple[GameId, GameResult]]:
    return [(game_id, runner.play_pairing(*game_id)) for game_id in game_ids]


_Z = NormalDist().inv_cdf(0.975)

Interval = tuple[float, float]


def wilson(rate: float, games: int) -> Interval:
    """Wilson's 95% interval, which unlike the usual one holds up near 0 and 1."""
    weight = _Z**2 / games
    middle = (rate + weight / 2) / (1 + weight)
    margin = _Z * sqrt((rate * (1 - rate) + weight / 4) / games) / (1 + weight)
    return (middle - margin if rate > 0 else 0.0), (middle + margin if rate < 1 else 1.0)


def repeats_one_game(games: list[GameResult]) -> bool:
    """Did every game go the same way? Then there is no sample to draw an interval from."""
    return len(games) > 1 and len({game.trace for game in games} - {""}) <= 1


def standings(tournament: Tournament, played: dict[Pairing, list[GameResult]]) -> Document:
    """Everything that the reports say."""
    rules = tournament.rules
    every_game = [game for games in played.values() for game in games]
    most = results.most_lives_shown(every_game, rules.lives)
    return {
        "list": tournament.vocabulary.name,
        "lives": rules.lives,
        "length": rules.length,
        "seed": rules.seed,
        "results": [
            {
                "player": player,
                "executioner": executioner,
                **_standing(PLAYER, [games], rules.lives, partial(_breakdown, rules.lives, most)),
                "executioner_forfeits": results.forfeits(games, EXECUTIONER),
            }
            for (player, executioner), games in played.items()
        ],
        "players": _ranking(PLAYER, played, rules.lives),
        "executioners": _ranking(EXECUTIONER, played, rules.lives),
        "hardest": results.hardest(every_game, rules.lives),
    }


def _breakdown(lives: int, most: int, games: list[GameResult]) -> Document:
    return {"by_length": results.by_length(games, lives), "by_lives": results.by_lives(games, most)}


def _ranking(side: str, played: dict[Pairing, list[GameResult]], lives: int) -> list[Document]:
    """By win rate, then misses (few for a player, many for its opponent), then forfeits.

    Only contested games count, so that nobody rises by an opponent's crash.
    """
    entrants: dict[str, list[list[GameResult]]] = {}
    for (player, executioner), games in played.items():
        entrants.setdefault(player if side == PLAYER else executioner, []).append(games)
    rows = [{"name": name, **_standing(side, games, lives)} for name, games in entrants.items()]

    def score(row: Document) -> tuple[float, float, int]:
        if not (contested := row["contested"]):
            return inf, 0, 0
        misses = contested["mean_misses"]
        return -contested["win_rate"], misses if side == PLAYER else -misses, row["forfeits"]

    scores = sorted(map(score, rows))
    return [{"rank": scores.index(score(row)) + 1, **row} for row in sorted(rows, key=score)]


def _standing(
    side: str,
    pairings: list[list[GameResult]],
    lives: int,
    breakdown: Callable[[list[GameResult]], Document] = lambda games: {},
) -> Document:
    """How one side did in all its games, and in the contested: those not forfeited to it."""

    def figures(counts: Callable[[GameResult], bool]) -> Document:
        kept = [games for each in pairings if (games := list(filter(counts, each)))]
        if not (games := [game for each in kept for game in each]):
            return {}
        rounds = [list(filter(counts, each)) for each in zip(*pairings, strict=True)]
        row, interval = results.totals(games, lives), _win_interval(side, kept, lives)
        if side == EXECUTIONER:  # it wins what the player loses
            wins = len(games) - row["wins"]
            row |= {"wins": wins, "win_rate": wins / len(games)}
            interval = interval and (1 - interval[1], 1 - interval[0])
        return row | {
            "repeats_one_game": interval is None,
            "win_interval": interval,
            "misses_interval": interval and _misses_interval(rounds, lives),
            **breakdown(games),
        }

    opponent = EXECUTIONER if side == PLAYER else PLAYER
    every_game = [game for games in pairings for game in games]
    overall, gifts = figures(lambda game: True), results.forfeits(every_game, opponent)
    contested = overall
    if gifts:
        contested = figures(lambda game: not game.forfeit or game.forfeit.side == side)
    return overall | {
        "forfeits": results.forfeits(every_game, side),
        "wins_by_forfeit": gifts,
        "contested": contested or None,
    }


def _win_interval(side: str, pairings: list[list[GameResult]], lives: int) -> Interval | None:
    """For the player's win rate. A pairing that repeats one game adds its wins, and no doubt."""
    varied = [game for games in pairings if not repeats_one_game(games) for game in games]
    if not varied:
        return None
    wins = sum(game.is_won(lives) for game in varied)
    certain = sum(game.is_won(lives) for games in pairings for game in games) - wins
    # An executioner shows every player the same words, so more players make no larger sample.
    sample = len(varied) if side == PLAYER else max(map(len, pairings))
    low, high = wilson(wins / len(varied), sample)
    total = sum(map(len, pairings))
    return (certain + low * len(varied)) / total, (certain + high * len(varied)) / total


def _misses_interval(rounds: list[list[GameResult]], lives: int) -> Interval:
    """From the mean of each round of games, as rounds are independent of each other."""
    means = [fmean(game.charged(lives) for game in games) for games in rounds if games]
    mean = fmean(game.charged(lives) for games in rounds for game in games)
    margin = _Z * stdev(means) / sqrt(len(means)) if means[1:] else lives
    return max(0.0, mean - margin), min(float(lives), mean + margin)
