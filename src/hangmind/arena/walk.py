"""Plays a deterministic player against many words at once, by walking its decision tree.

Words that have drawn the same answers share a position, so each guess is asked for only once.
"""

from dataclasses import replace
from typing import NamedTuple

from hangmind.arena.ground import Ground, misses_of, played_on
from hangmind.arena.results import PLAYER, Result
from hangmind.game.alphabet import BLANK
from hangmind.game.candidates import Candidates
from hangmind.game.patterns import Places, places_of
from hangmind.game.position import Position
from hangmind.match import generator
from hangmind.strategies.base import Player
from hangmind.strategies.unlisted import ListPlayer

# Every operation on a set takes time by the size of its shelf; a new shelf, by the size of the set.
_WORTH_A_SHELF = 24
_SMALL_SHELF = 2000


class Branch(NamedTuple):
    """Some secrets, and the moves that they have in common."""

    player: str
    opening: str
    moves: tuple[tuple[str, Places], ...]
    secrets: tuple[str, ...]
    largest: int
    """With more secrets than this, it is only split, so that several workers can share it."""


def walk(ground: Ground, branch: Branch) -> tuple[list[Result], list[Branch]]:
    """The results for a branch's secrets, as keys, or else the branches that it splits into."""
    entrant = ground.entrants[PLAYER, branch.player]
    player = ground.factory(entrant)(ground.vocabulary, generator(ground.rules.seed, "player"))
    spells_out = entrant.is_built_in and isinstance(player, ListPlayer)
    position = Position.start(ground.vocabulary, branch.opening, ground.rules.lives)
    for guess, places in branch.moves:
        position = played_on(position.after(guess, places))

    results, length = [], len(branch.opening)
    stack = [(position, _beside(position.candidates, branch.secrets))]
    while stack:
        position, secrets = stack.pop()
        if position.is_over:
            misses, solved = misses_of(position), BLANK not in position.pattern
            results += [Result(word, length, misses, solved) for word in secrets]
        elif spells_out and len(secrets) == 1 and secrets == position.candidates:
            results.append(Result(next(iter(secrets)), length, misses_of(position), True))
        elif len(secrets) > branch.largest:
            return results, [_narrowed(branch, *fork) for fork in _forks(player, position, secrets)]
        else:
            stack += _forks(player, *_reshelved(position, secrets))
    return results, []


def _beside(candidates: Candidates, secrets: tuple[str, ...]) -> Candidates:
    """The secrets as a set: on the candidates' shelf if they are all there, else on their own."""
    shelf, wanted = candidates.shelf, set(secrets)
    digits = "".join("01"[word in wanted] for word in reversed(shelf.words))
    listed = Candidates(shelf, int(digits or "0", 2))
    return listed if len(listed) == len(wanted) else Candidates.of(shelf.shape, secrets)


def _reshelved(position: Position, secrets: Candidates) -> tuple[Position, Candidates]:
    candidates = position.candidates
    size = len(candidates.shelf.words)
    if size < _SMALL_SHELF or len(candidates) * _WORTH_A_SHELF > size:
        return position, secrets
    fewer = Candidates.of(position.opening, candidates)
    return replace(position, candidates=fewer), _beside(fewer, tuple(secrets))


def _forks(
    player: Player, position: Position, secrets: Candidates
) -> list[tuple[Position, Candidates]]:
    """Each position that the player's next guess can lead to, with the secrets that lead there."""
    guess = position.read(player.guess(position))
    if len(guess) == 1:
        families = secrets.split(guess)
    else:
        blanks = places_of(BLANK, position.pattern)
        families = {blanks: secrets.only(guess), (): secrets.without(guess)}
    return [
        (played_on(position.after(guess, places)), family)
        for places, family in families.items()
        if family
    ]


def _narrowed(branch: Branch, position: Position, secrets: Candidates) -> Branch:
    moves = tuple((turn.guess, turn.places) for turn in position.turns)
    return branch._replace(moves=moves, secrets=tuple(secrets))
