"""The site's Python has 32-bit indexes and no compiled solver, and must still play as this one."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from web.transcript import transcript

from hangmind.web.site.build import write_site


def alike(value):
    """`value`, to be compared with one whose sums were added in another order."""
    if isinstance(value, float):
        return pytest.approx(value, abs=1e-5)
    if isinstance(value, dict):
        return {key: alike(each) for key, each in value.items()}
    return [*map(alike, value)] if isinstance(value, list) else value


def test_every_strategy_plays_hints_reveals_and_advises_as_on_this_machine(
    pyodide, lacking, tmp_path
):
    node = shutil.which("node") or lacking("Node.js is not on PATH")
    write_site(tmp_path / "site", pyodide)
    command = [node, Path(__file__).with_name("in_pyodide.mjs"), tmp_path / "site"]
    theirs = json.loads(subprocess.check_output(command))
    ours = json.loads(transcript())
    assert theirs["likely on ('en-all', '_a__', 'et')"][0] == "l"
    assert theirs == alike(ours)
