"""A reveal or a challenge as text for a link, where there is no server to keep it."""

from functools import lru_cache

from hangmind.game.errors import HangmindError
from hangmind.game.text import tr
from hangmind.gameplay.challenges import Challenge
from hangmind.gameplay.scores import Score
from hangmind.web.codes import damaged_link, from_code, to_code
from hangmind.web.errors import TooLarge
from hangmind.web.limits import CODE_CHARACTERS
from hangmind.web.store import StoredGame
from hangmind.web.validation import read_body

_REVEAL_VERSION = 1
_CHALLENGE_VERSION = 2
_RULES = {
    1: ("title", "language", "lives", "theme", "clues_shown"),
    2: ("title", "language", "lives", "theme", "clues_shown", "time_limit", "points"),
}
"""By version, what a challenge's code holds before its entries."""


def reveal_to_code(game: StoredGame) -> str:
    # Only what the reveal shows, which keeps the link short.
    private = game.save["private"] | {"hints": [], "par": None}
    save = game.save | {"private": private}
    if words := save.pop("words", None):
        endings = filter(None, [save["played"], private.get("played_on")])
        named = {ending["secret"] for ending in endings}
        clues = {word: clue for word, clue in words["clues"].items() if word in named}
        code = to_code([game.theme, save | {"words": words | {"clues": clues}}], _REVEAL_VERSION)
        if len(code) <= CODE_CHARACTERS:  # or else the link lasts only as long as its list
            return code
    return to_code([game.theme, save], _REVEAL_VERSION)


def reveal_from_code(code: str) -> StoredGame:
    match from_code(code, _REVEAL_VERSION):
        case _, [str(theme), dict(save)]:
            return StoredGame("", code, 0, theme, save, Score())
    raise damaged_link()


def challenge_to_code(challenge: Challenge) -> str:
    rules = [getattr(challenge, name) for name in _RULES[_CHALLENGE_VERSION]]
    entries = [
        [word, clue, hidden, shown] if hidden or shown else [word, clue]
        for word, clue, hidden, shown, _ in challenge.entries
    ]
    code = to_code([*rules, *entries], _CHALLENGE_VERSION)
    if len(code) > CODE_CHARACTERS:
        raise TooLarge(
            tr("These words and clues are too long for one link. Make two challenges of them.")
        )
    return code


@lru_cache(maxsize=8)  # a request is run again for each record that it needs
def challenge_from_code(code: str) -> Challenge:
    """Anyone can write a code, so it is checked as a request is."""
    from hangmind.web.drafts import Draft  # a first game should not wait for this import

    if len(code) > CODE_CHARACTERS:
        raise damaged_link()
    version, values = from_code(code, _CHALLENGE_VERSION)
    try:
        rules = dict(zip(_RULES[version], values, strict=False))
        entries = [
            {"word": word, "clue": clue, **dict(zip(("hidden", "shown"), masks, strict=False))}
            for word, clue, *masks in values[len(rules) :]
        ]
        return read_body(Draft, rules | {"entries": entries}).playable()
    except (HangmindError, KeyError, TypeError, ValueError) as error:
        raise damaged_link() from error
