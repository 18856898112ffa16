"""Exact play. Any thread may call what is here. Every search is bounded and can be cancelled.

The first search loads the compiled kernel. Where Numba is missing, a plain search takes its place.
"""

from hangmind.solver.budget import Budget, Cancelled, CancelScope
from hangmind.solver.loading import on_compile, warm_up, without_waiting
from hangmind.solver.play import (
    Appraisal,
    appraise,
    fair_lives,
    is_forced_win,
    likeliest_win,
    safest_letter,
    worst_case,
)
from hangmind.solver.proofs import Bounds

__all__ = [
    "Appraisal",
    "Bounds",
    "Budget",
    "CancelScope",
    "Cancelled",
    "appraise",
    "fair_lives",
    "is_forced_win",
    "likeliest_win",
    "on_compile",
    "safest_letter",
    "warm_up",
    "without_waiting",
    "worst_case",
]
