"""How long `hangmind check` takes on a class, against starting Python once for each file.

python benchmarks/classroom.py [--students 100] [--jobs 2] [--keep FOLDER]

Everybody hands in the first assignment's five files. One in three has a slip in one of them, and
one in twenty has a loop that never ends.
"""

import argparse
import json
import os
import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CLASSWORK = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "classwork.py"))
FILES = [name for name in CLASSWORK["RIGHT"] if name != "EvilHangman"]
SLIPS = [
    ("CleverExecutioner", ", len(spots))", ",)"),
    ("CleverPlayer", "sum(c in word", "sum(word.count(c)"),
    ("CleverPlayer", "spots(word) == spots(knowledge)", "spots(word) >= spots(knowledge)"),
    ("CleverExecutioner", "    pool = [word", "    pool += [word"),
    ("Hangman", "missesLeft == 0", "missesLeft = 0"),
]
HANG = ("SimplePlayer", "    pass", "    while True: pass")


def write_class(folder, students):
    """Write everybody's files, and return how many students should fail."""
    failing = 0
    for number in range(1, students + 1):
        slips = [SLIPS[number // 3 % len(SLIPS)]] * (number % 3 == 0) + [HANG] * (number % 20 == 0)
        sources = dict.fromkeys(FILES) | {slip[0]: CLASSWORK["edited"](*slip) for slip in slips}
        for name, source in sources.items():
            CLASSWORK["hand_in"](folder / f"student{number:03}", name, source)
        failing += bool(slips)
    return failing


def timed(*args):
    """What Python prints, its seconds by the clock, and its processor seconds (0 on Windows)."""
    start, before = time.perf_counter(), os.times()
    printed = subprocess.run([sys.executable, *args], stdout=subprocess.PIPE).stdout
    return printed, time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--jobs", default="2")
    parser.add_argument("--keep", type=Path, help="write the class here, and leave it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        failing = write_class(folder, options.students)
        printed, wall, cpu = timed(
            "-m", "hangmind", "check", folder, "--json", "--jobs", options.jobs
        )
    failed = sum(not student["passed"] for student in json.loads(printed)["students"])
    starts = (
        options.students * len(FILES) * min(timed("-c", "import hangmind")[1] for _ in range(9))
    )
    print(f"{options.students} students: {failed} failed, and {failing} should")
    print(f"{wall:.1f} s by the clock, {cpu:.1f} s of processor time")
    print(f"{wall / starts:.2f} times as long as importing Hangmind afresh for each file")


if __name__ == "__main__":
    main()
