"""An executioner that changes its secret to keep as many words as it can."""

import random

from hangmind.course import Tools
from hangmind.course.vocabulary import generator, vocabulary_of
from hangmind.game.patterns import filled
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
        if Tools.DEBUG:
            _printFamilies(guess)
        _position = _position.after_letter(guess, _strategy.answer(_position, guess))
    return _anyCandidate()


def _printFamilies(guess: str) -> None:
    families = _position.candidates.split(guess).items()
    print("The executioner's top patterns:")
    Tools.printTopFamilies(
        {filled(_position.pattern, guess, places): words for places, words in families}
    )


def _anyCandidate() -> str:
    return _position.vocabulary.spell(random.choice(list(_position.candidates)))
