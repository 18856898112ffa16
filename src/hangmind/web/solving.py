"""The words that fit a board, and what to guess next."""

from dataclasses import replace
from typing import Final

from hangmind.gameplay.levels import CUSTOM
from hangmind.strategies import advice
from hangmind.strategies.clever import CleverPlayer
from hangmind.strategies.registry import PLAYERS
from hangmind.web.catalogue import chosen_words
from hangmind.web.solver_schemas import LetterCount, Part, Phrase, Solution

DEFAULT_PLAYER: Final = "clever"
DEFAULT_LIMIT = 100

_DICTIONARY = replace(CUSTOM, english_list="en-large")


def solve(
    seconds: float,
    pattern: str,
    missed: str = "",
    player: str = DEFAULT_PLAYER,
    limit: int = DEFAULT_LIMIT,
    language: str | None = None,
    category: str | None = None,
    list: str | None = None,  # noqa: A002 (the request's own name for it)
) -> Solution:
    name, traits = list, PLAYERS.traits(player)
    if traits.weighs_words and not (list or category):
        name, language = advice.solving_list(language), None
    vocabulary = chosen_words(_DICTIONARY, language, category, name)
    position = advice.read_board(vocabulary, pattern, missed, foreign_misses=False)
    searches = traits.searches
    safest = advice.safest(position.candidates, seconds) if searches else None
    solution = advice.solve_position(position, CleverPlayer if searches else PLAYERS.find(player))
    dashes = advice.dashes(pattern, position.pattern)
    return Solution(
        pattern=solution.pattern,
        count=len(solution.words),
        words=solution.words[:limit],
        probabilities=solution.probabilities[:limit],
        unlisted=solution.unlisted,
        letters=tuple(
            LetterCount(letter, solution.letters.get(letter, 0), solution.odds[letter].probability)
            for letter in (solution.letters if solution.unlisted is None else solution.odds)
        ),
        best=safest.letter if safest and safest.letter else solution.best,
        planned=advice.is_planned(solution),
        by_spelling=solution.by_spelling,
        searched=searches and bool(position.candidates),
        worst=safest.misses if safest else None,
        proven=safest is not None and safest.proven,
        dashes_as_blanks=dashes == "blanks",
        dashes_as_hyphens=dashes == "hyphens",
        parts=tuple(_part(part, limit) for part in advice.parts_of(solution)),
        phrases=tuple(Phrase(*each) for each in solution.phrases.items()),
    )


def _part(part: advice.Part, limit: int) -> Part:
    words, probabilities = part.words[:limit], part.probabilities[:limit]
    return Part(part.pattern, len(part.words), words, probabilities, part.solved)
