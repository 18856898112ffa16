"""Playing and solving through the JSON API, on the server and on the static site."""

import json
from datetime import date, timedelta

import pytest
from starlette.testclient import TestClient

from hangmind.gameplay.deal import daily_word
from hangmind.gameplay.levels import LEVELS, languages
from hangmind.web.limits import ServerLimits
from hangmind.web.server.app import create_app
from hangmind.words import bundled


def test_a_bot_wins_an_evil_game_by_asking_the_solver(api):
    game = api.http.post("/api/v1/games").json()
    while game["outcome"] == "unfinished":
        board = {"pattern": game["pattern"], "missed": "".join(game["misses"])}
        best = api.post("/api/v1/solve", list=game["list"], player="clever", **board)["best"]
        game = api.move(game, "guess", guess=best)
    assert (game["level"], game["outcome"], game["cheated"]) == ("evil", "won", True)
    assert game["secret"] == game["pattern"]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_to_an_end_on_a_listed_word(api, level):
    game = api.play(api.start(level=level, length=12 if level == "perfect" else None))
    assert game["secret"] in bundled.load(game["list"]).words
    assert game["proven"]


@pytest.mark.parametrize("language", languages())
def test_every_language_has_its_own_keys(api, language):
    game = api.start(level="easy", language=language, lives=40)
    letters = "".join(key["letter"] for key in game["keys"])
    assert letters == bundled.load(language).alphabet.letters
    assert api.play(game, letters)["outcome"] == "won"


@pytest.mark.parametrize("level", ["easy", "evil", "mystery"])
def test_a_game_names_its_language_and_its_category(api, level):
    game = api.start(level=level, category="animals")
    assert (game["language_name"], game["wording"]["category"]) == ("English", "Animals")


def test_the_catalogue_names_what_a_game_accepts(api):
    catalogue = api.get("/api/v1/catalogue")
    game = api.start(level="easy", category="animals", theme="balloons")
    assert game["wording"]["category"] == catalogue["categories"]["en"]["animals"]
    assert game["list"] in [entry["name"] for entry in catalogue["lists"]]
    assert game["wording"]["lives"] == "9 balloons"
    assert api.get(f"/api/v1/games/{game['id']}", theme="gallows")["wording"]["lives"] == "9 lives"


@pytest.mark.parametrize("level", ["easy", "evil"])
def test_played_words_are_not_dealt_again(make_api, level):
    *played, last = bundled.load("en-easy").candidates("_" * 8)
    game = make_api().start(level=level, list="en-easy", length=8, played=played)
    # A second server must work out from the stored game alone which words are out of play.
    assert make_api().play(game)["secret"] == last


def test_the_daily_word_is_the_same_for_everyone_and_only_for_today(api):
    today = date.today()
    game = api.play(api.start(level="daily", day=today.isoformat()))
    assert game["secret"] == daily_word(bundled.load(game["list"]), today)
    assert game["secret"] not in game["wording"]["share"].partition("\n")[2]
    later = (today + timedelta(days=3)).isoformat()
    assert api.refusal("/api/v1/games", level="daily", day=later)[0] == 422


def test_hints_come_by_steps_and_mark_the_game(api):
    game = api.start(level="evil")
    game = api.move(api.move(game, "hint"), "hint")
    assert game["assisted"]
    assert "words fit" in game["wording"]["hints"][0]
    assert "best bet" in game["wording"]["hints"][1]


def test_undo_is_for_practice_and_a_retry_undoes_nothing_more(api):
    game = api.play(api.start(practice=True), "qz")
    assert api.move(game, "undo", revision=2)["misses"] == ["q"]
    assert api.refused(game, "undo", revision=2) == (409, "stale")
    assert api.refused(api.play(api.start(), "q"), "undo", revision=1) == (422, "invalid")


def test_the_computer_guesses_a_word_kept_in_mind(api):
    game = api.start(level="mind", shape="6")
    while guess := game["proposal"]:
        places = [place for place, letter in enumerate("banana") if letter == guess]
        game = api.move(game, "answer", guess=guess, places=places)
    assert (game["outcome"], game["secret"]) == ("won", "banana")


