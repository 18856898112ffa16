"""What fits a board, and what to guess next."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, field, replace
from functools import partial
from itertools import islice
from math import inf
from random import Random
from typing import Literal, NamedTuple

from hangmind.game.alphabet import BLANK, Alphabet, is_letter
from hangmind.game.candidates import Candidates
from hangmind.game.errors import Contradiction, HangmindError
from hangmind.game.patterns import places_of, read_pattern, shape_of
from hangmind.game.position import DEFAULT_LIVES, Position
from hangmind.game.text import tr
from hangmind.game.vocabulary import Vocabulary
from hangmind.solver import Appraisal, Bounds, appraise, safest_letter, worst_case
from hangmind.solver.loading import has_kernel
from hangmind.strategies import accents, notes
from hangmind.strategies.base import PlayerFactory
from hangmind.strategies.likely import believe
from hangmind.strategies.registry import PLAYERS, Traits
from hangmind.strategies.simple import LONGEST_SECRET
from hangmind.strategies.unlisted import (
    chances_in_parts,
    goes_by_spelling,
    goes_word_by_word,
    word_by_word,
    word_spans,
)
from hangmind.words import bundled
from hangmind.words.load import default_list

_WORTH_CACHING = 200  # words
_Searched = tuple[str, dict[str, Appraisal]]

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
    notes: tuple[str, ...] = ()
    """Sentences for people, where the board may not have been read as it was meant."""


class Advice(NamedTuple):
    """A board as it was read, and whose solution this is."""

    position: Position
    traits: Traits
    solution: Solution


class Part(NamedTuple):
    """One word of a phrase, as a face shows it."""

    pattern: str
    words: tuple[str, ...]
    probabilities: tuple[float, ...]

    @property
    def solved(self) -> bool:
        return BLANK not in self.pattern


class Guarantee(NamedTuple):
    """What a guess guarantees against a cheat."""

    letter: str | None
    """None if one word is left, when any of its letters will do."""
    misses: int
    """From this letter on, the right play never takes more."""
    proven: bool
    """Is it proven that no other letter could promise fewer?"""


def solving_list(language: str | None = None, category: str | None = None) -> str:
    """The bundled list to search: a category, or else all that a speaker may think of."""
    if category:
        return bundled.category_list(language, category)
    plain = default_list(language)
    return bundled.solving_list(plain) or plain


def solve(
    vocabulary: Vocabulary,
    pattern: str,
    missed: str = "",
    *,
    player: str | PlayerFactory | None = None,
    lives: int | None = None,
    seconds: float | None = None,
    cached: bool = False,
    how_to_choose: notes.HowToChoose = notes.choose_by_name,
) -> Advice:
    """The advice of the command, the library and the HTTP API alike.

    With no `player`, it is that of `likely` on a list with weights, and of `clever` on one without.
    """
    # Not yet, as a pattern may first have to be refused for its length.
    on_folding = partial(notes.on_folding, vocabulary, f"{pattern} {missed}", how_to_choose)
    try:
        position = read_board(vocabulary, pattern, missed, lives, how_to_choose)
    except Contradiction as error:  # it may be the folding's doing, as with u shown and ü missed
        raise Contradiction(f"{error} {on_folding() or ''}".rstrip()) from None
    player = player or ("likely" if vocabulary.weights else "clever")
    solution = advise(position, player, seconds, cached=cached)
    board, phrases = read_pattern(vocabulary.alphabet.accented(pattern)), solution.phrases.items()
    as_typed = {accents.as_typed(text, board, position.vocabulary): p for text, p in phrases}
    said = on_folding(), notes.on_shown_letters(position, pattern, _words_fit(position, solution))
    solution = replace(solution, phrases=as_typed, notes=tuple(filter(None, said)))
    return Advice(position, _traits(player), solution)


def read_board(
    vocabulary: Vocabulary,
    pattern: str,
    missed: str = "",
    lives: int | None = None,
    how_to_choose: notes.HowToChoose = notes.choose_by_name,
) -> Position:
    """The position that a typed board describes. `lives` are those left."""
    if len(pattern) > LONGEST_PATTERN:
        raise HangmindError(
            tr("A pattern can have at most {count} characters.", count=LONGEST_SECRET)
        )
    if not vocabulary.alphabet.language.code:
        # With no language, the alphabet is only the letters that the words happen to hold.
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
        name = alphabet.language.name or vocabulary.name
        fault = tr("{letter} is not a letter of {name}.", letter=repr(foreign[0]), name=name)
        languages = notes.languages_writing(foreign[0], among=alphabet.lower(pattern + missed))
        raise HangmindError(f"{fault} {how_to_choose(languages)}")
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

    vocabulary = accents.narrowed(vocabulary, read_pattern(alphabet.accented(pattern)))
    left = max(1, DEFAULT_LIVES - len(misses)) if lives is None else lives
    # The misses are played like any guess, so the game starts with a life more for each. That
    # may be more lives than `start` allows.
    total = left + len(misses)
    position = Position.start(vocabulary, shape_of(board), left)
    position = replace(position, lives=total, starting_lives=total)
    for letter in misses | shown:
        position = position.after_letter(letter, places_of(letter, board))
    return position


def advise(
    position: Position,
    player: str | PlayerFactory,
    seconds: float | None = None,
    *,
    cached: bool = False,
) -> Solution:
    """A player's advice. A search takes about `seconds`, or else a fixed amount of work.

    If it is `cached`, a long search is made only the first time.
    """
    traits = _traits(player)
    if traits.searches and position.candidates and not position.is_over:
        search = _recalled if cached and len(position.candidates) >= _WORTH_CACHING else _searched
        choice, appraisals = search(position, player, seconds)
        return _appraised(_counted(position, choice), appraisals, traits)
    best = None if position.is_over else _guess(position, player, seconds)
    return _weighed(position, best) if traits.weighs_words else _counted(position, best)


def safest(candidates: Candidates, seconds: float) -> Guarantee | None:
    """The letter with the best worst case. None if no word fits, or time is too short to tell."""
    if len(candidates) <= 1:
        return Guarantee(None, 0, proven=True) if candidates else None
    bounds = worst_case(candidates, seconds * 2 / 3)
    letter = safest_letter(candidates, bounds.upper + 1, seconds / 3)
    return Guarantee(letter, bounds.upper, bounds.proven) if letter else None


def guarantee_of(solution: Solution) -> Guarantee | None:
    """What a solution's best guess guarantees. None unless its player searched."""
    worst = {letter: odds.worst for letter, odds in solution.odds.items() if odds.worst}
    if solution.best not in worst:
        return None
    misses = worst[solution.best].upper
    proven = all(misses <= each.lower for each in worst.values())
    return Guarantee(solution.best, misses, proven)


