"""The reveal: how the words fell turn by turn, where it dodged, and where a win slipped away."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import pairwise

from hangmind.game.candidates import Candidates
from hangmind.game.errors import HangmindError
from hangmind.game.patterns import Places, filled, places_of
from hangmind.game.position import Outcome, Position, Turn
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.round import Round
from hangmind.solver import Budget, is_forced_win
from hangmind.strategies.clever import ranked


@dataclass(frozen=True)
class Family:
    """The words that one answer would leave. Each field is a key of the HTTP API."""

    pattern: str
    """The board that these words would have left."""
    places: Places
    """Where the guess stands in these words. Empty for a miss, and for the whole word."""
    size: int
    """How many words it holds."""
    samples: tuple[str, ...]
    """A few of its common words."""
    is_miss: bool
    """Is this the family for which the guess is wrong?"""
    kept: bool
    """Is this the family that the answer left standing?"""


@dataclass(frozen=True)
class Division:
    """The families into which a guess divided the words."""

    families: tuple[Family, ...]
    """The largest few, and always the one that was kept."""
    other_families: int
    """How many families `families` leaves out."""
    other_words: int
    """How many words those hold in all."""


def turn_by_turn(position: Position) -> Iterator[tuple[Position, Turn, Position]]:
    """Each turn of a game, between the positions before and after it."""
    before = position.rewound(0)
    for turn in position.turns:
        after = before.after(turn.guess, turn.places)
        yield before, turn, after
        before = after


def samples(vocabulary: Vocabulary, words: Candidates, most: int) -> tuple[str, ...]:
    """A few common ones of `words`, from all over the alphabet, in their true spelling."""
    keys = list(words)
    cuts = sorted({len(keys) * part // most for part in range(most + 1)})
    stretches = (keys[start:end] for start, end in pairwise(cuts))
    return tuple(vocabulary.spell(max(stretch, key=vocabulary.weight)) for stretch in stretches)


def divide(before: Position, turn: Turn, *, most: int, words: int) -> Division:
    """The `most` largest families that `turn` made, each with up to `words` of its words."""
    candidates = before.candidates
    if len(turn.guess) == 1:
        split = candidates.split(turn.guess)
        groups = [(filled(before.pattern, turn.guess, p), split[p]) for p in ranked(split)]
    else:
        both = (
            (before.pattern, candidates.without(turn.guess)),
            (turn.guess, candidates.only(turn.guess)),
        )
        groups = [(pattern, family) for pattern, family in both if family]
    shown = groups[:most]
    if kept := [group for group in groups[most:] if group[0] == turn.pattern]:
        shown[-1:] = kept
    families = tuple(
        Family(
            pattern,
            places_of(turn.guess, pattern) if len(turn.guess) == 1 else (),
            len(family),
            samples(before.vocabulary, family, words),
            is_miss=pattern == before.pattern,
            kept=pattern == turn.pattern,
        )
        for pattern, family in shown
    )
    return Division(
        families, len(groups) - len(shown), len(candidates) - sum(each.size for each in families)
    )


@dataclass(frozen=True)
class ForcedWins:
    """Only what was proved."""

    forced_at_start: bool | None = None
    slips: dict[int, tuple[str, ...]] = field(default_factory=dict)
    """By its number, each guess that gave up a forced win, with letters that would have kept it."""
    complete: bool = False
    """Was there time to judge every guess?"""


def find_forced_wins(position: Position, seconds: float) -> ForcedWins:
    # With a word from outside the list, nothing about the list's words was ever a forced win.
    if not seconds or not position.candidates:
        return ForcedWins()
    try:
        return _search(position, Budget(seconds))
    except HangmindError:  # the words are past the solver's limits
        return ForcedWins()


def _search(position: Position, budget: Budget) -> ForcedWins:
    forced, complete = None, True
    slips: dict[int, tuple[str, ...]] = {}
    # The last positions are the smallest, so they are judged even if time runs out.
    for before, turn, _ in reversed(list(turn_by_turn(position))):
        forced = is_forced_win(before.candidates, before.lives, budget)
        safe = _keeps_win(before, turn.guess, budget) if forced else True
        if forced is None or safe is None:
            complete = False
        if safe is False:
            keepers = tuple(c for c in before.coverage() if _keeps_win(before, c, budget))
            if keepers:
                slips[len(before.turns) + 1] = keepers
            else:
                complete = False
    return ForcedWins(forced, slips, complete)


def _keeps_win(position: Position, guess: str, budget: Budget) -> bool | None:
    """Given a forced win, only a miss can spoil it: a hit leaves fewer words and every life."""
    words = position.candidates
    missed = words.family(guess, ()) if len(guess) == 1 else words.without(guess)
    return is_forced_win(missed, position.lives - 1, budget)


_SECONDS = 4.0
_FAMILIES = 5
_SAMPLES = 3


class Reason(StrEnum):
    """Why a guess was answered as it was."""

    DODGED_LETTER = auto()
    """An executioner with no word answered no, when it could have answered yes."""
    DODGED_WORD = auto()
    ABSENT = auto()
    """No word that still fitted held the letter."""
    CORNERED = auto()
    """Every word held the letter, and the executioner chose where."""
    CONCEDED = auto()
    """The executioner could have answered no, and preferred a yes."""


@dataclass(frozen=True)
class Step(Division):
    """A turn, and how it divided the words. Each field is a key of the HTTP API."""

    number: int
    """Counted from 1."""
    guess: str
    """The letter or word, in capitals."""
    hit: bool
    """Was the answer yes?"""
    pattern: str
    """The board after the answer."""
    lives: int
    """The lives left after the answer. 0 while a lost game is played on."""
    words_before: int
    """How many listed words fitted before the guess."""
    words_after: int
    """How many fitted after the answer. 0 if the secret is not listed and none was left."""
    reason: Reason | None
    """Why it was answered so, where there is anything to say."""
    dodged: bool
    """Did an opponent with no word answer no, when it could have answered yes?"""
    keepers: tuple[str, ...]
    """If this guess is proven to have put a forced win at risk, those that were safe."""


@dataclass(frozen=True)
class Reveal:
    spellings: tuple[str, ...]
    """The secret, if it was named. A word kept in mind may have several."""
    won: bool
    starting_lives: int
    dodges: bool
    """Is the executioner known to have had no word?"""
    kept_word: bool
    """Is it known to have had one? Of a person or a student's module, neither is known."""
    steps: tuple[Step, ...]
    forced_wins: ForcedWins
    lost_at: int | None
    """In a game that was played on, the number of the guess that lost it."""


