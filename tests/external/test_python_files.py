import pickle
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest
from samples import TWELVE

from hangmind import Game, HangmindError, play
from hangmind.strategies.external.python import load_executioner, load_player

SUBCLASS = """
from hangmind import Player as Base
from hangmind.strategies.simple import SimplePlayer

class Chatty(Base):
    def guess(self, position):
        print("thinking")
        return self.pick(position.untried)

class First(Chatty):
    pick = staticmethod(min)
"""
REMEMBERING = """
letters = iter("abcdefghijklmnopqrstuvwxyz")

def guess(word):
    return next(letters).upper()
"""
TOLD = "guess = lambda word, guessed: chr(ord('a') + len(guessed))"
STINGY = """
import hangmind

class Stingy(hangmind.Executioner):
    answers = 0

    def answer(self, position, letter):
        self.answers += 1
        assert self.answers == len(position.turns) + 1
        return min(position.candidates.split(letter), key=len)
"""


def written(source, name="mine.py"):
    Path(name).write_text(source)
    return Path(name)


@pytest.mark.parametrize("source", [SUBCLASS, REMEMBERING, TOLD], ids=["class", "one", "two"])
def test_each_form_plays_every_game(hangmind, source):
    flags = "--words", written("cab\nbad\nzoo", "w.txt"), "--lives", 3, "--jobs", 1, "--json"
    summary = hangmind("evaluate", "--player", written(source), *flags).json
    assert (summary["wins"], summary["misses"], summary["forfeits"]) == (2, 4, 0)


def test_course_functions_may_come_from_a_star_import():
    player = load_player(written("from hangmind.course.CleverPlayer import *", "a.py"))
    keeper = load_executioner(written("from hangmind.course.SimpleExecutioner import *", "b.py"))
    assert play(["noon"], player=player, executioner=keeper).outcome == "won"


def test_the_manuals_function():
    end = play(TWELVE, player=load_player(Path("bot.py")), secret="trio")
    assert "".join(turn.guess for turn in end.turns) == "aeisrnto"


def test_the_board_is_spaced_as_in_the_challenge_and_printing_stays_off_stdout(capsys):
    source = "def guess(word, guessed):\n    print(repr(word))\n    return 'peal'[len(guessed)]"
    play(TWELVE, player=load_player(written(source)), secret="apple")
    out, err = capsys.readouterr()
    assert (out, err.splitlines()[2]) == ("", "'_ p p _ e '")


def test_a_function_can_join_late_and_have_a_turn_undone():
    game = Game(TWELVE, secret="noon")
    opening = game.position
    game.guess("a")
    game.guess("b")
    player = load_player(written(REMEMBERING))(opening.vocabulary, Random(0))
    assert (player.guess(game.position), player.guess(opening)) == ("c", "a")


def test_its_own_repeat_is_not_excused():
    with pytest.raises(HangmindError, match="tried already"):
        play(TWELVE, player=load_player(written("def guess(word): return 'z'")))


def test_a_file_that_is_run_once_draws_afresh_for_each_game():
    source = "from random import sample\nguess = lambda word, _: sample(words, 1)[0]\nwords = "
    player = load_player(written(source + repr(TWELVE)))
    firsts = [play(TWELVE, player=player, lives=1, seed=n).misses for n in (1, 2, 3, 1, 2, 3)]
    assert firsts[:3] == firsts[3:]
    assert len(set(firsts)) > 1


def test_an_executioner_class_plays_in_a_tournament(hangmind):
    flags = "--player", "clever", "--words", "w.txt", "--games", 2, "--jobs", 1, "--json"
    [row] = hangmind("tournament", "--executioner", written(STINGY), *flags).json["results"]
    assert (row["wins"], row["executioner_forfeits"]) == (2, 0)


def test_a_game_against_a_class_in_a_file_can_be_copied():
    game = Game(TWELVE, executioner=load_executioner(written(STINGY)))
    game.guess("o")
    games = deepcopy(game), pickle.loads(pickle.dumps(game)), game
    assert [each.guess("p").pattern for each in games] == ["____"] * 3


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "needs a subclass of hangmind.Player, a function guess"),
        ("def guess(self, word): pass", "There is no player in mine.py"),
        ("guess = 3", "There is no player in mine.py"),
        (STINGY, "There is no player in mine.py"),
        ("def guess(word)\n", "line 1: SyntaxError"),
        ("import no_such_thing", "line 1: ModuleNotFoundError"),
        ("import hangmind\nclass A(hangmind.Player): pass", "abstract"),
        (SUBCLASS + "class Last(Chatty): pass", "defines First and Last"),
    ],
    ids=range(8),
)
def test_a_file_that_fits_no_form_is_explained(source, message):
    with pytest.raises(HangmindError, match=message):
        play(TWELVE, player=load_player(written(source)))


@pytest.mark.parametrize(
    ("command", "flag", "source", "message"),
    [
        ("evaluate", "--player", "x = 1", "There is no player"),
        ("evaluate", "--player", "def getGuess(guesses): pass", "does not define startStrategy"),
        ("tournament", "--executioner", TOLD, "subclass of hangmind.Executioner"),
    ],
)
def test_it_is_refused_before_any_game(hangmind, command, flag, source, message):
    result = hangmind(command, flag, written(source), "--words", "w.txt")
    assert (result.code, result.out) == (2, "")
    assert message in " ".join(result.err.split())
