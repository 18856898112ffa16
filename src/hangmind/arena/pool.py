"""Who does the work: this process, or several of them on this machine."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, LifoQueue, SimpleQueue
from typing import TypeVar, cast

from hangmind.arena.entrants import Entrant
from hangmind.arena.runner import GameRunner, Rules
from hangmind.game.errors import HangmindError
from hangmind.solver import warm_up
from hangmind.solver.schedule import cores
from hangmind.strategies.external.child import POLL_SECONDS, Child, Failure, ResourceLimits
from hangmind.strategies.external.packing import PackedWords

Task = TypeVar("Task")
Output = TypeVar("Output")

_NO_LIMITS = ResourceLimits(seconds=10**6, megabytes=2**24)
_BATCHES_A_WORKER = 16


class WorkerPool:
    """Runs tasks in this process. Its subclasses give the same results from elsewhere."""

    size = 1

    def __init__(self, runner: GameRunner) -> None:
        runner.refuse_unusable()
        self.runner = runner

    def run(
        self, work: Callable[[GameRunner, Task], Output], tasks: Sequence[Task]
    ) -> Iterator[Output]:
        """`work(runner, task)` for each task, as they finish. `work` must be importable."""
        return (work(self.runner, task) for task in tasks)

    def batches(self, items: Sequence[Task], largest: int) -> list[Sequence[Task]]:
        """`items` in runs that are worth sending, yet short enough to keep every worker busy."""
        size = max(1, min(largest, len(items) // (self.size * _BATCHES_A_WORKER)))
        return [items[start : start + size] for start in range(0, len(items), size)]

    def close(self) -> None:
        self.runner.close()


class ProcessPool(WorkerPool):
    """A thread for each child process. Unlike `multiprocessing`'s, these end with their parent."""

    def __init__(self, runner: GameRunner, size: int) -> None:
        super().__init__(runner)
        self.size = size
        self._setup = PackedWords.of(runner.vocabulary), runner.rules, [*runner.entrants.values()]
        self._threads = ThreadPoolExecutor(size)
        self._children = [Child(_NO_LIMITS) for _ in range(size)]
        self._idle: LifoQueue[Child] = LifoQueue()
        for child in self._children:
            self._idle.put(child)

    def run(
        self, work: Callable[[GameRunner, Task], Output], tasks: Sequence[Task]
    ) -> Iterator[Output]:
        finished: SimpleQueue[Future[Output]] = SimpleQueue()
        for task in tasks:
            self._threads.submit(self._run, work, task).add_done_callback(finished.put)
        return (_take(finished).result() for _ in tasks)

    def _run(
        self, work: Callable[[GameRunner, Task], Output], task: Task, tries: int = 2
    ) -> Output:
        child = self._idle.get()
        try:
            if not child.is_running:
                child.call(_make_runner, *self._setup)
            return cast(Output, child.call(_work, work, task))
        except Failure as failure:
            if tries == 1:
                raise HangmindError(f"A worker process failed twice: {failure}") from failure
        finally:
            self._idle.put(child)
        return self._run(work, task, tries - 1)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for child in self._children:
            child.shut_down()


def _take(finished: SimpleQueue[Future[Output]]) -> Future[Output]:
    while True:
        with suppress(Empty):
            return finished.get(timeout=POLL_SECONDS)


def local_pool(runner: GameRunner, jobs: int | None) -> WorkerPool:
    """A pool of `jobs` processes on this machine: by default, one for each core."""
    if any(entrant.traits.searches for entrant in runner.entrants.values()):
        warm_up()  # a first compile happens once, and here, where it can be announced
    jobs = jobs or cores()
    return ProcessPool(runner, jobs) if jobs > 1 else WorkerPool(runner)


# What follows runs in a worker.

_runner: GameRunner


def _make_runner(words: PackedWords, rules: Rules, entrants: list[Entrant]) -> None:
    global _runner
    _runner = GameRunner(words.unpacked(), rules, entrants)


def _work(work: Callable[[GameRunner, Task], Output], task: Task) -> Output:
    return work(_runner, task)
