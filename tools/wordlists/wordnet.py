"""WordNet's senses of English words, read from its database files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from tools.wordlists.packages import WORDNET

PARTS = ("noun", "verb", "adj", "adv")

_PART_OF_KEY = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}

# The usage domains "disparagement", "ethnic slur" and "obscenity".
_OFFENSIVE_USAGE = re.compile(";u (06717170|06718862|07124340) n")
_OFFENSIVE_GLOSS = re.compile(
    r"(offensive|derogatory|disparaging|obscene|vulgar) (term|name|word|slang|reference)"
    r"|ethnic slur"
)


@dataclass(frozen=True)
class Sense:
    part: str
    rank: int
    """Its place among the word's senses for this part of speech, from 1."""
    uses: int
    """How often it was met in WordNet's tagged corpus."""
    topic: int
    """The number of its lexicographer file."""
    synonyms: tuple[str, ...]
    definition: str
    offensive: bool


@cache
def senses() -> dict[str, list[Sense]]:
    """Each word's senses, leaving out those in which it is a name."""
    uses = _uses()
    found = defaultdict(list)
    for part in PARTS:
        synsets = {line[:8]: line for line in _lines(f"data.{part}")}
        for line in _lines(f"index.{part}"):
            word, _, count, *fields = line.split()
            if word.isalpha():
                for rank, offset in enumerate(fields[-int(count) :], 1):
                    sense = _sense(synsets[offset], part, rank, uses[word, part, rank])
                    if word in sense.synonyms:
                        found[word].append(sense)
    return dict(found)


@cache
def irregular_bases(part: str) -> dict[str, list[str]]:
    """The base words of each form that no rule makes: mice, mouse."""
    return {form: bases for form, *bases in map(str.split, _lines(f"{part}.exc"))}


def _sense(line: str, part: str, rank: int, uses: int) -> Sense:
    head, _, gloss = line.partition(" | ")
    _, topic, _, count, *fields = head.split()
    spellings = fields[: 2 * int(count, 16) : 2]
    synonyms = tuple(word.partition("(")[0].replace("_", " ") for word in spellings)
    definition = gloss.partition('"')[0].strip(" ;:")
    offensive = bool(_OFFENSIVE_USAGE.search(head) or _OFFENSIVE_GLOSS.search(definition))
    return Sense(part, rank, uses, int(topic), synonyms, definition, offensive)


def _uses() -> Counter[tuple[str, str, int]]:
    uses: Counter[tuple[str, str, int]] = Counter()
    for key, rank, count in map(str.split, _lines("cntlist.rev")):
        word, _, place = key.partition("%")
        uses[word, _PART_OF_KEY[place[0]], int(rank)] = int(count)
    return uses


def _lines(name: str) -> Iterator[str]:
    lines = WORDNET.text(f"usr/share/wordnet/{name}").splitlines()
    return (line for line in lines if not line.startswith(" "))  # the licence is indented
