"""The value of the game when the word is kept and both sides randomise, as bounds that close.

A round finds the best mixes when the guesser is confined to a graph of positions. The guesser's mix
proves a lower bound: its chance on its worst word. The round then searches for better replies to
the executioner's mix, from every position that is often reached, and adds them to the graph. If
that search is exact, the best reply's chance is an upper bound.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from threading import Lock
from typing import Any

import numpy as np

from hangmind.game.candidates import Candidates
from hangmind.solver.budget import Budget, OutOfBudget
from hangmind.solver.export import Mix, Positions, position_name, written_out
from hangmind.solver.honest.linear_program import Floats, Graph, Learner, LinearProgram, Mixes, Node
from hangmind.solver.loading import has_kernel
from hangmind.solver.proofs import CLOSED, rounded_down, rounded_up
from hangmind.solver.search import CLEVER, EXACT, INFINITE, MOST_LETTERS, Answer, Searcher
from hangmind.solver.searchers import PrivateTable, SearcherFactory

_FIRST_WORK = 1 << 16
"""The positions in the first turn of a search for a reply."""
_WORTHWHILE_GAIN = 1e-3
"""A reply counts as much better if it loses less by this share."""

_FIRST_STEPS = 200
_MOVES_A_STEP = 4
"""HiGHS takes over from regret matching when it needs a step for every so many moves."""
_NEARLY_CLOSED = 0.005
"""From here on no move is dropped: it would only have to be found again."""
_FIRST_BREADTH, _WIDEST = 4, 16
_WORK_A_MOVE = 40
"""What a round costs for each move of the graph, counted in positions of a search."""
_LEAST_EXACT_WORK = 1_000_000
_SAFETY_WORK, _ROOT_SAFETY_WORK = 2_000, 500_000
"""The work that may go into showing that every word of a position can be won."""


class _Replies:
    """Searches against one mix of words, for strategies that lose less than the graph's."""

    def __init__(
        self,
        root: Node,
        picks: dict[str, int],
        table: PrivateTable,
        breadth: int,
        budget: Budget,
        known: dict[Node, int],
    ) -> None:
        """`known` has the weight that the graph's best strategy loses from each of its nodes."""
        self.picks, self.breadth, self.budget, self._known = picks, breadth, budget, known
        self._table = table
        self._searcher = self._table.weighted_searcher(root.words, picks)
        self._answers: dict[Node, Answer] = {}
        self._turn = budget.part(0)

    def ask(self, node: Node) -> Answer:
        """The answer has a letter only if it loses less than the graph's best."""
        if node not in self._answers:
            cutoff = self._known.get(node, INFINITE)
            answer = self._search(node, cutoff) if cutoff else None
            self._answers[node] = answer or Answer(cutoff, None, finished=True)
        return self._answers[node]

    def _search(self, node: Node, cutoff: int) -> Answer | None:
        """In turns, between which the table grows."""
        while not self.budget.exhausted:
            if self._turn.exhausted:
                work = max(_FIRST_WORK, self.budget.spent)
                self._table.fit(self.budget.spent + work)
                self._turn = self.budget.part(work)
            found = self._searcher.ask_about(
                node.words, node.spare, cutoff, self._turn, self.breadth
            )
            if found.finished:
                return found if found.letter else None
        raise OutOfBudget

    def is_much_better(self, node: Node) -> bool:
        return self.ask(node).cost < self._known[node] * (1 - _WORTHWHILE_GAIN)


