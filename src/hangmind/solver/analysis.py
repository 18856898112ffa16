"""The exact value of each length of a word list."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from hangmind.game.candidates import Candidates
from hangmind.game.errors import HangmindError
from hangmind.game.position import DEFAULT_LIVES
from hangmind.game.vocabulary import Vocabulary
from hangmind.solver.cache import ResultCache
from hangmind.solver.export import mix_document, tree_document
from hangmind.solver.loading import has_kernel
from hangmind.solver.proofs import (
    CLOSED,
    Misses,
    Proof,
    Total,
    WeightLost,
    WorstCase,
    rounded_down,
    rounded_up,
)
from hangmind.solver.schedule import Schedule, cores, play_rounds
from hangmind.solver.searchers import PrivateTable
from hangmind.solver.weighted import WholeWeights, whole_weights

if TYPE_CHECKING:
    from hangmind.solver.honest.game import HonestGame

_DEFAULT_MEMORY = 1 << 30
BESIDE_THE_TABLE = 384 << 20

# Without the kernel, an analysis takes no more words of one shape, and by default no more time.
_PLAIN_WORDS = 1000
_PLAIN_SECONDS = 60


class Goal(StrEnum):
    WORST = "worst"
    WINS = "wins"
    AVERAGE = "average"
    CHANCE = "chance"
    HONEST = "honest"


@dataclass(frozen=True)
class LengthResult:
    """What is known of one length."""

    length: int
    words: int
    lower: float
    upper: float
    """The true value lies in `lower`..`upper`."""
    proven: bool
    letters: dict[str, str | None]
    """For each shape, the opening of the best strategy known. The weightiest shape is first."""
    picks: dict[str, float] = field(default_factory=dict)
    """For `honest`, how often to pick each word, likeliest first."""

    @property
    def letter(self) -> str | None:
        return next(iter(self.letters.values()))


class Analyzer:
    """One goal, for some lengths of a list. It starts from whatever the cache holds."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        goal: Goal,
        lengths: Iterable[int],
        lives: int = DEFAULT_LIVES,
        memory: int = _DEFAULT_MEMORY,
    ) -> None:
        self.goal = goal
        self.lives = None if goal in (Goal.WORST, Goal.AVERAGE) else lives
        self._vocabulary, self._alphabet = vocabulary, vocabulary.alphabet.letters
        table_bytes = max(memory - BESIDE_THE_TABLE, memory // 8)
        if goal is Goal.HONEST:  # each thread has a table for its round, beside the common one
            table_bytes //= cores() + 1
        self._new_table = partial(PrivateTable, table_bytes, self._alphabet)
        self._table = self._new_table()
        self._proofs: dict[int, list[Proof]] = {}
        self._games: dict[int, list[HonestGame]] = {}
        self._weights: dict[int, WholeWeights] = {}
        self._caches = [self._prepare(length, lives) for length in lengths]
        for cache in self._caches:
            cache.restore()

    def _prepare(self, length: int, lives: int) -> ResultCache:
        shapes, searcher = self._vocabulary.shapes(length).values(), self._table.searcher
        question = f"{self.goal} {self.lives} {self._alphabet}"
        match self.goal:
            case Goal.HONEST:
                from hangmind.solver.honest.game import HonestGame

                new_table = partial(self._new_table, first_bytes=0)
                self._games[length] = [HonestGame(s, lives, searcher, new_table) for s in shapes]
                return ResultCache(question, self._games[length])
            case Goal.CHANCE:
                given = {key: self._vocabulary.weight(key) for words in shapes for key in words}
                weights, _ = self._weights[length] = whole_weights(given)
                searcher = partial(self._table.weighted_searcher, weights=weights)
                self._proofs[length] = [WeightLost(s, lives, weights, searcher) for s in shapes]
                question += repr(weights)
            case Goal.WORST:
                self._proofs[length] = [WorstCase(s, None, searcher) for s in shapes]
            case Goal.WINS:
                self._proofs[length] = [Total(s, lives, None, searcher) for s in shapes]
            case Goal.AVERAGE:
                self._proofs[length] = [Misses(s, searcher) for s in shapes]
        return ResultCache(question, self._proofs[length])

    def run(
        self,
        seconds: float | None = None,
        tick: Callable[[], object] = lambda: None,
        threads: int | None = None,
    ) -> int:
        """Search until all is proven, `seconds` pass or Ctrl-C is pressed. Counts the positions."""
        proofs = [proof for proof in chain(*self._proofs.values()) if not proof.solved]
        games = [game for game in chain(*self._games.values()) if not game.solved]
        unsolved = [proof.candidates for proof in proofs] + [game.candidates for game in games]
        if unsolved and not has_kernel():
            _check_size_for_plain_search(max(unsolved, key=len))
            seconds, threads = _PLAIN_SECONDS if seconds is None else seconds, 1
        if games:
            spent = play_rounds(games, seconds, tick, threads or cores())
        else:
            schedule = Schedule(proofs, self._table.fit, seconds)
            schedule.run(tick, threads or cores())
            spent = schedule.spent
        for cache in self._caches:
            cache.save()
        return spent

    def results(self) -> list[LengthResult]:
        return [
            *(self._result(length, proofs) for length, proofs in self._proofs.items()),
            *(self._honest_result(length, games) for length, games in self._games.items()),
        ]

    def _result(self, length: int, proofs: list[Proof]) -> LengthResult:
        words = sum(len(proof.candidates) for proof in proofs)
        # The executioner picks the shape for the worst case. The other goals count every word.
        combine = max if self.goal is Goal.WORST else sum
        least, most = map(combine, zip(*(proof.bounds for proof in proofs), strict=True))
        value: tuple[float, float] = least, most
        if self.goal is Goal.WINS:
            value = words - most, words - least
        if self.goal is Goal.CHANCE:
            value = _share_won(self._weights[length], least, most)
        if self.goal is Goal.WORST:
            proofs = sorted(proofs, key=lambda proof: -proof.upper)
        return LengthResult(length, words, *value, least == most, self._openings(proofs))

    def _honest_result(self, length: int, games: list["HonestGame"]) -> LengthResult:
        # The shape is on show, so the executioner picks the hardest.
        games = sorted(games, key=lambda game: game.upper)
        lower, upper = min(game.lower for game in games), games[0].upper
        words, weights = sum(len(game.candidates) for game in games), games[0].picks
        total, likeliest = sum(weights.values()), sorted(weights, key=lambda key: -weights[key])
        picks = {self._vocabulary.spell(key): weights[key] / total for key in likeliest}
        proven, letters = upper - lower <= CLOSED, self._openings(games)
        return LengthResult(length, words, lower, upper, proven, letters, picks)

    def _openings(self, shapes: Iterable["Proof | HonestGame"]) -> dict[str, str | None]:
        return {
            each.candidates.word_index.shape: each.letter
            if len(each.candidates) > 1
            else next(iter(each.candidates.coverage(self._alphabet)))
            for each in shapes
        }

    def strategy(self) -> dict[str, object]:
        """The best strategy known, as a tree or a mix for each shape. Call `run` first."""
        if self.goal is not Goal.HONEST:
            return tree_document(self.goal, self.lives, chain(*self._proofs.values()))
        games = chain(*self._games.values())
        mixes = {game.candidates.word_index.shape: game.written_out() for game in games}
        return mix_document(self.goal, self.lives, mixes)


def analyze(
    vocabulary: Vocabulary,
    goal: Goal,
    length: int | None = None,
    lives: int = DEFAULT_LIVES,
    seconds: float | None = None,
) -> list[LengthResult]:
    """What `seconds` of search prove of this length, or of every length, shortest first."""
    analyzer = Analyzer(vocabulary, goal, lengths_of(vocabulary, length), lives)
    analyzer.run(seconds)
    return analyzer.results()


def lengths_of(vocabulary: Vocabulary, length: int | None) -> list[int]:
    """The one length, or else all. There must be words of each."""
    return sorted({len(words.word_index.shape) for words in vocabulary.openings(length)})


def _share_won(weights: WholeWeights, least_lost: int, most_lost: int) -> tuple[float, float]:
    total = sum(weights.of.values())
    lower, upper = (Fraction(total - lost, total) for lost in (most_lost, least_lost))
    if lower == upper and not weights.error:
        return float(lower), float(upper)
    lower, upper = lower - weights.error, upper + weights.error
    return max(0.0, rounded_down(lower)), min(1.0, rounded_up(upper))


def _check_size_for_plain_search(words: Candidates) -> None:
    if len(words) > _PLAIN_WORDS:
        raise HangmindError(
            "The compiled solver cannot run here: it needs Numba (pip install numba), and a system "
            "that allows executable memory. Without it, an analysis takes at most "
            f"{_PLAIN_WORDS:,} words of one length, and length {len(words.word_index.shape)} has "
            f"{len(words):,}. Choose a shorter list or --length."
        )
