"""Help by steps: a clue with its answer masked, then the words left, then the best letter."""

import re
from typing import NamedTuple

from hangmind.game.position import Position
from hangmind.gameplay.masking import masked

CLUE, WORDS, LETTER = "clue", "words", "letter"

# The blocks that hold emoji and flags, and any character that a selector turns into an emoji.
_PICTURE = re.compile(
    "(?:(?:.\ufe0f|[\u231a-\u23ff\u25fd-\u27bf\u2b1b-\u2b55\U0001f000-\U0001faff])"
    "[\u200d\u20e3\U000e0020-\U000e007f]*)+"
)


class Hint(NamedTuple):
    turn: int
    """How many turns had been played when it was asked for."""
    kind: str
    value: str | int
    """By its kind: the clue, the number of words, or the letter in capitals."""


def standing(hints: list[Hint], position: Position) -> list[Hint]:
    """The hints that still hold: a clue does for good, the others for one turn."""
    return [hint for hint in hints if hint.kind == CLUE or hint.turn == len(position.turns)]


def clue_hint(position: Position, secret: str | None, clue: str | None) -> Hint | None:
    """The `clue` to a `secret` that is known to be fixed; else that of the one word left."""
    vocabulary = position.vocabulary
    if secret is None:
        if len(position.candidates) != 1:
            return None
        [secret] = map(vocabulary.spell, position.candidates)
        clue = vocabulary.clue(secret)
    if not clue:
        return None
    return Hint(len(position.turns), CLUE, masked(clue, secret, vocabulary.alphabet))


def without_pictures(clue: str) -> str:
    """Those at either end are dropped, and a mask stands for one within the sentence."""
    pieces = (piece.strip() for piece in _PICTURE.split(clue))
    return " … ".join(filter(None, pieces))
