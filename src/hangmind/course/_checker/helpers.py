"""Checks for the three functions that students write in `Hangman.py`."""

from collections.abc import Iterator
from random import Random

from hangmind.course._checker.games import singly
from hangmind.course._checker.trial import Check, Game, Mistake, Sitting, Subject, expect
from hangmind.game.alphabet import BLANK
from hangmind.game.patterns import filled, places_of, shape_of


def _boards(game: Game) -> Iterator[tuple[str, str, str]]:
    """Each guess, with the board before and after it."""
    before = shape_of(game.secret)
    for letter in game.guesses:
        after = filled(before, letter, places_of(letter, game.secret))
        yield letter, before, after
        before = after


def _updates(sitting: Sitting, game: Game) -> None:
    for letter, before, after in _boards(game):
        sitting.guesses.append(letter)
        board = sitting.call("updateKnowledge", letter, game.secret, list(before))
        hints = []
        if isinstance(board, list) and len(board) == len(after):
            if any(old not in (BLANK, new) for old, new in zip(before, board, strict=True)):
                hints.append("Letters found earlier are lost: start from `knowledge`.")
            elif 0 < board.count(letter) < after.count(letter):
                hints.append("Only one copy of the letter is filled in. `index` finds just one.")
        expect(list(after), board, *hints)


def _announces(sitting: Sitting, function: str, argument: object, truth: bool, hint: str) -> None:
    verdict, printed = sitting.call_aloud(function, argument)
    expect(truth, verdict, hint)
    if truth and not printed.strip():
        raise Mistake("a printed message", "nothing printed", "Print before returning True.")


def _sees_a_win(sitting: Sitting, game: Game) -> None:
    for board in (shape_of(game.secret), *(after for *_, after in _boards(game)), game.secret):
        hint = "The game is won when no '_' is left anywhere on the board."
        _announces(sitting, "isGameWon", list(board), BLANK not in board, hint)


def _sees_a_loss(sitting: Sitting, game: Game) -> None:
    misses = game.turns - 1
    hint = "The game is lost when exactly 0 misses are left: not at 1, and not only below 0."
    _announces(sitting, "isGameLost", misses, misses == 0, hint)


def _misses_left(rng: Random) -> Iterator[tuple[Game]]:
    return ((Game((), "", turns=turns),) for turns in range(1, 28))


def _secrets(rng: Random) -> Iterator[tuple[Game]]:
    return ((game._replace(words=(game.secret,)),) for (game,) in singly(rng))


HANGMAN = Subject(
    "Hangman",
    ("updateKnowledge", "isGameWon", "isGameLost"),
    [
        Check("updateKnowledge fills in every copy", _updates, _secrets),
        Check("isGameWon sees a win and says so", _sees_a_win, _secrets, builds_on_last=False),
        Check(
            "isGameLost sees a loss and says so", _sees_a_loss, _misses_left, builds_on_last=False
        ),
    ],
    is_game=True,
)
