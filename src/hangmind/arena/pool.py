"""Who does the work: this process, or several of them on this machine."""

from collections.abc import Callable, Iterator, Sequence

from hangmind.arena.entrants import Entrant
from hangmind.arena.runner import GameRunner, Rules
from hangmind.solver import warm_up
from hangmind.solver.schedule import cores
from hangmind.strategies.external.proxies import PackedWords
from hangmind.strategies.external.workers import Output, Task, Workers, as_finished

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
    def __init__(self, runner: GameRunner, size: int) -> None:
        super().__init__(runner)
        self.size = size
        words, entrants = PackedWords.of(runner.vocabulary), list(runner.entrants.values())
        self._workers = Workers(size, _make_runner, words, runner.rules, entrants)

    def run(
        self, work: Callable[[GameRunner, Task], Output], tasks: Sequence[Task]
    ) -> Iterator[Output]:
        return as_finished([self._workers.submit(work, task) for task in tasks])

    def close(self) -> None:
        self._workers.close()


def _make_runner(words: PackedWords, rules: Rules, entrants: list[Entrant]) -> GameRunner:
    return GameRunner(words.unpacked(), rules, entrants)


def local_pool(runner: GameRunner, jobs: int | None) -> WorkerPool:
    """A pool of `jobs` processes on this machine: by default, one for each core."""
    if any(entrant.traits.searches for entrant in runner.entrants.values()):
        warm_up()  # a first compile happens once, and here, where it can be announced
    jobs = jobs or cores()
    return ProcessPool(runner, jobs) if jobs > 1 else WorkerPool(runner)
