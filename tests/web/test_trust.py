"""What stays secret, what is never lost, and what is refused."""

import asyncio
import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from threading import Barrier, Event
from unicodedata import normalize

import pytest
from starlette.requests import Request

from hangmind.gameplay.round import Round
from hangmind.web.errors import DatabaseFailure, TooMany
from hangmind.web.limits import BODY_BYTES, DRAINED_BYTES
from hangmind.web.server.database import Database
from hangmind.web.server.middleware import RateLimiter
from hangmind.web.server.workers import WorkQueue
from hangmind.words import bundled

FORMATS = Path(__file__).parents[1] / "formats"


def sql(database, statement, *values):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def private(database, game, column="save"):
    [(value,)] = sql(database, f"SELECT {column} FROM games WHERE id = ?", game["id"])
    return json.loads(value)["private"]["setup"] if column == "save" else value


def test_no_answer_holds_the_secret_or_the_seed_before_the_end(server, database):
    game = server.start(level="normal", length=11)
    path, reveal = f"/api/v1/games/{game['id']}", private(database, game, "reveal")
    answers = [
        server.http.get(path),
        server.http.get(f"/api/v1/reveals/{reveal}"),
        server.http.post(f"{path}/guess", json={"guess": "q"}),
        server.http.post(f"{path}/guess", json={"guess": "z" * 11}),
        server.http.post(f"{path}/guess", json={"guess": "short"}),
        server.http.post(f"{path}/secret", json={"secret": "x" * 11}),
        server.http.post(f"{path}/answer", json={"guess": "e", "places": [0]}),
        server.http.post(f"{path}/verdict", json={"cheated": True}),
    ]
    setup, seen = private(database, game), "".join(answer.text for answer in answers)
    for hidden in setup["secret"], setup["seed"], reveal:
        assert hidden not in seen
    assert server.http.get(f"/game/{game['id']}").text == server.http.get("/game/any").text


def test_a_mystery_answers_alike_whether_it_cheats_or_not(server, database):
    # Two words are left to deal. The guesses fit both, and lose the game before they part.
    played = [*bundled.load("en-easy").candidates("_" * 3).without("cat").without("hat")]
    games = {}
    while len(games) < 2:
        game = server.start(level="mystery", list="en-easy", length=3, lives=2, played=played)
        games["honest" if private(database, game)["executioner"] == "simple" else "cheat"] = game

    def transcript(game):
        moves = [("hint", {})] * 3 + [("undo", {"revision": 3}), ("verdict", {"cheated": True})]
        moves += [("guess", {"guess": letter}) for letter in "azt"]
        path = f"/api/v1/games/{game['id']}"
        texts = [server.http.post(f"{path}/{move}", json=body).text for move, body in moves]
        ending = server.http.post(f"{path}/guess", json={"guess": "q"}).text
        texts.append(re.sub('[ch]at|(?<=definition":")[^"]*', "", ending))
        for move, body in ("secret", {"secret": "anything"}), ("hint", {}):
            texts.append(server.http.post(f"{path}/{move}", json=body).text)
        texts.append(server.http.get(f"/api/v1/reveals/{private(database, game, 'reveal')}").text)
        return "\n".join([json.dumps(game), *texts]).replace(game["id"], "")

    assert transcript(games["honest"]) == transcript(games["cheat"])
    endings = {kind: server.move(game, "verdict", cheated=False) for kind, game in games.items()}
    assert endings["cheat"]["wording"]["closing"][-1].startswith("Right: it had no word")
    assert endings["honest"]["wording"]["closing"][-1].startswith("Right: it kept one word")


def test_a_retry_or_a_second_tab_costs_no_life(api):
    game = api.with_secret("kiwi")
    api.move(game, "guess", guess="z", revision=0)
    assert api.refused(game, "guess", guess="z", revision=0) == (409, "stale")
    assert api.refused(game, "guess", guess="Z") == (409, "illegal_move")
    assert api.refused(game, "guess", guess="q", revision=0) == (409, "stale")
    assert api.look(game)["misses"] == ["z"]


