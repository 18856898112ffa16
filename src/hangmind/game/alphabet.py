"""From what people type and list to the keys that the rules work on."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from unicodedata import category, name, normalize

from hangmind.game.languages import CYRILLIC, GREEK, LATIN, Language, find_language

BLANK = "_"

# One character written two ways, whatever the language.
_SAME = {"ς": "σ"} | dict.fromkeys("’‘ʼʻ´`", "'") | dict.fromkeys("‐‑–—", "-")
# Accented letters that Unicode cannot take apart.
_STROKED = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h"}
_ASCII = bytes(range(128))
_MOST_REPLACEMENTS = 100  # up to here, a pass for each is quicker than str.translate
_SCRIPTS = {"LATIN": LATIN, "CYRILLIC": CYRILLIC, "GREEK": GREEK}


def is_letter(character: str) -> bool:
    """Whether `character` is hidden until it is guessed.

    Unlike `str.isalpha`, this holds for the vowel signs of the scripts from Thaana to Khmer.
    """
    return character.isalpha() or (
        "\u07a6" <= character <= "\u17ff" and category(character) in ("Mn", "Mc")
    )


def is_vowel_sign(character: str) -> bool:
    """Whether `character` is a letter that is written on another one."""
    return is_letter(character) and not character.isalpha()


def script_of(letter: str) -> str:
    """Such as LATIN or HANGUL."""
    return re.split("[ -]", name(letter, ""))[0]


def _characters(text: Iterable[str]) -> set[str]:
    """`set(text)`, but quick for a whole word list, of which most is ASCII."""
    if not isinstance(text, str) or len(text) < 10_000:
        return set(text)
    rest = text.encode(errors="surrogatepass").translate(None, _ASCII)
    return {c for c in _ASCII.decode() if c in text}.union(rest.decode(errors="surrogatepass"))


def _unaccented(letter: str) -> str:
    base = normalize("NFD", letter)[0]
    return _STROKED.get(base, base)


def _capital(character: str) -> str:
    capital = character.upper()
    return capital if len(capital) == 1 else character


@dataclass(frozen=True)
class Alphabet:
    """The letters that can be guessed, and the rule that turns any spelling into them."""

    language: Language
    strict: bool
    letters: str

    @classmethod
    def of(cls, code: str | None = None, *, strict: bool = False) -> "Alphabet":
        language = find_language(code)
        plain = cls(language, strict, language.letters)
        return plain.covering(language.accented) if strict else plain

    def covering(self, keys: Iterable[str]) -> "Alphabet":
        """This alphabet, grown to hold every letter among `keys`."""
        new = {key for key in _characters(keys) if is_letter(key) and key not in self.letters}
        if not new:
            return self
        # Add every letter of a new script. Otherwise the keyboard would show which the words use.
        for script in {script_of(key) for key in new} - {script_of(key) for key in self.letters}:
            new.update(_SCRIPTS.get(script, ""))
        return replace(self, letters="".join(sorted(new.union(self.letters), key=self._rank)))

    def _rank(self, letter: str) -> tuple[int, str, str]:
        """Sorts a letter that the language lacks next to its bare letter, or else at the end."""
        own = self.language.letters
        base = letter
        if letter not in own and letter not in CYRILLIC:
            base = self.language.folded.get(letter) or _unaccented(letter)
        place = own.index(base) if base in own else len(own)
        return place, base, letter

    def lower(self, text: str) -> str:
        """`text` in lower case, by this language's rules, with its accents kept."""
        text = normalize("NFC", text)
        for capital, small in self.language.capitals.items():
            text = text.replace(capital, small)
        return text.replace("İ", "i").lower()

    def upper(self, text: str) -> str:
        """`text` in capitals, one for each character: ß stays ß."""
        capitals = {small: capital for capital, small in self.language.capitals.items()}
        return "".join(capitals.get(character) or _capital(character) for character in text)

    def keys(self, text: str) -> str:
        """`text` with each letter replaced by its key. Other characters stay."""
        text = normalize("NFC", text)
        changed = {c: key for c in _characters(text) if (key := self._key(c)) != c}
        if len(changed) > _MOST_REPLACEMENTS:
            return text.translate(str.maketrans(changed))
        for character, key in changed.items():
            text = text.replace(character, key)
        return text

    def _key(self, character: str) -> str:
        language = self.language
        if character in self.letters:
            return character
        if "\u0300" <= character <= "\u036f":  # an accent that no letter absorbed: a stress mark
            return ""
        if category(character) == "Cf":  # invisible, such as a soft hyphen
            return ""
        small = self.lower(character)
        if small in _SAME:
            return _SAME[small]
        # A Korean syllable is spelled out by way of its parts.
        for parts in (small, normalize("NFD", small)):
            if all(part in language.spelled_out for part in parts):
                return "".join(language.spelled_out[part] for part in parts)
        # No keyboard has ﬁ, ĳ, º or a no-break space: they play as what they stand for.
        if (small.isalpha() or small.isspace()) and (plain := normalize("NFKC", small)) != small:
            return self.keys(plain)
        if self.strict or not small.isalpha() or small in language.letters:
            return small
        base = language.folded.get(small) or _unaccented(small)
        loan_accent = base in LATIN or base in language.letters
        return base if loan_accent else small

    def accented(self, text: str) -> str:
        """As `keys`, place for place, but with the accents kept."""
        return replace(self, strict=True).keys(text)

    def has_accents(self, spelling: str, typed: str) -> bool:
        """Does `spelling` have each accent of `typed`? People leave accents off, but add none."""
        places = zip(self.accented(typed), self.keys(typed), self.accented(spelling), strict=False)
        return all(letter in (bare, spelled) for letter, bare, spelled in places)

    def respell(self, pattern: str, spelling: str) -> str:
        """`pattern` with the letters it shows written as `spelling` writes them, one to a place."""
        respelled, place = [], 0
        for character in normalize("NFC", spelling):
            key = self._key(character)
            shown = pattern[place : place + len(key)]
            respelled.append(character if len(key) == 1 and shown == key else shown)
            place += len(key)
        return "".join(respelled)
