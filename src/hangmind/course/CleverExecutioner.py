"""An executioner that changes its secret to keep as many words as it can."""

import random

from hangmind.course.vocabulary import generator, vocabulary_of
from hangmind.game.position import MOST_LIVES, Position
from hangmind.strategies.clever import CleverExecutioner as _Strategy

_strategy: _Strategy
_position: Position


def chooseSecretWord(wordList: list[str]) -> str:
    """Any word of the commonest length."""
    global _strategy, _position
    _strategy = _Strategy(vocabulary_of(wordList), generator())
    _position = Position.start(_strategy.vocabulary, _strategy.open(None), MOST_LIVES)
    return _anyCandidate()


def updateSecret(guess: str) -> str:
    """Any word of the largest family; among equals, of the one that shows the fewest letters."""
    global _position
    if len(guess) == 1 and guess in _position.untried and not _position.is_over:
        _position = _position.after_letter(guess, _strategy.answer(_position, guess))
    return _anyCandidate()


def _anyCandidate() -> str:
    return _position.vocabulary.spell(random.choice(list(_position.candidates)))
