"""How strong and how quick `likely` is on secrets that people picked.

python benchmarks/likely.py SECRETS...

Each file has a word or a phrase on each line. `likely` on `en-all` and `clever` on `en-large` play
every secret with 6 lives. An answer is all that `solve` shows; it is timed in processor time, on
every board of the first 25 games. A cold start is the median of 5 runs of the whole command.
"""

import os
import subprocess
import sys
import time
from functools import cache
from random import Random
from statistics import mean, median

from hangmind import Position, load_words
from hangmind.game.patterns import places_of, shape_of
from hangmind.strategies.advice import advise
from hangmind.strategies.registry import PLAYERS

TIMED_GAMES, COLD_STARTS = 25, 5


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


def report(path):
    secrets = load_words(path, language="en").listed()
    Random(0).shuffle(secrets)
    for player, name in ("clever", "en-large"), ("likely", "en-all"):
        games = [[*boards(player, load_words(name), secret)] for secret in secrets]
        won = mean(game[-1].outcome == "won" for game in games)
        misses = mean(len(game[-1].misses) for game in games)
        print(f"{path}: {player} wins {won:.1%} of {len(games)}, with {misses:.2f} misses a game")
    times = [answer_time(board) for game in games[:TIMED_GAMES] for board in game[:-1]]
    print(f"  an answer takes {1000 * median(times):.0f} ms, and at most {1000 * max(times):.0f}")


if __name__ == "__main__":
    for path in sys.argv[1:]:
        report(path)
    six = Position.start(load_words("en-all"), "_______ ___ _____ ____ __ ________")
    advise(six.after_letter("q", ()), "likely")
    print(f"A blank phrase of six words: {1000 * answer_time(six):.0f} ms")
    floor = command_time("-c", "import numpy")
    for pattern in "_a___e_", "t_e _a___e_ __ ____ ___e _____":
        first = command_time("-m", "hangmind", "solve", pattern)
        print(f"hangmind solve {pattern!r}: {first:.2f} s, {first / floor:.1f} times import numpy")
