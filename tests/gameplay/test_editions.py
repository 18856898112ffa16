"""A bundled list may change, and what was stored under its old words stays playable."""

import json
from datetime import date, timedelta

import pytest
from samples import TWELVE

from hangmind import HangmindError
from hangmind.gameplay.deal import daily_word, deal
from hangmind.gameplay.levels import DAILY, EVIL
from hangmind.gameplay.options import GameOptions
from hangmind.gameplay.saves import from_save, to_save
from hangmind.web.serialization import load_list, pack, unpack
from hangmind.words import bundled
from tools.wordlists.editions import editions, table
from tools.wordlists.packages import BuildError

SOON, LATER = date.today() + timedelta(10), date.today() + timedelta(20)


def forget():
    for cached in bundled.catalogue, bundled._load, load_list:
        cached.cache_clear()


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Write the list `en-test` as the build tool would, and load it."""
    entry = vars(bundled.catalogue()["de"]) | {"name": "en-test", "language": "en"}
    (tmp_path / "en").mkdir()
    (tmp_path / "catalogue.json").write_text("[]")
    monkeypatch.setattr(bundled, "_DATA", tmp_path)

    def write(words, starting=None, weight="1"):
        weights = dict.fromkeys(words, weight)
        revised, files = editions(tmp_path, "en", "en-test", weights, starting)
        for file, text in (files | {"en/en-test.tsv": table(weights)}).items():
            (tmp_path / file).write_text(text)
        listed = entry | {"revised": revised, "has_clues": False}
        (tmp_path / "catalogue.json").write_text(json.dumps([listed]))
        forget()
        return bundled.load("en-test")

    yield write
    forget()


def test_every_edition_can_be_had_again(publish):
    publish(["cat", "dog"])
    publish(["cat", "emu"], SOON)
    publish(["emu", "fox"], SOON)
    newest = publish(["dog", "fox"], LATER)
    found = [bundled.in_edition(newest, edition).words for edition in (1, 2, 3)]
    assert found == [("cat", "dog"), ("emu", "fox"), ("dog", "fox")]
    with pytest.raises(HangmindError, match="no edition 4"):
        bundled.in_edition(newest, 4)


def test_an_earlier_edition_keeps_its_weights(publish):
    publish(["cat", "dog"], weight="2")
    publish(["cat", "emu"], SOON, weight="3")
    publish(["ant", "cat"], SOON, weight="4")
    newest = publish(["bee", "cat"], LATER, weight="5")
    found = [bundled.in_edition(newest, edition).weights for edition in (1, 2)]
    assert found == [{"cat": 2, "dog": 2}, {"ant": 4, "cat": 4}]


@pytest.mark.parametrize("day", [None, date.today()])
def test_words_change_only_from_a_day_to_come(publish, day):
    publish(["cat"])
    with pytest.raises(BuildError, match="--edition"):
        publish(["dog"], day)


def test_stored_games_go_on_with_their_own_words(publish):
    game = deal(GameOptions(EVIL), publish(TWELVE), played=["room"])
    game.guess("o")
    stored, saved = pack(game), to_save(game)
    publish(["boot", "moon", "tree"], SOON)
    for again in unpack(stored, 1), from_save(saved):
        assert list(again.position.candidates) == list(game.position.candidates)


def test_a_day_keeps_its_word_unless_that_is_dropped(publish):
    days = [SOON - timedelta(2), SOON - timedelta(1)]
    first = publish(["otter", "zebra"])
    kept, dropped = (daily_word(first, day) for day in days)
    newest = publish([kept, "camel", "heron", "llama"], SOON)
    games = [deal(GameOptions(DAILY, day=day), newest) for day in days]
    secrets = [unpack(pack(game), 1).setup.secret for game in games]
    assert secrets[0] == kept
    assert secrets[1] in newest.words
    assert not any(dropped in game.position.candidates for game in games)
