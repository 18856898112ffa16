"""Before the kernel is compiled, and where it cannot run at all."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from select import select

import pytest
from samples import TWELVE
from solver import twin
from solver.processes import MAIN, interrupted, posix, python
from solver.twin import HARD

from hangmind.solver import compiling, play, searchers, warm_up
from hangmind.solver.cache import CacheEntry

ALPHABET = "\n".join("etaoinsrhldcumfpgwybvkxjqz")


def compiling_with(body):
    """The start of a script in which the kernel is not stored, and `body` makes its code."""
    child = f"""
import sys, time, types
def machine_code():
    {body}
sys.modules["hangmind.solver.kernel.entry"] = types.SimpleNamespace(machine_code=machine_code)
"""
    return f"""
from hangmind.solver import compiling
compiling._read_code = lambda path: None
compiling._CHILD = {child!r} + compiling._CHILD
"""


ENDLESS_COMPILE = compiling_with("time.sleep(600)")
FAILING_COMPILE = compiling_with("1 / 0")
WAIT = """
import time
from hangmind.solver import loading
while loading.is_compiling():
    time.sleep(0.01)
"""
PERFECT_ON_EASY = "play --level perfect --words easy.txt".split()


@pytest.fixture(autouse=True)
def lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hard.txt").write_text("\n".join(HARD))
    Path("easy.txt").write_text("\n".join(TWELVE))


@pytest.mark.parametrize("flags", ["--level perfect --length 4", "--level evil --length 5"])
def test_a_game_does_not_wait_for_the_compile_and_is_the_same(flags):
    warm_up()
    args = "play", *flags.split(), "--seed", "1"
    first, later = (python(start + MAIN, *args, typed=ALPHABET) for start in (ENDLESS_COMPILE, ""))
    assert "The word was" in first.stdout
    assert (first.returncode, first.stdout, first.stderr) == (0, later.stdout, "")


def test_what_the_stand_in_has_not_proven_is_not_called_proven():
    little_work = "from hangmind.solver import play; play.DEFAULT_WORK = 5_000\n"
    args = "play --level perfect --words hard.txt --seed 1".split()
    done = python(ENDLESS_COMPILE + little_work + MAIN, *args, typed=ALPHABET)
    assert done.returncode == 0
    assert "too hard to prove" in done.stdout


def test_lives_that_are_not_proven_fair_make_no_perfect_game():
    warm_up()
    args = "play --level perfect --words en-all --length 5 --seed 1".split()
    first, later = (python(start + MAIN, *args).stdout for start in (ENDLESS_COMPILE, ""))
    assert "14 lives left" in later
    assert "only by flawless play" in later
    assert "Evil (too hard to prove in time)" in first
    assert "flawless" not in first


def test_the_server_does_not_wait_for_the_compile():
    script = """
import json, os, threading, urllib.request
from hangmind.web.server import app
def ask(server):
    body = json.dumps({"pattern": "_a__", "player": "perfect", "list": "en-medium"}).encode()
    address = f"http://127.0.0.1:{server._socket.getsockname()[1]}/api/v1/solve"
    request = urllib.request.Request(address, body, {"Content-Type": "application/json"})
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    print(json.load(opener.open(request))["searched"], flush=True)
    os._exit(0)
