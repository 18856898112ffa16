"""How people did on the words of a challenge: their misses, their time and their points."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from time import time
from typing import NamedTuple

from hangmind.game.position import Outcome
from hangmind.gameplay.round import Round

FULL_POINTS = 10
_MISSES_NAMED = 3


class Score(NamedTuple):
    """How one person stands on one word. It is stored as a list, so new fields go last."""

    outcome: str = Outcome.UNFINISHED
    misses: Sequence[str] = ()
    hints: int = 0
    word: str = ""
    """As the challenge had it when this game began."""
    time_limit: int | None = None
    deadline: float | None = None
    """When the time is up, by this computer's clock. It is set when the board is first shown."""
    seconds_taken: float | None = None
    """Known once a game with a time limit is over."""
    out_of_time: bool = False

    def started(self) -> "Score":
        """The score once its board is on show. Only the first showing starts the clock."""
        if self.time_limit and self.deadline is None:
            return self._replace(deadline=time() + self.time_limit)
        return self

    def current(self) -> "Score":
        """The score as it stands now: time runs out whether or not anybody is playing."""
        if self.seconds_left != 0:
            return self
        return self._replace(outcome=Outcome.LOST, seconds_taken=self.time_limit, out_of_time=True)

    def after_move(self, game: Round, new_hints: int) -> "Score":
        position, left, taken = game.position, self.seconds_left, None
        if position.is_over and self.time_limit and left is not None:
            taken = self.time_limit - left
        return self._replace(
            outcome=position.outcome,
            misses=[position.vocabulary.alphabet.upper(miss) for miss in position.misses],
            hints=self.hints + new_hints,
            seconds_taken=taken,
        )

    @property
    def is_finished(self) -> bool:
        return self.outcome != Outcome.UNFINISHED

    @property
    def seconds_left(self) -> float | None:
        """None unless its clock is running."""
        if self.deadline is None or self.is_finished:
            return None
        return max(self.deadline - time(), 0)

    @property
    def points(self) -> int:
        """A solved word is worth ten, less one for each miss or hint, and never less than one."""
        if self.outcome != Outcome.WON:
            return 0
        return max(FULL_POINTS - len(self.misses) - self.hints, 1)


def written_misses(misses: Iterable[str]) -> str:
    """A guess at the whole word is in quotes, or a phrase would run into the letters."""
    return " ".join(miss if len(miss) == 1 else f'"{miss}"' for miss in misses)


def ranks(totals: Sequence[int]) -> list[int]:
    """The place that each total takes, from 1. Equal totals share one."""
    best_first = sorted(totals, reverse=True)
    return [best_first.index(total) + 1 for total in totals]


@dataclass(frozen=True)
class WordTally:
    finished: int
    wins: int
    assisted_wins: int
    mean_misses: float | None
    common_misses: str


def word_tally(scores: Sequence[Score]) -> WordTally:
    """How those who finished a word did on it."""
    finished = [score for score in scores if score.is_finished]
    wins = [score for score in finished if score.outcome == Outcome.WON]
    misses = Counter(miss for score in finished for miss in score.misses)
    return WordTally(
        len(finished),
        len(wins),
        sum(score.hints > 0 for score in wins),
        misses.total() / len(finished) if finished else None,
        written_misses(miss for miss, _ in misses.most_common(_MISSES_NAMED)),
    )
