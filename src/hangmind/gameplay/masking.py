"""Hiding an answer, in any of its forms, in a clue or a title."""

import re
from itertools import groupby
from unicodedata import normalize

from hangmind.game.alphabet import Alphabet, is_letter

_MASK = "…"

_LONG = 4
"""A word of this many letters is given away by any word that starts with it."""
_ENDINGS = {"en": "s|e[sdnr]|ing|est|y"}
"""What a shorter word may have added to it: `cats` gives `cat` away, and `cattle` does not."""
_ANY_ENDING = r"[^\W\d_]{1,2}"
_STEM_CHANGES = {"en": {"e": "ing|ed", "y": "ie[sdr]|iest", "f": "ves", "fe": "ves"}}
_LETTER = r"[^\W\d_]"
_GAP = r"[\W\d_]*"


def masked(text: str, answer: str, alphabet: Alphabet) -> str:
    """`text` without the answer or its inflections, and without the telling words of a phrase."""
    runs = groupby(alphabet.keys(answer), is_letter)
    words = ["".join(letters) for is_word, letters in runs if is_word]
    if not words:
        return text
    code = alphabet.language.code
    text = _without(text, _pattern(words, code), alphabet)
    if len(words) == 1:
        return text
    # Short words, such as "of", tell something only when together they make the whole phrase.
    telling = [_pattern([word], code) for word in words if len(word) >= _LONG]
    if not telling:
        short = [_pattern([word], code) for word in words]
        if all(re.search(each, alphabet.keys(text)) for each in short):
            telling = short
    for pattern in telling:
        text = _without(text, pattern, alphabet)
    return text


def _pattern(words: list[str], language: str) -> str:
    """What matches the keys of these words in a row, however they are joined or inflected."""
    *first, last = words
    start = "".join(word + _GAP for word in first)
    if last.lower() == last.upper():
        # Scripts without capitals join particles to a word, or leave no spaces at all.
        return start + last
    forms = [
        f"{last.removesuffix(old)}(?:{new})"
        for old, new in _STEM_CHANGES.get(language, {}).items()
        if last.endswith(old) and len(last) - len(old) > 1
    ]
    if len(last) > _LONG and language not in _STEM_CHANGES:
        forms.append(last[:-1] + _ANY_ENDING)  # an ending may replace the last letter: gatto, gatti
    if len(last) >= _LONG:
        forms.append(f"{last}{_LETTER}*")
    elif len(last) > 1:
        forms.append(f"{last}{last[-1]}?(?:{_ENDINGS.get(language, _ANY_ENDING)})")
    return f"(?<!{_LETTER}){start}(?:{'|'.join([*forms, last])})(?!{_LETTER})"


def _without(text: str, pattern: str, alphabet: Alphabet) -> str:
    """Mask the characters whose keys match. One character may have several keys, or none."""
    if not re.search(pattern, alphabet.keys(text)):
        return text
    text = normalize("NFC", text)
    keys = [alphabet.keys(character) for character in text]
    # For each key, the place in `text` of the character that it came from.
    origins = [place for place, its_keys in enumerate(keys) for _ in its_keys] + [len(text)]
    for match in reversed([*re.finditer(pattern, "".join(keys))]):
        end = max(origins[match.end()], origins[match.end() - 1] + 1)
        text = text[: origins[match.start()]] + _MASK + text[end:]
    return text
