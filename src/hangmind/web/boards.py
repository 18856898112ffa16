"""The code with which a friend can play an evil game's board.

Version 1 names a bundled list. Its parts are joined by `_`: the version, the level, the list, its
edition, the length and the lives, and then the number of each word that was taken out as having
been played before. Version 2, for any other list, holds the level, the lives and the words.
"""

from hangmind.game.alphabet import BLANK
from hangmind.game.errors import HangmindError
from hangmind.game.position import check_lives
from hangmind.game.record import list_of, recorded_list
from hangmind.game.text import tr
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.levels import LEVELS
from hangmind.gameplay.options import GameOptions
from hangmind.gameplay.round import Round
from hangmind.strategies.simple import checked_secret
from hangmind.web.codes import from_code, to_code
from hangmind.web.limits import BOARD_CHARACTERS
from hangmind.web.serialization import ListReference, load_list
from hangmind.words import bundled

_NAMING, _CARRYING = 1, 2


def board_code(game: Round) -> str | None:
    """None if the words are too many for an address."""
    position, level = game.recorded, game.level.name
    length, lives = len(position.opening), position.starting_lives
    if not bundled.is_shipped(position.vocabulary):
        code = to_code([level, lives, list_of(position)], _CARRYING)
        return code if len(code) <= BOARD_CHARACTERS else None
    name, listed = position.vocabulary.name, ListReference.to(position)
    words = _words(name, listed.edition, length)
    numbers = (f"{words.index(word):x}" for word in listed.withdrawn)
    return BLANK.join(map(str, [_NAMING, level, name, listed.edition, length, lives, *numbers]))


def read_board_code(code: str) -> tuple[GameOptions, Vocabulary]:
    code = code.rstrip(".,;:!)")
    try:
        return _named_board(code) if code.startswith(f"{_NAMING}{BLANK}") else _carried_board(code)
    except (HangmindError, LookupError, TypeError, ValueError) as error:
        raise HangmindError(tr("This link to a board is not whole, or is too new.")) from error


def _named_board(code: str) -> tuple[GameOptions, Vocabulary]:
    _, level, name, edition, length, lives, *numbers = code.split(BLANK)
    words = _words(name, int(edition), int(length))
    withdrawn = tuple(sorted({words[int(number, 16)] for number in numbers}))
    options = GameOptions(length=int(length), lives=int(lives)).at(LEVELS[level])
    language = bundled.catalogue()[name].language
    return options, load_list(ListReference(name, language, "", withdrawn, int(edition)))


def _carried_board(code: str) -> tuple[GameOptions, Vocabulary]:
    """Anyone can write a code, so it cannot pass its words off as a bundled list."""
    if len(code) > BOARD_CHARACTERS:
        raise ValueError(code)
    _, (level, lives, listed) = from_code(code, _CARRYING)
    check_lives(lives)
    vocabulary = recorded_list(listed | {"name": "", "edition": None})
    for word in dict.fromkeys(vocabulary.words):
        checked_secret(word, vocabulary)
    return GameOptions(lives=lives).at(LEVELS[level]), vocabulary


def _words(name: str, edition: int, length: int) -> list[str]:
    return bundled.in_edition(bundled.load(name), edition).listed(length)
