"""The exact solver's speed: one core against all, and the wait for a perfect executioner.

python benchmarks/exact.py [LIST] [--goal GOAL] [--length N]      (default: en, worst, all lengths)
"""

import argparse
import os
import tempfile
from time import perf_counter

from hangmind import load_words
from hangmind.solver import fair_lives, warm_up
from hangmind.solver.analysis import Analyzer, Goal
from hangmind.solver.schedule import cores
from hangmind.strategies.clever import CleverPlayer
from hangmind.strategies.match import Match
from hangmind.strategies.perfect import PerfectExecutioner
from hangmind.strategies.simple import SimplePlayer

GAMES = 20


def analyze(vocabulary, goal, lengths, threads):
    """Prove the values with an empty cache. On one thread, the count of positions never varies."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["HANGMIND_HOME"] = home
        analyzer, start = Analyzer(vocabulary, goal, lengths), perf_counter()
        positions = analyzer.run(threads=threads)
        seconds = perf_counter() - start
    print(f"{goal}, threads {threads}: {seconds:.2f} s, {positions:,} positions")
    return seconds, {row.length: row.lower for row in analyzer.results()}


def waits(vocabulary, length):
    """The time of each answer after the first, against the clever player and random ones."""
    opening = PerfectExecutioner(vocabulary, None).open(length)
    lives = fair_lives(vocabulary.candidates(opening)).upper
    for seed in range(GAMES):
        match = Match.open(vocabulary, PerfectExecutioner, lives=lives, length=length, seed=seed)
        player = match.new_player(SimplePlayer if seed else CleverPlayer, seed)
        while not match.position.is_over:
            letter, start = player.guess(match.position), perf_counter()
            if len(match.guess(letter).turns) > 1:
                yield perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("words", nargs="?", default="en")
    parser.add_argument("--goal", type=Goal, choices=list(Goal), default=Goal.WORST)
    parser.add_argument("--length", type=int)
    options = parser.parse_args()
    vocabulary = load_words(options.words)
    lengths = [options.length] if options.length else list(vocabulary.lengths)
    warm_up()

    alone, values = analyze(vocabulary, options.goal, lengths, 1)
    together, again = analyze(vocabulary, options.goal, lengths, cores())
    if again != values:
        raise SystemExit(f"The values differ: {values} on one thread, {again} on all.")
    print(f"All cores are {alone / together:.1f}x faster than one. Values by length: {values}")

    if options.goal is Goal.WORST:
        times = sorted(wait for length in lengths for wait in waits(vocabulary, length))
        if times:
            typical, rare = (times[int(share * len(times))] for share in (0.5, 0.99))
            print(
                f"Perfect executioner, {len(times):,} answers: median {typical * 1e3:.1f} ms, "
                f"99th percentile {rare * 1e3:.0f} ms, slowest {times[-1] * 1e3:.0f} ms"
            )


if __name__ == "__main__":
    main()