def parts_of(solution: Solution) -> Iterator[Part]:
    """A solution's `parts`, each with its share of the `probabilities`."""
    probabilities = iter(solution.probabilities)
    for pattern, words in solution.parts:
        if is_weighed(solution) and BLANK not in pattern:
            yield Part(pattern, words, (1.0,) * len(words))  # `probabilities` skips solved parts
        else:
            yield Part(pattern, words, tuple(islice(probabilities, len(words))))


def is_weighed(solution: Solution) -> bool:
    """Does it allow for how common each word is?"""
    return solution.unlisted is not None


def is_planned(solution: Solution) -> bool:
    """Did `likely` look ahead, and pass over the likeliest letter for one that wins more often?"""
    chances = [odds.probability for odds in solution.odds.values()]
    return is_weighed(solution) and chances != sorted(chances, reverse=True)


def dashes(typed: str, pattern: str) -> Literal["blanks", "hyphens"] | None:
    """How the dashes of a typed board were read, to give `pattern`."""
    if "-" in pattern:
        return "hyphens"
    return "blanks" if "-" in Alphabet.of().keys(typed) else None


def _words_fit(position: Position, solution: Solution) -> dict[str, bool]:
    """For the board and for each of its words, whether any listed word fits."""
    patterns = [position.pattern, *(position.pattern[span] for span in word_spans(position))]
    whole = dict.fromkeys(patterns, not solution.by_spelling)
    return whole | {pattern: bool(words) for pattern, words in solution.parts}


def _traits(player: str | PlayerFactory) -> Traits:
    return PLAYERS.traits(player) if isinstance(player, str) else Traits()


def _guess(position: Position, player: str | PlayerFactory, seconds: float | None) -> str:
    factory = PLAYERS.find(player, seconds=seconds) if isinstance(player, str) else player
    return position.read(factory(position.vocabulary, Random(0)).guess(position))


