"""Threads for whatever would hold up the event loop."""

from asyncio import get_running_loop
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from time import monotonic
from typing import TypeVar

from hangmind.game.text import tr
from hangmind.solver import Cancelled, CancelScope
from hangmind.web.errors import TooMany
from hangmind.web.limits import ServerLimits

_Result = TypeVar("_Result")

_THREADS = 4
_LEAST_SHARE = 0.1


class WorkQueue:
    """A few threads and a bounded queue. Work is handed the seconds that it may search for."""

    def __init__(self, name: str, most_waiting: int, seconds: float) -> None:
        self._threads = ThreadPoolExecutor(_THREADS, name)
        self._most_waiting, self._seconds = most_waiting, seconds
        self._waiting = 0
        self.scope = CancelScope()

    async def run(self, work: Callable[[float], _Result]) -> _Result:
        if self._waiting >= self._most_waiting:
            raise self._refusal()
        # Time spent in the queue comes out of the budget, so that a long queue drains fast.
        deadline = monotonic() + self._seconds
        least = self._seconds * _LEAST_SHARE
        with self.scope:
            context = copy_context()
        self._waiting += 1
        try:
            return await get_running_loop().run_in_executor(
                self._threads, context.run, lambda: work(max(least, deadline - monotonic()))
            )
        except Cancelled:
            raise self._refusal() from None
        finally:
            self._waiting -= 1

    def _refusal(self) -> TooMany:
        return TooMany(tr("The server has too much to think about. Try again."), self._seconds)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)


class Workers:
    """Two queues, so that no deal or hint ever queues behind a search."""

    def __init__(self, limits: ServerLimits) -> None:
        self.chores = WorkQueue("chore", limits.waiting_chores, limits.search_seconds)
        self.searches = WorkQueue("search", limits.waiting_searches, limits.search_seconds)

    def cancel_searches(self) -> None:
        """Refuse the requests that are searching, or waiting for the solver to be compiled."""
        self.chores.scope.cancel()
        self.searches.scope.cancel()

    def close(self) -> None:
        self.chores.close()
        self.searches.close()
