"""What fits a board, and what to guess next."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, repeat
from math import inf
from random import Random
from typing import TYPE_CHECKING, Literal, NamedTuple

from hangmind.game.alphabet import BLANK, Alphabet, is_letter
from hangmind.game.candidates import Candidates
from hangmind.game.errors import Contradiction, HangmindError
from hangmind.game.patterns import places_of, read_pattern, shape_of
from hangmind.game.position import DEFAULT_LIVES, Position
from hangmind.game.text import tr
from hangmind.game.vocabulary import Vocabulary
from hangmind.solver import Bounds as Bounds
from hangmind.solver import appraise, safest_letter, worst_case
from hangmind.strategies.base import PlayerFactory
from hangmind.strategies.clever import CleverPlayer
from hangmind.strategies.likely import LikelyPlayer
from hangmind.strategies.registry import PLAYERS
from hangmind.strategies.simple import LONGEST_SECRET
from hangmind.strategies.unlisted import (
    chances_in_parts,
    goes_by_spelling,
    goes_word_by_word,
    word_by_word,
)
from hangmind.words import bundled
from hangmind.words.load import default_list

if TYPE_CHECKING:
    from hangmind.strategies.likely.belief import Belief

LONGEST_PATTERN = 3 * LONGEST_SECRET
"""As typed, which may be spaced out."""
_PHRASES = 10


@dataclass(frozen=True)
class Odds:
    """What a guess of one letter promises. All but `probability` takes a search."""

    probability: float
    """That the letter is on the board."""
    worst: Bounds | None = None
    """The misses from here on, this guess included, with perfect play on both sides."""
    chance: float | None = None
    """The share of the words that the best known play then wins."""
    chance_proven: bool = False
    """Is it proven that no play wins more?"""


@dataclass(frozen=True)
class Solution:
    """What is known of a board."""

    pattern: str
    words: tuple[str, ...]
    """The words that fit, commonest first. For a phrase taken word by word, those of each part."""
    letters: dict[str, int]
    """For each untried letter in any of `words`, how many hold it: most first."""
    best: str | None
    """The player's next guess; None if there is no blank left."""
    parts: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """If the list lacks the whole phrase, each of its words' pattern with the words that fit."""
    odds: dict[str, Odds] = field(default_factory=dict)
    """For each letter that may be on the board, the most promising first."""
    probabilities: tuple[float, ...] = ()
    """From `likely`: that of each of `words`, which then leaves out the parts that are solved."""
    phrases: dict[str, float] = field(default_factory=dict)
    """From `likely`: the likeliest ways to complete `parts`, with their probabilities."""
    unlisted: float | None = None
    """From `likely`: the chance that the list lacks the secret, or one of its words."""
    by_spelling: bool = False
    """Does no listed word fit, so that the advice goes by how words are spelled?"""


class Part(NamedTuple):
    """One word of a phrase, as a face shows it."""

    pattern: str
    words: tuple[str, ...]
    probabilities: tuple[float, ...]

    @property
    def solved(self) -> bool:
        return BLANK not in self.pattern


def parts_of(solution: Solution) -> Iterator[Part]:
    """A solution's `parts`, each with its share of the `probabilities`."""
    probabilities = iter(solution.probabilities)
    for pattern, words in solution.parts:
        shares = probabilities if BLANK in pattern or solution.unlisted is None else repeat(1.0)
        yield Part(pattern, words, tuple(islice(shares, len(words))))


def is_planned(solution: Solution) -> bool:
    """Did `likely` look ahead, and pass over the likeliest letter for one that wins more often?"""
    chances = [odds.probability for odds in solution.odds.values()]
    return solution.unlisted is not None and chances != sorted(chances, reverse=True)


def dashes(typed: str, pattern: str) -> Literal["blanks", "hyphens"] | None:
    """How the dashes of a typed board were read, to give `pattern`."""
    if "-" in pattern:
        return "hyphens"
    return "blanks" if "-" in Alphabet.of().keys(typed) else None


def solving_list(language: str | None) -> str:
    """The bundled list that holds most of what a speaker of this language may think of."""
    plain = default_list(language)
    return bundled.solving_list(plain) or plain


def read_board(
    vocabulary: Vocabulary,
    pattern: str,
    missed: str = "",
    lives: int | None = None,
    *,
    foreign_misses: bool = True,
) -> Position:
    """The position that a typed board describes. `lives` are those left.

    With `foreign_misses`, a missed letter that the list's alphabet lacks is added to it.
    """
    if len(pattern) > LONGEST_PATTERN:
        raise HangmindError(
            tr("A pattern can have at most {count} characters.", count=LONGEST_SECRET)
        )
    if foreign_misses:
        vocabulary = vocabulary.with_letters(missed)
    alphabet = vocabulary.alphabet
    board = read_pattern(alphabet.keys(pattern))
    if BLANK not in shape_of(board):
        raise HangmindError(
            tr("{typed} is no pattern. Write each blank as _, as in _a__.", typed=repr(pattern))
        )
    misses = dict.fromkeys(re.sub(r"[\s,;]", "", alphabet.keys(missed)))
    shown = dict.fromkeys(filter(is_letter, board))
    if foreign := [c for c in shown | misses if is_letter(c) and c not in alphabet.letters]:
        raise HangmindError(
            tr(
                "{letter} is not a letter of {name}. Choose another language or list.",
                letter=repr(foreign[0]),
                name=alphabet.language.name or vocabulary.name,
            )
        )
    for letter in misses:
        if not is_letter(letter):
            raise HangmindError(
                tr("{typed} is among the missed letters, but is no letter.", typed=repr(letter))
            )
        if letter in shown:
            raise Contradiction(
                tr("{letter} cannot be both in the pattern and missed.", letter=repr(letter))
            )
    if BLANK in board and len(misses | shown) == len(alphabet.letters):
        raise Contradiction(tr("Every letter is shown or missed, so none is left for the blanks."))

    left = max(1, DEFAULT_LIVES - len(misses)) if lives is None else lives
    position = replace(Position.start(vocabulary, shape_of(board), left), lives=left + len(misses))
    for letter in misses | shown:
        position = position.after_letter(letter, places_of(letter, board))
    return replace(position, starting_lives=left + len(misses))


