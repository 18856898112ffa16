"""A Python file as a strategy: a subclass, a bare `guess` function, or else a course's module."""

from contextlib import suppress
from functools import cached_property, partial
from inspect import isabstract, signature
from pathlib import Path
from random import Random
from reprlib import repr as brief
from typing import Any, Self, cast

from hangmind.game.errors import StrategyError
from hangmind.game.patterns import Places, spaced
from hangmind.game.position import Position
from hangmind.game.text import listing
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies.base import Executioner, ExecutionerFactory, Player, PlayerFactory
from hangmind.strategies.external import modules
from hangmind.strategies.external.loader import (
    EXECUTIONER_FUNCTIONS,
    PLAYER_FUNCTIONS,
    StudentModule,
)

_FORMS: dict[type, str] = {
    Player: "a subclass of hangmind.Player, a function guess(word), or the course's functions "
    + listing(PLAYER_FUNCTIONS),
    Executioner: "a subclass of hangmind.Executioner, or the course's functions "
    + listing(EXECUTIONER_FUNCTIONS),
}


def load_player(path: Path) -> PlayerFactory:
    """The player that a file defines. None of the file runs before a game does."""
    if modules.is_player(path):
        return modules.load_player(path)
    return partial(_make_player, _File(path.absolute(), Player))


def load_executioner(path: Path) -> ExecutionerFactory:
    """The executioner that a file defines. None of the file runs before a game does."""
    if modules.is_executioner(path):
        return modules.load_executioner(path)
    return partial(_make_executioner, _File(path.absolute(), Executioner))


class _File:
    """A file that is run once, when it is first needed, for all of its games."""

    def __init__(self, path: Path, base: type) -> None:
        self.path = path
        self._base = base

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _File, (self.path, self._base)

    @cached_property
    def run(self) -> StudentModule:
        return StudentModule(self.path, seed=0)

    @cached_property
    def class_name(self) -> str | None:
        """The subclass that the file itself defines and does not build on, if there is one."""
        module = self.run.module
        classes = {
            value: name
            for name, value in vars(module).items()
            if isinstance(value, type) and issubclass(value, self._base)
            if value.__module__ == module.__name__
        }
        bases = {base for each in classes for base in each.__mro__[1:]}
        leaves = [each for each in classes if each not in bases]
        finished = [each for each in leaves if not isabstract(each)]
        names = [classes[each] for each in finished or leaves]
        if len(names) > 1:
            raise StrategyError(f"{self.path.name} defines {listing(names)}. Keep one to a file.")
        return names[0] if names else None

    def has_all(self, functions: tuple[str, ...]) -> bool:
        """A course's module may get its functions from `import *`, and never name them."""
        return all(hasattr(self.run.module, name) for name in functions)

    def reseed(self, rng: Random) -> None:
        """So that a game owes nothing to those that the same process played before it."""
        self.run.reseed(rng.getrandbits(64))

    def instance(self, vocabulary: Vocabulary, rng: Random) -> object:
        if self.class_name is None:
            raise self.misfit()
        self.reseed(rng)
        return self.run.call(self.class_name, vocabulary, rng)

    def misfit(self) -> StrategyError:
        side = self._base.__name__.lower()
        return StrategyError(
            f"There is no {side} in {self.path.name}. It needs {_FORMS[self._base]}."
        )


def _make_player(file: _File, vocabulary: Vocabulary, rng: Random) -> Player:
    if file.has_all(PLAYER_FUNCTIONS):
        return modules.load_player(file.path)(vocabulary, rng)
    if file.class_name:
        return ClassPlayer(file, vocabulary, rng)
    function = getattr(file.run.module, "guess", None)
    if _takes(function, 1):
        return RememberingFunctionPlayer(file.path, vocabulary, rng)
    if _takes(function, 2):
        return FunctionPlayer(file, vocabulary, rng)
    raise file.misfit()


def _make_executioner(file: _File, vocabulary: Vocabulary, rng: Random) -> Executioner:
    if file.has_all(EXECUTIONER_FUNCTIONS):
        return modules.load_executioner(file.path)(vocabulary, rng)
    return ClassExecutioner(file, vocabulary, rng)


def _takes(function: Any, arguments: int) -> bool:
    with suppress(TypeError, ValueError):
        return "self" not in signature(function).bind(*range(arguments)).arguments
    return False


class ClassPlayer(Player):
    """Keeps what the class prints off standard output, and gives its faults a file and a line."""

    def __init__(self, file: _File, vocabulary: Vocabulary, rng: Random) -> None:
        super().__init__(vocabulary, rng)
        self._call = partial(file.run.call, on=file.instance(vocabulary, rng))

    def guess(self, position: Position) -> str:
        return cast(str, self._call("guess", position))


class ClassExecutioner(Executioner):
    """As `ClassPlayer`, for the other side."""

    def __init__(self, file: _File, vocabulary: Vocabulary, rng: Random) -> None:
        super().__init__(vocabulary, rng)
        self._file = file
        self._instance = file.instance(vocabulary, rng)

    def __getstate__(self) -> dict[str, Any]:
        # Pickle finds a class by importing its module, which this one's cannot be.
        return vars(self) | {"_instance": vars(self._instance)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._instance = object.__new__(getattr(self._file.run.module, self._file.class_name or ""))
        vars(self._instance).update(state["_instance"])

    def open(self, length: int | None) -> str:
        return cast(str, self._call("open", length))

    def answer(self, position: Position, letter: str) -> Places:
        return cast(Places, self._call("answer", position, letter))

    def judge(self, position: Position, word: str) -> bool:
        return bool(self._call("judge", position, word))

    def reveal(self, position: Position) -> str | None:
        return cast(str | None, self._call("reveal", position))

    def _call(self, method: str, *args: object) -> object:
        return self._file.run.call(method, *args, on=self._instance)


class FunctionPlayer(Player):
    """`guess(word, guessed)`, which is told all that it needs to know."""

    def __init__(self, file: _File, vocabulary: Vocabulary, rng: Random) -> None:
        super().__init__(vocabulary, rng)
        self._run = file.run
        file.reseed(rng)

    def guess(self, position: Position) -> str:
        return _ask(self._run, position, [turn.guess for turn in position.turns])


class RememberingFunctionPlayer(Player):
    """`guess(word)`, which must keep its own misses in mind. So each game runs the file afresh."""

    def __init__(self, path: Path, vocabulary: Vocabulary, rng: Random) -> None:
        super().__init__(vocabulary, rng)
        self._new_run = partial(StudentModule, path, rng.getrandbits(64))
        self._run = self._new_run()
        self._made: set[str] = set()

    def guess(self, position: Position) -> str:
        tried = {turn.guess for turn in position.turns}
        if not self._made <= tried:  # a turn was undone
            self._run, self._made = self._new_run(), set()
        while True:
            guess = self.vocabulary.alphabet.keys(_ask(self._run, position).strip())
            # In a game that it joined late, it is not to blame for what others tried.
            is_excused = guess in tried - self._made
            self._made.add(guess)
            if not is_excused:
                return guess


def _ask(run: StudentModule, position: Position, *more: object) -> str:
    guess = run.call("guess", f"{spaced(position.pattern)} ", *more)
    if not isinstance(guess, str):
        raise StrategyError(f"{run.path.name}: guess returned {brief(guess)}, not a letter.")
    return str(guess)
