"""The flags that several commands share."""

from typing import Annotated

from typer import Option

from hangmind.cli.output import notice
from hangmind.game.position import MOST_LIVES
from hangmind.game.text import counted
from hangmind.game.vocabulary import Vocabulary
from hangmind.words.sources import default_list, read_list

_LIST = "Words"

Words = Annotated[
    str | None,
    Option(
        metavar="LIST",
        help="A file of words, or a bundled list (`hangmind words` names them).",
        rich_help_panel=_LIST,
    ),
]
Language = Annotated[
    str | None,
    Option(
        metavar="CODE",
        help="Letter rules: en, es, fr, de, pt, it, nl, ru, sv, pl, tr or el.",
        rich_help_panel=_LIST,
    ),
]
StrictAccents = Annotated[
    bool,
    Option("--strict-accents", help="Make each accented letter its own.", rich_help_panel=_LIST),
]
Length = Annotated[
    int | None,
    Option(min=1, metavar="N", help="Only entries of N characters.", rich_help_panel=_LIST),
]
Lives = Annotated[int, Option(min=1, max=MOST_LIVES, metavar="N", help="The Nth miss loses.")]
Seed = Annotated[int | None, Option(metavar="N", help="The same seed gives the same result.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Theme = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="`gallows`, or `balloons` for the classroom.",
        envvar="HANGMIND_THEME",
        show_envvar=False,
        rich_help_panel="Display",
    ),
]
ScreenReader = Annotated[
    bool,
    Option(
        "--screen-reader",
        help="Line mode with no pictures, and blanks spelled out.",
        envvar="HANGMIND_SCREEN_READER",
        show_envvar=False,
        rich_help_panel="Display",
    ),
]


def load_vocabulary(
    words: str | None, language: str | None, strict_accents: bool, *, english: str = "en"
) -> Vocabulary:
    """The list that these flags name, with a notice if lines were skipped.

    With no list named, it is the language's bundled one, and for English the one given.
    """
    source = words or default_list(language, english)
    reading = read_list(source, language, strict_accents=strict_accents)
    if reading.skipped:
        lines = counted(len(reading.skipped), "line")
        notice(f"Skipped {lines} of {source}; `hangmind words {source}` says why.")
    return reading.vocabulary
