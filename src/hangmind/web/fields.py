"""Checking the JSON that a challenge's pages send. The pages never provoke these refusals."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from hangmind.game.errors import HangmindError
from hangmind.words.builder import tidy_label

_Choice = TypeVar("_Choice")


def object_with(sent: object, names: Collection[str]) -> Mapping[str, object]:
    """`sent`, if it is an object with no fields but those of these names."""
    if not isinstance(sent, dict) or sent.keys() - set(names):
        raise HangmindError(f"Send a JSON object with no fields but {', '.join(names)}.")
    return sent


def text(given: Mapping[str, object], name: str, longest: int) -> str:
    value = given.get(name, "")
    if not isinstance(value, str) or len(value) > longest:
        raise HangmindError(f"{name}: Send text of at most {longest} characters.")
    return value


def label(given: Mapping[str, object], name: str, longest: int) -> str:
    """Text on one line, with nothing invisible in it."""
    return " ".join(tidy_label(text(given, name, longest))[:longest].split())


def one_of(
    given: Mapping[str, object], name: str, choices: Collection[_Choice], default: _Choice
) -> _Choice:
    value = given.get(name, default)
    for choice in choices:
        if choice == value:
            return choice
    raise HangmindError(f"{name}: Choose from {', '.join(map(str, choices))}.")
