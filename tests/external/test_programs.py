import json
import pickle
import shlex
import shutil
import sys
from copy import deepcopy
from pathlib import Path

import pytest
from processes import ends_soon
from samples import TWELVE

from hangmind import Game, HangmindError, evaluate, play
from hangmind.arena.entrants import find_entrants
from hangmind.strategies.external.limits import Limits
from hangmind.strategies.external.programs import load_executioner, load_player

PYTHON = f"{shlex.quote(Path(sys.executable).as_posix())} -S -X utf8"
KEEPER = f"{PYTHON} keeper.py"
PLAYER = """
import json, os, sys, time
for line in sys.stdin:
    request = json.loads(line)
    reply = dict(guess=request.get("untried", " ")[0])
    if request["type"] == "guess":
        {}
    print(json.dumps(reply), flush=True)
"""


def player(on_guess="pass"):
    """The command of a player that goes through the alphabet."""
    Path("mine.py").write_text(PLAYER.format(on_guess))
    return f"{PYTHON} mine.py"


def test_the_manuals_player_is_the_clever_one(lacking):
    if not shutil.which("node"):
        lacking("Node.js is not installed")
    assert evaluate(TWELVE, player="run:node bot.js", lives=2) == evaluate(TWELVE, lives=2)


def test_programs_meet_with_the_same_results_on_any_number_of_workers(hangmind):
    sides = "--player", f"run:{player()}", "--executioner", f"run:{KEEPER}"
    # The deals follow the keeper's name, and so Python's path. Half of the words can be won.
    flags = *sides, "--words", "w.txt", "--games", 40, "--lives", 16, "--json"
    one, two = (hangmind("tournament", *flags, "--jobs", jobs).json for jobs in (1, 2))
    assert one == two
    assert (one["forfeited"], 0 < one["results"][0]["wins"] < 40) == ([], True)


def test_what_a_player_is_sent():
    Path("spy.py").write_text(PLAYER.format("pass") + "    open('log', 'ab').write(line.encode())")
    play(["да", "ад"], player=load_player(f"{PYTHON} spy.py"), secret="да", lives=2)
    hello, start, _, second, *_ = map(json.loads, Path("log").read_bytes().splitlines())
    alphabet = hello.pop("alphabet")
    assert hello == {"type": "hello", "protocol": 1, "role": "player", "words": ["ад", "да"]}
    assert start == {"type": "start", "seed": start["seed"], "length": 2}
    board = {"pattern": "_а", "lives": 2, "misses": [], "untried": alphabet[1:]}
    assert second == {"type": "guess", **board}


def test_the_manuals_executioner_judges_words_and_survives_copies():
    keeper = load_executioner(KEEPER)
    secret = play(TWELVE, executioner=keeper, seed=1).secret
    game = Game(TWELVE, executioner=keeper, seed=1)
    assert not game.guess("zzzz").hit
    assert play(TWELVE, executioner=keeper, seed=2).secret != secret
    for each in deepcopy(game), pickle.loads(pickle.dumps(game)), game:
        assert (each.guess(secret).hit, each.position.secret) == (True, secret)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("guess in (c, secret)", "False", "promised to keep 'noon', but .* there is no 'n'"),
        ("guess in (c, secret)", "True", "'n' cannot turn '____' into 'noon'"),
        ('{"word": secret}', '{"word": "nook"}', "promised to keep 'noon', but named 'nook'"),
        ('"_" * len(secret)', '"___"', "opened with length 3, not 4"),
        ('"_" * len(secret)', "4", 'The reply to "start" needs a string "pattern"'),
    ],
)
def test_an_executioner_is_held_to_its_word(right, wrong, message):
    keeper = Path("keeper.py")
    keeper.write_text(keeper.read_text().replace(right, wrong))
    with pytest.raises(HangmindError, match=message):
        play(["noon"], executioner=load_executioner(KEEPER), length=4)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("1 / 0", "ended with status 1 before it replied. It said: ZeroDivisionError"),
        ("print('Thinking...')", "wrote 'Thinking...', which is no JSON object"),
        ("reply = 'e'", "no JSON object"),
        ("reply = {}", 'needs a string "guess", but was {}'),
        ("reply['guess'] = 'z'", "tried already"),
        ("while True: print(end='x' * 999)", "a line of over 65,536 bytes"),
        ("while True: pass", "did not finish within 0.2 s"),
        ("hoard = b'x' * 2**26; time.sleep(60)", "ran out of memory"),
    ],
)
def test_a_fault_is_named(fault, message):
    limits = Limits(0.2 if "finish" in message else 30, megabytes=50)
    with pytest.raises(HangmindError, match=message):
        play(TWELVE, player=load_player(player(fault), limits))


def test_a_fault_costs_one_game_and_the_clock_stops_a_program_that_waits():
    faults = "{2: lambda: time.sleep(99), 3: sys.exit}.get(len(request['pattern']), int)()"
    command = player(f"open('pids', 'a').write(f'{{os.getpid()}} '); {faults}")
    result = evaluate(["ab", "cab", "abba"], player=f"run:{command}", time_limit=0.7)
    assert (result.wins, list(result.forfeits)) == (1, ["ab", "cab"])
    assert "did not finish" in result.forfeits["ab"]
    assert all(ends_soon(int(pid)) for pid in set(Path("pids").read_text().split()))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "needs a command"),
        ("'node", "No closing quotation"),
        ("no-such-program", "Cannot find a program called 'no-such-program'"),
        (f"{PYTHON} gone.py", "cannot play: The program ended with status 2"),
    ],
    ids=range(4),
)
def test_a_command_that_cannot_play_is_refused(command, message):
    with pytest.raises(HangmindError, match=message):
        evaluate(TWELVE, player=f"run:{command}")


def test_an_edited_program_is_another_entrant():
    [entrant] = find_entrants("player", [f"run:{player()}"], print)
    before = entrant.digest()
    player("print(end='')")
    assert entrant.digest() != before
