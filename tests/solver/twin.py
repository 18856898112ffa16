"""The goals straight from their definitions, with no pruning, and lists to try them on."""

from collections import defaultdict
from functools import cache
from itertools import product
from random import Random

import highspy

from hangmind.game.candidates import Candidates
from hangmind.game.patterns import places_of, shape_of

known_places = cache(places_of)


def families(words, letter):
    found = defaultdict(set)
    for word in words:
        found[known_places(letter, word)].add(word)
    return {places: frozenset(family) for places, family in found.items()}


@cache
def splits(words):
    every = {letter: families(words, letter) for letter in sorted(set("".join(words)))}
    return {letter: split for letter, split in every.items() if len(split) > 1}


def worst_after(split):
    return max(worst(family) + (not places) for places, family in split.items())


def wins_after(split, lives):
    return sum(wins(family, lives - (not places)) for places, family in split.items())


@cache
def worst(words):
    return min(map(worst_after, splits(words).values()), default=0)


@cache
def wins(words, lives):
    if not lives:
        return 0
    return max((wins_after(split, lives) for split in splits(words).values()), default=len(words))


@cache
def average(words):
    totals = (
        len(split.get((), ())) + sum(map(average, split.values()))
        for split in splits(words).values()
    )
    return min(totals, default=0)


def random_words(seed, count, letters="abcdefgh", length=3):
    """Dense enough to hold cliques."""
    everything = ["".join(word) for word in product(letters, repeat=length)]
    return frozenset(Random(seed).sample(everything, count))


HARD = random_words(0, 1200, "abcdefghijklmnopqrstuvwxyz")


def candidates(words):
    return Candidates.of(shape_of(min(words)), words)


def chance(words, weights, lives):
    """The most weight that one strategy wins."""

    @cache
    def won(words, lives):
        totals = (
            sum(won(family, lives - (not places)) for places, family in split.items())
            for split in splits(words).values()
        )
        return max(totals, default=sum(weights.get(word, 0) for word in words)) if lives else 0

    return won(words, lives)


@cache
def winnable(words, lives):
    """Every largest set of words that one strategy wins."""
    if not lives or len(words) == 1:
        return {words if lives else frozenset()}
    found = {
        frozenset().union(*parts)
        for split in splits(words).values()
        for parts in product(*(winnable(f, lives - (not places)) for places, f in split.items()))
    }
    return {won for won in found if not any(won < other for other in found)}


def honest(words, lives):
    """The value of the matrix game between the words and all the strategies."""
    highs = highspy.Highs()
    highs.silent()
    value, picks = highs.addVariable(), {word: highs.addVariable() for word in sorted(words)}
    highs.addConstr(sum(picks.values()) == 1)
    for won in winnable(words, lives):
        highs.addConstr(sum(picks[word] for word in won) <= value)
    highs.minimize(value)
    return highs.getObjectiveValue()
