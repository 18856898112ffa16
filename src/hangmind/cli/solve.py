"""`hangmind solve`."""

import re
import textwrap
from collections.abc import Iterator
from itertools import islice
from math import floor
from shutil import get_terminal_size
from typing import Annotated

from typer import Argument, Option

from hangmind.cli import options
from hangmind.cli.drawings import bar
from hangmind.cli.output import emit_json
from hangmind.game.errors import HangmindError
from hangmind.game.patterns import spaced
from hangmind.game.position import MOST_LIVES
from hangmind.game.text import counted, printable
from hangmind.gameplay.wording import BY_SPELLING
from hangmind.strategies import advice
from hangmind.strategies.advice import Part, Solution, is_planned, is_weighed, parts_of
from hangmind.words.result import Overrides

_WORDS_SHOWN, _LIKELIEST_SHOWN, _PHRASES_SHOWN = 60, 20, 5
_LIKELIEST_IN_PHRASE = 8
_BAR = 24
_JOINER = "\0"
"""Keeps a word and its probability on one line."""
_ODD_HYPHEN = re.compile(r"(^| )-|-($| |-)")
"""One at the start or the end of a word, or two in a row: more likely meant as blanks."""
_HYPHENS = "The dashes were read as hyphens. If they are blanks, write each of them as _."
_UNSEARCHED = "\nNo worst case or chance is given: a search needs entries that fit the whole board."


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
    every: Annotated[bool, Option("--all", help="Show every word and letter.")] = False,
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
    if not words:
        words, category = [advice.solving_list(language, category)], None
    vocabulary = options.load_vocabulary(words, language, strict_accents, overrides, category)
    position, traits, solution = advice.solve(
        vocabulary,
        " ".join(pattern),
        ",".join(missed or ()),
        player=player,
        lives=lives,
        seconds=time_limit,
    )
    if json:
        emit_json(_as_json(solution))
        return
    lines = [*_phrases(solution), *_words(solution, every)]
    if not position.candidates and _ODD_HYPHEN.search(position.pattern):
        lines.append(_HYPHENS)
    if any(odds.worst for odds in solution.odds.values()):
        lines += _appraised(solution, position.lives)
    else:
        lines += _letters(solution, every)
        if traits.searches and not position.is_over:
            lines.append(_UNSEARCHED)
    if solution.best:
        if solution.by_spelling:
            lines.append(BY_SPELLING)
        lines += ["", f"Best guess: {solution.best}"]
    if is_planned(solution):
        left = counted(position.lives, "life", "lives")
        lines.append(f"It is not the likeliest letter, but with {left} it wins more often.")
    print(printable("\n".join(lines)))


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
    }


def _percent(probability: float) -> str:
    """Only what is certain reads as 100%."""
    if 0.99 < probability < 1:
        return ">99%"
    return "<1%" if probability < 0.01 else f"{probability:.0%}"


def _phrases(solution: Solution) -> Iterator[str]:
    if solution.phrases and solution.best:
        yield "Likeliest phrases"
        for phrase, probability in islice(solution.phrases.items(), _PHRASES_SHOWN):
            yield f"  {_percent(probability):>4}  {phrase}"
        yield ""
    elif solution.parts and solution.best:
        yield "The list lacks the whole phrase, so it is taken word by word."


def _words(solution: Solution, every: bool) -> Iterator[str]:
    parts = [*parts_of(solution)]
    for part in parts or [Part(solution.pattern, solution.words, solution.probabilities)]:
        if parts and part.solved:
            yield f"{spaced(part.pattern)}   solved"
            continue
        yield f"{spaced(part.pattern)}   {counted(len(part.words), 'word fits', 'words fit')}"
        if every:
            most = len(part.words)
        elif part.probabilities:
            most = _LIKELIEST_IN_PHRASE if parts else _LIKELIEST_SHOWN
        else:
            most = _WORDS_SHOWN
        shown = list(part.words[:most])
        for place, probability in enumerate(part.probabilities[: len(shown)]):
            shown[place] += f"{_JOINER}{_percent(probability)}"
        hidden = len(part.words) - len(shown)
        text = ", ".join(shown) + (f" and {hidden:,} more (--all)" if hidden else "")
        width = min(get_terminal_size().columns, 100)
        for line in textwrap.wrap(text, width, initial_indent="  ", subsequent_indent="  "):
            yield line.replace(_JOINER, " ")
    if solution.unlisted and solution.unlisted >= 0.01 and not solution.by_spelling:
        yield f"A word that the list lacks: {_percent(solution.unlisted)}"


def _letters(solution: Solution, every: bool) -> Iterator[str]:
    """The bars show what the advice goes by: chances, or for one word in a plain list, counts."""
    if not is_weighed(solution) and not solution.parts:
        if solution.letters:
            yield "\nLetter   Words"
        for letter, count in solution.letters.items():
            yield f"  {letter}   {count:>8,}  {bar(count, max(solution.letters.values()), _BAR)}"
        return
    if solution.odds:
        yield "\nLetter   Words   Chance that it is there"
    for letter, odds in solution.odds.items():
        if every or odds.probability >= 0.01 or letter == solution.best:
            count, share = solution.letters.get(letter, 0), _percent(odds.probability)
            drawn = bar(round(1000 * odds.probability), 1000, _BAR)
            yield f"  {letter}   {count:>8,}   {share:>4}  {drawn}"


def _appraised(solution: Solution, lives: int) -> Iterator[str]:
    def mark(proven: bool) -> str:
        return "proven" if proven else "estimated"

    left = counted(lives, "life", "lives")
    yield f"\nLetter   Words   Misses at worst     Chance with {left}"
    for letter, odds in solution.odds.items():
        if odds.worst and odds.chance is not None:
            lower, upper = odds.worst
            worst = f"{upper}" if odds.worst.proven else f"{lower}-{upper}"
            # Rounded down, so that only a sure win reads as 100%.
            chance = floor(odds.chance * 1000) / 1000
            yield (
                f"  {letter}   {solution.letters[letter]:>8,}"
                f"   {worst:>5} {mark(odds.worst.proven):<12}"
                f"  {chance:>6.1%} {mark(odds.chance_proven)}"
            )
