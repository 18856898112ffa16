"""Solving: the words that fit a board, what to guess next, and the best words to pick.

Every name in the classes is public in OpenAPI.
"""

from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Annotated

from hangmind.gameplay.levels import LEVELS, list_name
from hangmind.strategies import advice
from hangmind.strategies.cunning import best_picks
from hangmind.strategies.registry import PLAYERS
from hangmind.web import limits
from hangmind.web.catalogue import LanguageCode, Length, Lives, Text, WordChoice
from hangmind.web.validation import Closed, between, characters, one_of
from hangmind.words import bundled


@dataclass(frozen=True)
class Question(WordChoice):
    pattern: Annotated[str, characters(advice.LONGEST_PATTERN)]
    """The board, such as `_a__`. A blank is `_`, `?`, `.` or `*`."""
    missed: Text = ""
    """The wrong letters, such as `et` or `e, t`."""
    player: Annotated[str, one_of(["clever", "likely", "perfect"])] | None = None
    """`likely`, the default, allows for how common each word is.

    `clever` picks the letter in the most words; `perfect` searches for the safest.
    """
    lives: Lives | None = None
    """The lives left, which `likely` and `perfect` plan for.

    Without it, `likely` takes 6 less the misses, and at least 1, and `perfect` has lives to spare.
    """
    limit: Annotated[int, between(0, limits.SOLVER_WORDS)] = 100
    """How many of the words to send."""

    @property
    def searches(self) -> bool:
        return self.player is not None and PLAYERS.traits(self.player).searches


@dataclass(frozen=True)
class LetterCount:
    letter: str
    """An untried letter."""
    count: int
    """How many of the words hold it at least once."""
    probability: float
    """The chance that it is on the board. Only `likely` allows for how common each word is."""


@dataclass(frozen=True)
class Part:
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
class Phrase:
    text: str
    """The board filled in. A word that no listed word fits keeps its blanks."""
    probability: float
    """The chance that it is the secret."""


@dataclass(frozen=True)
class Solution:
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
    notes: tuple[str, ...]
    """Sentences for people, where the board may not have been read as it was meant."""


def solve(seconds: float, body: Question) -> Solution:
    """The words that fit a board, how many hold each letter, and the best next guess."""
    words = body.named_list() or bundled.load(advice.solving_list(body.language, body.category))
    ask = partial(advice.solve, words, body.pattern, body.missed, lives=body.lives)
    if body.searches and body.lives is None:
        # With no lives to plan for, the time goes to the safest letter, and not to every letter.
        position, _, solution = ask(player="clever")
        guarantee = advice.safest(position.candidates, seconds)
    else:
        position, _, solution = ask(player=body.player, seconds=seconds)
        guarantee = advice.guarantee_of(solution)
    dashes = advice.dashes(body.pattern, position.pattern)
    return Solution(
        pattern=solution.pattern,
        count=len(solution.words),
        words=solution.words[: body.limit],
        probabilities=solution.probabilities[: body.limit],
        unlisted=solution.unlisted,
        letters=tuple(
            LetterCount(letter, solution.letters.get(letter, 0), solution.odds[letter].probability)
            for letter in (solution.odds if advice.is_weighed(solution) else solution.letters)
        ),
        best=guarantee.letter if guarantee and guarantee.letter else solution.best,
        planned=advice.is_planned(solution),
        by_spelling=solution.by_spelling,
        searched=body.searches and bool(position.candidates),
        worst=guarantee.misses if guarantee else None,
        proven=guarantee is not None and guarantee.proven,
        dashes_as_blanks=dashes == "blanks",
        dashes_as_hyphens=dashes == "hyphens",
        parts=tuple(_part(part, body.limit) for part in advice.parts_of(solution)),
        phrases=tuple(Phrase(*each) for each in solution.phrases.items()),
        notes=solution.notes,
    )


def _part(part: advice.Part, limit: int) -> Part:
    words, probabilities = part.words[:limit], part.probabilities[:limit]
    return Part(part.pattern, len(part.words), words, probabilities, part.solved)


@dataclass(frozen=True)
class BestWordsQuery(Closed):
    length: Length
    """How many characters the word is to have."""
    limit: Annotated[int, between(0, limits.BEST_WORDS)] = 20
    """How many of the words to send."""
    language: LanguageCode | None = None
    """English by default."""
    category: Text | None = None
    """One of the catalogue's categories for the language."""


@dataclass(frozen=True)
class WordToPick:
    word: str
    """As it is spelled."""
    probability: float
    """How often to pick it."""


@dataclass(frozen=True)
class BestWords:
    length: int
    """The length of the words."""
    lives: int
    """The guesser's lives: 6, or fewer where a perfect guesser never loses with 6."""
    lower: float
    """However the word is picked, the best guesser wins at least this share of the games."""
    upper: float
    """Against the whole of this mix, no guesser wins more than this share."""
    count: int
    """How many words the whole mix has."""
    words: tuple[WordToPick, ...]
    """Up to `limit` of them, likeliest first."""


def get_best_words(query: BestWordsQuery) -> BestWords:
    """The words that are hardest to guess when the word is kept, and how often to pick each."""
    vocabulary = bundled.load(list_name(LEVELS["normal"], query.language, query.category))
    mix, lives, lower, upper = best_picks(vocabulary, query.length)
    shown = tuple(WordToPick(vocabulary.spell(key), mix[key]) for key in islice(mix, query.limit))
    return BestWords(query.length, lives, lower, upper, len(mix), shown)
