"""Sets of words as bitsets, and the game's central operation: splitting one into families."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property

from hangmind.game.patterns import Places


class Shelf:
    """The words of one shape, as keys. Bit `n` of every bitset stands for `words[n]`."""

    def __init__(self, shape: str, words: Iterable[str]) -> None:
        self.shape = shape
        self.words = tuple(sorted(words))
        self._standing: dict[str, tuple[tuple[int, int], ...]] = {}

    @cached_property
    def _columns(self) -> list[str]:
        # Reversed, because the first digit that `int` reads is its highest bit.
        text = "".join(reversed(self.words))
        return [text[place :: len(self.shape)] for place in range(len(self.shape))]

    @cached_property
    def _characters(self) -> list[str]:
        return sorted(set().union(*self._columns))

    def standing(self, letter: str) -> tuple[tuple[int, int], ...]:
        """Each place where `letter` stands in some word, with the bitset of those words."""
        if letter not in self._standing:
            digits = {ord(other): "01"[other == letter] for other in self._characters}
            self._standing[letter] = tuple(
                (place, int(column.translate(digits), 2))
                for place, column in enumerate(self._columns)
                if letter in column
            )
        return self._standing[letter]

    @cached_property
    def holding(self) -> dict[str, int]:
        """For each letter on the shelf, the bitset of the words that hold it."""
        holding = dict.fromkeys(filter(str.isalpha, self._characters), 0)
        for letter in holding:
            for _, bits in self.standing(letter):
                holding[letter] |= bits
        return holding

    def bit(self, word: str) -> int:
        """The bitset of `word` alone; 0 if it is not on the shelf."""
        index = bisect_left(self.words, word)
        return 1 << index if self.words[index : index + 1] == (word,) else 0


class Candidates:
    """An immutable set of words of one shape. It iterates over their keys, in sorted order."""

    __slots__ = ("_size", "bits", "shelf")

    def __init__(self, shelf: Shelf, bits: int) -> None:
        self.shelf = shelf
        self.bits = bits
        self._size = bits.bit_count()

    @classmethod
    def of(cls, shape: str, words: Iterable[str]) -> "Candidates":
        """All of `words`, which are distinct keys of this shape, on a shelf of their own."""
        shelf = Shelf(shape, words)
        return cls(shelf, (1 << len(shelf.words)) - 1)

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[str]:
        digits = f"{self.bits:b}"[::-1]
        index = -1
        while (index := digits.find("1", index + 1)) >= 0:
            yield self.shelf.words[index]

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and bool(self.bits & self.shelf.bit(word))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Candidates):
            return NotImplemented
        return self.shelf is other.shelf and self.bits == other.bits

    def __hash__(self) -> int:
        return hash(self.bits)

    def __repr__(self) -> str:
        return f"<{len(self)} candidates for {self.shelf.shape!r}>"

    def split(self, letter: str) -> dict[Places, "Candidates"]:
        """The families that guessing `letter` makes: the words, by where it stands in them."""
        families: list[tuple[Places, int]] = [((), self.bits)] if self.bits else []
        for place, standing in self.shelf.standing(letter):
            if not standing & self.bits:
                continue
            for index in range(len(families)):
                places, bits = families[index]
                if here := bits & standing:
                    if here == bits:
                        families[index] = (*places, place), bits
                    else:
                        families[index] = places, bits ^ here
                        families.append(((*places, place), here))
        return {places: Candidates(self.shelf, bits) for places, bits in families}

    def family(self, letter: str, places: Places) -> "Candidates":
        """The words that hold `letter` at exactly these places."""
        bits, unmatched = self.bits, len(places)
        for place, standing in self.shelf.standing(letter):
            if place in places:
                bits &= standing
                unmatched -= 1
            else:
                bits ^= bits & standing
        return Candidates(self.shelf, 0 if unmatched else bits)

    def coverage(self, letters: Iterable[str]) -> dict[str, int]:
        """How many of the words hold each of `letters`, in that order. Zeros are left out."""
        bits, holding = self.bits, self.shelf.holding
        return {
            letter: covered.bit_count()
            for letter in letters
            if (covered := bits & holding.get(letter, 0))
        }

    def only(self, word: str) -> "Candidates":
        return Candidates(self.shelf, self.bits & self.shelf.bit(word))

    def without(self, word: str) -> "Candidates":
        return Candidates(self.shelf, self.bits & ~self.shelf.bit(word))
