"""Evil Hangman to play, to teach with and to solve exactly.

The names exported here and by `hangmind.course` are the whole public interface.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hangmind.api import Analysis, Evaluation, Game, analyze, evaluate, load_words, play, solve
    from hangmind.game.candidates import Candidates
    from hangmind.game.errors import Contradiction, HangmindError, IllegalGuess, MalformedGuess
    from hangmind.game.position import Outcome, Position, Turn
    from hangmind.game.vocabulary import Vocabulary
    from hangmind.solver import Bounds
    from hangmind.strategies.advice import Odds, Solution
    from hangmind.strategies.base import Executioner, Player

__version__ = "1.2.0"
__all__ = [
    "Analysis",
    "Bounds",
    "Candidates",
    "Contradiction",
    "Evaluation",
    "Executioner",
    "Game",
    "HangmindError",
    "IllegalGuess",
    "MalformedGuess",
    "Odds",
    "Outcome",
    "Player",
    "Position",
    "Solution",
    "Turn",
    "Vocabulary",
    "__version__",
    "analyze",
    "evaluate",
    "load_words",
    "play",
    "solve",
]

_HOMES = {
    "api": "Analysis Evaluation Game analyze evaluate load_words play solve",
    "game.candidates": "Candidates",
    "game.errors": "Contradiction HangmindError IllegalGuess MalformedGuess",
    "game.position": "Outcome Position Turn",
    "game.vocabulary": "Vocabulary",
    "solver": "Bounds",
    "strategies.advice": "Odds Solution",
    "strategies.base": "Executioner Player",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import a public name on first use, so that importing one part does not load them all."""
        for home, names in _HOMES.items():
            if name in names.split():
                globals()[name] = value = getattr(import_module(f"hangmind.{home}"), name)
                return value
        raise AttributeError(f"module 'hangmind' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
