"""One game as people play it: the match, with its hints, undos and verdict."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

from hangmind.game.errors import HangmindError, IllegalGuess
from hangmind.game.patterns import Places
from hangmind.game.position import MOST_LIVES, Outcome, Position
from hangmind.game.text import tr
from hangmind.gameplay.hints import CLUE, LETTER, WORDS, Hint, clue_hint, standing
from hangmind.gameplay.levels import ALL_LEVELS, Level
from hangmind.gameplay.naming import found_word, possible_spellings, word_to_name
from hangmind.gameplay.options import Setup
from hangmind.solver import Bounds, worst_case
from hangmind.strategies.base import Executioner, Player
from hangmind.strategies.likely import believe
from hangmind.strategies.match import Match, generator
from hangmind.strategies.registry import HUMAN, PLAYERS, Traits
from hangmind.strategies.subtle import has_dodged
from hangmind.strategies.unlisted import goes_by_spelling


@dataclass(eq=False)
class Round:
    """A face drives this, and shows its `Board`. A move that raises changes nothing."""

    setup: Setup
    position: Position
    executioner: Executioner | None
    """None while a person answers."""
    seconds: float | None = None
    """The time that any one search may take."""
    hints: list[Hint] = field(default_factory=list)
    assisted: bool = False
    verdict: bool | None = None
    """In a mystery: did the player say that it cheated?"""
    proven: bool = True
    """False once an executioner that searches lacks a proof of an answer, or of its fair lives."""
    lost: Position | None = None
    """The position in which it was lost, once it is being played on beyond that."""
    gave_up: bool = False
    """Has the player turned down playing on, and so been shown the word?"""
    par: Bounds | None = None
    """The misses that perfect play needs on this board, once they are asked for."""
    masked_clue: str | None = None
    """The clue as a challenge's maker has masked it."""
    out_of_time: bool = False
    _proposal: tuple[Position, str] | None = field(default=None, init=False)

    @property
    def level(self) -> Level:
        return ALL_LEVELS[self.setup.level]

    @property
    def recorded(self) -> Position:
        """The game as it counts: playing on after a loss changes no result."""
        return self.lost or self.position

    @property
    def last_ending(self) -> Position:
        """What the reveal shows: all of a game that was played on, once that too has ended."""
        return self.position if self.position.is_over else self.recorded

    @property
    def spellings(self) -> tuple[str, ...]:
        """The word of the last ending, if one was named. A word kept in mind may have several."""
        ending = self.last_ending
        if ending.secret is None:
            return ()
        is_found = self.setup.in_mind and ending.outcome is Outcome.WON
        return possible_spellings(ending) if is_found else (ending.secret,)

    @property
    def awaits_verdict(self) -> bool:
        return self.level.mystery and self.position.is_over and self.verdict is None

    @property
    def is_settled(self) -> bool:
        """Is it over, with nothing left to hide?"""
        return self.position.is_over and not self.awaits_verdict

    @property
    def dodges(self) -> bool:
        """Is the executioner known to have no word?"""
        return self.setup.secret is None and self.setup.traits.dodges

    @property
    def cheated(self) -> bool:
        """In a mystery, a cheat that never got to dodge has played just as a kept word would."""
        return self.dodges and (not self.level.mystery or has_dodged(self.position))

    @property
    def is_scored(self) -> bool:
        """Does a person play against an open cheat, so that their misses can be set against par?"""
        return self.dodges and self.setup.player == HUMAN and not self.level.mystery

    @property
    def can_play_on(self) -> bool:
        is_lost = self.position.outcome is Outcome.LOST
        return self.is_scored and is_lost and len(self.position.candidates) > 1 and not self.gave_up

    @property
    def awaits_par(self) -> bool:
        return self.is_scored and self.position.is_over and self.par is None

    @property
    def goes_by_spelling(self) -> bool:
        """Is the guesser a computer that has no listed word left to go by?"""
        traits, position = PLAYERS.traits(self.setup.player), self.position
        if traits.weighs_words:
            return not position.is_over and believe(position, listed=False).by_spelling
        return traits.relies_on_list and goes_by_spelling(position)

    @cached_property
    def _player(self) -> Player:
        rng = generator(self.setup.seed, "player")
        return PLAYERS.find(self.setup.player, seconds=self.seconds)(self.position.vocabulary, rng)

    @property
    def is_practice(self) -> bool:
        return self.setup.practice and "practice" in self.level.settings

    @property
    def can_undo(self) -> bool:
        allowed = self.setup.in_mind or self.is_practice
        return allowed and bool(self.position.turns) and self.lost is None

    @property
    def known_secret(self) -> str | None:
        """The word, if the player knows that one is fixed: clues and accents may draw on it."""
        return None if self.level.mystery else self.setup.secret

    def guess(self, guess: str) -> None:
        """Put a letter or a whole word to the executioner."""
        if self.executioner is None:
            raise IllegalGuess("In this game a person answers.")
        self.position = Match(self.executioner, self.position).guess(guess)
        if not is_proven(self.executioner):
            self.proven = False
        # A mystery's cheat keeps its own draw, or what it names would tell it from a kept word.
        if self.dodges and self.position.is_over and not self.level.mystery:
            self.position = self.position.named(word_to_name(self.position, guess))

    def proposal(self) -> str:
        """The computer player's guess for the position as it stands."""
        position = self.position
        if self._proposal is None or self._proposal[0] is not position:
            self._proposal = position, position.read(self._player.guess(position))
        return self._proposal[1]

    def answer(self, guess: str, places: Places) -> None:
        """Say where a guess stands in the word kept in mind. Any place makes a whole word right."""
        if not self.setup.in_mind:
            raise IllegalGuess("In this game the computer answers.")
        position = self.position.after(self.position.read(guess), places)
        if position.outcome is Outcome.WON:
            position = position.named(found_word(position))
        self.position = position

    def name(self, secret: str) -> None:
        """Own up to the word that was kept in mind."""
        if not self.position.is_over or self.position.secret is not None:
            raise IllegalGuess("There is no word to name now.")
        self.position = self.position.named(" ".join(secret.split()))

    def hint(self) -> Hint:
        """The next step of help; the last one again, once all are taken."""
        if self.position.is_over or self.setup.in_mind:
            raise HangmindError(tr("There is nothing to hint at."))
        taken = {hint.kind for hint in standing(self.hints, self.position)}
        if hint := next(self._hints(taken), None):
            self.hints.append(hint)
        self.assisted = True
        return standing(self.hints, self.position)[-1]

    def clue(self) -> Hint | None:
        """The clue that may be given now, if there is one."""
        if self.masked_clue:
            return Hint(len(self.position.turns), CLUE, self.masked_clue)
        return clue_hint(self.position, self.known_secret, self.setup.clue)

    def _hints(self, taken: set[str]) -> Iterator[Hint]:
        """The steps of help that are not yet `taken`, gentlest first."""
        position, turn = self.position, len(self.position.turns)
        if CLUE not in taken and (clue := self.clue()):
            yield clue
        if WORDS not in taken and position.candidates:
            yield Hint(turn, WORDS, len(position.candidates))
        if LETTER not in taken:
            yield Hint(turn, LETTER, position.vocabulary.alphabet.upper(self._best_letter()))

    def _best_letter(self) -> str:
        """The adviser's guess; for a word known to be fixed, its first guess that is in it."""
        # In a mystery the advice must not depend on which executioner was drawn.
        traits = Traits() if self.level.mystery else self.setup.traits
        position, vocabulary = self.position, self.position.vocabulary
        make_adviser = PLAYERS.find(traits.adviser, seconds=self.seconds, listed=self.level.curated)
        adviser = make_adviser(vocabulary, Random(0))
        letter, secret = adviser.guess(position), self.known_secret
        while secret is not None and letter not in vocabulary.alphabet.keys(secret):
            position = replace(position, lives=MOST_LIVES).after_letter(letter, ())
            letter = adviser.guess(position)
        return letter

    def run_out_of_time(self) -> None:
        """Lose a game on a fixed word, as it stands."""
        self.position = replace(self.position, lives=0, secret=self.setup.secret)
        self.out_of_time = True

    def play_on(self) -> None:
        """Go on after a loss, with no limit on misses, until the cheat is cornered."""
        if not self.can_play_on:
            raise HangmindError(
                "Only a lost game against a cheat with words left can be played on."
            )
        self.lost = lost = self.position
        self.position = replace(lost, starting_lives=MOST_LIVES).rewound(len(lost.turns))

    def give_up(self) -> None:
        """Leave a loss as it is, and be shown the word."""
        if not self.can_play_on:
            raise HangmindError("Only a game that could be played on can be given up.")
        self.gave_up = True

    def find_par(self) -> None:
        if not (self.is_scored and self.position.is_over):
            raise HangmindError("Par comes at the end of a game against a cheat.")
        words = self.position.vocabulary.candidates(self.position.opening)
        self.par = self.par or worst_case(words, self.seconds)

    def undo(self) -> None:
        if not self.position.turns:
            raise HangmindError(tr("There is nothing to undo yet."))
        if not self.can_undo:
            if self.lost is not None:
                raise HangmindError(tr("There is no undo once a game is played on."))
            if self.level.mystery:
                raise HangmindError(tr("There is no undo in a mystery."))
            raise HangmindError(tr("There is no undo in a game that is not for practice."))
        turns = len(self.position.turns) - 1
        self.position, self.gave_up = self.position.rewound(turns), False
        fixed = self.setup.secret is not None
        self.hints = [h for h in self.hints if h.turn <= turns or (fixed and h.kind == CLUE)]
        if not self.setup.in_mind:
            self.assisted = True

    def give_verdict(self, *, cheated: bool) -> None:
        if not self.awaits_verdict:
            raise HangmindError("There is no verdict to give.")
        self.verdict = cheated


def is_proven(executioner: Executioner | None) -> bool:
    """Has it proven every choice so far? Only one that searches can fail to."""
    return getattr(executioner, "proven", True)
