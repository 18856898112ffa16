"""Build the mixes of words that the executioner `cunning` draws from.

Each search goes on from the cache of `hangmind analyze`. A stored mix is kept if it is better.
"""

import argparse
import json
from time import process_time
from typing import Any

from hangmind.game.position import DEFAULT_LIVES
from hangmind.game.vocabulary import Vocabulary
from hangmind.solver.analysis import Analyzer, Goal, analyze
from hangmind.storage import write_text
from hangmind.strategies.cunning import MIXES
from hangmind.words import bundled

_CHECK_SECONDS = 0.5


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.mixes", description=__doc__)
    parser.add_argument("lists", nargs="+", choices=list(bundled.catalogue()), metavar="LIST")
    parser.add_argument("--length", type=int, nargs="+", help="all by default")
    parser.add_argument("--seconds", type=float, default=60, help="processor time for a length")
    parser.add_argument("--gap", type=float, default=0.001, help="stop at bounds this close")
    arguments = parser.parse_args()
    for name in arguments.lists:
        vocabulary = bundled.load(name)
        for length in arguments.length or vocabulary.lengths:
            if length in vocabulary.lengths:
                started = process_time()
                mix = _solve(vocabulary, length, arguments.seconds, arguments.gap)
                _store(name, length, mix)
                print(
                    f"{name} {length}: {mix['lower']:.2%} to {mix['upper']:.2%} with "
                    f"{mix['lives']} lives, in {process_time() - started:.0f} s",
                    flush=True,
                )


def _solve(vocabulary: Vocabulary, length: int, seconds: float, gap: float) -> dict[str, Any]:
    # Where a perfect guesser never loses, all words are alike. So take lives away until it can.
    (worst,) = analyze(vocabulary, Goal.WORST, length)
    lives = max(1, min(DEFAULT_LIVES, int(worst.lower)))
    analyzer = Analyzer(vocabulary, Goal.HONEST, [length], lives)
    started = checked = process_time()

    def stop_when_done() -> None:
        nonlocal checked
        if process_time() > checked + _CHECK_SECONDS:
            checked, (row,) = process_time(), analyzer.results()
            if checked > started + seconds or row.upper - row.lower < gap:
                raise KeyboardInterrupt  # which ends an analysis with its bounds

    analyzer.run(tick=stop_when_done, threads=1)
    (row,) = analyzer.results()
    # Millionths keep the file small. Rounding moves the upper bound by no more than `error`.
    words = {word: weight for word, share in row.picks.items() if (weight := round(share * 10**6))}
    total = sum(words.values())
    error = sum(abs(words.get(word, 0) / total - share) for word, share in row.picks.items()) / 2
    return {
        "edition": vocabulary.edition,
        "lives": lives,
        "lower": row.lower,
        "upper": min(1.0, round(row.upper + error + 1e-9, 9)),
        "words": words,
    }


def _store(name: str, length: int, mix: dict[str, Any]) -> None:
    path = MIXES / f"{name}.json"
    mixes = json.loads(path.read_bytes()) if path.exists() else {}
    old = mixes.get(str(length))
    if not old or old["edition"] != mix["edition"] or old["upper"] >= mix["upper"]:
        mixes[str(length)] = mix
    lines = (
        f'"{key}":{json.dumps(mixes[key], ensure_ascii=False, separators=(",", ":"))}'
        for key in sorted(mixes, key=int)
    )
    write_text(path, "{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
