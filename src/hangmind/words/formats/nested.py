"""JSON and YAML, and reading the entries of any parsed value."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from hangmind.game.errors import WordListError
from hangmind.game.text import tr
from hangmind.words.builder import WordListBuilder
from hangmind.words.cells import SAMPLE, Row, most
from hangmind.words.formats.shapes import (
    MOST_FIELDS,
    Found,
    Mapping,
    check_depth,
    fields,
    is_nested,
    lists_in,
)
from hangmind.words.numbers import as_cell
from hangmind.words.reader import read_rows
from hangmind.words.separators import WITHIN_CELLS, find_separator
from hangmind.words.spelling import quoted

_MOST_NAMED = 5
_SEARCH_WINDOW = 2_000  # characters
_FENCED = re.compile(r"```json\s*+(?=[\[{])")  # as in a chatbot's answer
_JSON = re.compile(r"\s*(?:```\w*\s*)?(?=[\[{])")
# A paste has no file name, but no other list has `---` or a record like this at its start.
_YAML = re.compile(r"(?:#.*\n|\s)*+(?:---\n|%YAML|(?:\w+:\n)?( *)- \w+: .*\n\1  \w+:)")


def read_json(text: str, suffix: str, into: WordListBuilder) -> bool:
    """Read `text` if it is valid JSON or JSON Lines; else False."""
    if not (start := _JSON.match(text) or _FENCED.search(text, 0, _SEARCH_WINDOW)):
        return False
    # Parsing comes before counting, so refuse what is too much even at ten fields an entry.
    into.limits.check_lines(text.count(",") // 10)
    body = text[start.end() :].partition("\n```")[0]
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        try:
            value = [json.loads(line) for line in body.split("\n") if line.strip()]
        except (ValueError, RecursionError):
            return False
    NestedReader(text, into).read(value)
    return True


def read_yaml(text: str, suffix: str, into: WordListBuilder) -> bool:
    """Read `text` if it says that it is YAML, and is; else False."""
    if suffix not in (".yaml", ".yml") and (suffix == ".md" or not _YAML.match(text)):
        return False
    if len(text) > into.limits.code:
        raise WordListError(tr("it is too large to read as YAML. Save it as JSON or as CSV."))
    import yaml

    value = None
    with suppress(yaml.YAMLError, RecursionError):
        # An alias can stand for a list of lists of aliases, and so on without limit.
        if not re.search(r"(?:[\[,:-]|^)[ \t]*+&\w", text, re.M):
            # This loader leaves every value as text, so that `no` and `on` stay words.
            value = list(yaml.load_all(text, yaml.BaseLoader))
    if not value or not all(map(is_nested, value)):
        into.choice(tr("This is not read as YAML, as it is invalid or has anchors."))
        return False
    NestedReader(text, into).read(value if value[1:] else value[0])
    return True


def _cell(value: object) -> str:
    if isinstance(value, list | dict):
        items = value.values() if isinstance(value, dict) else value
        return "; ".join(item for item in items if isinstance(item, str))
    if isinstance(value, float):
        return as_cell(value)
    return "" if value is None or isinstance(value, bool) else str(value)


def _flattened(record: Mapping, depth: int = 0) -> Mapping:
    """A record with the fields of those inside it. Of a list of records, the first counts."""
    check_depth(depth)
    flat: Mapping = {}
    for key, value in record.items():
        inner = value[0] if isinstance(value, list) and value else value
        if isinstance(inner, dict):
            flat |= {f"{key}.{name}": x for name, x in _flattened(inner, depth + 1).items()}
        else:
            flat[key] = value
    return flat


class NestedReader:
    """Reads a parsed value, and finds in `text` the line where each entry stood."""

    def __init__(self, text: str, into: WordListBuilder) -> None:
        self._text = text
        self._into = into
        self._place = 0
        self._line = 1

    def read(self, value: object) -> None:
        self.read_largest(list(lists_in(value, self._into.overrides.layout)))

    def read_largest(self, found: list[Found]) -> None:
        """Read the lists of the shape that has the most entries. The others are settings."""
        into, sizes = self._into, Counter[tuple[str, bool]]()
        shaped = [(_shape(each), each) for each in found]
        for shape, each in shaped:
            sizes[shape] += len(each.items)
        into.limits.check_lines(sizes.total())
        largest = max(sizes, key=sizes.__getitem__, default=None)
        wanted = [each for shape, each in shaped if shape == largest and each.items]
        if unused := {each.key: None for shape, each in shaped if shape != largest and each.key}:
            names = [*map(quoted, unused)][:_MOST_NAMED]
            into.choice(tr("What stands under {names} is not used.", names=names))
        has_categories = len({each.category for each in wanted}) > 1
        if has_categories and not into.overrides.layout:
            into.choice(tr("The key above each list is read as its words' category."))
        for each in wanted:
            into.category = each.category if has_categories else ""
            if each.kind == "words":
                self._read_words(each.items)
            elif each.kind == "records":
                self._read_records(each.items)
            else:
                self._read_rows([x if isinstance(x, list) else [x] for x in each.items])

    def _read_rows(self, rows: list[list[Any]]) -> None:
        read_rows(self._rows(rows), self._into)
        if not self._into.overrides.layout and most(
            isinstance(row[-1], list) for row in rows if row
        ):
            self._into.offer("categories")

    def _read_records(self, items: list[Any]) -> None:
        records = [_flattened(x) if isinstance(x, dict) else x for x in items]
        sample = [each for each in records[:SAMPLE] if isinstance(each, dict)]
        keys = list(dict.fromkeys(key for each in sample for key in each))[:MOST_FIELDS]
        # A record with none of those keys is reported, as a row that lacks its word.
        rows = (
            [*map(x.get, keys), None if x.keys() & keys else x] if isinstance(x, dict) else [x]
            for x in records
        )
        read_rows(self._rows(rows), self._into, Row.of(0, keys))

    def _read_words(self, items: list[Any]) -> None:
        texts = [item for item in items if isinstance(item, str)]
        self._into.limits.check_entries(sum(map(str.isalpha, texts)))
        separator = find_separator([text[:200] for text in texts[:SAMPLE]], WITHIN_CELLS)
        if separator.pattern:  # "otter: it swims"
            self._read_rows([separator.cut(_cell(item)) for item in items])
            return
        for item in items:
            if not isinstance(item, str):
                self._into.skip(self._line_of(_cell(item)), str(item), tr("it is not text"))
            elif item.strip():
                self._into.add(self._line_of(item), item)

    def _rows(self, rows: Iterable[list[Any]]) -> Iterator[Row]:
        for values in rows:
            cells = list(map(_cell, values))
            if first := next(filter(str.strip, cells), ""):
                yield Row.of(self._line_of(first), cells, is_data=True)

    def _line_of(self, written: str) -> int:
        # Escapes can hide a string, so the search is short; the last line found then stands.
        place = self._text.find(written, self._place, self._place + len(written) + _SEARCH_WINDOW)
        if place >= 0:
            self._line += self._text.count("\n", self._place, place + len(written))
            self._place = place + len(written)
        return self._line


def _shape(found: Found) -> tuple[str, bool]:
    """Records that name their word do not belong with those that name none."""
    first = found.items[0] if found.kind == "records" else None
    return found.kind, isinstance(first, dict) and "word" in fields(first)
