"""The words that fit a board, and what to guess next."""

from hangmind.gameplay.levels import CUSTOM
from hangmind.strategies import advice
from hangmind.strategies.registry import PLAYERS
from hangmind.web.catalogue import chosen_words
from hangmind.web.solver_schemas import LetterCount, Part, Phrase, Solution
from hangmind.words import bundled

DEFAULT_LIMIT = 100


def solve(
    seconds: float,
    pattern: str,
    missed: str = "",
    player: str | None = None,
    limit: int = DEFAULT_LIMIT,
    language: str | None = None,
    category: str | None = None,
    list: str | None = None,  # noqa: A002 (the request's own name for it)
    lives: int | None = None,
) -> Solution:
    if list is None:
        vocabulary = bundled.load(advice.solving_list(language, category))
    else:
        vocabulary = chosen_words(CUSTOM, language, category, list)
    # A request has no time to appraise every letter. It searches for the safest one alone.
    searches = player is not None and PLAYERS.traits(player).searches
    position, _, solution = advice.solve(
        vocabulary, pattern, missed, player="clever" if searches else player, lives=lives
    )
    safest = advice.safest(position.candidates, seconds) if searches else None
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
