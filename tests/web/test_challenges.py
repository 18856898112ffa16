"""Reading a list, setting it as a challenge, and marking the class."""

import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, product
from threading import Barrier

import openpyxl
import pytest

from hangmind.gameplay.challenges import Challenge
from hangmind.web.limits import CHALLENGE_WORDS

WORDS = [("volcano", "it erupts"), ("tectonic plate", "a slab of crust"), ("magma", "")]


def read(api, content, **query):
    return api.http.post("/site/readings", content=content, params=query)


def test_a_paste_shows_what_was_read_and_skipped(api):
    reading = read(api, b"volcano: it erupts\nmagma: molten rock\n12345\nmagma\n").json()
    assert reading["entries"] == [
        {"word": "volcano", "clue": "it erupts"},
        {"word": "magma", "clue": "molten rock"},
    ]
    assert [(line["line"], line["text"]) for line in reading["skipped"]] == [(3, "12345")]
    assert reading["repeats"] == 1


def test_a_workbook_can_be_uploaded(api):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("word", "clue"), ("Äpfel", "Obst")]:
        book.active.append(row)
    book.save(file)
    reading = read(api, file.getvalue(), name="week 1.xlsx", language="de").json()
    assert reading["entries"] == [{"word": "Äpfel", "clue": "Obst"}]


def preview(api, *pairs, **rules):
    entries = [{"word": word, "clue": clue} for word, clue in pairs]
    return api.post("/site/previews", entries=entries, **rules)


@pytest.mark.parametrize("clues_shown", [True, False])
def test_the_preview_masks_a_clue_just_as_the_game_does(api, clues_shown):
    entry = "volcano", "Volcanoes erupt, and Etna is a volcano"
    clues = preview(api, entry, ("magma", ""))["clues"]
    assert clues == ["… erupt, and Etna is a …", ""]
    game = api.with_secret(entry, clues_shown=clues_shown)
    game = game if clues_shown else api.move(game, "hint")
    assert game["wording"]["hints"] == [f"Clue: {clues[0]}"]


def test_the_preview_names_the_words_that_widen_the_keyboard(api):
    warning = preview(api, ("cat", ""), ("кот", ""))["keyboard_warning"]
    keys = len(api.next_game(api.join(api.challenge("cat", "кот")[0]))["keys"])
    assert f"of “кот” is English, so every word gets {keys} keys in place of 26" in warning
    assert "“пёс” and 2 more" in preview(api, *[("пёс", "")] * 5)["keyboard_warning"]
    assert preview(api, ("café", ""))["keyboard_warning"] is None
    assert preview(api, ("кот", ""), language="ru")["keyboard_warning"] is None


def test_the_preview_says_which_word_cannot_be_played_and_what_the_title_gives_away(api):
    seen = preview(api, ("cat", ""), ("123", ""), ("Red Sea", ""), title="Cats of the red sea")
    assert seen["faults"] == [None, "The secret needs at least one letter to guess.", None]
    assert seen["title_warning"].endswith("gives away “cat” and “Red Sea”.")
    assert preview(api, ("cat", ""), title="A category")["title_warning"] is None


def test_a_list_over_the_limit_is_refused(api):
    words = islice(product("abcdefghij", repeat=3), CHALLENGE_WORDS + 5)
    response = read(api, "\n".join(map("".join, words)).encode())
    assert response.status_code == 422
    assert str(CHALLENGE_WORDS) in response.json()["error"]["message"]


def test_players_see_no_word_before_they_finish_it(api):
    challenge, key = api.challenge(*WORDS)
    run = api.join(challenge, "Ada")
    game = api.play(api.next_game(run), "volcan")
    second = api.move(api.next_game(run), "hint")
    paths = [f"/site/challenges/{challenge}", f"/site/runs/{run['id']}"]
    paths += [f"/site/games/{second['id']}/run", f"/api/v1/reveals/{game['reveal']}"]
    seen = json.dumps([game, second, *map(api.get, paths)])
    assert "volcano" in seen
    assert not [hidden for hidden in ("tectonic", "magma") if hidden in seen]
    assert key == challenge or key not in seen  # the static site has no private key
    assert api.http.get(f"/site/results/{challenge}").status_code == 404


@pytest.mark.parametrize("shown", [True, False])
def test_a_clue_is_free_if_shown_and_otherwise_the_first_hint(api, shown):
    game = api.with_secret(WORDS[0], clues_shown=shown)
    if not shown:
        assert not game["wording"]["hints"]
        game = api.move(game, "hint")
    assert (game["wording"]["hints"], game["assisted"]) == (["Clue: it erupts"], not shown)


def test_asking_twice_for_the_next_word_skips_none(api):
    run = api.join(api.challenge("ab", "cd")[0])
    assert api.next_game(run) == api.next_game(run)
    assert api.play(api.next_game(run), "ab")["outcome"] == "won"
    assert api.play(api.next_game(run), "cd")["outcome"] == "won"
    assert api.next_game(run) is None


def test_a_language_with_no_list_plays_by_its_own_rules_with_hints(api):
    game = api.move(api.with_secret("Işık", language="tr"), "hint")
    game = api.play(game, "ışk")
    assert (game["outcome"], game["list"]) == ("won", None)
    assert len(api.get(f"/api/v1/reveals/{game['reveal']}", search=True)["turns"]) == 3


