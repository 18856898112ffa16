"""From a path to the students in it, and each student's files."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from hangmind.course._checker.subjects import SUBJECTS, subject_of
from hangmind.course._checker.trial import Subject
from hangmind.course._source import read_source
from hangmind.game.errors import HangmindError
from hangmind.isolation import Failure

_DEEPEST = 4
_CLUTTER = (".", "__MACOSX", "__pycache__", "node_modules")
_NAMES = ", ".join(f"{name}.py" for name in SUBJECTS)


@dataclass(frozen=True)
class Submission:
    name: str
    files: Mapping[str, Path]
    """By the name of the subject."""


def find_submissions(path: Path, subject: Subject | None, *, one_student: bool) -> list[Submission]:
    """One file, one student's folder, or a folder with a folder for each student."""
    try:
        if not path.exists():
            raise HangmindError(f"Cannot find {path}: there is no such file or folder.")
        if not path.is_dir():
            return [_lone_file(path, subject)]
        if subject:
            return _all_as(path, subject)
        found = [_student(path)] if one_student else _student_or_class(path)
    except OSError as error:
        raise HangmindError(f"Cannot read {error.filename or path}: {error.strerror}.") from error
    if not one_student and not any(submission.files for submission in found):
        raise HangmindError(f"There is nothing to check in {path}. It should hold any of {_NAMES}.")
    return found


def _lone_file(path: Path, subject: Subject | None) -> Submission:
    if path.suffix.lower() == ".zip":
        raise HangmindError(f"{path} is an archive. Unpack it, and check the folder.")
    subject = subject or subject_of(path)
    if subject is None:
        raise HangmindError(
            f"The name {path.name} does not say what the file should be. "
            f"Say so with --as and one of {', '.join(SUBJECTS)}."
        )
    return Submission(path.name, {subject.name: path})


def _all_as(folder: Path, subject: Subject) -> list[Submission]:
    files = [path for path in _entries(folder) if path.suffix.lower() == ".py" and path.is_file()]
    if not files:
        raise HangmindError(f"--as takes a file or a folder of .py files, and {folder} has none.")
    return [Submission(path.stem, {subject.name: path}) for path in files]


def _student_or_class(folder: Path) -> list[Submission]:
    entries = _entries(folder)
    # An archive that nobody unpacked is still somebody's work, and must not vanish from the table.
    students = [
        _student(path)
        for path in entries
        if path.is_dir() or (path.suffix.lower() == ".zip" and path.with_suffix("") not in entries)
    ]
    own = _chosen(entries)
    if not own:
        return students
    if sum(bool(student.files) for student in students) < 2:
        return [_student(folder)]
    return [Submission(folder.resolve().name, own), *students]


def _student(folder: Path) -> Submission:
    name = folder.resolve().name if folder.name in ("", "..") else folder.name
    return Submission(name, _chosen(list(_below(folder))))


def _entries(folder: Path) -> list[Path]:
    return sorted(
        (
            path
            for path in folder.iterdir()
            # Unlike Path's, this test is quiet about a folder that cannot be entered.
            if not path.name.startswith(_CLUTTER) and not os.path.exists(path / "pyvenv.cfg")  # noqa: PTH110
        ),
        key=lambda path: (path.name.casefold(), path.name),
    )


def _below(folder: Path, depth: int = _DEEPEST) -> Iterator[Path]:
    with suppress(OSError):
        for path in _entries(folder):
            yield path
            if depth > 1 and path.is_dir():
                yield from _below(path, depth - 1)


def _chosen(paths: list[Path]) -> dict[str, Path]:
    """For each subject, the shallowest file, and among those the one with the truest name."""
    chosen: dict[str, Path] = {}
    for path in sorted(paths, key=lambda path: (len(path.parts), path.stem not in SUBJECTS)):
        if (subject := subject_of(path)) and path.is_file():
            chosen.setdefault(subject.name, path)
    strays = {p.stem: p for p in paths if p.suffix == ".py" and not subject_of(p) and p.is_file()}
    for name in SUBJECTS:
        for misspelled in get_close_matches(name, strays, n=1, cutoff=0.9):
            chosen.setdefault(name, strays[misspelled])
    if "EvilHangman" in chosen and "Hangman" in chosen and not _has_helpers(chosen["Hangman"]):
        del chosen["Hangman"]  # the class's base or main program, not the first assignment's game
    return chosen


def _has_helpers(path: Path) -> bool:
    try:
        source = read_source(path)
    except Failure:
        return True
    return "updateKnowledge" in source or "isGameWon" in source
