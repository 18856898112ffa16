"""A teacher's marking scheme, and the TOML file that holds it."""

import json
import re
import tomllib
import warnings
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from zipfile import is_zipfile

from hangmind.course.check.courses.console.commands import COURSE as CONSOLE
from hangmind.course.check.settings import Settings
from hangmind.course.check.subjects import COURSES, SUBJECTS, course_named, subject_named
from hangmind.course.marks.scheme_tables import (
    KEYS,
    check_keys,
    number,
    read_console,
    read_names,
    read_weights,
)
from hangmind.game.errors import HangmindError, suggest
from hangmind.game.ties import TieRule
from hangmind.strategies.external.handouts import plain_words
from hangmind.strategies.external.kinds import is_python
from hangmind.strategies.external.limits import Failure
from hangmind.strategies.external.runtimes import OLDEST_JAVA
from hangmind.strategies.external.source import read_source

VERSION = 1

_BARE_KEY = re.compile(r"[\w-]+", re.ASCII)
_STORED_TIES = {"first": "alphabetical", "fewest-rightmost": "rightmost"}
"""Other names that a scheme of version 1 may have for a tie rule."""
_Choice = TypeVar("_Choice", bound=StrEnum)

_Warn = Callable[[str], None]


class Show(StrEnum):
    """How much students see in their feedback. The teacher always sees everything."""

    EVERYTHING = "everything"
    HINTS = "hints"
    CHECKS = "checks"
    SCORE = "score"


class Visibility(StrEnum):
    """When Gradescope shows the results, in its own terms."""

    VISIBLE = "visible"
    AFTER_DUE_DATE = "after_due_date"
    AFTER_PUBLISHED = "after_published"
    HIDDEN = "hidden"


@dataclass(frozen=True)
class Scheme:
    settings: Settings = field(default_factory=Settings)
    required: tuple[str, ...] = ()
    show: Show = Show.EVERYTHING
    visibility: Visibility = Visibility.VISIBLE
    total: float | None = None
    """What every student's points are scaled to add up to."""
    weights: Mapping[str, float] = field(default_factory=dict)
    """By a check's id. Any other check of the same file is worth 1."""

    @property
    def files(self) -> tuple[str, ...]:
        """Those that are required, or else all of the course's. Empty if it names neither."""
        return self.required or tuple(each.name for each in self.settings.course_subjects)

    def weights_of(self, subjects: Collection[str]) -> dict[str, float]:
        """What each check is worth to a student who is marked on these files."""
        weights: dict[str, float] = {}
        for subject in (self.settings.subjects[name] for name in subjects):
            if any(id_ in self.weights for id_ in subject.ids):
                weights |= {id_: self.weights.get(id_, 1) for id_ in subject.ids}
            else:
                weights |= subject.weights
        whole = sum(weights.values())
        scale = self.total / whole if self.total and whole else 1
        return {id_: weight * scale for id_, weight in weights.items()}

    def to_files(self) -> dict[str, bytes]:
        """As a `scheme.toml` that `load_scheme` reads, and the files that it names."""
        settings, files = self.settings, {}
        if settings.words:
            files["words.txt"] = "".join(f"{word}\n" for word in settings.words).encode()
        if settings.course_file:
            files[settings.course_file.name] = settings.course_file.read_bytes()
        jars = {f"jars/{n}-{jar.name}": jar.read_bytes() for n, jar in enumerate(settings.jars)}
        values = {
            "version": VERSION,
            "course": settings.course_file.name if settings.course_file else settings.course,
            "require": self.required,
            "ties": settings.ties,
            "words": settings.words and "words.txt",
            "year": settings.year,
            "python": settings.python,
            "java": settings.java,
            "jars": list(jars),
            "show": self.show,
            "visibility": self.visibility,
            "total": self.total,
        }
        lines = _toml({key: value for key, value in values.items() if value})
        lines += ["", "[weights]", *_toml(self.weights)]
        if settings.names:
            lines += ["", "[names]", *_toml(settings.names)]
        if console := settings.console:  # an autograder is not told whose work it has
            lines += ["", "[console]", *_toml(asdict(console.commands) | {"free": console.free})]
        return {"scheme.toml": "\n".join([*lines, ""]).encode(), **files, **jars}


def _toml(values: Mapping[str, object]) -> list[str]:
    written = partial(json.dumps, ensure_ascii=False)
    return [
        f"{key if _BARE_KEY.fullmatch(key) else written(key)} = {written(value)}"
        for key, value in values.items()
    ]