def test_a_word_that_beat_the_computer_must_bear_out_the_answers(api):
    game = api.start(level="mind", shape="4", lives=1)
    guess = game["proposal"]
    assert api.refused(game, "answer", guess=guess, places=[9]) == (422, "contradiction")
    api.move(game, "answer", guess=guess, places=[])
    assert api.refused(game, "secret", secret=guess * 4) == (422, "contradiction")
    assert api.move(game, "secret", secret="lynx")["secret"] == "lynx"


def test_the_reveal_has_its_own_id_which_allows_no_move(api):
    game = api.play(api.start(length=5, lives=3))
    reveal = api.get(f"/api/v1/reveals/{game['reveal']}")
    assert game["id"] not in json.dumps(reveal)
    assert api.http.get(f"/api/v1/games/{game['reveal']}").status_code == 404
    words = len(bundled.load(game["list"]).candidates("_____"))
    for turn in reveal["turns"]:
        assert sum(family["size"] for family in turn["families"]) + turn["other_words"] == words
        [words] = [family["size"] for family in turn["families"] if family["kept"]]


def test_the_reveal_finds_the_guess_that_lost_a_forced_win(api):
    game = api.play(api.start(level="perfect", length=12), "qzxjkwvfybhgmpduclrsntoiae")
    path = f"/api/v1/reveals/{game['reveal']}"
    assert not any(turn["keepers"] for turn in api.get(path)["turns"])
    assert any(turn["keepers"] for turn in api.get(path, search=True)["turns"])


def test_a_move_made_without_a_proof_is_not_called_perfect(make_api):
    api = make_api(search_seconds=0)
    # Each proof takes over 200,000 positions, and no other test leaves them in the table.
    game = api.start(level="perfect", list="fr-all", length=4, lives=14)
    assert game["proven"]
    game = api.play(game, "e")
    assert not game["proven"]
    assert "perfect" not in game["wording"]["title"].lower()
    advice = api.post("/api/v1/solve", pattern="___", list="fr-all", player="perfect")
    assert not advice["proven"]


def test_solving_counts_all_the_words_and_sends_the_commonest(api):
    board = {"pattern": "? o o ?", "missed": "k, l"}
    solution = api.post("/api/v1/solve", **board, list="en-large", player="clever", limit=3)
    fitting = [
        word
        for word in bundled.load("en-large").words
        if len(word) == 4 and word[1:3] == "oo" and not set(word[::3]) & set("okl")
    ]
    assert (solution["count"], len(solution["words"])) == (len(fitting), 3)
    assert solution["words"][0] == "good"
    best = solution["best"]
    count = sum(best in word for word in fitting)
    share = pytest.approx(count / len(fitting))
    assert solution["letters"][0] == {"letter": best, "count": count, "probability": share}


@pytest.mark.parametrize("player", ["clever", "perfect"])
@pytest.mark.parametrize(
    ("pattern", "by_spelling"),
    [("qx_z_", True), ("qx_z_ zq_x", True), ("_ird", False), ("qx_z_ _ird", False), ("qxz", False)],
)
def test_advice_says_when_it_goes_by_spelling(api, player, pattern, by_spelling):
    assert api.post("/api/v1/solve", pattern=pattern, player=player)["by_spelling"] is by_spelling


def test_perfect_advice_says_what_it_proved(api):
    # Bird, gird: one miss settles it.
    solution = api.post("/api/v1/solve", pattern="_ird", player="perfect", list="en-large")
    assert set(solution["words"]) == {"bird", "gird"}
    assert (solution["worst"], solution["proven"]) == (1, True)


def test_openapi_lists_just_the_routes_that_are_kept_for_good(server):
    moves = "guess hint undo answer secret verdict play-on give-up par".split()
    paths = [
        "health",
        "catalogue",
        "solve",
        "best-words",
        "games",
        "games/{game}",
        "reveals/{reveal}",
    ]
    paths += [f"games/{{game}}/{move}" for move in moves]
    assert set(server.get("/openapi.json")["paths"]) == {f"/api/v1/{path}" for path in paths}
    assert server.http.get("/docs").status_code == 404


