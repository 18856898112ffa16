"""Finding the lists of entries in a parsed value: lists, records and mappings, nested."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low
from typing import Any, Literal, NamedTuple

from hangmind.game.errors import WordListError
from hangmind.game.text import tr
from hangmind.words.cells import SAMPLE, most
from hangmind.words.names import Meaning, is_called_words, known_name, role_of

MOST_FIELDS = 100

_DEEPEST = 12
_FEW = 5  # hints of one word, or settings beside one list
_MANY = 20  # keys

Mapping = dict[Any, Any]
_Pair = tuple[str, Any]


class Found(NamedTuple):
    kind: Literal["words", "rows", "records", "unused"]
    items: list[Any]
    key: str
    category: str = ""


def check_depth(depth: int) -> None:
    if depth > _DEEPEST:
        raise WordListError(tr("its lists are nested more than {most} deep.", most=_DEEPEST))


def is_nested(value: object) -> bool:
    return isinstance(value, list | dict)


def _is_flat_list(value: object) -> bool:
    return isinstance(value, list) and not any(map(is_nested, value))


def fields(mapping: Mapping) -> dict[Meaning, Any]:
    """The key that best fits each role, if `mapping` is small enough to have named fields."""
    keys = list(mapping) if len(mapping) <= MOST_FIELDS else []
    named = sorted(((name, key) for key in keys if (name := known_name(key))), reverse=True)
    return {name.meaning: key for name, key in named}


def lists_in(
    value: Any, layout: str, key: str = "", category: str = "", depth: int = 0
) -> Iterator[Found]:
    """Most of the items decide what a list or a mapping is. A `layout` decides what keys are."""
    check_depth(depth)
    if not is_nested(value):
        return
    items = list(value.values()) if isinstance(value, dict) else value
    mappings = [item for item in items if isinstance(item, dict)]
    if 2 * len(mappings) > len(items) and _are_records(mappings):
        if isinstance(value, dict):  # the key is a field with no name
            items = [{"": k} | (v if isinstance(v, dict) else {}) for k, v in value.items()]
        yield Found("records", items, key, category)
    elif isinstance(value, dict) and "word" in fields(value) and _are_records([value]):
        yield Found("records", [value], key, category)
    elif pairs := _pairs(value):
        if layout == "rows" or (layout != "categories" and _are_keys_words(pairs)):
            yield Found("rows", list(map(list, pairs)), key, category)
        else:
            yield from groups_in(pairs, layout, category, depth)
    elif not most(map(is_nested, items)):
        yield Found("words", items, key, category)
    elif most(map(_is_flat_list, items)):
        yield Found("rows", items, key, category)
    else:
        for item in items:
            yield from lists_in(item, layout, key, category, depth + 1)


def groups_in(
    pairs: list[_Pair], layout: str, category: str = "", depth: int = 0
) -> Iterator[Found]:
    """Lists under keys: `{"animals": [...], "food": [...]}` or `{"words": [...]}`."""
    groups = [(key, value) for key, value in pairs if is_nested(value)]
    labels = {key: value for key, value in pairs if isinstance(value, str)}
    named = fields(labels)
    category = labels.get(named.get("category", named.get("side", "")), category)
    if records := _parallel_lists(dict(groups)):
        yield Found("records", records, "", category)
        return
    has_words = _has_words(groups)
    wanted = []
    for key, value in groups:
        names_the_others = role_of(key) == "category" and len(value) == len(groups) - 1
        if (has_words and role_of(key) != "word") or (names_the_others and _is_flat_list(value)):
            yield Found("unused", [], key)
        else:
            wanted.append((key, value))
    for key, value in wanted:
        yield from lists_in(value, layout, key, key if wanted[1:] else category, depth + 1)


def _has_words(groups: list[_Pair]) -> bool:
    """Whether one is called `words`. Among many keys, `word` or `mot` is just one of them."""
    return len(groups) <= _MANY and any(is_called_words(key) for key, _ in groups)


def _pairs(value: Mapping | list[Any]) -> list[_Pair]:
    """Those of a mapping, or of a list as YAML writes one: `- otter: it swims`, or `- newt`."""
    if isinstance(value, dict):
        return list(value.items())
    if not any(isinstance(item, dict) for item in value):
        return []
    singles = [{item: None} if isinstance(item, str) else item for item in value]
    are_single = all(isinstance(item, dict) and len(item) == 1 for item in singles)
    return [pair for item in singles for pair in item.items()] if are_single else []


def _are_records(mappings: list[Mapping]) -> bool:
    """Whether each describes one word, under known keys or those that the next has too."""
    mappings = mappings[:SAMPLE]
    if most(map(_is_group, mappings)):
        return False
    if most({"word", "clue"} & fields(x).keys() and len(x) <= 2 * len(fields(x)) for x in mappings):
        return True
    return most(2 * len(one.keys() & two) >= len(one) for one, two in pairwise(mappings))


def _is_group(mapping: Mapping) -> bool:
    """Whether `mapping` holds lists of entries, rather than describing one."""
    if (word := fields(mapping).get("word")) is not None:
        value = mapping[word]
        return isinstance(value, list) or (isinstance(value, dict) and not fields(value))
    details = ("clue", "other", "side")
    lists = [x for key, x in mapping.items() if isinstance(x, list) and role_of(key) not in details]
    has_only_lists = lists and len(lists) == len(mapping) - ("category" in fields(mapping))
    return bool(has_only_lists) or any(len(x) > _FEW or not _is_flat_list(x) for x in lists)


def _are_keys_words(pairs: list[_Pair]) -> bool:
    """Whether most keys have one text each, or a few hints."""
    nested = [(key, value) for key, value in pairs if is_nested(value)]
    flat = len(pairs) - len(nested)
    if flat <= _FEW and _has_words(nested):
        return False
    lists = [value for _, value in nested if _is_flat_list(value)]
    if len(pairs) > 1 and 2 * len(lists) > len(pairs):
        are_sentences = most(_is_sentence(item) for each in lists[:SAMPLE] for item in each)
        is_many = len(lists) > _MANY
        return median_low(map(len, lists)) <= _FEW and (are_sentences or is_many)
    holds_lists = any(
        is_nested(item) for _, value in nested if isinstance(value, list) for item in value
    )
    return flat > _FEW + len(nested) or (flat > len(nested) and not holds_lists and not lists)


def _is_sentence(item: object) -> bool:
    """`It eats fish`, but not a name such as `Finding Nemo`."""
    return isinstance(item, str) and " " in item and not item.rpartition(" ")[2][:1].isupper()


def _parallel_lists(groups: Mapping) -> list[Mapping]:
    """The records in `{"word": [...], "clue": [...]}`; none if `groups` is not like that."""
    lists = {
        role: groups[key] for role, key in fields(groups).items() if _is_flat_list(groups[key])
    }
    if "word" not in lists or not {"clue", "weight"} & lists.keys():
        return []
    size = len(lists["word"])
    if any(len(lists.get(role, lists["word"])) != size for role in ("clue", "weight")):
        raise WordListError(tr("its lists of {names} differ in length.", names=sorted(lists)))
    columns = {role: cells for role, cells in lists.items() if len(cells) == size}
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
