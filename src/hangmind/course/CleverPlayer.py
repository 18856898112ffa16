"""A player that guesses the letter in the most words that still fit."""

from dataclasses import replace

from hangmind.course import Tools
from hangmind.course.vocabulary import generator, vocabulary_of
from hangmind.game.patterns import places_of, shape_of
from hangmind.game.position import MOST_LIVES, Position
from hangmind.strategies.clever import CleverPlayer as _Strategy

_position: Position
_guess = ""


def startStrategy(knowledge: list[str], wordList: list[str]) -> None:
    """Keep the words of the secret's length."""
    global _position, _guess
    opening = shape_of("".join(knowledge))
    _position, _guess = Position.start(vocabulary_of(wordList), opening, MOST_LIVES), ""
    updateStrategy(False, knowledge)


def getGuess(guesses: list[str]) -> str:
    """The new letter that the most words hold; on a tie, the first in the alphabet."""
    global _guess
    untried = "".join(letter for letter in _position.untried if letter not in guesses)
    position = replace(_position, untried=untried)
    if Tools.DEBUG:
        _printLetters(position)
    if position.candidates and not position.coverage():
        _guess = untried[0]
    else:
        _guess = _Strategy(position.vocabulary, generator()).guess(position)
    return _guess


def updateStrategy(wasGuessCorrect: bool, knowledge: list[str]) -> None:
    """Drop every word that the last answer or the board rules out."""
    global _position
    pattern = "".join(knowledge)
    for letter in (_guess, *pattern):
        if letter and letter in _position.untried:
            _position = _position.after_letter(letter, places_of(letter, pattern))


def _printLetters(position: Position) -> None:
    words = list(position.candidates)
    print("The player's top letters:")
    Tools.printTopLetters(
        {letter: [word for word in words if letter in word] for letter in position.coverage()}
    )
