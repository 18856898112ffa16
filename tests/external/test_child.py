import os
import runpy
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from processes import ends_soon, is_alive

from hangmind.game.errors import IllegalGuess
from hangmind.strategies.external.child import Child, Failure, FailureKind, ResourceLimits
from hangmind.strategies.external.serve import _peak_memory

LIMITS = ResourceLimits(seconds=30, megabytes=200, output=50_000)


@pytest.fixture
def child():
    with Child(LIMITS) as child:
        yield child


@pytest.fixture
def script(tmp_path):
    def write(line):
        path = tmp_path / "élève.py"
        path.write_text(f"import os, sys, time\n{line}\n", encoding="utf-8")
        return str(path)

    return write


def test_one_process_serves_call_after_call(child):
    assert child.call(sorted, {3, 1, 2}) == [1, 2, 3]
    assert child.call(os.getpid) == child.call(os.getpid) != os.getpid()


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("while True: pass", FailureKind.TIME),
        ("time.sleep(600)", FailureKind.TIME),
        ("sum(range(10**15))", FailureKind.TIME),
        (
            "from hangmind.strategies.external.limits import checkpoint; checkpoint(); sum(range(10**15))",  # noqa: E501
            FailureKind.TIME,
        ),
        ("1 / 0", FailureKind.CRASH),
        ("import json; json.loads('{')", FailureKind.CRASH),
        ("(f := lambda: f())()", FailureKind.CRASH),
        ("import faulthandler; faulthandler._sigsegv()", FailureKind.CRASH),
        ("exit()", FailureKind.EXIT),
        ("os._exit(0)", FailureKind.EXIT),
        ("input('Well? ')", FailureKind.INPUT),
        ("sys.stdin.readline()", FailureKind.INPUT),
        ("hoard = [b'x' * 10**7 for _ in range(60)]; time.sleep(60)", FailureKind.MEMORY),
        ("while True: print('x' * 99)", FailureKind.OUTPUT),
        ("def broken(:", FailureKind.SYNTAX),
    ],
)
def test_every_bad_end_names_its_line_and_the_next_call_works(child, script, line, kind):
    path = script(line)
    child.call(exec, "import pkgutil")  # `runpy` needs it, and it must not use up the time
    with pytest.raises(Failure) as caught:
        child.call(runpy.run_path, path, seconds=0.2 if kind is FailureKind.TIME else None)
    assert (caught.value.kind, caught.value.file, caught.value.line) == (kind, path, 2)
    assert str(caught.value).startswith("élève.py, line 2: ")
    assert not child.is_running
    assert child.call(abs, -1) == 1


def test_what_is_printed_goes_nowhere(child, capfd):
    child.call(exec, "import os, sys; print(1); os.write(1, b'2'); print(3, file=sys.__stderr__)")
    assert child.call(abs, -1) == 1
    assert capfd.readouterr() == ("", "")


def test_our_own_errors_come_back_as_they_are(child):
    with pytest.raises(IllegalGuess, match="again"):
        child.call(exec, "raise error('again')", {"error": IllegalGuess})
    assert child.is_running


def test_a_checkpoint_renews_the_limits_and_leaves_a_note(child):
    code = """from hangmind.strategies.external.limits import checkpoint
for turn in range(5): checkpoint(turn); print('x' * 30_000)
exit()"""
    with pytest.raises(Failure) as caught:
        child.call(exec, code, {})
    assert (caught.value.kind, caught.value.note) == (FailureKind.EXIT, 4)


def test_children_hash_alike_and_load_nothing_heavy(child):
    with Child() as other:
        assert child.call(hash, "noon") == other.call(hash, "noon")
    assert not child.call(eval, "'numpy' in __import__('sys').modules")


def test_a_pool_worker_can_have_a_child():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(Child().call, abs, -1).result() == 1


@pytest.mark.parametrize("hang", ["while True: pass", "sum(range(10**15))"])
def test_a_child_does_not_outlive_a_killed_parent(hang):
    code = f"""import os, threading
from hangmind.strategies.external.child import Child
child = Child()
pid = child.call(os.getpid)
threading.Timer(0.1, lambda: print(pid, flush=True)).start()
child.call(exec, {hang!r}, seconds=0.5)"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as parent:
        orphan = int(parent.stdout.readline())
        parent.kill()
    assert ends_soon(orphan)


def start_sleeper(child, options=""):
    """Have the child start a process outside its own process group."""
    command = [sys.executable, "-c", "import time; time.sleep(120)"]
    code = f"__import__('subprocess').Popen({command}, start_new_session=True, {options}).pid"
    return child.call(eval, code, {})


@pytest.mark.parametrize("end", ["exit()", "import os; os._exit(0)", "import os; os.abort()"])
def test_a_process_in_a_session_of_its_own_ends_with_the_child(child, end):
    sleeper = start_sleeper(child)
    with pytest.raises(Failure):
        child.call(exec, end, {})
    assert ends_soon(sleeper)


def test_closing_ends_what_that_child_started_and_nothing_else(child):
    with Child() as other:
        mine, theirs = start_sleeper(child, "env={}"), start_sleeper(other)
        child.close()
        assert ends_soon(mine)
        assert is_alive(theirs)


def test_a_brief_allocation_is_caught_where_the_system_does_not_refuse_it(child):
    uncapped = (
        "import resource as r; r.setrlimit(r.RLIMIT_DATA, r.getrlimit(r.RLIMIT_DATA)[1:] * 2)"
    )
    # Linux hands down the peak of a process to those that it starts, and this one's may be high.
    size = max(LIMITS.megabytes << 20, child.call(_peak_memory)) + 10**7
    with pytest.raises(Failure) as caught:
        child.call(exec, f"{uncapped * (sys.platform == 'linux')}\nb'x' * {size}", {})
    assert caught.value.kind is FailureKind.MEMORY


def test_a_program_can_rerun_itself_to_hash_as_a_child_does(child):
    code = "import hangmind.strategies.external.child as i; i.rerun_with_fixed_hashing(); print(hash('noon'))"  # noqa: E501
    environment = os.environ | {"PYTHONHASHSEED": "5"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment)
    assert int(printed) == child.call(hash, "noon")


def test_a_child_that_is_shut_down_starts_no_more():
    child = Child()
    assert child.call(abs, -1) == 1
    child.shut_down()
    with pytest.raises(Failure, match="stopped"):
        child.call(abs, -1)
    assert not child.is_running
