"""The book: worst cases of the bundled lists' hard openings, which `tools/book.py` worked out.

A value is filed under the words themselves, so it can be missing but never out of date.
"""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path

from hangmind.game.candidates import Candidates

BOOK = Path(__file__).with_name("book.json")
SIZES = range(60, 7_000)
"""Those of the sets in the book. No others are looked up, since naming a set takes time."""


def name_of(words: Candidates) -> str:
    return sha256("\n".join(words).encode(errors="surrogatepass")).hexdigest()[:16]


def known_worst_case(words: Candidates) -> int | None:
    return _book().get(name_of(words)) if len(words) in SIZES else None


@cache
def _book() -> dict[str, int]:
    names_by_value = json.loads(BOOK.read_bytes())
    return {name: int(value) for value, names in names_by_value.items() for name in names.split()}
