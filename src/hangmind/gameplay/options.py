"""What a person asks for by flags, a menu or a request, and what is settled from that."""

import re
from dataclasses import dataclass, replace
from datetime import date

from hangmind.game.alphabet import BLANK
from hangmind.game.errors import HangmindError
from hangmind.game.text import tr
from hangmind.game.ties import TieRule
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.levels import EVIL, Level
from hangmind.strategies.base import Executioner
from hangmind.strategies.match import generator
from hangmind.strategies.registry import EXECUTIONERS, HUMAN, Traits
from hangmind.strategies.simple import SimpleExecutioner


@dataclass(frozen=True)
class GameOptions:
    """The level decides whatever is left open."""

    level: Level = EVIL
    executioner: str | None = None
    player: str = HUMAN
    length: int | None = None
    lives: int | str | None = None
    seed: str | None = None
    secret: str | None = None
    clue: str | None = None
    shape: str | None = None
    """The blanks of a word or phrase kept in mind, where `length` does not say enough."""
    tie_break: TieRule = TieRule.FEWEST
    mercy: int | None = None
    practice: bool = False
    day: date | None = None
    """Play the daily word of this date."""

    def at(self, level: Level) -> "GameOptions":
        """These choices, as far as they apply to a game at `level`."""
        if level.daily:
            return GameOptions(level, seed=self.seed, day=self.day or date.today())
        return replace(
            self,
            level=level,
            executioner=HUMAN if level.in_mind else self.executioner,
            player=level.player if self.player == HUMAN else self.player,
        )

    @property
    def lacks_shape(self) -> bool:
        """Is the word a person's, with nothing said about it yet?"""
        said = self.secret, self.length, self.shape
        return self.executioner == HUMAN and all(each is None for each in said)

    @property
    def can_repeat(self) -> bool:
        """Would dealing it again bring another word?"""
        return self.secret is None and self.day is None


@dataclass(frozen=True)
class Setup:
    level: str
    executioner: str
    player: str
    seed: str
    length: int | None = None
    """As it was asked for."""
    secret: str | None = None
    clue: str | None = None
    tie_break: str = TieRule.FEWEST.value
    mercy: int | None = None
    practice: bool = False
    day: str | None = None
    """The date of a daily puzzle."""

    @property
    def in_mind(self) -> bool:
        """Does a person answer, for a word that the program never sees?"""
        return self.executioner == HUMAN and self.secret is None

    @property
    def is_outside_executioner(self) -> bool:
        """Is it a module or a plug-in, which comes back only if it is started as before?"""
        return self.executioner != HUMAN and self.executioner not in EXECUTIONERS.built_in

    @property
    def traits(self) -> Traits:
        """Those of the executioner."""
        return EXECUTIONERS.traits(self.executioner)

    def make_executioner(self, vocabulary: Vocabulary, seconds: float | None) -> Executioner:
        """The executioner, with `seconds` to think about each move if it is one that searches."""
        rng = generator(self.seed, "executioner")
        if self.secret is not None:
            return SimpleExecutioner(vocabulary, rng, self.secret)
        factory = EXECUTIONERS.find(
            self.executioner, tie_break=TieRule(self.tie_break), mercy=self.mercy, seconds=seconds
        )
        return factory(vocabulary, rng)


def read_shape(typed: str) -> str:
    """`5` is a word of five letters, `3 5` a phrase, `2-2` a word with a hyphen."""
    text = " ".join(typed.replace(",", " ").split())
    if not re.fullmatch(r"[1-9][0-9]?([ '-][1-9][0-9]?)*", text):
        raise HangmindError(tr("Give the number of letters, such as 5, or 3 5 for two words."))
    return re.sub(r"[0-9]+", lambda number: BLANK * int(number[0]), text)
