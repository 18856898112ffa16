"""Games, positions and word lists can be pickled and copied, for workers and for tree search."""

import pickle
import subprocess
import sys
from copy import copy, deepcopy
from dataclasses import replace

import pytest
from samples import TWELVE

from hangmind import Executioner, Game, HangmindError, load_words, play
from hangmind.words import bundled


def pickled(value):
    return pickle.loads(pickle.dumps(value))


def finish(game):
    while not game.position.is_over:
        game.guess(game.position.untried[0])
    return game.position.turns, game.position.secret


class Moody(Executioner):
    def answer(self, position, letter):
        return self.rng.choice(sorted(position.candidates.split(letter)))


@pytest.mark.parametrize("duplicate", [pickled, deepcopy, copy])
@pytest.mark.parametrize(
    ("words", "rules"),
    [
        (TWELVE, {}),
        (TWELVE, {"secret": "ёлка и мы"}),
        ("en-animals", {"executioner": "simple"}),
        ("fr", {"executioner": Moody}),
        ("en-animals", {"secret": "ёж"}),
    ],
)
def test_a_copy_goes_on_as_the_game_would_and_leaves_it_alone(duplicate, words, rules):
    game = Game(words, lives=9, **rules)
    game.guess("o")
    twin = duplicate(game)
    assert list(twin.position.candidates) == list(game.position.candidates)
    ending = finish(twin)
    assert len(game.position.turns) == 1
    assert finish(game) == ending


def test_a_deep_copy_shares_what_cannot_change():
    position = Game(TWELVE).position
    for value in position, position.vocabulary, position.candidates:
        assert deepcopy(value) is value


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_list_keeps_its_spellings_weights_clues_and_letters(protocol):
    words = load_words("en-animals", language="fr").with_letters("я")
    twin = pickle.loads(pickle.dumps(words, protocol))
    assert (twin.words, twin.lengths, twin.alphabet) == (words.words, words.lengths, words.alphabet)
    assert (twin.weights, twin.clues) == (dict(words.weights), dict(words.clues))
    assert pickled(load_words(["côté"], language="fr")).spell("cote") == "côté"


def test_a_position_uses_the_index_of_its_own_list_again():
    end = pickled(play(TWELVE))
    assert end.candidates == end.vocabulary.candidates("____").only("noon")
    assert list(pickled(end.candidates)) == ["noon"]


def test_a_bundled_list_travels_by_name():
    game = Game("en", length=4)
    game.guess("e")
    assert pickled(game.position) == game.position
    packed = pickle.dumps(game)
    assert len(packed) < 10_000
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).guess('a'))"
    elsewhere = subprocess.run([sys.executable, "-c", code], input=packed, capture_output=True)
    assert elsewhere.stdout.decode().strip() == str(game.guess("a"))


def test_a_pickle_of_another_edition_is_refused(monkeypatch):
    words = load_words("en-animals")
    packed = pickle.dumps(words)
    revised = replace(bundled.catalogue()["en-animals"], revised=("2030-01-01",) * words.edition)
    monkeypatch.setattr(bundled, "catalogue", lambda: {"en-animals": revised})
    with pytest.raises(HangmindError, match="another edition of en-animals"):
        pickle.loads(packed)
