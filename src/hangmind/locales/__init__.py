"""The gettext catalogues: one file for each language that the screens speak.

The translations are model-labelled. `python -m tools.messages` brings the files up to date.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from hangmind.game.text import Translation

FOLDER = Path(__file__).parent


@cache
def codes() -> tuple[str, ...]:
    return "en", *sorted(path.stem for path in FOLDER.glob("*.po"))


def negotiate(preferred: Iterable[str]) -> str:
    """The first language that has a catalogue, among tags such as `pt-BR` or `de_DE.UTF-8`."""
    languages = (tag.strip().lower()[:3].rstrip("-_.;@") for tag in preferred)
    return next((code for code in languages if code in codes()), "en")


def own_names() -> dict[str, str]:
    """What each language calls itself, by code."""
    return {code: _own_name(code) for code in codes()}


def _own_name(code: str) -> str:
    from babel import Locale

    return (Locale(code).get_display_name() or code).capitalize()


@cache
def load(code: str, used_in: str = "") -> Translation:
    """A language's catalogue; with `used_in`, only the messages of files with that suffix."""
    if code == "en":
        return Translation()  # without the wait for Babel
    from gettext import c2py

    from babel.lists import format_list
    from babel.messages.pofile import read_po
    from babel.numbers import get_group_symbol

    with (FOLDER / f"{code}.po").open("rb") as file:
        catalogue = read_po(file, locale=code)
    messages = {}
    for message in catalogue:
        english, forms = _forms(message.id)[0], _forms(message.string or "")
        wanted = any(path.endswith(used_in) for path, _ in message.locations)
        if english and all(forms) and wanted and not message.fuzzy:
            messages[english] = forms
    lists = {
        "and": format_list(["\0"] * 3, "standard", code),
        "or": format_list(["\0"] * 3, "or", code),
    }
    return Translation(
        code,
        messages,
        plural_forms=[*map(c2py(catalogue.plural_expr), range(200))],
        thousands=get_group_symbol(code),
        lists={conjunction: text.split("\0")[1:3] for conjunction, text in lists.items()},
    )


def _forms(text: str | Iterable[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)
