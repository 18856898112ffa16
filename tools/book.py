"""Build the solver's book, which lets a game open at once without the compiled search."""

import json
from collections import defaultdict
from collections.abc import Iterator

from hangmind.game.candidates import Candidates
from hangmind.gameplay.levels import CUSTOM, LEVELS, languages, list_name
from hangmind.solver.book import BOOK, SIZES, name_of
from hangmind.solver.budget import Budget
from hangmind.solver.plain import WORK_A_POSITION, PlainSearcher
from hangmind.solver.proofs import WorstCase
from hangmind.solver.search import letters_of
from hangmind.storage import write_text
from hangmind.words import bundled

_QUICK_POSITIONS = 2_000
"""What the plain search proves in so many positions needs no place in the book."""


def lists() -> list[str]:
    """Those that a perfect executioner plays on unless it is given another."""
    levels = CUSTOM, LEVELS["perfect"]
    return sorted({list_name(level, language) for level in levels for language in languages()})


def is_hard(words: Candidates) -> bool:
    budget = Budget(work=_QUICK_POSITIONS * WORK_A_POSITION)
    return len(words) in SIZES and not WorstCase(words, None, PlainSearcher).search(budget)


def hard_sets(name: str) -> Iterator[Candidates]:
    """Of the openings, and of the families that a first guess leaves."""
    for opening in bundled.load(name).openings():
        families = (words for c in letters_of(opening) for words in opening.split(c).values())
        yield from filter(is_hard, {opening, *families})


def main() -> None:
    names_by_value = defaultdict(set)
    for name in lists():
        for words in hard_sets(name):
            proof = WorstCase(words)
            proof.search(Budget())
            names_by_value[proof.upper].add(name_of(words))
        print(name, flush=True)
    book = {value: " ".join(sorted(names)) for value, names in sorted(names_by_value.items())}
    write_text(BOOK, json.dumps(book, indent=0) + "\n")


if __name__ == "__main__":
    main()
