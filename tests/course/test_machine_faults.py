"""What goes wrong with the machine is never a student's zero, and leaves nothing behind."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import time
import venv
import zipfile
from contextlib import closing
from pathlib import Path

import coursework
import pytest
from classwork import RIGHT, edited, hand_in, work
from gradebooks import CANVAS

from hangmind.course.check.run import Checker
from hangmind.course.check.settings import Settings
from hangmind.strategies.external.host import PythonHost
from hangmind.strategies.external.limits import Failure, FailureKind, confirmed
from hangmind.strategies.external.runtimes import find_java, find_python

BOOK = "--gradebook g.csv --require Hangman --csv m.csv --jobs 1".split()


def disk_full(*args, **options):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize(
    "writer",
    ["shutil.copyfileobj", "shutil.copy2", "shutil.copyfile", "tempfile.TemporaryFile"],
)
def test_a_full_disk_gives_no_marks(hangmind, monkeypatch, writer):
    with zipfile.ZipFile("class.zip", "w") as download:
        download.writestr("lovelaceada_7_1_Hangman.py", RIGHT["Hangman"])
    Path("g.csv").write_text(CANVAS)
    monkeypatch.setattr(writer, disk_full)
    result = hangmind("check", "class.zip", *BOOK)
    assert (result.code, result.out, "is full" in result.err) == (2, "", True)
    assert {path.name for path in Path().iterdir()} == {"class.zip", "g.csv"}


def test_a_failure_counts_only_if_the_disk_has_room(hangmind, monkeypatch):
    hand_in(Path("class/ada"), "Hangman", edited("Hangman", "== 0", "< 0"))
    monkeypatch.setattr("hangmind.course.check.run.require_room", disk_full)
    assert hangmind("check", "class").code == 2


def test_a_failure_to_write_is_no_forfeit_on_a_full_disk(hangmind, monkeypatch):
    hand_in(Path("class/ada"), "SimplePlayer", RIGHT["SimplePlayer"] + "raise OSError(28, 'full')")
    monkeypatch.setattr("hangmind.arena.runner.require_room", disk_full)
    flags = "--player class --words en-animals --games 1 --jobs 1".split()
    assert hangmind("tournament", *flags).code == 2


@pytest.fixture
def spoil(monkeypatch):
    """Have one request to a student's process fail as it would after a suspension."""

    spoiled_kinds = []

    def spoil_request(number, kind):
        ask, count = PythonHost._ask, iter(range(10**9))

        def spoiled(host, request):
            if next(count) == number:
                host.close()
                spoiled_kinds.append(kind)
                raise Failure(kind, "spoiled")
            return ask(host, request)

        monkeypatch.setattr(PythonHost, "_ask", spoiled)

    yield spoil_request
    assert spoiled_kinds


@pytest.mark.parametrize("kind", [FailureKind.TIME, FailureKind.ABRUPT])
@pytest.mark.parametrize("number", [1, 2, 40])
def test_a_time_out_or_a_death_that_does_not_come_again_costs_nothing(
    tmp_path, spoil, kind, number
):
    spoil(number, kind)
    with closing(Checker(Settings())) as checker:
        results = list(checker.check(work("Hangman", hand_in(tmp_path, "Hangman"))))
    assert [(each.passed, each.excuse) for each in results] == [(True, "")] * 3


@pytest.mark.parametrize(
    "command", ["tournament --executioner simple --games 3", "evaluate --secrets w.txt"]
)
def test_nor_is_it_a_forfeit(hangmind, spoil, command):
    hand_in(Path("class/ada"), "CleverPlayer")
    hand_in(Path("class/bo"), "Hangman")
    Path("w.txt").write_text("noon\nroom\nhoop\n")
    args = *command.split(), *"--player class --words w.txt --jobs 1 --json".split()
    undisturbed = hangmind(*args).json
    spoil(10, FailureKind.TIME)
    assert hangmind(*args).json == undisturbed


def test_a_hang_is_confirmed_once_and_then_believed():
    tries, known = [], set()

    def hang():
        tries.append(1)
        raise Failure(FailureKind.TIME, "slow", "a.py", 3)

    for total in 2, 3:
        with pytest.raises(Failure):
            confirmed(hang, known)
        assert len(tries) == total


