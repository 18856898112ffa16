"""The exact value of each length of a word list."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from threading import Lock
from typing import TYPE_CHECKING

from hangmind.game.candidates import Candidates
from hangmind.game.position import DEFAULT_LIVES
from hangmind.game.vocabulary import Vocabulary
from hangmind.solver.proofs import Bounds, Proof, Total, WorstCase
from hangmind.solver.results import Results
from hangmind.solver.schedule import Schedule, cores
from hangmind.solver.trees import tree_document

if TYPE_CHECKING:
    from hangmind.solver.memory import Table
    from hangmind.solver.puzzle import Puzzle

DEFAULT_MEMORY = 1 << 30
BESIDE_THE_TABLE = 384 << 20


class Goal(StrEnum):
    WORST = "worst"
    WINS = "wins"
    AVERAGE = "average"


@dataclass(frozen=True)
class Row:
    """What is known of one length."""

    length: int
    words: int
    value: Bounds
    letters: dict[str, str | None]
    """For each shape, the opening of the best strategy known. The weightiest shape is first."""

    @property
    def letter(self) -> str | None:
        return next(iter(self.letters.values()))


class Analysis:
    """One goal, for some lengths of a list. It starts from whatever the cache holds."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        goal: Goal,
        lengths: Iterable[int],
        lives: int = DEFAULT_LIVES,
        memory: int = DEFAULT_MEMORY,
    ) -> None:
        self.goal = goal
        self.lives = lives if goal is Goal.WINS else None
        self._alphabet = vocabulary.alphabet.letters
        self._table_bytes = max(memory - BESIDE_THE_TABLE, memory // 8)
        self._table: Table | None = None
        self._lock = Lock()
        self._proofs = {
            length: [self._proof(words) for words in vocabulary.shapes(length).values()]
            for length in lengths
        }
        question = f"{goal} {self.lives} {self._alphabet}"
        self._results = [Results(question, proofs) for proofs in self._proofs.values()]
        for results in self._results:
            results.restore()

    def _proof(self, words: Candidates) -> Proof:
        if self.goal is Goal.WORST:
            return WorstCase(words, prepare=self._prepare)
        return Total(words, self.lives, prepare=self._prepare)

    def _shared_table(self) -> "Table":
        from hangmind.solver.memory import Table

        with self._lock:
            self._table = self._table or Table(self._table_bytes)
            return self._table

    def _prepare(self, words: Candidates) -> "Puzzle":
        from hangmind.solver.puzzle import Puzzle

        return Puzzle.apart(words, self._alphabet, self._shared_table())

    @property
    def _all_proofs(self) -> list[Proof]:
        return [proof for proofs in self._proofs.values() for proof in proofs]

    def run(
        self,
        seconds: float | None = None,
        tick: Callable[[], object] = lambda: None,
        threads: int | None = None,
    ) -> int:
        """Search until all is proven, `seconds` pass or Ctrl-C is pressed. Counts the positions."""
        schedule = Schedule(self._all_proofs, lambda work: self._shared_table().fit(work), seconds)
        schedule.run(tick, threads or cores())
        for results in self._results:
            results.keep()
        return schedule.spent

    def rows(self) -> list[Row]:
        return [self._row(length, proofs) for length, proofs in self._proofs.items()]

    def _row(self, length: int, proofs: list[Proof]) -> Row:
        words = sum(len(proof.candidates) for proof in proofs)
        # The executioner picks the shape for the worst case. The other goals count every word.
        combine = max if self.goal is Goal.WORST else sum
        lower, upper = map(combine, zip(*(proof.bounds for proof in proofs), strict=True))
        if self.goal is Goal.WINS:
            lower, upper = words - upper, words - lower
        if self.goal is Goal.WORST:
            proofs = sorted(proofs, key=lambda proof: -proof.upper)
        letters = {proof.candidates.shelf.shape: self._opening(proof) for proof in proofs}
        return Row(length, words, Bounds(lower, upper), letters)

    def _opening(self, proof: Proof) -> str | None:
        if len(proof.candidates) > 1:
            return proof.letter
        return next(iter(proof.candidates.coverage(self._alphabet)))

    def strategy(self) -> dict[str, object]:
        """The best strategy known, as a tree for each shape. Call `run` first."""
        return tree_document(self.goal, self.lives, self._all_proofs)