def load_scheme(
    path: Path | None, course: str | None, require: Iterable[str], warn: _Warn = warnings.warn
) -> Scheme:
    """The scheme in a file, if there is one, with what the command's flags say in its place."""
    if course:
        course = (
            str(Path(course).expanduser().absolute())
            if is_python(Path(course))
            else course_named(course)
        )
    required = [name for listed in require for name in listed.split(",") if name.strip()]
    given = {key: value for key, value in (("course", course), ("require", required)) if value}
    if path is None:
        return _scheme(given, Path(), warn)
    try:
        return _scheme(tomllib.loads(read_source(path)) | given, path.parent, warn)
    except Failure as failure:
        raise HangmindError(f"{path}: {failure.reason}.") from failure
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        message = f"{path} is not valid TOML: {error}."
        if "overwrite" in str(error):
            message += ' Put a check in quotes, as in "Hangman.won" = 2.'
        raise HangmindError(message) from error
    except HangmindError as error:
        raise HangmindError(f"{path}: {error}") from error


def _scheme(values: dict[str, Any], folder: Path, warn: _Warn) -> Scheme:
    if values.get("version", VERSION) != VERSION:
        raise HangmindError(f"This release reads version {VERSION}, not {values['version']!r}.")
    check_keys(values, KEYS)
    settings = _settings(values, folder, warn)
    names = (str(name).strip() for name in values.get("require", ()))
    required = [subject_named(name, settings.subjects) for name in names if name]
    if foreign := [each.name for each in required if settings.course not in (None, each.course)]:
        raise HangmindError(
            f"{foreign[0]} is required, but is no part of the course {settings.course}."
        )
    subjects = required or settings.course_subjects or settings.subjects.values()
    years = dict.fromkeys(name for each in subjects for name in each.years)
    if settings.year is not None and settings.year not in years:
        raise HangmindError(f"year cannot be {settings.year!r}. {suggest(settings.year, years)}")
    return Scheme(
        settings,
        tuple(each.name for each in required),
        _choice(values, "show", Show) or Show.EVERYTHING,
        _choice(values, "visibility", Visibility) or Visibility.VISIBLE,
        number("total", values["total"], least=0.01) if "total" in values else None,
        read_weights(values.get("weights", {}), settings.subjects),
    )


def _settings(values: dict[str, Any], folder: Path, warn: _Warn) -> Settings:
    course, file = _course(values, folder)
    if "console" in values and course != CONSOLE:
        raise HangmindError(f"[console] is only for the course console, and not for {course}.")
    if values.get("ties") in _STORED_TIES:
        values["ties"] = _STORED_TIES[values["ties"]]
    return Settings(
        course,
        _choice(values, "ties", TieRule),
        _words(values["words"], folder, warn) if "words" in values else (),
        values.get("year"),
        *_versions(values),
        jars=_jars(values.get("jars", []), folder),
        names=read_names(values.get("names", {}), Settings(course).course_subjects),
        console=read_console(values.get("console", {})) if course == CONSOLE else None,
        course_file=file,
    )


def _course(values: dict[str, Any], folder: Path) -> tuple[str | None, Path | None]:
    """Its name, and its file if it is the teacher's own."""
    if (name := values.get("course")) is None:
        return CONSOLE if "console" in values else None, None
    if not is_python(file := (folder / Path(name).expanduser()).absolute()):
        return course_named(name), None
    if not _BARE_KEY.fullmatch(file.stem) or file.stem in (*COURSES, *SUBJECTS):
        raise HangmindError(
            f"Rename {file.name}. Its checks are called after it, so it needs a name of letters "
            "and digits that no known course or file has."
        )
    return file.stem, file


def _versions(values: dict[str, Any]) -> tuple[str | None, int | None]:
    python, java = values.get("python"), values.get("java")
    if python is not None and not re.fullmatch(r"3\.(1[1-9]|[2-9]\d)", python):
        raise HangmindError('python must be "3.11" or later, with no third number.')
    if java is not None and java < OLDEST_JAVA:
        raise HangmindError(f"java must be {OLDEST_JAVA} or later.")
    return python, java


def _choice(values: dict[str, Any], key: str, kind: type[_Choice]) -> _Choice | None:
    try:
        return kind(values[key]) if key in values else None
    except ValueError as error:
        choices = suggest(values[key], [choice.value for choice in kind])
        raise HangmindError(f"{key} cannot be {values[key]!r}. {choices}") from error


def _words(name: str, folder: Path, warn: _Warn) -> tuple[str, ...]:
    from hangmind.words import bundled
    from hangmind.words.load import read_list

    source = name if name in bundled.catalogue() else folder / Path(name).expanduser()
    loaded = read_list(source)
    for line in loaded.notices(name):
        warn(line)
    words = tuple(plain_words(loaded.vocabulary.words))
    if not words:
        raise HangmindError(f"{name} has no word that is made of the letters a to z alone.")
    return words


def _jars(names: list[Any], folder: Path) -> tuple[Path, ...]:
    """A folder stands for the jars in it."""
    jars = []
    for path in ((folder / Path(str(name)).expanduser()).absolute() for name in names):
        found = sorted(path.glob("*.jar")) if path.is_dir() else [path]
        if not (found and all(map(is_zipfile, found))):
            raise HangmindError(f"{path} is neither a jar nor a folder of jars.")
        jars += found
    return tuple(jars)
