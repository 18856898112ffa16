"""The library's front door: the calls that take names and plain values."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, fields
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Literal, Self
from warnings import warn

from hangmind.arena import DEFAULT_PLAYER, DEFAULT_SEED, DEFAULT_TIME_LIMIT
from hangmind.game.errors import HangmindError, suggest
from hangmind.game.position import DEFAULT_LIVES, Position, Turn, check_lives
from hangmind.game.text import counted
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies import advice
from hangmind.strategies.advice import Solution
from hangmind.strategies.base import ExecutionerFactory, PlayerFactory
from hangmind.strategies.match import Match
from hangmind.strategies.registry import EXECUTIONERS, PLAYERS
from hangmind.strategies.simple import SimpleExecutioner
from hangmind.words.load import read_entries, read_list
from hangmind.words.result import Overrides

Words = str | PathLike[str] | Iterable[str] | Vocabulary


@dataclass(frozen=True)
class Analysis:
    """What perfect play achieves on the words of one length."""

    length: int
    words: int
    lower: float
    upper: float
    """The true value lies from `lower` to `upper`."""
    proven: bool
    letter: str | None
    """The opening guess of the best strategy found."""
    picks: Mapping[str, float] = field(repr=False)
    """For the goal `honest`, the words to keep with their probabilities, likeliest first."""


@dataclass(frozen=True)
class Evaluation:
    """How a player did, in one game for each secret."""

    games: int
    wins: int
    misses: int
    """Summed over the games, each of which counts for no more than its lives."""
    lost: tuple[str, ...] = field(repr=False)
    """The secrets that it did not find, shortest first."""
    forfeits: Mapping[str, str] = field(repr=False)
    """Those of them that it lost by a fault of its own, each with the reason."""

    @property
    def win_rate(self) -> float:
        return self.wins / self.games


def load_words(
    source: str | PathLike[str] | Iterable[str] = "en",
    *,
    language: str | None = None,
    strict_accents: bool = False,
    layout: str = "",
    separator: str = "",
    columns: str = "",
    encoding: str = "",
) -> Vocabulary:
    """Read a bundled list by name, a file by path, or the words themselves.

    Warns if any entry had to be skipped, or a choice was made in reading a file. The last four
    arguments say how a file is written, as the flags of the same names do.
    """
    if isinstance(source, str | PathLike):
        where = source if isinstance(source, str) else Path(source)
        overrides = Overrides(layout, separator, columns, encoding)
        reading = read_list(where, language, strict_accents=strict_accents, overrides=overrides)
    else:
        reading = read_entries(source, language, strict_accents=strict_accents)
    if skipped := reading.skipped:
        lines, first = counted(len(skipped), "line"), skipped[0]
        warn(f"Skipped {lines}, the first being line {first.line}: {first.reason}", stacklevel=2)
    for sentence in filter(None, [*reading.cautions, reading.summary]):
        warn(sentence, stacklevel=2)
    if other := reading.alternative:
        given = (f"{name}={value!r}" for name, value in vars(other.overrides).items() if value)
        warn(f"{other.description} For that, give {', '.join(given)}", stacklevel=2)
    return reading.vocabulary


class Game:
    """A game to step through, one guess at a time.

    The executioner is the clever one unless another is named, or a `secret` fixes the word.
    """

    def __init__(
        self,
        words: Words = "en",
        *,
        executioner: str | ExecutionerFactory | None = None,
        secret: str | None = None,
        length: int | None = None,
        lives: int = DEFAULT_LIVES,
        seed: int | None = None,
    ) -> None:
        vocabulary = as_vocabulary(words)
        if secret is not None:
            if executioner is not None:
                raise HangmindError("Give a secret or an executioner, not both.")
            vocabulary = vocabulary.with_letters(secret)
            executioner = partial(SimpleExecutioner, secret=secret)
        if executioner is None or isinstance(executioner, str):
            executioner = EXECUTIONERS.find(executioner or "clever")
        self._match = Match.open(vocabulary, executioner, lives=lives, length=length, seed=seed)

    def __copy__(self) -> Self:
        """A copy that shared its executioner would be no copy at all."""
        return deepcopy(self)

    @property
    def position(self) -> Position:
        """The game as it stands."""
        return self._match.position

    def guess(self, guess: str) -> Turn:
        """Play a letter or a whole word. A refused guess raises, and costs nothing."""
        return self._match.guess(guess).turns[-1]


def play(
    words: Words = "en",
    *,
    player: str | PlayerFactory = "clever",
    executioner: str | ExecutionerFactory | None = None,
    secret: str | None = None,
    length: int | None = None,
    lives: int = DEFAULT_LIVES,
    seed: int | None = None,
) -> Position:
    """Play a whole game between two strategies, and return its last position."""
    game = Game(
        words, executioner=executioner, secret=secret, length=length, lives=lives, seed=seed
    )
    return game._match.play_out(game._match.new_player(_player(player), seed))


def solve(
    pattern: str,
    *,
    missed: Iterable[str] = "",
    words: Words | None = None,
    player: str | PlayerFactory | None = None,
    lives: int | None = None,
) -> Solution:
    """The words that fit a board such as `_a__`, and the next guess. `lives` are those left.

    By default the list is `en-all`, and the player is `likely`, or `clever` if the list has no
    weights.
    """
    letters = list(missed)
    if whole := [guess for guess in letters if len(guess) > 1]:
        raise HangmindError(f"Only letters can be given as missed, not {whole[0]!r}.")
    vocabulary = as_vocabulary(advice.solving_list() if words is None else words)
    return advice.solve(vocabulary, pattern, "".join(letters), player=player, lives=lives).solution


def as_vocabulary(words: Words) -> Vocabulary:
    return words if isinstance(words, Vocabulary) else load_words(words)


def _player(player: str | PlayerFactory) -> PlayerFactory:
    return PLAYERS.find(player) if isinstance(player, str) else player


def analyze(
    words: Words = "en",
    *,
    goal: Literal["worst", "wins", "average", "chance", "honest"] = "worst",
    length: int | None = None,
    lives: int = DEFAULT_LIVES,
    time_limit: float | None = None,
) -> list[Analysis]:
    """The exact value of `length`, or of every length, shortest first.

    After `time_limit` seconds, or on Ctrl-C, it returns the bounds reached.
    """
    from hangmind.solver import analysis

    if goal not in (goals := [each.value for each in analysis.Goal]):
        raise HangmindError(f"No goal is called {goal!r}. {suggest(str(goal), goals)}")
    if time_limit is not None and not time_limit >= 0:
        raise HangmindError(f"time_limit needs a number of seconds, not {time_limit!r}.")
    check_lives(lives)
    rows = analysis.analyze(as_vocabulary(words), analysis.Goal(goal), length, lives, time_limit)
    return [Analysis(*(getattr(row, each.name) for each in fields(Analysis))) for row in rows]


def evaluate(
    words: Words = "en",
    *,
    player: str | PlayerFactory = DEFAULT_PLAYER,
    secrets: Words | None = None,
    length: int | None = None,
    lives: int = DEFAULT_LIVES,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Evaluation:
    """Play one game for each of `secrets`, or else of `words`. The player knows `words` alone."""
    from hangmind.arena import evaluation
    from hangmind.arena.results import Totals
    from hangmind.arena.runner import Rules

    rules = Rules(lives, length, seed, time_limit)
    known = as_vocabulary(words)
    if secrets is not None and not isinstance(secrets, Vocabulary):
        language, strict = known.alphabet.language.code, known.alphabet.strict
        secrets = load_words(secrets, language=language, strict_accents=strict)
    games = evaluation.evaluate(known, player, secrets, rules, warn=warn, jobs=jobs).games
    totals = Totals.of(games, lives)
    lost = tuple(game.word for game in games if not game.is_won(lives))
    forfeits = {game.word: game.forfeit.reason for game in games if game.forfeit}
    return Evaluation(totals.games, totals.wins, totals.misses, lost, forfeits)
