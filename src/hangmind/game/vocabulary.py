"""A word list as the game sees it: keys grouped by shape, with their spellings behind them."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import compress
from operator import ne
from types import MappingProxyType
from typing import Any, Self, TypeVar

from hangmind.game.alphabet import BLANK, Alphabet, is_letter
from hangmind.game.candidates import Candidates
from hangmind.game.errors import WordListError
from hangmind.game.languages import LATIN
from hangmind.game.patterns import shape_of
from hangmind.game.text import tr

UNNAMED = "the word list"

_Value = TypeVar("_Value")


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Vocabulary:
    """The words that both sides know. Spellings with the same keys are one candidate.

    It cannot be changed. The methods that start with `with` give another list.
    """

    name: str
    words: tuple[str, ...]
    alphabet: Alphabet
    weights: Mapping[str, float]
    """By spelling, as are `clues` and `categories`. All three are read only when needed."""
    clues: Mapping[str, str]
    categories: Mapping[str, str]
    edition: int | None
    """Of a bundled list, whose words may change from one edition to the next."""
    _reload: "Callable[[], Vocabulary] | None"
    """Gives this list in any process, so that a pickle need not carry the words."""
    _keys: tuple[str, ...]
    _shapes: dict[int, dict[str, Candidates]]
    """The indexes that have been built so far, by length."""

    def __init__(
        self,
        words: Iterable[str],
        language: str | None = None,
        *,
        strict_accents: bool = False,
        name: str = "",
        weights: Mapping[str, float] | None = None,
        clues: Mapping[str, str] | None = None,
        categories: Mapping[str, str] | None = None,
        edition: int | None = None,
        reload: "Callable[[], Vocabulary] | None" = None,
    ) -> None:
        words = tuple(words)
        # The whole list is handled as one text, which is many times quicker than word by word.
        text = "\n".join(words)
        if BLANK in text or text.count("\n") >= max(1, len(words)):
            odd = next(word for word in words if BLANK in word or "\n" in word)
            raise WordListError(f"{odd!r} cannot be played: it holds a blank or a line break.")
        alphabet = Alphabet.of(language, strict=strict_accents)
        keys = alphabet.keys(text)
        alphabet = alphabet.covering(keys)
        vars(self).update(
            name=name or UNNAMED,
            words=words,
            alphabet=alphabet if alphabet.letters else alphabet.covering(LATIN),
            weights=_read_only(weights),
            clues=_read_only(clues),
            categories=_read_only(categories),
            edition=edition,
            _reload=reload,
            _keys=words if keys == text else tuple(keys.split("\n")),
            _shapes={},
        )

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<Vocabulary {self.name!r}: {len(self)} words>"

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """The indexes stay behind. The mappings, which may be lazy, are read in full."""
        remake = self._reload or partial(
            Vocabulary,
            self.words,
            self.alphabet.language.code,
            strict_accents=self.alphabet.strict,
            name=self.name,
            weights=dict(self.weights),
            clues=dict(self.clues),
            categories=dict(self.categories),
            edition=self.edition,
        )
        return _unpickled, (remake, self.edition, self.alphabet.letters)

    @cached_property
    def _by_length(self) -> dict[int, list[str]]:
        groups = defaultdict(list)
        for key in self._keys:
            groups[len(key)].append(key)
        return dict(sorted(groups.items()))

    @cached_property
    def lengths(self) -> Mapping[int, int]:
        """How many candidates there are of each length, shortest first."""
        counts = {length: len(_playable(keys)) for length, keys in self._by_length.items()}
        return MappingProxyType({length: count for length, count in counts.items() if count})

    def commonest_length(self) -> int:
        """The length with the most candidates; the shortest of those that tie."""
        if not self.lengths:
            raise self._no_words()
        return max(self.lengths, key=self.lengths.__getitem__)

    def _no_words(self) -> WordListError:
        return WordListError(f"There are no words in {self.name}.")

    def shapes(self, length: int) -> Mapping[str, Candidates]:
        """The candidates of this length by shape, the largest group first. There must be some."""
        if length not in self.lengths:
            known = ", ".join(map(str, self.lengths)) or "none"
            raise WordListError(
                tr(
                    "No word in {name} has length {length}. Its lengths are: {known}.",
                    name=self.name,
                    length=repr(length),
                    known=known,
                )
            )
        return MappingProxyType(self._shapes_of(length))

    def _shapes_of(self, length: int) -> dict[str, Candidates]:
        if length not in self._shapes:
            keys = _playable(self._by_length.get(length, []))
            self._shapes.setdefault(length, _by_shape(keys, length))
        return self._shapes[length]

    def openings(self, length: int | None = None) -> list[Candidates]:
        """The candidates of each shape of `length`, or of every length. There must be some."""
        if not length and not self.lengths:
            raise self._no_words()
        lengths = [length] if length else self.lengths
        return [words for each in lengths for words in self.shapes(each).values()]

    def listed(self, length: int | None = None) -> list[str]:
        """The keys of all the `openings`."""
        return [key for words in self.openings(length) for key in words.word_index.words]

    def candidates(self, shape: str) -> Candidates:
        """Every word of this shape, which may be none."""
        return self._shapes_of(len(shape)).get(shape) or Candidates.of(shape, ())

    @cached_property
    def _respelled(self) -> dict[str, tuple[str, ...]]:
        """The spellings of each key that is not simply spelled as itself."""
        if self._keys is self.words:
            return {}
        respelled: dict[str, tuple[str, ...]] = dict.fromkeys(
            compress(self._keys, map(ne, self._keys, self.words)), ()
        )
        pairs = zip(self._keys, self.words, strict=True)
        for key, word in compress(pairs, map(respelled.__contains__, self._keys)):
            if word not in respelled[key]:
                respelled[key] += (word,)
        return respelled

    def spellings(self, key: str) -> tuple[str, ...]:
        """The listed ways to write `key`; just the key if there are none."""
        return self._respelled.get(key, (key,))

    def spell(self, key: str) -> str:
        """The weightiest way to write `key`."""
        if key not in self._respelled:
            return key
        spellings = self._respelled[key]
        if len(spellings) == 1:  # then the weights need not be loaded
            return spellings[0]
        return max(spellings, key=lambda word: self.weights.get(word, 1.0))

    def words_for(self, key: str) -> tuple[str, ...]:
        """The words that `key` stands for, weightiest first. Capitals alone make no other word."""
        spellings = self.spellings(key)
        if len(spellings) == 1:
            return spellings
        distinct: dict[str, str] = {}
        for word in sorted(spellings, key=lambda word: -self.weights.get(word, 1.0)):
            distinct.setdefault(self.alphabet.accented(word), word)
        return tuple(distinct.values())

    def homographs(self, words: Iterable[str]) -> dict[str, tuple[str, ...]]:
        """For those of `words` that share a key, all the words of that key: côté and côte."""
        keys = self._shared_keys
        return {word: self.words_for(keys[word]) for word in keys.keys() & words}

    @cached_property
    def _shared_keys(self) -> dict[str, str]:
        """By spelling, each key that has several."""
        respelled = self._respelled.items()
        return {word: key for key, words in respelled if len(words) > 1 for word in words}

    def weight(self, key: str) -> float:
        return max(self.weights.get(word, 1.0) for word in self.spellings(key))

    def commonest_first(self, keys: Iterable[str]) -> list[str]:
        """`keys` by falling weight; equal ones keep their order."""
        return sorted(keys, key=self.weight, reverse=True) if self.weights else list(keys)

    def as_listed(self, typed: str) -> str | None:
        """The spelling that `typed` means. None if each one lacks an accent that was typed."""
        key = self.alphabet.keys(typed)
        if typed in self.spellings(key):
            return typed
        fitting = (word for word in self.words_for(key) if self.alphabet.has_accents(word, typed))
        return next(fitting, None)

    def clue(self, word: str) -> str | None:
        return self.clues.get(self.as_listed(word) or word)

    def without(self, keys: Container[str]) -> "Vocabulary":
        """The same list, less these words."""
        pairs = zip(self.words, self._keys, strict=True)
        return self.with_words(word for word, key in pairs if key not in keys)

    def with_words(
        self,
        words: Iterable[str],
        *,
        weights: Mapping[str, float] | None = None,
        edition: int | None = None,
    ) -> "Vocabulary":
        """A list of other words. Whatever is not given stays the same."""
        other = Vocabulary(
            words,
            self.alphabet.language.code,
            strict_accents=self.alphabet.strict,
            name=self.name,
            weights=self.weights if weights is None else weights,
            clues=self.clues,
            categories=self.categories,
            edition=edition or self.edition,
        )
        return other.with_letters(self.alphabet.letters)

    def with_letters(self, text: str) -> "Vocabulary":
        """The same words, with an alphabet that also holds the letters of `text`."""
        alphabet = self.alphabet.covering(self.alphabet.keys(text))
        return self if alphabet is self.alphabet else self._with(alphabet=alphabet)

    def with_clues(self, clues: Mapping[str, str]) -> "Vocabulary":
        return self._with(clues=_read_only(clues), _reload=None)

    def _with(self, **changes: object) -> "Vocabulary":
        """A list of the same words, which shares this one's indexes."""
        other = object.__new__(Vocabulary)
        vars(other).update(vars(self), **changes)
        return other


def _read_only(mapping: Mapping[str, _Value] | None) -> Mapping[str, _Value]:
    return MappingProxyType({} if mapping is None else mapping)


def _unpickled(remake: Callable[[], Vocabulary], edition: int | None, letters: str) -> Vocabulary:
    vocabulary = remake()
    if vocabulary.edition != edition:
        raise WordListError(f"This was pickled with another edition of {vocabulary.name}.")
    return vocabulary.with_letters(letters)


def _playable(keys: list[str]) -> list[str]:
    """The distinct keys that have a letter to guess."""
    distinct = list(dict.fromkeys(keys))
    if "".join(distinct).isalpha():
        return distinct
    return [key for key in distinct if key.isalpha() or any(map(is_letter, key))]


def _by_shape(keys: list[str], length: int) -> dict[str, Candidates]:
    plain = BLANK * length
    if "".join(keys).isalpha():
        return {plain: Candidates.of(plain, keys)}
    groups = defaultdict(list)
    for key in keys:
        groups[plain if key.isalpha() else shape_of(key)].append(key)
    largest_first = sorted(groups, key=lambda shape: (-len(groups[shape]), shape))
    return {shape: Candidates.of(shape, groups[shape]) for shape in largest_first}
