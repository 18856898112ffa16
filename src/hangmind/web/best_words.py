"""The best words to pick. Every name in the two classes is public in OpenAPI."""

from dataclasses import dataclass
from itertools import islice

from hangmind.gameplay.levels import LEVELS
from hangmind.strategies.cunning import best_picks
from hangmind.web.catalogue import chosen_words
from hangmind.web.schemas import Documented

DEFAULT_LIMIT = 20
MOST_WORDS = 200


@dataclass(frozen=True)
class WordToPick(Documented):
    word: str
    """As it is spelled."""
    probability: float
    """How often to pick it."""


@dataclass(frozen=True)
class BestWords(Documented):
    length: int
    """The length of the words."""
    lives: int
    """The guesser's lives: 6, or fewer where a perfect guesser never loses with 6."""
    lower: float
    """However the word is picked, the best guesser wins at least this share of the games."""
    upper: float
    """Against the whole of this mix, no guesser wins more than this share."""
    count: int
    """How many words the whole mix has."""
    words: tuple[WordToPick, ...]
    """Up to `limit` of them, likeliest first."""


def best_words(
    length: int,
    limit: int = DEFAULT_LIMIT,
    language: str | None = None,
    category: str | None = None,
) -> BestWords:
    vocabulary = chosen_words(LEVELS["normal"], language, category, None)
    words, lives, lower, upper = best_picks(vocabulary, length)
    shown = tuple(WordToPick(vocabulary.spell(key), words[key]) for key in islice(words, limit))
    return BestWords(length, lives, lower, upper, len(words), shown)
