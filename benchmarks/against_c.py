"""`hangmind analyze` against the plain C solver in baseline.c, as whole processes. Needs `cc`.

python benchmarks/against_c.py LIST [--goal GOAL] [--length N] [--lives N]

LIST is a text file. Only its words of a to z count, since the C solver knows no others.
Hangmind's time is the median of three runs.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from hangmind.solver import warm_up


def timed(*command):
    start = perf_counter()
    output = subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE).stdout
    return perf_counter() - start, json.loads(output)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("words", type=Path)
    parser.add_argument("--goal", choices=["worst", "wins", "average"], default="worst")
    parser.add_argument("--length", type=int)
    parser.add_argument("--lives", type=int, default=6)
    options = parser.parse_args()
    entries = set(options.words.read_text(encoding="utf-8").split())
    pattern = f"[a-z]{{{options.length}}}" if options.length else "[a-z]+"
    words = sorted(word for word in entries if re.fullmatch(pattern, word))

    with tempfile.TemporaryDirectory() as folder:
        listed, baseline = Path(folder, "words.txt"), Path(folder, "baseline")
        listed.write_text("\n".join(words))
        source = Path(__file__).with_name("baseline.c")
        subprocess.run(["cc", "-O3", "-o", baseline, source], check=True)
        warm_up()

        flags = "--goal", options.goal, "--words", listed, "--lives", options.lives, "--json"
        runs = []
        for number in range(3):
            os.environ["HANGMIND_HOME"] = f"{folder}/{number}"  # so that no result is cached
            runs.append(timed(sys.executable, "-m", "hangmind", "analyze", *flags))
        ours, report = sorted(runs, key=lambda run: run[0])[1]
        theirs = 0
        for row in report["results"]:
            seconds, value = timed(baseline, options.goal, listed, row["length"], options.lives)
            theirs += seconds
            if not row["lower"] == row["upper"] == value:
                raise SystemExit(f"The values differ: C has {value}, and Hangmind {row}.")
    print(f"{options.goal}: Hangmind {ours:.2f} s, C {theirs:.1f} s, {theirs / ours:.0f}x")


if __name__ == "__main__":
    main()