def advise(
    position: Position, player: str | PlayerFactory, seconds: float | None = None
) -> Solution:
    """A player's advice. A search takes about `seconds`, or else a fixed amount of work."""
    if not isinstance(player, str):
        return solve_position(position, player)
    half = seconds and seconds / 2
    solution = solve_position(position, PLAYERS.find(player, seconds=half))
    traits = PLAYERS.traits(player)
    if not traits.searches or position.is_over or not position.candidates:
        return solution
    appraisals = appraise(position.candidates, position.lives, half, position.untried)

    def merit(letter: str) -> tuple[float, ...]:
        found = appraisals[letter]
        worst = found.worst.upper if traits.goal == "worst" and found.safe else inf
        return worst, -found.chance, letter != solution.best

    def appraised(letter: str) -> Odds:
        found = appraisals[letter]
        return Odds(solution.odds[letter].probability, found.worst, found.chance, found.wins.proven)

    # The appraisal may have seen further than the player did.
    best_first = sorted(appraisals, key=merit)
    return replace(solution, best=best_first[0], odds={c: appraised(c) for c in best_first})


def solve_position(position: Position, player: PlayerFactory = CleverPlayer) -> Solution:
    """A player's guess, and what fits, with no appraisal of each letter."""
    adviser = player(position.vocabulary, Random(0))
    best = None if position.is_over else position.read(adviser.guess(position))
    if isinstance(adviser, LikelyPlayer):
        return _weighed(position, adviser.belief(position), best)
    return _counted(position, best)


def _counted(position: Position, best: str | None) -> Solution:
    """The solution in which every word that fits is as likely as another."""
    vocabulary = position.vocabulary

    def spelled(words: Candidates) -> tuple[str, ...]:
        return tuple(map(vocabulary.spell, vocabulary.commonest_first(words)))

    if position.candidates or not goes_word_by_word(position):
        words, letters = spelled(position.candidates), position.coverage()
        return Solution(
            position.pattern,
            words,
            letters,
            best,
            odds={letter: Odds(count / len(words)) for letter, count in letters.items()},
            by_spelling=goes_by_spelling(position),
        )

    parts = word_by_word(position)
    distinct = dict(parts).values()
    chances = sorted(chances_in_parts(position).items(), key=lambda each: -each[1])
    return Solution(
        position.pattern,
        tuple(word for each in distinct for word in spelled(each)),
        _summed((each.coverage(position.untried) for each in distinct), position.untried),
        best,
        tuple((pattern, spelled(each)) for pattern, each in parts),
        {letter: Odds(chance) for letter, chance in chances if chance},
    )


def _weighed(position: Position, belief: "Belief", best: str | None) -> Solution:
    parts = [*belief.parts()]
    is_phrase = len(parts) > 1
    unsolved = [part for part in parts if BLANK in part.pattern or not is_phrase]
    letters = _summed((part.counts for part in unsolved), position.untried)
    possible = [c for c, chance in belief.letters.items() if chance or c in letters or c == best]
    possible.sort(key=lambda letter: letter != best)
    return Solution(
        position.pattern,
        sum((part.words for part in unsolved), ()),
        letters,
        best,
        tuple((part.pattern, part.words) for part in parts if is_phrase),
        {letter: Odds(belief.letters[letter]) for letter in possible},
        sum((part.probabilities for part in unsolved), ()),
        belief.phrases(_PHRASES) if is_phrase else {},
        belief.unlisted,
        best is not None and belief.by_spelling,
    )


def _summed(counts: Iterable[dict[str, int]], letters: str) -> dict[str, int]:
    total = sum(map(Counter, counts), Counter[str]())
    return {c: total[c] for c in sorted(letters, key=total.__getitem__, reverse=True) if total[c]}


class Safest(NamedTuple):
    """The guess that is safest against a cheat, however many lives are left."""

    letter: str | None
    """None if one word is left, when any of its letters will do."""
    misses: int
    """From this letter on, the right play never takes more."""
    proven: bool
    """Is it proven that no other letter could promise fewer?"""


def safest(candidates: Candidates, seconds: float) -> Safest | None:
    """None if there are no candidates, or no time to vouch for any letter."""
    if len(candidates) <= 1:
        return Safest(None, 0, proven=True) if candidates else None
    bounds = worst_case(candidates, seconds * 2 / 3)
    letter = safest_letter(candidates, bounds.upper + 1, seconds / 3)
    return Safest(letter, bounds.upper, bounds.proven) if letter else None
