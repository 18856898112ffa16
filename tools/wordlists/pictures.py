"""The Easy lists and categories of the other languages: countries, and things with a picture.

The pictures are emoji, and the names come from Unicode's CLDR. A clue is a line of text, and then
the picture. A country gets no flag, as Windows draws one as the country's letters.
"""

import unicodedata
from collections.abc import Iterable
from functools import cache, partial

from tools.wordlists import labels
from tools.wordlists.model import Recipes, WordList, category
from tools.wordlists.packages import EMOJI_NAMES, BuildError
from tools.wordlists.solving import places

_SHORTEST = 3
_LONGEST_EASY = 12
_EASY = "easy"
# CLDR writes no ё, and gives some countries their formal names.
_RESPELLED = {
    "Соединенные Штаты": "Соединённые Штаты",
    "Республика Корея": "Южная Корея",
    "Южно-Африканская Республика": "Южная Африка",
}


def recipes(language: str) -> Recipes:
    groups = labels.table("pictures")["pictures"]
    return {
        f"{language}-{_EASY}": partial(_easy, language),
        **{
            f"{language}-{name}": partial(_category, language, name)
            for name in sorted({*groups, "countries"} - {_EASY})
        },
    }


def easy_words(language: str) -> set[str]:
    return set(_easy(language).frequencies)


def annotations(locale: str) -> dict[str, dict[str, list[str]]]:
    """By emoji, its keywords under "default", and its name under "tts"."""
    content = EMOJI_NAMES.json(f"package/annotations/{locale}/annotations.json")
    return dict(content["annotations"]["annotations"])


def _easy(language: str) -> WordList:
    clues = _clues(language, " ".join(labels.table("pictures")["pictures"].values()).split())
    equal = {word: 0.0 for word in clues if len(word) <= _LONGEST_EASY}
    return WordList(f"{language}-{_EASY}", language, "Easy words", "level", equal, clues, cldr=True)


def _category(language: str, name: str) -> WordList:
    if name == "countries":
        clues = _countries(language)
    else:
        clues = _clues(language, labels.table("pictures")["pictures"][name].split())
    return category(language, name, clues, cldr=True)


def _clues(language: str, pictures: Iterable[str]) -> dict[str, str]:
    """The clue of each picture that a single word names, by that word."""
    clues: dict[str, str] = {}
    for picture in pictures:
        word = _names(language)[picture]
        if len(word) >= _SHORTEST and word.isalpha():
            if word in clues:
                raise BuildError(f"{word!r} names both {clues[word]} and {picture} in {language}")
            clues[word] = f"{_written_clue(language, word)} {_in_colour(picture)}"
    return clues


@cache
def _names(language: str) -> dict[str, str]:
    names = {}
    # European Portuguese is given as its differences from Brazilian.
    for locale in (language, "pt-PT") if language == "pt" else (language,):
        emoji = annotations(locale)
        names |= {picture: each["tts"][0] for picture, each in emoji.items() if "tts" in each}
    corrections = labels.table("pictures")["words"][language].split()
    return names | {each[0]: each[1:] for each in corrections}


def _in_colour(emoji: str) -> str:
    """A narrow emoji is drawn as plain text unless a variation selector follows it."""
    return emoji if unicodedata.east_asian_width(emoji) == "W" else emoji + "\ufe0f"


def _countries(language: str) -> dict[str, str]:
    """The countries of the English category, each with its clue."""
    codes = {name: code for code, name in places.by_code("en").items()}
    local = places.by_code(language)
    names = (local[codes[english]] for english in labels.clues("names_and_sayings")["countries"])
    respelled = (_RESPELLED.get(name, name) for name in names)
    return {name: _written_clue(language, name) for name in respelled}


def _written_clue(language: str, word: str) -> str:
    file = f"picture_clues/{language}"
    if word not in (written := labels.clues(file)["clues"]):
        raise BuildError(f"Write a clue for {word!r} in {file}.ini")
    return written[word]
