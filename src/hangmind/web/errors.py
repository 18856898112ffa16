"""Refusals, each with its HTTP status and a code for programs."""

from math import ceil

from hangmind.game.errors import (
    Contradiction,
    HangmindError,
    IllegalGuess,
    MalformedGuess,
    RecordError,
)
from hangmind.game.text import tr


class NotFound(HangmindError):
    """No game, reveal or challenge has this id."""


class Stale(HangmindError):
    """The move was meant for a board that has since changed."""

    def __init__(self) -> None:
        super().__init__(tr("The game has moved on since, so this move was not played."))


class TooLarge(HangmindError):
    """The request is over the limit of size."""


class Full(HangmindError):
    """The database holds as much as it may."""


class TooMany(HangmindError):
    """The request may succeed if it is sent again in `seconds`."""

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.seconds = ceil(seconds)


class DatabaseFailure(HangmindError):
    """The database cannot be read or written."""


_ANSWERS: dict[type[HangmindError], tuple[int, str]] = {
    NotFound: (404, "not_found"),
    Stale: (409, "stale"),
    IllegalGuess: (409, "illegal_move"),
    RecordError: (410, "unreadable"),
    TooLarge: (413, "too_large"),
    MalformedGuess: (422, "malformed_guess"),
    Contradiction: (422, "contradiction"),
    Full: (429, "full"),
    TooMany: (429, "too_many"),
    DatabaseFailure: (503, "store_failure"),
}
INVALID = 422, "invalid"


def status_and_code(error: HangmindError) -> tuple[int, str]:
    return _ANSWERS.get(type(error), INVALID)
