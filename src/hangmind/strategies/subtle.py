"""The cheat of a mystery, which tries to pass for an executioner with a hard word."""

from random import Random

from hangmind.game.candidates import Candidates
from hangmind.game.patterns import Places
from hangmind.game.position import Position
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies.base import Executioner

_POWER = 1.5
"""A family is drawn by its size to this power. With 1 it would play just like a kept word."""
_LAST_LIVES = 3
"""If it has not dodged by the time that so few lives are left, it takes the next chance."""


class SubtleExecutioner(Executioner):
    """Draws a family at random, favouring the large ones, and makes sure to dodge at least once."""

    def __init__(self, vocabulary: Vocabulary, rng: Random) -> None:
        super().__init__(vocabulary, rng)
        self._seed = rng.random()

    def answer(self, position: Position, letter: str) -> Places:
        families = position.candidates.split(letter)
        if not has_dodged(position):
            if () in families and position.lives <= _LAST_LIVES:
                return ()
            families = _that_allow_a_dodge(families) or families
        # Seeded by the turn, so that a resumed game answers as an unbroken one would.
        rng = Random(f"{self._seed}:{len(position.turns)}")
        answers = sorted(families)
        return rng.choices(answers, [len(families[places]) ** _POWER for places in answers])[0]


def _that_allow_a_dodge(families: dict[Places, Candidates]) -> dict[Places, Candidates]:
    """The families that are a dodge now, or that leave one for later."""
    allowed = {}
    for places, words in families.items():
        dodges_now = not places and len(families) > 1
        if dodges_now or can_dodge(words):
            allowed[places] = words
    return allowed


def has_dodged(position: Position) -> bool:
    """Has it said no to a guess that some candidate would have made a hit?"""
    words = len(position.vocabulary.candidates(position.opening))
    for turn in position.turns:
        if not turn.hit and turn.candidates < words:
            return True
        words = turn.candidates
    return False


def can_dodge(words: Candidates) -> bool:
    """However well these words are played, will there be a guess that can be dodged?"""
    if len(words) == 1:
        return False
    for letter, count in words.coverage(set(next(iter(words)))).items():
        # A letter that is in every word costs nothing, so a flawless player takes it.
        if count == len(words) and len(families := words.split(letter)) > 1:
            return any(map(can_dodge, families.values()))
    return True
