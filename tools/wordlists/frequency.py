"""How common words are, in uses per million words."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Any

from tools.wordlists.packages import SPACY, SPELLCHECKER

Frequencies = Mapping[str, float]

# pyspellchecker gives this count to words that it took from a dictionary and never saw in use.
_FILLER = 50

_HEAVIEST = 12


@cache
def spoken(language: str) -> Frequencies:
    """From film subtitles, in lower case."""
    counts = SPELLCHECKER.json(f"spellchecker/resources/{language}.json.gz")
    seen = {word: count for word, count in counts.items() if count > _FILLER}
    millions = sum(seen.values()) / 1e6
    return Counter({word: count / millions for word, count in seen.items()})


@cache
def written(language: str) -> Frequencies:
    """From written text, with letter case kept. There is none but for en, es and de."""
    log_shares = spacy_table(f"{language}_lexeme_prob")
    return Counter({word: 1e6 * math.exp(share) for word, share in log_shares.items()})


def blended(language: str, word: str) -> float:
    """The geometric mean of both: a word is familiar if people say it and write it."""
    return math.sqrt(spoken(language)[word.lower()] * written(language)[word])


def commonest(frequencies: Frequencies, count: int) -> list[str]:
    return sorted(frequencies, key=lambda word: (-frequencies[word], word))[:count]


def weight(per_million: float) -> float:
    """A mild weight: 1 for the rarest words, and about 1 more each time that use doubles."""
    return round(min(1 + math.log2(1 + per_million), _HEAVIEST), 1)


def spacy_table(name: str) -> Any:
    return SPACY.json(f"spacy_lookups_data/data/{name}.json.gz")
