"""Hiding an answer in a clue or a title, by whole words and their forms."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from hangmind.game.alphabet import Alphabet
from hangmind.game.languages import ARTICLES
from hangmind.gameplay.word_forms import Word, forms_to_find, words_of

_MASK = "…"
_WITHIN_PHRASE = re.compile(r"[\s'’-]*")
_SHORTEST_PART = 3
"""Fewer letters than this turn up inside other words by chance."""

_SMALL_WORDS = {
    "en": "an and at be by for from in is it of on or the to with",
    "de": "am an auf das dem den der des die ein eine einen im in ist mit sich und von zu zum zur",
    "es": "al con de del el en es la las los para por que se un una",
    "fr": "au aux de des du en est et la le les par pour que se sur un une",
    "it": "al all con da del dell della di gli il in la le lo per si un una uno",
    "nl": "aan de een en het in is met op te van voor zich",
    "pt": "as com da das de do dos em na no os para por que se um uma",
    "ru": "за из на не от по со",
    "sv": "att av en ett för med och på sig till",
}
"""In a phrase, these tell nothing by themselves. Nor does a single letter."""


class Answer:
    """A word or a phrase, to be looked for among the words of a sentence."""

    def __init__(self, answer: str, alphabet: Alphabet) -> None:
        words = words_of(answer, alphabet)
        self._small = _SMALL_WORDS.get(alphabet.language.code or "en", "").split()
        self._letters = "".join(word.keys for word in words)
        self._is_phrase = len(words) > 1
        self._telling = self._telling_words(words) if self._is_phrase else words
        self._forms = [forms_to_find(word, alphabet) for word in self._telling]

    def _telling_words(self, phrase: Sequence[Word]) -> list[Word]:
        # An article is known in any language, as a teacher may not have said which this is.
        words = phrase[1:] if phrase[0].text in ARTICLES else phrase
        return [word for word in words if not word.is_character and word.text not in self._small]

    def given_away_by(self, words: Sequence[Word]) -> set[Word]:
        """The words that are a form of one of the answer's, or that spell it in a row."""
        return self._spelling(words).union(
            word for word in words if any(word.forms & forms for forms in self._forms)
        )

    def is_whole_in(self, forms: set[str], letters: str) -> bool:
        """Does a sentence hold all of it? The caller gathers its forms and its letters once."""
        if self._forms:
            return not any(each.isdisjoint(forms) for each in self._forms)
        return bool(self._letters) and self._letters in letters

    def _spelling(self, words: Sequence[Word]) -> set[Word]:
        """The words that make up the answer, however it is spaced or hyphenated."""
        found: set[Word] = set()
        for first in range(len(words)):
            spelled = ""
            for last in range(first, len(words)):
                word = words[last]
                if word.text in self._small and not self._is_phrase:  # "is land" is no island
                    break
                if self._letters in (spelled + word.keys, spelled + word.stem):
                    found.update(words[first : last + 1])
                spelled += word.keys
                if not self._letters.startswith(spelled):
                    break
        return found

    def resembles(self, word: Word) -> bool:
        """Might `word` be a compound or an irregular form? Only a person can tell."""
        if word.is_character or word.text in self._small:
            return False
        return any(_are_alike(word, telling) for telling in self._telling)


def _are_alike(word: Word, answer: Word) -> bool:
    """Does it begin as the answer does, or does either hold the other's stem?"""
    root = answer.keys[: len(answer.stem)]  # a stemmer may respell it: hängen gives hang
    beginning = answer.keys[: max(len(answer.keys) - 1, _SHORTEST_PART)]
    return (
        word.text.startswith(answer.text)
        or (len(answer.text) > _SHORTEST_PART and word.keys.startswith(beginning))
        or (len(root) >= _SHORTEST_PART and root in word.keys)
        or (len(word.stem) > _SHORTEST_PART and word.stem in answer.keys)
    )


def masked(text: str, answer: str, alphabet: Alphabet) -> str:
    """`text` without the words that give `answer` away."""
    return with_masks(text, Answer(answer, alphabet).given_away_by(words_of(text, alphabet)))


def with_masks(text: str, hidden: set[Word]) -> str:
    """`text` with one mask for each run of its `hidden` words."""
    text, shown, place = normalize("NFC", text), "", 0
    for word in sorted(hidden):
        between = text[place : word.start]
        if not (place and _WITHIN_PHRASE.fullmatch(between)):
            shown += between + _MASK
        place = word.end
    return shown + text[place:]
