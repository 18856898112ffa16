"""Playing: a game, its moves and its reveal."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from functools import partial
from secrets import token_urlsafe
from typing import Annotated

from hangmind.game.errors import HangmindError
from hangmind.game.text import tr
from hangmind.gameplay import wording
from hangmind.gameplay.board import board_of
from hangmind.gameplay.deal import deal
from hangmind.gameplay.levels import MENU, list_name
from hangmind.gameplay.options import GameOptions, read_shape
from hangmind.gameplay.reveal import Step, reveal_of
from hangmind.gameplay.round import Round
from hangmind.gameplay.scores import Score
from hangmind.gameplay.stats import Result, Tally, tallies
from hangmind.gameplay.themes import Theme, find_theme
from hangmind.web.boards import board_code, read_board_code
from hangmind.web.errors import Stale
from hangmind.web.limits import PLAYED_WORDS
from hangmind.web.schemas import (
    Answer,
    Game,
    Guess,
    Look,
    Move,
    NewGame,
    Reveal,
    RevealLook,
    Secret,
    Turn,
    Undo,
    Verdict,
)
from hangmind.web.serialization import pack, unpack, unpack_ending, with_own_list
from hangmind.web.store import ID_BYTES, Store, StoredGame
from hangmind.web.validation import Closed, items
from hangmind.words import bundled


def start_game(store: Store, seconds: float, body: NewGame) -> Game:
    """Deal a new game. With no body, it is Evil Hangman in English."""
    game = _deal(body, seconds)
    stored = new_record(game, body.theme, Score())
    shown = _present(store, game, stored, Look())
    store.add_game(stored)
    return shown


def _deal(asked: NewGame, seconds: float) -> Round:
    if asked.board is not None:
        if asked.settings:
            raise HangmindError(f"`{min(asked.settings)}` does not go with `board`.")
        return deal(*read_board_code(asked.board), seconds=seconds)
    level = MENU[asked.level]
    if stray := asked.settings.difference(level.settings):
        raise HangmindError(f"`{min(stray)}` does not go with the level {level.name!r}.")
    options = GameOptions(
        length=asked.length,
        lives=asked.lives,
        practice=asked.practice,
        shape=read_shape(asked.shape or "") if level.in_mind else None,
        day=_current_day(asked.day) if asked.day else None,
    ).at(level)
    words = asked.named_list() or bundled.load(list_name(level, asked.language, asked.category))
    return deal(options, words, [words.alphabet.keys(word) for word in asked.played], seconds)


def _current_day(day: date) -> date:
    if abs((day - datetime.now(UTC).date()).days) > 1:
        raise HangmindError(tr("It is not {day} anywhere. Check this device's date.", day=day))
    return day


def new_record(game: Round, theme: str, score: Score, run_id: str | None = None) -> StoredGame:
    game_id, reveal_id = token_urlsafe(ID_BYTES), token_urlsafe(ID_BYTES)
    return StoredGame(game_id, reveal_id, 0, theme, pack(game), score, run_id)


def get_game(store: Store, seconds: float, game: str, query: Look) -> Game:
    """The game as it stands."""
    return _present(store, *_opened(store, game, seconds), query)


def _opened(store: Store, game_id: str, seconds: float) -> tuple[Round, StoredGame]:
    """The game as it stands now. Its clock's start and end are each stored as a move is."""
    stored = store.game(game_id)
    game, score = unpack(stored.save, seconds), stored.score.started().current()
    if score != stored.score:
        stored = stored._replace(revision=stored.revision + 1, score=score)
        try:
            store.update_game(stored)
        except Stale:
            return _opened(store, game_id, seconds)
    if score.out_of_time:
        game.run_out_of_time()
    return game, stored


def guess(store: Store, seconds: float, game: str, body: Guess, query: Look) -> Game:
    """Guess a letter or the whole word. A repeat is refused, and costs nothing."""
    play = partial(Round.guess, guess=body.guess)
    return _move(store, seconds, game, body.revision, query, play)


def hint(store: Store, seconds: float, game: str, body: Move, query: Look) -> Game:
    """Take the next step of help. The game is then marked as assisted."""
    return _move(store, seconds, game, body.revision, query, Round.hint)


def undo(store: Store, seconds: float, game: str, body: Undo, query: Look) -> Game:
    """Take back the last turn, in a practice game or while the computer guesses."""
    return _move(store, seconds, game, body.revision, query, Round.undo)


