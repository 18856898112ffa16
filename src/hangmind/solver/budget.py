"""How long a search may go on, and how to stop it."""

from contextvars import ContextVar
from time import monotonic
from typing import Self

_scopes: ContextVar[tuple["CancelScope", ...]] = ContextVar("scopes", default=())


class Cancelled(Exception):
    """The search was started inside a `CancelScope` that has been cancelled."""


class OutOfBudget(Exception):
    """Unwinds a search in plain Python once its `Budget` is exhausted."""


class CancelScope:
    """Searches started inside `with scope:` raise `Cancelled` once any thread calls `cancel`."""

    def __init__(self) -> None:
        self.cancelled = False

    def cancel(self) -> None:
        self.cancelled = True

    def __enter__(self) -> Self:
        _scopes.set((*_scopes.get(), self))
        return self

    def __exit__(self, *_: object) -> None:
        _scopes.set(_scopes.get()[:-1])


def raise_if_cancelled() -> None:
    for scope in _scopes.get():
        if scope.cancelled:
            raise Cancelled


class Budget:
    """Seconds, or work, for the searches that one caller makes in turn.

    Work is counted in positions that the kernel expands, so it is the same on every machine. The
    clock starts with the first search, so loading the kernel is not charged.
    """

    def __init__(self, seconds: float | None = None, *, work: int | None = None) -> None:
        self.seconds = seconds
        self.work = work
        self.spent = 0
        self.cancelled = False
        self._deadline: float | None = None
        self._whole: Budget | None = None

    def start(self) -> None:
        if self._deadline is None and self.seconds is not None:
            self._deadline = monotonic() + self.seconds

    def spend(self, work: int) -> None:
        self.spent += work
        if self._whole:
            self._whole.spend(work)

    @property
    def seconds_left(self) -> float | None:
        return self.seconds if self._deadline is None else max(0.0, self._deadline - monotonic())

    @property
    def exhausted(self) -> bool:
        if self.cancelled or (self.work is not None and self.spent >= self.work):
            return True
        return self.seconds_left == 0 or (self._whole is not None and self._whole.exhausted)

    def part(self, work: int) -> "Budget":
        """A budget that draws on this one, and ends with it or after `work` positions."""
        return self._part(None, work if self.work is None else min(work, self.work - self.spent))

    def share(self, fraction: float) -> "Budget":
        """A part with this fraction of what is left of this budget's own time and work."""
        seconds = None if self.seconds_left is None else fraction * self.seconds_left
        work = None if self.work is None else int(fraction * (self.work - self.spent))
        return self._part(seconds, work)

    def _part(self, seconds: float | None, work: int | None) -> "Budget":
        self.start()
        part = Budget(seconds, work=work)
        part._whole = self
        return part

    def cancel(self) -> None:
        """Use up the budget, so that its search returns what it has. Any thread may call this."""
        self.cancelled = True
