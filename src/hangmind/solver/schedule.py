"""Working on many proofs with every core, so that stopping at any moment leaves good bounds."""

import os
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Lock
from time import monotonic
from typing import TYPE_CHECKING

from hangmind.solver.budget import Budget, raise_if_cancelled
from hangmind.solver.proofs import Proof
from hangmind.solver.search import CLEVER, INFINITE

if TYPE_CHECKING:
    from hangmind.solver.honest.game import HonestGame

_FIRST_TURN = 50_000
_TURN_GROWTH = 1.5
_WIDEST = 16
_LATE_SECONDS = 40
_TICK_SECONDS = 0.1


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _run_threads(
    work: Callable[[], None],
    threads: int,
    clock: Budget,
    tick: Callable[[], object],
    stop: Callable[[], None],
) -> None:
    """Run `work` in each thread. `stop` must make it return, and is called however this ends."""
    with ThreadPoolExecutor(threads, "hangmind-proof") as pool:
        workers = []
        try:
            with suppress(KeyboardInterrupt):
                workers += [pool.submit(work) for _ in range(threads)]
                while not clock.exhausted:
                    done, busy = wait(workers, _TICK_SECONDS, FIRST_EXCEPTION)
                    if not busy or any(worker.exception() for worker in done):
                        break
                    raise_if_cancelled()
                    tick()
        finally:
            stop()
    for worker in workers:
        worker.result()


def play_rounds(
    games: Sequence["HonestGame"], seconds: float | None, tick: Callable[[], object], threads: int
) -> int:
    """`Schedule.run` for honest games, which share the time equally. Counts the positions."""
    clock, lock = Budget(seconds), Lock()
    busy, spent = dict.fromkeys(games, 0), dict.fromkeys(games, 0.0)

    def work() -> None:
        for game in games:
            game.begin()
        clock.start()
        while not clock.exhausted and (unsolved := [game for game in games if not game.solved]):
            with lock:
                game = min(unsolved, key=lambda game: (busy[game], spent[game]))
                busy[game] += 1
            started = monotonic()
            game.improve(clock.part(INFINITE))
            with lock:
                busy[game] -= 1
                spent[game] += monotonic() - started

    _run_threads(work, threads, clock, tick, clock.cancel)
    return clock.spent


@dataclass(eq=False)
class _Task:
    proof: Proof
    breadth: int
    """The narrowest search that has not been finished."""
    work: int = _FIRST_TURN
    budgets: list[Budget] = field(default_factory=list)
    threads: int = 0

    def lower_upper_bound(self, budget: Budget) -> None:
        """Lower the upper bound, with strategies from ever broader searches."""
        while (breadth := self.breadth) <= _WIDEST and self.proof.search(budget, breadth):
            self.breadth = max(self.breadth, breadth + 1)


class Schedule:
    """Threads take the proofs in turn, for ever longer turns, and share the last ones out.

    A turn that ends early loses little, because the table holds what it found.
    """

    def __init__(
        self, proofs: Sequence[Proof], make_room: Callable[[int], None], seconds: float | None
    ) -> None:
        """`make_room` is told, before each turn, how many positions may be searched by its end."""
        self._waiting = deque(_Task(p, max(p.breadth, CLEVER) + 1) for p in proofs)
        self._running: set[_Task] = set()
        self._make_room = make_room
        self._clock = Budget(seconds)
        self.spent = 0
        """Positions searched in the turns that have ended."""
        self._lock = Lock()

    def run(self, tick: Callable[[], object], threads: int) -> None:
        """Work until all is solved, time is up or Ctrl-C is pressed. `tick` is called often."""
        if self._waiting:
            _run_threads(self._work, threads, self._clock, tick, self._stop)

    def _stop(self) -> None:
        with self._lock:
            self._clock.cancel()
            for task in self._running:
                for budget in task.budgets:
                    budget.cancel()

    def _work(self) -> None:
        self._clock.start()
        while task := self._take():
            if task.proof.letter is None:
                task.proof.search(Budget(), CLEVER)
            self._take_turn(task)
            self._hand_back(task)

    def _take(self) -> _Task | None:
        with self._lock:
            while self._waiting:
                task = self._waiting.popleft()
                # However late it is, no proof is left without the clever player's strategy.
                if not self._clock.cancelled or task.proof.letter is None:
                    break
            else:
                open_tasks = [task for task in self._running if not task.proof.solved]
                if self._clock.cancelled or not open_tasks:
                    return None
                task = min(open_tasks, key=lambda task: task.threads)
            self._running.add(task)
            task.threads += 1
            return task

    def _hand_back(self, task: _Task) -> None:
        with self._lock:
            task.threads -= 1
            task.work = int(task.work * _TURN_GROWTH ** (1 / (task.threads + 1)))
            if task.proof.solved:
                for budget in task.budgets:
                    budget.cancel()
            if not task.threads:
                self._running.remove(task)
                if not task.proof.solved:
                    self._waiting.append(task)

    @property
    def _seconds_until_late(self) -> float | None:
        seconds, left = self._clock.seconds, self._clock.seconds_left
        if seconds is None or left is None:
            return None
        return max(0.0, left - min(seconds * 2 / 3, _LATE_SECONDS))

    def _take_turn(self, task: _Task) -> None:
        # The proof comes first. Towards the end of a time limit, the bounds matter more.
        steps = (
            (task.proof.search, 1, 1 / 4),
            (task.lower_upper_bound, 1 / 16, 1 / 16),
            (task.proof.raise_lower, 1 / 16, 11 / 16),
        )
        for step, early_share, late_share in steps:
            until_late = self._seconds_until_late
            work = int(task.work * (late_share if until_late == 0 else early_share))
            budget = Budget(until_late or None, work=work)  # an early turn may be very long
            with self._lock:
                if self._clock.cancelled or task.proof.solved:
                    return
                self._make_room(self.spent + work)
                task.budgets.append(budget)
            step(budget)
            with self._lock:
                task.budgets.remove(budget)
                self.spent += budget.spent