def reveal_of(game: Round, seconds: float = _SECONDS) -> Reveal:
    """Look back on a settled game.

    The search for forced wins takes up to `seconds`, and says only what it proves. With 0 it is
    left out, and the rest is ready at once.
    """
    if not game.recorded.is_over or game.awaits_verdict:
        raise HangmindError("The reveal comes when the game is over.")
    position = game.last_ending
    forced_wins = find_forced_wins(game.recorded, seconds)
    return Reveal(
        game.spellings,
        won=game.recorded.outcome is Outcome.WON,
        starting_lives=game.recorded.starting_lives,
        dodges=game.dodges,
        kept_word=game.setup.secret is not None,
        steps=tuple(
            _step(before, turn, game, forced_wins) for before, turn, _ in turn_by_turn(position)
        ),
        forced_wins=forced_wins,
        lost_at=len(game.lost.turns) if game.lost else None,
    )


def _step(before: Position, turn: Turn, game: Round, forced_wins: ForcedWins) -> Step:
    upper, number = before.vocabulary.alphabet.upper, len(before.turns) + 1
    reason, counted = _reason(before, turn, game.dodges), game.recorded.turns
    return Step(
        **vars(divide(before, turn, most=_FAMILIES, words=_SAMPLES)),
        number=number,
        guess=upper(turn.guess),
        hit=turn.hit,
        pattern=turn.pattern,
        lives=counted[number - 1].lives if number <= len(counted) else 0,
        words_before=len(before.candidates),
        words_after=turn.candidates,
        reason=reason,
        dodged=reason in (Reason.DODGED_LETTER, Reason.DODGED_WORD),
        keepers=tuple(map(upper, forced_wins.slips.get(number, ()))),
    )


def _reason(before: Position, turn: Turn, dodges: bool) -> Reason | None:
    words = len(before.candidates)
    had_choice = dodges and turn.candidates < words
    if len(turn.guess) > 1:
        return Reason.DODGED_WORD if had_choice and not turn.hit else None
    holders = before.coverage().get(turn.guess, 0)
    if words and not holders:
        return Reason.ABSENT
    if not had_choice:
        return None
    if not turn.hit:
        return Reason.DODGED_LETTER
    return Reason.CORNERED if holders == words else Reason.CONCEDED
