"""Which words a list keeps when the sources hold too many: those that people would pick."""

import math
from collections import Counter
from collections.abc import Container, Iterator, Mapping

from hangmind.game.alphabet import Alphabet
from tools.wordlists import labels, pictures
from tools.wordlists.solving import places
from tools.wordlists.solving.lexicon import Kind, Lexicon

_MOST_WORDS = {"de": 105_000, "es": 130_000, "nl": 110_000, "ru": 125_000}
"""A longer list delays the first answer, and so does allowing for compounds."""
# Phrases need forms that nobody picks alone, so a word also counts by its use to this power: much
# in the choice of words, and a little in their weights.
_SAID, _SAID_IN_CHOICE, _SAID_IN_WEIGHT = 0.85, 0.4, 0.05
_SHORTER = 1.5
"""A word is worth less by its length to this power, as a long one is often guessed unlisted."""
_LEAST_GROUPED = 0.2

# A word's odds are e to the sum of its kind's factor, and of its traits, each times its factor. The
# factors were fitted, by greatest likelihood among the words of each length, to the lists of public
# German and Russian games.
_FACTORS = {
    "log of use": 0.52,
    "log of use, over 20": -0.2,
    "in the list for play": 0.24,
    "labelled as everyday": 0.6,
    "in the easy list": 0.6,
    "names an emoji": 0.3,
    "describes an emoji": 0.55,
    "log of such words in its group": 0.35,
    "country": 0.8,
}
_KINDS: dict[Kind, float] = {
    "noun": 3.6,
    "rare noun": 2.9,
    "name": 2.6,
    "adjective": 1.5,
    "plural": 1.3,
    "verb": 1.2,
    "other": 1.2,
    "compound": 1.1,
    "place": 0.8,
}
# By custom, a Russian secret is a noun in the nominative.
_RUSSIAN_KINDS: dict[Kind, float] = {
    "noun": 5.4,
    "place": 5.3,
    "rare noun": 4.1,
    "plural": 2.3,
    "other": 1.9,
    "name": 1.4,
    "adjective": 1.1,
}


def likeliest(language: str, lexicon: Lexicon, familiar: Container[str]) -> dict[str, float]:
    """The chosen words, each with its picks in a million. All of `familiar` are among them."""
    kinds = _RUSSIAN_KINDS if language == "ru" else _KINDS
    picked = {
        word: math.exp(
            kinds.get(lexicon.kinds.get(word, "other"), 0)
            + sum(_FACTORS[name] * value for name, value in traits.items())
        )
        for word, traits in _traits(language, lexicon, familiar)
    }
    said = {word: use**_SAID for word, use in lexicon.uses.items()}
    worth = _mixed(picked, said, _SAID_IN_CHOICE)
    ranked = sorted(worth, key=lambda w: (w not in familiar, -worth[w] / len(w) ** _SHORTER, w))
    weights = _mixed(picked, said, _SAID_IN_WEIGHT)
    return {word: weights[word] for word in ranked[: _MOST_WORDS[language]]}


def _mixed(one: Mapping[str, float], other: Mapping[str, float], share: float) -> dict[str, float]:
    """In parts per million, of which `other` makes up `share`."""
    scale, other_scale = (1 - share) / math.fsum(one.values()), share / math.fsum(other.values())
    return {word: 1e6 * (scale * one[word] + other_scale * other[word]) for word in one}


def _traits(
    language: str, lexicon: Lexicon, familiar: Container[str]
) -> Iterator[tuple[str, dict[str, float]]]:
    keys, uses, groups = Alphabet.of(language).keys, lexicon.uses, lexicon.groups
    emoji = pictures.annotations(language).values()
    names = {keys(each["tts"][0]) for each in emoji if "tts" in each}
    keywords = {keys(word) for each in emoji for word in each["default"]}
    easy, everyday = pictures.easy_words(language), labels.words(language, "wanted")
    countries = places.words(language)
    key_of = dict(zip(uses, keys("\n".join(uses)).split("\n"), strict=True))

    common = [word for word, use in uses.items() if groups.get(word) and use > _LEAST_GROUPED]
    sizes = Counter(groups[word] for word in common)
    found = Counter(groups[word] for word in common if key_of[word] in keywords)
    for word, key in key_of.items():
        use, group = uses[word], groups.get(word, 0)
        traits = {
            "log of use": math.log(use),
            "log of use, over 20": max(0, math.log(use / 20)),
            "in the list for play": word in familiar,
            "labelled as everyday": word in everyday,
            "in the easy list": word in easy,
            "names an emoji": key in names,
            "describes an emoji": key in keywords,
            # A small group, or none, gets about 1 in 100.
            "log of such words in its group": math.log((found[group] + 0.3) / (sizes[group] + 30)),
            "country": word in countries,
        }
        yield word, traits