class HonestGame:
    """One shape. Several threads may improve it at once, each in a round of its own."""

    def __init__(
        self,
        candidates: Candidates,
        lives: int,
        make_searcher: SearcherFactory,
        make_table: Callable[[], PrivateTable],
    ) -> None:
        """`make_table` gives a new table for each round, as its weights are new."""
        self.candidates = candidates
        self.spare = min(lives - 1, MOST_LETTERS)
        self.lower, self.upper = 0.0, 1.0
        self.mix: Mix | None = None
        """The guesser's, which wins every word with a chance of at least `lower`."""
        self.picks = dict.fromkeys(candidates, 1)
        """The executioner's weights, against which nobody wins more than `upper`."""
        self._make_searcher, self._make_table = make_searcher, make_table
        self._graph: Graph | None = None
        self._learner = Learner(len(candidates))
        self._lock = Lock()
        self._steps, self._breadth = _FIRST_STEPS, _FIRST_BREADTH
        self._credit = self._exact_work = 0
        self._stalled = False

    @property
    def solved(self) -> bool:
        return self.upper - self.lower <= CLOSED or self._stalled

    @property
    def letter(self) -> str | None:
        """The opening that the mix plays most often."""
        odds = (self.mix or {}).get(position_name(self.candidates, self.spare), {})
        return max(odds, key=odds.__getitem__, default=None)

    def state(self) -> list[Any]:
        return [self.lower, self.upper, self.mix, self.picks, self._steps]

    def restore(self, state: list[Any]) -> None:
        self.lower, self.upper, self.mix, self.picks, self._steps = state

    def begin(self) -> None:
        """Find a first strategy, however little time there is."""
        with self._lock:
            if self.mix is not None:
                return
            graph = self._graph = Graph(self.candidates, self.spare)
            if len(self.candidates) == 1:
                self.lower, self.mix = 1.0, {}
            elif letter := self._sure_letter(graph.root, _ROOT_SAFETY_WORK):
                self.lower, self.mix = 1.0, {graph.root.name: {letter: 1.0}}
            else:
                clever = _Replies(graph.root, self.picks, self._make_table(), CLEVER, Budget(), {})
                self._graft(graph, [graph.root], clever)
                program = LinearProgram(graph)
                self._certify(program, np.ones(len(program.moves)))

    def improve(self, budget: Budget) -> None:
        """Play one round, or as much of it as `budget` allows. Call `begin` first."""
        with suppress(OutOfBudget):
            with self._lock:
                if self.solved or budget.exhausted:
                    return
                graph = self._graph = self._graph or self._graph_of(self.mix or {})
                program = LinearProgram(graph)
                mixes, solved_exactly = self._best_mixes(program, budget)
                flows, lower = self._certify(program, mixes.odds)
                if self.solved:
                    return
                weights = self._whole(mixes.picks, solved_exactly)
                least, costs = program.costs(weights)
                if not solved_exactly and self.upper - self.lower > _NEARLY_CLOSED:
                    program.drop_idle_moves(flows, costs <= least[program.node_of_move])
                breadth, budget = self._plan_search(len(program.moves), budget)

            words, total = self.candidates.word_index.words, int(weights.sum())
            picks = {word: int(n) for word, n in zip(words, weights.tolist(), strict=True) if n}
            known = dict(zip(program.nodes, map(int, least.tolist()), strict=True))
            replies = _Replies(graph.root, picks, self._make_table(), breadth, budget, known)
            lost = self._reply(replies, graph.root, total)
            starts = [*filter(replies.is_much_better, program.often_reached(flows)), graph.root]

            with self._lock:
                self._graft(graph, starts, replies)
                gain, slack = (known[graph.root] - lost) / total, 1 - least[0] / total - lower
                self._adapt(breadth, budget.spent, gain, slack)
                # Only the tolerances of HiGHS can still be keeping the bounds apart.
                self._stalled |= solved_exactly and breadth == EXACT and not gain

    def written_out(self) -> Positions:
        return written_out(self.mix or {}, self.candidates, self.spare, self._searcher)

    @cached_property
    def _searcher(self) -> Searcher:
        return self._make_searcher(self.candidates)

    def _sure_letter(self, node: Node, work: int) -> str | None:
        return self._searcher.narrowed(node.words).ask(node.spare, 1, Budget(work=work)).letter

    def _graft(self, graph: Graph, starts: Iterable[Node], replies: _Replies) -> None:
        def choose(node: Node) -> Iterable[str]:
            lost, letter, _ = replies.ask(node)
            may_be_safe = not lost and not node.moves and node is not graph.root
            if not letter or (may_be_safe and self._sure_letter(node, _SAFETY_WORK)):
                return ()
            return (letter,)

        graph.graft(starts, choose)

    def _graph_of(self, mix: Mix) -> Graph:
        graph = Graph(self.candidates, self.spare)
        graph.graft([graph.root], lambda node: mix.get(node.name, ()))
        for node in graph.nodes():
            for letter, odds in mix[node.name].items():
                node.moves[letter].odds = odds
        self._learner.start_from([self.picks.get(word, 0) for word in self.candidates])
        return graph

    def _best_mixes(self, program: LinearProgram, budget: Budget) -> tuple[Mixes, bool]:
        """The best mixes on the graph, and whether they are exact."""
        if not has_kernel() or self._steps * _MOVES_A_STEP >= len(program.moves):
            return program.solve(budget), True
        return self._learner.learn(program, self._steps, budget), False

    def _certify(self, program: LinearProgram, odds: Floats) -> tuple[Floats, float]:
        """The flows of a mix and the lower bound that it proves. The best mix is kept."""
        flows = program.flows(odds)
        lower = rounded_down(max(Fraction(0), 1 - Fraction(program.most_risk(flows))))
        if lower > self.lower or self.mix is None:
            self.lower, self.mix = lower, program.mix(odds)
        return flows, lower

    def _whole(self, picks: Floats, solved_exactly: bool) -> Floats:
        """Any weights prove a bound, so they may be rounded. Fewer words are quicker to search."""
        if solved_exactly:
            return np.round(picks * (2**36 / float(picks.sum())))
        slight = min(0.03, 2 * (self.upper - self.lower)) * (picks @ picks)
        return np.round(np.where(picks > slight, picks, 0) * 10**6)

    def _plan_search(self, moves: int, budget: Budget) -> tuple[int, Budget]:
        """An exact search is tried once the rounds since the last have cost as much as it did.

        It is given up at a multiple of that cost, so that it never starves the lower bound.
        """
        self._credit += _WORK_A_MOVE * moves
        if self._credit < self._exact_work:
            return self._breadth, budget.part(INFINITE)
        self._exact_work, self._credit = max(_LEAST_EXACT_WORK, 4 * self._credit), 0
        return EXACT, budget.part(self._exact_work)

    def _reply(self, replies: _Replies, root: Node, total: int) -> int:
        """The weight that the reply loses. An exact one proves an upper bound."""
        lost = replies.ask(root).cost
        if replies.breadth == EXACT:
            upper = rounded_up(Fraction(total - lost, total))
            with self._lock:
                if upper < self.upper:
                    self.upper, self.picks = upper, replies.picks
        return lost

    def _adapt(self, breadth: int, work: int, gain: float, slack: float) -> None:
        """`gain` is what the reply won beyond the graph's best, and `slack` the mixes' error."""
        if breadth == EXACT:
            self._exact_work = work
            if slack > gain / 2:
                self._steps += self._steps // 2
        else:
            self._credit += work
            if gain < slack:
                self._breadth = min(_WIDEST, breadth + 2)
