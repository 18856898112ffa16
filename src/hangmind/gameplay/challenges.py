"""Words that one person sets for others, and how those others did."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hangmind.game.position import Outcome
from hangmind.game.record import Document
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.deal import deal
from hangmind.gameplay.levels import CUSTOM
from hangmind.gameplay.masking import masked
from hangmind.gameplay.options import GameOptions
from hangmind.gameplay.round import Round

_MISSES_NAMED = 3


class Entry(NamedTuple):
    word: str
    clue: str = ""


@dataclass(frozen=True)
class Challenge:
    title: str
    language: str
    entries: tuple[Entry, ...]
    lives: int
    theme: str
    clues_shown: bool
    """Is each clue on the board from the start? If not, it is the first hint."""

    @classmethod
    def restored(cls, stored: Document) -> "Challenge":
        """The inverse of `dataclasses.asdict`, after a trip through JSON."""
        fields: Document = stored | {"entries": tuple(Entry(*entry) for entry in stored["entries"])}
        return cls(**fields)

    def rules(self) -> Vocabulary:
        """Its language and keyboard, with no words."""
        return self.widened(Vocabulary((), self.language))

    def widened(self, vocabulary: Vocabulary) -> Vocabulary:
        """One keyboard for all the words, so that an odd letter on it points to none of them."""
        return vocabulary.with_letters("".join(entry.word for entry in self.entries))

    def deal(self, number: int, vocabulary: Vocabulary) -> Round:
        """The game for a word, counted from 1.

        Hints and the reveal draw on `vocabulary`, and so never show the challenge's other words.
        """
        word, clue = self.entries[number - 1]
        options = GameOptions(CUSTOM, "simple", lives=self.lives, secret=word, clue=clue or None)
        game = deal(options, self.widened(vocabulary))
        if clue and self.clues_shown and (hint := game.clue()):
            game.hints.append(hint)
        return game

    def clues(self) -> list[str]:
        """Each word's clue as its players are shown it, and so with the answer masked."""
        alphabet = self.rules().alphabet
        return [clue and masked(clue, word, alphabet) for word, clue in self.entries]

    def words_in_title(self) -> list[str]:
        """The words that the title gives away."""
        alphabet, title = self.rules().alphabet, self.title
        return [word for word, _ in self.entries if masked(title, word, alphabet) != title]

    def foreign_words(self) -> list[str]:
        """The words that add keys to the keyboard that all of them share."""
        own = Vocabulary((), self.language)
        return [word for word, _ in self.entries if own.with_letters(word) is not own]


class Score(NamedTuple):
    """How one person stands on one word."""

    outcome: str
    misses: Sequence[str]
    assisted: bool

    @classmethod
    def of(cls, game: Round) -> "Score":
        position = game.position
        misses = [position.vocabulary.alphabet.upper(miss) for miss in position.misses]
        return cls(position.outcome, misses, game.assisted)


@dataclass(frozen=True)
class WordTally:
    word: str
    finished: int
    wins: int
    assisted_wins: int
    mean_misses: float | None
    common_misses: tuple[str, ...]


def word_tally(entry: Entry, scores: Sequence[Score]) -> WordTally:
    """How those who finished a word did on it."""
    finished = [score for score in scores if score.outcome != Outcome.UNFINISHED]
    wins = [score for score in finished if score.outcome == Outcome.WON]
    misses = Counter(miss for score in finished for miss in score.misses)
    return WordTally(
        entry.word,
        len(finished),
        len(wins),
        sum(score.assisted for score in wins),
        misses.total() / len(finished) if finished else None,
        tuple(miss for miss, _ in misses.most_common(_MISSES_NAMED)),
    )
