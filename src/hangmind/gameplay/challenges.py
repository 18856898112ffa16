"""Words that one person sets for others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from hangmind.game.alphabet import Alphabet
from hangmind.game.record import Document
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.deal import deal
from hangmind.gameplay.levels import CUSTOM
from hangmind.gameplay.masking import Answer, with_masks
from hangmind.gameplay.options import GameOptions
from hangmind.gameplay.round import Round
from hangmind.gameplay.word_forms import Word, words_of


class Entry(NamedTuple):
    word: str
    clue: str = ""
    hidden: tuple[str, ...] = ()
    """The words of the clue that its maker chose to mask, in lower case."""
    shown: tuple[str, ...] = ()
    """Those that would be masked, and that its maker chose to show."""
    number: int = 0
    """What its games know it by, through any correction. It is 0 until it is in a challenge."""

    def masked_words(self, words: Sequence[Word], answer: Answer) -> set[Word]:
        """Which of its clue's `words` the players do not see."""
        telling = {word for word in answer.given_away_by(words) if word.text not in self.shown}
        return telling | self._chosen(words)

    def clue_in_play(self, alphabet: Alphabet) -> str:
        words, answer = words_of(self.clue, alphabet), Answer(self.word, alphabet)
        return with_masks(self.clue, self.masked_words(words, answer))

    def clue_at_end(self, alphabet: Alphabet) -> str:
        """The answer is out by then, but what its maker hid may be a word that is still to come."""
        return with_masks(self.clue, self._chosen(words_of(self.clue, alphabet)))

    def _chosen(self, words: Sequence[Word]) -> set[Word]:
        return {word for word in words if word.text in self.hidden}


@dataclass(frozen=True)
class Challenge:
    title: str
    language: str
    entries: tuple[Entry, ...]
    lives: int
    theme: str
    clues_shown: bool
    """Is each clue on the board from the start? If not, it is the first hint."""
    time_limit: int | None = None
    """The seconds for each word."""
    points: bool = False
    last_number: int = 0
    """The highest that any of its words has had, so that a new word inherits no results."""

    @classmethod
    def restored(cls, stored: Document) -> "Challenge":
        """The inverse of `dataclasses.asdict`, after a trip through JSON."""
        read = (Entry(*entry) for entry in stored["entries"])
        entries = (it._replace(hidden=tuple(it.hidden), shown=tuple(it.shown)) for it in read)
        fields: Document = stored | {"entries": tuple(entries)}
        challenge = cls(**fields)
        return challenge if challenge.last_number else challenge.numbered()

    def numbered(self, earlier: "Challenge | None" = None) -> "Challenge":
        """Each word keeps the number that it had in the `earlier` form, or else gets a new one."""
        unclaimed = {entry.number for entry in earlier.entries} if earlier else set()
        last = earlier.last_number if earlier else 0
        entries = []
        for entry in self.entries:
            if entry.number in unclaimed:
                unclaimed.remove(entry.number)
                entries.append(entry)
            else:
                last += 1
                entries.append(entry._replace(number=last))
        entries.sort(key=lambda entry: entry.number)
        return replace(self, entries=tuple(entries), last_number=last)

    def rules(self) -> Vocabulary:
        """Its language and keyboard, with no words."""
        return self.widened(Vocabulary((), self.language))

    def widened(self, vocabulary: Vocabulary) -> Vocabulary:
        """One keyboard for all the words, so that an odd letter on it points to none of them."""
        return vocabulary.with_letters("".join(entry.word for entry in self.entries))

    def deal(self, entry: Entry, vocabulary: Vocabulary) -> Round:
        """Hints and the reveal draw on `vocabulary`, and so never show the other words."""
        vocabulary = self.widened(vocabulary)
        clue = entry.clue_at_end(vocabulary.alphabet) or None
        options = GameOptions(CUSTOM, "simple", lives=self.lives, secret=entry.word, clue=clue)
        game = deal(options, vocabulary)
        if entry.clue:
            game.masked_clue = entry.clue_in_play(vocabulary.alphabet)
            if self.clues_shown and (hint := game.clue()):
                game.hints.append(hint)
        return game

    def foreign_words(self) -> list[str]:
        """The words that add keys to the keyboard that all of them share."""
        own = Vocabulary((), self.language)
        return [entry.word for entry in self.entries if own.with_letters(entry.word) is not own]
