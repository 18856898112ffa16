"""A game under way: the position, and the executioner that answers for it."""

from copy import copy, deepcopy
from random import Random
from typing import Any

from hangmind.game.position import DEFAULT_LIVES, Position
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies.base import Executioner, ExecutionerFactory, Player, PlayerFactory

Seed = int | str | None


def generator(seed: Seed, purpose: str) -> Random:
    """A generator of its own for each purpose, so that no draw disturbs another."""
    return Random(None if seed is None else f"{seed}:{purpose}")


class Match:
    """Carries guesses to the executioner, and its answers to the referee."""

    def __init__(self, executioner: Executioner, position: Position) -> None:
        self.executioner = executioner
        self.position = position

    def __deepcopy__(self, memo: dict[int, Any]) -> "Match":
        # Left to itself, `deepcopy` would visit each of the generator's 625 numbers.
        if isinstance(rng := getattr(self.executioner, "rng", None), Random):
            memo.setdefault(id(rng), copy(rng))
        return Match(deepcopy(self.executioner, memo), self.position)

    @classmethod
    def open(
        cls,
        vocabulary: Vocabulary,
        executioner: ExecutionerFactory,
        *,
        lives: int = DEFAULT_LIVES,
        length: int | None = None,
        seed: Seed = None,
    ) -> "Match":
        made = executioner(vocabulary, generator(seed, "executioner"))
        return cls(made, Position.start(vocabulary, made.open(length), lives))

    def guess(self, typed: str) -> Position:
        """Play a letter or a whole word. If either side's move is refused, nothing changes."""
        before = self.position
        guess = before.read(typed)
        if len(guess) == 1:
            after = before.after_letter(guess, self.executioner.answer(before, guess))
        else:
            after = before.after_word(guess, self.executioner.judge(before, guess))
        return self.advance(after)

    def advance(self, after: Position) -> Position:
        """Go on to `after`. If that ends the game, the executioner names its word."""
        if after.is_over and (secret := self.executioner.reveal(after)) is not None:
            after = after.named(secret)
        self.position = after
        return after

    def new_player(self, player: PlayerFactory, seed: Seed = None) -> Player:
        """A fresh player for this match."""
        return player(self.position.vocabulary, generator(seed, "player"))

    def play_out(self, player: Player) -> Position:
        while not self.position.is_over:
            self.guess(player.guess(self.position))
        return self.position
