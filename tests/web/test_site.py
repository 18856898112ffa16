"""The static site without a browser: its folder, and the Python that its worker runs."""

import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from hangmind.web.site import pyodide
from hangmind.web.site.routing import respond

ROOT = Path(__file__).parents[2]


class Browser:
    """Does what the worker does: it hands over each record that a request asks for."""

    def __init__(self, store=None):
        self.store = store or {}

    def ask(self, route, **body):
        method, path = route.split()
        sent = {"method": method, "path": path, "language": "en", "root": "/x/", "records": {}}
        while "needs" in (
            reply := json.loads(respond(json.dumps(sent), json.dumps(body).encode()))
        ):
            assert reply["needs"] == "record"
            sent["records"][reply["name"]] = self.store.get(reply["name"])
        self.store |= reply.get("written", {})
        return reply["body"]

    def guess(self, game, letters):
        for letter in letters:
            answer = self.ask(f"POST /api/v1/games/{game}/guess", guess=letter)
        return answer


def test_a_reveal_opens_in_a_browser_that_never_had_the_game():
    browser = Browser()
    end = browser.guess(browser.ask("POST /api/v1/games", lives=2)["id"], "zq")
    reveal = Browser().ask(f"GET /api/v1/reveals/{end['reveal']}")
    assert (reveal["secret"], len(reveal["turns"])) == (end["secret"], 2)
    assert browser.ask(f"POST /api/v1/games/{end['id']}/play-on")["reveal"] == end["reveal"]
    assert Browser().ask(f"GET /api/v1/games/{end['id']}")["error"]["code"] == "not_found"
    assert (
        Browser().ask(f"GET /api/v1/reveals/{end['reveal'][:-9]}")["error"]["code"] == "unreadable"
    )


def test_a_challenge_needs_nothing_but_its_code():
    entries = [{"word": "ox", "clue": "An ox pulls"}, {"word": "be"}]
    code = Browser().ask("POST /site/challenges", entries=entries)["results_key"]
    pupil = Browser()
    assert pupil.ask(f"GET /site/challenges/{code}")["link"] == f"/x/join.html#{code}"
    run = pupil.ask(f"POST /site/challenges/{code}/runs", name="Ada")["id"]
    for letters in "ozx", "be":
        game = pupil.ask(f"POST /site/runs/{run}/next")["game"]
        pupil.guess(game, letters)
    assert pupil.ask(f"POST /site/runs/{run}/next") == {"game": None}
    scores = pupil.ask(f"GET /site/games/{game}/run")["games"]
    assert [(each["word"], each["misses"]) for each in scores] == [("ox", 1), ("be", 0)]


def test_records_and_links_of_version_1():
    sample = json.loads((ROOT / "tests/formats/site-1.json").read_bytes())
    browser = Browser(sample["records"])
    assert browser.ask("GET /api/v1/games/evil")["misses"] == ["z", "q"]
    assert (
        browser.guess(browser.ask(f"POST /site/runs/{sample['run']}/next")["game"], "x")["secret"]
        == "ox"
    )
    assert Browser().ask(f"GET /api/v1/reveals/{sample['reveal']}")["outcome"] == "lost"
    assert Browser().ask("POST /api/v1/games", board=sample["board"])["pattern"] == "_____"
    browser.store["game:evil"]["version"] = 99
    assert "newer Hangmind" in browser.ask("GET /api/v1/games/evil")["error"]["message"]


def test_the_folder_holds_python_that_plays_a_teachers_list_on_its_own(hangmind, tmp_path):
    Path("week 3.csv").write_text("word,clue\nice age,A cold time\n")
    assert hangmind("site", "public", "--words", "week 3.csv").code == 0
    assert "week 3" in Path("public/index.html").read_text(encoding="utf-8")
    [entry] = json.loads(Path("public/site.json").read_bytes())["own_lists"]
    with ZipFile("public/python/hangmind.zip") as code:
        code.extractall("public/python")
    script = f"""
from hangmind.web.games import start_game
print(start_game(1, "easy", category={entry["name"][3:]!r}).answer.pattern)"""
    # -S leaves it the standard library alone, as in the browser.
    played = subprocess.check_output([sys.executable, "-S", "-c", script], cwd="public/python")
    assert played.strip() == b"___ ___"


def test_a_new_site_replaces_the_old_and_keeps_what_games_rest_on(hangmind):
    Path("list.txt").write_text("otter\nzebra\n")
    hangmind("site", "public", "--words", "list.txt")
    old = json.loads(Path("public/site.json").read_bytes())
    Path("public/CNAME").write_text("mine")
    Path("public/stale.js").touch()
    Path("public/site.json").write_text(json.dumps(old | {"files": ["stale.js", "../list.txt"]}))
    hangmind("site", "public")
    new = json.loads(Path("public/site.json").read_bytes())
    assert (new["files"], new["own_lists"][0]["kind"]) == (old["files"], "level")
    assert new["build"] != old["build"]
    left = [Path(name).exists() for name in ("public/stale.js", "public/CNAME", "list.txt")]
    assert left == [False, True, True]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["."], "holds something else"),
        (["public", "--pyodide", "."], "npm install pyodide"),
        (["public", "--language", "pl"], "as a challenge"),
    ],
)
def test_a_site_that_cannot_be_written_is_refused(hangmind, flags, cause):
    Path("notes.txt").touch()
    result = hangmind("site", *flags)
    assert (result.code, [path.name for path in Path().iterdir()]) == (2, ["notes.txt"])
    assert cause in result.err


def test_one_pyodide_is_pinned():
    pinned = json.loads((ROOT / "package.json").read_bytes())["devDependencies"]["pyodide"]
    assert pinned == pyodide.VERSION
    assert f"pyodide@{pinned}" in (ROOT / "docs/site.md").read_text(encoding="utf-8")