def test_of_two_moves_worked_out_at_once_only_one_counts(server, monkeypatch):
    game, both, answer = server.start(level="mind", shape="5"), Barrier(2), Round.answer
    monkeypatch.setattr(Round, "answer", lambda game, **move: (both.wait(20), answer(game, **move)))
    path, body = f"/api/v1/games/{game['id']}/answer", {"guess": "e", "places": []}
    with ThreadPoolExecutor() as pool:
        statuses = pool.map(lambda _: server.http.post(path, json=body).status_code, range(2))
        assert sorted(statuses) == [200, 409]
    assert server.look(game)["lives"] == game["lives"] - 1


def test_an_acknowledged_move_survives_a_killed_server(serve):
    first = serve()
    game = first.api.play(first.api.start(), "eao")
    first.kill()
    api = serve().api
    assert api.look(game) == game
    assert api.play(game)["secret"]


def test_searches_that_fill_their_queue_stall_nobody_else(make_api, monkeypatch):
    api, searching, release = make_api(waiting_searches=4), Barrier(5), Event()

    def endless(*_):
        searching.wait(20)
        release.wait(20)

    monkeypatch.setattr("hangmind.strategies.advice.safest", endless)
    hard = {"pattern": "_oo_", "player": "perfect"}
    with ThreadPoolExecutor(4) as pool:
        searches = [pool.submit(api.post, "/api/v1/solve", **hard) for _ in range(4)]
        searching.wait(20)
        assert api.play(api.start())["secret"]
        assert api.refusal("/api/v1/solve", **hard)[:2] == (429, "too_many")
        assert not any(search.done() for search in searches)
        release.set()
    assert not any(search.result()["proven"] for search in searches)


def test_time_in_the_queue_comes_out_of_a_searchs_budget(monkeypatch):
    clock = iter([100.0, 102.0, 200.0, 260.0])
    monkeypatch.setattr("hangmind.web.server.workers.monotonic", lambda: next(clock))
    lane = WorkQueue("test", 10, seconds=5.0)
    with ThreadPoolExecutor() as pool:  # a browser test may have left a loop in this thread
        budgets = [pool.submit(asyncio.run, lane.run(float)).result() for _ in range(2)]
    assert budgets == [3.0, 0.5]


@pytest.mark.parametrize("streamed", [False, True])
def test_a_body_over_the_limit_is_refused(api, streamed):
    content = b" " * (BODY_BYTES + 1)
    response = api.http.post("/api/v1/games", content=iter([content]) if streamed else content)
    assert (response.status_code, response.json()["error"]["code"]) == (413, "too_large")


@pytest.mark.parametrize("size", [1_100_000, 10_000_000])
def test_a_client_that_sends_all_before_it_reads_gets_its_refusal(site, size):
    with closing(HTTPConnection(site.address.removeprefix("http://"), timeout=30)) as connection:
        connection.request("POST", "/api/v1/games", b" " * size, {"Connection": "close"})
        assert connection.getresponse().status == 413


@pytest.mark.parametrize(
    "headers",
    [
        {"Content-Length": DRAINED_BYTES + 1},
        {"Content-Length": BODY_BYTES + 1, "Expect": "100-continue"},
    ],
)
def test_a_body_that_is_not_worth_draining_is_refused_before_it_is_sent(site, headers):
    with closing(HTTPConnection(site.address.removeprefix("http://"), timeout=30)) as connection:
        connection.request("POST", "/api/v1/games", headers=headers)
        assert connection.getresponse().status == 413


def test_requests_past_the_rate_are_told_when_to_come_back(make_api):
    api = make_api(requests_at_once=3, requests_a_second=0.01)
    responses = [api.http.get("/api/v1/health") for _ in range(4)]
    assert [response.status_code for response in responses] == [200, 200, 200, 429]
    assert 0 < int(responses[-1].headers["retry-after"]) <= 100


