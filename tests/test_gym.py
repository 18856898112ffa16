"""The Gymnasium environment."""

from collections import defaultdict

import gymnasium
import numpy as np
import pytest
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from samples import TWELVE

from hangmind import HangmindError, Vocabulary
from hangmind.strategies.registry import EXECUTIONERS

NAME = "hangmind.gym:Hangman-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", [{}, {"executioner": "evil", "words": "ru", "length": 5}])
def test_gymnasiums_own_checker(rules):
    check_env(gymnasium.make(NAME, **rules).unwrapped)


def test_a_game_step_by_step():
    env = gymnasium.make(NAME, words=["a-b"], lives=3, render_mode="ansi")
    seen, info = env.reset()
    assert (seen["board"].tolist(), seen["lives"], "word" in info) == ([26, 27, 26], 3, False)
    steps = [env.step(action) for action in (0, 0, 25)]
    assert [(seen["lives"], *rest) for seen, *rest, _ in steps] == [
        (lives, 0, False, False) for lives in (3, 2, 1)
    ]
    assert env.render() == "a - _   lives: 1   missed: z"
    assert np.flatnonzero(~env.unwrapped.action_masks()).tolist() == [0, 25]
    seen, reward, over, _, info = env.step(1)
    assert (seen["board"].tolist(), reward, over, info["word"]) == ([0, 27, 1], 1, True, "a-b")
    with pytest.raises(ResetNeeded):
        env.step(2)


@pytest.mark.parametrize("executioner", EXECUTIONERS.built_in)
def test_every_executioner_plays_in_the_vector_form(executioner):
    envs = gymnasium.make_vec(NAME, 3, words=TWELVE, executioner=executioner, lives=2)
    envs.reset(seed=0)
    for _ in range(2):
        seen, rewards, over, _, info = envs.step(np.full(3, 25))
    assert seen in envs.observation_space
    assert (rewards.any(), over.all(), set(info["word"]) <= {*TWELVE}) == (False, True, True)


@pytest.mark.parametrize("word", ["abba", "Çà et là", "да"])
def test_the_fast_form_steps_as_the_loop_does(word):
    words = Vocabulary([word, "x" * 9], "fr", weights={"x" * 9: 0})
    fast, loop = (
        gymnasium.make_vec(NAME, 8, mode, words=words, lives=9) for mode in (None, "sync")
    )
    assert type(fast) is not type(loop)
    assert data_equivalence(fast.reset(seed=0), loop.reset(seed=0), exact=True)
    likely = [fast.letters.index(c) for c in words.alphabet.keys(word) + "yz" if c != " "]
    rewards = 0
    for actions in np.random.default_rng(0).choice(likely, (60, 8)):
        step = fast.step(actions)
        assert data_equivalence(step, loop.step(actions), exact=True)
        rewards += step[1].sum()
    assert rewards


def test_secrets_are_drawn_by_weight_and_by_seed():
    words = Vocabulary(["ab", "abc"], weights={"ab": 9, "abc": 1})
    envs = gymnasium.make_vec(NAME, 1000, words=words)
    first, again, other = (envs.reset(seed=seed)[0]["board"][:, 2] == 26 for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()
    assert 70 < first.sum() < 130


def test_only_the_masked_games_are_reset():
    envs = gymnasium.make_vec(NAME, 2, words=TWELVE)
    envs.reset()
    envs.step([25, 25])
    seen, _ = envs.reset(options={"reset_mask": np.array([True, False])})
    assert seen["lives"].tolist() == [6, 5]


def test_bad_actions_and_rules():
    env, envs = gymnasium.make(NAME, words=TWELVE), gymnasium.make_vec(NAME, 2, words=TWELVE)
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    env.reset()
    envs.reset()
    for each, action in (env, -1), (env, 26), (env, 0.5), (envs, [0, -1]), (envs, [0]):
        with pytest.raises(InvalidAction):
            each.step(action)
    with pytest.raises(HangmindError, match="Its lengths are: 4"):
        gymnasium.make(NAME, words=TWELVE, length=5)


def test_an_agent_learns_which_letters_hit_on_each_board():
    envs = gymnasium.make_vec(NAME, 64, words="en-animals")
    hits, tries = defaultdict(lambda: np.ones(26)), defaultdict(lambda: np.ones(26))
    seen, info = envs.reset(seed=0)
    over, wins = np.zeros(64, bool), []
    while len(wins) < 5000:
        boards = [board.tobytes() for board in seen["board"]]
        rates = np.array([hits[board] / tries[board] for board in boards])
        actions = np.where(info["action_mask"], rates, -1).argmax(axis=1)
        lives, playing = seen["lives"], np.flatnonzero(~over)
        seen, rewards, over, _, info = envs.step(actions)
        for game in playing:
            tries[boards[game]][actions[game]] += 1
            hits[boards[game]][actions[game]] += seen["lives"][game] == lives[game]
        wins += rewards[over].tolist()
    assert sum(wins[:100]) < 20
    assert sum(wins[-100:]) > 80
