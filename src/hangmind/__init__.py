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
    from hangmind.strategies.advice import Bounds, Odds, Solution
    from hangmind.strategies.base import Executioner, Player

__version__ = "1.1.0"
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

# The quickest to import come first.
_HOMES = (
    *("game.errors", "game.candidates", "game.vocabulary", "game.position"),
    *("strategies.base", "strategies.advice", "api"),
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import a public name on first use, so that importing one part does not load them all."""
        for home in _HOMES if name in __all__ else ():
            if name in vars(module := import_module(f"hangmind.{home}")):
                return globals().setdefault(name, vars(module)[name])
        raise AttributeError(f"module 'hangmind' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
