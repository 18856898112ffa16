"""Starting a game, making a move and seeing the reveal. The caller stores the games."""

from collections.abc import Callable
from datetime import UTC, date, datetime
from secrets import token_urlsafe
from typing import Any, NamedTuple

from hangmind.game.errors import HangmindError
from hangmind.game.record import Document
from hangmind.game.text import tr
from hangmind.gameplay.challenges import Score
from hangmind.gameplay.deal import deal
from hangmind.gameplay.levels import EVIL, MENU, find_level
from hangmind.gameplay.options import GameOptions, read_shape
from hangmind.gameplay.reveal import reveal_of
from hangmind.gameplay.round import Round
from hangmind.gameplay.themes import GALLOWS, find_theme
from hangmind.strategies.registry import EXECUTIONERS
from hangmind.web import schemas
from hangmind.web.boards import read_board_code
from hangmind.web.catalogue import chosen_words
from hangmind.web.errors import Stale
from hangmind.web.presenters import present_game, present_reveal
from hangmind.web.serialization import pack, unpack, unpack_ending

ID_BYTES = 16

_MOVES: dict[str, Callable[..., object]] = {
    "guess": Round.guess,
    "hint": Round.hint,
    "undo": Round.undo,
    "answer": Round.answer,
    "secret": Round.name,
    "verdict": Round.give_verdict,
    "play-on": Round.play_on,
    "par": Round.find_par,
}


class StoredGame(NamedTuple):
    id: str
    reveal: str
    """A second id, safe to share: it shows the reveal and allows no move."""
    revision: int
    theme: str
    save: Document

    def searches(self, move: str) -> bool:
        """Might this move take seconds?"""
        if move == "par":
            return True
        match self.save:
            case {"private": {"setup": {"executioner": str(name)}}}:
                return EXECUTIONERS.traits(name).searches
        return False


class Change(NamedTuple):
    """A game as it must now be stored, and the answer to send once it is."""

    stored: StoredGame
    score: Score
    answer: schemas.Game


def start_game(
    seconds: float,
    level: str = EVIL.name,
    theme: str = GALLOWS.name,
    language: str | None = None,
    board: str | None = None,
    **settings: Any,
) -> Change:
    """Deal a game. `settings` must be among those of the level."""
    if board is not None:
        if settings:
            raise HangmindError(f"`{min(settings)}` does not go with `board`.")
        return new_record(deal(*read_board_code(board), seconds=seconds), theme)
    chosen = find_level(level, MENU)
    if stray := sorted(settings.keys() - chosen.settings):
        raise HangmindError(f"`{stray[0]}` does not go with the level {level!r}.")
    options = GameOptions(
        length=settings.get("length"),
        lives=settings.get("lives"),
        practice=settings.get("practice", False),
        shape=read_shape(settings.get("shape", "")) if chosen.in_mind else None,
        day=_current_day(settings["day"]) if "day" in settings else None,
    ).at(chosen)
    vocabulary = chosen_words(chosen, language, settings.get("category"), settings.get("list"))
    played = [vocabulary.alphabet.keys(word) for word in settings.get("played", ())]
    return new_record(deal(options, vocabulary, played, seconds), theme)


def new_record(game: Round, theme: str) -> Change:
    stored = StoredGame(token_urlsafe(ID_BYTES), token_urlsafe(ID_BYTES), 0, theme, pack(game))
    return Change(stored, Score.of(game), _present(game, stored, None))


def show_game(seconds: float, stored: StoredGame, theme: str | None = None) -> schemas.Game:
    return _present(unpack(stored.save, seconds), stored, theme)


def make_move(
    seconds: float,
    stored: StoredGame,
    move: str,
    theme: str | None = None,
    revision: int | None = None,
    **arguments: object,
) -> Change:
    """Make one of the `_MOVES`, unless the game has moved on from `revision`."""
    if revision not in (None, stored.revision):
        raise Stale
    game = unpack(stored.save, seconds)
    _MOVES[move](game, **arguments)
    stored = stored._replace(revision=stored.revision + 1, save=pack(game, stored.save))
    return Change(stored, Score.of(game), _present(game, stored, theme))


def show_reveal(
    seconds: float, stored: StoredGame, theme: str | None = None, *, search: bool = False
) -> schemas.Reveal:
    game = unpack_ending(stored.save, seconds)
    reveal = reveal_of(game, seconds if search else 0)
    return present_reveal(game, find_theme(theme or stored.theme), reveal)


def _present(game: Round, stored: StoredGame, theme: str | None) -> schemas.Game:
    look = find_theme(theme or stored.theme)
    return present_game(game, look, stored.id, stored.revision, stored.reveal)


def _current_day(text: str) -> date:
    day = date.fromisoformat(text)
    if abs((day - datetime.now(UTC).date()).days) > 1:
        raise HangmindError(tr("It is not {day} anywhere. Check this device's date.", day=day))
    return day
