"""From the course's plain lists to the game's own values."""

import random
from collections.abc import Iterable

from hangmind.game.languages import LATIN
from hangmind.game.vocabulary import Vocabulary


def vocabulary_of(words: Iterable[str]) -> Vocabulary:
    """The course folds no accents, and lets a to z be guessed whatever the words hold."""
    return Vocabulary(words, strict_accents=True).with_letters(LATIN)


def generator() -> random.Random:
    """A generator that `random.seed` governs, as a student expects."""
    return random.Random(random.getrandbits(64))
