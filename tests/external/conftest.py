import re
from pathlib import Path

import pytest
from samples import TWELVE

_MANUAL = (Path(__file__).parents[2] / "docs/reference/outside-code.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    """A scratch folder with `w.txt`, and the files that the manual shows."""
    monkeypatch.chdir(tmp_path)
    Path("w.txt").write_text("\n".join(TWELVE))
    for name, code in re.findall(r"`(\w+\.\w\w)`[^`\n]*:\n\n```\w+\n(.*?)```", _MANUAL, re.DOTALL):
        Path(name).write_text(code, encoding="utf-8")
