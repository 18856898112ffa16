"""A round as plain data, to be put away and taken up again."""

import re
import shlex
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from hangmind.game.alphabet import is_vowel_sign
from hangmind.game.errors import HangmindError, RecordError
from hangmind.game.position import Position
from hangmind.game.record import (
    Document,
    from_record,
    moves_of,
    referee,
    to_record,
    with_stored_letters,
)
from hangmind.game.ties import TieRule
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.hints import CLUE, LETTER, WORDS, Hint
from hangmind.gameplay.levels import ALL_LEVELS
from hangmind.gameplay.options import Setup
from hangmind.gameplay.round import Round
from hangmind.solver import Bounds
from hangmind.storage import read_json
from hangmind.strategies.registry import EXECUTIONERS, HUMAN, PLAYERS
from hangmind.words import bundled
from hangmind.words.joining import BETWEEN_NAMES
from hangmind.words.load import read_lists

_HINTS_OF_VERSION_1 = {CLUE: "Clue: (.*)", WORDS: "([0-9,]+) .*", LETTER: r".* is (.*)\."}


def private_part(game: Round) -> Document:
    """All of a round that its position does not say. No public view may show this."""
    return {
        "setup": asdict(game.setup),
        "hints": [hint._asdict() for hint in game.hints],
        "assisted": game.assisted,
        "verdict": game.verdict,
        "proven": game.proven,
        "played_on": moves_of(game.position) if game.lost else None,
        "gave_up": game.gave_up,
        "par": game.par,
    }


def restore(
    position: Position, private: Mapping[str, Any], seconds: float | None = None, **names: str
) -> Round:
    """The round that a position and its `private_part` came from.

    `names` may replace the stored `player` or `executioner`. It must for one that is a file:
    opening a save never runs code by itself.
    """
    game = _without_executioner(position, private)
    game.seconds = seconds
    for role in PLAYERS, EXECUTIONERS:
        stored = getattr(game.setup, role.title)
        if role.is_file(stored) and role.title not in names:
            flag = f"--{role.title} {shlex.quote(stored)}"
            raise RecordError(f"it runs a file or a program; to allow that, add {flag}")
    game.setup = replace(
        game.setup,
        player=names.get("player", game.setup.player),
        executioner=names.get("executioner", game.setup.executioner),
    )
    if not game.setup.in_mind:
        game.executioner = game.setup.make_executioner(position.vocabulary, seconds)
        if game.setup.is_outside_executioner:
            game.executioner.open(game.setup.length)
    return game


def _without_executioner(position: Position, private: Mapping[str, Any]) -> Round:
    try:
        setup = Setup(**private["setup"])
        hints = [_read_hint(hint, position) for hint in private["hints"]]
        flags = {name: private[name] for name in ("assisted", "verdict", "proven")}
        game = Round(setup, position, None, hints=hints, **flags)
        game.gave_up = bool(private.get("gave_up"))
        if private.get("played_on"):
            game.lost, game.position = position, referee(position.vocabulary, private["played_on"])
        if private.get("par"):
            game.par = Bounds(*map(int, private["par"]))
        texts = [setup.executioner, setup.player, setup.seed, setup.secret or "", setup.clue or ""]
        sound = (
            all(isinstance(text, str) for text in texts)
            and all(isinstance(number, int | None) for number in (setup.mercy, setup.length))
            and setup.level in ALL_LEVELS
            and TieRule(setup.tie_break)
        )
    except (AttributeError, KeyError, TypeError, ValueError):
        sound = False
    if not sound:
        raise RecordError("its private part is damaged")
    if setup.secret is not None:
        position.named(setup.secret)  # raises if the secret does not bear out the moves
    elif setup.traits.keeps_word:
        raise RecordError("its secret is missing")
    elif game.dodges and not position.candidates:
        raise RecordError("no word of its list fits its moves")
    return game


