"""Files as each release wrote them. A sample is never edited: a new version gets a new one."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from hashlib import sha256
from pathlib import Path

import pytest

from hangmind import load_words
from hangmind.gameplay.deal import deal
from hangmind.gameplay.history import History
from hangmind.gameplay.levels import DAILY
from hangmind.gameplay.options import GameOptions
from hangmind.gameplay.saves import from_save, to_save
from hangmind.words.bundled import catalogue, in_edition

FORMATS = Path(__file__).parent.parent / "formats"
FIRST_EDITIONS = """
de en en-animals en-birds en-body en-clothes en-easy en-food en-home en-jobs en-large en-medium
en-music en-nature en-science en-sea en-sports en-transport es fr it nl pt ru
""".split()


@pytest.mark.parametrize("version", [1, 2])
def test_a_saved_game(hangmind, version):
    shutil.copy(FORMATS / f"game-{version}.json", "game.json")
    game = hangmind("play", "--resume", "game.json", "--json", stdin="/undo\né\na\nf\n").json
    assert [turn["pattern"] for turn in game["turns"]] == ["c___", "c__e", "ca_e", "cafe"]
    assert (game["secret"], game["assisted"], game["turns"][0]["candidates"]) == ("café", True, 3)


def test_a_saved_game_of_version_1_that_showed_its_vowel_signs(hangmind):
    shutil.copy(FORMATS / "game-1-signs.json", "game.json")
    hangmind("play", "--resume", "game.json", "--save", "again.json", "--json", stdin="त\n")
    game = hangmind("play", "--resume", "again.json", "--json", stdin="ब\n").json
    assert (game["secret"], game["outcome"], game["turns"][-1]["lives"]) == ("किताब", "won", 5)


def test_stored_letters_that_unicode_would_join_stay_apart():
    game = deal(GameOptions(secret="ज़न", executioner="simple"), load_words(["cat"]))
    assert game.position.untried.endswith("न\N{DEVANAGARI SIGN NUKTA}")
    assert from_save(to_save(game)).position.untried == game.position.untried


def test_a_history_of_version_1(hangmind):
    history = History()
    history.path.parent.mkdir(parents=True)
    with closing(sqlite3.connect(history.path)) as store:
        store.executescript((FORMATS / "history-1.sql").read_text(encoding="utf-8"))

    assert history.interrupted().position.pattern == "_oo_"
    assert history.daily("2027-01-01", "en").position.outcome == "won"
    assert (len(history.played()), history.preferences()) == (2, {"theme": "balloons"})
    assert hangmind("stats", "--json").json["levels"][-1] == {
        "level": "all",
        "title": "All games",
        "games": 2,
        "wins": 1,
        "assisted_wins": 0,
        "streak": 0,
        "best_streak": 1,
        "verdicts": 1,
        "right_verdicts": 1,
        "misses": [0, 2],
    }
    assert "1 of 1 verdict right" in hangmind("stats").out


def test_the_words_that_stored_games_and_the_daily_puzzle_rest_on():
    released = [name for name in sorted(catalogue()) if name in FIRST_EDITIONS]
    lists = (" ".join(sorted(in_edition(load_words(name), 1).words)) for name in released)
    assert sha256("\n".join(lists).encode()).hexdigest()[:16] == "d051bd62ed82eb60"
    options = GameOptions(DAILY, day=date(2027, 1, 1))
    daily = [deal(options, load_words(name)).setup.secret for name in ("en-medium", "de")]
    assert daily == ["suspicion", "Spanisch"]


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        ("clue", "Clue: une boisson", "une boisson"),
        ("words", "1,023 listed words fit.", 1023),
        ("words", "1 listed word fits.", 1),
        ("letter", "The best letter is É.", "É"),
    ],
)
def test_hints_of_version_1_become_values(kind, text, value):
    save = json.loads((FORMATS / "game-1.json").read_bytes())
    save["private"]["hints"] = [{"turn": 2, "kind": kind, "text": text}]
    [hint] = from_save(save).hints
    assert hint == (2, kind, value)
