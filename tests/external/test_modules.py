"""Modules in the course's style, playing as strategies."""

import random
import sys

import pytest
from classwork import edited, hand_in
from samples import TWELVE

from hangmind.game.errors import Contradiction, StrategyError
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies.clever import CleverExecutioner, CleverPlayer
from hangmind.strategies.external.modules import load_executioner, load_player
from hangmind.strategies.match import Match, generator
from hangmind.strategies.simple import SimpleExecutioner

WORDS = Vocabulary(TWELVE)


@pytest.fixture
def module(tmp_path):
    def load(name, *edit, folder=tmp_path):
        loader = load_player if name.endswith("Player") else load_executioner
        return loader(hand_in(folder, name, edited(name, *edit)))

    return load


def play(executioner, player, words=WORDS, seed=1):
    match = Match.open(words, executioner, lives=26, seed=seed)
    return match.play_out(match.new_player(player, seed))


def guesses(position):
    return "".join(turn.guess for turn in position.turns)


def test_two_modules_play_the_worked_example(module):
    end = play(module("CleverExecutioner"), module("CleverPlayer"))
    assert (guesses(end), end.secret) == ("ohmn", "noon")


def test_a_modules_draws_follow_from_the_seed_alone(module):
    player, state = module("SimplePlayer"), random.getstate()
    one, other = (
        guesses(play(e, player)) for e in (CleverExecutioner, module("CleverExecutioner"))
    )
    assert one[:8] == other[:8] != guesses(play(CleverExecutioner, player, seed=2))[:8]
    assert random.getstate() == state


def test_each_game_has_fresh_globals_lists_and_neighbours(module, tmp_path, capsys):
    counting = "    import Tools; Tools.games += 1; print(Tools.games, len(wordList))\n"
    start = ("    random.shuffle", f"{counting}    wordList.clear()\n    random.shuffle")
    for student, games in (("ada", 0), ("bo", 50), ("ada", 0)):
        hand_in(tmp_path / student, "Tools", f"games = {games}")
        play(CleverExecutioner, module("SimplePlayer", *start, folder=tmp_path / student))
    assert capsys.readouterr() == ("", "1 12\n51 12\n1 12\n")
    assert "Tools" not in sys.modules
    assert not list(tmp_path.rglob("__pycache__"))


def test_neighbours_may_be_packages(module, tmp_path):
    hand_in(tmp_path / "parts", "one", "from . import two")
    hand_in(tmp_path / "parts", "two", "LETTERS = 'nmho'")
    letters = "import parts.one; letters[:] = parts.one.two.LETTERS; return #"
    assert (
        guesses(play(CleverExecutioner, module("SimplePlayer", "letters[:] =", letters))) == "ohmn"
    )


def test_a_contradiction_names_the_answer(module):
    turncoat = module(
        "SimpleExecutioner",
        "    return word\n",
        "    return next(W)\nW = iter(['noon', 'noon', 'pick'])\n",
    )
    match = Match.open(WORDS, turncoat)
    match.guess("o")
    with pytest.raises(
        Contradiction, match="'pick', but the answer to guess 1 was that 'o' stands"
    ):
        match.guess("x")


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ("1 / 0", "SimplePlayer.py, line 9: ZeroDivisionError"),
        ("exit()", "SimplePlayer.py, line 9: it called exit"),
        ("None", "getGuess returned None"),
        ("'z'", "'z' has been tried already"),
        (")", "SimplePlayer.py, line 9: SyntaxError"),
    ],
)
def test_a_failure_names_the_file(module, new, message):
    with pytest.raises(StrategyError, match=message):
        play(CleverExecutioner, module("SimplePlayer", "letters.pop()", new))


def test_an_executioner_catches_up_and_goes_back(module):
    executioner = module("CleverExecutioner")
    end = play(executioner, CleverPlayer)
    resumed = executioner(WORDS, generator(1, "executioner"))
    resumed.open(None)
    for number in (2, 0, 3, 1):
        turn = end.turns[number]
        assert resumed.answer(end.rewound(number), turn.guess) == turn.places


def test_a_player_joins_a_game_that_it_did_not_begin(module):
    match = Match.open(WORDS, CleverExecutioner)
    player, twin = match.new_player(module("CleverPlayer")), match.new_player(CleverPlayer)
    for letter in "toc":
        position = match.guess(letter)
        assert player.guess(position) == player.guess(position) == twin.guess(position)


@pytest.mark.parametrize("seed", range(8))
def test_a_whole_word_is_judged_by_the_current_secret_and_blames_nobody(module, seed):
    match = Match.open(Vocabulary(["noon", "room"]), module("CleverExecutioner"), seed=seed)
    for guess in ("noon", *"xyorm"):
        if not match.position.is_over:
            match.guess(guess)
    assert match.position.secret == ("room" if match.position.misses else "noon")


def test_phrases_and_accents_reach_a_module_as_keys(module):
    words = Vocabulary(["Crème-brûlée", "crème brûlée", "arc-en-ciel"], "fr")
    for executioner in (SimpleExecutioner, module("CleverExecutioner")):
        end = play(executioner, module("CleverPlayer"), words)
        assert (end.outcome, end.secret in words.words) == ("won", True)
