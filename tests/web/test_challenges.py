"""Reading a list, setting it as a challenge, and marking the class."""

import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, product
from threading import Barrier
from urllib.parse import unquote

import openpyxl
import pytest
from web.clients import as_entries, refusal_in

from hangmind.gameplay.challenges import Challenge
from hangmind.web.limits import CHALLENGE_WORDS

WORDS = [("volcano", "it erupts"), ("tectonic plate", "a slab of crust"), ("magma", "")]


def read(api, content, **query):
    return api.http.post("/site/readings", content=content, params=query)


def rows_of(reading):
    return [(row["word"], row["clue"], bool(row["skipped"])) for row in reading["rows"]]


def test_a_paste_shows_what_was_read_and_skipped(api):
    reading = read(api, b"volcano: it erupts\n12345\nmagma: molten rock\nmagma\n").json()
    assert rows_of(reading) == [
        ("volcano", "it erupts", False),
        ("12345", "", True),
        ("magma", "molten rock", False),
    ]
    assert reading["rows"][1]["skipped"]["line"] == 2
    assert reading["repeats"] == 1


@pytest.mark.parametrize("odd", ["d__g - it barks", "d__g: it barks"])
@pytest.mark.parametrize("columns", ["1,2", "2,1"])
def test_an_odd_line_keeps_both_its_cells_and_its_place(api, odd, columns):
    text = f"cat - it purrs\n{odd}\nhen - it clucks\ncow - it moos"
    row = read(api, text.encode(), columns=columns).json()["rows"][1]
    cells = ["d__g", "it barks"]
    assert [row["word"], row["clue"]] == (cells if columns == "1,2" else cells[::-1])


def test_a_list_of_bare_words_has_each_on_its_line(api):
    rows = read(api, b"cat\n\nDog\n42\ndog\nice age\nhen").json()["rows"]
    places = [(row["word"], row["place"]) for row in rows]
    assert places == [
        ("cat", ":1"),
        ("dog", ":3 :5"),
        ("42", ":4"),
        ("ice age", ":6"),
        ("hen", ":7"),
    ]


def test_a_workbook_can_be_uploaded(api):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("word", "clue"), ("Äpfel", "Obst")]:
        book.active.append(row)
    book.save(file)
    reading = read(api, file.getvalue(), name="week 1.xlsx", language="de").json()
    assert rows_of(reading) == [("Äpfel", "Obst", False)]


def preview(api, *entries, **rules):
    return api.post("/site/previews", entries=as_entries(entries), **rules)


@pytest.mark.parametrize("clues_shown", [True, False])
@pytest.mark.parametrize(
    ("hidden", "shown", "seen", "at_end"),
    [
        ([], [], "… erupt, and Etna is a …", "Volcanoes erupt, and Etna is a volcano"),
        (["etna"], [], "… erupt, and … is a …", "Volcanoes erupt, and … is a volcano"),
        (
            [],
            ["volcanoes"],
            "Volcanoes erupt, and Etna is a …",
            "Volcanoes erupt, and Etna is a volcano",
        ),
    ],
)
def test_the_preview_masks_a_clue_just_as_the_game_does(
    api, clues_shown, hidden, shown, seen, at_end
):
    entry = "volcano", "Volcanoes erupt, and Etna is a volcano", hidden, shown
    first, second = preview(api, entry, "magma")["rows"]
    assert (first["clue"], second["clue"]) == (seen, "")
    assert "".join(piece["text"] for piece in first["pieces"]) == entry[1]
    game = api.with_secret(entry, clues_shown=clues_shown)
    game = game if clues_shown else api.move(game, "hint")
    assert (game["clue"], game["wording"]["hints"]) == (seen, [f"Clue: {seen}"])
    assert api.play(game, "volcan")["wording"]["definition"] == at_end


@pytest.mark.parametrize(
    ("entry", "other", "caution"),
    [
        (
            ("fish", "A Goldfish is one"),
            "cat",
            "The clue has something like the answer: “Goldfish”.",
        ),
        (("fish", "A goldfish is one", ["goldfish"]), "cat", None),
        (("fish", "Cats eat it"), "cat", "The clue holds “cat”, from this list."),
        (("fish", "Cats eat it", ["cats"]), "cat", None),
        (("milk", "Eine Kuh gibt sie"), "die Kuh", "The clue holds “die Kuh”, from this list."),
        (("fish", "It is in the sea"), "Red Sea", None),
        (("さかな", "ねこがたべる"), "ねこ", "The clue holds “ねこ”, from this list."),
    ],
)
def test_the_preview_points_out_what_a_clue_may_still_give_away(api, entry, other, caution):
    assert preview(api, entry, other)["rows"][0]["cautions"] == ([caution] if caution else [])


