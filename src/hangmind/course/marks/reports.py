"""Results for the teacher, as JSON and as rows, and for a student, as text or for Gradescope."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from textwrap import indent

from hangmind.course.check.results import CheckResult, Identity, Status, StudentResult, points
from hangmind.course.check.subjects import SUBJECTS
from hangmind.course.downloads.submissions import labels
from hangmind.course.marks.scheme import Scheme, Show
from hangmind.game.record import Document
from hangmind.game.text import printable

NOTHING_FOUND = "No file to check was found. Is it misnamed?"


NOT_RUN = "Not run, because of the failure above."
MARKS = {Status.PASSED: "ok", Status.FAILED: "FAIL", Status.SKIPPED: "--"}

_LONGEST_NAME = 50  # at four bytes a character, this leaves room within the usual 255
_UNSAFE = re.compile(
    r'[\x00-\x1f<>:"/\\|?*]|^\.|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)$)'
    r"|\.(?=py$|java$)",  # or `Hangman.py.txt` would look like work to mark
    re.IGNORECASE,
)


def to_json(students: Sequence[StudentResult]) -> Document:
    return {
        "passed": all(student.passed for student in students),
        "students": [
            {
                "name": student.name,
                "id": student.identity.id,
                "email": student.identity.email,
                "section": student.identity.section,
                "passed": student.passed,
                "score": student.score,
                "out_of": student.out_of,
                "percentage": student.percentage,
                "notes": student.notes,
                "files": [{"passed": file.passed, **asdict(file)} for file in student.files],
            }
            for student in students
        ],
    }


def subjects_in(students: Sequence[StudentResult]) -> list[str]:
    present = {file.subject for student in students for file in student.files}
    return [name for name in SUBJECTS if name in present]


def absent_files(student: StudentResult, subjects: Sequence[str]) -> list[str]:
    """The files of the student's course that are among the class's `subjects`, but not theirs."""
    courses = {SUBJECTS[file.subject].course for file in student.files}
    return [
        SUBJECTS[name].file
        for name in subjects
        if name not in subjects_in([student]) and SUBJECTS[name].course in courses
    ]


def problems_of(student: StudentResult, subjects: Sequence[str]) -> list[str]:
    """A line for each file that fails, and one for those of the class's `subjects` it lacks."""
    if not student.files:
        return [NOTHING_FOUND]
    problems = []
    if absent := absent_files(student, subjects):
        problems.append(f"Not handed in, and not marked without --require: {', '.join(absent)}")
    for file in student.files:
        if not file.passed:
            is_named = file.summary.startswith(file.subject)
            problems.append(file.summary if is_named else f"{file.subject}: {file.summary}")
    return problems


def summary_of(student: StudentResult) -> str:
    checks = [check for file in student.files for check in file.checks]
    if not checks:
        return NOTHING_FOUND
    summary = f"{sum(check.passed for check in checks)} of {len(checks)} checks passed"
    if any(check.weight != 1 for check in checks):
        summary += f", for {student.score} of {student.out_of} points"
    return f"{summary}."


def to_rows(students: Sequence[StudentResult]) -> list[list[object]]:
    """Scores are bare numbers, since a spreadsheet would read 3/5 as a date."""
    subjects = subjects_in(students)
    details = ["percentage", "id", "email", "section", "notes", "problems"]
    rows: list[list[object]] = [["student", "passed", "score", "out_of", *subjects, *details]]
    for student in students:
        scores, who = {file.subject: file.score for file in student.files}, student.identity
        notes, problems = " | ".join(student.notes), " | ".join(problems_of(student, subjects))
        rows.append(
            [
                printable(student.name),
                "yes" if student.passed else "no",
                student.score,
                student.out_of,
                *(scores.get(name, "") for name in subjects),
                student.percentage,
                *map(printable, (who.id, who.email, who.section, notes, problems)),
            ]
        )
    return rows


def file_names(students: Sequence[tuple[str, Identity]]) -> list[str]:
    """A name for each student's file or folder that any system takes, and no two the same."""

    def safe(name: str) -> str:
        return _UNSAFE.sub("_", printable(name)[:_LONGEST_NAME])

    return labels(
        [(safe(name), Identity(safe(who.id), section=safe(who.section))) for name, who in students]
    )


def to_text(student: StudentResult, show: Show, subjects: Sequence[str] = ()) -> str:
    """`subjects` are those that anybody in the class handed in."""
    return printable("\n".join(_lines(student, show, subjects))) + "\n"


def _lines(student: StudentResult, show: Show, subjects: Sequence[str]) -> Iterator[str]:
    yield student.name + (f" ({student.identity.id})" if student.identity.id else "")
    if student.files:
        yield f"Score: {student.score} of {student.out_of} ({student.percentage}%)"
    else:
        yield f"Score: 0. {NOTHING_FOUND}"
    if absent := absent_files(student, subjects):
        yield f"Not handed in, and left out of that score: {', '.join(absent)}"
    yield from student.notes
    for file in student.files if show is not Show.SCORE else ():
        yield f"\n{file.subject}: {file.score} of {file.out_of}"
        for check in file.checks:
            yield f"  {MARKS[check.status]:6}{check.name} ({_earned(check)}/{points(check.weight)})"
            if check.failure and (explanation := _explanation(check, show)):
                yield indent(explanation, " " * 10)
    if show is not Show.SCORE and any(
        check.status is Status.SKIPPED for file in student.files for check in file.checks
    ):
        yield "\nThe checks marked -- were not run, because of the failure above them."


def to_gradescope(student: StudentResult, scheme: Scheme) -> Document:
    """Output is marked as text, so that a student's own is never markup."""
    return {
        "score": student.score,
        "output": printable("\n".join([summary_of(student), *student.notes])),
        "visibility": scheme.visibility,
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": [
            {
                "number": f"{major}.{minor}",
                "name": f"{file.subject}: {check.name}",
                "score": _earned(check),
                "max_score": points(check.weight),
                "status": "passed" if check.passed else "failed",
                "output": printable(_explanation(check, scheme.show)),
            }
            for major, file in enumerate(student.files, 1)
            for minor, check in enumerate(file.checks, 1)
            if scheme.show is not Show.SCORE
        ],
    }


def _earned(check: CheckResult) -> float:
    return points(check.weight) if check.passed else 0


def _explanation(check: CheckResult, show: Show) -> str:
    if not (failure := check.failure):
        return NOT_RUN if check.status is Status.SKIPPED else ""
    if show is Show.EVERYTHING:
        return "\n".join(failure.lines())
    if show is not Show.HINTS:
        return ""
    # Unlike a wrong answer, a crash or a file that does not load can be told without the game.
    lines = [] if failure.expected else [failure.problem]
    if failure.hint:
        lines.append(f"Likely mistake: {failure.hint}")
    return "\n".join(lines)
