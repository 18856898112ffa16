"""Where every layout hands in its entries, to be tidied and kept, or skipped with a reason."""

import re
from collections.abc import Iterator
from itertools import compress, count
from operator import not_
from typing import TypeVar
from unicodedata import category, normalize

from hangmind.game.alphabet import BLANK, Alphabet, is_letter
from hangmind.game.text import tr
from hangmind.game.vocabulary import Vocabulary
from hangmind.words.limits import LONGEST_ENTRY, LONGEST_LABEL, ListLimits
from hangmind.words.result import NO_OVERRIDES, Alternative, Column, LoadedList, Overrides, Skipped

EMOJI_RANGES = "\u2600-\u27bf\U0001f1e6-\U0001faff"
_JOINERS = "\u200c\u200d"
# After an emoji, U+FE0F asks for the coloured picture.
_UNSEEN = re.compile(
    rf"[\0\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff](?<![{EMOJI_RANGES}]\ufe0f)"
)
# A joiner makes one picture of two emoji, and is part of Arabic and Indic spellings.
_STRAY_JOINER = re.compile(
    rf"[{_JOINERS}](?<![{EMOJI_RANGES}\ufe0f]\u200d)(?:(?<![\u0600-\u0dff].)|(?![\u0600-\u0dff]))"
)
_ODD_SPACE = re.compile(r"[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_LIGATURE_OR_WIDE = re.compile(r"[\ufb00-\ufb06\uff01-\uff5e\uff66-\uff9f]+")
# Composing takes time that grows with the square of a run of accents.
_PILE = re.compile(rf"([^\0-\x7f\w]{{{LONGEST_ENTRY}}})[^\0-\x7f\w]+")
_STRAIGHT = str.maketrans("’‘´`“”„‐‑–—", "''''\"\"\"----")
_WRAPPED = re.compile(r"""(\*\*?|__|["'`])(.+)\1|[“„«‘‚](.+)[”“»’‘]""")
_ORDINARY = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*")
_PUNCTUATION = " -'.,:;!?¡¿&/+#%()\"·…«»،؟׳״־।、。・〜" + _JOINERS
_TWICE_ENCODED = re.compile(r"[ÃÂ][\x80-\xbfŸœ„–‰]|â€|(?:[ÐÑÎÏ][^\0-\x7f\xc0-\xff]){2}")


def clean(text: str) -> str:
    """`text` with composed accents, ordinary spaces and nothing invisible."""
    if text.isascii():
        return text.replace("\0", "")
    text = _ODD_SPACE.sub(" ", _UNSEEN.sub("", text))
    if any(joiner in text for joiner in _JOINERS):
        text = _STRAY_JOINER.sub("", text)
    text = _LIGATURE_OR_WIDE.sub(lambda found: normalize("NFKC", found[0]), text)
    text = _PILE.sub(r"\1", text.replace("\N{MODIFIER LETTER APOSTROPHE}", "’"))
    return normalize("NFC", text)


def tidy(entry: str) -> str:
    """`entry` without the spaces, quotes and commas around it."""
    entry = " ".join(clean(entry).split()).strip(",; ")
    if entry.isalpha():
        return entry
    if wrapped := _WRAPPED.fullmatch(entry):
        entry = (wrapped[2] or wrapped[3]).strip(",; ")
    return entry.translate(_STRAIGHT)


def tidy_label(text: str) -> str:
    """A clue or a category on one line, with nothing that could steer a terminal."""
    if len(text) > LONGEST_LABEL:
        text = text[: LONGEST_LABEL - 1] + "…"
    text = " ".join(clean(text).split())
    if text.isprintable():
        return text
    return "".join(
        c for c in re.sub(r"\x1b\[[\d;]*m", "", text) if c.isprintable() or c in _JOINERS
    )


def fault(entry: str) -> str | None:
    """Why a tidy entry cannot be played; None if it can."""
    if len(entry) > LONGEST_ENTRY:
        return tr("it is longer than {most} characters", most=LONGEST_ENTRY)
    if entry.replace("\u200c", "").isalpha() or (entry.isascii() and _ORDINARY.fullmatch(entry)):
        return None
    if "\ufffd" in entry or _TWICE_ENCODED.search(entry):
        return tr("its letters were garbled by a wrong encoding")
    if not any(map(is_letter, entry)):
        return tr("it has no letter to guess")
    if BLANK in entry:
        return tr("it holds {sign}, which stands for a blank", sign=repr(BLANK))
    if "://" in entry:
        return tr("it is a web address")
    odd = next((c for c in entry if not _is_playable(c)), None)
    return odd and tr("it holds {sign}, which is no part of a word", sign=repr(odd))


def _is_playable(character: str) -> bool:
    return (
        character.isalpha()
        or character.isdecimal()
        or character in _PUNCTUATION
        or category(character).startswith("M")
    )


_BATCH = 50_000
_DICTIONARY = 10_000  # words

_Value = TypeVar("_Value")


class WordListBuilder:
    """The entries so far. Those that differ only in case are one, spelled with fewest capitals."""

    def __init__(
        self, language: str | None, limits: ListLimits, overrides: Overrides = NO_OVERRIDES
    ) -> None:
        self.alphabet = Alphabet.of(language)
        self.limits = limits
        self.overrides = overrides
        self.sheet = ""
        """The sheet being read, if there are several, for notes and reasons to name."""
        self.category = ""
        """That of the entries that have none of their own."""
        self.line_categories: dict[int, str] = {}
        """The same, where it differs from line to line."""
        self.layout = ""
        self.columns: tuple[Column, ...] = ()
        self.alternative: Alternative | None = None
        self._accepted = 0
        self._skipped: list[Skipped] = []
        self._notes: dict[str, bool] = {}  # true of the cautions
        # All four are keyed by the entry in lower case.
        self._spellings: dict[str, str] = {}
        self._weights: dict[str, float] = {}
        self._clues: dict[str, str] = {}
        self._categories: dict[str, str] = {}

    def add(
        self, line: int, text: str, clue: str = "", category: str = "", weight: float | None = None
    ) -> None:
        word = tidy(text)
        if reason := fault(word):
            self.skip(line, text, reason)
            return
        self._count(1)
        small = self.alphabet.lower(word)
        self._keep(word if small == word else small, word)
        if weight is not None:
            self._weights[small] = max(weight, self._weights.get(small, 0.0))
        if len(clue) > LONGEST_LABEL:
            self.note(tr("Clues of more than {most} characters are cut short.", most=LONGEST_LABEL))
        if clue and (clue := tidy_label(clue)):
            self._clues.setdefault(small, clue)
        category = category or self.line_categories.get(line, self.category)
        if category and (category := tidy_label(category)):
            self._categories.setdefault(small, category)

    def add_plain(self, texts: list[str], start: int = 0) -> Iterator[int]:
        """Quickly add those of the clean `texts` that are all letters, from `start` on.

        Stops at each of the others and yields its index, so that the caller can keep the order.
        """
        odd = {*compress(count(), map(not_, map(str.isalpha, texts)))}
        if max(map(len, texts), default=0) > LONGEST_ENTRY:
            odd.update(index for index, text in enumerate(texts) if len(text) > LONGEST_ENTRY)
        for index in sorted(odd):
            if index >= start:
                self._add_words(texts[start:index])
                start = index + 1
                yield index
        self._add_words(texts[start:])

    def _add_words(self, words: list[str]) -> None:
        self._count(len(words))
        spellings = self._spellings
        for start in range(0, len(words), _BATCH):
            batch = words[start : start + _BATCH]
            text = "\n".join(batch)
            if (lowered := self.alphabet.lower(text)) == text:
                spellings.update(zip(batch, batch, strict=True))
                continue
            for small, word in zip(lowered.split("\n"), batch, strict=True):
                if small == word:
                    spellings[word] = word
                elif spellings.setdefault(small, word) is not word:
                    self._keep(small, word)

    def _keep(self, small: str, word: str) -> None:
        known = self._spellings.setdefault(small, word)
        if known != word and sum(map(str.isupper, word)) < sum(map(str.isupper, known)):
            self._spellings[small] = word

    def _count(self, entries: int) -> None:
        self._accepted += entries
        self.limits.check_entries(self._accepted)

    def skip(self, line: int, text: str, reason: str) -> None:
        where = " " + tr("(sheet {name})", name=quoted(self.sheet)) if self.sheet else ""
        self._skipped.append(Skipped(line, excerpt(text), reason + where))
        self.limits.check_lines(len(self._skipped))

    def note(self, sentence: str, *, is_caution: bool = False) -> None:
        if self.sheet:
            sentence = tr("Sheet {name}: {note}", name=quoted(self.sheet), note=sentence)
        self._notes[sentence] = is_caution

    def caution(self, sentence: str) -> None:
        self.note(sentence, is_caution=True)

    def _check_for_names(self, words: tuple[str, ...]) -> None:
        """A spelling checker's list, such as /usr/share/dict/words, makes poor secrets."""
        if len(words) < _DICTIONARY or self.alphabet.language.code == "de":
            return
        names = sum(map(str.istitle, words))
        possessives = sum(word.endswith("'s") for word in words) if names else 0
        # Where a third or more have capitals, they are nouns or a habit.
        if 20 * possessives > len(words) or len(words) < 20 * names < 7 * len(words):
            self.caution(
                tr("It looks like a spelling dictionary: names and possessives can be secrets too.")
            )

    def finish(self, name: str, strict_accents: bool) -> LoadedList:
        spellings = self._spellings
        if all(map(str.isupper, spellings.values())):  # capitals throughout say nothing of a word
            spellings = {small: small for small in spellings}

        def by_spelling(values: dict[str, _Value]) -> dict[str, _Value]:
            return {spellings[small]: value for small, value in values.items()}

        words = tuple(spellings.values())
        self.sheet = ""
        self._check_for_names(words)
        weights = by_spelling(self._weights)
        clues, categories = by_spelling(self._clues), by_spelling(self._categories)
        # A long list has no room for these beside its vocabulary.
        for table in (spellings, self._spellings, self._weights):
            table.clear()
        vocabulary = Vocabulary(
            words,
            self.alphabet.language.code,
            strict_accents=strict_accents,
            name=name,
            weights=weights,
            clues=clues,
            categories=categories,
        )
        return LoadedList(
            vocabulary,
            tuple(self._skipped),
            tuple(self._notes),
            repeats=self._accepted - len(words),
            layout=self.layout,
            columns=self.columns,
            alternative=self.alternative,
            cautions=tuple(note for note, is_caution in self._notes.items() if is_caution),
        )


def quoted(text: str) -> str:
    return repr(excerpt(text))


def excerpt(text: str) -> str:
    """Enough of `text` to find it by, in characters that UTF-8 can carry."""
    text = text.strip()
    short = text if len(text) <= LONGEST_ENTRY else text[: LONGEST_ENTRY - 1] + "…"
    return short.encode(errors="replace").decode()
