"""The first Perfect evil game after an install against a later one, as whole processes.

python benchmarks/first_game.py

A copy of the package, with no compiled solver, plays each length of the level.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

import hangmind

GUESSES = "\n".join("etaoinsrhldcumfpgwybvkxjqz")
LENGTHS = range(5, 10)


def timed(*arguments):
    start = perf_counter()
    command = [sys.executable, *arguments]
    subprocess.run(command, input=GUESSES, text=True, check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start


def games():
    play = "-m", "hangmind", "play", "--level", "perfect", "--seed", "1", "--length"
    return [timed(*play, str(length)) for length in LENGTHS]


def main():
    with tempfile.TemporaryDirectory() as folder:
        fresh = shutil.ignore_patterns("__pycache__")
        shutil.copytree(Path(hangmind.__file__).parent, Path(folder, "hangmind"), ignore=fresh)
        os.environ.update(PYTHONPATH=folder, HANGMIND_HOME=f"{folder}/home")
        timed("-m", "compileall", "-q", folder)  # as pip does
        first = games()  # each ends before its compile does, so each is a first game
        compiling = timed("-c", "import hangmind.solver; hangmind.solver.warm_up()")
        later = games()
    for length, cold, warm in zip(LENGTHS, first, later, strict=True):
        print(f"length {length}: first {cold:.2f} s, later {warm:.2f} s, {cold / warm:.1f}x")
    print(f"The compile takes {compiling:.1f} s.")


if __name__ == "__main__":
    main()
