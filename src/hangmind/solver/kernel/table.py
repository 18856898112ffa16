"""The costs of positions already searched, shared between threads.

A key is no hash: it is the position. Every set that guesses can reach consists of all the words
that agree with its first word on every letter that does not split it. So that word and the mask
of splitting letters name the set exactly. Each bucket is locked while it is read or written, so no
entry is ever seen in part. A crowded table forgets, and never lies.
"""

from typing import NamedTuple

from hangmind.solver.kernel import machine as m
from hangmind.solver.kernel.floors import Cost
from hangmind.solver.kernel.machine import Pointer, Search, compiled
from hangmind.solver.kernel.sets import Words, first_word
from hangmind.solver.layout import BUCKET, BUSY_MARKS, TABLE_HEAD

# A bucket has two entries: the costliest to work out, and the latest. Its first cell is the lock.
_NAME, _LETTERS, _FACT, _WITNESS, _ENTRY = range(5)
_LOCKED = -1
_MIX = 0x9E3779B97F4A7C15 - (1 << 64)


class Key(NamedTuple):
    name: int
    unsettled: int


@compiled
def key_of(search: Search, word: int, unsettled: int, spare: int, breadth: int) -> Key:
    return Key((search.stamp + word) << 14 | breadth << 7 | spare, unsettled)


@compiled
def _hash(key: Key) -> int:
    mixed = (key.name * _MIX + key.unsettled) * _MIX
    return ((mixed ^ mixed >> 29) * _MIX >> 33) & 0x7FFFFFFF


@compiled
def bucket_of(search: Search, key: Key) -> Pointer:
    table = m.at(search.table)
    return m.past(table, TABLE_HEAD + BUCKET * (_hash(key) * table[0] >> 31))


@compiled
def expect_misses(search: Search, words: Words, letters: int, spare: int) -> None:
    """Start to fetch the buckets that missing each of `letters` most likely leads to."""
    while letters:
        letter, letters = m.lowest_bit(letters), letters & (letters - 1)
        word, unsettled = first_word(words, letter), words.unsettled & ~(1 << letter)
        m.prefetch(bucket_of(search, key_of(search, word, unsettled, spare, 0)))


@compiled
def recall(bucket: Pointer, key: Key) -> tuple[Cost, bool]:
    """The best known lower bound, and whether it is the cost itself."""
    fact = witness = 0
    name = m.exchange(bucket, _LOCKED)
    if name != _LOCKED:
        if name == key.name and bucket[_LETTERS] == key.unsettled:
            fact, witness = bucket[_FACT], bucket[_WITNESS]
        elif bucket[_ENTRY + _NAME] == key.name and bucket[_ENTRY + _LETTERS] == key.unsettled:
            fact, witness = bucket[_ENTRY + _FACT], bucket[_ENTRY + _WITNESS]
        m.publish(bucket, name)
    return Cost(fact >> 8, witness), fact & 128 != 0


@compiled
def remember(search: Search, key: Key, cost: Cost, exact: bool, work: int) -> None:
    _put(search, key, cost.value << 8 | exact << 7 | m.highest_bit(work | 1), cost.witness)


@compiled
def _put(search: Search, key: Key, fact: int, witness: int) -> None:
    bucket = bucket_of(search, key)
    name = m.exchange(bucket, _LOCKED)
    if name == _LOCKED:
        return
    latest = m.past(bucket, _ENTRY)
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
    m.publish(bucket, name)


@compiled
def grow(search: Search) -> None:
    """Spread the entries over more buckets. Other threads may search meanwhile."""
    table = m.at(search.table)
    old_buckets, table[0] = table[0], search.new_buckets
    taken = m.at(search.stack)
    for index in range(old_buckets - 1, -1, -1):  # entries only move up
        bucket = m.past(table, TABLE_HEAD + BUCKET * index)
        taken[_NAME] = m.exchange(bucket, _LOCKED)
        if taken[_NAME] == _LOCKED:
            continue
        for cell in range(1, BUCKET):
            taken[cell], bucket[cell] = bucket[cell], 0
        m.publish(bucket, 0)
        for start in range(0, BUCKET, _ENTRY):
            entry = m.past(taken, start)
            if entry[_NAME]:
                _put(search, Key(entry[_NAME], entry[_LETTERS]), entry[_FACT], entry[_WITNESS])


@compiled
def _busy_mark(search: Search, key: Key, letter: int) -> tuple[Pointer, int]:
    note = _hash(Key(key.name ^ letter << 57, key.unsettled))
    return m.past(m.at(search.table), TABLE_HEAD - BUSY_MARKS + note % BUSY_MARKS), note | 1


@compiled
def claim(search: Search, key: Key, letter: int) -> bool:
    """Mark that `letter` is being tried here. Was it free? A wrong answer costs only time."""
    mark, note = _busy_mark(search, key, letter)
    return bool(m.exchange(mark, note) != note)


@compiled
def release(search: Search, key: Key, letter: int) -> None:
    m.publish(_busy_mark(search, key, letter)[0], 0)
