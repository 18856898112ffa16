"""A student's evil game of any course, in Python or Java, as an executioner."""

from pathlib import Path
from random import Random

from hangmind.course.check.judge import CheckedGame
from hangmind.course.check.model import GameScript, Mistake
from hangmind.course.check.recorder import CallRecorder, CheckContext, StudentProgram
from hangmind.game.alphabet import BLANK
from hangmind.game.errors import Contradiction
from hangmind.game.patterns import Places, places_of
from hangmind.game.position import Position
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies.base import Executioner
from hangmind.strategies.external.child import unlimited
from hangmind.strategies.external.java.compiler import COMPILER, Build
from hangmind.strategies.external.java.program import JavaProgram
from hangmind.strategies.external.loader import StudentModule
from hangmind.strategies.external.source import is_java


class SolutionFile:
    """A file and its course's calls. Java without a `build` is compiled for the first game."""

    def __init__(self, path: Path, checked_as: type[CheckedGame], build: Build | None) -> None:
        self.path, self.checked_as = path, checked_as
        self._build = build

    def __call__(self, vocabulary: Vocabulary, rng: Random) -> Executioner:
        return SolutionExecutioner(self, vocabulary, rng)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_build": None}

    def program(self, seed: int) -> StudentProgram:
        if not is_java(self.path):
            return StudentModule(self.path, seed, game=True)
        if self._build is None:
            with unlimited():
                self._build = COMPILER.build(self.path)
        return JavaProgram(self._build)


class SolutionExecutioner(Executioner):
    """It may keep any family, by whatever rule. The student's code sees letters alone."""

    def __init__(self, solution: SolutionFile, vocabulary: Vocabulary, rng: Random) -> None:
        super().__init__(vocabulary, rng)
        self._solution, self._seed = solution, rng.getrandbits(64)
        self._checked: CheckedGame | None = None
        self._expected: Position | None = None

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_checked": None}

    def answer(self, position: Position, letter: str) -> Places:
        blanks = places_of(BLANK, position.opening)
        try:
            checked = self._checked if self._is_at(position) else None
            self._checked = None
            checked = checked or self._start(position, blanks)
            kept = checked.guess(letter) if checked.is_new(letter) else ()
        except Mistake as mistake:
            raise Contradiction(
                f"{self._solution.path.name} gave an answer that fits no word that is left: "
                f"expected {mistake.expected}, got {mistake.actual}."
            ) from None
        places = tuple(blanks[place] for place in kept)
        self._checked, self._expected = checked, position.after_letter(letter, places)
        return places

    def _is_at(self, position: Position) -> bool:
        if self._checked is None or self._expected is None:
            return False
        program = self._checked.recorder.program
        is_alive = not isinstance(program, JavaProgram) or program.is_latest
        return is_alive and (position.opening, position.turns) == (
            self._expected.opening,
            self._expected.turns,
        )

    def _start(self, position: Position, blanks: Places) -> CheckedGame:
        """Start on the words that are left. On those, earlier guesses get the same answers."""
        words = tuple(position.candidates)
        if len(blanks) < len(position.opening):
            words = tuple("".join(word[place] for place in blanks) for word in words)
        game = GameScript(words, words[0], turns=position.starting_lives)
        checked = self._solution.checked_as(
            CallRecorder(self._solution.program, self._seed, CheckContext()), game
        )
        for turn in position.turns:
            if checked.is_new(turn.guess):
                checked.guess(turn.guess)
        return checked