def test_an_allowance_refills_and_is_kept_for_each_address():
    now = [0.0]
    allowance = RateLimiter(1, 0.5, lambda: now[0])
    one, other = (Request({"type": "http", "client": (name, 1)}) for name in ("one", "other"))
    allowance.spend(one)
    allowance.spend(other)
    with pytest.raises(TooMany) as refusal:
        allowance.spend(one)
    assert refusal.value.seconds == 2
    now[0] = 2.0
    allowance.spend(one)


def test_a_full_store_drops_idle_games_but_never_a_live_one_or_a_classs(make_api, database):
    api = make_api(games=3)
    idle, pupils, live = api.start(), api.with_secret("kiwi"), api.start()
    assert api.refusal("/api/v1/games")[:2] == (429, "full")
    sql(database, "UPDATE games SET used_on = used_on - 2 WHERE id != ?", live["id"])
    api.start()
    assert api.http.get(f"/api/v1/games/{idle['id']}").status_code == 404
    assert (api.look(pupils), api.look(live)) == (pupils, live)


@pytest.mark.parametrize("path", ["/", "/static/js/dom.js", "/api/v1/health", "/nowhere"])
def test_every_answer_carries_the_content_security_policy(server, path):
    headers = server.http.get(path).headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["referrer-policy"] == "no-referrer"


def test_a_move_that_cannot_be_stored_is_not_acknowledged(server, database):
    game = server.start()
    sql(database, "CREATE TRIGGER jam BEFORE UPDATE ON games BEGIN SELECT RAISE(ABORT, 'x'); END")
    assert server.refused(game, "guess", guess="z") == (503, "store_failure")
    assert server.look(game) == game


def test_a_game_that_no_longer_fits_is_reported_without_its_secret(server, database):
    game = server.play(server.with_secret("kiwi"), "k")
    sql(database, "UPDATE games SET save = replace(save, 'kiwi', 'lime')")
    response = server.http.get(f"/api/v1/games/{game['id']}")
    assert response.status_code == 410
    assert "lime" not in response.text


@pytest.mark.parametrize("damage", ["substr(save, 1, 50)", "'{}'", "'[1]'", "'{\"list\": 1}'"])
def test_a_damaged_row_is_refused_as_json(server, database, damage):
    game = server.start()
    sql(database, f"UPDATE games SET save = {damage}")
    assert server.refused(game, "guess", guess="e") == (410, "unreadable")


def restore(database, version=1):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript((FORMATS / f"server-{version}.sql").read_text(encoding="utf-8"))


def zero_last_page(database, long_text=False):
    restore(database)
    if long_text:
        sql(database, "UPDATE challenges SET content = content || ?", " " * 20_000)
    database.write_bytes(database.read_bytes()[:-4096] + bytes(4096))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("Dear diary, " * 20), "not a database"),
        (lambda path: sql(path, "CREATE TABLE games (x)"), "not one that"),
        (lambda path: (Database(path).close(), sql(path, "PRAGMA user_version = 99")), "newer"),
        (zero_last_page, "damaged|malformed"),
        (lambda path: zero_last_page(path, long_text=True), "damaged"),
    ],
)
def test_a_database_that_is_not_ours_is_refused_and_left_alone(database, spoil, cause):
    spoil(database)
    before = database.read_bytes()
    with pytest.raises(DatabaseFailure, match=cause):
        Database(database)
    assert database.read_bytes() == before


@pytest.mark.parametrize("version", [1, 2, 3])
def test_each_version_of_the_database_opens_whole(make_api, database, version):
    restore(database, version)
    api = make_api()
    evil = api.look({"id": "evil"})
    assert (evil["misses"], evil["assisted"]) == (["q", "z"], True)
    assert api.play(evil)["secret"] not in ("house", "water")
    assert api.get("/api/v1/reveals/reveal-1")["secret"] == "Straße"
    results = api.get("/site/results/key")
    assert [tally["wins"] for tally in results["words"]] == [1, 0]
    assert api.play(api.next_game({"id": "run"}), "igel")["outcome"] == "won"