def test_the_preview_names_the_words_that_widen_the_keyboard(api):
    warning = preview(api, ("cat", ""), ("кот", ""))["keyboard_warning"]
    keys = len(api.next_game(api.join(api.challenge("cat", "кот")[0]))["keys"])
    assert f"of “кот” is English, so every word gets {keys} keys in place of 26" in warning
    assert "“пёс” and 2 more" in preview(api, *[("пёс", "")] * 5)["keyboard_warning"]
    assert preview(api, ("café", ""))["keyboard_warning"] is None
    assert preview(api, ("кот", ""), language="ru")["keyboard_warning"] is None


def test_the_preview_says_which_word_cannot_be_played_and_what_the_title_gives_away(api):
    seen = preview(api, ("cat", ""), ("123", ""), ("Red Sea", ""), title="Cats of the red sea")
    faults = [row["fault"] for row in seen["rows"]]
    assert faults == [None, "The secret needs at least one letter to guess.", None]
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
        "played_as": [],
        "dropped": False,
        "finished": 2,
        "wins": 1,
        "assisted_wins": 1,
        "mean_misses": 1.5,
        "common_misses": "Z Q",
    }
    assert results["words"][1]["finished"] == 0
    assert {
        it["name"]: [score and score["outcome"] for score in it["scores"]]
        for it in results["people"]
    } == {
        "Ada": ["won", "unfinished"],
        "=Bob()": ["lost", None],
        "Player 3": [None, None],
    }
    assert server.table(key)[-1] == {
        "name": "'=Bob()",
        "word": "ab",
        "outcome": "lost",
        "misses": "2",
        "wrong guesses": "Z Q",
        "assisted": "0",
    }


def test_a_wrong_phrase_stands_apart_from_the_missed_letters(server):
    challenge, key = server.challenge("ice age")
    server.play(server.next_game(server.join(challenge)), ["z", "red car", "q", "ice age"])
    assert server.table(key)[0]["wrong guesses"] == 'Z "RED CAR" Q'
    assert server.results(key)["words"][0]["common_misses"] == 'Z "RED CAR" Q'


def test_each_challenges_results_have_a_file_name_of_their_own(server):
    challenge, key = server.challenge("kiwi", title='Woche 5/6: "Käse"')
    header = server.http.get(f"/site/results/{key}/results.csv").headers["content-disposition"]
    name = unquote(header.removeprefix("attachment; filename*=UTF-8''"))
    assert re.fullmatch(rf"Woche 5-6 Käse, results [\d-]{{10}} {challenge[:4]}\.csv", name)


@pytest.mark.parametrize("kind", ["class", "trial"])
def test_a_game_that_is_not_counted_needs_the_teachers_key(server, kind):
    (challenge, key), (_, other) = server.challenge("kiwi"), server.challenge("lime")
    for tried in "", "é", challenge, server.teacher_key(other):
        refusal = server.refusal(f"/site/challenges/{challenge}/runs", kind=kind, key=tried)
        assert "private page" in refusal[2]
    teacher_key = server.teacher_key(key)
    run = server.join(challenge, kind=kind, key=teacher_key)
    assert teacher_key not in json.dumps([run, server.get(f"/site/challenges/{challenge}")])
    for path in "results", "drafts":
        assert server.http.get(f"/site/{path}/{teacher_key}").status_code == 404


@pytest.mark.parametrize("kind", ["class", "trial"])
def test_a_game_that_is_not_counted_takes_no_pupils_name_or_number(api, kind):
    challenge, key = api.challenge("kiwi")
    api.join(challenge, "Ada", kind=kind, key=api.teacher_key(key))
    assert [api.join(challenge, name)["name"] for name in ("", "Ada")] == ["Player 1", "Ada"]


def test_deleting_a_challenge_takes_its_names_and_games_with_it(server):
    challenge, key = server.challenge("kiwi")
    run = server.join(challenge, "Ada")
    game = server.next_game(run)
    assert server.http.delete(f"/site/results/{challenge}").status_code == 404
    assert server.http.delete(f"/site/results/{key}").status_code == 204
    for path in f"/site/results/{key}", f"/site/runs/{run['id']}", f"/api/v1/games/{game['id']}":
        assert refusal_in(server.http.get(path))[:2] == (404, "deleted")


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