def test_openapi_describes_every_field(server):
    schemas = server.get("/openapi.json")["components"]["schemas"]
    assert not [
        f"{name}.{field}"
        for name, schema in schemas.items()
        for field, about in schema.get("properties", {}).items()
        if not about.get("description")
    ]


def test_openapi_states_the_rules_that_requests_are_held_to(server):
    described = server.get("/openapi.json")
    new_game = described["components"]["schemas"]["NewGame"]
    assert new_game["additionalProperties"] is False
    assert new_game["properties"]["theme"]["enum"] == ["gallows", "balloons"]
    assert {"type": "integer", "minimum": 1, "maximum": 999} in new_game["properties"]["lives"][
        "anyOf"
    ]
    paths = described["paths"]
    assert not paths["/api/v1/games"]["post"]["requestBody"]["required"]
    assert paths["/api/v1/solve"]["post"]["requestBody"]["required"]
    parameters = paths["/api/v1/reveals/{reveal}"]["get"]["parameters"]
    assert [each["name"] for each in parameters] == ["reveal", "theme", "search"]


def test_no_key_of_a_game_is_ever_dropped(api):
    promised = """id revision level language list theme day pattern spelled keys misses lives
        starting_lives stage outcome assisted practice can_undo awaits_verdict proposal proven
        secret cheated verdict reveal wording"""
    assert set(promised.split()) <= set(api.start())


def test_an_evil_board_can_be_played_on_and_sent_to_a_friend(api):
    game = api.play(api.start(length=5, lives=1, played=["house", "water"]), "e")
    assert (game["can_play_on"], game["awaits_par"]) == (True, True)
    more = api.move(game, "play-on")
    assert (more["outcome"], more["lives"]) == ("unfinished", 0)
    end = api.play(more)
    assert (end["outcome"], end["pattern"]) == ("lost", end["secret"])
    assert api.move(end, "par")["par"] > 1
    friends = api.play(api.start(board=game["board"] + "."), "e")
    mine, theirs = (api.get(f"/api/v1/reveals/{each['reveal']}") for each in (end, friends))
    assert mine["turns"][:1] == theirs["turns"]
    assert (mine["secret"], mine["turns"][-1]["pattern"]) == (end["secret"], end["secret"])
    assert friends["secret"] in api.move(friends, "give-up")["wording"]["closing"][1]
    assert api.refusal("/api/v1/games", board=game["board"][:12])[:2] == (422, "invalid")


def test_a_reveal_outlives_the_undoing_of_its_ending(api):
    lost = api.play(api.start(practice=True, lives=1), "z")
    api.move(lost, "undo", revision=lost["revision"])
    assert api.get(f"/api/v1/reveals/{lost['reveal']}")["secret"] == lost["secret"]


def test_everything_is_served_under_a_sub_path(database):
    with TestClient(create_app(database, ServerLimits(), root_path="/play")) as http:
        for prefix in "/play", "":  # a proxy may strip it
            assert 'href="/play/static/css/base.css"' in http.get(f"{prefix}/solver").text
            assert http.get(f"{prefix}/static/css/base.css").is_success
            assert http.post(f"{prefix}/api/v1/games").is_success
        assert http.get("/play").is_success


def test_the_best_words_to_pick(api):
    found = api.get("/api/v1/best-words", length=5, limit=2)
    assert set(found) == {"length", "lives", "lower", "upper", "count", "words"}
    assert [set(word) for word in found["words"]] == [{"word", "probability"}] * 2


def test_a_browsers_results_are_tallied(api):
    won = {"level": "evil", "won": True, "assisted": False, "verdict_right": None, "misses": 2}
    evil, _ = api.post("/site/tallies", results=[won, won | {"won": False}, won, won])
    assert (evil["games"], evil["wins"], evil["streak"], evil["misses"]) == (4, 3, 2, [0, 0, 4])


def test_a_mystery_holds_back_its_reveal_until_the_verdict(api):
    ended = api.play(api.start(level="mystery"))
    assert (ended["awaits_verdict"], ended["cheated"], ended["reveal"]) == (True, None, None)
    judged = api.move(ended, "verdict", cheated=True)
    assert api.get(f"/api/v1/reveals/{judged['reveal']}")["secret"] == ended["secret"]
