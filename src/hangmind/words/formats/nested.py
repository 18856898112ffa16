"""JSON and YAML, and the entries in any parsed value: lists, records and mappings, nested."""

import json
import re
from contextlib import suppress
from typing import Any

from hangmind.game.errors import WordListError
from hangmind.game.text import tr
from hangmind.words.builder import WordListBuilder, quoted
from hangmind.words.cells import Row, as_cell
from hangmind.words.limits import LARGEST_CODE
from hangmind.words.names import Meaning, known_name
from hangmind.words.weighing import SAMPLE, read_rows

_DEEPEST = 8
_MOST_FIELDS = 100
_MOST_MEANINGS = 6
_FARTHEST = 2_000
_JSON = re.compile(r"\s*(?:```\w*\s*)?[\[{]")
# A paste has no file name, but no other list has `---` or a record like this at its start.
_YAML = re.compile(r"(?:#.*\n|\s)*+(?:---\n|%YAML|(?:\w+:\n)?( *)- \w+: .*\n\1  \w+:)")

_Mapping = dict[Any, Any]


def read_json(text: str, suffix: str, into: WordListBuilder) -> bool:
    """Read `text` if it is valid JSON or JSON Lines; else False."""
    if not (start := _JSON.match(text)):
        return False
    # Parsing comes before counting, so refuse what is too much even at ten fields an entry.
    into.limits.check_lines(text.count(",") // 10)
    body = text[start.end() - 1 :].removesuffix("```")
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
    if suffix not in (".yaml", ".yml") and not _YAML.match(text):
        return False
    import yaml

    value = None
    with suppress(yaml.YAMLError, RecursionError):
        # An alias can stand for a list of lists of aliases, and so on without limit.
        if len(text) <= LARGEST_CODE and not re.search(r"(?:[\[,:-]|^)\s*&\w", text, re.M):
            # This loader leaves every value as text, so that `no` and `on` stay words.
            value = list(yaml.load_all(text, yaml.BaseLoader))
    if not value or not all(map(_is_nested, value)):
        into.note(tr("This is not read as YAML, as it is invalid, very long or has anchors."))
        return False
    NestedReader(text, into).read(value if value[1:] else value[0])
    return True


def _is_list(value: object) -> bool:
    return isinstance(value, list)


def _is_nested(value: object) -> bool:
    return isinstance(value, list | dict)


def _cell(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(item for item in value if isinstance(item, str))
    if isinstance(value, float):
        return as_cell(value)
    return "" if value is None or isinstance(value, dict | bool) else str(value)


def _fields(mapping: _Mapping) -> dict[Meaning, Any]:
    """The key that best fits each role, if `mapping` is small enough to have named fields."""
    keys = list(mapping) if len(mapping) <= _MOST_FIELDS else []
    named = sorted(((name, key) for key in keys if (name := known_name(key))), reverse=True)
    return {name.meaning: key for name, key in named}


def _is_record(mapping: _Mapping) -> bool:
    """Whether `mapping` describes one word, rather than holding several."""
    fields = _fields(mapping)
    if "word" in fields:
        return not _is_nested(mapping[fields["word"]])
    return bool({"clue", "weight"} & fields.keys()) and 2 * len(fields) >= len(mapping)


def _are_alike(mappings: list[_Mapping]) -> bool:
    """Whether these are flat records under names that we do not know."""
    first, *others = mappings[:2]
    return bool(others and first.keys() & others[0]) and not any(map(_is_list, first.values()))


def _are_meanings(values: list[Any]) -> bool:
    """Whether these lists are too many and too short to be categories, as in a dictionary."""
    if len(values) <= _MOST_FIELDS or any(isinstance(value, dict) for value in values):
        return False
    items = [item for value in values if _is_list(value) for item in value]
    return len(items) < _MOST_MEANINGS * len(values) and not any(map(_is_nested, items))


def _parallel_lists(mapping: _Mapping, fields: dict[Meaning, Any]) -> _Mapping:
    """The columns of `{"word": [...], "clue": [...]}`; none if `mapping` is not like that."""
    lists = {role: mapping[key] for role, key in fields.items() if _is_list(mapping[key])}
    if "word" not in lists or not {"clue", "weight"} & lists.keys():
        return {}
    if len(set(map(len, lists.values()))) > 1:
        raise WordListError(tr("its lists of {names} differ in length.", names=sorted(lists)))
    return lists


class NestedReader:
    """Reads a parsed value, and finds in `text` the line where each entry stood."""

    def __init__(self, text: str, into: WordListBuilder) -> None:
        self._text = text
        self._into = into
        self._place = 0
        self._line = 1

    def _line_of(self, written: str) -> int:
        # Escapes can hide a string, so the search is short; the last line found then stands.
        place = self._text.find(written, self._place, self._place + len(written) + _FARTHEST)
        if place >= 0:
            self._line += self._text.count("\n", self._place, place + len(written))
            self._place = place + len(written)
        return self._line

    def _row(self, values: list[Any]) -> Row:
        cells = list(map(_cell, values))
        return Row.of(self._line_of(next(filter(None, cells), "")), cells, is_data=True)

    def read(self, value: object, category: str = "", depth: int = 0) -> None:
        if depth > _DEEPEST:
            raise WordListError(tr("its lists are nested more than {most} deep.", most=_DEEPEST))
        self._into.category = category
        if isinstance(value, dict):
            self._mapping(value, category, depth + 1)
        elif isinstance(value, list):
            self._list(value, category, depth + 1)
        elif not isinstance(value, str):
            self._into.skip(self._line_of(_cell(value)), str(value), tr("it is not text"))
        elif value.strip():
            self._into.add(self._line_of(value), value)

    def _list(self, items: list[Any], category: str, depth: int) -> None:
        self._into.limits.check_lines(len(items))
        if all(isinstance(item, str) for item in items):
            self._into.limits.check_entries(sum(map(str.isalpha, items)))
        elif all(_is_list(item) and not any(map(_is_nested, item)) for item in items):
            read_rows((row for row in map(self._row, items) if row.cells), self._into)
            return
        elif mappings := [item for item in items if isinstance(item, dict)]:
            if _is_record(mappings[0]) or _are_alike(mappings):
                self._records(mappings)
                items = [item for item in items if not isinstance(item, dict)]
            elif all(len(each) == 1 for each in mappings):  # YAML's `- otter: it swims`
                self._mapping({k: v for each in mappings for k, v in each.items()}, category, depth)
                items = [item for item in items if not isinstance(item, dict)]
        for item in items:
            self.read(item, category, depth)

    def _mapping(self, mapping: _Mapping, category: str, depth: int) -> None:
        self._into.limits.check_lines(len(mapping))
        fields, values = _fields(mapping), list(mapping.values())
        if "word" in fields and _is_record(mapping) and 2 * len(fields) > len(mapping):
            self._records([mapping])
        elif not any(map(_is_nested, values)) or _are_meanings(values):
            rows = (self._row([key, value]) for key, value in mapping.items())
            read_rows((row for row in rows if row.cells), self._into, pairs=True)
        elif all(isinstance(value, dict) for value in values) and _is_record(values[0]):
            keyed = [{"word": key} | value for key, value in mapping.items()]
            self._records(values if "word" in _fields(values[0]) else keyed)
        elif columns := _parallel_lists(mapping, fields):
            cells = zip(*columns.values(), strict=True)
            self._records([dict(zip(columns, each, strict=True)) for each in cells])
        else:
            self._groups(mapping, fields, category, depth)

    def _groups(
        self, mapping: _Mapping, fields: dict[Meaning, Any], label: str, depth: int
    ) -> None:
        """Lists under keys: `{"animals": [...], "food": [...]}` or `{"words": [...]}`."""
        groups = [key for key, value in mapping.items() if _is_nested(value)]
        if len(groups) <= _MOST_FIELDS:
            wordy = [key for key in groups if re.search(r"^[^ ]*word[^ ]*$", key, re.I)]
            groups = wordy if fields.get("word") in wordy else groups
        if isinstance(named := mapping.get(fields.get("category", "name")), str):
            label = named
        if len(groups) > 1:
            self._into.note(tr("The key above each list is read as its words' category."))
        wanted = set(groups)
        for key, value in mapping.items():
            if key in wanted:
                self.read(value, key if len(groups) > 1 else label, depth)
            elif _is_nested(value):
                self._into.skip(self._line_of(key), key, tr("the words are under another key"))
            elif value != label:
                self._into.note(tr("The key {name} is not used.", name=quoted(key)))

    def _records(self, records: list[_Mapping]) -> None:
        keys = list(dict.fromkeys(key for r in records[:SAMPLE] for key in r))[:_MOST_FIELDS]
        rows = (self._row([record.get(key) for key in keys]) for record in records)
        read_rows((row for row in rows if row.cells), self._into, Row.of(0, keys))
