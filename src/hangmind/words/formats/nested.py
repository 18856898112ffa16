"""JSON and YAML, and the entries in any parsed value: lists, records and mappings, nested."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low
from typing import Any

from hangmind.game.errors import WordListError
from hangmind.game.text import tr
from hangmind.words.builder import WordListBuilder
from hangmind.words.cells import SAMPLE, Row, most
from hangmind.words.names import Meaning, known_name, role_of
from hangmind.words.numbers import as_cell
from hangmind.words.reader import read_rows
from hangmind.words.separators import WHOLE_LINES, WITHIN_CELLS, find_separator
from hangmind.words.spelling import quoted

_DEEPEST = 12
_MOST_FIELDS = 100
_MOST_HINTS = 5
_MOST_NAMED = 5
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
    if suffix not in (".yaml", ".yml") and (suffix == ".md" or not _YAML.match(text)):
        return False
    if len(text) > into.limits.code:
        raise WordListError(tr("it is too large to read as YAML. Save it as JSON or as CSV."))
    import yaml

    value = None
    with suppress(yaml.YAMLError, RecursionError):
        # An alias can stand for a list of lists of aliases, and so on without limit.
        if not re.search(r"(?:[\[,:-]|^)\s*&\w", text, re.M):
            # This loader leaves every value as text, so that `no` and `on` stay words.
            value = list(yaml.load_all(text, yaml.BaseLoader))
    if not value or not all(map(_is_nested, value)):
        into.choice(tr("This is not read as YAML, as it is invalid or has anchors."))
        return False
    NestedReader(text, into).read(value if value[1:] else value[0])
    return True


def check_depth(depth: int) -> None:
    if depth > _DEEPEST:
        raise WordListError(tr("its lists are nested more than {most} deep.", most=_DEEPEST))


def strings(value: object, depth: int = 0) -> Iterator[str]:
    """Every string in `value`, keys included."""
    check_depth(depth // 2)
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.items() if isinstance(value, dict) else value:
            yield from strings(item, depth + 1)


def _is_nested(value: object) -> bool:
    return isinstance(value, list | dict)


def _is_flat_list(value: object) -> bool:
    return isinstance(value, list) and not any(map(_is_nested, value))


def _cell(value: object) -> str:
    if isinstance(value, list | dict):
        items = value.values() if isinstance(value, dict) else value
        return "; ".join(item for item in items if isinstance(item, str))
    if isinstance(value, float):
        return as_cell(value)
    return "" if value is None or isinstance(value, bool) else str(value)


def _flattened(record: _Mapping, depth: int = 0) -> _Mapping:
    """A record with the fields of those inside it. Of a list of records, the first counts."""
    check_depth(depth)
    flat: _Mapping = {}
    for key, value in record.items():
        inner = value[0] if isinstance(value, list) and value else value
        if isinstance(inner, dict):
            flat |= {f"{key}.{name}": x for name, x in _flattened(inner, depth + 1).items()}
        else:
            flat[key] = value
    return flat


def _fields(mapping: _Mapping) -> dict[Meaning, Any]:
    """The key that best fits each role, if `mapping` is small enough to have named fields."""
    keys = list(mapping) if len(mapping) <= _MOST_FIELDS else []
    named = sorted(((name, key) for key in keys if (name := known_name(key))), reverse=True)
    return {name.meaning: key for name, key in named}


def _is_group(mapping: _Mapping) -> bool:
    """Whether `mapping` holds a list of entries, rather than describing one."""
    if (word := _fields(mapping).get("word")) is not None:
        return isinstance(mapping[word], list)
    lists = [
        value
        for key, value in mapping.items()
        if isinstance(value, list) and role_of(key) not in ("clue", "other", "side")
    ]
    is_named_list = len(mapping) == 2 and len(lists) == 1 and "category" in _fields(mapping)
    return is_named_list or any(len(x) > _MOST_HINTS or not _is_flat_list(x) for x in lists)


def _are_records(mappings: list[_Mapping]) -> bool:
    """Whether each of these describes one word, under keys that it shares with the next."""
    mappings = mappings[:SAMPLE]
    if most(map(_is_group, mappings)):
        return False
    if most(
        {"word", "clue"} & _fields(x).keys() and len(x) <= 2 * len(_fields(x)) for x in mappings
    ):
        return True
    shared = [2 * len(one.keys() & two) >= len(one) for one, two in pairwise(mappings)]
    return most(shared)


def _are_hints(lists: list[list[Any]]) -> bool:
    """Whether short lists tell of their keys, as phrases do, or too many keys for categories."""
    usual = median_low(map(len, lists))
    are_phrases = most(" " in _cell(item) for each in lists[:SAMPLE] for item in each)
    return usual <= _MOST_HINTS and (are_phrases or len(lists) > 2 * max(2, usual))


@dataclass(frozen=True)
class _List:
    """One list of entries, wherever it stood."""

    kind: str
    """`words`, `rows`, `pairs` or `records`."""
    items: list[Any]
    key: str
    category: str

    @property
    def shape(self) -> tuple[str, ...]:
        """What it shares with the lists that belong with it."""
        return self.kind, next(iter(self.items[0]), "") if self.kind == "records" else ""


class NestedReader:
    """Reads a parsed value, and finds in `text` the line where each entry stood."""

    def __init__(self, text: str, into: WordListBuilder) -> None:
        self._text = text
        self._into = into
        self._place = 0
        self._line = 1
        self._unused: list[str] = []

    def read(self, value: object) -> None:
        self._read_largest(list(self._lists(value, "", "", 0)))

    def read_variables(self, variables: _Mapping) -> None:
        self._read_largest(list(self._groups(variables, "", 0)))

    def _read_largest(self, found: list[_List]) -> None:
        """Read the lists of the shape that has the most entries. The others are settings."""
        found, sizes = [each for each in found if each.items], Counter[tuple[str, ...]]()
        for each in found:
            sizes[each.shape] += len(each.items)
        shape = max(sizes, key=sizes.__getitem__, default=None)
        wanted = [each for each in found if each.shape == shape]
        self._unused += [each.key for each in found if each.shape != shape]
        if unused := [*map(quoted, dict.fromkeys(filter(None, self._unused)))][:_MOST_NAMED]:
            self._into.choice(tr("What stands under {names} is not used.", names=unused))
        has_categories = len({each.category for each in wanted}) > 1
        if has_categories:
            say = self._into.note if self._into.overrides.layout else self._into.choice
            say(tr("The key above each list is read as its words' category."))
        for each in wanted:
            self._into.category = each.category if has_categories else ""
            self._read_list(each)

    def _lists(self, value: object, key: str, category: str, depth: int) -> Iterator[_List]:
        check_depth(depth)
        if isinstance(value, dict | list):
            self._into.limits.check_lines(len(value))
        if isinstance(value, dict):
            yield from self._in_mapping(value, key, category, depth + 1)
        elif isinstance(value, list):
            yield from self._in_list(value, key, category, depth + 1)

    def _in_list(self, items: list[Any], key: str, category: str, depth: int) -> Iterator[_List]:
        mappings = [item for item in items if isinstance(item, dict)]
        if not most(map(_is_nested, items)):
            yield _List("words", items, key, category)
        elif most(map(_is_flat_list, items)):
            yield _List("rows", items, key, category)
        elif mappings and _are_records(mappings):
            yield _List(
                "records", mappings + [x for x in items if not isinstance(x, dict)], key, category
            )
        elif mappings[1:] and all(
            len(each) == 1 for each in mappings
        ):  # YAML's `- otter: it swims`
            merged = dict(pair for each in mappings for pair in each.items())
            yield from self._in_mapping(merged, key, category, depth)
        else:
            for item in items:
                yield from self._lists(item, key, category, depth)

    def _in_mapping(
        self, mapping: _Mapping, key: str, category: str, depth: int
    ) -> Iterator[_List]:
        values, asked = list(mapping.values()), self._into.overrides.layout
        nested = [value for value in values if _is_nested(value)]
        inner = [value for value in values if isinstance(value, dict)]
        word = _fields(mapping).get("word")
        if word is not None and _is_nested(mapping[word]) and len(nested) <= _MOST_HINTS:
            yield from self._groups(mapping, category, depth)
        elif word is not None and not _is_group(mapping) and most(map(known_name, mapping)):
            yield _List("records", [mapping], key, category)
        elif most(isinstance(value, dict) for value in values) and _are_records(inner):
            records = [{"": k} | (v if isinstance(v, dict) else {}) for k, v in mapping.items()]
            yield _List("records", records, key, category)
        elif asked != "categories" and (asked == "rows" or _are_pairs(values, nested)):
            yield _List("pairs", list(map(list, mapping.items())), key, category)
        else:
            yield from self._groups(mapping, category, depth)

    def _groups(self, mapping: _Mapping, category: str, depth: int) -> Iterator[_List]:
        """Lists under keys: `{"animals": [...], "food": [...]}` or `{"words": [...]}`."""
        groups = {key: value for key, value in mapping.items() if _is_nested(value)}
        fields = _fields(groups)
        labels = _fields({key: value for key, value in mapping.items() if isinstance(value, str)})
        category = mapping.get(labels.get("category", labels.get("side")), category)
        if records := _parallel_lists(groups, fields):
            yield _List("records", records, "", category)
            return
        wanted = [k for k in groups if not (_is_flat_list(groups[k]) and role_of(k) == "category")]
        if (name := known_name(fields.get("word", ""))) and not name.is_loose:
            wanted = [key for key in groups if role_of(key) == "word"]
        wanted = wanted or list(groups)
        self._unused += sorted(groups.keys() - wanted)
        for key in wanted:
            yield from self._lists(groups[key], key, key if wanted[1:] else category, depth)

    def _read_list(self, found: _List) -> None:
        into, items = self._into, found.items
        if found.kind == "words":
            self._read_words(items)
        elif found.kind == "records":
            records = [_flattened(x) if isinstance(x, dict) else x for x in items]
            sample = [each for each in records[:SAMPLE] if isinstance(each, dict)]
            keys = list(dict.fromkeys(key for each in sample for key in each))[:_MOST_FIELDS]
            cells = ([x.get(key) for key in keys] if isinstance(x, dict) else [x] for x in records)
            read_rows(self._rows(cells), into, Row.of(0, keys))
        else:
            read_rows(self._rows(x if isinstance(x, list) else [x] for x in items), into)

    def _read_words(self, items: list[Any]) -> None:
        texts = [item for item in items if isinstance(item, str)]
        self._into.limits.check_entries(sum(map(str.isalpha, texts)))
        if find_separator([text[:200] for text in texts[:SAMPLE]], WITHIN_CELLS) is not WHOLE_LINES:
            rows = self._rows([item] for item in items)
            read_rows((row._replace(is_data=False) for row in rows), self._into)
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
        place = self._text.find(written, self._place, self._place + len(written) + _FARTHEST)
        if place >= 0:
            self._line += self._text.count("\n", self._place, place + len(written))
            self._place = place + len(written)
        return self._line


def _are_pairs(values: list[Any], nested: list[Any]) -> bool:
    """Whether a mapping's keys are the words: it is mostly flat, or holds their hints."""
    if most(map(_is_flat_list, values)):
        return len(values) > 1 and _are_hints([each for each in values if _is_flat_list(each)])
    return len(values) - len(nested) >= max(1, sum(1 for _ in strings(nested)) // 2 + len(nested))


def _parallel_lists(mapping: _Mapping, fields: dict[Meaning, Any]) -> list[_Mapping]:
    """The records in `{"word": [...], "clue": [...]}`; none if `mapping` is not like that."""
    lists = {role: mapping[key] for role, key in fields.items() if _is_flat_list(mapping[key])}
    lists = {role: lists[role] for role in ("word", "clue", "weight", "category") if role in lists}
    if "word" not in lists or not {"clue", "weight"} & lists.keys():
        return []
    if len(lists.get("category", ())) != len(lists["word"]):
        lists.pop("category", None)
    if len(set(map(len, lists.values()))) > 1:
        raise WordListError(tr("its lists of {names} differ in length.", names=sorted(lists)))
    return [dict(zip(lists, each, strict=True)) for each in zip(*lists.values(), strict=True)]
