"""What counts as a word in a sentence, and which words are forms of one another."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import category, normalize

from hangmind.game.alphabet import Alphabet, script_of
from hangmind.game.languages import Language

_STEMMERS = dict(
    pair.split(":")
    for pair in """ar:arabic ca:catalan cs:czech da:danish de:german el:greek en:english
    eo:esperanto es:spanish et:estonian eu:basque fa:persian fi:finnish fr:french ga:irish hi:hindi
    hr:serbian hu:hungarian hy:armenian id:indonesian it:italian lt:lithuanian ne:nepali nl:dutch
    nn:norwegian no:norwegian pl:polish pt:portuguese ro:romanian ru:russian sr:serbian
    sr-Latn:serbian sv:swedish ta:tamil tr:turkish uk:ukrainian yi:yiddish""".split()
)
"""Snowball's name for each language that it knows."""
_STEMMERS_BY_SCRIPT = {"LATIN": "english", "CYRILLIC": "russian", "ARABIC": "arabic"}

_IRREGULAR_FORMS = dict(
    pair.split(":")
    for pair in """buses:bus calves:calf children:child elves:elf feet:foot gases:gas geese:goose
    halves:half hooves:hoof knives:knife leaves:leaf lives:life loaves:loaf men:man mice:mouse
    oxen:ox scarves:scarf shelves:shelf teeth:tooth thieves:thief wives:wife wolves:wolf
    women:woman does:do goes:go""".split()
)
"""Common English forms that Snowball does not know."""

# These scripts write articles and particles as part of the word. Snowball knows only Arabic,
# and takes its article off some words but not others.
_PREFIXES = {
    "HEBREW": "ה ב ל ו וה וב ול שה שב מה".split(),
    "ARABIC": "ال و ب ل وال بال فال كال لل".split(),
}
_HEBREW_PREFIXES_OF_LONGER_WORDS = "מ כ ש".split()
"""Before two letters, these more often make another word: מים is water."""
_ENDINGS = {
    "HEBREW": "ים ות".split(),
    "HANGUL": """이 가 은 는 을 를 의 에 에서 에게 와 과 도 만 로 으로 다 이다 입니다 예요 이에요
        들 들이 들은 들을 들의""".split(),
}

_UNSPACED_SCRIPTS = {"CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN"}


class Word(NamedTuple):
    """A word of a sentence. Where a script leaves no spaces, each character is one."""

    start: int
    end: int
    text: str
    keys: str
    stem: str
    """As keys."""
    forms: frozenset[str]
    """The keys of whatever it may be a form of."""

    @property
    def is_character(self) -> bool:
        return len(self.keys) == 1 or _is_unspaced(self.text[0])


def words_of(sentence: str, alphabet: Alphabet) -> list[Word]:
    """Their places count in `sentence` with its accents composed."""
    sentence = normalize("NFC", sentence)
    kinds = "".join(map(_kind, sentence))
    words = []
    for found in re.finditer("um*|l[lm]*|d+", kinds):
        text = alphabet.lower(sentence[found.start() : found.end()])
        if keys := alphabet.keys(text):
            stem = alphabet.keys(_stem(text, _stemmer_for(text, alphabet.language))) or keys
            forms = frozenset([keys, stem, *map(alphabet.keys, _korean_beginnings(text))])
            words.append(Word(*found.span(), text, keys, stem, forms))
    return words


def _kind(character: str) -> str:
    """`l` for a letter, `u` for one that stands alone, `m` for a mark on either, `d` a digit."""
    if character.isalpha():
        return "u" if _is_unspaced(character) else "l"
    if character.isdecimal():
        return "d"
    return "m" if category(character) in ("Mn", "Mc", "Cf") else " "


def _is_unspaced(character: str) -> bool:
    return not character.isascii() and script_of(character) in _UNSPACED_SCRIPTS


def _stemmer_for(word: str, language: Language) -> str | None:
    """The language's own, unless it has none or the word is in another script."""
    script = script_of(word[0])
    is_own = language.code in _STEMMERS and script == script_of(language.letters[0])
    return _STEMMERS[language.code] if is_own else _STEMMERS_BY_SCRIPT.get(script)


@lru_cache(maxsize=50_000)
def _stem(word: str, algorithm: str | None) -> str:
    if algorithm is None:
        # A Korean verb is listed with an ending that no sentence gives it.
        return word.removesuffix("다") if len(word) > 2 else word
    import snowballstemmer  # type: ignore[import-untyped]

    if algorithm == "english":
        word = _IRREGULAR_FORMS.get(word, word)
    # A stemmer keeps state while it works, so threads cannot share one.
    return str(snowballstemmer.stemmer(algorithm).stemWord(word))


def _korean_beginnings(word: str) -> list[str]:
    """Its endings are too many to list, but two syllables seldom begin a word by chance."""
    if script_of(word[0]) != "HANGUL":
        return []
    return [word[:length] for length in range(2, len(word))]


def forms_to_find(word: Word, alphabet: Alphabet) -> set[str]:
    """Any word that has one of these among its `forms` is a form of `word`."""
    script = script_of(word.text[0])
    prefixes, endings = ["", *_PREFIXES.get(script, [])], ["", *_ENDINGS.get(script, [])]
    if script == "HEBREW" and len(word.keys) > 2:
        prefixes += _HEBREW_PREFIXES_OF_LONGER_WORDS
    spellings = [prefix + word.text + ending for prefix in prefixes for ending in endings]
    return {word.stem, *map(alphabet.keys, spellings)}
