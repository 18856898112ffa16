"""A teacher's marking scheme, and the TOML file that holds it."""

import json
import tomllib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

from hangmind.course.check.run import Settings
from hangmind.course.check.subjects import SUBJECTS, course_named, subject_named
from hangmind.game.errors import HangmindError, suggest
from hangmind.game.ties import TieRule
from hangmind.strategies.external.handouts import plain_words
from hangmind.strategies.external.limits import Failure
from hangmind.strategies.external.source import read_source

VERSION = 1
MOST_POINTS = 10_000

_KEYS: dict[str, tuple[type | tuple[type, ...], str]] = {
    "version": (int, "a whole number"),
    "course": (str, "text in quotes"),
    "require": (list, 'a list, such as ["CleverPlayer"]'),
    "ties": (str, "text in quotes"),
    "words": (str, "text in quotes"),
    "show": (str, "text in quotes"),
    "visibility": (str, "text in quotes"),
    "total": ((int, float), "a number"),
    "weights": (dict, "a table, headed [weights]"),
}
_STORED_TIES = {"first": "alphabetical", "fewest-rightmost": "rightmost"}
"""Other names that a scheme of version 1 may have for a tie rule."""
_Choice = TypeVar("_Choice", bound=StrEnum)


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
    """By a check's id. Any other check is worth 1."""

    def weights_of(self, subjects: Collection[str]) -> dict[str, float]:
        """What each check is worth to a student who is marked on these files."""
        ids = [id_ for name in subjects for id_ in SUBJECTS[name].ids]
        weights = {id_: self.weights.get(id_, 1) for id_ in ids}
        whole = sum(weights.values())
        scale = self.total / whole if self.total and whole else 1
        return {id_: weight * scale for id_, weight in weights.items()}

    def to_toml(self, words_file: str) -> str:
        """As a file that `load_scheme` reads, given that the words are in `words_file`."""
        values = {
            "version": VERSION,
            "course": self.settings.course,
            "require": self.required,
            "ties": self.settings.ties,
            "words": self.settings.words and words_file,
            "show": self.show,
            "visibility": self.visibility,
            "total": self.total,
        }
        lines = [f"{key} = {json.dumps(value)}" for key, value in values.items() if value]
        weights = [f"{id_} = {weight}" for id_, weight in self.weights.items()]
        return "\n".join([*lines, "", "[weights]", *weights, ""])


def load_scheme(path: Path | None, course: str | None, require: Iterable[str]) -> Scheme:
    """The scheme in a file, if there is one, with what the command's flags say in its place."""
    flags: dict[str, Any] = {"course": course and course_named(course)}
    flags["require"] = _subjects(name for listed in require for name in listed.split(","))
    given = {key: value for key, value in flags.items() if value}
    if path is None:
        return _scheme(given, Path())
    try:
        return _scheme(tomllib.loads(read_source(path)) | given, path.parent)
    except Failure as failure:
        raise HangmindError(f"{path}: {failure.reason}.") from failure
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        message = f"{path} is not valid TOML: {error}."
        if "overwrite" in str(error):
            message += ' Put a check in quotes, as in "Hangman.won" = 2.'
        raise HangmindError(message) from error
    except HangmindError as error:
        raise HangmindError(f"{path}: {error}") from error


def _scheme(values: dict[str, Any], folder: Path) -> Scheme:
    if values.get("version", VERSION) != VERSION:
        raise HangmindError(f"This release reads version {VERSION}, not {values['version']!r}.")
    for key, value in values.items():
        if key not in _KEYS:
            raise HangmindError(f"There is no setting called {key!r}. {suggest(key, _KEYS)}")
        kind, description = _KEYS[key]
        if not isinstance(value, kind):
            raise HangmindError(f"{key} must be {description}.")
    course = course_named(values["course"]) if "course" in values else None
    required = _subjects(map(str, values.get("require", ())))
    if foreign := [name for name in required if course not in (None, SUBJECTS[name].course)]:
        raise HangmindError(f"{foreign[0]} is required, but is no part of the course {course}.")
    if values.get("ties") in _STORED_TIES:
        values["ties"] = _STORED_TIES[values["ties"]]
    words = _words(values["words"], folder) if "words" in values else ()
    return Scheme(
        Settings(course, _choice(values, "ties", TieRule), words),
        tuple(required),
        _choice(values, "show", Show) or Show.EVERYTHING,
        _choice(values, "visibility", Visibility) or Visibility.VISIBLE,
        _number("total", values["total"], least=0.01) if "total" in values else None,
        _weights(values.get("weights", {})),
    )


def _subjects(names: Iterable[str]) -> list[str]:
    return [subject_named(name.strip()).name for name in names if name.strip()]


def _choice(values: dict[str, Any], key: str, kind: type[_Choice]) -> _Choice | None:
    try:
        return kind(values[key]) if key in values else None
    except ValueError as error:
        choices = suggest(values[key], [choice.value for choice in kind])
        raise HangmindError(f"{key} cannot be {values[key]!r}. {choices}") from error


def _number(name: str, value: Any, least: float = 0) -> float:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    if not (is_number and least <= value <= MOST_POINTS):
        raise HangmindError(f"{name} must be a number from {least} to {MOST_POINTS:,}.")
    return float(value)


def _words(name: str, folder: Path) -> tuple[str, ...]:
    from hangmind.words import bundled
    from hangmind.words.load import read_list

    source = name if name in bundled.catalogue() else folder / Path(name).expanduser()
    words = tuple(plain_words(read_list(source).vocabulary.words))
    if not words:
        raise HangmindError(f"{name} has no word that is made of the letters a to z alone.")
    return words


def _weights(table: dict[str, Any]) -> dict[str, float]:
    """A file's weight is shared equally among its checks, except those with their own."""
    flat: dict[str, Any] = {}
    for name, value in table.items():  # TOML reads an unquoted `File.check` as a table in a table
        inner = value.items() if isinstance(value, dict) else [("", value)]
        flat |= {f"{name}.{key}".rstrip("."): weight for key, weight in inner}
    weights: dict[str, float] = {}
    for name in sorted(flat, key=lambda name: "." in name):
        file, _, key = name.partition(".")
        if file in _KEYS:
            raise HangmindError(f"{file} must come before the line [weights].")
        subject = subject_named(file)
        ids = [f"{subject.name}.{key}"] if key else subject.ids
        if ids[0] not in subject.ids:
            raise HangmindError(f"There is no check called {name!r}. {suggest(name, subject.ids)}")
        weights |= dict.fromkeys(ids, _number(f"The weight of {name}", flat[name]) / len(ids))
    return weights
