"""Checks students side by side, in child processes."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import lru_cache
from multiprocessing.pool import ThreadPool
from pathlib import Path
from queue import SimpleQueue

from hangmind.course.check.games import SMALL, size_of
from hangmind.course.check.hints import explained, finding_of
from hangmind.course.check.model import Subject
from hangmind.course.check.recorder import CheckContext, Settings, shown
from hangmind.course.check.results import CheckResult, FileResult, Finding, Status
from hangmind.course.check.search import SLOWEST_CHECK_SECONDS, CheckRequest, load, search, shrink
from hangmind.course.check.subjects import SUBJECTS
from hangmind.course.downloads.submissions import Submission
from hangmind.course.vocabulary import plain_words
from hangmind.game.errors import HangmindError
from hangmind.strategies.external.child import (
    POLL_SECONDS,
    Child,
    Failure,
    FailureKind,
    ResourceLimits,
)
from hangmind.strategies.external.java.compiler import COMPILER, find_java
from hangmind.strategies.external.source import is_java
from hangmind.words import bundled

LIMITS = ResourceLimits(seconds=2, megabytes=512, output=1_000_000)
_DEFAULTS = Settings()


def check_students(
    submissions: Sequence[Submission],
    required: Collection[str],
    jobs: int,
    settings: Settings = _DEFAULTS,
) -> Iterator[tuple[FileResult, ...]]:
    """The results of each student's files, in order. A missing JDK is refused before any check."""
    if any(is_java(path) for each in submissions for path in each.files.values()):
        find_java()
    _real_words(settings.words)
    for_java: SimpleQueue[Child] = SimpleQueue()
    # Threads are enough: each only waits for its child.
    with ExitStack() as stack, ThreadPool(min(jobs, len(submissions))) as pool:
        for _ in range(jobs):
            for_java.put(child := Child(LIMITS))
            stack.callback(child.shut_down)
        for result in [
            pool.apply_async(_check_student, (each, required, settings, for_java))
            for each in submissions
        ]:
            while not result.ready():
                result.wait(POLL_SECONDS)
            yield result.get()


def _check_student(
    submission: Submission,
    required: Collection[str],
    settings: Settings,
    for_java: SimpleQueue[Child],
) -> tuple[FileResult, ...]:
    """Python gets a new child for each student. Java is slow to start, so it shares them."""
    files, java_child = [], for_java.get()
    try:
        with Child(LIMITS) as own_child:
            for name in (name for name in SUBJECTS if name in (required or submission.files)):
                path = submission.files.get(name)
                child = java_child if path and is_java(path) else own_child
                results = tuple(run_checks(child, SUBJECTS[name], path, settings))
                files.append(FileResult(name, str(path) if path else None, results))
    finally:
        for_java.put(java_child)
    return tuple(files)


def run_checks(
    child: Child, subject: Subject, path: Path | None, settings: Settings = _DEFAULTS
) -> Iterator[CheckResult]:
    """Each check's result, in order. A check runs only when its result is asked for."""
    if path is None:
        yield from _unloaded(subject, Finding(f"{subject.any_file} was not handed in."))
        return
    checker = _FileChecker(child, CheckRequest(path.absolute(), subject.name))
    if problem := checker.compile() or checker.load():
        yield from _unloaded(subject, problem)
        return
    verdicts: dict[str, bool] = {}
    for number, check in enumerate(subject.checks):
        context = CheckContext(settings.ties, verdicts)
        finding = checker.run(number, context, _real_words(settings.words))
        verdicts[check.key] = finding is None
        if finding is None:
            yield CheckResult(check.title, Status.PASSED)
        else:
            yield CheckResult(check.title, Status.FAILED, explained(finding, path, check))


@lru_cache(maxsize=1)
def _real_words(teachers: tuple[str, ...]) -> tuple[str, ...]:
    """The teacher's list, or enough English that one length has more words than Python's stack."""
    if words := plain_words(teachers or bundled.load("en").words[::5]):
        return tuple(words)
    raise HangmindError("The word list for the checks has no word of the letters a to z alone.")


def _unloaded(subject: Subject, problem: Finding) -> tuple[CheckResult, ...]:
    first, *others = (check.title for check in subject.checks)
    skipped = (CheckResult(title, Status.SKIPPED) for title in others)
    return CheckResult(first, Status.FAILED, problem), *skipped


class _FileChecker:
    """Runs one file's checks in a child, which it loads again whenever the file has ended it."""

    def __init__(self, child: Child, request: CheckRequest) -> None:
        self._child, self._request = child, request

    def compile(self) -> Finding | None:
        try:
            if is_java(self._request.path):
                self._request = self._request._replace(build=COMPILER.build(self._request.path))
        except Failure as failure:
            return finding_of(failure)
        return None

    def load(self) -> Finding | None:
        try:
            return self._child.call(load, self._request)
        except Failure as failure:
            return finding_of(failure)

    def run(
        self, number: int, context: CheckContext, real_words: tuple[str, ...]
    ) -> Finding | None:
        self._request = self._request._replace(number=number, context=context)
        finding = self._small_games()
        if finding is None and self._request.check.real_size:
            return self._real_game(real_words)
        return finding

    def _small_games(self) -> Finding | None:
        while True:
            try:
                return self._finding()
            except Failure as failure:
                lists = failure.note if isinstance(failure.note, list) else [()]
                if not failure.kind.is_limit or size_of(lists) <= SMALL:
                    return _stopped(failure, lists[-1])
                # No assignment forbids listing all 2^n patterns, so long words may be too much.
                self._request = self._request._replace(too_large=size_of(lists))

    def _real_game(self, words: tuple[str, ...]) -> Finding | None:
        try:
            finding = self._finding(words, SLOWEST_CHECK_SECONDS)
        except Failure as failure:
            if failure.kind is FailureKind.OUTPUT:  # printing every word is only debugging
                return None
            finding = _stopped(failure, words)
        if finding is None:
            return None
        size = f"Small games go well, but not one on a list of {len(words):,} words."
        return replace(finding, calls=(size, *finding.calls))

    def _finding(self, words: tuple[str, ...] = (), seconds: float | None = None) -> Finding | None:
        if not self._child.is_running and (problem := self.load()):
            return problem
        found = self._child.call(search, self._request, words, seconds=seconds)
        if not found:
            return None
        with suppress(Failure):  # a smaller game may hang where the first one only went wrong
            return self._child.call(shrink, self._request, found, seconds=seconds)
        return found[0].finding


def _stopped(failure: Failure, words: tuple[str, ...]) -> Finding:
    context = (f"With the words: {shown(list(words))}",) if words else ()
    return replace(finding_of(failure), words=words, calls=context)
