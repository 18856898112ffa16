"""Exported strategies: trees in version 1, and in version 2 also the guesser's mixes.

A tree is a word, once no other is left, or `{"guess": letter, "next": {pattern: tree}}` with a
branch for each pattern that the guess can leave. A branch on which the lives run out is left off.

A mix is a list of positions, with the opening first. A position is a list of moves
`{"guess": letter, "odds": probability, "next": {pattern: number of a position}}`, where a
pattern shows that letter alone. There is no branch where the game is lost, or where no more words
are left than lives, since any letter of theirs then wins.
"""

from collections.abc import Iterable
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from hangmind.game.candidates import Candidates
from hangmind.game.errors import RecordError
from hangmind.game.patterns import filled
from hangmind.game.record import check_version
from hangmind.solver.budget import Budget
from hangmind.solver.proofs import Proof, Total
from hangmind.solver.search import EXACT, INFINITE, SUMMING, Searcher
from hangmind.storage import read_json

Mix = dict[str, dict[str, float]]
"""By the name of a position, each letter's odds. One that it lacks can surely be won."""

Positions = list[list[dict[str, Any]]]

Tree = str | dict[str, Any]

_FORMAT = "hangmind-strategy"
_TREES_VERSION, _MIXES_VERSION = 1, 2


class Exported(NamedTuple):
    """A file has one or the other for each shape."""

    trees: dict[str, Tree]
    mixes: dict[str, Positions]


def tree_document(goal: str, lives: int | None, proofs: Iterable[Proof]) -> dict[str, object]:
    trees = {proof.candidates.word_index.shape: _whole_tree(proof) for proof in proofs}
    return _document(_TREES_VERSION, goal, lives) | {"trees": trees}


def mix_document(goal: str, lives: int | None, mixes: dict[str, Positions]) -> dict[str, object]:
    return _document(_MIXES_VERSION, goal, lives) | {"trees": {}, "mixes": mixes}


def _document(version: int, goal: str, lives: int | None) -> dict[str, object]:
    return {"format": _FORMAT, "version": version, "goal": goal, "lives": lives}


def _whole_tree(proof: Proof) -> Tree:
    """The strategy that achieves `proof.upper`."""
    # A worst case is met by any letter that loses no word; a total needs the best everywhere.
    spare, cutoff = (proof.spare, INFINITE - 1) if isinstance(proof, Total) else (proof.upper, 1)

    def grow(words: Candidates, pattern: str, spare: int, letter: str | None = None) -> Tree:
        if len(words) == 1:
            return next(iter(words))
        if not letter:
            letter = _best_letter(proof.searcher.narrowed(words), spare, cutoff, proof.breadth)
        branches = {}
        for places, family in sorted(words.split(letter).items()):
            left = spare if places or spare == SUMMING else spare - 1
            if left >= 0:
                shown = filled(pattern, letter, places)
                branches[shown] = grow(family, shown, left)
        return {"guess": letter, "next": branches}

    return grow(proof.candidates, proof.candidates.word_index.shape, spare, proof.letter)


def position_name(words: Candidates, spare: int) -> str:
    bits = words.bits.to_bytes(len(words.word_index.words) // 8 + 1, "little")
    return blake2b(bits + bytes([spare]), digest_size=12).hexdigest()


def written_out(mix: Mix, words: Candidates, spare: int, searcher: Searcher) -> Positions:
    """The mix as a file has it, with a strategy for each position that can surely be won."""
    shape = words.word_index.shape
    # A sure win is played out as one, even through a position that the mix plays otherwise.
    waiting = [(words, spare, mix.get(position_name(words, spare)))] if len(words) > 1 else []
    numbers: dict[tuple[Candidates, int, bool], int] = {}
    positions: Positions = []
    for words, spare, odds in waiting:
        letters = odds or {_best_letter(searcher.narrowed(words), spare, 1): 1}
        positions.append([{"guess": c, "odds": letters[c], "next": {}} for c in letters])
        for move in positions[-1]:
            for places, family in sorted(words.split(move["guess"]).items()):
                left = spare if places else spare - 1
                if left >= 0 and len(family) > left + 1:
                    later = mix.get(position_name(family, left)) if odds else None
                    number = numbers.setdefault((family, left, not later), len(waiting))
                    if number == len(waiting):
                        waiting.append((family, left, later))
                    move["next"][filled(shape, move["guess"], places)] = number
    return positions


def _best_letter(searcher: Searcher, spare: int, cutoff: int, breadth: int = EXACT) -> str:
    letter = searcher.ask(spare, cutoff, Budget(), breadth).letter
    assert letter, "a strategy that was found once is found again"
    return letter


def read_exported(path: Path) -> Exported:
    document = read_json(path)
    try:
        fields = check_version(document, _FORMAT, _MIXES_VERSION)
        trees, mixes = fields.get("trees"), fields.get("mixes", {})
        if not isinstance(trees, dict) or not _are_trees(trees.values()):
            raise RecordError("its trees are damaged")
        if not isinstance(mixes, dict) or not all(map(_are_positions, mixes.values())):
            raise RecordError("its mixes are damaged")
    except RecordError as error:
        raise RecordError(f"Cannot play {path}: {error}.") from error
    return Exported(trees, mixes)


def _are_trees(roots: Iterable[object]) -> bool:
    unseen = list(roots)
    while unseen:
        match unseen.pop():
            case str():
                pass
            case {"guess": str(letter), "next": dict(branches)} if len(letter) == 1:
                unseen.extend(branches.values())
            case _:
                return False
    return True


def _are_positions(positions: object) -> bool:
    return isinstance(positions, list) and all(
        isinstance(moves, list) and moves and all(_is_move(move, len(positions)) for move in moves)
        for moves in positions
    )


def _is_move(move: object, positions: int) -> bool:
    match move:
        case {"guess": str(letter), "odds": int(odds) | float(odds), "next": dict(branches)}:
            numbered = all(type(n) is int and 0 <= n < positions for n in branches.values())
            return len(letter) == 1 and 0 < odds <= 1 and numbered
    return False
