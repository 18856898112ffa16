"""What the sources say of a language's words."""

from collections.abc import Container, Iterable, Mapping
from typing import Literal, NamedTuple

from tools.wordlists.frequency import Frequencies, spoken, written

Kind = Literal[
    "noun", "rare noun", "place", "adjective", "verb", "plural", "name", "compound", "form", "other"
]
"""A rare noun is one that only a single source knows. No dictionary has a compound or an other."""

RARE, FAMOUS = 0.02, 1.0
"""The uses per million of a word that was never counted, and of one that is well known even so."""
_LEAST_NAME = 0.2


class Lexicon(NamedTuple):
    uses: Frequencies
    kinds: Mapping[str, Kind] = {}
    """Only of a language whose sources hold more words than its list can take."""
    groups: Mapping[str, int] = {}
    """Words that are used alike have the same number."""


def kinds_of(members: Mapping[Kind, Iterable[str]]) -> dict[str, Kind]:
    """A word of several kinds takes the first."""
    return {word: kind for kind in reversed([*members]) for word in members[kind]}


def printed(language: str, known: set[str]) -> dict[str, float]:
    in_print, heard = written(language), spoken(language)
    return {word: (in_print[word] + heard[word.lower()]) / 2 for word in known if in_print[word]}


def printed_names(language: str, known: Container[str]) -> dict[str, float]:
    """Words that mostly have a capital, and that the dictionary lacks. In German, nouns too."""
    in_print = written(language)
    return {
        word: use / 4
        for word, use in in_print.items()
        if use > _LEAST_NAME and word.istitle() and word not in known
        if use > 3 * in_print[word.lower()]
    }
