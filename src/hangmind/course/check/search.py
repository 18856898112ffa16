"""Looks for a mistake, and shrinks it. Everything here runs in the student's child process."""

import io
import os
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from hangmind.course.check.games import SMALL, of_real_size, size_of
from hangmind.course.check.hints import finding_of
from hangmind.course.check.model import Check, GameScript, Mistake, Trial
from hangmind.course.check.recorder import CallRecorder, CheckContext, StudentProgram
from hangmind.course.check.results import Finding
from hangmind.course.check.subjects import SUBJECTS
from hangmind.course.kit import open_or_supply
from hangmind.strategies.external.child import Failure, FailureKind, checkpoint
from hangmind.strategies.external.java.compiler import Build
from hangmind.strategies.external.java.program import JavaProgram
from hangmind.strategies.external.loader import StudentModule

_MOST_FAILURES = 10
_MOST_SHRUNK = 4
_SEEDS_TRIED = 3
_SHRINKING_SECONDS = 1.0
_LONGEST_PAUSE = 3
SLOWEST_CHECK_SECONDS = 20

_LEFT_OVER = "State is left over from the last game: set every variable afresh when a game starts."

_sleep = time.sleep


class CheckRequest(NamedTuple):
    path: Path
    subject: str
    build: Build | None = None
    """For Java, the classes that the file compiled to."""
    number: int = 0
    context: CheckContext = CheckContext()
    too_large: int | None = None
    """The size of game at which the code has proved to need more than the limits allow."""

    @property
    def check(self) -> Check:
        return SUBJECTS[self.subject].checks[self.number]

    def program(self, seed: int) -> StudentProgram:
        if self.build:
            return JavaProgram(self.build)
        return StudentModule(
            self.path, seed, game=SUBJECTS[self.subject].is_main_program, own_work=True
        )


class Counterexample(NamedTuple):
    trial: Trial
    finding: Finding
    hints: tuple[str, ...]


def load(request: CheckRequest) -> Finding | None:
    """Prepare this process for the student's code, and see that the file loads."""
    os.chdir(request.path.parent)
    # A dramatic pause is no mistake, but hundreds of games cannot wait for it.
    time.sleep = lambda seconds: _sleep(seconds) if float(seconds) > _LONGEST_PAUSE else None
    io.open = partial(open_or_supply, request.path)  # `pathlib` opens files with this
    try:
        request.program(0)
    except Failure as failure:
        return finding_of(failure)
    return None


def search(request: CheckRequest, real_words: tuple[str, ...] = ()) -> list[Counterexample]:
    """The failures that the likeliest slip explains, in the check's games or on these words."""
    trials: Iterable[tuple[GameScript, ...]] = (
        [(of_real_size(real_words),)]
        if real_words
        else request.check.trials(Random(request.check.key))
    )
    found = list(islice(_failures(request, trials, timed=not real_words), _MOST_FAILURES))
    votes = Counter(hint for example in found for hint in dict.fromkeys(example.hints))
    for hint, count in votes.most_common(1):
        # A slip that explains only some of the failures is a coincidence.
        if count >= 0.8 * len(found):
            found = [_hinting(example, hint) for example in found if hint in example.hints]
    return found[:_MOST_SHRUNK]


def shrink(request: CheckRequest, found: list[Counterexample]) -> Finding:
    """The smallest failure of the same kind that cutting these down leads to."""
    deadline = _spent() + _SHRINKING_SECONDS
    shrunk = [_shrunk(request, example, deadline) for example in found]
    return min(shrunk, key=_size).finding


def _spent() -> float:
    """Processor time, Java's included, so that a busy machine shrinks as far as an idle one."""
    return time.process_time() + JavaProgram.seconds_used()


def _failures(
    request: CheckRequest, trials: Iterable[tuple[GameScript, ...]], *, timed: bool
) -> Iterator[Counterexample]:
    processor = clock = 0.0
    for seed, games in enumerate(trials):
        size = size_of(game.words for game in games)
        if timed and request.too_large and size >= request.too_large:
            continue
        if processor > SLOWEST_CHECK_SECONDS or clock > 3 * SLOWEST_CHECK_SECONDS:
            checkpoint()
            reason = f"it needed over {SLOWEST_CHECK_SECONDS} s for {seed} small games"
            raise Failure(FailureKind.TIME, reason, str(request.path))
        checkpoint([game.words for game in games])
        began = time.process_time(), time.monotonic()
        example = _attempt(request, Trial(games, seed))
        if size <= SMALL:
            processor += time.process_time() - began[0]
            clock += time.monotonic() - began[1]
        if example:
            yield example


def _attempt(request: CheckRequest, trial: Trial) -> Counterexample | None:
    recorder = CallRecorder(request.program, trial.seed, request.context)
    for number, game in enumerate(trial.games):
        if example := _judged(recorder, request, trial, game):
            if number == 0:
                return example._replace(trial=trial._replace(games=(game,)))
            alone = _attempt(request, trial._replace(games=(game,)))
            return alone or example._replace(hints=(_LEFT_OVER,))
        recorder.end_game()
    return None


def _judged(
    recorder: CallRecorder, request: CheckRequest, trial: Trial, game: GameScript
) -> Counterexample | None:
    try:
        request.check.judge(recorder, game)
    except Mistake as mistake:
        problem = f"expected {mistake.expected}, got {mistake.actual}"
        finding = Finding(problem, mistake.expected, mistake.actual, file=str(request.path))
        hints = mistake.hints
    except Failure as failure:
        # Java would have to start again for every game that ends its process.
        if failure.kind.is_limit or (request.build and failure.kind is FailureKind.EXIT):
            raise
        finding = finding_of(failure)
        hints = (finding.hint,) if finding.hint else ()
    else:
        return None
    told = replace(
        finding, words=game.words, guesses=tuple(recorder.guesses), calls=recorder.transcript()
    )
    return Counterexample(trial, told, hints)


def _hinting(example: Counterexample, hint: str) -> Counterexample:
    return example._replace(finding=replace(example.finding, hint=hint))


def _size(example: Counterexample) -> tuple[int, int]:
    words = sum(len(game.words) for game in example.trial.games)
    return words, len(example.finding.calls)


def _shrunk(request: CheckRequest, example: Counterexample, deadline: float) -> Counterexample:
    while True:
        for trial in _smaller(example.trial):
            if _spent() > deadline:
                return example
            smaller = _attempt(request, trial)
            if smaller and _is_alike(smaller, example.finding):
                example = _hinting(smaller, example.finding.hint)
                break
        else:
            return example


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
