"""What is slow to import is loaded only by those who use it."""

import subprocess
import sys

import pytest

SLOW = {
    *"babel starlette gymnasium highspy jinja2 llvmlite multiprocessing numba numpy".split(),
    *"openpyxl psutil pydantic rich sqlite3 textual yaml".split(),
    *"hangmind.arena.runner hangmind.course.check hangmind.web".split(),
}


def slow_modules(code, folder):
    report = "import atexit, sys; atexit.register(lambda: print('', *sys.modules, sep='\\t'))\n"
    done = subprocess.run(
        [sys.executable, "-c", report + code], input=b"", capture_output=True, cwd=folder
    )
    assert done.returncode == 0, done.stderr
    loaded = set(done.stdout.decode().split())
    assert "hangmind.game.vocabulary" in loaded
    return SLOW & loaded


@pytest.mark.parametrize(
    ("command", "needed"),
    [
        ("play --plain", "sqlite3"),
        ("solve _at --words list.txt", ""),
        ("solve _at --words en-easy", "numpy"),
        ("words list.txt --json", ""),
        ("analyze --words list.txt --best-words --json", ""),
        ("--help", "rich sqlite3"),
    ],
)
def test_a_command_loads_only_what_it_needs(tmp_path, command, needed):
    (tmp_path / "list.txt").write_text("bat\ncat\n")
    code = f"from hangmind.cli import main; main({command.split()})"
    assert slow_modules(code, tmp_path) <= set(needed.split())


def test_the_library_loads_nothing_slow(tmp_path):
    assert slow_modules("from hangmind import *; play(seed=1)", tmp_path) == set()
