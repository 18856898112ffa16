"""The lists for languages other than English: the commonest headwords, corrected by labels."""

from collections.abc import Callable
from functools import cache, partial

from tools.wordlists import headwords, labels, offensive, pictures
from tools.wordlists.frequency import Frequencies, commonest
from tools.wordlists.model import Recipes, WordList
from tools.wordlists.solving import other_languages as solving

# The labels cover this many headwords of each language. Read any more before raising it.
_REVIEWED = 6500
_LENGTHS = range(3, 15)

_LANGUAGES: dict[str, tuple[str, Callable[[], Frequencies]]] = {
    "de": ("Deutsch", headwords.german),
    "es": ("Español", headwords.spanish),
    "fr": ("Français", headwords.french),
    "it": ("Italiano", headwords.italian),
    "nl": ("Nederlands", headwords.dutch),
    "pt": ("Português", headwords.portuguese),
    "ru": ("Русский", headwords.russian),
}


def recipes() -> Recipes:
    found: Recipes = {}
    for language in _LANGUAGES:
        found[language] = partial(_for_play, language)
        found[f"{language}-all"] = partial(_for_solving, language)
        found |= pictures.recipes(language)
    return found


def _for_play(language: str) -> WordList:
    """Every level but Easy deals from this, and so does the daily puzzle: nothing grim stays."""
    familiar = _familiar(language)
    grim = labels.matching(labels.words(language, "grim"), familiar)
    gentle = {word: uses for word, uses in familiar.items() if word not in grim}
    return WordList(language, language, _LANGUAGES[language][0], "language", gentle)


def _for_solving(language: str) -> WordList:
    title = f"{_LANGUAGES[language][0]}, for solving"
    lexicon = solving.lexicon(language, _headwords(language))
    weights = solving.weights(language, lexicon, _familiar(language))
    said = {word: use for word, use in lexicon.uses.items() if word in weights}
    return WordList(f"{language}-all", language, title, "solving", weights, said=said)


@cache
def _headwords(language: str) -> Frequencies:
    return _LANGUAGES[language][1]()


def _familiar(language: str) -> Frequencies:
    found = _headwords(language)
    plain = {word: uses for word, uses in found.items() if uses and _is_plain(word, language)}
    # Cutting before dropping keeps a dropped word from making room for one that nobody has read.
    words = set(commonest(plain, _REVIEWED))
    words -= offensive.blocked_among(words, language) | labels.words(language, "dropped")
    least = min(plain[word] for word in words)
    return {
        word: max(plain.get(word, 0), least) for word in words | labels.words(language, "wanted")
    }


def _is_plain(word: str, language: str) -> bool:
    """Letters alone, and no capital but the one that starts a German noun."""
    uncapitalised = word[1:] if language == "de" else word
    return len(word) in _LENGTHS and word.isalpha() and uncapitalised.islower()