def test_a_suspension_is_not_added_to_a_checks_time(tmp_path, monkeypatch):
    readings, monotonic = iter(range(10**9)), time.monotonic
    clock = type("Clock", (), {"thread_time": time.thread_time})
    clock.monotonic = lambda: monotonic() + 3600 * (next(readings) > 4)
    monkeypatch.setattr("hangmind.course.check.search.time", clock)
    with closing(Checker(Settings())) as checker:
        assert next(checker.check(work("Hangman", hand_in(tmp_path, "Hangman")))).passed


def test_code_that_is_let_off_on_long_words_gets_a_note(hangmind):
    flood = "    board =", "    print('x' * 2**20 * (len(secret) > 10))\n    board ="
    hand_in(Path(), "Hangman", edited("Hangman", *flood))
    (student,) = hangmind("check", "Hangman.py", "--json").json["students"]
    assert student["passed"]
    assert student["notes"][0].startswith("Hangman: On long words or long lists, it printed more")


@pytest.mark.parametrize("line", ["x = t'a' if", "import compression_of_the_future", "x: Later"])
def test_a_failure_that_may_be_one_of_version_names_the_python(hangmind, line):
    hand_in(Path(), "Hangman", edited("Hangman", "", f"{line}\nLatest\n"))
    assert "(on Python {}.{})".format(*sys.version_info) in hangmind("check", "Hangman.py").out


def test_a_scheme_chooses_the_java_and_a_failure_names_it(hangmind, java):
    coursework.hand_in(Path(), "uw", {"return pool;": 'String s = """\n"""; return pool;'})
    Path("s.toml").write_text("java = 11")
    assert "(on Java 11)" in hangmind("check", "HangmanManager.java", "--scheme", "s.toml").out
    assert find_java().name.startswith("JDK ")


@pytest.mark.skipif(os.name != "posix", reason="The stand-in for a Python is a script.")
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_scheme_chooses_the_python(hangmind, tmp_path, monkeypatch, encoding):
    venv.create("other", symlinks=True)
    (next(Path("other/lib").glob("*/site-packages")) / "only_there.py").touch()
    hand_in(Path(), "Hangman", edited("Hangman", "", "import only_there  # élève"))
    Path("Hangman.py").write_text(Path("Hangman.py").read_text("utf-8"), encoding)
    python = tmp_path / "python3.98"
    python.write_text(f'#!/bin/sh\nexec "{tmp_path}/other/bin/python" "$@"')
    python.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    Path("s.toml").write_text("python = '3.98'")
    find_python.cache_clear()
    assert hangmind("check", "Hangman.py", "--scheme", "s.toml").code == 0
    assert hangmind("check", "Hangman.py").code == 1


@pytest.mark.parametrize(
    ("course", "scheme", "cause"),
    [("duke", "python = '3.99'", "Cannot run python3.99"), ("uw", "java = 999", "version 999")],
)
def test_a_version_that_is_not_here_marks_nobody(hangmind, course, scheme, cause):
    coursework.hand_in(Path("ada"), course)
    Path("s.toml").write_text(scheme)
    result = hangmind("check", "ada", "--scheme", "s.toml")
    assert (result.code, result.out, cause in result.err) == (2, "", True)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such signals.")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("command", ["check", "tournament --words en-animals --player"])
def test_a_signal_leaves_no_code_behind(tmp_path, command, name):
    waits = "open('running', 'w')\nimport time\ntime.sleep(600)\n" + RIGHT["SimplePlayer"]
    for student in "ada", "bo":
        hand_in(tmp_path / "class" / student, "SimplePlayer", waits)
    download = shutil.make_archive(tmp_path / "class", "zip", tmp_path / "class")
    (scratch := tmp_path / "scratch").mkdir()
    number = getattr(signal, name)
    with subprocess.Popen(
        [sys.executable, "-m", "hangmind", *command.split(), download, "--jobs", "2"],
        env=os.environ | {"TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # the tests may run under nohup
    ) as run:
        while not any("running" in files for *_, files in os.walk(scratch)):
            assert run.poll() is None
            time.sleep(0.02)
        run.send_signal(number)
    assert (run.returncode, list(scratch.iterdir())) == (128 + number, [])
