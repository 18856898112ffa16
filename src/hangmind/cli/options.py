"""The flags that several commands share."""

import locale
import os
import sys
from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any

from typer import Option

from hangmind import locales
from hangmind.cli.output import notice
from hangmind.game.errors import HangmindError, suggest
from hangmind.game.position import MOST_LIVES
from hangmind.game.text import listing, set_default
from hangmind.game.vocabulary import Vocabulary
from hangmind.words.load import LoadedList, default_list, read_list
from hangmind.words.result import LAYOUTS, NO_OVERRIDES, Overrides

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


_OVERRIDE_FLAGS = {
    "layout": ("NAME", f"How the file is laid out: {listing(LAYOUTS, 'or')}."),
    "separator": ("TEXT", "What stands between cells, such as `;` or `tab`."),
    "columns": ("WORD,CLUE", "The columns to use, by number or name, such as `2,1`."),
    "encoding": ("NAME", "How the file was saved, such as `koi8-r`."),
}
_overrides = ContextVar("overrides", default=NO_OVERRIDES)


def with_override_flags(command: Callable[..., None]) -> Callable[..., None]:
    """`command`, with the flags that overrule the reader if it is one that loads a list."""
    own = signature(command)
    if "language" not in own.parameters:
        return command

    @wraps(command)
    def run(**arguments: Any) -> None:
        given = {name: arguments.pop(name) or "" for name in _OVERRIDE_FLAGS}
        token = _overrides.set(Overrides(**given))
        try:
            command(**arguments)
        finally:
            _overrides.reset(token)

    flags = {
        name: Annotated[
            str | None,
            Option(f"--{name}", metavar=value, help=text, rich_help_panel="If a file is misread"),
        ]
        for name, (value, text) in _OVERRIDE_FLAGS.items()
    }
    added = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=flag)
        for name, flag in flags.items()
    ]
    run.__annotations__ = command.__annotations__ | flags
    vars(run)["__signature__"] = own.replace(parameters=[*own.parameters.values(), *added])
    return run


def load_list(source: str, language: str | None, strict_accents: bool) -> LoadedList:
    """A list, read as the running command's flags say."""
    return read_list(source, language, strict_accents=strict_accents, overrides=_overrides.get())


def load_vocabulary(
    words: str | None, language: str | None, strict_accents: bool, *, english: str = "en"
) -> Vocabulary:
    """The list that these flags name, with a notice if it may have been misread.

    With no list named, it is the language's bundled one, and for English the one given.
    """
    source = words or default_list(language, english)
    reading = load_list(source, language, strict_accents)
    for line in reading.notices(source):
        notice(line)
    return reading.vocabulary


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
