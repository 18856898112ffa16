"""Proxies for strategies whose code runs in a child process.

Each side has a child of its own, so neither can see or spoil the other, and the referee stays here.
"""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any, cast

from hangmind.arena.entrants import Entrant
from hangmind.game.errors import HangmindError, StrategyError
from hangmind.game.patterns import Places
from hangmind.game.position import Position
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies.base import Executioner, Player
from hangmind.strategies.external.child import Child, Failure, FailureKind, ResourceLimits
from hangmind.strategies.external.packing import PackedPosition, PackedWords

_LOADING_SECONDS = 300
_WORDS_A_MEGABYTE = 2000


class StrategyProcess:
    """The child process of one side. Each entrant gets a new one."""

    def __init__(self, vocabulary: Vocabulary, seconds: float) -> None:
        megabytes = ResourceLimits.megabytes + len(vocabulary) // _WORDS_A_MEGABYTE
        self._vocabulary = vocabulary
        self._child = Child(ResourceLimits(seconds, megabytes))
        self._entrant: Entrant | None = None

    def begin(self, entrant: Entrant, rng: Random) -> None:
        """Make the entrant's strategy afresh, for one game."""
        if entrant != self._entrant or not self._child.is_running:
            self.close()
            words = PackedWords.of(self._vocabulary)
            self._child.call(_load_words, words, seconds=_LOADING_SECONDS)
            self._entrant = entrant
        self._child.call(_begin, entrant, rng, self._child.limits)

    def call(self, method: str, *args: object) -> Any:
        sent = [PackedPosition.of(arg) if isinstance(arg, Position) else arg for arg in args]
        return self._child.call(_call, method, *sent)

    def close(self) -> None:
        self._child.close()


class PlayerProxy(Player):
    def __init__(
        self, process: StrategyProcess, entrant: Entrant, vocabulary: Vocabulary, rng: Random
    ) -> None:
        super().__init__(vocabulary, rng)
        self._process = process
        process.begin(entrant, rng)

    def guess(self, position: Position) -> str:
        return cast(str, self._process.call("guess", position))


class ExecutionerProxy(Executioner):
    def __init__(
        self, process: StrategyProcess, entrant: Entrant, vocabulary: Vocabulary, rng: Random
    ) -> None:
        super().__init__(vocabulary, rng)
        self._process = process
        process.begin(entrant, rng)

    def open(self, length: int | None) -> str:
        return cast(str, self._process.call("open", length))

    def answer(self, position: Position, letter: str) -> Places:
        return cast(Places, self._process.call("answer", position, letter))

    def judge(self, position: Position, word: str) -> bool:
        return bool(self._process.call("judge", position, word))

    def reveal(self, position: Position) -> str | None:
        return cast(str | None, self._process.call("reveal", position))


# What follows runs in the child.


@dataclass
class _ChildState:
    vocabulary: Vocabulary
    factory: Callable[[Vocabulary, Random], object] | None = None
    strategy: object = None


_state: _ChildState


def _load_words(words: PackedWords) -> None:
    global _state
    _state = _ChildState(words.unpacked())
    for length in _state.vocabulary.lengths:  # sorted now, off the entrant's clock
        _state.vocabulary.shapes(length)


def _begin(entrant: Entrant, rng: Random, limits: ResourceLimits) -> None:
    with _as_strategy_error():
        factory = _state.factory = _state.factory or entrant.load(limits)
        random.seed(rng.getrandbits(64))  # for a plug-in that ignores the generator it is given
        _state.strategy = factory(_state.vocabulary, rng)


def _call(method: str, *sent: object) -> object:
    vocabulary = _state.vocabulary
    args = [arg.unpacked(vocabulary) if isinstance(arg, PackedPosition) else arg for arg in sent]
    with _as_strategy_error():
        return getattr(_state.strategy, method)(*args)


@contextmanager
def _as_strategy_error() -> Iterator[None]:
    """Report a mere exception as a plain error. A Failure would cost a new process each game."""
    try:
        yield
    except Exception as error:
        failure = Failure.of(error)
        if failure.kind in (FailureKind.MEMORY, FailureKind.TIME):
            raise
        raise StrategyError(str(error if isinstance(error, HangmindError) else failure)) from error
