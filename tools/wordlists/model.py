"""A list as the build holds it, before it is written."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class WordList:
    name: str
    language: str
    title: str
    kind: Literal["language", "level", "category"]
    frequencies: Mapping[str, float]
    """Every word, with its uses per million."""
    clues: Mapping[str, str] | None = None
    """The clues to write under this list's name. The English levels share those of `en`."""
