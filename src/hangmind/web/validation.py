"""Reading what a request sends into the dataclass that declares it.

Pydantic would add 2 MB to the static site. The server uses it only to describe these classes.
"""

from collections.abc import Callable, Collection, Mapping
from datetime import date
from functools import cache
from inspect import Parameter, signature
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, cast, get_args, get_origin

from hangmind.game.errors import HangmindError

_Kind = TypeVar("_Kind")

_PLAIN_KINDS = {str: "text", int: "a whole number", bool: "true or false"}
_FLAGS = dict.fromkeys(["true", "1", "yes", "on"], True)
_FLAGS |= dict.fromkeys(["false", "0", "no", "off"], False)


class Closed:
    """A request that may hold no fields but those that it declares."""


class Rule:
    """A condition on a field, as in `Annotated[int, between(1, 9)]`.

    Any function that raises for a bad value may stand in its place.
    """

    def __init__(self, holds: Callable[[Any], object], advice: str, **json_schema: object) -> None:
        self._holds, self._advice, self._json_schema = holds, advice, json_schema

    def __call__(self, value: object) -> None:
        if not self._holds(value):
            raise ValueError(self._advice)

    def __get_pydantic_json_schema__(self, schema: Any, describe: Any) -> Any:
        return describe(schema) | self._json_schema


def between(least: int, most: int) -> Rule:
    advice = f"Send a number from {least} to {most}"
    return Rule(lambda number: least <= number <= most, advice, minimum=least, maximum=most)


def characters(most: int) -> Rule:
    return Rule(lambda text: len(text) <= most, f"Send at most {most} characters", maxLength=most)


def items(most: int) -> Rule:
    return Rule(lambda listed: len(listed) <= most, f"Send at most {most} items", maxItems=most)


def one_of(names: Collection[str]) -> Rule:
    """A name from a fixed set, which therefore can never be a path."""
    return Rule(lambda name: name in names, f"Choose from {', '.join(names)}", enum=[*names])


def read_body(kind: type[_Kind], sent: object) -> _Kind:
    """`sent`, which is parsed JSON, as a `kind`. A refusal names the field that is wrong."""
    return cast(_Kind, _read(kind, sent, "body"))


def read_query(kind: type[_Kind], query: Mapping[str, str]) -> _Kind:
    """Like `read_body`, for an address's parameters, where numbers and flags are text too."""
    sent: dict[str, object] = dict(query)
    fields = _fields(cast(Any, kind))
    for name in query.keys() & fields.keys():
        plain_kind, _, _ = _unwrapped(fields[name].annotation)
        text = query[name]
        if plain_kind is bool:
            sent[name] = _FLAGS.get(text.lower(), text)
        elif plain_kind is int and text.isdecimal() and len(text) < 20:
            sent[name] = int(text)
    return read_body(kind, sent)


def _read(annotation: Any, sent: object, where: str) -> object:
    kind, rules, is_optional = _unwrapped(annotation)
    if sent is None and is_optional:
        return None
    try:
        value = _checked(kind, sent)
        # A list's length is checked before its items are read, which could take long.
        for rule in rules:
            rule(value)
    except ValueError as advice:
        raise _refusal(where, str(advice)) from None
    if isinstance(value, list):
        item_kind, _ = get_args(kind)
        return tuple(_read(item_kind, item, f"{where}.{n}") for n, item in enumerate(value))
    if isinstance(value, dict):
        return _read_object(kind, value, where)
    return value


def _checked(kind: Any, sent: object) -> object:
    """`sent`, if it is the right sort of JSON value. What it contains is not looked at."""
    if kind is int and isinstance(sent, float) and sent.is_integer():
        return int(sent)
    if kind is date:
        try:
            return date.fromisoformat(cast(str, sent))
        except (TypeError, ValueError):
            raise ValueError("Send a date, as YYYY-MM-DD") from None
    if kind in _PLAIN_KINDS:
        expected, name = kind, _PLAIN_KINDS[kind]
    elif get_origin(kind) is tuple:
        expected, name = list, "a list"
    else:
        expected, name = dict, "a JSON object"
    if type(sent) is not expected:
        raise ValueError(f"Send {name}")
    # JSON can spell half of a surrogate pair, which is no character and cannot be stored.
    if isinstance(sent, str) and sent.encode(errors="replace").decode() != sent:
        raise ValueError("Send whole Unicode characters")
    return sent


def _read_object(kind: Any, sent: dict[str, object], where: str) -> object:
    fields = _fields(kind)
    if issubclass(kind, Closed) and (unknown := sent.keys() - fields.keys()):
        raise _refusal(f"{where}.{min(unknown)}", "There is no such field")
    values = {}
    for name, field in fields.items():
        if name in sent:
            values[name] = _read(field.annotation, sent[name], f"{where}.{name}")
        elif field.default is Parameter.empty:
            raise _refusal(f"{where}.{name}", "This is required")
    return kind(**values)


def _refusal(where: str, advice: str) -> HangmindError:
    return HangmindError(f"{where.removeprefix('body.')}: {advice}.")


@cache
def _fields(kind: Any) -> Mapping[str, Parameter]:
    return signature(kind).parameters


@cache
def _unwrapped(annotation: Any) -> tuple[Any, list[Callable[[Any], None]], bool]:
    """An annotation's plain type, its rules, and whether it allows null."""
    is_optional = get_origin(annotation) in (Union, UnionType)
    if is_optional:
        [annotation] = set(get_args(annotation)) - {NoneType}
    if get_origin(annotation) is Annotated:
        kind, *rules = get_args(annotation)
        return kind, rules, is_optional
    return annotation, [], is_optional
