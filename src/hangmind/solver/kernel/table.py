"""The costs of positions already searched, shared between threads.

A key names its position exactly. Every set that guesses can reach consists of all the words
that agree with its first word on every letter that does not split it. So that word and the mask
of splitting letters identify the set. Each bucket is locked while it is read or written, so no
entry is ever seen in part. A full table drops entries, but never returns a wrong one.
"""

from typing import NamedTuple

from hangmind.solver.kernel import intrinsics as ll
from hangmind.solver.kernel.bounds import Cost
from hangmind.solver.kernel.intrinsics import Pointer, Search, compiled
from hangmind.solver.kernel.sets import WordSet, first_word
from hangmind.solver.layout import BUCKET, BUSY_MARKS, TABLE_HEAD

# A bucket has two entries: the costliest to work out, and the latest. Its first cell is the lock.
# An entry's fact is `cost << 8 | exact << 7 | log2(work)`.
_NAME, _LETTERS, _FACT, _WITNESS, _ENTRY = range(5)
_LOCKED = -1
_MIX = 0x9E3779B97F4A7C15 - (1 << 64)


class TableKey(NamedTuple):
    name: int
    unsettled: int


@compiled
def key_of(search: Search, word: int, unsettled: int, spare: int, breadth: int) -> TableKey:
    return TableKey((search.key_offset + word) << 14 | breadth << 7 | spare, unsettled)


@compiled
def _hash(key: TableKey) -> int:
    mixed = ll.wrapping_mul(ll.wrapping_add(ll.wrapping_mul(key.name, _MIX), key.unsettled), _MIX)
    return int(ll.wrapping_mul(mixed ^ mixed >> 29, _MIX) >> 33) & 0x7FFFFFFF


@compiled
def bucket_of(search: Search, key: TableKey) -> Pointer:
    table = ll.at(search.table)
    return ll.past(table, TABLE_HEAD + BUCKET * (_hash(key) * ll.atomic_load(table) >> 31))


@compiled
def prefetch_misses(search: Search, words: WordSet, letters: int, spare: int) -> None:
    """Start to fetch the buckets that missing each of `letters` most likely leads to."""
    while letters:
        letter, letters = ll.lowest_bit(letters), ll.without_lowest_bit(letters)
        word, unsettled = first_word(words, letter), words.unsettled & ~(1 << letter)
        ll.prefetch(bucket_of(search, key_of(search, word, unsettled, spare, 0)))


@compiled
def look_up(bucket: Pointer, key: TableKey) -> Cost:
    """The best known lower bound."""
    fact = witness = 0
    name = ll.atomic_swap(bucket, _LOCKED)
    if name != _LOCKED:
        if name == key.name and bucket[_LETTERS] == key.unsettled:
            fact, witness = bucket[_FACT], bucket[_WITNESS]
        elif bucket[_ENTRY + _NAME] == key.name and bucket[_ENTRY + _LETTERS] == key.unsettled:
            fact, witness = bucket[_ENTRY + _FACT], bucket[_ENTRY + _WITNESS]
        ll.atomic_store(bucket, name)
    return Cost(fact >> 8, witness, fact & 128 != 0)


@compiled
def store(search: Search, key: TableKey, cost: Cost, work: int) -> None:
    _put(search, key, cost.value << 8 | cost.exact << 7 | ll.highest_bit(work | 1), cost.witness)


@compiled
def _put(search: Search, key: TableKey, fact: int, witness: int) -> None:
    bucket = bucket_of(search, key)
    name = ll.atomic_swap(bucket, _LOCKED)
    if name == _LOCKED:
        return
    latest = ll.past(bucket, _ENTRY)
    same = name == key.name and bucket[_LETTERS] == key.unsettled
    if same or fact & 127 >= bucket[_FACT] & 127:
        if not same:
            latest[_NAME], latest[_LETTERS] = name, bucket[_LETTERS]
            latest[_FACT], latest[_WITNESS] = bucket[_FACT], bucket[_WITNESS]
        name, bucket[_LETTERS] = key
        bucket[_FACT], bucket[_WITNESS] = fact, witness
    else:
        latest[_NAME], latest[_LETTERS] = key
        latest[_FACT], latest[_WITNESS] = fact, witness
    ll.atomic_store(bucket, name)


@compiled
def grow(search: Search) -> None:
    """Spread the entries over more buckets. Other threads may search meanwhile."""
    table = ll.at(search.table)
    old_buckets = ll.atomic_swap(table, search.new_buckets)
    taken = ll.at(search.stack)
    for index in range(old_buckets - 1, -1, -1):  # entries only move up
        bucket = ll.past(table, TABLE_HEAD + BUCKET * index)
        taken[_NAME] = ll.atomic_swap(bucket, _LOCKED)
        if taken[_NAME] == _LOCKED:
            continue
        for cell in range(1, BUCKET):
            taken[cell], bucket[cell] = bucket[cell], 0
        ll.atomic_store(bucket, 0)
        for start in range(0, BUCKET, _ENTRY):
            entry = ll.past(taken, start)
            if entry[_NAME]:
                _put(search, TableKey(entry[_NAME], entry[_LETTERS]), entry[_FACT], entry[_WITNESS])


@compiled
def _busy_mark(search: Search, key: TableKey, letter: int) -> tuple[Pointer, int]:
    note = _hash(TableKey(key.name ^ letter << 57, key.unsettled))
    return ll.past(ll.at(search.table), TABLE_HEAD - BUSY_MARKS + note % BUSY_MARKS), note | 1


@compiled
def claim(search: Search, key: TableKey, letter: int) -> bool:
    """Mark that `letter` is being tried here. Was it free? A wrong answer costs only time."""
    mark, note = _busy_mark(search, key, letter)
    return bool(ll.atomic_swap(mark, note) != note)


@compiled
def release(search: Search, key: TableKey, letter: int) -> None:
    ll.atomic_store(_busy_mark(search, key, letter)[0], 0)
