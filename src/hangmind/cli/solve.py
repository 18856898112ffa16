"""`hangmind solve`."""

import re
from functools import partial
from typing import Annotated

from typer import Argument, Option

from hangmind.cli import options
from hangmind.cli.output import emit_json, notice
from hangmind.cli.solution import described
from hangmind.game.errors import HangmindError
from hangmind.game.languages import Language
from hangmind.game.position import MOST_LIVES
from hangmind.game.text import listing
from hangmind.strategies import advice
from hangmind.strategies.advice import Solution, is_weighed, parts_of
from hangmind.words.result import Overrides


def solve(
    pattern: Annotated[
        list[str],
        Argument(metavar="PATTERN", help="The board, such as `_a__`. A blank is `_ ? . *` or `-`."),
    ],
    missed: Annotated[
        list[str] | None, Option(metavar="LETTERS", help="The wrong guesses, such as `e,t`.")
    ] = None,
    player: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="Whose advice: likely, clever, perfect, planner, ngram or a file. By default "
            "likely, or clever if the list has no weights.",
        ),
    ] = None,
    lives: Annotated[
        int | None,
        Option(
            min=1, max=MOST_LIVES, metavar="N", help="The lives left; by default 6 less misses."
        ),
    ] = None,
    time_limit: Annotated[
        float,
        Option(min=0, metavar="SECONDS", help="How long perfect or planner may search."),
    ] = 10,
    every: Annotated[bool, Option("--all", help="Show every phrase, word and letter.")] = False,
    category: Annotated[
        str | None, Option(metavar="NAME", help="What the secret is about, such as `animals`.")
    ] = None,
    words: options.Words = None,
    language: options.Language = None,
    strict_accents: options.StrictAccents = False,
    json: options.Json = False,
    layout: options.Layout = "",
    separator: options.Separator = "",
    columns: options.Columns = "",
    encoding: options.Encoding = "",
) -> None:
    """Find the words that fit a board, and the best next guess.

    Example: `hangmind solve _a__ --missed e,t`
    """
    # Unknown options arrive in `pattern`, since a pattern such as `--the` looks like one. Beside
    # another argument, such a thing is a mistyped option.
    typos = [part for part in pattern if re.match(r"--[a-z]{3}", part)]
    if typos and len(pattern) > 1:
        raise HangmindError(f"There is no option {typos[-1]}. See `hangmind solve --help`.")
    options.note_namesakes(player)
    overrides = Overrides(layout, separator, columns, encoding)
    how_to_choose = partial(_how_to_choose, named_a_list=bool(words))
    if not words:
        words, category = [advice.solving_list(language, category)], None
    vocabulary = options.load_vocabulary(words, language, strict_accents, overrides, category)
    found = advice.solve(
        vocabulary,
        " ".join(pattern),
        ",".join(missed or ()),
        player=player,
        lives=lives,
        seconds=time_limit,
        cached=True,
        how_to_choose=how_to_choose,
    )
    if not json:
        print(described(found, every))
        return
    for note in found.solution.notes:
        notice(note)
    emit_json(_as_json(found.solution))


def _how_to_choose(languages: list[Language], *, named_a_list: bool) -> str:
    if not languages:
        return (
            "No bundled language is written that way: give a list with --words, and its --language."
        )
    codes = listing((f"{language.code} ({language.name})" for language in languages), "or")
    instead = " in place of --words" if named_a_list else ""
    return f"If you meant another language, give --language {codes}{instead}."


def _as_json(solution: Solution) -> dict[str, object]:
    def row(letter: str) -> dict[str, object]:
        odds, count = solution.odds[letter], solution.letters.get(letter, 0)
        found: dict[str, object] = {"letter": letter, "count": count}
        if weighed:
            found["probability"] = odds.probability
        if odds.worst:
            found["worst"] = odds.worst._asdict() | {"proven": odds.worst.proven}
            found["chance"] = {"value": odds.chance, "proven": odds.chance_proven}
        return found

    weighed = is_weighed(solution)
    return {
        "pattern": solution.pattern,
        "count": len(solution.words),
        "words": solution.words,
        "probabilities": solution.probabilities,
        "unlisted": solution.unlisted,
        "letters": [*map(row, solution.letters | solution.odds)],
        "best": solution.best,
        "parts": [part._asdict() | {"solved": part.solved} for part in parts_of(solution)],
        "phrases": [*solution.phrases],
        "phrase_probabilities": [*solution.phrases.values()],
        "notes": solution.notes,
    }
