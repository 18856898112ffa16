"""Refusals, each with its HTTP status and a code for programs."""

from dataclasses import dataclass
from math import ceil

from hangmind.game.errors import (
    Contradiction,
    HangmindError,
    IllegalGuess,
    MalformedGuess,
    RecordError,
)
from hangmind.game.text import tr
from hangmind.web.limits import BODY_BYTES

NOT_JSON = "The body must be a JSON object, sent as application/json."

_LONGEST_MESSAGE = 500


class NotFound(HangmindError):
    """No game, reveal or challenge has this id."""


class Deleted(NotFound):
    """This id belonged to a challenge that was deleted."""


class Removed(NotFound):
    """This id belonged to a player whose results were removed from a challenge."""


class Stale(HangmindError):
    """The move was meant for a board, or the edit for a challenge, that has since changed."""

    def __init__(self, message: str | None = None) -> None:
        super().__init__(message or tr("The game has moved on since, so this move was not played."))


class TooLarge(HangmindError):
    """The request is over the limit of size."""


class BodyTooLarge(TooLarge):
    def __init__(self) -> None:
        super().__init__(tr("That is over the limit of {size} MB.", size=BODY_BYTES // 10**6))


class Full(HangmindError):
    """The database holds as much as it may."""


class TooMany(HangmindError):
    """The request may succeed if it is sent again in `seconds`."""

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.seconds = ceil(seconds)


class DatabaseFailure(HangmindError):
    """The database cannot be read or written."""


_ANSWERS: dict[type, tuple[int, str]] = {
    NotFound: (404, "not_found"),
    Deleted: (404, "deleted"),
    Removed: (404, "removed"),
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


@dataclass(frozen=True)
class Problem:
    code: str
    """The kind of refusal, such as `stale` or `illegal_move`, for a program to act on."""
    message: str
    """Fit to show to a person."""


@dataclass(frozen=True)
class Refusal:
    error: Problem
    """Why the request was refused. It changed nothing."""


def refusal(error: HangmindError) -> tuple[int, Refusal]:
    """The status and the body with which to answer."""
    known = (_ANSWERS[kind] for kind in type(error).__mro__ if kind in _ANSWERS)
    status, code = next(known, (422, "invalid"))
    return status, Refusal(Problem(code, str(error)[:_LONGEST_MESSAGE]))
