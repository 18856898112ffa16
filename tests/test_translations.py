"""Every catalogue has every message, well formed, and the faces use them."""

import re
from html import unescape
from string import Formatter

import pytest
from babel.messages.pofile import read_po
from starlette.testclient import TestClient

from hangmind import locales
from hangmind.game.text import tr, tr_plural, translating
from hangmind.gameplay.levels import languages
from hangmind.web.limits import ServerLimits
from hangmind.web.pages import PAGES
from hangmind.web.server.app import create_app
from tools.messages import extract

OTHERS = locales.codes()[1:]


@pytest.fixture(scope="module")
def marked():
    return [message for message in extract() if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def marks(text):
    """The values, tags and commands, which a translation must carry over."""
    values = {name for _, name, _, _ in Formatter().parse(text) if name is not None}
    return values | set(re.findall(r"</?\w+>|(?<![\w/<])/[a-z]{2,}|--[a-z-]+", text))


def english_left(text, language, marked):
    """The English messages in `text` that read otherwise in `language`."""
    translated, text = locales.load(language).messages, unescape(text)
    plain = (m.id for m in marked if isinstance(m.id, str) and " " in m.id and "{" not in m.id)
    return [
        message
        for message in plain
        if message in text
        and re.search(rf"(?<!\w){re.escape(message)}(?!\w)", text)
        and translated[message] != [message]
    ]


def test_the_screens_speak_every_language_that_has_words():
    assert set(languages()) <= set(locales.codes())


@pytest.mark.parametrize("language", OTHERS)
def test_a_catalogue_is_whole_and_well_formed(language, marked):
    with (locales.FOLDER / f"{language}.po").open("rb") as file:
        catalogue = read_po(file, locale=language)
    assert len(catalogue) == len(marked), "run python -m tools.messages"
    for message in marked:
        found, english = catalogue[message.id], forms(message.id)[-1]
        assert found is not None, message.id
        assert {path for path, _ in found.locations} == {path for path, _ in message.locations}
        assert not found.fuzzy
        assert len(forms(found.string)) == (catalogue.num_plurals if message.pluralizable else 1)
        for text in forms(found.string):
            assert text, message.id
            # "One word" need not show its count.
            assert marks(text) | {"count"} == marks(english) | {"count"}, text
        assert marks(forms(found.string)[-1]) == marks(english), message.id


def test_plurals_numbers_and_lists_follow_the_language():
    with translating(locales.load("ru")):
        words = [tr_plural("{count} word", "{count} words", n) for n in (1, 3, 11, 1021)]
    assert words == ["1 слово", "3 слова", "11 слов", "1\N{NO-BREAK SPACE}021 слово"]
    with translating(locales.load("de")):
        assert tr("{a}; {b}", a=12345, b=[1, 2, 3]) == "12.345; 1, 2 und 3"


@pytest.mark.parametrize(
    ("preferred", "code"),
    [
        (["pt-BR", "en"], "pt"),
        (["", "de_DE.UTF-8"], "de"),
        (["ja", "fr;q=0.8"], "fr"),
        (["C"], "en"),
    ],
)
def test_the_first_language_with_a_catalogue_is_chosen(preferred, code):
    assert locales.negotiate(preferred) == code


@pytest.mark.parametrize("language", OTHERS)
def test_a_game_in_line_mode_leaves_no_english(hangmind, monkeypatch, language, marked):
    monkeypatch.setenv("LANGUAGE", language)
    flags = "--language", language, "--level", "evil", "--lives", 2, "--seed", 1
    letters = "абвгдежзиклмнопрст" if language == "ru" else "abcdefghilmnoprstu"
    script = "\n".join(["/help", "/hint", "/hint", "7", *letters[:2], *letters])
    shown = hangmind("play", *flags, stdin=script).out
    assert locales.load(language).messages["Your guess:"][0] in shown
    assert english_left(shown, language, marked) == []
    assert hangmind("play", *flags, "--json", stdin="7\n").err.startswith("'7' is not a letter")


@pytest.mark.parametrize("language", OTHERS)
def test_the_pages_and_the_api_follow_the_browser(tmp_path, language, marked):
    app = create_app(tmp_path / "server.sqlite3", ServerLimits())
    with TestClient(app, headers={"Accept-Language": f"{language}-XX,en;q=0.5"}) as http:
        for path in PAGES.values():
            page = http.get(f"/{path}").text
            assert f'<html lang="{language}"' in page
            assert english_left(re.sub("<script.*?</script>", "", page), language, marked) == []
        title = http.post("/api/v1/games").json()["wording"]["title"]
        assert [title] == locales.load(language).messages["Evil"]
        http.cookies["language"] = "en"
        assert http.post("/api/v1/games").json()["wording"]["title"] == "Evil"
