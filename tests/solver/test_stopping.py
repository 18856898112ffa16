"""Every search stops: by its budget, by a cancel, by Ctrl-C, and when the process ends."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from threading import Event

import pytest
from samples import TWELVE
from solver import twin

from hangmind.game.position import Position
from hangmind.game.vocabulary import Vocabulary
from hangmind.solver import (
    Budget,
    Cancelled,
    CancelScope,
    appraise,
    is_forced_win,
    loading,
    play,
    proofs,
    safest_letter,
    warm_up,
    worst_case,
)
from hangmind.solver.plain import PlainSearcher
from hangmind.solver.search import INFINITE, SUMMING
from hangmind.strategies.perfect import PerfectExecutioner

HARD = twin.random_words(0, 1200, "abcdefghijklmnopqrstuvwxyz")
posix = pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")

# Says "searching" from inside the kernel's first call back to Python.
ANNOUNCE_SEARCH = """
import sys
from hangmind.solver import compiled
run_kernel = compiled.run_kernel
def announcing(search, should_stop):
    def poll():
        compiled.run_kernel = run_kernel
        print("searching", file=sys.stderr, flush=True)
        return should_stop()
    run_kernel(search, poll)
compiled.run_kernel = announcing
"""
MAIN = "from hangmind.cli import main; main()"


@pytest.fixture(autouse=True)
def hard_list(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hard.txt").write_text("\n".join(HARD))
    Path("easy.txt").write_text("\n".join(TWELVE))
    warm_up()


def python(script, *args, typed=""):
    command = [sys.executable, "-c", script, *args]
    return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=120)


def interrupted(script, args, cue, typed=""):
    """The status and the last words of a command that gets Ctrl-C once it has said `cue`."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    hearing = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    command = [sys.executable, "-c", hearing + script, *args.split()]
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            process.stdin.write(typed)
            process.stdin.flush()
            assert any(cue in line for line in process.stderr)
            process.send_signal(signal.SIGINT)
            return process.wait(60), process.stderr.read().replace("searching", "").strip()
        finally:
            process.kill()


@posix
@pytest.mark.parametrize(
    ("args", "status"),
    [
        ("solve ___ --player perfect --words hard.txt", 130),
        ("play --executioner perfect --lives fair --words hard.txt", 130),
        ("analyze --goal average --words hard.txt", 0),
    ],
)
def test_ctrl_c_during_a_search_is_no_crash(args, status):
    assert interrupted(ANNOUNCE_SEARCH + MAIN, args, "searching", "e\n") == (status, "")


@posix
@pytest.mark.parametrize("command", ["solve ___ --player perfect", "analyze"])
def test_ctrl_c_during_the_compile_is_no_crash(command):
    uncached = "from hangmind.solver import loading; loading._read_code = lambda _: None\n"
    assert interrupted(uncached + MAIN, f"{command} --words hard.txt", "Compiling") == (130, "")


def test_the_process_outlives_a_daemon_threads_search():
    script = """
import atexit, threading
ended, searching = [], threading.Event()
atexit.register(lambda: print("busy" if loading._busy_threads else "idle"))
from hangmind.game.candidates import Candidates
from hangmind.solver import Budget, loading
from hangmind.solver.proofs import Total
class Endless(Budget):
    exhausted = property(lambda _: bool(searching.set()))
proof = Total(Candidates.of("___", open("hard.txt").read().split()), None)
threading.Thread(target=proof.search, args=[Endless()], daemon=True).start()
searching.wait()
"""
    done = python(script)
    assert (done.returncode, done.stdout, done.stderr) == (0, "idle\n", "")


@pytest.mark.parametrize("make_searcher", [proofs.shared_searcher, PlainSearcher])
def test_another_thread_can_cancel_a_search(make_searcher):
    scope, searching = CancelScope(), Event()

    class Endless(Budget):
        exhausted = property(lambda _: bool(searching.set()))

    def search():
        with scope:
            make_searcher(twin.candidates(HARD)).ask(SUMMING, INFINITE - 1, Endless())

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(search)
        searching.wait(60)
        scope.cancel()
        assert isinstance(running.exception(60), Cancelled)


def test_a_cancelled_scope_stops_only_what_is_inside_it():
    words, scope = twin.candidates(TWELVE), CancelScope()
    scope.cancel()
    with pytest.raises(Cancelled), scope, CancelScope():
        worst_case(words)
    assert worst_case(words) == (2, 2)


def test_without_a_time_limit_answers_are_bounded_and_repeatable(monkeypatch):
    monkeypatch.setattr(play, "DEFAULT_WORK", 20_000)

    def answers():
        vocabulary = Vocabulary(HARD)
        position = Position.start(vocabulary, "___", 18)
        executioner, words = PerfectExecutioner(vocabulary, Random(0)), position.candidates
        bounds = worst_case(words)
        assert not bounds.proven
        assert is_forced_win(words, bounds.lower + 4, Budget()) is None
        return (
            bounds,
            executioner.answer(position, "e"),
            safest_letter(words, 18),
            appraise(words, 6, None),
        )

    assert answers() == answers()


def test_out_of_work_the_executioner_does_not_take_a_small_family_for_being_proven(monkeypatch):
    monkeypatch.setattr(play, "DEFAULT_WORK", 2_000)
    rhymes = twin.candidates({letter + "at" for letter in "bcfhmprsvw"})
    assert play.hardest([(twin.candidates(HARD), 0), (rhymes, 1)]) == (0, False)


def test_a_forced_win_needs_one_life_more_than_the_worst_case():
    words = twin.candidates(TWELVE)
    assert [is_forced_win(words, lives, Budget()) for lives in (0, 2, 3)] == [False, False, True]
    assert is_forced_win(words, 3, Budget(0)) is None


@pytest.mark.parametrize("text", ["", "[]", '{"code": "90", "checksum": "0"}'])
def test_damaged_machine_code_is_not_loaded(text):
    Path("kernel.json").write_text(text)
    assert loading._read_code(Path("kernel.json")) is None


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
lives = fair_lives(easy.candidates("____"))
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
