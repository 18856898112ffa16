"""Sets of words as bitsets, and the game's central operation: splitting one into families."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from heapq import heappop, heappush
from operator import or_
from typing import Any, Self

from hangmind.game.patterns import Places, places_of

# Up to this many words, reading them is quicker than going over an index's wide bitsets.
_FEW = 12


class WordIndex:
    """The words of one shape, as keys. Bit `n` of every bitset stands for `words[n]`."""

    def __init__(self, shape: str, words: Iterable[str]) -> None:
        self.shape = shape
        self.words = tuple(sorted(words))
        self._standing: dict[str, tuple[tuple[int, int], ...]] = {}
        self._holding: dict[str, int] = {}
        self._counts: dict[str, int] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return WordIndex, (self.shape, self.words)

    @cached_property
    def _columns(self) -> list[str]:
        """For each place, a string of every word's character there."""
        # Reversed, because the first digit that `int` reads is its highest bit.
        text = "".join(reversed(self.words))
        return [text[place :: len(self.shape)] for place in range(len(self.shape))]

    @cached_property
    def _characters(self) -> list[str]:
        return sorted(set().union(*self._columns))

    def standing(self, letter: str) -> tuple[tuple[int, int], ...]:
        """Each place where `letter` stands in some word, with the bitset of those words."""
        if letter not in self._standing:
            digits = {ord(other): "1" if other == letter else "0" for other in self._characters}
            self._standing[letter] = tuple(
                (place, int(column.translate(digits), 2))
                for place, column in enumerate(self._columns)
                if letter in column
            )
        return self._standing[letter]

    def holding(self, letter: str) -> int:
        """The bitset of the words that hold `letter` anywhere."""
        if letter not in self._holding:
            self._holding[letter] = reduce(or_, dict(self.standing(letter)).values(), 0)
        return self._holding[letter]

    def count(self, letter: str) -> int:
        """How many words hold `letter`. Every game on these words starts by asking."""
        if letter not in self._counts:
            self._counts[letter] = self.holding(letter).bit_count()
        return self._counts[letter]

    def bit(self, word: str) -> int:
        """The bitset of `word` alone; 0 if it is not among the words."""
        index = bisect_left(self.words, word)
        return 1 << index if self.words[index : index + 1] == (word,) else 0


class Candidates:
    """An immutable set of words of one shape. It iterates over their keys, in sorted order."""

    __slots__ = ("_size", "bits", "word_index")

    def __init__(self, word_index: WordIndex, bits: int) -> None:
        self.word_index = word_index
        self.bits = bits
        self._size = bits.bit_count()

    @classmethod
    def of(cls, shape: str, words: Iterable[str]) -> "Candidates":
        """All of `words`, which are distinct keys of this shape, with an index of their own."""
        word_index = WordIndex(shape, words)
        return cls(word_index, (1 << len(word_index.words)) - 1)

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[str]:
        return map(self.word_index.words.__getitem__, self._indexes())

    def _indexes(self) -> list[int]:
        """The numbers of the bits that are set, lowest first."""
        bits = self.bits
        indexes: list[int] = []
        if self._size > _FEW:
            # Searching the binary digits as text is quicker than shifting a wide number.
            digits, index = f"{bits:b}"[::-1], -1
            while (index := digits.find("1", index + 1)) >= 0:
                indexes.append(index)
            return indexes
        while bits:
            indexes.append(bits.bit_length() - 1)
            bits ^= 1 << indexes[-1]
        return indexes[::-1]

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and bool(self.bits & self.word_index.bit(word))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Candidates):
            return NotImplemented
        return self.word_index is other.word_index and self.bits == other.bits

    def __hash__(self) -> int:
        return hash(self.bits)

    def __repr__(self) -> str:
        return f"<{len(self)} candidates for {self.word_index.shape!r}>"

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Candidates, (self.word_index, self.bits)

    def split(self, letter: str) -> dict[Places, "Candidates"]:
        """The families that guessing `letter` makes: the words, by where it stands in them."""
        families: list[tuple[Places, int]] = [((), self.bits)] if self.bits else []
        for place, standing in self.word_index.standing(letter):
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
        return {places: Candidates(self.word_index, bits) for places, bits in families}

    def largest_families(self, letter: str) -> list[Places]:
        """Where `letter` stands in the family with the most words, and in any that tie with it."""
        if self._size == 1:
            return [places_of(letter, *self)]
        hits = self.bits & self.word_index.holding(letter)
        hit_count = hits.bit_count()
        miss_count = self._size - hit_count
        if miss_count > hit_count:
            return [()]
        # The words that hold the letter are divided by one place after another. The largest group
        # is always divided next, so most of the small families are never made.
        standing = self.word_index.standing(letter)
        # Each is minus its size, how many places have divided it, where the letter is, its words.
        groups: list[tuple[int, int, Places, int]] = [(-hit_count, 0, (), hits)]
        heappush(groups, (-miss_count, len(standing), (), 0))
        largest: list[Places] = []
        size_to_match = 1
        while groups:
            minus_size, done, places, bits = heappop(groups)
            size = -minus_size
            if size < size_to_match:
                break
            if done == len(standing):  # no place can divide it further, so it is a family
                largest.append(places)
                size_to_match = size
                continue
            place, with_letter_there = standing[done]
            if here := bits & with_letter_there:
                count = here.bit_count()
                heappush(groups, (-count, done + 1, (*places, place), here))
                size, bits = size - count, bits ^ here
            heappush(groups, (-size, done + 1, places, bits))
        return largest

    def family(self, letter: str, places: Places) -> "Candidates":
        """The words that hold `letter` at exactly these places."""
        bits = self.bits
        # `a ^ (a & b)` is `a & ~b`, without the cost of a wide negative number.
        if not places:
            return Candidates(self.word_index, bits ^ (bits & self.word_index.holding(letter)))
        unmatched = len(places)  # places where no word at all has the letter
        for place, standing in self.word_index.standing(letter):
            if place in places:
                bits &= standing
                unmatched -= 1
            else:
                bits ^= bits & standing
        return Candidates(self.word_index, 0 if unmatched else bits)

    def coverage(self, letters: Iterable[str]) -> dict[str, int]:
        """How many of the words hold each of `letters`, in that order. Zeros are left out."""
        if self._size <= _FEW:
            held = "".join(["".join(set(word)) for word in self])
            return {letter: held.count(letter) for letter in letters if letter in held}
        if self._size == len(self.word_index.words):
            return {letter: count for letter in letters if (count := self.word_index.count(letter))}
        bits, holding = self.bits, self.word_index.holding
        return {
            letter: count for letter in letters if (count := (bits & holding(letter)).bit_count())
        }

    def only(self, word: str) -> "Candidates":
        return Candidates(self.word_index, self.bits & self.word_index.bit(word))

    def without(self, word: str) -> "Candidates":
        return Candidates(self.word_index, self.bits & ~self.word_index.bit(word))
