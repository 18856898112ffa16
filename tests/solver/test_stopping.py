"""Every search stops: by its budget, by a cancel, by Ctrl-C, and when the process ends."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from threading import Event

import pytest
from samples import TWELVE
from solver import twin
from solver.processes import MAIN, interrupted, posix, python
from solver.twin import HARD

from hangmind.game.position import Position
from hangmind.game.vocabulary import Vocabulary
from hangmind.solver import (
    Budget,
    Cancelled,
    CancelScope,
    appraise,
    is_forced_win,
    play,
    proofs,
    safest_letter,
    warm_up,
    worst_case,
)
from hangmind.solver.plain import PlainSearcher
from hangmind.solver.search import INFINITE, SUMMING
from hangmind.strategies.perfect import PerfectExecutioner
from hangmind.words import bundled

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


@pytest.fixture(autouse=True)
def hard_list(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hard.txt").write_text("\n".join(HARD))
    warm_up()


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


def test_without_a_time_limit_no_letter_is_given_up_while_work_is_left():
    words = bundled.load("en").candidates("________")
    assert all(each.wins.proven for each in appraise(words, 3, None).values())


def test_out_of_work_the_executioner_does_not_take_a_small_family_for_being_proven(monkeypatch):
    monkeypatch.setattr(play, "DEFAULT_WORK", 2_000)
    rhymes = twin.candidates({letter + "at" for letter in "bcdefghjklmnp"})
    assert play.hardest([(twin.candidates(HARD), 0), (rhymes, 1)]) == (0, False)


def test_a_forced_win_needs_one_life_more_than_the_worst_case():
    words = twin.candidates(TWELVE)
    assert [is_forced_win(words, lives, Budget()) for lives in (0, 2, 3)] == [False, False, True]
    assert is_forced_win(words, 3, Budget(0)) is None
