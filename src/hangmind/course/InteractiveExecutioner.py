"""An executioner that asks the person at the keyboard for the secret, and keeps it."""

import sys
from getpass import getpass

_FEW_WORDS = 20

_secret = ""


def chooseSecretWord(wordList: list[str]) -> str:
    """Ask until the answer is one of the words. A terminal does not show what is typed."""
    global _secret
    ask = getpass if sys.stdin.isatty() else input
    listed = {word.lower(): word for word in wordList}
    while True:
        typed = ask("The secret word (it will not show): ").strip().lower()
        if typed in listed:
            _secret = listed[typed]
            return _secret
        if len(wordList) <= _FEW_WORDS:
            print("That is not in the word list. Choose one of these:", ", ".join(wordList))
        else:
            print(f"That is not in the word list, which has {len(wordList):,} words. Try another.")


def updateSecret(guess: str) -> str:
    """The same word, whatever the guess."""
    return _secret
