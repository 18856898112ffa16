"""The word lists that ship with Hangmind. tools/wordlists builds the files that this reads."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import MappingProxyType
from typing import Generic, Literal, TypeVar

from hangmind.game.errors import WordListError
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
    kind: Literal["language", "level", "category"]
    count: int
    source: str
    licence: str
    has_clues: bool


@cache
def catalogue() -> Mapping[str, BundledList]:
    """Every bundled list by name, in the order that a menu should show them."""
    entries = json.loads((_DATA / "catalogue.json").read_bytes())
    return MappingProxyType({entry["name"]: BundledList(**entry) for entry in entries})


def load(name: str, *, strict_accents: bool = False) -> Vocabulary:
    """The bundled list of this name. Its weights and clues are read when first used."""
    if name not in catalogue():
        names = ", ".join(catalogue())
        raise WordListError(f"There is no bundled list called {name!r}. Choose from {names}.")
    return _load(catalogue()[name], strict_accents)


@cache
def _load(entry: BundledList, strict_accents: bool) -> Vocabulary:
    cells = (_DATA / entry.language / f"{entry.name}.tsv").read_text(encoding="utf-8").split()
    words = cells[::2]
    return Vocabulary(
        words,
        entry.language,
        strict_accents=strict_accents,
        name=entry.name,
        weights=_Lazy(lambda: dict(zip(words, map(float, cells[1::2]), strict=True))),
        clues=_Lazy(lambda: _clues(entry, words)) if entry.has_clues else None,
        categories=dict.fromkeys(words, entry.title) if entry.kind == "category" else None,
    )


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

    def __getitem__(self, word: str) -> _Value:
        return self._items[word]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)
