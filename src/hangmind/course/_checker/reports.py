"""Results as JSON, as a spreadsheet's rows, and as Gradescope reads them."""

from collections.abc import Sequence
from dataclasses import asdict

from hangmind.course._checker.results import CheckResult, Status, StudentResult
from hangmind.course._checker.subjects import SUBJECTS
from hangmind.game.record import Document
from hangmind.game.text import printable

NOTHING_FOUND = "No file to check was found. Is it misnamed, or still in an archive?"
NOT_RUN = "Not run, because an earlier check failed."


def to_json(students: Sequence[StudentResult]) -> Document:
    return {
        "passed": all(student.passed for student in students),
        "students": [
            {
                "name": student.name,
                "passed": student.passed,
                "score": student.score,
                "out_of": student.out_of,
                "files": [{"passed": file.passed, **asdict(file)} for file in student.files],
            }
            for student in students
        ],
    }


def subjects_in(students: Sequence[StudentResult]) -> list[str]:
    present = {file.subject for student in students for file in student.files}
    return [name for name in SUBJECTS if name in present]


def problems_of(student: StudentResult, subjects: Sequence[str]) -> list[str]:
    """A line for each file that fails, and one for those of the class's `subjects` it lacks."""
    if not student.files:
        return [NOTHING_FOUND]
    absent = [f"{name}.py" for name in subjects if name not in subjects_in([student])]
    unmarked = f"Not handed in, and not marked without --require: {', '.join(absent)}"
    return [unmarked] * bool(absent) + [
        file.summary if file.summary.startswith(file.subject) else f"{file.subject}: {file.summary}"
        for file in student.files
        if not file.passed
    ]


def to_rows(students: Sequence[StudentResult]) -> list[list[object]]:
    """Scores are bare numbers, since a spreadsheet would read 3/5 as a date."""
    subjects = subjects_in(students)
    rows: list[list[object]] = [["student", "passed", "score", "out_of", *subjects, "problems"]]
    for student in students:
        scores = {file.subject: file.score for file in student.files}
        rows.append(
            [
                printable(student.name),
                "yes" if student.passed else "no",
                student.score,
                student.out_of,
                *(scores.get(name, "") for name in subjects),
                printable(" | ".join(problems_of(student, subjects))),
            ]
        )
    return rows


def to_gradescope(student: StudentResult) -> Document:
    """One point for each check. Output is marked as text, so a student's own is never markup."""
    summary = f"{student.score} of {student.out_of} checks passed."
    return {
        "score": student.score,
        "output": summary if student.files else NOTHING_FOUND,
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": [
            {
                "number": f"{major}.{minor}",
                "name": f"{file.subject}: {check.name}",
                "score": int(check.status is Status.PASSED),
                "max_score": 1,
                "status": "passed" if check.status is Status.PASSED else "failed",
                "output": _output(check),
            }
            for major, file in enumerate(student.files, 1)
            for minor, check in enumerate(file.checks, 1)
        ],
    }


def _output(check: CheckResult) -> str:
    if check.failure:
        return printable("\n".join(check.failure.lines()))
    return NOT_RUN if check.status is Status.SKIPPED else ""