run = app.Server.run
app.Server.run = lambda self: (threading.Thread(target=ask, args=[self]).start(), run(self))
"""
    done = python(ENDLESS_COMPILE + script + MAIN, "serve", "--port", "0")
    assert done.stdout.endswith("True\n")


def test_what_the_stand_in_left_unproven_is_searched_again(monkeypatch):
    words = twin.candidates(twin.random_words(3, 160, "abcdefghijklmn"))
    monkeypatch.setattr(play, "DEFAULT_WORK", 5_000)
    with monkeypatch.context() as compile_goes_on:
        compile_goes_on.setattr(play, "is_compiling", lambda: True)
        compile_goes_on.setattr(searchers, "has_kernel", lambda: False)
        assert not play.worst_case(words).proven
    assert play.worst_case(words).proven


def test_a_failed_compile_stops_an_analysis_but_no_game():
    game = python(FAILING_COMPILE + WAIT + MAIN, *PERFECT_ON_EASY, typed=ALPHABET)
    assert (game.returncode, game.stderr) == (0, "")
    analysis = python(FAILING_COMPILE + MAIN, "analyze", "--words", "easy.txt")
    assert analysis.returncode == 70
    assert "ZeroDivisionError" in analysis.stderr


@posix
@pytest.mark.parametrize(
    "command", ["solve ___ --player perfect", "analyze", "play --player perfect"]
)
def test_a_wait_for_the_compile_is_announced_and_ctrl_c_ends_it(command):
    script, args = ENDLESS_COMPILE + MAIN, f"{command} --words hard.txt"
    assert interrupted(script, args, "only once, and takes about") == (130, "")


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_the_compiler_ends_with_its_parent(name):
    os.mkfifo("alive")
    script = compiling_with("held = open('alive', 'w'); time.sleep(600)") + MAIN
    hearing = "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)\n"
    command = [sys.executable, "-c", hearing + script, "analyze", "--words", "easy.txt"]
    with subprocess.Popen(command) as parent, Path("alive").open() as end:
        parent.send_signal(getattr(signal, name))
        assert select([end], [], [], 120)[0]
        assert end.read() == ""


FORBID_EXECUTABLE_MEMORY = "import ctypes; assert not ctypes.CDLL(None).prctl(65, 1, 0, 0, 0)\n"


def test_where_executable_memory_is_forbidden_the_plain_search_is_used():
    if python(FORBID_EXECUTABLE_MEMORY).returncode:
        pytest.skip("only Linux 6.3 and later lets a process forbid it")
    warm_up()
    done = python(FORBID_EXECUTABLE_MEMORY + MAIN, "analyze", "--words", "easy.txt", "--json")
    assert (done.returncode, json.loads(done.stdout)["results"][0]["upper"]) == (0, 2)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"code": "90", "checksum": "0"}',
        '{"version": 1, "content": "90", "checksum": "0"}',
    ],
)
def test_damaged_machine_code_is_not_loaded(text):
    Path("kernel.json").write_text(text)
    assert compiling._read_code(Path("kernel.json")) is None


def test_stored_machine_code_is_read_back_whole():
    CacheEntry(Path("kernel.json")).write("90c3")
    assert compiling._read_code(Path("kernel.json")) == b"\x90\xc3"


WITHOUT_NUMBA = "import sys; sys.modules.update(numba=None, llvmlite=None, numpy=None)\n"


def test_games_need_no_numba_numpy_or_threads():
    script = """
import threading
threading.Thread.start = None
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies.match import Match
from hangmind.solver import *
from hangmind.strategies.perfect import PerfectExecutioner, PerfectPlayer
easy, hard = (Vocabulary(open(name).read().split()) for name in ("easy.txt", "hard.txt"))
lives = fair_lives(easy.candidates("____")).upper
match = Match.open(easy, PerfectExecutioner, lives=lives, seed=0)
print(lives, match.play_out(match.new_player(PerfectPlayer)).outcome.name)
print(appraise(easy.candidates("____"), 3)["o"].safe)
print(worst_case(hard.candidates("___"), 0.1).proven)
from hangmind.gameplay.levels import list_name
from hangmind.gameplay.levels import LEVELS
print(list_name(LEVELS["perfect"]), list_name(LEVELS["perfect"], "de"))
"""
    done = python(WITHOUT_NUMBA + script)
    assert (done.stdout.split(), done.stderr) == ("3 WON True False en-medium de".split(), "")


def test_without_numba_small_analyses_work_and_large_ones_say_why_not():
    small = python(WITHOUT_NUMBA + MAIN, "analyze", "--words", "easy.txt", "--json")
    (row,) = json.loads(small.stdout)["results"]
    assert (row["lower"], row["upper"], row["letter"]) == (2, 2, "o")
    large = python(WITHOUT_NUMBA + MAIN, "analyze", "--words", "hard.txt")
    assert large.returncode == 2
    assert "pip install numba" in large.stderr
