"""Where every layout hands in its entries, to be tidied and kept, or skipped with a reason."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress, count
from operator import not_
from typing import Literal, TypeVar

from hangmind.game.alphabet import Alphabet
from hangmind.game.text import tr, tr_plural
from hangmind.game.vocabulary import Vocabulary
from hangmind.storage import unguarded
from hangmind.words.limits import LONGEST_ENTRY, LONGEST_LABEL, ListLimits
from hangmind.words.result import (
    LAYOUTS,
    NO_OVERRIDES,
    Alternative,
    Column,
    LoadedList,
    Overrides,
    Skipped,
    TracedRow,
)
from hangmind.words.spelling import excerpt, fault, quoted, tidy, tidy_label

_BATCH = 50_000
_DICTIONARY = 10_000  # words
_BETWEEN_CLUES = "; "

_Value = TypeVar("_Value")


class WordListBuilder:
    """The entries so far. Those that differ only in case are one, spelled with fewest capitals."""

    def __init__(
        self,
        language: str | None,
        limits: ListLimits,
        overrides: Overrides = NO_OVERRIDES,
        *,
        traced: bool = False,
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
        self.code_page = ""
        self.layout = ""
        self.columns: tuple[Column, ...] = ()
        self._alternative: Alternative | None = None
        self.accepted = 0
        """How many entries were playable, with their repeats."""
        self.lost: list[Skipped] = []
        """Those of the skipped lines that may have been meant as entries."""
        self._trace: list[TracedRow] | None = [] if traced else None
        self._left_out = 0
        self._skipped: list[Skipped] = []
        self._notes: dict[str, Literal["note", "choice", "caution"]] = {}
        self._members: dict[str, list[str]] = defaultdict(list)
        # All four are keyed by the entry in lower case.
        self._spellings: dict[str, str] = {}
        self._weights: dict[str, float] = {}
        self._clues: dict[str, str] = {}
        self._categories: dict[str, str] = {}

    def add(
        self, line: int, text: str, clue: str = "", category: str = "", weight: float | None = None
    ) -> None:
        word, clue = tidy(unguarded(text)), unguarded(clue)
        if reason := fault(word):
            self.skip(line, text, reason, entry=(text, clue))
            return
        self._count(1)
        if self._trace is not None:
            self._trace.append(TracedRow(self.sheet, line, word, clue))
        small = self.alphabet.lower(word)
        self._keep(word if small == word else small, word)
        if weight is not None:
            self._weights[small] = max(weight, self._weights.get(small, 0.0))
        if len(clue) > LONGEST_LABEL:
            self.note(tr("Clues of more than {most} characters are cut short.", most=LONGEST_LABEL))
        if clue and (clue := tidy_label(clue)):
            self._add_clue(small, clue)
        category = category or self.line_categories.get(line, self.category)
        if category and (category := tidy_label(category)):
            self._categories.setdefault(small, category)
            self._members[category].append(small)

    def _add_clue(self, small: str, clue: str) -> None:
        """A word that is listed again keeps each of its meanings, while there is room."""
        known = self._clues.setdefault(small, clue)
        both = known + _BETWEEN_CLUES + clue
        is_new = not {*clue.split(_BETWEEN_CLUES)} <= {*known.split(_BETWEEN_CLUES)}
        if is_new and len(both) <= LONGEST_LABEL:
            self._clues[small] = both

    def add_plain(self, texts: list[str], start: int = 0) -> Iterator[int]:
        """Add those of the clean `texts` that are all letters, from `start` on, 15 times as fast.

        Stops at each of the others and yields its index, so that the caller can keep the order.
        """
        if self._trace is not None:
            yield from range(start, len(texts))
            return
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
        self.accepted += entries
        self.limits.check_entries(self.accepted)

    def skip(
        self,
        line: int,
        text: str,
        reason: str,
        *,
        is_entry: bool = True,
        entry: tuple[str, str] | None = None,
    ) -> None:
        """Report a line. One that is no entry, such as a heading, never gets a file refused.

        `entry` is the word and the clue that it seems to hold, for a person to mend.
        """
        where = " " + tr("(sheet {name})", name=quoted(self.sheet)) if self.sheet else ""
        self._skipped.append(Skipped(line, excerpt(text), reason + where))
        if self._trace is not None:
            word, clue = entry or (text, "")
            self._trace.append(
                TracedRow(self.sheet, line, word.strip(), clue.strip(), self._skipped[-1])
            )
        if is_entry:
            self.lost.append(self._skipped[-1])
        self.limits.check_lines(len(self._skipped))

    def note(self, sentence: str) -> None:
        """Say this to whoever asks how the list was read."""
        self._notes.setdefault(self._on_sheet(sentence), "note")

    def choice(self, sentence: str) -> None:
        """Say to whoever loads the list what was decided without the file saying so."""
        self._notes[self._on_sheet(sentence)] = "choice"

    def caution(self, sentence: str) -> None:
        """Say to whoever loads the list what is wrong with it."""
        self._notes[self._on_sheet(sentence)] = "caution"

    def offer(self, layout: str) -> None:
        """Name another layout that would fit, unless one has been named."""
        description = tr("It could also be read so that {layout}.", layout=tr(LAYOUTS[layout]))
        other = Alternative(description, replace(self.overrides, layout=layout))
        self._alternative = self._alternative or other

    def _on_sheet(self, sentence: str) -> str:
        if not self.sheet:
            return sentence
        return tr("Sheet {name}: {note}", name=quoted(self.sheet), note=sentence)

    def leave_out_names(self) -> None:
        """A spelling checker's list, such as /usr/share/dict/words, holds many poor secrets."""
        words = self._spellings
        if len(words) < _DICTIONARY or self._clues or self._categories or self._weights:
            return
        names = [small for small, word in words.items() if small != word]
        # German nouns have capitals, and some hundreds end in -keit. Other lists borrow one or two.
        in_keit = sum(name.endswith("keit") for name in names)
        is_german = self.alphabet.language.code == "de" or 1000 * in_keit > len(names)
        if is_german or not 0 < 2 * len(names) < len(words):
            return
        unwanted = {*names, *(small for small in words if small.endswith("'s"))}
        if 20 * len(unwanted) < len(words):  # a few, which somebody put there on purpose
            return
        for small in unwanted:
            del words[small]
        self._left_out = len(unwanted)
        self.choice(
            tr_plural(
                "This is a spelling dictionary: {count} name or possessive is left out.",
                "This is a spelling dictionary: {count} names and possessives are left out.",
                len(unwanted),
            )
        )

    def finish(self, name: str, strict_accents: bool) -> LoadedList:
        spellings = self._spellings
        if all(map(str.isupper, spellings.values())):  # capitals throughout say nothing of a word
            spellings = {small: small for small in spellings}

        def by_spelling(values: dict[str, _Value]) -> dict[str, _Value]:
            return {spellings[small]: value for small, value in values.items()}

        words = tuple(spellings.values())
        members = {name: [*map(spellings.__getitem__, s)] for name, s in self._members.items()}
        weights = by_spelling(self._weights)
        clues, categories = by_spelling(self._clues), by_spelling(self._categories)
        # Free these now: with a long list they double the memory.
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
            repeats=self.accepted - self._left_out - len(words),
            layout=self.layout,
            columns=self.columns,
            code_page=self.code_page,
            alternative=self._alternative,
            choices=tuple(note for note, kind in self._notes.items() if kind == "choice"),
            cautions=tuple(note for note, kind in self._notes.items() if kind == "caution"),
            members=members,
            trace=self._trace or (),
        )
