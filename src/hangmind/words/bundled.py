"""The word lists that ship with Hangmind. tools/wordlists builds the files that this reads."""

import json
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from types import MappingProxyType
from typing import Generic, Literal, TypeVar

from hangmind.game.errors import WordListError, suggest
from hangmind.game.languages import find_language
from hangmind.game.vocabulary import Vocabulary

# A plain path, as importing importlib.resources takes longer than reading a list.
_DATA = Path(__file__).with_name("data")

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class BundledList:
    """What is known of a bundled list without reading it."""

    name: str
    language: str
    title: str
    kind: Literal["language", "level", "category", "solving"]
    count: int
    source: str
    licence: str
    has_clues: bool
    is_own: bool = False
    """Did a static site's maker add it? The site's next version may then lack it."""
    revised: tuple[str, ...] = ()
    """For each edition after the first, the ISO date from which the daily puzzle draws on it."""

    @property
    def edition(self) -> int:
        return 1 + len(self.revised)


@cache
def catalogue() -> Mapping[str, BundledList]:
    """Every bundled list by name, in the order that a menu should show them."""
    entries = json.loads((_DATA / "catalogue.json").read_bytes())
    lists = (BundledList(**each | {"revised": tuple(each.get("revised", ()))}) for each in entries)
    return MappingProxyType({each.name: each for each in lists})


def is_shipped(vocabulary: Vocabulary) -> bool:
    """Will every later release, and every version of a static site, have this list by its name?"""
    entry = catalogue().get(vocabulary.name)
    return entry is not None and not entry.is_own


def solving_list(language: str) -> str | None:
    """The name of the list that holds whatever a speaker of this language may think of."""
    entries = catalogue().values()
    return next((e.name for e in entries if (e.kind, e.language) == ("solving", language)), None)


def licence(language: str) -> str:
    """The credits and terms that must go with a copy of that language's lists."""
    return (_DATA / language / "NOTICE.txt").read_text(encoding="utf-8")


@cache
def awkward_words(language: str) -> frozenset[str]:
    """Words that may be played, but that nobody wants a game to end on. Only English has these."""
    if language != "en":
        return frozenset()
    return frozenset((_DATA / "en" / "awkward.txt").read_text(encoding="utf-8").split())


def categories(language: str) -> dict[str, str]:
    """The title of each of a language's categories, by name."""
    return {
        entry.name.removeprefix(f"{language}-"): entry.title
        for entry in catalogue().values()
        if entry.kind == "category" and entry.language == language
    }


def category_list(language: str | None, category: str) -> str:
    """The name of the list that holds one of a language's categories. By default, English."""
    code = find_language(language).code or "en"
    if not (known := categories(code)):
        raise WordListError(f"The language {code!r} has no categories.")
    if category.lower() not in known:
        raise WordListError(f"There is no category {category!r}. {suggest(category, known)}")
    return f"{code}-{category.lower()}"


def load(name: str, *, strict_accents: bool = False) -> Vocabulary:
    """The bundled list of this name. Its weights and clues are read when first used."""
    if name not in catalogue():
        names = ", ".join(catalogue())
        raise WordListError(f"There is no bundled list called {name!r}. Choose from {names}.")
    return _load(catalogue()[name], strict_accents)


@cache
def _load(entry: BundledList, strict_accents: bool) -> Vocabulary:
    cells = _cells(entry, f"{entry.name}.tsv")
    words = cells[::2]
    return Vocabulary(
        words,
        entry.language,
        strict_accents=strict_accents,
        name=entry.name,
        weights=_Lazy(lambda: dict(zip(words, map(float, cells[1::2]), strict=True))),
        clues=_Lazy(lambda: _clues(entry, words)) if entry.has_clues else None,
        categories=dict.fromkeys(words, entry.title) if entry.kind == "category" else None,
        edition=entry.edition,
        reload=partial(load, entry.name, strict_accents=strict_accents),
    )


def in_edition(vocabulary: Vocabulary, edition: int) -> Vocabulary:
    """A bundled list with the words that it had in this edition. Any other list is unchanged."""
    entry = catalogue().get(vocabulary.name)
    if entry is None or edition == entry.edition:
        return vocabulary
    if not 1 <= edition < entry.edition:
        raise WordListError(f"This release has no edition {edition} of {entry.name}.")
    return _earlier_edition(vocabulary, edition)


def edition_on(day: date, vocabulary: Vocabulary) -> Vocabulary:
    """The list as it was when the daily puzzle of `day` was settled."""
    revised = entry.revised if (entry := catalogue().get(vocabulary.name)) else ()
    return in_edition(vocabulary, 1 + bisect_right(revised, day.isoformat()))


@lru_cache(maxsize=32)
def _earlier_edition(newest: Vocabulary, edition: int) -> Vocabulary:
    entry, weights = catalogue()[newest.name], dict(newest.weights)
    for number in reversed(range(edition, entry.edition)):
        weights = edition_before(weights, _cells(entry, f"{entry.name}.edition-{number}.tsv"))
    return newest.with_words(weights, weights=weights, edition=edition)


def edition_before(later: Mapping[str, float], cells: list[str]) -> dict[str, float]:
    """An earlier edition's file says how it differs from the next. Weight 0 means absent.

    Rows with no word are for the next edition's words in turn, which keeps the file small.
    """
    turns = iter(later)
    words = (word or next(turns) for word in cells[::2])
    weights = {**later, **dict(zip(words, map(float, cells[1::2]), strict=True))}
    # The weights keep that edition's order too, as a stored tournament's digest depends on it.
    return {word: weights[word] for word in in_order(weights) if weights[word]}


def in_order(words: Iterable[str]) -> list[str]:
    """As they stand in a list's file."""
    return sorted(words, key=lambda word: (word.lower(), word))


def _cells(entry: BundledList, file: str) -> list[str]:
    """The words and their weights, by turns."""
    text = (_DATA / entry.language / file).read_text(encoding="utf-8")
    return text.replace("\t", "\n").splitlines()


def _clues(entry: BundledList, words: list[str]) -> dict[str, str]:
    """A category has clues of its own, for its sense of each word; other lists share a file."""
    owner = entry.name if entry.kind == "category" else entry.language
    text = (_DATA / entry.language / f"{owner}.clues.tsv").read_text(encoding="utf-8")
    clues = dict(line.split("\t") for line in text.splitlines())
    return {word: clues[word] for word in words if word in clues}


class _Lazy(Mapping[str, _Value], Generic[_Value]):
    """A mapping that is built on first use."""

    def __init__(self, build: Callable[[], dict[str, _Value]]) -> None:
        self._build = build

    @cached_property
    def _items(self) -> dict[str, _Value]:
        return self._build()

    @cached_property
    def get(self) -> Callable[..., _Value | None]:  # type: ignore[override]
        """The dict's own method, which is several times quicker over a whole list."""
        return self._items.get

    def __getitem__(self, word: str) -> _Value:
        return self._items[word]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)
