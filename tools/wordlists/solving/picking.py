"""The weights of `en-all`: how likely a person is to pick each word."""

import math
from collections import Counter
from functools import cache

from tools.wordlists import inflection, labels, pictures, wordnet
from tools.wordlists.frequency import spacy_table, written
from tools.wordlists.packages import WORDNET
from tools.wordlists.solving import english

# WordNet's lexicographer files.
_ANIMALS, _FOODS, _THINGS, _PLACES = {5}, {13, 20}, {6, 8, 17, 27}, {15, 17}

# A word's weight is e to the sum of its traits, each times its factor. The factors were fitted, by
# greatest likelihood among the words of each length, to the lists of public Hangman games.
_FACTORS = {
    "log of use": 0.41,
    "log of use, if common": -0.37,
    "log of use with a capital": 0.25,
    "tier": -0.025,
    "noun": 0.5,
    "first of its synonyms": 0.5,
    "inflected": -1.0,
    "apostrophe": -2.1,
    "animal": 1.0,
    "food or plant": 0.6,
    "thing": 0.3,
    "place": 2.0,
    "in a category": 1.2,
    "describes an emoji": 0.6,
    "log of such words in its cluster": 0.3,
    "hard letters": 0.2,
}


def weights() -> dict[str, float]:
    return {
        word: math.exp(sum(_FACTORS[name] * value for name, value in _traits(word).items()))
        for word in english.words()
    }


def _traits(word: str) -> dict[str, float]:
    key, use = word.lower(), math.log(english.uses(word))
    senses = wordnet.senses().get(key, [])
    topic = max(senses, key=lambda sense: sense.uses).topic if senses else None
    return {
        "log of use": use,
        "log of use, if common": max(0, use),
        "log of use with a capital": math.log(english.LEAST_USE + written("en")[key.title()]),
        "tier": english.tiers()[word],
        "noun": any(sense.part == "noun" for sense in senses),
        "first of its synonyms": any(sense.synonyms[0] == key for sense in senses),
        "inflected": word == key and any(inflection.bases(word)),
        "apostrophe": "'" in word,
        "animal": topic in _ANIMALS,
        "food or plant": topic in _FOODS,
        "thing": topic in _THINGS,
        "place": word in _places(),
        "in a category": key in _category_words(),
        "describes an emoji": key in _emoji_words(),
        "log of such words in its cluster": math.log(_emoji_shares()[word]),
        "hard letters": len(set(key) & set("jkqxz")),
    }


@cache
def _category_words() -> set[str]:
    return {word for category in labels.clues("categories").values() for word in category}


@cache
def _places() -> set[str]:
    """The names of WordNet's countries, cities, rivers, planets and so on."""
    lines = WORDNET.text("usr/share/wordnet/data.noun").splitlines()
    synsets = (line.split() for line in lines if not line.startswith(" "))
    return {
        name
        for _, topic, _, count, *fields in synsets
        if int(topic) in _PLACES
        for name in fields[: 2 * int(count, 16) : 2]
        if name.istitle()
    }


@cache
def _emoji_words() -> set[str]:
    """CLDR's keywords for emoji, which are mostly things that can be pictured."""
    emoji = pictures.annotations("en").values()
    return {word.lower() for each in emoji for word in each["default"]}


@cache
def _emoji_shares() -> dict[str, float]:
    """For each word, how many describe an emoji among the common words that are used as it is.

    Those are the words of its Brown cluster. A small cluster, or none, gets about 1 in 15.
    """
    clusters = spacy_table("en_lexeme_cluster")
    common = [word for word in english.words() if clusters.get(word) and english.uses(word) > 1]
    sizes = Counter(clusters[word] for word in common)
    found = Counter(clusters[word] for word in common if word.lower() in _emoji_words())
    return {
        w: (found[clusters.get(w)] + 1) / (sizes[clusters.get(w)] + 15) for w in english.words()
    }
