"""A program in any language as a strategy. docs/programs.md describes the protocol."""

import json
from functools import partial
from random import Random
from shutil import which
from typing import Any, Self

from hangmind.game.alphabet import BLANK
from hangmind.game.errors import Contradiction, StrategyError
from hangmind.game.patterns import Places, filled, places_of
from hangmind.game.position import Position
from hangmind.game.record import Document
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies.base import Executioner, ExecutionerFactory, Player, PlayerFactory
from hangmind.strategies.external.child import ResourceLimits
from hangmind.strategies.external.process import ProgramProcess, split_command

PROTOCOL = 1
_SEED_BITS = 31  # it fits an integer in every language


def load_player(command: str, limits: ResourceLimits | None = None) -> PlayerFactory:
    """The player that a command runs. Nothing starts before a game does."""
    return partial(ProgramPlayer, _ExternalProgram(_found(command), "player", limits))


def load_executioner(command: str, limits: ResourceLimits | None = None) -> ExecutionerFactory:
    """The executioner that a command runs. Nothing starts before a game does."""
    return partial(ProgramExecutioner, _ExternalProgram(_found(command), "executioner", limits))


def _found(command: str) -> list[str]:
    program, *arguments = split_command(command)
    if "\0" in command or not (path := which(program)):
        raise StrategyError(
            f"Cannot find a program called {program!r}. Give the whole command, "
            'as in "run:node bot.js" or "run:./bot".'
        )
    return [path, *arguments]


class _ExternalProgram:
    """One process for game after game. After a fault, the next game starts another."""

    def __init__(self, command: list[str], role: str, limits: ResourceLimits | None) -> None:
        self._command, self._role, self._limits = command, role, limits
        self._process: ProgramProcess | None = None
        self._vocabulary: Vocabulary | None = None
        self.game: object = None
        """Whose game the process was last told to start."""

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _ExternalProgram, (self._command, self._role, self._limits)

    def greet(self, vocabulary: Vocabulary) -> ProgramProcess:
        """The process, which knows these words. It is started if need be."""
        if not (self._process and self._process.stop.alive and vocabulary is self._vocabulary):
            self._process = ProgramProcess(self._command, self._limits)
            self._vocabulary, self.game = vocabulary, None
            about = {"alphabet": vocabulary.alphabet.letters, "words": vocabulary.listed()}
            self._process.ask({"type": "hello", "protocol": PROTOCOL, "role": self._role, **about})
        return self._process


class _Conversation:
    """One game's conversation with a program, which a copy of the game may have interrupted."""

    def __init__(self, program: _ExternalProgram, vocabulary: Vocabulary, rng: Random) -> None:
        self._program, self._vocabulary = program, vocabulary
        self._seed = rng.getrandbits(_SEED_BITS)
        self.length: int | None = None
        self._token = object()  # unlike the game itself, the program can hold it without a cycle
        program.greet(vocabulary)

    def start(self) -> Document:
        request = {"type": "start", "seed": self._seed, "length": self.length}
        reply = self._program.greet(self._vocabulary).ask(request)
        self._program.game = self._token
        return reply

    def ask(self, kind: str, position: Position, key: str, **more: str) -> str:
        """The text that the program gives under `key`, when it is shown the position."""
        process = self._program.greet(self._vocabulary)
        if self._program.game is not self._token:
            self.start()
        board = {
            "pattern": position.pattern,
            "lives": position.lives,
            "misses": position.misses,
            "untried": position.untried,
        }
        return self.text(process.ask({"type": kind, **more, **board}), key, kind)

    def text(self, reply: Document, key: str, kind: str) -> str:
        if isinstance(text := reply.get(key), str):
            return text
        # It may be a line ahead or behind, and would stay so.
        self._program.greet(self._vocabulary).stop()
        shown = json.dumps(reply)[:80]
        raise StrategyError(f'The reply to "{kind}" needs a string "{key}", but was {shown}.')


class ProgramPlayer(Player):
    def __init__(self, program: _ExternalProgram, vocabulary: Vocabulary, rng: Random) -> None:
        super().__init__(vocabulary, rng)
        self._conversation = _Conversation(program, vocabulary, rng)

    def guess(self, position: Position) -> str:
        self._conversation.length = len(position.opening)
        return self._conversation.ask("guess", position, "guess")


class ProgramExecutioner(Executioner):
    def __init__(self, program: _ExternalProgram, vocabulary: Vocabulary, rng: Random) -> None:
        super().__init__(vocabulary, rng)
        self._conversation = _Conversation(program, vocabulary, rng)
        self._promised: str | None = None
        """The word that it said it would keep, if it said so."""

    def open(self, length: int | None) -> str:
        self._conversation.length = length
        reply, keys = self._conversation.start(), self.vocabulary.alphabet.keys
        opening = keys(self._conversation.text(reply, "pattern", "start"))
        if length not in (None, len(opening)):
            raise Contradiction(f"It opened with length {len(opening)}, not {length}.")
        if reply.get("word") is not None:
            self._promised = keys(self._conversation.text(reply, "word", "start"))
        return opening

    def answer(self, position: Position, letter: str) -> Places:
        pattern = self._pattern_after(position, letter)
        places = places_of(letter, pattern)
        if pattern != filled(position.pattern, letter, places):
            raise self._impossible(position, letter, pattern)
        self._hold_to_promise(position.after_letter(letter, places))
        return places

    def judge(self, position: Position, word: str) -> bool:
        pattern = self._pattern_after(position, word)
        if pattern not in (word, position.pattern):
            raise self._impossible(position, word, pattern)
        self._hold_to_promise(position.after_word(word, BLANK not in pattern))
        return BLANK not in pattern

    def reveal(self, position: Position) -> str | None:
        word = self.vocabulary.alphabet.keys(self._conversation.ask("reveal", position, "word"))
        if self._promised not in (None, word):
            raise Contradiction(f"It promised to keep {self._promised!r}, but named {word!r}.")
        return self.vocabulary.spell(word)

    def _pattern_after(self, position: Position, guess: str) -> str:
        pattern = self._conversation.ask("answer", position, "pattern", guess=guess)
        return self.vocabulary.alphabet.keys(pattern)

    def _impossible(self, position: Position, guess: str, pattern: str) -> Contradiction:
        return Contradiction(f"{guess!r} cannot turn {position.pattern!r} into {pattern[:80]!r}.")

    def _hold_to_promise(self, position: Position) -> None:
        if self._promised is not None and (conflict := position.objection(self._promised)):
            raise Contradiction(f"It promised to keep {self._promised!r}, but {conflict}.")
