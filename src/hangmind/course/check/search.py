"""Plays a check's games against a student's file until it goes wrong, and shrinks that failure."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import combinations, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from hangmind.course.check.games import SMALL, of_real_size, size_of
from hangmind.course.check.hints import finding_of
from hangmind.course.check.model import Check, GameScript, Mistake, Subject, Trial
from hangmind.course.check.recorder import CallRecorder, CheckContext, shown
from hangmind.course.check.results import Finding
from hangmind.strategies.external.host import PythonHost
from hangmind.strategies.external.java.compiler import Build
from hangmind.strategies.external.java.host import JavaHost
from hangmind.strategies.external.limits import Failure, FailureKind, Limits
from hangmind.strategies.external.loader import StudentProgram
from hangmind.strategies.external.student import PythonProgram

_MOST_FAILURES = 10
_MOST_SHRUNK = 4
_SEEDS_TRIED = 3
_SHRINKING_SECONDS = 1.0
_QUICK_SECONDS = 1
_SLOWEST_CHECK_SECONDS = 20

_LEFT_OVER = "State is left over from the last game: set every variable afresh when a game starts."


@dataclass(frozen=True)
class PythonFile:
    host: PythonHost
    path: Path
    subject: Subject

    def run(self, limits: Limits, seed: int) -> StudentProgram:
        return PythonProgram(self.host, self.path, seed, limits, game=self.subject.is_main_program)


@dataclass(frozen=True)
class JavaFile:
    host: JavaHost
    path: Path
    build: Build

    def run(self, limits: Limits, seed: int) -> StudentProgram:
        return self.host.load(self.build, limits, self.path.parent)


class Counterexample(NamedTuple):
    trial: Trial
    finding: Finding
    hints: tuple[str, ...]


class Search:
    """One check of one file. The student's code runs in the file's host, and is judged here."""

    def __init__(self, file: PythonFile | JavaFile, check: Check, context: CheckContext) -> None:
        self._file, self._check, self._context = file, check, context
        self._limits = file.host.limits
        self._words: tuple[str, ...] = ()
        """Those of the game under way, to show if the code hangs on them."""

    def in_small_games(self) -> Finding | None:
        try:
            return self._likeliest(self._small_failures())
        except Failure as failure:
            return _stopped(failure, self._words)

    def on_real_words(self, words: tuple[str, ...]) -> Finding | None:
        self._limits = self._limits._replace(seconds=_SLOWEST_CHECK_SECONDS)
        try:
            example = self._attempt(Trial((of_real_size(words),), seed=0))
            finding = self._likeliest([example] if example else [])
        except Failure as failure:
            if failure.kind is FailureKind.OUTPUT:  # printing every word is only debugging
                return None
            finding = _stopped(failure, words)
        if finding is None:
            return None
        size = f"Small games go well, but not one on a list of {len(words):,} words."
        return replace(finding, calls=(size, *finding.calls))

    def _small_failures(self) -> Iterator[Counterexample]:
        too_large = None
        processor = clock = 0.0
        for seed, (games, size) in enumerate(_trials(self._check)):
            if too_large and size >= too_large:
                continue
            if processor > _SLOWEST_CHECK_SECONDS or clock > 3 * _SLOWEST_CHECK_SECONDS:
                self._words = ()
                reason = f"it needed over {_SLOWEST_CHECK_SECONDS} s for {seed} small games"
                raise Failure(FailureKind.TIME, reason, str(self._file.path))
            self._words = games[-1].words
            # Reading another process's time costs as much as a game, so quick code is spared it.
            is_timed = clock > _QUICK_SECONDS
            used, began = self._file.host.seconds_used() if is_timed else 0, time.monotonic()
            try:
                example = self._attempt(Trial(games, seed))
            except Failure as failure:
                if not failure.kind.is_limit or size <= SMALL:
                    raise
                # No assignment forbids listing all 2^n patterns, so long words may be too much.
                too_large = size
                continue
            if size <= SMALL:
                clock += time.monotonic() - began
                processor += self._file.host.seconds_used() - used if is_timed else 0
            if example:
                yield example

    def _likeliest(self, failures: Iterable[Counterexample]) -> Finding | None:
        """The smallest form of the failures that the likeliest slip explains."""
        found = list(islice(failures, _MOST_FAILURES))
        if not found:
            return None
        votes = Counter(hint for example in found for hint in dict.fromkeys(example.hints))
        for hint, count in votes.most_common(1):
            # A slip that explains only some of the failures is a coincidence.
            if count >= 0.8 * len(found):
                found = [_hinting(example, hint) for example in found if hint in example.hints]
        deadline = self._spent() + _SHRINKING_SECONDS
        try:
            shrunk = [self._shrunk(example, deadline) for example in found[:_MOST_SHRUNK]]
        except Failure:  # a smaller game may hang where the first one only went wrong
            return found[0].finding
        return min(shrunk, key=_size).finding

    def _spent(self) -> float:
        """Processor time on both sides, so that a busy machine shrinks as far as an idle one."""
        return time.thread_time() + self._file.host.seconds_used()

    def _shrunk(self, example: Counterexample, deadline: float) -> Counterexample:
        while True:
            for trial in _smaller(example.trial):
                if self._spent() > deadline:
                    return example
                smaller = self._attempt(trial)
                if smaller and _is_alike(smaller, example.finding):
                    example = _hinting(smaller, example.finding.hint)
                    break
            else:
                return example

    def _attempt(self, trial: Trial) -> Counterexample | None:
        recorder = CallRecorder(partial(self._file.run, self._limits), trial.seed, self._context)
        for number, game in enumerate(trial.games):
            if example := self._judged(recorder, trial, game):
                if number == 0:
                    return example._replace(trial=trial._replace(games=(game,)))
                alone = self._attempt(trial._replace(games=(game,)))
                return alone or example._replace(hints=(_LEFT_OVER,))
            recorder.end_game()
        return None

    def _judged(
        self, recorder: CallRecorder, trial: Trial, game: GameScript
    ) -> Counterexample | None:
        try:
            self._check.judge(recorder, game)
        except Mistake as mistake:
            expected, actual = mistake.worded(recorder.language)
            problem = f"expected {expected}, got {actual}"
            finding = Finding(problem, expected, actual, file=str(self._file.path))
            hints = mistake.hints
        except Failure as failure:
            if not self._file.host.is_running:  # each further game would cost a new process
                raise
            finding = finding_of(failure)
            hints = (finding.hint,) if finding.hint else ()
        else:
            return None
        told = replace(
            finding, words=game.words, guesses=tuple(recorder.guesses), calls=recorder.transcript()
        )
        return Counterexample(trial, told, hints)


@cache
def _trials(check: Check) -> list[tuple[tuple[GameScript, ...], int]]:
    """Each trial's games, with their size. Every student gets the same."""
    trials = check.trials(Random(check.key))
    return [(games, size_of(game.words for game in games)) for games in trials]


