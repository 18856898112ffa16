"""The honest game on a graph of positions, as a linear program.

The graph holds the positions and moves that the guesser's mix may use, and grows as replies are
found. The program's variables are flows: how often each move is made, given that the word fits the
position. The flow out of a position equals the flow into it, and the largest flow into the loss of
any one word is to be least. The dual solution is the executioner's mix.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hangmind.game.candidates import Candidates
from hangmind.game.errors import HangmindError
from hangmind.solver.budget import Budget, OutOfBudget
from hangmind.solver.export import Mix, position_name
from hangmind.solver.index import flags_of
from hangmind.solver.layout import SearchRecord
from hangmind.solver.loading import run_kernel

_Key = tuple[int, int]
"""The bitset of a position's candidates, and its spare misses."""

Floats = NDArray[np.float64]

_OFTEN = 1e-2
"""A position counts as often reached if more flow than this passes through it."""
_HARDLY = 1e-4
"""A move with no more flow than this is idle."""
_NEGLIGIBLE = 1e-7
"""A move with no more than this share of the flow is left out of the strategy."""

_IDLE_ROUNDS = 4
_CALL_MOVES = 1_000_000
"""The kernel updates so many moves in a few hundredths of a second, and then the clock is read."""


@dataclass(eq=False, slots=True)
class Move:
    letter: str
    children: list["Node"]
    """The families in which a word may still be lost."""
    lost: bytes
    """The numbers of the words on which it takes the last life, in 32 bits each."""
    odds: float = 0.0
    regret: float = 0.0
    idle: int = 0
    """For how many rounds it has hardly been played."""


@dataclass(eq=False, slots=True)
class Node:
    words: Candidates
    spare: int
    moves: dict[str, Move] = field(default_factory=dict)
    number: int = 0
    """Its place in the latest list of `Graph.nodes`."""

    @property
    def name(self) -> str:
        return position_name(self.words, self.spare)


def _families(words: Candidates, spare: int, letter: str) -> Iterator[tuple[Candidates, int]]:
    """What a guess can lead to, with the misses then to spare: -1 if the game is lost."""
    for places, family in words.split(letter).items():
        yield family, spare if places else spare - 1


class Graph:
    """A position that can surely be won has no node. Every node has at least one move."""

    def __init__(self, words: Candidates, spare: int) -> None:
        self.root = Node(words, spare)
        self._nodes: dict[_Key, Node] = {(words.bits, spare): self.root}
        self._safe: set[_Key] = set()

    def graft(self, starts: Iterable[Node], choose: Callable[[Node], Iterable[str]]) -> None:
        """From each of `starts` on, add the moves that `choose` names for each position.

        If it names none for a new position, that one can surely be won. If it names none for a
        known one, nothing changes from there on. If it raises, no move is left half made.
        """
        seen: set[Node] = set()

        def visit(node: Node) -> None:
            seen.add(node)
            for letter in choose(node):
                move = node.moves.get(letter) or self._move(node, letter, visit)
                for child in move.children:
                    if child not in seen:
                        visit(child)
                node.moves[letter] = move

        for node in starts:
            if node not in seen:
                visit(node)

    def _move(self, node: Node, letter: str, visit: Callable[[Node], None]) -> Move:
        move = Move(letter, [], b"", odds=float(not node.moves))
        for family, spare in _families(node.words, node.spare, letter):
            key = family.bits, spare
            if spare < 0:
                move.lost = flags_of(family).nonzero()[0].astype(np.int32).tobytes()
            elif key in self._nodes:
                move.children.append(self._nodes[key])
            elif len(family) > spare + 1 and key not in self._safe:
                visit(child := Node(family, spare))
                if child.moves:
                    self._nodes[key] = child
                    move.children.append(child)
                else:
                    self._safe.add(key)
        return move

    def nodes(self) -> list[Node]:
        """The nodes that moves lead to, each before its children. The others are forgotten."""
        found, seen = [self.root], {self.root}
        for node in found:
            for move in node.moves.values():
                for child in move.children:
                    if child not in seen:
                        seen.add(child)
                        found.append(child)
        if len(found) < len(self._nodes):
            self._nodes = {key: node for key, node in self._nodes.items() if node in seen}
        found.sort(key=lambda node: -len(node.words))
        for number, node in enumerate(found):
            node.number = number
        return found


