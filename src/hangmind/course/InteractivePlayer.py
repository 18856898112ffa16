"""A player that asks the person at the keyboard for each guess."""


def startStrategy(knowledge: list[str], wordList: list[str]) -> None:
    """A person needs no setting up."""


def getGuess(guesses: list[str]) -> str:
    """Ask until the answer is one letter that is not among `guesses`."""
    while True:
        guess = input("Your letter: ").strip().lower()
        if len(guess) != 1 or not guess.isalpha():
            print("Type a single letter.")
        elif guess in guesses:
            print(f"You have tried {guess} already.")
        else:
            return guess


def updateStrategy(wasGuessCorrect: bool, knowledge: list[str]) -> None:
    """A person reads the board."""