@pytest.mark.parametrize("version", [1, 2])
def test_an_earlier_releases_challenge_can_be_changed_and_keeps_its_results(
    make_api, database, version
):
    restore(database, version)
    api = make_api()
    entries = [{"word": "Strasse", "number": 1}, {"word": "Hase"}]
    api.change("key", lambda draft: draft.update(points=True, entries=entries))
    assert api.play(api.next_game({"id": "run"}), "igel")["secret"] == "Igel"
    assert api.play(api.next_game({"id": "run"}), "hase")["secret"] == "Hase"
    points = [(line["word"], line["points"]) for line in api.table("key")]
    assert points == [("Straße", "9"), ("Igel", ""), ("Hase", "10")]


def test_a_database_remembers_a_contest_and_its_changes(make_api, database):
    restore(database, 3)
    api = make_api()
    stored = api.get("/site/drafts/contest-key")
    assert (stored["revision"], stored["draft"]["time_limit"]) == (1, 45)
    assert api.look({"id": "late"})["wording"]["definition"] == "A … from New Zealand"
    lines = [(it["word"], it["out of time"], it["points"]) for it in api.table("contest-key")]
    assert lines == [("limme", "0", "8"), ("kiwi", "1", "0")]


def test_the_first_releases_games_with_vowel_signs_go_on_to_their_results(make_api, database):
    restore(database, "1-signs")
    api = make_api()
    [(key,)] = sql(database, "SELECT results_key FROM challenges")
    runs = api.get(f"/site/results/{key}")["people"]
    games = [api.next_game(run) for run in runs]
    stood = [(game["pattern"], game["lives"]) for game in games]
    assert stood == [("कि_ा_", 5), ("__்_ி", 6), ("น้ํ___็_", 6)]
    assert games[0]["wording"]["hints"] == ["Clue: a book", "Try the letter S."]
    for run in runs:
        while game := api.next_game(run):
            api.play(game, normalize("NFKC", private(database, game)["secret"]))
        for finished in api.get(f"/site/runs/{run['id']}")["games"]:
            reveal = api.get(f"/api/v1/reveals/{api.look(finished)['reveal']}")
            assert reveal["secret"] == finished["word"]
    assert [word["wins"] for word in api.get(f"/site/results/{key}")["words"]] == [3, 2, 3]


def tables(database):
    with closing(sqlite3.connect(database)) as connection:
        names = connection.execute("SELECT name FROM sqlite_master ORDER BY name").fetchall()
        return {it: connection.execute(f"PRAGMA table_info({it})").fetchall() for (it,) in names}


def test_an_upgraded_database_and_the_sample_have_the_tables_of_a_new_one(tmp_path):
    new, first, second, sample = (tmp_path / name for name in ("new", "1", "2", "3"))
    for path in first, second, sample:
        restore(path, path.name)
    for path in new, first, first, second:
        Database(path).close()
    assert tables(new) == tables(first) == tables(second) == tables(sample)


def test_the_first_releases_projector_games_and_namesakes_are_set_apart(make_api, database):
    restore(database, 1)
    sql(database, "INSERT INTO runs VALUES ('a', 'challenge', 'Whole class')")
    sql(database, "INSERT INTO runs VALUES ('b', 'challenge', 'Ada')")
    results = make_api().get("/site/results/key")
    assert [row["name"] for row in results["people"]] == ["Ada", "Ada (2)"]
    assert [row["name"] for row in results["uncounted"]] == ["Whole class"]


def test_a_database_remembers_kinds_of_run_and_what_was_deleted(make_api, database):
    restore(database, 2)
    api = make_api()
    assert api.get("/site/runs/wall")["kind"] == "class"
    assert "was deleted" in api.refusal("/site/challenges/gone/runs")[2]
    assert "has removed" in api.refusal("/site/runs/removed/next")[2]
