"""A run of games by one person, and where they are kept: in the history, in a file, or both."""

import os
from dataclasses import replace
from itertools import count
from pathlib import Path
from weakref import WeakKeyDictionary

from hangmind.game.errors import HangmindError, RecordError
from hangmind.game.record import FORMAT, VERSION, check_version
from hangmind.game.text import tr
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.deal import deal
from hangmind.gameplay.history import History
from hangmind.gameplay.options import GameOptions, Setup
from hangmind.gameplay.round import Round
from hangmind.gameplay.saves import is_under_way, to_save
from hangmind.storage import read_json, write_json
from hangmind.strategies.registry import EXECUTIONERS, HUMAN, PLAYERS


class Session:
    def __init__(
        self, history: History | None = None, save: Path | None = None, resumed: Path | None = None
    ) -> None:
        """A game from the file `resumed` is saved there again, unless `save` names another."""
        self.history = history
        if save and not (resumed and save.resolve() == resumed.resolve()):
            _check_save_file(save)
        self._first_save = save or resumed
        self._saves: WeakKeyDictionary[Round, Path] = WeakKeyDictionary()
        self._games = 0
        self._played: list[str] = []
        self._unsaved: dict[Round, str] = {}
        """The games whose files lack their latest moves, each with the cause."""
        self._reported: set[str] = set()

    def preference(self, name: str) -> str:
        return self.history.preferences().get(name, "") if self.history else ""

    def prefer(self, name: str, value: str) -> None:
        if self.history and value != self.preference(name):
            self.history.prefer(name, value)

    def deal(self, options: GameOptions, vocabulary: Vocabulary) -> Round:
        """A new game; or, for a daily puzzle that was begun already, that one."""
        if options.seed is not None and self._games:
            options = replace(options, seed=f"{options.seed}/{self._games}")
        game, history = None, self.history
        if history and options.day:
            game = history.daily(options.day.isoformat(), vocabulary.alphabet.language.code)
        played = history.played() if history and not history.problem else self._played
        return self.take_up(game or deal(options, vocabulary, played))

    def interrupted(self) -> Round | None:
        """An unfinished game from the history, to pass to `take_up`."""
        return self.history.interrupted() if self.history else None

    def take_up(self, game: Round) -> Round:
        """Make `game` the one being played. Each game of a session has a save file of its own."""
        self._games += 1
        if first := self._first_save:
            path = first if self._games == 1 else _unused_name(first)
            write_json(path, to_save(game))
            self._saves[game] = path
        return game

    def keep(self, game: Round) -> None:
        """Store the game as it stands. Call this after every change to it."""
        position, setup = game.recorded, game.setup
        if position.secret is not None:
            self._played.append(position.vocabulary.alphabet.keys(position.secret))
        runs_files = PLAYERS.is_file(setup.player) or EXECUTIONERS.is_file(setup.executioner)
        if self.history and is_for_one(setup) and not runs_files:
            self.history.keep(game)
        self._save(game)

    def _save(self, game: Round) -> None:
        if path := self._saves.get(game):
            try:
                write_json(path, to_save(game))
                self._unsaved.pop(game, None)
            except HangmindError as error:
                self._unsaved[game] = f"{error} " + tr("It lacks the latest moves.")

    def save_path(self, game: Round) -> Path | None:
        """The file that holds the game as it stands, if one does after a last try."""
        if game in self._unsaved:
            self._save(game)
        return None if game in self._unsaved else self._saves.get(game)

    def close(self) -> None:
        """Raise if a game that was to be saved is not, so that the command does not succeed."""
        for game in [*self._unsaved]:
            if not self.save_path(game):
                raise HangmindError(self._unsaved[game])

    def remembers(self, game: Round) -> bool:
        """Is the game in the history, from where it can be taken up again?"""
        return self.history is not None and self.history.holds(game) and not self.history.problem

    def problems(self) -> list[str]:
        """Trouble with storing games. Each is returned once, for the face to show."""
        known = (*self._unsaved.values(), self.history and self.history.problem)
        fresh = [problem for problem in known if problem and problem not in self._reported]
        self._reported.update(fresh)
        return fresh


def is_for_one(sides: GameOptions | Setup) -> bool:
    """Does just one person take part, move by move?"""
    person_guesses = sides.player == HUMAN
    person_answers = sides.executioner == HUMAN and sides.secret is None
    return person_guesses != person_answers


def _unused_name(path: Path) -> Path:
    """`game-2.json` for `game.json`, or the next number that is free."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in numbered if not each.exists())


def _check_save_file(path: Path) -> None:
    """Refuse to save over anything but a game that is over, or in which nothing has happened."""
    if not (os.path.isfile(path) and path.stat().st_size):  # noqa: PTH113 (Path's test may raise)
        return
    try:
        record = check_version(read_json(path), FORMAT, VERSION)
    except RecordError as error:
        cause = str(error).rstrip(".")
        raise RecordError(f"{path} is no saved game to replace: {cause}.") from error
    if is_under_way(record):
        raise RecordError(
            f"{path} holds an unfinished game, which `hangmind play --resume {path}` goes on with."
            " To start another, name another file, or delete this one."
        )
