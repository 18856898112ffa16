"""`hangmind solve`."""

import re
import textwrap
from collections.abc import Iterator
from shutil import get_terminal_size
from typing import Annotated

from typer import Argument, Option

from hangmind.advice import Solution, read_board, solve_position
from hangmind.cli import options
from hangmind.cli.output import emit_json
from hangmind.game.errors import HangmindError
from hangmind.game.patterns import spaced
from hangmind.game.position import MOST_LIVES, Position
from hangmind.game.text import counted, printable
from hangmind.pastime.board import UNLISTED
from hangmind.registry import PLAYERS
from hangmind.terminal.drawings import bar

_WORDS_SHOWN = 60


def solve(
    pattern: Annotated[
        list[str],
        Argument(metavar="PATTERN", help="The board, such as `_a__`. A blank is `_ ? . *` or `-`."),
    ],
    missed: Annotated[
        list[str] | None, Option(metavar="LETTERS", help="The wrong guesses, such as `e,t`.")
    ] = None,
    player: Annotated[
        str,
        Option(metavar="NAME", help="Whose advice: clever, perfect, planner, ngram or a file."),
    ] = "clever",
    lives: Annotated[
        int | None,
        Option(
            min=1, max=MOST_LIVES, metavar="N", help="The lives left; by default 6 less misses."
        ),
    ] = None,
    every: Annotated[bool, Option("--all", help="Show every word that fits.")] = False,
    words: options.Words = None,
    language: options.Language = None,
    strict_accents: options.StrictAccents = False,
    json: options.Json = False,
) -> None:
    """Find the words that fit a board, and the best next guess.

    Example: `hangmind solve _a__ --missed e,t`
    """
    # Unknown options are let through, since a pattern can look like one; but only if alone.
    if pattern[1:] and (typos := [part for part in pattern if re.match(r"--[a-z]{3}", part)]):
        raise HangmindError(f"There is no option {typos[-1]}. See `hangmind solve --help`.")
    strategy = PLAYERS.find(player)
    vocabulary = options.load_vocabulary(words, language, strict_accents, english="en-large")
    position = read_board(vocabulary, " ".join(pattern), ",".join(missed or ()), lives)
    solution = solve_position(position, strategy)
    if json:
        emit_json(_as_json(solution))
    else:
        print(printable("\n".join(_lines(solution, position, None if every else _WORDS_SHOWN))))


def _as_json(solution: Solution) -> dict[str, object]:
    return {
        "pattern": solution.pattern,
        "count": len(solution.words),
        "words": solution.words,
        "letters": [{"letter": letter, "count": n} for letter, n in solution.letters.items()],
        "best": solution.best,
        "parts": [{"pattern": pattern, "words": words} for pattern, words in solution.parts],
    }


def _lines(solution: Solution, position: Position, most: int | None) -> Iterator[str]:
    if solution.parts:
        yield "The list lacks the whole phrase, so it is taken word by word."
    for pattern, words in solution.parts or [(solution.pattern, solution.words)]:
        yield f"{spaced(pattern)}   {counted(len(words), 'word fits', 'words fit')}"
        hidden = len(words) - len(words[:most])
        text = ", ".join(words[:most]) + (f" and {hidden:,} more (--all)" if hidden else "")
        width = min(get_terminal_size().columns, 100)
        yield from textwrap.wrap(text, width, initial_indent="  ", subsequent_indent="  ")
    if solution.letters:
        yield "\nLetter   Words"
        commonest = max(solution.letters.values())
        for letter, count in solution.letters.items():
            yield f"  {letter}   {count:>8,}  {bar(count, commonest, 24)}"
    if solution.best:
        if not solution.words:
            yield UNLISTED
        yield f"\nBest guess: {solution.best}"
