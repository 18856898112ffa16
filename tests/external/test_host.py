"""The process for outside Python, and the workers that referee it."""

import os
import pickle
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from processes import ends_soon, is_alive

from hangmind.arena.entrants import find_entrants
from hangmind.arena.runner import GameRunner, Rules
from hangmind.game.errors import HangmindError, IllegalGuess
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies.external.host import PythonHost
from hangmind.strategies.external.limits import Failure, FailureKind, Limits, MachineError
from hangmind.strategies.external.student import PythonProgram
from hangmind.strategies.external.values import OtherCollection
from hangmind.strategies.external.workers import Workers, as_finished

LIMITS = Limits(seconds=30, megabytes=200, output=50_000)
PID = "return os.getpid()"


@pytest.fixture
def host():
    with PythonHost(LIMITS) as host:
        yield host


def written(line):
    path = Path("élève.py").absolute()
    path.write_text(f"import os, sys, time\ndef run():\n    {line}\n", encoding="utf-8")
    return path


def run(host, line, seconds=LIMITS.seconds):
    return PythonProgram(host, written(line), 0, LIMITS._replace(seconds=seconds)).call("run")


def test_one_process_serves_call_after_call(host):
    assert run(host, PID) == run(host, PID) != os.getpid()


@pytest.mark.parametrize(
    ("line", "kind", "goes_on"),
    [
        ("while True: pass", FailureKind.TIME, False),
        ("time.sleep(600)", FailureKind.TIME, False),
        ("sum(range(10**15))", FailureKind.TIME, False),
        ("1 / 0", FailureKind.CRASH, True),
        ("import json; json.loads('{')", FailureKind.CRASH, True),
        ("run()", FailureKind.CRASH, True),
        ("raise KeyboardInterrupt", FailureKind.CRASH, True),
        ("import faulthandler; faulthandler._sigsegv()", FailureKind.CRASH, False),
        ("exit()", FailureKind.EXIT, True),
        ("os._exit(0)", FailureKind.EXIT, False),
        ("input('Well? ')", FailureKind.INPUT, True),
        ("sys.stdin.readline()", FailureKind.INPUT, True),
        ("hoard = [b'x' * 10**7 for _ in range(60)]; time.sleep(60)", FailureKind.MEMORY, False),
        ("while True: print('x' * 99)", FailureKind.OUTPUT, False),
        ("def broken(:", FailureKind.SYNTAX, True),
    ],
)
def test_every_bad_end_names_its_line_and_the_next_call_works(host, line, kind, goes_on):
    with pytest.raises(Failure) as caught:
        run(host, line, seconds=0.2 if kind is FailureKind.TIME else 30)
    assert (caught.value.kind, caught.value.file) == (kind, str(written(line)))
    assert str(caught.value).startswith("élève.py, line 3: ")
    assert host.is_running == goes_on
    assert run(host, "return 1") == 1


def test_a_failure_keeps_the_facts_of_its_exception(host):
    with pytest.raises(Failure) as caught:
        run(host, "raise KeyError")
    for failure in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (failure.exceptions[:2], failure.line) == (["KeyError", "LookupError"], 3)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("[None, True, 1, 1.5, 'é']", [None, True, 1, 1.5, "é"]),
        ("{(1, 2): {'a'}}", {(1, 2): {"a"}}),
        ("{'set': [1]}", {"set": [1]}),
        ("__import__('collections').Counter('aa')", {"a": 2}),
        ("{'a': 1}.keys()", {"a"}),
        ("range(2)", OtherCollection((0, 1), "range")),
        ("__import__('numpy').arange(2) > 0", [False, True]),
    ],
)
def test_plain_data_comes_back_as_it_was(host, expression, value):
    result = run(host, f"return {expression}")
    assert (result, type(result)) == (value, type(value))


def test_any_other_object_stays_in_the_child_and_runs_nothing_here(host):
    trap = "type('Trap', (), {'__reduce__': lambda _: (open, ('sprung', 'w'))})()"
    assert (
        repr(run(host, f"return [{trap}, (c for c in 'ab'), b'ab']"))
        == "[<Trap>, <generator>, <bytes>]"
    )
    assert not Path("sprung").exists()


@pytest.mark.parametrize(
    "forged",
    [
        b"cbuiltins\nopen\n(Vsprung\nVw\ntR.",
        b'["result", {"code": "x"}]',
        b'["failure", ["crash", "x", 1, [], [], ""], false]',
        b"[" * 10**5,
    ],
    ids=range(4),
)
def test_a_forged_reply_is_a_failure(host, forged):
    Path("forged").write_bytes(forged + b"\n")
    with pytest.raises(Failure, match="no plain data"):
        run(host, "os.write(4, open('forged', 'rb').read())")  # the child's pipe for replies
    assert (host.is_running, Path("sprung").exists()) == (False, False)


def test_what_is_printed_is_kept_for_the_judge_and_shown_nowhere(host, capfd):
    line = "print(1); os.write(1, b'2'); print(3, file=sys.__stderr__)"
    program = PythonProgram(host, written(line), 0, LIMITS)
    program.call("run")
    assert (program.take_printed(), program.take_printed()) == ("1\n", "")
    assert capfd.readouterr() == ("", "")


def test_the_calls_of_one_run_share_its_limits(host):
    for _ in range(3):
        program = PythonProgram(host, written("print('x' * 30_000)"), 0, LIMITS)
        program.call("run")
    with pytest.raises(Failure, match="printed more"):
        program.call("run")
    with pytest.raises(Failure, match="printed more"):  # a judge may have let the first one pass
        program.takes("run", 0)


