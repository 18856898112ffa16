"""Both sides of the honest game learn from each other, on a graph of positions.

Each plays in proportion to what it regrets not having played, and early regrets fade (discounted
regret matching). The averages of their mixes, in which late steps count most, approach the best
ones. No proof rests on this: `honest/game.py` works out what the mixes really achieve.
"""

from math import sqrt

from hangmind.solver import layout as at
from hangmind.solver.kernel import intrinsics as ll
from hangmind.solver.kernel.intrinsics import Pointer, Search, compiled

_TINY = 1e-20
"""Smaller regrets and flows are ignored."""


@compiled
def learn(search: Search) -> None:
    graph = ll.at(search.graph)
    for step in range(graph[at.FIRST_STEP], graph[at.LAST_STEP] + 1):
        kept, weight = 1 - 1 / (step * sqrt(step) + 1), float(step) * step
        _update_guesser(graph, kept)
        _play(graph, weight)
        _update_executioner(graph, kept, weight)


@compiled
def _update_guesser(graph: Pointer, kept: float) -> None:
    """From the last positions to the first, cost each move and shift the odds."""
    moves, branches = ll.at_32_bits(graph[at.MOVES]), ll.at_32_bits(graph[at.BRANCHES])
    losses, lost = ll.at_32_bits(graph[at.LOSSES]), ll.at_32_bits(graph[at.LOST])
    children, picks = ll.at_32_bits(graph[at.CHILDREN]), ll.at_floats(graph[at.PICKS])
    odds, regrets = ll.at_floats(graph[at.ODDS]), ll.at_floats(graph[at.MOVE_REGRETS])
    values, costs = ll.at_floats(graph[at.POSITION_CELLS]), ll.at_floats(graph[at.MOVE_CELLS])
    for position in range(graph[at.POSITIONS] - 1, -1, -1):
        first, end = moves[position], moves[position + 1]
        value = total = 0.0
        for move in range(first, end):
            cost = 0.0
            for entry in range(losses[move], losses[move + 1]):
                cost += picks[lost[entry]]
            for entry in range(branches[move], branches[move + 1]):
                cost += values[children[entry]]
            costs[move], value = cost, value + odds[move] * cost
        values[position] = value
        for move in range(first, end if end > first + 1 else 0):
            regrets[move] = max(0.0, kept * regrets[move] + value - costs[move])
            total += regrets[move]
        for move in range(first, end if total > _TINY else 0):
            odds[move] = regrets[move] / total


@compiled
def _play(graph: Pointer, weight: float) -> None:
    """From the first position to the last, find how often each move is made and each word lost."""
    moves, branches = ll.at_32_bits(graph[at.MOVES]), ll.at_32_bits(graph[at.BRANCHES])
    losses, lost = ll.at_32_bits(graph[at.LOSSES]), ll.at_32_bits(graph[at.LOST])
    children, odds = ll.at_32_bits(graph[at.CHILDREN]), ll.at_floats(graph[at.ODDS])
    reach, risks = ll.at_floats(graph[at.POSITION_CELLS]), ll.at_floats(graph[at.WORD_CELLS])
    flows = ll.at_floats(graph[at.SUMMED_FLOWS])
    for position in range(graph[at.POSITIONS]):
        reach[position] = position == 0
    for word in range(graph[at.WORDS]):
        risks[word] = 0.0
    for position in range(graph[at.POSITIONS]):
        for move in range(moves[position], moves[position + 1] if reach[position] > _TINY else 0):
            flow = reach[position] * odds[move]
            if flow:
                flows[move] += weight * flow
                for entry in range(losses[move], losses[move + 1]):
                    risks[lost[entry]] += flow
                for entry in range(branches[move], branches[move + 1]):
                    reach[children[entry]] += flow


@compiled
def _update_executioner(graph: Pointer, kept: float, weight: float) -> None:
    picks, risks = ll.at_floats(graph[at.PICKS]), ll.at_floats(graph[at.WORD_CELLS])
    regrets, summed = ll.at_floats(graph[at.WORD_REGRETS]), ll.at_floats(graph[at.SUMMED_PICKS])
    value = total = 0.0
    for word in range(graph[at.WORDS]):
        value += picks[word] * risks[word]
    for word in range(graph[at.WORDS]):
        regrets[word] = max(0.0, kept * regrets[word] + risks[word] - value)
        total += regrets[word]
    for word in range(graph[at.WORDS]):
        if total > _TINY:
            picks[word] = regrets[word] / total
        summed[word] += weight * picks[word]
