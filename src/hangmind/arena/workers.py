"""Chooses between this machine's processes and a cluster."""

from contextlib import closing

from hangmind.arena.pool import WorkerPool, local_pool
from hangmind.arena.runner import GameRunner
from hangmind.game.errors import HangmindError

MOST_JOBS = 1024


def open_pool(runner: GameRunner, jobs: int | None, scheduler: str | None) -> closing[WorkerPool]:
    """The workers of the Dask `scheduler`, or else `jobs` local ones: by default, one a core."""
    if jobs is not None and (type(jobs) is not int or not 1 <= jobs <= MOST_JOBS):
        raise HangmindError(f"Give a whole number of jobs from 1 to {MOST_JOBS}, not {jobs!r}.")
    if scheduler is None:
        return closing(local_pool(runner, jobs))
    try:
        from hangmind.arena.cluster import DaskPool
    except ImportError as error:
        raise HangmindError('--scheduler needs Dask: pip install "dask[distributed]"') from error
    return closing(DaskPool(runner, scheduler))
