"""What checking found, as plain values."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class Finding:
    """Why a check failed."""

    problem: str
    expected: str = ""
    actual: str = ""
    hint: str = ""
    file: str | None = None
    line: int | None = None
    words: tuple[str, ...] = ()
    guesses: tuple[str, ...] = ()
    calls: tuple[str, ...] = ()

    @property
    def summary(self) -> str:
        return self.hint if self.expected and self.hint else self.problem

    def lines(self) -> list[str]:
        verdict = [f"Expected: {self.expected}", f"Actual:   {self.actual}"]
        return [
            *self.calls,
            *(verdict if self.expected else [self.problem]),
            *([f"Likely mistake: {self.hint}"] if self.hint else []),
        ]


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class CheckResult:
    name: str
    status: Status
    failure: Finding | None = None


@dataclass(frozen=True)
class FileResult:
    subject: str
    path: str | None
    """None for a required file that was not handed in."""
    checks: tuple[CheckResult, ...]

    @property
    def score(self) -> int:
        return sum(check.status is Status.PASSED for check in self.checks)

    @property
    def passed(self) -> bool:
        return self.score == len(self.checks)

    @property
    def summary(self) -> str:
        """The first thing to mend, in a line."""
        return next((check.failure.summary for check in self.checks if check.failure), "")


@dataclass(frozen=True)
class StudentResult:
    name: str
    files: tuple[FileResult, ...]

    @property
    def score(self) -> int:
        return sum(file.score for file in self.files)

    @property
    def out_of(self) -> int:
        return sum(len(file.checks) for file in self.files)

    @property
    def passed(self) -> bool:
        return bool(self.files) and self.score == self.out_of
