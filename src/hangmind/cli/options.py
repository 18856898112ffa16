"""The flags that several commands share."""

import locale
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

from typer import Option

from hangmind import locales
from hangmind.cli.output import notice
from hangmind.game.errors import HangmindError, suggest
from hangmind.game.position import MOST_LIVES
from hangmind.game.text import listing, set_default
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies.registry import EXECUTIONERS, PLAYERS
from hangmind.words.load import default_list, read_lists
from hangmind.words.result import LAYOUTS, Overrides

_LIST = "Words"
_MISREAD = "If a file is misread"

Words = Annotated[
    list[str] | None,
    Option(
        metavar="LIST",
        help="A file of words, or a bundled list (`hangmind words` names them). Repeat to join.",
        rich_help_panel=_LIST,
    ),
]
Language = Annotated[
    str | None,
    Option(
        metavar="CODE",
        help="Letter rules, such as en, es, fr or de.",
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

Layout = Annotated[
    str,
    Option(
        metavar="NAME",
        help=f"How the file is laid out: {listing(LAYOUTS, 'or')}.",
        rich_help_panel=_MISREAD,
    ),
]
Separator = Annotated[
    str,
    Option(
        metavar="TEXT",
        help="What stands between cells, such as `;` or `tab`.",
        rich_help_panel=_MISREAD,
    ),
]
Columns = Annotated[
    str,
    Option(
        metavar="WORD,CLUE",
        help="The columns to use, by number or name, such as `2,1`.",
        rich_help_panel=_MISREAD,
    ),
]
Encoding = Annotated[
    str,
    Option(
        metavar="NAME", help="How the file was saved, such as `koi8-r`.", rich_help_panel=_MISREAD
    ),
]
ScreenLanguage = Annotated[
    str | None,
    Option(
        metavar="CODE",
        help=f"The screens' language, if not the system's: {', '.join(locales.codes())}.",
        envvar="HANGMIND_SCREEN_LANGUAGE",
        show_envvar=False,
        rich_help_panel="Display",
    ),
]


def load_vocabulary(
    words: Sequence[str] | None,
    language: str | None,
    strict_accents: bool,
    overrides: Overrides,
    category: str | None = None,
    tell: Callable[[str], None] = notice,
) -> Vocabulary:
    """The lists that these flags name, joined, with a notice of what was chosen in reading them.

    With no list named, it is the language's bundled one.
    """
    return read_lists(
        words or [default_list(language)],
        tell,
        language,
        strict_accents=strict_accents,
        overrides=overrides,
        category=category,
    )


def note_namesakes(*names: str | None) -> None:
    """A student who types `CleverPlayer` beside `CleverPlayer.py` may well mean that file."""
    for name in filter(None, names):
        if PLAYERS.is_built_in(name) or EXECUTIONERS.is_built_in(name):
            for file in f"{name}.py", f"{name}.java":
                if Path(file).is_file():
                    notice(f"{name} is Hangmind's own strategy. For your file, give {file}.")


def choose_screen_language(flag: str | None, remembered: str = "", *, json: bool) -> None:
    """The flag wins, then the choice made in the menu, then the system. JSON stays English."""
    if flag and flag not in locales.codes():
        raise HangmindError(f"The screens do not speak {flag!r}. {suggest(flag, locales.codes())}")
    code = "en" if json else flag or locales.negotiate([remembered, *_system_languages()])
    set_default(locales.load(code))


def _system_languages() -> list[str]:
    """By the rules of gettext: the first of these variables that is set decides."""
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        if value := os.environ.get(name):
            return value.split(":")
    if sys.platform == "win32":
        from ctypes import windll

        return [locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []
