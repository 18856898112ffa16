"""The static site without a browser: its folder, and the Python that its worker runs."""

import json
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import numpy
import pytest
from web.clients import SiteApi, refusal_in

from hangmind.gameplay.levels import LEVELS
from hangmind.web.codes import to_code
from hangmind.web.site import pyodide

ROOT = Path(__file__).parents[2]
LISTED = {"language": "en", "strict_accents": False, "letters": "", "words": ["cat"]}
AS_IN_A_BROWSER = """
import importlib.util, json, pkgutil, sys
spec = importlib.util.spec_from_file_location("numpy", sys.argv[1])
sys.modules["numpy"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["numpy"])

import hangmind.web.site.worker
for module in pkgutil.walk_packages(hangmind.__path__, "hangmind."):
    importlib.import_module(module.name)
for path, body in json.loads(sys.argv[2]):
    request = dict(method="POST", path=path, language="de", root="/", records={})
    print(hangmind.web.site.worker.respond(json.dumps(request), json.dumps(body).encode()))
"""


def test_a_reveal_opens_in_a_browser_that_never_had_the_game():
    player, friend = SiteApi(), SiteApi()
    end = player.play(player.start(lives=2), "zq")
    reveal = friend.get(f"/api/v1/reveals/{end['reveal']}")
    assert (reveal["secret"], len(reveal["turns"])) == (end["secret"], 2)
    assert refusal_in(friend.http.get(f"/api/v1/games/{end['id']}"))[1] == "not_found"
    assert refusal_in(friend.http.get(f"/api/v1/reveals/{end['reveal'][:-9]}"))[1] == "unreadable"


def test_a_challenge_needs_nothing_but_its_code():
    code, _ = SiteApi().challenge(("ox", "An ox pulls"), "be")
    pupil = SiteApi()
    assert pupil.get(f"/site/challenges/{code}")["link"] == f"http://site/x/join.html#{code}"
    run = pupil.join(code, "Ada")
    for letters in "ozx", "be":
        game = pupil.play(pupil.next_game(run), letters)
    scores = pupil.get(f"/site/games/{game['id']}/run")["games"]
    assert [(each["word"], each["misses"]) for each in scores] == [("ox", 1), ("be", 0)]


def test_records_and_links_of_version_1():
    sample = json.loads((ROOT / "tests/formats/site-1.json").read_bytes())
    browser, friend = SiteApi(sample["records"]), SiteApi()
    assert browser.look({"id": "evil"})["misses"] == ["z", "q"]
    assert browser.play(browser.next_game({"id": sample["run"]}), "x")["secret"] == "ox"
    assert friend.get(f"/api/v1/reveals/{sample['reveal']}")["outcome"] == "lost"
    assert friend.start(board=sample["board"])["pattern"] == "_____"
    browser.records["game:evil"]["version"] = 99
    assert "newer Hangmind" in refusal_in(browser.http.get("/api/v1/games/evil"))[2]


def test_the_first_records_scores_gain_their_words():
    sample = json.loads((ROOT / "tests/formats/site-1.json").read_bytes())
    browser, run = SiteApi(sample["records"]), {"id": sample["run"]}
    browser.play(browser.next_game(run), "x")
    assert [game["word"] for game in browser.run(run)["games"]] == ["ox"]


def test_records_of_version_2():
    sample = json.loads((ROOT / "tests/formats/site-2.json").read_bytes())
    run = SiteApi(sample["records"]).run({"id": sample["run"]})
    games = [(game["word"], game["points"], game["out_of_time"]) for game in run["games"]]
    assert games == [("limme", 8, False), ("kiwi", 0, True)]


def test_the_folder_holds_all_the_python_that_it_needs_and_a_teachers_list(hangmind):
    Path("week 3.csv").write_text("word,clue\nice age,A cold time\n")
    assert hangmind("site", "public", "--words", "week 3.csv").code == 0
    assert "week 3" in Path("public/index.html").read_text(encoding="utf-8")
    [entry] = json.loads(Path("public/site.json").read_bytes())["own_lists"]
    for archive in Path("public/python").glob("*.zip"):
        with ZipFile(archive) as code:
            code.extractall("public/python")
    assert not Path("public/python/hangmind/strategies/external/process.py").exists()

    requests = [
        ("/api/v1/games", {"level": "easy", "category": entry["name"].removeprefix("en-")}),
        *(("/api/v1/games", {"level": level}) for level in LEVELS.keys() - {"perfect"}),
        ("/api/v1/games", {"level": "perfect", "length": 12}),
        ("/api/v1/games", {"level": "mind", "shape": "5"}),
        ("/api/v1/solve", {"pattern": "_ird", "player": "perfect", "list": "en"}),
        ("/site/readings", ["cat", "dog"]),
    ]
    # -S leaves it the standard library alone, as in the browser.
    command = [sys.executable, "-S", "-c", AS_IN_A_BROWSER, numpy.__file__, json.dumps(requests)]
    replies = subprocess.check_output(command, cwd="public/python").splitlines()
    assert [json.loads(reply).get("status") for reply in replies] == [201] * 8 + [200] * 2
    assert json.loads(replies[0])["body"]["pattern"] == "___ ___"