def _searched(position: Position, player: str | PlayerFactory, seconds: float | None) -> _Searched:
    """The player's guess, and the appraisal of every letter. Each gets half of the time."""
    half = None if seconds is None else seconds / 2
    best = _guess(position, player, half)
    return best, appraise(position.candidates, position.lives, half, position.untried)


def _recalled(position: Position, player: str | PlayerFactory, seconds: float | None) -> _Searched:
    """`_searched`, by way of the cache."""
    from hangmind.solver.cache import CacheEntry  # which the static site does not carry

    question = f"{player} {seconds} {has_kernel()} {position.lives} {position.untried}"
    entry = CacheEntry.for_result(question, *position.candidates)
    if stored := entry.read():
        best, rows = stored
        return best, {
            letter: Appraisal(Bounds(*worst), Bounds(*wins), chance, safe)
            for letter, (worst, wins, chance, safe) in rows.items()
        }
    best, appraisals = _searched(position, player, seconds)
    entry.write([best, {letter: astuple(each) for letter, each in appraisals.items()}])
    return best, appraisals


def _appraised(solution: Solution, appraisals: dict[str, Appraisal], traits: Traits) -> Solution:
    """`solution`, with each letter's worst case and its chance of winning."""

    def merit(letter: str) -> tuple[float, ...]:
        """Sorts the best letter first. Among equals, that is the player's own choice."""
        found = appraisals[letter]
        worst = found.worst.upper if traits.goal == "worst" and found.safe else inf
        return worst, -found.chance, letter != solution.best

    def appraised(letter: str) -> Odds:
        found = appraisals[letter]
        return Odds(solution.odds[letter].probability, found.worst, found.chance, found.wins.proven)

    # The appraisal may have seen further than the player did.
    best_first = sorted(appraisals, key=merit)
    return replace(solution, best=best_first[0], odds={c: appraised(c) for c in best_first})


def _counted(position: Position, best: str | None) -> Solution:
    """The solution in which every word that fits is as likely as another."""
    vocabulary = position.vocabulary

    def spelled(words: Candidates) -> tuple[str, ...]:
        keys = vocabulary.commonest_first(words)
        return tuple(word for key in keys for word in vocabulary.words_for(key))

    if position.candidates or not goes_word_by_word(position):
        size, letters = len(position.candidates), position.coverage()
        return Solution(
            position.pattern,
            spelled(position.candidates),
            letters,
            best,
            odds={letter: Odds(count / size) for letter, count in letters.items()},
            by_spelling=goes_by_spelling(position),
        )

    parts = word_by_word(position)
    distinct = dict(parts).values()
    chances = sorted(chances_in_parts(position).items(), key=lambda each: -each[1])
    return Solution(
        position.pattern,
        words=tuple(word for each in distinct for word in spelled(each)),
        letters=_summed((each.coverage(position.untried) for each in distinct), position.untried),
        best=best,
        parts=tuple((pattern, spelled(each)) for pattern, each in parts),
        odds={letter: Odds(chance) for letter, chance in chances if chance},
    )


def _weighed(position: Position, best: str | None) -> Solution:
    """The solution in which a common word is likelier than a rare one."""
    belief = believe(position, listed=False)
    parts, is_phrase = [*belief.parts()], belief.is_phrase
    unsolved = [part for part in parts if BLANK in part.pattern or not is_phrase]
    letters = _summed((part.counts for part in unsolved), position.untried)
    possible = [c for c, chance in belief.letters.items() if chance or c in letters or c == best]
    possible.sort(key=lambda letter: letter != best)
    return Solution(
        position.pattern,
        words=sum((part.words for part in unsolved), ()),
        letters=letters,
        best=best,
        parts=tuple((part.pattern, part.words) for part in parts) if is_phrase else (),
        odds={letter: Odds(belief.letters[letter]) for letter in possible},
        probabilities=sum((part.probabilities for part in unsolved), ()),
        phrases=belief.phrases(_PHRASES) if is_phrase else {},
        unlisted=belief.unlisted,
        by_spelling=best is not None and belief.by_spelling,
    )


def _summed(counts: Iterable[dict[str, int]], letters: str) -> dict[str, int]:
    """The counts added up, most first, and then in the order of `letters`."""
    total = sum(map(Counter, counts), Counter[str]())
    return {c: total[c] for c in sorted(letters, key=total.__getitem__, reverse=True) if total[c]}
