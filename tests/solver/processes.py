"""Running a script in a process of its own."""

import os
import signal
import subprocess
import sys

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="sends signals")
MAIN = "from hangmind.cli import main; main()"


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
