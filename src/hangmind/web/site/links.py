"""A reveal or a challenge as text for a link, where there is no server to keep it.

A code is its version and a hyphen, then compressed JSON in URL-safe Base64. It hides its content
from a glance, and is no encryption.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache
from typing import Any

from hangmind.game.errors import HangmindError, RecordError
from hangmind.game.text import tr
from hangmind.gameplay.challenges import Challenge
from hangmind.gameplay.scores import Score
from hangmind.web.errors import TooLarge
from hangmind.web.limits import BODY_BYTES, CODE_CHARACTERS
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
    return _to_code([game.theme, game.save | {"private": private}], _REVEAL_VERSION)


def reveal_from_code(code: str) -> StoredGame:
    match _from_code(code, _REVEAL_VERSION):
        case _, [str(theme), dict(save)]:
            return StoredGame("", code, 0, theme, save, Score())
    raise _damaged_link()


def challenge_to_code(challenge: Challenge) -> str:
    rules = [getattr(challenge, name) for name in _RULES[_CHALLENGE_VERSION]]
    entries = [
        [word, clue, hidden, shown] if hidden or shown else [word, clue]
        for word, clue, hidden, shown, _ in challenge.entries
    ]
    code = _to_code([*rules, *entries], _CHALLENGE_VERSION)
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
        raise _damaged_link()
    version, values = _from_code(code, _CHALLENGE_VERSION)
    try:
        rules = dict(zip(_RULES[version], values, strict=False))
        entries = [
            {"word": word, "clue": clue, **dict(zip(("hidden", "shown"), masks, strict=False))}
            for word, clue, *masks in values[len(rules) :]
        ]
        return read_body(Draft, rules | {"entries": entries}).playable()
    except (HangmindError, KeyError, TypeError, ValueError) as error:
        raise _damaged_link() from error


def _to_code(value: object, version: int) -> str:
    packed = zlib.compress(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(), 9)
    # A zero byte makes it end in a letter, as a chat program may cut a last - or _ from a link.
    return f"{version}-{urlsafe_b64encode(packed + bytes(1)).decode().rstrip('=')}"


def _from_code(code: str, newest: int) -> tuple[int, Any]:
    """Its version and its value. Anyone can write a code, so the caller must check the value."""
    found, _, payload = code.partition("-")
    if found in map(str, range(newest + 1, 100)):
        raise RecordError(tr("A newer Hangmind made this link. Reload the page, and try again."))
    try:
        unpacker = zlib.decompressobj()
        content = unpacker.decompress(urlsafe_b64decode(payload + "=="), BODY_BYTES)
        if found not in map(str, range(1, newest + 1)) or not unpacker.eof:
            raise ValueError(code)
        return int(found), json.loads(content)
    except (RecursionError, ValueError, zlib.error) as error:
        raise _damaged_link() from error


def _damaged_link() -> RecordError:
    return RecordError(tr("This link cannot be read. Check that it is whole."))
