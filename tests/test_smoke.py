"""A brief use of every command and every dependency.

`.ci/smoke` repeats these on the newest Python and on the oldest dependencies that are allowed, so
they need no browser, no Java, and no test library but pytest and Hypothesis.
"""

import asyncio
import json
import re
import subprocess
import sys
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener
from zipfile import ZipFile, is_zipfile

import pytest
from openpyxl import Workbook
from samples import TWELVE

from hangmind import Vocabulary
from hangmind.cli.screen.app import HangmindApp
from hangmind.gameplay.history import History
from hangmind.gameplay.levels import CUSTOM
from hangmind.gameplay.options import GameOptions
from hangmind.gameplay.session import Session
from hangmind.gameplay.themes import GALLOWS
from hangmind.solver.loading import has_kernel, has_numba
from hangmind.words import bundled

ANIMALS = ["otter", "badger", "heron"]
# Enough of them for the code page to be detected.
RUSSIAN = list(bundled.load("ru").words[::60])
SIMPLE_PLAYER = """
import random, string

def startStrategy(knowledge, wordList): pass
def updateStrategy(wasGuessCorrect, knowledge): pass
def getGuess(guesses):
    return random.choice([letter for letter in string.ascii_lowercase if letter not in guesses])
"""


@pytest.fixture
def run(hangmind):
    """Run a command that must succeed, beside a `w.txt` of twelve words."""
    Path("w.txt").write_text("\n".join(TWELVE))

    def run(line, stdin=""):
        result = hangmind(*line.split(), stdin=stdin)
        assert result.code == 0, result.out + result.err
        return result

    return run


def test_help(run):
    assert "tournament" in run("--help").out


def test_play_and_replay(run):
    played = run("play --secret noon --save game.json --screen-language de", stdin="o\nn\n")
    assert "Leben" in played.out
    assert run("replay game.json --json").json["outcome"] == "won"


def test_the_full_screen_and_stats(run):
    async def wait_for(pilot, text):
        while text.replace(" ", "&#160;") not in pilot.app.export_screenshot():
            await pilot.pause(0.01)

    async def lose_a_game():
        first_game = GameOptions(CUSTOM, lives=1), Vocabulary(TWELVE)
        async with HangmindApp(Session(History()), GALLOWS, first_game).run_test() as pilot:
            await wait_for(pilot, "life left")
            await pilot.press("z")
            await wait_for(pilot, "You lost")

    asyncio.run(asyncio.wait_for(lose_a_game(), timeout=120))
    totals = run("stats --json").json["levels"][-1]
    assert (totals["games"], totals["wins"]) == (1, 0)


def test_solve(run):
    assert "double" in run("solve do_ble --words en").out


@pytest.mark.parametrize(("goal", "value"), [("worst", 2), ("wins", 10), ("honest", 2 / 3)])
def test_analyze(run, goal, value):
    (row,) = run(f"analyze --goal {goal} --words w.txt --lives 2 --json").json["results"]
    assert (row["lower"], row["upper"]) == pytest.approx((value, value), abs=1e-4)
    assert has_kernel() == has_numba()


def workbook(words):
    book, content = Workbook(), BytesIO()
    for word in words:
        book.active.append([word])
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("list.xlsx", workbook(ANIMALS), ANIMALS),
        ("list.yaml", b"animals:\n  - otter\n  - badger\n  - heron\n", ANIMALS),
        ("list.md", b"# Animals\n\n- otter\n- **badger**\n- heron\n", ANIMALS),
        ("list.js", b'// "no"\nconst words = ["otter", "badger", "heron"];\n', ANIMALS),
        ("list.txt", "\r\n".join(RUSSIAN).encode("cp1251"), RUSSIAN),
    ],
    ids=["xlsx", "yaml", "markdown", "code", "cp1251"],
)
def test_words(run, name, content, words):
    Path(name).write_bytes(content)
    assert run(f"words {name} --json").json["words"] == words


def test_new_check_and_autograder(run, hangmind):
    run("new kit --kit modules")
    assert hangmind("check", "kit").code == 1
    Path("SimplePlayer.py").write_text(SIMPLE_PLAYER)
    assert run("check SimplePlayer.py --json").json["passed"]
    run("autograder --course class")
    assert "run_autograder" in ZipFile("autograder.zip").namelist()


def test_a_tournament_with_outside_code_in_two_workers(run):
    Path("bot.py").write_text(SIMPLE_PLAYER)
    entrants = "--player bot.py --player ngram --executioner clever"
    shown = run(f"tournament {entrants} --words w.txt --games 2 --jobs 2 --report page.html").out
    assert "bot.py" in shown
    assert "forfeit" not in shown
    assert "Leaderboard" in Path("page.html").read_text(encoding="utf-8")


def test_evaluate_on_dask(run):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        host="127.0.0.1",
        protocol="tcp",
        processes=False,
        n_workers=1,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        flags = f"--words w.txt --lives 2 --scheduler {cluster.scheduler_address} --json"
        assert run(f"evaluate {flags}").json["wins"] == 10


def test_the_gymnasium_environment():
    gymnasium = pytest.importorskip("gymnasium")
    environment = gymnasium.make("hangmind.gym:Hangman-v0", words=TWELVE)
    environment.reset(seed=0)
    observation, *_ = environment.step(0)
    assert observation in environment.observation_space


@contextmanager
def server():
    """`hangmind serve` on a free port, as a function that gets a path, or posts to it."""
    command = [sys.executable, "-m", "hangmind", "serve", "--port=0", "--database=games.sqlite3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]

            def ask(path, **body):
                content = json.dumps(body).encode() if body else None
                request = Request(address + path, content, {"Content-Type": "application/json"})
                with build_opener(ProxyHandler({})).open(request, timeout=120) as response:
                    is_json = response.headers.get_content_type() == "application/json"
                    return json.load(response) if is_json else response.read().decode()

            yield ask
        finally:
            process.kill()


def test_serve_twice_on_one_database(run):
    with server() as ask:
        assert "<html" in ask("/")
        game = f"/api/v1/games/{ask('/api/v1/games', length=4)['id']}"
        before = ask(f"{game}/guess", guess="e")
        key = ask("/site/challenges", entries=[{"word": "otter"}])["results_key"]
        with pytest.raises(HTTPError, match="422") as refusal:
            ask("/api/v1/games", lives=0)
        refusal.value.close()
    with server() as ask:
        assert ask(game)["misses"] == before["misses"] == ["e"]
        assert ask(f"/site/results/{key}")["challenge"]["qr"]
        assert "/api/v1/games" in ask("/openapi.json")["paths"]


def test_site(run):
    run("site public --words w.txt")
    assert "<html" in Path("public/index.html").read_text(encoding="utf-8")
    assert any(map(is_zipfile, Path("public").rglob("*.zip")))
