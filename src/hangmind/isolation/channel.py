"""Messages between a parent and its child."""

import pickle
from collections.abc import Iterator
from enum import IntEnum
from typing import IO

_HEADER = 8


class Reply(IntEnum):
    RESULT = 0
    ERROR = 1
    NOTE = 2


def send(pipe: IO[bytes], message: object) -> None:
    body = pickle.dumps(message)
    pipe.write(len(body).to_bytes(_HEADER) + body)
    pipe.flush()


def pickles(pipe: IO[bytes]) -> Iterator[bytes]:
    """Each whole message, still pickled, until the other end closes."""
    while size := int.from_bytes(pipe.read(_HEADER)):
        body = pipe.read(size)
        if len(body) < size:
            return
        yield body