class Mixes(NamedTuple):
    odds: Floats
    """For each move, its probability in its position."""
    picks: Floats
    """For each word, its probability."""


def _starts(sizes: Iterable[int]) -> NDArray[np.int32]:
    return np.cumsum([0, *sizes], dtype=np.int32)


def _owners(starts: NDArray[np.int32]) -> NDArray[np.intp]:
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


class LinearProgram:
    """The graph as it is now, in arrays."""

    def __init__(self, graph: Graph) -> None:
        self.nodes = graph.nodes()
        self.moves = [move for node in self.nodes for move in node.moves.values()]
        self._words = len(graph.root.words.word_index.words)
        # Where each node's moves start, and each move's children and lost words.
        self._moves = _starts([len(node.moves) for node in self.nodes])
        self._branches = _starts([len(move.children) for move in self.moves])
        self._losses = _starts([len(move.lost) // 4 for move in self.moves])
        self._children = np.array([c.number for m in self.moves for c in m.children], np.int32)
        self._lost = np.frombuffer(b"".join([move.lost for move in self.moves]), np.int32)
        self.structure = self._moves, self._branches, self._children, self._losses, self._lost
        self.node_of_move = _owners(self._moves)
        self._move_of_branch, self._move_of_loss = _owners(self._branches), _owners(self._losses)

    def flows(self, odds: Floats) -> Floats:
        """How often each move is made. Each pass carries the flow one guess further."""
        flows = np.zeros(len(self.moves))
        while True:
            reach = _sums(self._children, flows[self._move_of_branch], len(self.nodes))
            reach[0] = 1
            flows, before = reach[self.node_of_move] * odds, flows
            if np.array_equal(flows, before):
                return flows

    def most_risk(self, flows: Floats) -> float:
        """A number that is surely at least the chance of losing the worst word.

        The flows are sums and products of positive numbers. Each step errs by a factor of at most
        1 + 2**-53, and so do the odds, and no result comes of more steps than are counted here.
        """
        steps = 4 * len(self.moves) + len(self._children)
        risks = _sums(self._lost, flows[self._move_of_loss], self._words)
        return float(risks.max()) * (1 + (steps + 8) * 2.0**-52)

    def costs(self, weights: Floats) -> tuple[Floats, Floats]:
        """The least weight that these moves lose, from each node and after each move."""
        at_once = _sums(self._move_of_loss, weights[self._lost], len(self.moves))
        costs = at_once
        while True:
            least = np.minimum.reduceat(costs, self._moves[:-1])
            later = _sums(self._move_of_branch, least[self._children], len(self.moves))
            costs, before = at_once + later, costs
            if np.array_equal(costs, before):
                return least, costs

    def as_odds(self, flows: Floats) -> Floats:
        """Where no flow arrives, the first move is made."""
        amounts = np.maximum(flows, 0)
        amounts[self._moves[:-1]] += np.add.reduceat(amounts, self._moves[:-1]) == 0
        odds: Floats = amounts / np.add.reduceat(amounts, self._moves[:-1])[self.node_of_move]
        return odds

    def often_reached(self, flows: Floats) -> list[Node]:
        """The nodes below the root that much flow passes, smallest first."""
        often = np.bincount(self.node_of_move, flows) > _OFTEN
        return [self.nodes[number] for number in np.flatnonzero(often)[:0:-1]]

    def drop_idle_moves(self, flows: Floats, needed: NDArray[np.bool_]) -> None:
        """Keep the graph small: take out the moves that have long been idle, but for `needed`."""
        columns = (flows > _HARDLY).tolist(), needed.tolist(), self.node_of_move.tolist()
        for move, played, is_needed, owner in zip(self.moves, *columns, strict=True):
            move.idle = 0 if played else move.idle + 1
            if move.idle > _IDLE_ROUNDS and not is_needed and not move.odds:
                del self.nodes[owner].moves[move.letter]

    def mix(self, odds: Floats) -> Mix:
        """The moves that can be made with these odds."""
        mix: Mix = {}
        reached, made = {self.nodes[0]}, np.flatnonzero(odds)
        owners = self.node_of_move[made].tolist()
        for index, owner, chance in zip(made.tolist(), owners, odds[made].tolist(), strict=True):
            if (node := self.nodes[owner]) in reached:
                mix.setdefault(node.name, {})[self.moves[index].letter] = chance
                reached.update(self.moves[index].children)
        return mix

    def solve(self, budget: Budget) -> Mixes:
        """The best mixes, by HiGHS, to within its tolerances."""
        import highspy

        nodes, moves, words = len(self.nodes), len(self.moves), self._words
        # A row for each node and word. A column for each move, and a last one for the risk.
        entries: list[tuple[NDArray[np.integer], NDArray[np.integer], float]] = [
            (self.node_of_move, np.arange(moves), 1.0),
            (self._children, self._move_of_branch, -1.0),
            (nodes + self._lost, self._move_of_loss, 1.0),
            (nodes + np.arange(words), np.full(words, moves), -1.0),
        ]
        rows = np.concatenate([entry[0] for entry in entries])
        columns = np.concatenate([entry[1] for entry in entries])
        values = np.concatenate([np.full(len(entry[0]), entry[2]) for entry in entries])
        order = np.argsort(columns, kind="stable")
        inflow = np.r_[1.0, np.zeros(nodes - 1)]

        lp = highspy.HighsLp()
        lp.num_col_, lp.num_row_ = moves + 1, nodes + words
        lp.col_cost_ = np.r_[np.zeros(moves), 1.0]
        lp.col_lower_, lp.col_upper_ = np.zeros(moves + 1), np.full(moves + 1, np.inf)
        lp.row_lower_ = np.r_[inflow, np.full(words, -np.inf)]
        lp.row_upper_ = np.r_[inflow, np.zeros(words)]
        lp.a_matrix_.start_ = _starts(np.bincount(columns))
        lp.a_matrix_.index_, lp.a_matrix_.value_ = rows[order].astype(np.int32), values[order]

        highs = highspy.Highs()  # type: ignore[no-untyped-call]
        highs.setOptionValue("output_flag", False)
        highs.setOptionValue("solver", "ipm")

        def poll(event: Any) -> None:
            event.interrupt(budget.exhausted)

        highs.cbIpmInterrupt.subscribe(poll)
        highs.cbSimplexInterrupt.subscribe(poll)
        highs.passModel(lp)
        highs.run()
        if budget.exhausted:
            raise OutOfBudget
        if (status := highs.getModelStatus()) != highspy.HighsModelStatus.kOptimal:
            raise HangmindError(f"HiGHS could not solve the honest game: {status.name}.")
        solution = highs.getSolution()
        picks = np.maximum(-np.array(solution.row_dual[nodes:]), 0)
        return Mixes(self.as_odds(np.array(solution.col_value[:moves])), picks)


class Learner:
    """Comes near the best mixes by regret matching, far sooner than HiGHS on a large graph.

    It goes on from where it left off. The guesser's part of that state is in the moves.
    """

    def __init__(self, words: int) -> None:
        self._picks, self._regrets = np.full(words, 1 / words), np.zeros(words)

    def start_from(self, weights: Sequence[int]) -> None:
        self._picks = np.array(weights) / sum(weights)

    def learn(self, program: LinearProgram, steps: int, budget: Budget) -> Mixes:
        moves, picks = program.moves, self._picks
        odds = program.as_odds(np.array([move.odds for move in moves]))
        regrets = np.array([move.regret for move in moves])
        flows, summed_picks = np.zeros_like(odds), np.zeros_like(picks)
        arrays = [
            *program.structure,
            *(odds, regrets, flows, picks, self._regrets, summed_picks),
            *(np.zeros(count) for count in (len(program.nodes), len(moves), len(picks))),
        ]
        addresses, at_once = [array.ctypes.data for array in arrays], _CALL_MOVES // len(moves) + 1
        for first in range(1, steps + 1, at_once):
            last = min(steps, first + at_once - 1)
            graph = np.array([len(program.nodes), len(picks), first, last, *addresses], np.int64)
            run_kernel(SearchRecord(graph=graph.ctypes.data))
            if budget.exhausted:
                break
        for move, chance, regret in zip(moves, odds.tolist(), regrets.tolist(), strict=True):
            move.odds, move.regret = chance, regret
        total = summed_picks.sum()
        return Mixes(program.as_odds(flows * (flows > _NEGLIGIBLE * total)), summed_picks / total)


def _sums(groups: NDArray[np.integer], amounts: Floats, count: int) -> Floats:
    return np.bincount(groups, amounts, count).astype(np.float64, copy=False)
