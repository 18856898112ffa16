"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
# The other pages show commands that need files or a server, and have tests of their own.
RUNNABLE = ["README.md", "docs/playing.md", "docs/solving.md"]


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>> " in text_of(page)], ids=lambda page: page.name
)
def test_python_examples(page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        example
        for name in RUNNABLE
        for example in re.findall(r"^\$ hangmind (.*)\n([^$`]*)", text_of(ROOT / name), re.M)
    ],
    ids=lambda text: text[:40],
)
def test_commands_print_what_is_shown(hangmind, monkeypatch, command, shown):
    monkeypatch.setenv("COLUMNS", "80")
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    printed = hangmind(*shlex.split(command)).out
    assert doctest.OutputChecker().check_output(shown, printed, flags), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", text_of(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_leads_to_every_page():
    paths = [page.relative_to(ROOT).as_posix() for page in PAGES if page != README]
    assert [path for path in paths if f"]({path})" not in text_of(README)] == []


def test_the_architecture_names_only_files_that_exist():
    named = re.findall(r"`([\w./]+(?:\.py|/))`", text_of(ROOT / "docs/architecture.md"))
    present = [
        f"{path.as_posix()}{'/' if path.is_dir() else ''}"
        for folder in ("src", "tests", "tools")
        for path in [ROOT / folder, *(ROOT / folder).rglob("*")]
    ]
    assert len(named) > 20
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in present)] == []
