"""How strong and how quick `likely` is on secrets that people picked.

python benchmarks/likely.py [--language CODE] SECRETS...

Each file has a word or a phrase on each line. `likely` on the list for solving plays every secret
with 6 lives, and so does `clever`, which in English has `en-large`. An answer is all that `solve`
shows; it is timed in processor time, on every board of the first 25 games. A cold start is the
median of 5 runs of the whole command.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from functools import cache
from random import Random
from statistics import mean, median

from hangmind import Position, load_words
from hangmind.game.patterns import places_of, shape_of
from hangmind.strategies.advice import advise
from hangmind.strategies.likely import believe
from hangmind.strategies.registry import PLAYERS

TIMED_GAMES, COLD_STARTS = 25, 5
SURE = 0.8, 0.95


@cache
def guess(player, position):
    return PLAYERS.find(player)(position.vocabulary, Random(0)).guess(position)


def boards(player, words, secret):
    """Every position of a game, from the first to the last."""
    position = Position.start(words, shape_of(secret))
    while not position.is_over:
        yield position
        letter = guess(player, position)
        position = position.after_letter(letter, places_of(letter, secret))
    yield position


def answer_time(position):
    start = time.process_time()
    advise(position, "likely")
    return time.process_time() - start


def command_time(*arguments):
    times = []
    for _ in range(COLD_STARTS):
        before = os.times()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        times.append(sum(os.times()[2:4]) - sum(before[2:4]))
    return median(times)


def reliability(games, secrets):
    """Of the letters that `likely` is fairly sure of: their mean chance, and the share there."""
    sure = [
        (chance, letter in secret)
        for game, secret in zip(games, secrets, strict=True)
        for board in game[:-1]
        for letter, chance in believe(board, listed=False).letters.items()
        if SURE[0] <= chance < SURE[1]
    ]
    return [mean(column) for column in zip(*sure, strict=True)] or [0, 0]


def report(path, language):
    secrets = load_words(path, language=language).listed()
    Random(0).shuffle(secrets)
    solving = f"{language}-all"
    dictionary = "en-large" if language == "en" else solving
    for player, name in ("clever", dictionary), ("likely", solving):
        games = [[*boards(player, load_words(name), secret)] for secret in secrets]
        won = mean(game[-1].outcome == "won" for game in games)
        misses = mean(len(game[-1].misses) for game in games)
        print(f"{path}: {player} wins {won:.1%} of {len(games)}, with {misses:.2f} misses a game")
    said, there = reliability(games, secrets)
    print(f"  letters given {SURE[0]:.0%} to {SURE[1]:.0%}: mean {said:.0%}, and {there:.0%} there")
    times = [answer_time(board) for game in games[:TIMED_GAMES] for board in game[:-1]]
    print(f"  an answer takes {1000 * median(times):.0f} ms, and at most {1000 * max(times):.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("secrets", nargs="*")
    parser.add_argument("--language", default="en")
    arguments = parser.parse_args()
    language = arguments.language
    for path in arguments.secrets:
        report(path, language)
    words = load_words(f"{language}-all")
    six = Position.start(words, "_______ ___ _____ ____ __ ________")
    advise(six.after_letter(words.alphabet.letters[-1], ()), "likely")
    print(f"A blank phrase of six words: {1000 * answer_time(six):.0f} ms")
    floor = command_time("-c", "import numpy")
    patterns = "_a___e_", "t_e _a___e_ __ ____ ___e _____"
    for pattern in patterns if language == "en" else [re.sub("[a-z]", "_", p) for p in patterns]:
        first = command_time("-m", "hangmind", "solve", "--language", language, pattern)
        print(f"hangmind solve {pattern!r}: {first:.2f} s, {first / floor:.1f} times import numpy")