def answer(store: Store, seconds: float, game: str, body: Answer, query: Look) -> Game:
    """Say where the computer's guess stands in the word kept in mind."""
    play = partial(Round.answer, guess=body.guess, places=body.places)
    return _move(store, seconds, game, body.revision, query, play)


def name_secret(store: Store, seconds: float, game: str, body: Secret, query: Look) -> Game:
    """Name the word that the computer failed to guess."""
    play = partial(Round.name, secret=body.secret)
    return _move(store, seconds, game, body.revision, query, play)


def give_verdict(store: Store, seconds: float, game: str, body: Verdict, query: Look) -> Game:
    """Say whether a finished mystery cheated."""
    play = partial(Round.give_verdict, cheated=body.cheated)
    return _move(store, seconds, game, body.revision, query, play)


def play_on(store: Store, seconds: float, game: str, body: Move, query: Look) -> Game:
    """Go on after a loss against a cheat, with no limit on misses."""
    return _move(store, seconds, game, body.revision, query, Round.play_on)


def give_up(store: Store, seconds: float, game: str, body: Move, query: Look) -> Game:
    """Turn down playing on, so that `wording` tells the word."""
    return _move(store, seconds, game, body.revision, query, Round.give_up)


def find_par(store: Store, seconds: float, game: str, body: Move, query: Look) -> Game:
    """After a game against a cheat, work out the misses that perfect play needs on its board."""
    return _move(store, seconds, game, body.revision, query, Round.find_par)


def _move(
    store: Store,
    seconds: float,
    game_id: str,
    revision: int | None,
    look: Look,
    play: Callable[[Round], object],
) -> Game:
    """Make a move, unless the game has moved on from `revision`."""
    game, stored = _opened(store, game_id, seconds)
    if revision not in (None, stored.revision):
        raise Stale
    hints = len(game.hints)
    play(game)
    stored = stored._replace(
        revision=stored.revision + 1,
        save=pack(game, stored.save),
        score=stored.score.after_move(game, len(game.hints) - hints),
    )
    # It is stored last, so that a request that fails has changed nothing.
    shown = _present(store, game, stored, look)
    store.update_game(stored)
    return shown


def _present(store: Store, game: Round, stored: StoredGame, look: Look) -> Game:
    board = with_own_list(board_of(game), stored.save)
    theme = find_theme(look.theme or stored.theme)
    is_over = game.position.is_over
    proposal = game.proposal() if board.in_mind and not is_over else None
    has_reveal = (game.is_settled or board.played_on) and not game.out_of_time
    return Game(
        **board.facts(),
        id=stored.id,
        revision=stored.revision,
        theme=theme.name,
        stage=theme.stage(board.lives, board.starting_lives),
        board=board_code(game) if board.scored and is_over else None,
        proposal=proposal,
        reveal=store.reveal_id(stored) if has_reveal else None,
        seconds_left=stored.score.seconds_left,
        wording=wording.describe(board, theme, proposal, by_letter=True),
    )


def get_reveal(store: Store, seconds: float, reveal: str, query: RevealLook) -> Reveal:
    """How the words fell into families, turn by turn."""
    stored = store.revealed_game(reveal)
    game, theme = unpack_ending(stored.save, seconds), find_theme(query.theme or stored.theme)
    revealed = reveal_of(game, seconds if query.search else 0)
    board = board_of(replace(game, position=game.last_ending, gave_up=True))
    return Reveal(
        title=wording.describe(board, theme).title,
        language=board.language,
        direction=board.direction,
        theme=theme.name,
        opening=board.position.opening,
        outcome=board.outcome,
        secret=board.secret,
        spelled_secret=board.spelled_secret,
        definition=board.definition,
        summary=wording.summary(revealed, theme),
        turns=tuple(_worded(step, theme) for step in revealed.steps),
    )


def _worded(step: Step, theme: Theme) -> Turn:
    return Turn(
        **vars(step),
        title=wording.step_title(step, theme),
        story=wording.step_story(step),
        lesson=wording.step_lesson(step),
    )


@dataclass(frozen=True)
class Record(Closed):
    results: Annotated[tuple[Result, ...], items(PLAYED_WORDS)]


def tally(body: Record) -> list[Tally]:
    """The streaks in a browser's own results, by the terminal's rules. Nothing is stored."""
    return tallies(body.results)
