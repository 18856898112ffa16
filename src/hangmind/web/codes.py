"""Plain data as text for a link.

A code is its version and a hyphen, then compressed JSON in URL-safe Base64. It hides its content
from a glance, and is no encryption.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from hangmind.game.errors import RecordError
from hangmind.game.text import tr
from hangmind.web.limits import BODY_BYTES


def to_code(value: object, version: int) -> str:
    packed = zlib.compress(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(), 9)
    # A zero byte makes it end in a letter, as a chat program may cut a last - or _ from a link.
    return f"{version}-{urlsafe_b64encode(packed + bytes(1)).decode().rstrip('=')}"


def from_code(code: str, newest: int) -> tuple[int, Any]:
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
        raise damaged_link() from error


def damaged_link() -> RecordError:
    return RecordError(tr("This link cannot be read. Check that it is whole."))