def _stopped(failure: Failure, words: tuple[str, ...]) -> Finding:
    context = (f"With the words: {shown(list(words))}",) if words else ()
    return replace(finding_of(failure), words=words, calls=context)


def _hinting(example: Counterexample, hint: str) -> Counterexample:
    return example._replace(finding=replace(example.finding, hint=hint))


def _size(example: Counterexample) -> tuple[int, int]:
    words = sum(len(game.words) for game in example.trial.games)
    return words, len(example.finding.calls)


def _is_alike(example: Counterexample, finding: Finding) -> bool:
    same_slip = not finding.hint or finding.hint in example.hints
    return same_slip and example.finding.line == finding.line


def _smaller(trial: Trial) -> Iterator[Trial]:
    # Code that draws at random may hide its mistake under one seed, and show it under the next.
    for seed in range(trial.seed, trial.seed + _SEEDS_TRIED):
        first, *others = trial.games
        if others and all(game.words == first.words for game in others):
            # An object that plays both games needs the same words in both.
            for cuts in zip(*map(_cuts, trial.games), strict=False):
                yield Trial(cuts, seed)
        for index, game in enumerate(trial.games):
            for cut in _cuts(game):
                yield Trial((*trial.games[:index], cut, *trial.games[index + 1 :]), seed)


def _cuts(game: GameScript) -> Iterator[GameScript]:
    for dropped in _parts(len(game.words)):
        if words := tuple(word for n, word in enumerate(game.words) if n not in dropped):
            alike = (word for word in words if len(word) == len(game.secret))
            secret = game.secret if game.secret in words else next(alike, words[0])
            yield game._replace(words=words, secret=secret)
    for dropped in _parts(len(game.guesses)):
        yield game._replace(
            guesses=tuple(g for n, g in enumerate(game.guesses) if n not in dropped)
        )


def _parts(size: int) -> Iterator[set[int]]:
    """Runs of places, longest first, then pairs: a tie survives only if both sides lose a word."""
    run = size
    while run:
        yield from (set(range(start, start + run)) for start in range(0, size, run))
        run //= 2
    if size <= 8:
        yield from map(set, combinations(range(size), 2))
