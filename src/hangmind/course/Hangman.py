"""Runs a game between an executioner module and a player module."""

from collections.abc import Iterable, Sequence
from types import ModuleType

# The opponents. Name other modules here, assign to these two names, or pass them to playGame.
from hangmind.course import InteractiveExecutioner as Executioner
from hangmind.course import InteractivePlayer as Player
from hangmind.course import Tools
from hangmind.course.vocabulary import vocabulary_of
from hangmind.game.alphabet import BLANK
from hangmind.game.patterns import filled, places_of, shape_of
from hangmind.game.position import Position

__all__ = ["Executioner", "Player", "isGameLost", "isGameWon", "playGame", "updateKnowledge"]


def updateKnowledge(guess: str, secret: str, knowledge: Sequence[str]) -> list[str]:
    """A new list: `knowledge`, with `guess` written wherever `secret` holds it."""
    return list(filled("".join(knowledge), guess, places_of(guess, secret)))


def isGameWon(knowledge: Sequence[str]) -> bool:
    """Is every blank filled? If so, it prints the good news."""
    if won := BLANK not in knowledge:
        print("The player wins: every letter is found.")
    return won


def isGameLost(missesLeft: int) -> bool:
    """Are the misses used up? If so, it prints the bad news."""
    if lost := missesLeft <= 0:
        print("The player loses: no misses are left.")
    return lost


def playGame(
    wordList: Iterable[str],
    missesAllowed: int,
    executioner: ModuleType | None = None,
    player: ModuleType | None = None,
) -> bool:
    """Play one game aloud, and return whether the player won.

    A repeated guess, or a secret that contradicts an earlier answer, raises a HangmindError.
    """
    executioner, player = executioner or Executioner, player or Player
    words = list(wordList)
    secret = executioner.chooseSecretWord(words.copy())
    vocabulary = vocabulary_of(words).with_letters(secret)
    keys = vocabulary.alphabet.keys
    position = Position.start(vocabulary, shape_of(keys(secret)), missesAllowed)
    player.startStrategy(list(position.pattern), words.copy())
    _show(position)
    while not (isGameWon(position.pattern) or isGameLost(position.lives)):
        guesses = [turn.guess for turn in position.turns]
        if Tools.DEBUG:
            Tools.printSecret(keys(secret), position.candidates, guesses)
        guess = position.read(player.getGuess(guesses))
        secret = executioner.updateSecret(guess)
        position.named(secret)  # refuses a secret that contradicts an earlier answer
        position = position.after_letter(guess, places_of(guess, keys(secret)))
        turn = position.turns[-1]
        print(f"{guess}: {'a hit' if turn.hit else 'a miss'}")
        _show(position)
        if not position.is_over:
            player.updateStrategy(turn.hit, list(position.pattern))
    print(f"The secret was {secret}.")
    return BLANK not in position.pattern


def _show(position: Position) -> None:
    missed = " ".join(position.misses) or "none"
    print(f"\n{' '.join(position.pattern)}   misses left: {position.lives}   missed: {missed}")


if __name__ == "__main__":
    from hangmind.course.__main__ import main

    main(Executioner, Player)
