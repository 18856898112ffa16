"""What can go wrong. Every message is fit to show to a person as it is."""

from collections.abc import Iterable


class HangmindError(Exception):
    """Bad input or usage. The base of every error that Hangmind raises on purpose."""


class WordListError(HangmindError):
    """A word list cannot be read, or lacks the words asked for."""


class MalformedGuess(HangmindError):
    """What was offered is neither a letter nor a word."""


class IllegalGuess(HangmindError):
    """A letter or word that this position does not allow, such as a repeat."""


class Contradiction(HangmindError):
    """An answer, a secret or a board that no word could satisfy."""


class RecordError(HangmindError):
    """Something stored is damaged, or was written by a newer release."""


class StrategyError(HangmindError):
    """A strategy cannot be found or loaded, or failed while it played."""


def suggest(name: str, known: Iterable[str]) -> str:
    """The sentences that follow a complaint about an unknown name."""
    from difflib import get_close_matches

    choices = list(known)
    nearest = get_close_matches(name.lower(), choices, n=1)
    guess = f"Did you mean {nearest[0]!r}? " if nearest else ""
    return f"{guess}The choices are: {', '.join(choices)}."
