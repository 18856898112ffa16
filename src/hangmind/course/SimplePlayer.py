"""A player that guesses at random."""

import random

from hangmind.course.vocabulary import vocabulary_of
from hangmind.game.languages import LATIN

_letters = LATIN


def startStrategy(knowledge: list[str], wordList: list[str]) -> None:
    """Learn the alphabet: a to z, and any other letters that the words hold."""
    global _letters
    _letters = vocabulary_of(wordList).alphabet.letters


def getGuess(guesses: list[str]) -> str:
    """Any letter that is not among `guesses`."""
    return random.choice([letter for letter in _letters if letter not in guesses])


def updateStrategy(wasGuessCorrect: bool, knowledge: list[str]) -> None:
    """It learns nothing from an answer."""
