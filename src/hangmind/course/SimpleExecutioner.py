"""An executioner that draws a word and keeps it."""

import random

from hangmind.game.errors import WordListError

_secret = ""


def chooseSecretWord(wordList: list[str]) -> str:
    """Any word of the list."""
    global _secret
    if not wordList:
        raise WordListError("There are no words in the word list.")
    _secret = random.choice(wordList)
    return _secret


def updateSecret(guess: str) -> str:
    """The same word, whatever the guess."""
    return _secret
