"""What the JSON API answers about a board. Every name here is public in OpenAPI."""

from dataclasses import dataclass

from hangmind.web.schemas import Documented


@dataclass(frozen=True)
class LetterCount(Documented):
    letter: str
    """An untried letter."""
    count: int
    """How many of the words hold it at least once."""
    probability: float
    """The chance that it is on the board. Only `likely` allows for how common each word is."""


@dataclass(frozen=True)
class Part(Documented):
    pattern: str
    """One word of the board."""
    count: int
    """How many listed words fit it."""
    words: tuple[str, ...]
    """Up to `limit` of them, commonest first."""
    probabilities: tuple[float, ...]
    """From `likely`: that of each of `words`, given the rest of the phrase."""
    solved: bool
    """True if it has no blank left."""


@dataclass(frozen=True)
class Phrase(Documented):
    text: str
    """The board filled in. A word that no listed word fits keeps its blanks."""
    probability: float
    """The chance that it is the secret."""


@dataclass(frozen=True)
class Solution(Documented):
    pattern: str
    """The board as it was understood, with `_` for each blank."""
    count: int
    """How many listed words fit: the whole board, or else its `parts` (for `likely`, open ones)."""
    words: tuple[str, ...]
    """Up to `limit` of the words that fit, commonest first."""
    probabilities: tuple[float, ...]
    """From `likely`: that of each of `words`."""
    unlisted: float | None
    """From `likely`: the chance that the list lacks the secret, or one of its words."""
    letters: tuple[LetterCount, ...]
    """How many of the words hold each untried letter, most first; for `likely`, the best first."""
    best: str | None
    """The next guess. Null if no blank is left."""
    planned: bool
    """True if `likely` chose `best` over a likelier letter, because it wins more often."""
    by_spelling: bool
    """True if no listed word fits, so that `best` goes by how the language's words are spelled."""
    searched: bool
    """True if `perfect` made a search, for which it needs entries that fit the whole board."""
    worst: int | None
    """From `perfect`: with `best` and the right play after it, the most misses still to come."""
    proven: bool
    """Is `best` proven to cost the fewest misses in the worst case?"""
    dashes_as_blanks: bool
    """True if the pattern had no other blank, so that its dashes were read as blanks."""
    dashes_as_hyphens: bool
    """True if the pattern had other blanks, so that its dashes were read as hyphens."""
    parts: tuple[Part, ...]
    """For a phrase that the list lacks, what fits each of its words."""
    phrases: tuple[Phrase, ...]
    """From `likely`: up to 10 ways to complete `parts`, likeliest first."""
