"""Any module in the course's style, as a strategy."""

from collections.abc import Iterable
from functools import lru_cache, partial
from pathlib import Path
from random import Random
from reprlib import repr as brief

from hangmind.game.alphabet import BLANK, is_letter
from hangmind.game.errors import Contradiction, IllegalGuess, MalformedGuess, StrategyError
from hangmind.game.patterns import Places, places_of, shape_of
from hangmind.game.position import Position, Turn
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies.base import Executioner, ExecutionerFactory, Player, PlayerFactory
from hangmind.strategies.external.limits import Failure
from hangmind.strategies.external.loader import (
    EXECUTIONER_FUNCTIONS,
    PLAYER_FUNCTIONS,
    StudentModule,
)
from hangmind.strategies.external.source import read_source


def load_player(path: Path) -> PlayerFactory:
    """The player that a file defines. None of the file runs before a game does."""
    return partial(ModulePlayer, path.absolute())


def load_executioner(path: Path) -> ExecutionerFactory:
    """The executioner that a file defines. None of the file runs before a game does."""
    return partial(ModuleExecutioner, path.absolute())


def is_player(path: Path) -> bool:
    """Does the file look like an attempt at the course's player? None of it runs."""
    return _mentions(path, PLAYER_FUNCTIONS)


def is_executioner(path: Path) -> bool:
    """Does the file look like an attempt at the course's executioner? None of it runs."""
    return _mentions(path, EXECUTIONER_FUNCTIONS)


def _mentions(path: Path, functions: Iterable[str]) -> bool:
    try:
        source = read_source(path).lower()
    except Failure:
        return True  # its first game will say why it cannot be read
    return any(function.lower() in source for function in functions)


@lru_cache(maxsize=8)
def _word_list(vocabulary: Vocabulary, length: int | None, opening: str = "") -> list[str]:
    """The keys in the list's own order, with one shape for each length: a module knows no other."""
    shapes: dict[int, str] = {}
    for words in vocabulary.openings(length):  # the largest shape of each length comes first
        shapes.setdefault(len(words.word_index.shape), words.word_index.shape)
    if opening:
        shapes[len(opening)] = opening
    playable = {
        key for shape in shapes.values() for key in vocabulary.candidates(shape).word_index.words
    }
    keys = vocabulary.alphabet.keys("\n".join(vocabulary.words)).split("\n")
    return [key for key in dict.fromkeys(keys) if key in playable]


class ModulePlayer(Player):
    def __init__(self, path: Path, vocabulary: Vocabulary, rng: Random) -> None:
        super().__init__(vocabulary, rng)
        self._path = path
        self._seed = rng.getrandbits(64)
        self._program = self._load()
        self._opening: str | None = None
        self._told: tuple[Turn, ...] = ()
        self._pending: str | None = None
        """The module's last guess, while it has not heard the answer."""

    def guess(self, position: Position) -> str:
        if position.opening != self._opening or position.turns[: len(self._told)] != self._told:
            shape = position.opening if position.opening.strip(BLANK) else ""
            self._start(position, _word_list(self.vocabulary, None, shape), ())
        for turn in position.turns[len(self._told) :]:
            if turn.guess != (self._pending or self._ask(position.rewound(len(self._told)))):
                # A module learns only from its own guesses, so it gets the words that are left.
                self._start(position, list(position.candidates), position.turns)
                break
            self._program.call("updateStrategy", turn.hit, list(turn.pattern))
            self._told, self._pending = (*self._told, turn), None
        return self._pending or self._ask(position)

    def _load(self) -> StudentModule:
        program = StudentModule(self._path, self._seed)
        program.require(PLAYER_FUNCTIONS)
        return program

    def _start(self, position: Position, words: list[str], told: tuple[Turn, ...]) -> None:
        if self._opening is not None:
            self._program = self._load()
        self._opening, self._told, self._pending = position.opening, told, None
        self._program.call("startStrategy", list(position.opening), words)

    def _ask(self, position: Position) -> str:
        # Spaces and hyphens show from the start, so they count as guessed.
        shown = sorted(set(position.opening) - {BLANK})
        guess = self._program.call("getGuess", shown + [turn.guess for turn in position.turns])
        complaint = f"{self._path.name}: getGuess returned {brief(guess)}"
        if not isinstance(guess, str):
            raise StrategyError(f"{complaint}, not a letter.")
        try:
            self._pending = position.read(str(guess))
        except (IllegalGuess, MalformedGuess) as error:
            raise StrategyError(f"{complaint}. {error}") from error
        return self._pending


class ModuleExecutioner(Executioner):
    def __init__(self, path: Path, vocabulary: Vocabulary, rng: Random) -> None:
        super().__init__(vocabulary, rng)
        self._path = path
        self._seed = rng.getrandbits(64)
        self._length: int | None = None
        self._program: StudentModule | None = None
        self._told: list[str] = []
        self._current = ""
        self._settled = False

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_program": None}

    def open(self, length: int | None) -> str:
        self._length, self._told, self._settled = length, [], False
        self._program = StudentModule(self._path, self._seed)
        self._program.require(EXECUTIONER_FUNCTIONS)
        self._current = self._secret("chooseSecretWord", _word_list(self.vocabulary, length))
        if length not in (None, len(self._current)):
            raise Contradiction(
                f"{self._path.name} chose {self._current!r}, which does not have length {length}."
            )
        return shape_of(self._current)

    def answer(self, position: Position, letter: str) -> Places:
        self._catch_up(position)
        self._tell(letter)
        return places_of(letter, self._checked(position))

    def judge(self, position: Position, word: str) -> bool:
        self._catch_up(position)
        return word == self._checked(position)

    def reveal(self, position: Position) -> str | None:
        self._catch_up(position)
        return self.vocabulary.spell(self._checked(position))

    def _catch_up(self, position: Position) -> None:
        guesses = [turn.guess for turn in position.turns]
        if self._program is None:
            self._length = len(position.opening)
        if self._program is None or guesses[: len(self._told)] != self._told:
            self.open(self._length)
        for guess in guesses[len(self._told) :]:
            self._tell(guess)

    def _tell(self, guess: str) -> None:
        self._told.append(guess)
        if len(guess) == 1 and not self._settled:
            secret = self._secret("updateSecret", guess)
            # A module never hears of whole words. If it moves to one that was turned down, that
            # is no fault of its own, and the word before stands for the rest of the game.
            self._settled = len(secret) > 1 and secret in self._told
            self._current = self._current if self._settled else secret

    def _secret(self, function: str, argument: object) -> str:
        assert self._program is not None
        secret = self._program.call(function, argument)
        keys = self.vocabulary.alphabet.keys(secret.strip()) if isinstance(secret, str) else ""
        if BLANK in keys or not any(map(is_letter, keys)):
            name = self._path.name
            raise StrategyError(f"{name}: {function} returned {brief(secret)}, not a word.")
        return keys

    def _checked(self, position: Position) -> str:
        if conflict := position.objection(self._current):
            raise Contradiction(
                f"{self._path.name} changed its secret to {self._current!r}, but {conflict}."
            )
        return self._current
