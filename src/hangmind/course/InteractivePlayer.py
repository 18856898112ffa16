"""A player that asks the person at the keyboard for each guess."""

from string import ascii_lowercase

_letters = set(ascii_lowercase)


def startStrategy(knowledge: list[str], wordList: list[str]) -> None:
    """Learn what may be guessed: a to z, and any other letters that the words hold."""
    global _letters
    _letters = set(ascii_lowercase + "".join(wordList).lower())


def getGuess(guesses: list[str]) -> str:
    """Ask until the answer is one letter that is not among `guesses`."""
    while True:
        guess = input("Your letter: ").strip().lower()
        if guess not in _letters or not guess.isalpha():
            print("Type a single letter of the words' alphabet.")
        elif guess in guesses:
            print(f"You have tried {guess} already.")
        else:
            return guess


def updateStrategy(wasGuessCorrect: bool, knowledge: list[str]) -> None:
    """A person reads the board."""
