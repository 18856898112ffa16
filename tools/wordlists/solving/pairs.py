"""What phrases are made of. hangmind.words.pairs describes the file, and reads it."""

import io
import re
import zipfile
from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from hangmind.game.alphabet import Alphabet
from hangmind.words.pairs import EDGE, STEPS
from tools.wordlists.frequency import Frequencies, commonest
from tools.wordlists.model import WordList
from tools.wordlists.packages import WORDNET
from tools.wordlists.solving import english, places, sphinx

_MOST_PAIRS, _MOST_UNPAIRED = 600_000, 25_000
# A set phrase is taken to be said this often, in a million words; but all that start with one word
# share at most this much of what follows it.
_SET_PHRASE_USE, _SET_PHRASE_SHARE = 0.5, 0.3

_Ints, _Floats = NDArray[np.int64], NDArray[np.float64]


def file(words: WordList) -> bytes:
    return _unpaired(words.said, words.language) if words.said else _english()


def _unpaired(said: Frequencies, language: str) -> bytes:
    """With no count of pairs, it is still known how often the commonest words are said."""
    keys = Alphabet.of(language).keys
    uses: dict[str, float] = defaultdict(float)
    for word, use in said.items():
        uses[keys(word)] += use
    words = sorted(commonest(uses, _MOST_UNPAIRED))
    none = np.zeros(0, np.int64)
    shares = np.array([1e6, *(uses[word] for word in words)]) / 1e6
    return _packed([EDGE, *words], shares, none, none, np.zeros(0))


def _english() -> bytes:
    model, phrases = sphinx.model(), _set_pairs()
    spellings = {word.lower(): word for word in english.words()}
    phrases = {pair for pair in phrases if spellings.keys() >= set(pair)}
    words = [EDGE, *sorted(spellings.keys() & {*model.words, *(w for p in phrases for w in p)})]
    numbers = {word: number for number, word in enumerate(words)}
    shares = np.array([model.shares[model.words.index(sphinx.END)]] * len(words))
    shares[1:] = [english.uses(spellings[word]) / 1e6 for word in words[1:]]

    first, second, chances = _spoken(model, numbers)
    followers = Counter(word for word, _ in phrases)
    ordered = sorted(phrases)
    set_first, set_second = np.array([[numbers[word] for word in pair] for pair in ordered]).T
    most = [_SET_PHRASE_SHARE / followers[word] for word, _ in ordered]
    set_chances = np.minimum(_SET_PHRASE_USE / 1e6 / shares[set_first], most)

    cells = np.concatenate([first * len(words) + second, set_first * len(words) + set_second])
    cells, index = np.unique(cells, return_inverse=True)
    chances = np.bincount(index, np.concatenate([chances, set_chances]))
    first, second = np.divmod(cells, len(words))
    chances /= np.maximum(np.bincount(first, chances), 1)[first]
    return _packed(words, shares, first, second, chances)


def _packed(
    words: list[str], shares: _Floats, first: _Ints, second: _Ints, chances: _Floats
) -> bytes:
    arrays = {
        "words": np.frombuffer("\n".join(words).encode(), np.uint8),
        "shares": _quantised(shares),
        "counts": np.bincount(first, minlength=len(words)).astype("<u4"),
        "gaps": np.diff(second, prepend=0).astype("<i4"),
        "chances": _quantised(chances),
    }
    return _archive(arrays)


def _spoken(model: sphinx.Model, numbers: dict[str, int]) -> tuple[_Ints, _Ints, _Floats]:
    """The pairs that tell most beyond how common their second word is."""
    known = numbers | {sphinx.START: 0, sphinx.END: 0}
    renumbered = np.array([known.get(word, -1) for word in model.words])
    first, second = renumbered[model.first], renumbered[model.second]
    shares = model.shares.copy()
    shares[model.words.index(sphinx.START)] = shares[model.words.index(sphinx.END)]
    # The root keeps the pairs of rare words, which people pick more often than they say them.
    surprise = np.log1p(model.chances / shares[model.second])
    worth = np.sqrt(shares[model.first]) * model.chances * surprise * (first >= 0) * (second >= 0)
    kept = np.argsort(-worth, kind="stable")[:_MOST_PAIRS]
    return first[kept], second[kept], model.chances[kept]


def _set_pairs() -> set[tuple[str, str]]:
    """The neighbours within WordNet's entries of several words, and within countries' names."""
    entries = {name.lower() for name in places.names("en")}
    for part in ("noun", "verb", "adj", "adv"):
        lines = WORDNET.text(f"usr/share/wordnet/index.{part}").splitlines()
        entries |= {line.partition(" ")[0] for line in lines}
    return {pair for entry in entries for pair in pairwise(re.split("[_ -]", entry))}


def _quantised(chances: _Floats) -> NDArray[np.uint8]:
    return np.asarray(np.rint(-STEPS * np.log(chances)).clip(0, 255), np.uint8)


def _archive(arrays: dict[str, NDArray[np.generic]]) -> bytes:
    """As `np.savez_compressed` writes it, but with no date, so that a rebuild changes nothing."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, array in arrays.items():
            member = io.BytesIO()
            np.save(member, array)
            archive.writestr(
                zipfile.ZipInfo(f"{name}.npy"), member.getvalue(), zipfile.ZIP_DEFLATED
            )
    return content.getvalue()
