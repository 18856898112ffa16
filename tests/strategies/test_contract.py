"""What every built-in strategy must do. A new one is tested here as soon as it is registered."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import TWELVE

from hangmind import Game, HangmindError, Vocabulary, play
from hangmind.strategies.registry import EXECUTIONERS, PLAYERS
from hangmind.strategies.unlisted import ListPlayer

entries = st.from_regex(r"[abcé]{1,3}([ -][abñ]{1,2})?", fullmatch=True)
lists = st.lists(entries, min_size=1, max_size=20, unique=True).map(Vocabulary)
players = pytest.mark.parametrize("player", PLAYERS.built_in)
executioners = pytest.mark.parametrize("executioner", EXECUTIONERS.built_in)


@executioners
@given(lists, st.integers(0, 99), st.integers(1, 8), st.data())
def test_no_executioner_contradicts_itself(executioner, vocabulary, seed, lives, data):
    game = Game(vocabulary, executioner=executioner, lives=lives, seed=seed)
    while not (position := game.position).is_over:
        words = [word for word in position.candidates if word[1:]]
        game.guess(data.draw(st.sampled_from([*position.untried[:5], *words])))
    assert position.secret in vocabulary.words
    secret = vocabulary.alphabet.keys(position.secret)
    assert all(turn.allows(secret) for turn in position.turns)


@players
@settings(max_examples=20)
@given(lists, entries)
def test_every_player_finds_any_secret_in_the_end(player, vocabulary, secret):
    assert play(vocabulary, player=player, secret=secret, lives=30, seed=1).outcome == "won"


@players
@executioners
def test_the_same_seed_gives_the_same_game(player, executioner):
    one, other = (play(TWELVE, player=player, executioner=executioner, seed=7) for _ in range(2))
    assert (one.turns, one.secret) == (other.turns, other.secret)


@players
def test_a_player_that_relies_on_the_list_says_so(player):
    assert PLAYERS.traits(player).relies_on_list == issubclass(PLAYERS.find(player), ListPlayer)


def test_an_exported_strategy_relies_on_the_list_and_a_program_is_not_known_to():
    assert PLAYERS.traits("tree.json").relies_on_list
    assert not PLAYERS.traits("run:node bot.js tree.json").relies_on_list


def test_weights_steer_the_simple_executioner():
    vocabulary = Vocabulary(["cat", "dog"], weights={"cat": 9, "dog": 1})
    secrets = [play(vocabulary, executioner="simple", seed=seed).secret for seed in range(200)]
    assert 160 < secrets.count("cat") < 200


def test_words_that_all_weigh_nothing_are_drawn_alike():
    vocabulary = Vocabulary(["cat", "dog"], weights={"cat": 0, "dog": 0})
    assert len({play(vocabulary, executioner="simple", seed=seed).secret for seed in range(9)}) == 2


@pytest.mark.parametrize("secret", ["", "123", "a_b", "a\x1b[2Jb", "a" * 201])
def test_a_secret_must_be_playable(secret):
    with pytest.raises(HangmindError, match="secret"):
        Game(TWELVE, secret=secret)
