"""Each language's letter rules, as data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from hangmind.game.errors import HangmindError

LATIN = "abcdefghijklmnopqrstuvwxyz"
CYRILLIC = "абвгдежзийклмнопрстуфхцчшщъыьэюя"
GREEK = "αβγδεζηθικλμνξοπρστυφχψω"

ARTICLES = frozenset(
    """a an the to el la los las un una le les l' une der die das ein eine o os as um uma il lo gli
    de het een en ett ο η το""".split()
)
"""Those of many languages, and the English `to`, as they stand before a listed word."""

_LIGATURES = {"æ": "ae", "œ": "oe"}


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    letters: str
    """The keys, in the language's own alphabetical order."""
    accented: str = ""
    """Letters that play as their base letter, unless accents are strict."""
    spelled_out: Mapping[str, str] = field(default_factory=_LIGATURES.copy)
    """Characters that always play as other keys: several, one or none."""
    folded: Mapping[str, str] = field(default_factory=dict)
    """The key of each accented letter that does not play as its bare letter."""
    digraphs: tuple[str, ...] = ()
    """What its alphabet counts as one letter, and a game as two."""
    capitals: Mapping[str, str] = field(default_factory=dict)
    """Capitals that `str.lower` gets wrong."""
    code_page: str = "cp1252"
    """How Windows saves this language when it does not use Unicode."""
    direction: Literal["ltr", "rtl"] = "ltr"
    """Which way its boards run."""


LANGUAGES = {
    language.code: language
    for language in (
        Language("en", "English", LATIN),
        Language("es", "Español", "abcdefghijklmnñopqrstuvwxyz", "áéíóúü"),
        Language("fr", "Français", LATIN, "àâçéèêëîïôùûüÿ"),
        Language("de", "Deutsch", LATIN + "äöüß"),
        Language("pt", "Português", LATIN, "áàâãçéêíóôõú"),
        Language("it", "Italiano", LATIN, "àèéìòù"),
        Language("nl", "Nederlands", LATIN, "äéèêëïöü"),
        Language("ru", "Русский", CYRILLIC, "ё", code_page="cp1251"),
        Language("sv", "Svenska", LATIN + "åäö", "éü"),
        Language("pl", "Polski", "aąbcćdeęfghijklłmnńoópqrsśtuvwxyzźż", code_page="cp1250"),
        Language(
            "tr",
            "Türkçe",
            "abcçdefgğhıijklmnoöprsştuüvyz",
            "âîû",
            capitals={"I": "ı", "İ": "i"},
            code_page="cp1254",
        ),
        Language("el", "Ελληνικά", GREEK, "άέήίϊΐόύϋΰώ", code_page="cp1253"),
    )
}

UNSPECIFIED = Language("", "", "", spelled_out={})
"""The rules when no language is named: the letters are whatever the words hold."""


_ALIASES = {"nb": "no", "iw": "he", "tl": "fil"}


@cache
def all_languages() -> Mapping[str, Language]:
    """Every language by its code, in the order for a menu: `LANGUAGES` come first."""
    from hangmind.game.cldr import CLDR_LANGUAGES

    return LANGUAGES | {language.code: language for language in CLDR_LANGUAGES}


def find_language(code: str | None) -> Language:
    """The language of a code such as `de`, `DE`, `pt-BR` or `sr-Latn`."""
    if not code:
        return UNSPECIFIED
    base, _, rest = code.lower().replace("_", "-").partition("-")
    if language := LANGUAGES.get(base):
        return language
    known = all_languages()
    if language := known.get(f"{base}-{rest[:4].title()}") or known.get(_ALIASES.get(base, base)):
        return language
    raise HangmindError(f"There are no rules for the language {code!r}. {_advice(code)}")


def _advice(typed: str) -> str:
    """People type a language's name, in English or in itself, where its code is wanted."""
    from difflib import get_close_matches

    from hangmind.game.cldr import ENGLISH_NAMES

    known, typed = all_languages(), typed.casefold()
    names = [
        (code, name) for code, each in known.items() for name in (ENGLISH_NAMES[code], each.name)
    ]
    lowered = [name.casefold() for _, name in names]
    begun = [name for name in lowered if len(typed) > 2 and name.startswith(typed)]
    if near := begun or get_close_matches(typed, lowered, cutoff=0.75):
        code, _ = names[lowered.index(typed if typed in near else near[0])]
        return f"Did you mean {code!r}, for {ENGLISH_NAMES[code]}?"
    return f"Give its ISO 639 code, such as {', '.join(LANGUAGES)}."
