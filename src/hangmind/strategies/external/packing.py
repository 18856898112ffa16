"""Word lists and positions as plain data, to be sent to another process."""

from hashlib import sha256
from typing import NamedTuple

from hangmind.game.candidates import Candidates
from hangmind.game.position import Position, Turn
from hangmind.game.vocabulary import Vocabulary


class PackedWords(NamedTuple):
    name: str
    text: str
    weights: dict[str, float]
    language: str | None
    strict_accents: bool
    letters: str

    @classmethod
    def of(cls, vocabulary: Vocabulary) -> "PackedWords":
        alphabet = vocabulary.alphabet
        return cls(
            vocabulary.name,
            "\n".join(vocabulary.words),
            dict(vocabulary.weights),
            alphabet.language.code,
            alphabet.strict,
            alphabet.letters,
        )

    def unpacked(self) -> Vocabulary:
        return Vocabulary(
            self.text.split("\n"),
            self.language,
            strict_accents=self.strict_accents,
            name=self.name,
            weights=self.weights,
        ).with_letters(self.letters)

    def digest(self) -> str:
        """Changes with anything that bears on a game, which the list's name does not."""
        return sha256(ascii(self[1:]).encode()).hexdigest()[:16]


class PackedPosition(NamedTuple):
    """A position whose candidates use the vocabulary's own word index."""

    opening: str
    starting_lives: int
    pattern: str
    lives: int
    untried: str
    bits: int
    turns: tuple[Turn, ...]

    @classmethod
    def of(cls, p: Position) -> "PackedPosition":
        bits = p.candidates.bits
        return cls(p.opening, p.starting_lives, p.pattern, p.lives, p.untried, bits, p.turns)

    def unpacked(self, vocabulary: Vocabulary) -> Position:
        candidates = Candidates(vocabulary.candidates(self.opening).word_index, self.bits)
        return Position(vocabulary, *self[:5], candidates, self.turns)
