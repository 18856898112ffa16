"""The values that pass to and from outside code, as JSON. `Values.java` writes the same form.

A list, a string, a number, a truth value and None stand for themselves. The rest is tagged:
`{"tuple": [...]}`, `{"set": [...]}`, `{"map": [[key, value], ...]}`, `{"collection": [[...],
name of its class]}`, and for any other object, which stays where it is, `{"object": [number, name
of its class]}`.
"""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence, ValuesView
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from typing import Any

_SCALARS = frozenset({str, int, float, bool, type(None)})

# Marking one student takes some ten thousand calls, so these skip what `json` does for each.
_ENCODER, _DECODER = json.JSONEncoder(check_circular=False), json.JSONDecoder()


def to_line(data: object) -> bytes:
    return _ENCODER.encode(data).encode()


def from_line(line: bytes) -> Any:
    return _DECODER.raw_decode(line.decode())[0]


@dataclass(frozen=True)
class RemoteObject:
    """An object in the other process."""

    number: int
    kind: str

    def __repr__(self) -> str:
        return f"<{self.kind}>"


@dataclass(frozen=True)
class OtherCollection(Collection[object]):
    """What a deque, a range or the like held. As there, it equals no list and no tuple."""

    items: tuple[object, ...]
    kind: str

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[object]:
        return iter(self.items)

    def __contains__(self, item: object) -> bool:
        return item in self.items

    def __repr__(self) -> str:
        return f"{self.kind}({list(self.items)})"


def class_name(value: object) -> str:
    """That of a decoded value's class, in the process that it came from."""
    return value.kind if isinstance(value, RemoteObject | OtherCollection) else type(value).__name__


def encode(value: Any, objects: list[object]) -> Any:
    """Whatever is not plain data is kept among the `objects`."""
    if type(value) in _SCALARS:
        return value
    match value:
        case list():
            return _encode_each(value, objects)
        case str() | int() | float():
            return value
        case set() | AbstractSet():
            return {"set": _encode_each(value, objects)}
        case Mapping():
            return {"map": [_encode_each(pair, objects) for pair in value.items()]}
        case tuple():
            return {"tuple": _encode_each(value, objects)}
        case Sequence() | ValuesView() if not isinstance(value, bytes | bytearray):
            return {"collection": [_encode_each(value, objects), type(value).__name__]}
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        return encode(value.tolist(), objects)
    return keep(value, objects)


def keep(value: object, objects: list[object]) -> Any:
    """Add it to `objects`, and name it by its place there."""
    objects.append(value)
    return {"object": [len(objects) - 1, type(value).__name__]}


def _encode_each(values: Any, objects: list[object]) -> list[Any]:
    return [each if type(each) in _SCALARS else encode(each, objects) for each in values]


def decode(data: Any) -> Any:
    """Raises ValueError for JSON that is not of this form."""
    if type(data) in _SCALARS:
        return data
    match data:
        case list():
            return [each if type(each) in _SCALARS else decode(each) for each in data]
        case {"set": list(items)}:
            return _hashed(set, decode(items))
        case {"tuple": list(items)}:
            return tuple(decode(items))
        case {"map": list(pairs)}:
            return _hashed(dict, decode(pairs))
        case {"collection": [list(items), str(kind)]}:
            return OtherCollection(tuple(decode(items)), kind)
        case {"object": [int(number), str(kind)]}:
            return RemoteObject(number, kind)
    raise ValueError("not a value")


def _hashed(kind: type, items: list[Any]) -> object:
    try:
        return kind(items)
    except TypeError:  # Java's sets may hold what Python's may not
        return items