def test_a_new_site_replaces_the_old_and_holds_only_what_was_asked_for(hangmind):
    Path("list.txt").write_text("otter\nzebra\n")
    hangmind("site", "public", "--words", "list.txt")
    old = json.loads(Path("public/site.json").read_bytes())
    Path("public/CNAME").write_text("mine")
    Path("public/site.json").write_text(json.dumps(old | {"files": [*old["files"], "../list.txt"]}))
    hangmind("site", "public")
    hangmind("site", "clean")
    assert contents("public") == contents("clean") | {"CNAME": b"mine"}
    assert Path("list.txt").exists()


def test_a_run_that_was_cut_short_can_be_run_again(hangmind, monkeypatch):
    Path("list.txt").write_text("otter\nzebra\n")
    write = Path.write_bytes

    def write_until_ctrl_c(path, content):
        if path.name == "index.html":
            raise KeyboardInterrupt
        return write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", write_until_ctrl_c)
        assert hangmind("site", "public", "--words", "list.txt").code == 130
    assert [*Path("public").rglob("*-own*")]
    assert hangmind("site", "public").code == 0
    assert not [*Path("public").rglob("*-own*")]


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_games_and_links_outlive_the_sites_own_list():
    sample = json.loads((ROOT / "tests/formats/site-2-own-list.json").read_bytes())
    browser, friend = SiteApi(sample["records"]), SiteApi()
    end = browser.play(browser.look({"id": sample["evil"]}), "bcmhat")
    assert (end["secret"], end["wording"]["category"]) == ("hat", "week")
    assert browser.move(browser.look({"id": sample["fair"]}), "hint")["clue"] == "It swims"
    assert friend.get(f"/api/v1/reveals/{sample['reveal']}")["turns"][0]["words_before"] == 4
    again = friend.play(friend.start(board=sample["board"]), "z")
    assert (again["pattern"], again["outcome"], again["list"]) == ("___", "lost", None)
    assert friend.start(board=again["board"])["pattern"] == "___"


def test_games_that_carry_no_words_do_what_they_can_without_their_list():
    sample = json.loads((ROOT / "tests/formats/site-2-own-list.json").read_bytes())
    for record in sample["records"].values():
        del record["value"]["game"]["save"]["words"]
    browser = SiteApi(sample["records"])
    assert browser.play(browser.look({"id": sample["fair"]}), "oter")["outcome"] == "won"
    refusal = refusal_in(browser.http.get(f"/api/v1/games/{sample['evil']}"))
    assert refusal[2] == "This game’s word list is no longer on this site."


@pytest.mark.parametrize(
    "value",
    [
        [],
        ["evil", 6, 3],
        ["evil", float("inf"), LISTED],
        ["mind", 6, LISTED],
        *(["evil", 6, LISTED | {"words": words}] for words in ([], ["a\0"], ["a" * 999])),
    ],
)
def test_a_board_that_was_written_by_hand_is_checked(value):
    assert SiteApi().refusal("/api/v1/games", board=to_code(value, 2))[0] == 422


def test_no_nested_style_starts_as_safari_16_cannot_read():
    for sheet in (ROOT / "src/hangmind/web/static/css").glob("*.css"):
        text = re.sub(r"/\*.*?\*/", "", sheet.read_text(encoding="utf-8"), flags=re.DOTALL)
        around = []
        for before, brace in re.findall(r"([^{};]*)([{}])", text):
            if brace == "}":
                around.pop()
                continue
            selector = before.strip()
            is_nested = any(not outer.startswith("@") for outer in around)
            assert not (is_nested and selector[0].isalpha()), f"{sheet.name}: write & {selector}"
            around.append(selector)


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
    assert f"pyodide@{pinned}" in (ROOT / "docs/classroom.md").read_text(encoding="utf-8")
