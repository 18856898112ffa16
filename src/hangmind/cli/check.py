"""`hangmind check`: students' code against the assignment."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from hangmind.cli.options import Json
from hangmind.cli.output import console, emit_json, progress
from hangmind.game.errors import HangmindError
from hangmind.game.text import counted, printable
from hangmind.storage import check_output, write_csv, write_json

if TYPE_CHECKING:
    from hangmind.course._checker.results import StudentResult

_MARKS = {"passed": ("ok", "green"), "failed": ("FAIL", "bold red"), "skipped": ("--", "dim")}


def check(
    path: Annotated[
        Path, Argument(metavar="PATH", help="A file, a student's folder, or a folder of students.")
    ],
    as_: Annotated[
        str | None,
        Option("--as", metavar="NAME", help="What the file is, whatever its name: `CleverPlayer`."),
    ] = None,
    require: Annotated[
        list[str] | None,
        Option(metavar="NAMES", help="Check just these files, and score a missing one as 0."),
    ] = None,
    one_student: Annotated[
        bool, Option("--one-student", help="The folder is one student's, whatever it holds.")
    ] = False,
    csv: Annotated[
        Path | None, Option(metavar="FILE", help="Write a row for each student.")
    ] = None,
    gradescope: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="Write results.json there; for a class, one per student."),
    ] = None,
    jobs: Annotated[
        int | None, Option(min=1, metavar="N", help="Students at once. Default: one per core.")
    ] = None,
    json: Json = False,
) -> None:
    """Test students' code against the assignment, and explain each failure.

    A file's name says what it should be: Hangman, SimpleExecutioner, SimplePlayer,
    CleverExecutioner, CleverPlayer or EvilHangman. The exit code is 1 if any check fails.

    The code runs with your rights. Its limits stop accidents, not attacks.
    """
    from hangmind.course._checker import reports, run, subjects, submissions
    from hangmind.solver.schedule import cores

    subject = subjects.subject_named(as_) if as_ else None
    names = [name for listed in require or () for name in listed.split(",") if name.strip()]
    required = {subjects.subject_named(name).name for name in names}
    found = submissions.find_submissions(path.expanduser(), subject, one_student=one_student)
    _refuse_bad_outputs(csv, gradescope, len(found))
    students = []
    with progress("Checking", len(found)) as advance:
        for student in run.check_students(found, required, jobs or cores()):
            students.append(student)
            advance(1)
    # Files first, so that a closed pipe loses nothing; the screen even if a file is refused.
    try:
        if csv:
            write_csv(csv, reports.to_rows(students))
        if gradescope:
            _write_gradescope(gradescope, students)
    finally:
        if json:
            emit_json(reports.to_json(students))
        elif len(students) == 1:
            _show_student(students[0])
        else:
            _show_class(students)
    raise Exit(0 if all(student.passed for student in students) else 1)


def _refuse_bad_outputs(csv: Path | None, gradescope: Path | None, students: int) -> None:
    """Before the run, not a minute later."""
    if csv:
        check_output(csv, ".csv")
    if gradescope and gradescope.suffix == ".json" and students > 1:
        raise HangmindError(
            f"Gradescope takes one results.json for each student, and there are {students}. "
            "Give --gradescope a folder, or add --one-student."
        )


def _write_gradescope(target: Path, students: Sequence["StudentResult"]) -> None:
    from hangmind.course._checker.reports import to_gradescope

    for student in students:
        folder = target / student.name if len(students) > 1 else target
        path = target if target.suffix == ".json" else folder / "results.json"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise HangmindError(f"Cannot write to {path.parent}: {error.strerror}.") from error
        write_json(path, to_gradescope(student))


def _show_student(student: "StudentResult") -> None:
    from rich.text import Text

    from hangmind.course._checker.reports import NOTHING_FOUND

    screen = console()
    for file in student.files:
        screen.print(printable(file.path or f"{file.subject}.py"), style="bold", soft_wrap=True)
        for result in file.checks:
            mark, style = _MARKS[result.status]
            name = Text(result.name, "dim" if result.status == "skipped" else "")
            screen.print(Text.assemble("  ", (f"{mark:6}", style), name), soft_wrap=True)
            for line in result.failure.lines() if result.failure else ():
                style = "yellow" if line.startswith("Likely") else ""
                screen.print(printable(f"          {line}"), style=style, soft_wrap=True)
        screen.print()
    summary = f"{student.score} of {student.out_of} checks passed."
    if any(result.status == "skipped" for file in student.files for result in file.checks):
        summary += " Those marked -- wait for the failure above them."
    screen.print(summary if student.files else NOTHING_FOUND, soft_wrap=True)


def _show_class(students: Sequence["StudentResult"]) -> None:
    from rich.box import SIMPLE_HEAD
    from rich.table import Table
    from rich.text import Text

    from hangmind.course._checker.reports import problems_of, subjects_in

    def score(points: int, out_of: int, passed: bool) -> Text:
        return Text(f"{points}/{out_of}", "green" if passed else "red")

    subjects = subjects_in(students)
    table = Table(box=SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("Student", overflow="fold")
    for name in (*subjects, "Total"):
        title = name.replace("Player", "\nPlayer").replace("Executioner", "\nExec.")
        table.add_column(title.replace("Evil", "Evil\n"), justify="right", no_wrap=True)
    for student in students:
        cells = {f.subject: score(f.score, len(f.checks), f.passed) for f in student.files}
        total = score(student.score, student.out_of, student.passed)
        table.add_row(Text(printable(student.name)), *(cells.get(s, "-") for s in subjects), total)
    screen = console()
    screen.print(table)
    for student in students:
        if problems := problems_of(student, subjects):
            screen.print(printable(f"\n{student.name}"), style="bold", soft_wrap=True)
            screen.print(printable("  " + "\n  ".join(problems)), soft_wrap=True)
    passed = sum(student.passed for student in students)
    screen.print(f"\n{passed} of {counted(len(students), 'student')} passed.")
    if passed < len(students):
        screen.print("Check one student alone to see each failure in full.")
