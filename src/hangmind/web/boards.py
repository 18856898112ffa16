"""A short code for the board of an evil game, so that a friend can play the very same one.

Its parts are joined by `_`: a version, the level, the list, its edition, the length and the lives,
and then the number of each word that was taken out as having been played before.
"""

from hangmind.game.alphabet import BLANK
from hangmind.game.errors import HangmindError
from hangmind.game.text import tr
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.levels import LEVELS
from hangmind.gameplay.options import GameOptions
from hangmind.gameplay.round import Round
from hangmind.web.serialization import ListReference, load_list
from hangmind.words import bundled

_VERSION = "1"


def board_code(game: Round) -> str | None:
    """None for a list that is not bundled."""
    position = game.recorded
    listed = ListReference.to(position)
    if listed.name is None:
        return None
    length = len(position.opening)
    words = _words(listed.name, listed.edition, length)
    numbers = (f"{words.index(word):x}" for word in listed.withdrawn)
    parts = game.level.name, listed.name, listed.edition, length, position.starting_lives
    return BLANK.join(map(str, [_VERSION, *parts, *numbers]))


def read_board_code(code: str) -> tuple[GameOptions, Vocabulary]:
    try:
        version, level, name, edition, length, lives, *numbers = code.rstrip(".,;:!)").split(BLANK)
        words = _words(name, int(edition), int(length))
        withdrawn = tuple(sorted({words[int(number, 16)] for number in numbers}))
        options = GameOptions(length=int(length), lives=int(lives)).at(LEVELS[level])
        if version != _VERSION:
            raise ValueError(version)
    except (HangmindError, LookupError, ValueError) as error:
        raise HangmindError(tr("This link to a board is not whole, or is too new.")) from error
    language = bundled.catalogue()[name].language
    return options, load_list(ListReference(name, language, "", withdrawn, int(edition)))


def _words(name: str, edition: int, length: int) -> list[str]:
    return bundled.in_edition(bundled.load(name), edition).listed(length)