def _read_hint(stored: Mapping[str, Any], position: Position) -> Hint:
    turn, kind, value = int(stored["turn"]), stored["kind"], stored.get("value")
    if value is None:
        value = _hint_of_version_1(kind, stored["text"])
        # The vowel signs that it showed from the start have become the game's first turns.
        turn += sum(len(each.guess) == 1 and is_vowel_sign(each.guess) for each in position.turns)
    if type(value) is not (int if kind == WORDS else str):
        raise ValueError(value)
    return Hint(turn, kind, value)


def _hint_of_version_1(kind: str, sentence: str) -> str | int:
    """Version 1 kept only the English sentence, so the value is read out of that."""
    match = re.fullmatch(_HINTS_OF_VERSION_1[kind], sentence, re.DOTALL)
    if match is None:
        raise ValueError(sentence)
    return int(match[1].replace(",", "")) if kind == WORDS else match[1]


def to_save(game: Round) -> Document:
    """A record that needs nothing else in order to be resumed."""
    record = to_record(game.recorded)
    words = record.pop("list")
    return record | {"private": private_part(game), "list": words}


def from_save(save: Any, **names: str) -> Round:
    position = from_record(save)
    if "private" not in save:
        raise RecordError("it is a record to replay, with no executioner to go on with")
    setup = _without_executioner(position, save["private"]).setup
    # A record holds only the words of the game's own shape. A computer player and outside code
    # use the whole list, and a bundled list has the clues, so the list is read again for those.
    recorded, whole = position.vocabulary, None
    needs_all = setup.player != HUMAN or setup.is_outside_executioner
    if needs_all or recorded.name in bundled.catalogue():
        whole = _listed_again(recorded)
    if whole and [*whole.candidates(position.opening)] == [*recorded.candidates(position.opening)]:
        position = referee(whole, save)
    elif setup.is_outside_executioner:
        raise RecordError(f"its executioner needs {recorded.name}, which has moved or changed")
    elif whole:
        position = replace(position, vocabulary=recorded.with_clues(whole.clues))
    return restore(position, save["private"], None, **names)


def _listed_again(recorded: Vocabulary) -> Vocabulary | None:
    """The list that a record's words came from, if it can still be read."""
    name, alphabet = recorded.name, recorded.alphabet
    with suppress(HangmindError, OSError, ValueError):
        sources = [name] if Path(name).is_file() else name.split(BETWEEN_NAMES)
        if all(each in bundled.catalogue() or Path(each).is_file() for each in sources):
            language = alphabet.language.code
            listed = read_lists(sources, lambda _: None, language, strict_accents=alphabet.strict)
            whole = bundled.in_edition(listed, recorded.edition or 1)
            return with_stored_letters(whole, alphabet.letters)
    return None


def read_record(path: Path) -> tuple[Position, Document]:
    """The position that a file's record ends in, and the record itself."""
    record: Any = read_json(path)
    try:
        return from_record(record), record
    except HangmindError as error:
        raise RecordError(f"{path} is not a usable record: {str(error).rstrip('.')}.") from error


def is_open_mystery(record: Document) -> bool:
    """Does the record's player have a verdict still to give, which its families would spoil?"""
    match record:
        case {"private": {"setup": {"level": str(name)}, "verdict": None}} if name in ALL_LEVELS:
            return ALL_LEVELS[name].mystery
    return False


def is_under_way(record: Document) -> bool:
    """Has its game been begun, and not been settled? One that cannot be read is not."""
    try:
        game = _without_executioner(from_record(record), record.get("private", {}))
    except HangmindError:
        return False
    return bool(game.position.turns) and not game.is_settled


def resume(path: Path, **names: str) -> Round:
    _, record = read_record(path)
    try:
        game = from_save(record, **names)
    except HangmindError as error:
        raise RecordError(f"{path} cannot be resumed: {str(error).rstrip('.')}.") from error
    if game.is_settled:
        raise RecordError(f"The game in {path} is over. `hangmind replay {path}` shows it.")
    return game
