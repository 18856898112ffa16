"""The arena's speed, each figure against a yardstick timed in the same run.

python benchmarks/arena.py [LIST] [--only walk|jobs|ngram]      (default list: en-large)

Give it a quiet machine: two jobs can only be faster than one while a second core is free.
"""

import argparse
import json
import subprocess
import sys
import time
from collections import Counter
from random import Random
from zlib import crc32

from hangmind import Outcome, Vocabulary, load_words, play

LIVES = 6
SAMPLE = 100


def timed(*args):
    """The wall-clock seconds of a whole command, and what it printed."""
    command = [sys.executable, "-m", "hangmind", *map(str, args), "--json"]
    start = time.perf_counter()
    done = subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start, json.loads(done.stdout)


def textbook_game(words, secret):
    """The clever player as a course teaches it: a list of words, filtered after every guess."""
    left, tried, misses = [word for word in words if len(word) == len(secret)], set(), 0
    while misses < LIVES and not tried.issuperset(secret):
        counts = Counter(letter for word in left for letter in set(word) - tried)
        guess = min(counts, key=lambda letter: (-counts[letter], letter))
        tried.add(guess)
        misses += guess not in secret
        shown = [letter == guess for letter in secret]
        left = [word for word in left if [letter == guess for letter in word] == shown]


def walk(source):
    words = load_words(source).words
    start = time.perf_counter()
    for secret in Random(0).sample(words, SAMPLE):
        textbook_game(words, secret)
    theirs = (time.perf_counter() - start) / SAMPLE * len(words)
    print(f"Textbook player, {len(words):,} games: {theirs:,.0f} s, going by {SAMPLE} of them")
    for player in ("clever", "planner"):
        ours, summary = timed("evaluate", "--words", source, "--player", player)
        print(f"{player} wins {summary['wins']:,} in {ours:.1f} s, {theirs / ours:,.0f}x faster")


def jobs(source):
    command = "tournament", "--words", source, "--games", 1500
    (alone, first), (shared, second) = (timed(*command, "--jobs", n) for n in (1, 2))
    if first != second:
        sys.exit("One job and two gave different results.")
    games = sum(row["games"] for row in first["results"])
    print(
        f"Tournament of {games:,} games: {alone:.1f} s with one job, {shared:.1f} s with two, "
        f"{alone / shared:.2f}x faster"
    )


def ngram(source):
    words = load_words(source).words
    known = Vocabulary(word for word in words if crc32(word.encode()) % 10)
    unseen = [word for word in words if not crc32(word.encode()) % 10]
    sample = Random(0).sample(unseen, min(SAMPLE, len(unseen)))
    start = time.process_time()
    play(known, player="ngram", secret=sample[0])
    learned = time.process_time()
    wins = sum(play(known, player="ngram", secret=word).outcome is Outcome.WON for word in sample)
    each = (time.process_time() - learned) / len(sample)
    print(
        f"ngram learns {len(known):,} words in {learned - start:.1f} s, and then takes "
        f"{each * 1e3:.0f} ms a game on {len(sample)} others, winning {wins}"
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (walk, jobs, ngram)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("list", nargs="?", default="en-large")
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    for name in [options.only] if options.only else parts:
        parts[name](options.list)
