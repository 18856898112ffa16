"""`hangmind new`, `check` and `autograder`: setting the assignment, and marking it."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from hangmind.cli.options import Json
from hangmind.cli.output import emit_json, notice, progress
from hangmind.game.errors import HangmindError
from hangmind.game.text import listing, printable
from hangmind.storage import check_output, write_bytes
from hangmind.strategies.external.kinds import is_code

_STARTS = {
    "modules": ["python Hangman.py", "hangmind check ."],
    "class": ["python Main.py", "hangmind check ."],
    "java": ["javac *.java", "java Main", "hangmind check ."],
    "console": ["hangmind check . --scheme scheme.toml"],
}


def new(
    folder: Annotated[Path, Argument(metavar="FOLDER", help="Where to write the kit.")],
    kit: Annotated[
        Literal["modules", "class", "java", "console"],
        Option(
            help="`modules`: a game and four opponents. `class`: one EvilHangman class. "
            "`java`: that class in Java. `console`: a whole program, in any language."
        ),
    ] = "modules",
    solved: Annotated[
        bool, Option("--solved", help="Write the finished system, and not the starter.")
    ] = False,
) -> None:
    """Write the assignment, as a starter kit or finished. It overwrites nothing.

    The kit needs only its own language, and its README.md is the handout.
    """
    from hangmind.course.kit import Kit, write_kit

    names = write_kit(folder.expanduser(), Kit(kit), solved=solved)
    print(printable(f"Wrote to {folder}:"), *names, sep="\n  ")
    print("\nStart with README.md. In that folder:", *_STARTS[kit], sep="\n  ")


Course = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="The assignment: modules, class, console, uw, ut, byu, duke, wordmaker, "
        "or a FILE.py of your own.",
    ),
]
Require = Annotated[
    list[str] | None,
    Option(metavar="NAMES", help="The files that count. Default: all that the class handed in."),
]
SchemeFile = Annotated[
    Path | None,
    Option(
        "--scheme", metavar="FILE.toml", help="Weights, tie rule, versions and what students see."
    ),
]


def _output(metavar: str, description: str) -> object:
    return Option(metavar=metavar, help=description, rich_help_panel="Marks")


def check(
    path: Annotated[
        Path, Argument(metavar="PATH", help="A file, a student's folder, or a class's download.")
    ],
    course: Course = None,
    as_: Annotated[
        str | None,
        Option("--as", metavar="NAME", help="What the file is, whatever its name: `CleverPlayer`."),
    ] = None,
    require: Require = None,
    one_student: Annotated[
        bool, Option("--one-student", help="The folder is one student's, whatever it holds.")
    ] = False,
    scheme_file: SchemeFile = None,
    csv: Annotated[Path | None, _output("FILE", "Write a row for each student.")] = None,
    feedback: Annotated[Path | None, _output("FOLDER", "Write a file for each student.")] = None,
    gradebook: Annotated[
        Path | None, _output("FILE", "Add the marks to a copy of this export of Canvas or Moodle.")
    ] = None,
    column: Annotated[str | None, _output("NAME", "The gradebook's column for them.")] = None,
    gradescope: Annotated[
        Path | None, _output("FOLDER", "Write results.json there; for a class, one per student.")
    ] = None,
    jobs: Annotated[
        int | None, Option(min=1, metavar="N", help="Students at once. Default: one per core.")
    ] = None,
    json: Json = False,
) -> None:
    """Test students' code against the assignment, and explain each failure.

    The course is told from the files. A class may be a folder or a zip, as it comes from Canvas,
    Moodle or Gradescope, or a folder of clones. The exit code is 1 if any check fails.

    Each student's code runs in a private copy, which on Linux it cannot leave.
    """
    from hangmind.cli.marks import Outputs, show_class, show_student
    from hangmind.course.check.subjects import subject_named
    from hangmind.course.downloads.submissions import find_submissions
    from hangmind.course.marks.marking import mark_students
    from hangmind.course.marks.reports import to_json
    from hangmind.course.marks.requirements import Requirements
    from hangmind.course.marks.scheme import load_scheme
    from hangmind.solver.schedule import cores

    scheme = load_scheme(scheme_file, course, require or (), notice)
    subject = subject_named(as_, scheme.settings.subjects) if as_ else None
    found = find_submissions(
        path.expanduser(),
        subject,
        one_student=one_student,
        settings=scheme.settings,
        ignored=[folder for folder in (feedback, gradescope) if folder],
        warn=notice,
    )
    if subject or (is_code(path) and not path.is_dir()):  # that names the one file to mark
        named = (subject.name,) if subject else tuple(found[0].files)
        scheme = replace(scheme, required=scheme.required or named)
    requirements = Requirements(found, scheme)
    outputs = Outputs(scheme, csv, feedback, gradescope, gradebook, column)
    outputs.prepare(found, requirements)
    notes = list(requirements.notes())
    if protection := requirements.protection():
        notice(protection)
    with progress("Checking", len(found)) as advance:
        students = mark_students(found, requirements, scheme, jobs or cores(), advance)
    # Files first, so that a closed pipe loses nothing; the screen even if a file is refused.
    try:
        outputs.write(students)
    finally:
        if json:
            emit_json(to_json(students, protection, notes))
        elif len(students) == 1:
            show_student(students[0])
        else:
            show_class(students)
        for note in notes:
            print(printable(note), file=sys.stderr if json else sys.stdout)
    raise Exit(0 if all(student.passed for student in students) else 1)


def autograder(
    file: Annotated[Path, Argument(metavar="FILE.zip", help="Where to write it.")] = Path(
        "autograder.zip"
    ),
    course: Course = None,
    require: Require = None,
    scheme_file: SchemeFile = None,
) -> None:
    """Write a Gradescope autograder, ready to upload.

    Example: `hangmind autograder --course modules`
    """
    from hangmind.course.check.results import points
    from hangmind.course.check.subjects import COURSES
    from hangmind.course.marks.autograder import autograder_zip
    from hangmind.course.marks.scheme import load_scheme

    scheme = load_scheme(scheme_file, course, require or (), notice)
    scheme = replace(scheme, required=scheme.files)
    if not scheme.required:
        raise HangmindError(f"Say what is to be marked, with --course {listing(COURSES, 'or')}.")
    check_output(file, ".zip")
    write_bytes(file, autograder_zip(scheme))
    total = points(sum(scheme.weights_of(scheme.required).values()))
    print(printable(f"Wrote {file}, which marks {listing(scheme.required)}."))
    print(f"Upload it under Configure Autograder, and set the autograder's points to {total}.")
