"""A whole challenge as text for a link, where there is no server to keep it."""

from hangmind.game.errors import HangmindError
from hangmind.game.text import tr
from hangmind.gameplay.challenges import Challenge
from hangmind.web.drafts import challenge_from_fields
from hangmind.web.errors import TooLarge
from hangmind.web.limits import CODE_CHARACTERS
from hangmind.web.link_codes import damaged_link, from_code, to_code

VERSION = 1
_RULES = "title", "language", "lives", "theme", "clues_shown"


def challenge_to_code(challenge: Challenge) -> str:
    code = to_code([*(getattr(challenge, name) for name in _RULES), *challenge.entries], VERSION)
    if len(code) > CODE_CHARACTERS:
        raise TooLarge(
            tr("These words and clues are too long for one link. Make two challenges of them.")
        )
    return code


def challenge_from_code(code: str) -> Challenge:
    """Anyone can write a code, so it is checked as a request is."""
    if len(code) > CODE_CHARACTERS:
        raise damaged_link()
    values = from_code(code, VERSION)
    try:
        entries = [{"word": word, "clue": clue} for word, clue in values[len(_RULES) :]]
        return challenge_from_fields(dict(zip(_RULES, values, strict=False), entries=entries))
    except (HangmindError, KeyError, TypeError, ValueError) as error:
        raise damaged_link() from error
