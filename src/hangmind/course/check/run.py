"""Checks students side by side. Each one's code runs in a process that holds nothing else."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hangmind.course.check.hints import finding_of, with_source_slip
from hangmind.course.check.model import Subject
from hangmind.course.check.recorder import CheckContext, Observer
from hangmind.course.check.results import CheckResult, FileResult, Finding, Status
from hangmind.course.check.search import JavaFile, PythonFile, Search
from hangmind.course.check.subjects import SUBJECTS
from hangmind.game.ties import TieRule
from hangmind.strategies.external.handouts import plain_words
from hangmind.strategies.external.host import PythonHost
from hangmind.strategies.external.java.compiler import COMPILER, Build, find_java
from hangmind.strategies.external.java.host import JavaHost
from hangmind.strategies.external.kinds import is_java
from hangmind.strategies.external.limits import Failure, Limits
from hangmind.strategies.external.workers import Workers, as_finished
from hangmind.words import bundled

LIMITS = Limits(seconds=2, megabytes=512, output=1_000_000)


@dataclass(frozen=True)
class Settings:
    """What a teacher may change about a run."""

    course: str | None = None
    """None to tell it from each file."""
    ties: TieRule | None = None
    """None for the course's own rule."""
    words: tuple[str, ...] = ()
    """The list of real size to play on, in place of the bundled one. They are `plain_words`."""


@dataclass(frozen=True)
class Work:
    """A file that is ready to be checked."""

    subject: str
    path: Path | None
    """None if it was not handed in."""
    build: Build | Failure | None = None
    """What Java compiled to, or why it did not."""

    @classmethod
    def of(cls, subject: str, path: Path | None) -> "Work":
        if not (path and is_java(path)):
            return cls(subject, path)
        try:
            return cls(subject, path, COMPILER.build(path.absolute()))
        except Failure as failure:
            return cls(subject, path, failure)


def check_students(
    students: Sequence[Mapping[str, Path | None]], jobs: int, settings: Settings
) -> Generator[tuple[FileResult, ...], None, None]:
    """The results of each student's files, in order. A missing JDK is refused before any check."""
    if any(path and is_java(path) for files in students for path in files.values()):
        find_java()
    # One compiler serves everybody, so the workers are sent Java that is compiled already.
    works = ([Work.of(*file) for file in files.items()] for files in students)
    if min(jobs, len(students)) == 1:
        with closing(Checker(settings)) as checker:
            yield from map(checker.check_student, works)
    else:
        with closing(Workers(jobs, Checker, settings)) as workers:
            for future in [workers.submit(Checker.check_student, work) for work in works]:
                yield from as_finished([future])


class Checker:
    """Checks one student after another."""

    def __init__(self, settings: Settings, limits: Limits = LIMITS) -> None:
        self._settings, self._real_words = settings, settings.words or _english()
        self._python, self._java = PythonHost(limits), JavaHost(limits)

    def close(self) -> None:
        self._python.close()
        self._java.close()

    def check_student(self, files: Sequence[Work]) -> tuple[FileResult, ...]:
        """Python gets a new process for each student. Java is slow to start, so they share it."""
        with self._python:
            return tuple(
                FileResult(
                    work.subject, str(work.path) if work.path else None, tuple(self.check(work))
                )
                for work in files
            )

    def check(self, work: Work) -> Iterator[CheckResult]:
        """Each check's result, in order. A check runs only when its result is asked for."""
        subject = SUBJECTS[work.subject]
        if work.path is None:
            yield from _unloaded(subject, Finding(f"{subject.any_file} was not handed in."))
            return
        try:
            file = self._loaded(subject, work.path.absolute(), work.build)
        except Failure as failure:
            yield from _unloaded(subject, finding_of(failure))
            return
        verdicts: dict[str, bool] = {}
        observers: list[Observer] = []
        for check in subject.checks:
            search = Search(file, check, CheckContext(self._settings.ties, verdicts, observers))
            finding = search.in_small_games()
            if finding is None and check.real_size:
                finding = search.on_real_words(self._real_words)
            verdicts[check.key] = finding is None
            if finding is None:
                observers += filter(None, [check.observer])
                yield CheckResult(check.title, Status.PASSED)
            else:
                yield CheckResult(
                    check.title, Status.FAILED, with_source_slip(finding, work.path, check)
                )

    def _loaded(
        self, subject: Subject, path: Path, build: Build | Failure | None
    ) -> PythonFile | JavaFile:
        if isinstance(build, Failure):
            raise build
        file = (
            JavaFile(self._java, path, build) if build else PythonFile(self._python, path, subject)
        )
        file.run(file.host.limits, seed=0)
        return file


@cache
def _english() -> tuple[str, ...]:
    """Enough that one length has more words than Python's stack has room for calls."""
    return tuple(plain_words(bundled.load("en").words[::5]))


def _unloaded(subject: Subject, problem: Finding) -> tuple[CheckResult, ...]:
    first, *others = (check.title for check in subject.checks)
    skipped = (CheckResult(title, Status.SKIPPED) for title in others)
    return CheckResult(first, Status.FAILED, problem), *skipped
