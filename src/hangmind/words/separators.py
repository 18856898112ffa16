"""The separators that are worth trying on a text, and what each costs."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean

from hangmind.words.cells import Row, delimited_rows, is_ignored
from hangmind.words.cutting import (
    TIGHT_COMMA,
    after_two,
    at_clue_mark,
    at_commas,
    at_numbers,
    by_card,
    by_line,
    card_separation,
    whole,
)
from hangmind.words.markers import unmarked
from hangmind.words.names import ARTICLES

SAYING = r"^[^ ,]+ [^,]+, (?!an? |the |to )[^ ,]+ [^,]+$|^[^,]+, (?:but|and|or|not?|so) "
"""`easy come, easy go` and `slow, but sure`, but not `hot dog, a sausage`."""

# `ERODE To wear away slowly` and `hen a bird on farms`, but not `Hit the nail on the head`.
_SPACE_FOR_TAB = re.compile(
    r"(?:[A-Z]{3,} \w[a-z]*|\S+ (?:An?|The|To)|[a-z]+ (?:an?|to))(?: \S+){3}"
)
_SYMBOLS = re.compile(r"[!#$%&*+/<>@\\^~:=|;.→⇒↔•·、،؛-]+")
_LONGEST_LONE_PHRASE = 50
_TABLES = ("rows", "table", "lists", "grid")
_SERIES = ("rows", "table", "categories")


@dataclass(frozen=True)
class Separator:
    name: str
    """As `Overrides.separator` takes it."""
    split: Callable[[list[str]], Iterator[Row]]
    layouts: tuple[str, ...] = ("rows", "table")
    """Those that are tried without being asked for."""
    cost: float = 0
    """The cost of cutting a line, if every line is cut."""
    cost_if_rare: float = 0
    """What is added to that if next to no other line is."""
    table_width: int = 0
    """If tables stand side by side, how many columns apart."""


def _numbers(sample: list[str]) -> Separator:
    leading = sum(line.partition(" ")[0].isdecimal() for line in sample) >= 0.75 * len(sample)
    split = partial(by_line, partial(at_numbers, leading))
    return Separator("number", split, cost=0.3, cost_if_rare=6)


def _delimiter(text: str, name: str, cost: float, cost_if_rare: float) -> Separator:
    return Separator(name, partial(delimited_rows, separator=text), _TABLES, cost, cost_if_rare)


def _custom(text: str) -> Separator:
    """Symbols of a person's own choice, as Quizlet allows. Hyphens and stops seldom are such."""
    cost = 0.7 if text in ("-", ".") else 0.4 / len(text)
    return replace(_delimiter(text, text, cost, 3), layouts=(*_TABLES, "categories"))


def _comma(sample: list[str]) -> Separator:
    sayings = [bool(re.search(SAYING, line)) for line in sample if "," in line]
    is_tight = any(map(TIGHT_COMMA.search, sample))
    cost = 0.35 + (0 if is_tight else 0.9 * fmean(sayings or [0]))
    return Separator(",", partial(at_commas, sample), _TABLES, cost, 1.3)


def _space(sample: list[str]) -> Separator | None:
    """Spaces divide words that run on, and a word from its definition where a tab was lost."""
    if sum(bool(_SPACE_FOR_TAB.match(unmarked(x))) for x in sample) >= max(3, 0.8 * len(sample)):
        return Separator("space", partial(by_line, lambda line: line.split(" ", 1)), cost=0.3)
    words = " ".join(sample).lower().split()
    if len(words) < 3 * len(sample) or any(re.search("[,;:]", line) for line in sample):
        return None
    is_one_long_line = len(sample) == 1 and len(sample[0]) > _LONGEST_LONE_PHRASE
    has_phrases = any(len(word) < 3 or word in ARTICLES for word in words)
    return _EVERY_SPACE if is_one_long_line or not has_phrases else None


def _newline(top: list[str]) -> Separator | None:
    if not (found := card_separation(top)):
        return None
    starts_card, is_clear = found
    return Separator("newline", partial(by_card, starts_card), _SERIES, 0 if is_clear else 0.3)


WHOLE_LINES = Separator("", partial(by_line, whole), ("lines",))
CELLS = Separator("", WHOLE_LINES.split, _TABLES)
"""Stands for the borders of cells that are already apart."""
PUNCTUATION = Separator("punctuation", partial(by_line, at_clue_mark), _SERIES, 0.15, 1)
_EVERY_SPACE = Separator("space", partial(by_line, str.split), ("grid",), 0.4)
_EVERY_OTHER_LINE = Separator("newline", partial(by_card, after_two), ("rows",))


def likely_separators(top: list[str]) -> list[Separator]:
    """Those to try on a text that starts with these lines."""
    sample = [text for line in top if not is_ignored(text := line.strip())]
    known = [
        _delimiter("\t", "tab", 0, 0.3),
        _delimiter("|", "|", 0.1, 0.3),
        _delimiter(";", ";", 0.2, 0.8),
        _comma(sample),
        PUNCTUATION,
        Separator("spaces", partial(by_line, re.compile(r"\s{2,}|\t").split), _TABLES, 0.3, 1),
        _numbers(sample),
        *filter(None, [_space(sample), _newline(top)]),
    ]
    runs = Counter(run for line in sample for run in set(_SYMBOLS.findall(unmarked(line)[1:-1])))
    common = [run for run, lines in sorted(runs.items()) if 2 * lines > len(sample)]
    return [WHOLE_LINES, *known, *(_custom(run) for run in common[:4] if run not in ("|", ";"))]


def named_separator(name: str, top: list[str]) -> Separator:
    """The separator that a person asks for, which therefore costs nothing."""
    name = {"\t": "tab", "\\t": "tab", " ": "space"}.get(name, name)
    known = [*likely_separators(top), _EVERY_SPACE, _EVERY_OTHER_LINE]
    found = next((each for each in known if each.name == name), None) or _custom(name)
    return replace(found, layouts=(*found.layouts, "rows", "table"), cost=0, cost_if_rare=0)
