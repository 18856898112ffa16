"""The answer of `hangmind solve` as text, cut to fit one screen."""

import re
import sys
import textwrap
from collections.abc import Iterator
from itertools import islice
from math import ceil, floor
from shutil import get_terminal_size
from unicodedata import east_asian_width

from hangmind.cli.drawings import bar
from hangmind.cli.output import wrapped
from hangmind.game.patterns import spaced
from hangmind.game.text import counted
from hangmind.gameplay.wording import BY_SPELLING, some_of
from hangmind.strategies.advice import Advice, Part, Solution, is_planned, is_weighed, parts_of

_HEIGHT = 22
"""A terminal's 24 lines, less the command and the next prompt."""
_WORDS_SHOWN, _LIKELIEST_SHOWN, _PHRASES_SHOWN = 60, 20, 5
_LIKELIEST_IN_PHRASE = 8
_BAR = 24
_JOINER = "\0"
"""Keeps a word and its probability on one line."""
_ODD_HYPHEN = re.compile(r"(^| )-|-($| |-)")
"""One at the start or the end of a word, or two in a row: more likely meant as blanks."""
_HYPHENS = "The dashes were read as hyphens. If they are blanks, write each of them as _."
_UNSEARCHED = "No worst case or chance is given: a search needs entries that fit the whole board."


def described(advice: Advice, every: bool) -> str:
    """With `every`, all that is known. Otherwise its lists shrink together until it fits."""
    for room in [None] if every else range(_HEIGHT, 0, -1):
        text = wrapped("\n".join(_lines(advice, room)), sys.stdout)
        if _height(text) <= _HEIGHT:
            break
    return text


def _lines(advice: Advice, room: int | None) -> Iterator[str]:
    """`room` is how many letters to show, and the other lists are in proportion. None is all."""
    position, traits, solution = advice
    yield from _phrases(solution, room)
    yield from _words(solution, room)
    if not position.candidates and _ODD_HYPHEN.search(position.pattern):
        yield _HYPHENS
    searched = any(odds.worst for odds in solution.odds.values())
    heading, *rows = _appraised(solution, position.lives) if searched else _letters(solution, room)
    if rows:
        shown = rows[:room]
        yield from ("", heading, *shown, *_more(len(rows) - len(shown), "letter"))
    if solution.best or solution.notes:
        yield ""
    yield from solution.notes
    if not solution.best:
        return
    if traits.searches and not searched:
        yield _UNSEARCHED
    if solution.by_spelling:
        yield BY_SPELLING
    yield f"Best guess: {solution.best}"
    if is_planned(solution):
        left = counted(position.lives, "life", "lives")
        yield f"It is not the likeliest letter, but with {left} it wins more often."


def _width() -> int:
    return min(get_terminal_size().columns, 100)


def _height(text: str) -> int:
    """The lines that `text` takes once a terminal has broken those that are too long."""
    widths = (
        sum(2 if east_asian_width(c) == "W" else 1 for c in line) for line in text.split("\n")
    )
    columns = get_terminal_size().columns
    return sum(ceil(width / columns) or 1 for width in widths)


def _percent(probability: float) -> str:
    """Only what is certain reads as 100%."""
    if 0.99 < probability < 1:
        return ">99%"
    return "<1%" if probability < 0.01 else f"{probability:.0%}"


def _more(hidden: int, kind: str) -> Iterator[str]:
    if hidden:
        yield f"  and {counted(hidden, f'more {kind}')} (--all)"


def _phrases(solution: Solution, room: int | None) -> Iterator[str]:
    if solution.phrases and solution.best:
        yield "Likeliest phrases"
        most = room and min(_PHRASES_SHOWN, ceil(room / 2))
        for phrase, probability in islice(solution.phrases.items(), most):
            yield f"  {_percent(probability):>4}  {phrase}"
        yield ""
    elif solution.parts and solution.best:
        yield "The list lacks the whole phrase, so it is taken word by word."


def _words(solution: Solution, room: int | None) -> Iterator[str]:
    parts = [*parts_of(solution)]
    if not parts:
        whole = Part(solution.pattern, solution.words, solution.probabilities)
        most = _LIKELIEST_SHOWN if whole.probabilities else _WORDS_SHOWN
        # Long entries must leave the letters some room.
        yield from _paragraph(whole, room and min(most, ceil(most * room / 10)))
    elif room:
        yield from _rows(parts, 2 * room)
    else:
        for part in parts:
            yield from (
                [f"{spaced(part.pattern)}   solved"] if part.solved else _paragraph(part, None)
            )
    if solution.unlisted and solution.unlisted >= 0.01 and not solution.by_spelling:
        yield f"A word that the list lacks: {_percent(solution.unlisted)}"


def _likeliest(part: Part, most: int | None) -> tuple[str, ...]:
    """Its first words, each with its probability if it has one."""
    if not part.probabilities:
        return part.words[:most]
    pairs = islice(zip(part.words, part.probabilities, strict=True), most)
    return tuple(f"{word} {_percent(probability)}" for word, probability in pairs)


def _fitting(part: Part) -> str:
    return counted(len(part.words), "word fits", "words fit")


def _paragraph(part: Part, most: int | None) -> Iterator[str]:
    yield f"{spaced(part.pattern)}   {_fitting(part)}"
    shown = [each.replace(" ", _JOINER) for each in _likeliest(part, most)]
    hidden = len(part.words) - len(shown)
    text = ", ".join(shown) + (f" and {hidden:,} more (--all)" if hidden else "")
    for line in textwrap.wrap(text, _width(), initial_indent="  ", subsequent_indent="  "):
        yield line.replace(_JOINER, " ")


def _rows(parts: list[Part], most: int) -> Iterator[str]:
    """A line for each word of a phrase. The solved ones are the first to give way."""
    if len(parts) > most:
        parts = [part for part in parts if not part.solved] or parts
    indent = max(len(spaced(part.pattern)) for part in parts[:most])
    for part in parts[:most]:
        start = f"{spaced(part.pattern):<{indent}}   "
        yield f"{start}solved" if part.solved else _with_words(start + _fitting(part), part)
    yield from _more(len(parts[most:]), "word")


def _with_words(start: str, part: Part) -> str:
    """`start`, and as many of the likeliest words as the line has room for."""
    words = _likeliest(part, _LIKELIEST_IN_PHRASE)
    lines = (f"{start}: {some_of(words[:n], len(part.words))}" for n in range(len(words), 0, -1))
    return next((line for line in lines if len(line) <= _width()), start)


def _letters(solution: Solution, room: int | None) -> Iterator[str]:
    """The bars show what the advice goes by: chances, or for one word in a plain list, counts."""
    if not is_weighed(solution) and not solution.parts:
        yield "Letter   Words"
        for letter, count in solution.letters.items():
            yield f"  {letter}   {count:>8,}  {bar(count, max(solution.letters.values()), _BAR)}"
        return
    yield "Letter   Words   Chance that it is there"
    for letter, odds in solution.odds.items():
        if room is None or odds.probability >= 0.01 or letter == solution.best:
            count, share = solution.letters.get(letter, 0), _percent(odds.probability)
            drawn = bar(round(1000 * odds.probability), 1000, _BAR)
            yield f"  {letter}   {count:>8,}   {share:>4}  {drawn}"


def _appraised(solution: Solution, lives: int) -> Iterator[str]:
    def mark(proven: bool) -> str:
        return "proven" if proven else "estimated"

    left = counted(lives, "life", "lives")
    yield f"Letter   Words   Misses at worst     Chance with {left}"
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