def test_a_result_that_contains_itself_is_named(host):
    with pytest.raises(Failure, match="run returned something that contains itself"):
        run(host, "loop = []; loop.append(loop); return loop")


def test_children_hash_alike(host):
    with PythonHost(LIMITS) as other:
        assert run(host, "return hash('noon')") == run(other, "return hash('noon')")


def test_neither_judge_nor_solution_is_in_a_students_process(host):
    line = "import CleverPlayer; from hangmind.course import Tools; return list(sys.modules)"
    modules = PythonProgram(host, written(line), 0, LIMITS, game=True).call("run")
    assert "numpy" not in modules
    ours = {name for name in modules if name.startswith("hangmind.") and "external" not in name}
    assert ours == {
        f"hangmind.{name}"
        for name in (
            "game",
            "game.errors",
            "game.text",
            "strategies",
            "course",
            "course.Tools",
            "game.languages",
            "words",
            "words.decoding",
        )
    }


@pytest.mark.parametrize("hang", ["while True: pass", "sum(range(10**15))"])
def test_a_child_does_not_outlive_a_killed_parent(hang):
    written(f"open('pid', 'w').write(str(os.getpid()))\ndef hang():\n    {hang}")
    code = """import pathlib, threading
from hangmind.strategies.external.host import Limits, PythonHost
from hangmind.strategies.external.student import PythonProgram
program = PythonProgram(PythonHost(Limits()), pathlib.Path("élève.py").absolute(), 0, Limits(0.5))
program.call("run")
threading.Timer(0.1, lambda: print(flush=True)).start()
program.call("hang")"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        parent.kill()
    assert ends_soon(int(Path("pid").read_text()))


def start_sleeper(host, options=""):
    """Have the child start a process outside its own process group."""
    command = [sys.executable, "-c", "import time; time.sleep(120)"]
    popen = f"subprocess.Popen({command}, start_new_session=True, {options})"
    return run(host, f"import subprocess; return {popen}.pid")


@pytest.mark.parametrize("end", ["os._exit(0)", "os.abort()"])
def test_a_process_in_a_session_of_its_own_ends_with_the_child(host, end):
    sleeper = start_sleeper(host)
    with pytest.raises(Failure):
        run(host, end)
    assert ends_soon(sleeper)


def test_closing_ends_what_that_child_started_and_nothing_else(host):
    with PythonHost(LIMITS) as other:
        mine, theirs = start_sleeper(host, "env={}"), start_sleeper(other)
        scratch = run(host, "import tempfile; return tempfile.mkdtemp()")
        host.close()
        assert ends_soon(mine)
        assert is_alive(theirs)
        assert not Path(scratch).exists()


@pytest.mark.skipif(sys.platform != "linux", reason="It lifts a limit that only Linux sets.")
def test_a_brief_allocation_is_caught_where_the_system_does_not_refuse_it(host):
    # Linux hands down the peak of a process to those that it starts, and this one's may be high.
    peak = run(host, "import resource as r; return r.getrusage(r.RUSAGE_SELF).ru_maxrss << 10")
    size = max(LIMITS.megabytes << 20, peak) + 10**7
    lift = "import resource as r; r.setrlimit(r.RLIMIT_DATA, r.getrlimit(r.RLIMIT_DATA)[1:] * 2)"
    with pytest.raises(Failure) as caught:
        run(host, f"{lift}; b'x' * {size}")
    assert caught.value.kind is FailureKind.MEMORY


def test_a_program_can_rerun_itself_to_hash_as_a_child_does(host):
    code = """from hangmind.strategies.external.process import rerun_with_fixed_hashing
rerun_with_fixed_hashing()
print(hash('noon'))"""
    environment = os.environ | {"PYTHONHASHSEED": "5"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment)
    assert int(printed) == run(host, "return hash('noon')")


def in_worker(workers, names):
    """These workers' state is an expression, and a task is the names to evaluate it with."""
    return next(as_finished([workers.submit(eval, names)]))


def test_a_worker_keeps_its_state_and_passes_on_errors():
    with closing(Workers(1, str, "exec(code)")) as workers:
        with pytest.raises(IllegalGuess, match="again"):
            in_worker(workers, {"code": "raise error('again')", "error": IllegalGuess})
        with pytest.raises(RuntimeError, match="ZeroDivisionError"):
            in_worker(workers, {"code": "1 / 0"})
        assert in_worker(workers, {"code": "print('noise', flush=True)"}) is None


def test_a_worker_that_cannot_start_says_why():
    with closing(Workers(1, int, "x")) as workers, pytest.raises(RuntimeError, match="ValueError"):
        in_worker(workers, {})


def test_a_process_that_cannot_start_is_nobodys_forfeit(monkeypatch):
    path = written("pass\nguess = lambda word, guessed: 'a'")
    entrants = find_entrants("player", [str(path)], print)
    runner = GameRunner(Vocabulary(["a"]), Rules(), entrants)
    monkeypatch.setattr(sys, "executable", "no-such-python")
    with pytest.raises(MachineError, match="Cannot start"):
        runner.play_secret(str(path), "a")


def test_a_worker_that_dies_is_replaced_once():
    once = "import os; os.path.exists('died') or (open('died', 'w'), os._exit(1))"
    with closing(Workers(1, str, "exec(code)")) as workers:
        assert in_worker(workers, {"code": once}) is None
        with pytest.raises(HangmindError, match="twice"):
            in_worker(workers, {"code": "import os; os._exit(1)"})