def test_the_results_go_word_by_word_and_person_by_person(server):
    challenge, key = server.challenge("ab", "cd", lives=2)
    ada, bob, _ = (server.join(challenge, name) for name in ("Ada", "=Bob()", ""))
    server.play(server.move(server.next_game(ada), "hint"), "zab")
    server.play(server.next_game(ada), "c")
    server.play(server.next_game(bob), "zq")
    results = server.get(f"/site/results/{key}")
    assert results["words"][0] == {
        "word": "ab",
        "finished": 2,
        "wins": 1,
        "assisted_wins": 1,
        "mean_misses": 1.5,
        "common_misses": ["Z", "Q"],
    }
    assert results["words"][1]["finished"] == 0
    assert {
        it["name"]: [score["outcome"] for score in it["scores"]] for it in results["people"]
    } == {
        "Ada": ["won", "unfinished"],
        "=Bob()": ["lost"],
        "Player 3": [],
    }
    table = server.http.get(f"/site/results/{key}/results.csv").content.decode("utf-8-sig")
    assert list(csv.reader(table.splitlines()))[-1] == ["'=Bob()", "ab", "lost", "2", "Z Q", "0"]


def test_deleting_a_challenge_takes_its_names_and_games_with_it(server):
    challenge, key = server.challenge("kiwi")
    run = server.join(challenge, "Ada")
    game = server.next_game(run)
    assert server.http.delete(f"/site/results/{challenge}").status_code == 404
    assert server.http.delete(f"/site/results/{key}").status_code == 204
    for path in f"/site/results/{key}", f"/site/runs/{run['id']}", f"/api/v1/games/{game['id']}":
        assert server.http.get(path).status_code == 404


def test_only_the_private_key_removes_a_row_and_only_from_its_own_challenge(server):
    (challenge, key), (_, other_key) = server.challenge("kiwi"), server.challenge("lime")
    ada, _ = server.join(challenge, "Ada"), server.join(challenge, "Bob")
    for tried, names in (challenge, ["Ada", "Bob"]), (other_key, ["Ada", "Bob"]), (key, ["Bob"]):
        server.http.delete(f"/site/results/{tried}/runs/{ada['id']}")
        assert [row["name"] for row in server.get(f"/site/results/{key}")["people"]] == names
    assert "has removed these results" in server.refusal(f"/site/runs/{ada['id']}/next")[2]


def test_a_start_that_is_sent_twice_is_one_run(api):
    (challenge, _), (other, _), run_id = api.challenge("kiwi"), api.challenge("lime"), "r" * 32
    games = set()
    for name in "Ada", "Ada", "Ada L.":
        run = api.post(f"/site/challenges/{challenge}/runs", id=run_id, name=name)
        assert run["name"] == name
        games.add(api.next_game(run)["id"])
    assert len(games) == 1
    assert api.join(challenge)["name"] == "Player 2"
    for unfit in run_id, "short", 7:
        assert api.refusal(f"/site/challenges/{other}/runs", id=unfit)[:2] == (422, "invalid")


def test_two_requests_at_once_for_the_next_word_get_one_game(server, monkeypatch):
    run, both, deal = server.join(server.challenge("ab", "cd")[0]), Barrier(2), Challenge.deal
    monkeypatch.setattr(Challenge, "deal", lambda *args: (both.wait(20), deal(*args))[1])
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(server.next_game, [run, run])
    assert first == second


def test_no_two_rows_have_one_name(api):
    challenge, _ = api.challenge("kiwi")
    names = [api.join(challenge, name)["name"] for name in ("Sam", "sam", "Sam (2)", "Sam")]
    assert names == ["Sam", "sam (2)", "Sam (2) (2)", "Sam (3)"]


def test_the_link_is_one_that_the_room_can_open(make_api):
    challenge, _ = make_api().challenge("kiwi")
    assert make_api().get(f"/site/challenges/{challenge}")["only_here"]
    cover = make_api("http://teacher.example:8000").get(f"/site/challenges/{challenge}")
    assert cover["link"] == f"http://teacher.example:8000/c/{challenge}"
    assert not cover["only_here"]


def test_a_link_copied_from_a_wall_forgives_capitals_gaps_and_look_alikes(server):
    challenge, _ = server.challenge("kiwi")
    copied = f"{challenge[:4]} {challenge[4:]}".replace("o", "0").replace("l", "1").upper()
    assert server.get(f"/site/challenges/{copied}")["id"] == challenge


@pytest.mark.parametrize(
    ("limit", "code"), [("challenges", "full"), ("challenges_an_hour", "too_many")]
)
def test_challenges_are_limited(make_api, limit, code):
    api = make_api(**{limit: 1})
    api.challenge("kiwi")
    assert api.refusal("/site/challenges", entries=[{"word": "lime"}])[:2] == (429, code)


def test_a_challenge_takes_only_so_many_people(make_api):
    api = make_api(runs_of_a_challenge=1)
    challenge, key = api.challenge("kiwi")
    run = api.join(challenge)
    assert api.refusal(f"/site/challenges/{challenge}/runs")[:2] == (429, "full")
    assert api.post(f"/site/challenges/{challenge}/runs", id=run["id"]) == run
    assert [row["id"] for row in api.get(f"/site/results/{key}")["people"]] == [run["id"]]
