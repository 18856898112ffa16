import gc
import io
import json
import os
import signal
import sys
from tempfile import mkdtemp
from threading import Thread
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from hangmind.cli import main
from hangmind.game.text import Translation, set_default
from hangmind.solver import warm_up

settings.register_profile(
    "hangmind",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("hangmind")
# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Compile the solver once, while the workers collect. Otherwise each would compile it."""
    Thread(target=warm_up, daemon=True).start()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_node_collection_finished():
    warm_up()  # waits for that thread, so that no test starts before the kernel is stored


def pytest_collection_finish():
    """The garbage collector need not walk the libraries and the tests again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def _private_folders(homes, monkeypatch):
    """No test touches the history or the cache of whoever runs it."""
    monkeypatch.setenv("HANGMIND_HOME", mkdtemp(dir=homes))


@pytest.fixture(autouse=True)
def _english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    yield
    set_default(Translation())


@pytest.fixture(scope="session")
def lacking():
    """Skip for want of a tool, such as a browser or Java; or fail, where all tests are required."""
    return pytest.fail if os.environ.get("HANGMIND_REQUIRE_TOOLS") == "1" else pytest.skip


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def hangmind(capsys, monkeypatch, tmp_path):
    """Run the command in this process, from a scratch folder: `hangmind("solve", "_oo_")`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HANGMIND_DEBUG", "1")

    def run(*args, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        code = 0
        try:
            main([str(arg) for arg in args])
        except SystemExit as stop:
            code = stop.code or 0
        return Result(code, *capsys.readouterr())

    return run
