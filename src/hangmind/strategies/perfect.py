"""The strategies that search: both sides played exactly, and the player that plans to win."""

from collections.abc import Sequence
from random import Random

from hangmind.game.candidates import Candidates
from hangmind.game.patterns import Places
from hangmind.game.position import Position
from hangmind.game.vocabulary import Vocabulary
from hangmind.solver.play import hardest, planned_letter, safest_letter
from hangmind.strategies.base import Executioner
from hangmind.strategies.clever import CleverPlayer, ranked

_PROOF_SHARE = 0.75
"""How much of a move's time the perfect player spends on looking for a forced win."""


class PlannerPlayer(CleverPlayer):
    """Exact in small positions; in large ones it searches only the commonest letters.

    When the `seconds` for a move run out, or without them the solver's default amount of work,
    it guesses as the clever player does.
    """

    def __init__(
        self, vocabulary: Vocabulary, rng: Random, *, seconds: float | None = None
    ) -> None:
        super().__init__(vocabulary, rng)
        self.seconds = seconds

    def choose(self, position: Position) -> str:
        return self.plan(position, self.seconds)

    def plan(self, position: Position, seconds: float | None) -> str:
        # With a life for each word there is nothing to plan, as every miss rules one word out.
        if len(position.candidates) <= position.lives:
            return super().choose(position)
        letter = planned_letter(position.candidates, position.lives, seconds)
        return letter or super().choose(position)


class PerfectPlayer(PlannerPlayer):
    """Takes the fewest misses in the worst case. If even those would lose, it plans for wins."""

    def choose(self, position: Position) -> str:
        proving = planning = self.seconds
        if self.seconds is not None:
            proving = _PROOF_SHARE * self.seconds
            planning = self.seconds - proving
        safest = None
        if len(position.candidates) > 1:
            safest = safest_letter(position.candidates, position.lives, proving)
        return safest or self.plan(position, planning)


class PerfectExecutioner(Executioner):
    """Forces the most misses; among equal families it keeps the one that `clever` would.

    When the `seconds` for a move run out, or without them the solver's default amount of work,
    it keeps the one that takes the most misses from the best strategy found.
    """

    def __init__(
        self, vocabulary: Vocabulary, rng: Random, *, seconds: float | None = None
    ) -> None:
        super().__init__(vocabulary, rng)
        self.seconds = seconds
        self.proven = True
        """Whether every choice so far is proven to be the best."""

    def open(self, length: int | None) -> str:
        """The hardest shape of `length`, or of any length."""
        shapes = sorted(self.vocabulary.openings(length), key=len, reverse=True)
        return shapes[self._hardest([(words, 0) for words in shapes])].word_index.shape

    def answer(self, position: Position, letter: str) -> Places:
        families = position.candidates.split(letter)
        answers = ranked(families)
        rivals = [(families[places], 0 if places else 1) for places in answers]
        return answers[self._hardest(rivals)]

    def _hardest(self, rivals: Sequence[tuple[Candidates, int]]) -> int:
        """Each rival is some words, with the misses that keeping them costs the player at once."""
        choice, proven = hardest(rivals, self.seconds)
        self.proven = self.proven and proven
        return choice
