"""Getting a challenge back, changing it while it is played, and downloading its list."""

import pytest
from web.clients import as_entries


def play_all(api, run):
    """Solve each word that is left, by way of the letters in turn. Gives the words."""
    secrets = []
    while game := api.next_game(run):
        secrets.append(api.play(game, "abcdefgh")["secret"])
    return secrets


def test_a_challenge_comes_back_as_it_was_made(api):
    rules = {"title": "Woche 1", "language": "de", "lives": 4, "theme": "gallows"}
    rules |= {"clues_shown": False, "time_limit": 45, "points": True}
    _, key = api.challenge(("Kuh", "Die Kuh gibt Milch", ["milch"], ["kuh"]), **rules)
    entry = {"word": "Kuh", "clue": "Die Kuh gibt Milch", "hidden": ["milch"], "shown": ["kuh"]}
    assert api.get(f"/site/drafts/{key}")["draft"] == rules | {"entries": [entry | {"number": 1}]}


def test_a_change_keeps_a_servers_link_and_gives_the_static_site_a_new_one(api, request):
    challenge, key = api.challenge("ab")
    new_key = api.change(key, lambda draft: draft["entries"][0].update(word="cd"))
    assert play_all(api, api.join(api.challenge_id(new_key))) == ["cd"]
    on_server = request.node.callspec.id == "server"
    assert play_all(api, api.join(challenge)) == ["cd" if on_server else "ab"]


def test_a_corrected_word_keeps_its_results_and_its_games_under_way(server):
    challenge, key = server.challenge(("abb", "old clue"), "cd")
    done, playing, later = (server.join(challenge, name) for name in ("Ada", "Bob", "Cy"))
    server.play(server.next_game(done), "ab")
    game = server.play(server.next_game(playing), "a")
    server.change(key, lambda draft: draft["entries"][0].update(word="ab", clue="new clue"))
    assert server.look(game) == game
    words = [play_all(server, run) for run in (done, playing, later)]
    assert words == [["cd"], ["abb", "cd"], ["ab", "cd"]]
    column = server.results(key)["words"][0]
    assert (column["word"], column["played_as"], column["wins"]) == ("ab", ["abb"], 3)
    lines = [(line["word"], line["now listed as"]) for line in server.table(key)]
    assert lines[::2] == [("abb", "ab"), ("abb", "ab"), ("ab", "ab")]


def test_a_dropped_word_keeps_its_results_and_nobody_skips_or_repeats_another(server):
    challenge, key = server.challenge("ab", "cd", "ef", points=True)
    playing, later = server.join(challenge, "Ada"), server.join(challenge, "Bob")
    server.next_game(playing)
    server.change(key, lambda draft: draft["entries"].pop(0))
    assert play_all(server, playing) == ["ab", "cd", "ef"]
    assert play_all(server, later) == ["cd", "ef"]
    results = server.results(key)
    columns = [(it["word"], it["dropped"], it["finished"]) for it in results["words"]]
    assert columns == [("ab", True, 1), ("cd", False, 2), ("ef", False, 2)]
    assert [(it["words"], it["points"]) for it in results["people"]] == [(3, 14), (2, 14)]
    assert [line["points"] for line in server.table(key)] == ["", "8", "6", "8", "6"]


def test_an_added_word_is_new_to_all_even_where_another_was_dropped(server):
    challenge, key = server.challenge("ab", "cd")
    run = server.join(challenge)
    play_all(server, run)
    server.change(key, lambda draft: draft["entries"].pop())
    assert server.results(key)["people"][0]["is_done"]
    server.change(key, lambda draft: draft["entries"].append({"word": "ef", "number": 2}))
    assert not server.results(key)["people"][0]["is_done"]
    assert play_all(server, run) == ["ef"]
    assert [game["word"] for game in server.run(run)["games"]] == ["ab", "cd", "ef"]


def test_a_tab_that_is_out_of_date_cannot_undo_a_change(server):
    _, key = server.challenge("ab")
    old = server.get(f"/site/drafts/{key}")
    server.change(key, lambda draft: draft.update(title="New"))
    assert "changed elsewhere" in server.refusal(f"/site/drafts/{key}", **old)[2]
    assert server.results(key)["challenge"]["title"] == "New"


def test_a_change_that_is_sent_twice_is_made_once(server):
    _, key = server.challenge(("ab", "a clue", ["clue"]))
    change = server.get(f"/site/drafts/{key}")
    change["draft"]["entries"].append({"word": "cd"})
    for _ in range(2):
        server.post(f"/site/drafts/{key}", **change)
    assert [column["word"] for column in server.results(key)["words"]] == ["ab", "cd"]


@pytest.mark.parametrize("entries", [[], [{"word": "123"}]])
def test_a_change_that_cannot_be_played_changes_nothing(api, entries):
    _, key = api.challenge("ab")
    stored = api.get(f"/site/drafts/{key}")
    assert api.refusal(f"/site/drafts/{key}", draft={"entries": entries}, revision=0)[0] == 422
    assert api.get(f"/site/drafts/{key}") == stored


def test_the_players_link_neither_shows_nor_changes_a_servers_words(server):
    challenge, _ = server.challenge("ab")
    assert server.http.get(f"/site/drafts/{challenge}").status_code == 404
    change = {"draft": {"entries": [{"word": "cd"}]}, "revision": 0}
    assert server.refusal(f"/site/drafts/{challenge}", **change)[0] == 404


@pytest.mark.parametrize(
    "rows",
    [
        [("Käse", 'Gelb, "löchrig"; gut'), ("ice age", ""), ("Hi, Al!", "a greeting: short")],
        [("cat", ""), ("dog", "")],
        [("parler", "-er verb: to speak"), ("four", "=2+2"), ("Hund", "dog; -e")],
        [("gerund", "'-ing' word"), ("-ment", "-ly, as in l'usage")],
    ],
)
def test_a_downloaded_list_is_read_back_as_it_was(api, rows):
    file = api.post("/site/lists", entries=as_entries(rows), title="Week 5")
    assert file["name"] == "Week 5, words.csv"
    assert ",=" not in file["text"]
    sent = {"content": file["text"].encode(), "params": {"name": file["name"]}}
    read = api.http.post("/site/readings", **sent).json()["rows"]
    assert [(row["word"], row["clue"]) for row in read] == rows
