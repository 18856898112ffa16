"""Guessing words that no list holds, from how the listed words are spelled."""

from collections import Counter

from hangmind.game.position import Position


def letter_chances(position: Position) -> dict[str, float]:
    """For each untried letter, the chance that the secret holds it."""
    vocabulary = position.vocabulary
    counts = Counter(vocabulary.alphabet.keys("".join(vocabulary.words)))
    total = sum(counts[letter] for letter in position.untried) or 1
    return {letter: counts[letter] / total for letter in position.untried}
