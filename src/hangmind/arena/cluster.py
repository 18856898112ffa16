"""The same work on a Dask cluster, whose workers need Hangmind but none of the user's files.

The scheduler unpickles every task that it is given, and need not have Hangmind. So a task names
only the standard library, and all that is Hangmind's travels inside it as bytes.
"""

# mypy: allow-untyped-calls

import logging
import operator
import pickle
import shutil
import threading
import weakref
import zlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from typing import cast

from distributed import Client, KilledWorker, as_completed, get_worker

from hangmind import __version__
from hangmind.arena.entrants import Entrant
from hangmind.arena.pool import WorkerPool
from hangmind.arena.runner import GameRunner, Rules
from hangmind.game.errors import HangmindError
from hangmind.strategies.external.proxies import PackedWords
from hangmind.strategies.external.workers import Output, Task

CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 120


@dataclass(frozen=True, eq=False)
class _WorkerSetup:
    words: PackedWords
    rules: Rules
    entrants: list[tuple[Entrant, dict[str, bytes]]]


class DaskPool(WorkerPool):
    def __init__(self, runner: GameRunner, address: str) -> None:
        super().__init__(runner)
        entrants = [(entrant, entrant.files()) for entrant in runner.entrants.values()]
        setup = _WorkerSetup(PackedWords.of(runner.vocabulary), runner.rules, entrants)
        self._client = _connect(address)
        self.size = max(1, sum(self._client.nthreads().values()))
        # A task's result, unlike scattered data, is made again if its worker is lost.
        packed = zlib.compress(pickle.dumps(setup), 1)
        receive = self._client.submit(pickle.loads, pickle.dumps(_receive), pure=False)
        self._setup = self._client.submit(operator.call, receive, __version__, packed, pure=False)
        self._work = self._client.submit(pickle.loads, pickle.dumps(_work), pure=False)

    def run(
        self, work: Callable[[GameRunner, Task], Output], tasks: Sequence[Task]
    ) -> Iterator[Output]:
        futures = [
            self._client.submit(
                operator.call,
                self._work,
                self._setup,
                pickle.dumps((work, task)),
                pure=False,
                priority=-n,
            )
            for n, task in enumerate(tasks)
        ]
        try:
            for future in as_completed(futures, loop=self._client.loop):
                yield future.result()
                future.release()
        except ImportError as error:
            raise HangmindError(
                f"Every Dask worker needs Hangmind {__version__} installed. One says: {error}."
            ) from error
        except (CancelledError, KilledWorker, OSError) as error:
            raise HangmindError(f"The cluster dropped the work: {error}") from error

    def close(self) -> None:
        self._client.close()


def _connect(address: str) -> Client:
    if not address.strip():  # Dask would start a cluster of its own
        raise HangmindError("--scheduler needs an address, such as tcp://127.0.0.1:8786.")
    # Its client logs tracebacks for troubles that it also raises.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise HangmindError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
    except TimeoutError as error:
        client.close()
        raise HangmindError(f"The Dask scheduler at {address} has no workers.") from error
    return client


# What follows runs in a worker. A thread's runner, children and files go when the setup does.

_threads: weakref.WeakKeyDictionary[_WorkerSetup, threading.local] = weakref.WeakKeyDictionary()


def _receive(version: str, packed: bytes) -> _WorkerSetup:
    if version != __version__:
        raise HangmindError(f"A worker has Hangmind {__version__}, and this machine {version}.")
    return cast(_WorkerSetup, pickle.loads(zlib.decompress(packed)))


def _work(setup: _WorkerSetup, packed: bytes) -> object:
    work, task = pickle.loads(packed)
    mine = _threads.setdefault(setup, threading.local())
    if not hasattr(mine, "runner"):
        folder = Path(mkdtemp(prefix="hangmind-", dir=get_worker().local_directory))
        weakref.finalize(setup, shutil.rmtree, folder, ignore_errors=True)
        entrants = [
            entrant.unpacked(files, folder / str(number))
            for number, (entrant, files) in enumerate(setup.entrants)
        ]
        mine.runner = GameRunner(setup.words.unpacked(), setup.rules, entrants)
        weakref.finalize(setup, mine.runner.close)
    return work(mine.runner, task)
