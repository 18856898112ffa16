"""Bad requests, which the server and the static site must refuse alike."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from web.clients import SiteApi, refusal_in

from hangmind.web.limits import CHALLENGE_WORDS
from hangmind.web.routes import ROUTES

JSON = {"content-type": "application/json"}
WITH_BODY = [route for route in ROUTES if "body" in route.takes]


@pytest.fixture
def refusal(server):
    """The status, the code and the message, once both are seen to give the same."""

    def ask_both(method, path, **request):
        responses = [api.http.request(method, path, **request) for api in (server, SiteApi())]
        from_server, from_site = map(refusal_in, responses)
        assert from_server == from_site
        return from_server

    return ask_both


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("games", {"level": "hard"}, "level: Choose from"),
        ("games", {"list": "./words.txt"}, "list: Choose from"),
        ("games", {"executioner": "mine.py"}, "executioner"),
        ("games", {"seed": 1}, "seed"),
        ("games", {"category": "animls"}, "Did you mean 'animals'"),
        ("games", {"length": 90}, "length 90"),
        ("games", {"lives": 0}, "lives"),
        ("games", {"level": "daily", "lives": 26}, "`lives` does not go"),
        ("games", {"level": "mystery", "practice": True}, "`practice` does not go"),
        ("games", {"level": "mind"}, "number of letters"),
        ("games", {"list": "de", "language": "fr"}, "`list` settles"),
        ("solve", {"pattern": "_a_", "player": "mine.py"}, "player"),
        ("solve", {"pattern": "_a_", "missed": "a"}, "both in the pattern and missed"),
        ("solve", {"pattern": "_ж_"}, "not a letter of English"),
        ("solve", {"pattern": ""}, "no pattern"),
        ("games", {"lives": "6"}, "lives: Send a whole number"),
        ("games", {"lives": True}, "lives: Send a whole number"),
        ("games", {"lives": 1.5}, "lives: Send a whole number"),
        ("games", {"level": None}, "level: Send text"),
        ("games", {"practice": 1}, "practice: Send true or false"),
        ("games", {"played": "cat"}, "played: Send a list"),
        ("games", {"played": ["cat", 1]}, "played.1: Send text"),
        ("games", {"played": [""] * 5001}, "played: Send at most 5000 items"),
        ("games", {"level": "daily", "day": "today"}, "day: Send a date"),
        ("games", {"level": "daily", "day": 20270101}, "day: Send a date"),
        ("games", {"board": "1_evil_en_1_5_6", "lives": 3}, "`lives` does not go with `board`"),
        ("games/any/guess", {}, "guess: This is required"),
        ("games/any/guess", {"guess": "a" * 201}, "guess: Send at most 200 characters"),
        ("games/any/hint", {"guess": "a"}, "guess: There is no such field"),
        ("games/any/hint?theme=dark", {}, "theme: Choose from"),
        ("games/any/undo", {"revision": None}, "revision: Send a whole number"),
        ("games/any/answer", {"guess": "a", "places": ["0"]}, "places.0: Send a whole number"),
        ("games/any/verdict", {"cheated": "yes"}, "cheated: Send true or false"),
        ("solve", {"pattern": "_a_", "limit": -1}, "limit: Send a number from 0 to 5000"),
    ],
)
def test_a_bad_body_is_told_its_cause(refusal, path, body, cause):
    status, _, message = refusal("POST", f"/api/v1/{path}", json=body)
    assert status == 422
    assert cause in message


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("best-words", "length: This is required"),
        ("best-words?length=five", "length: Send a whole number"),
        ("best-words?length=40", "length 40"),
        ("best-words?length=5&limit=201", "limit: Send a number"),
        ("best-words?length=5&langauge=de", "langauge: There is no such field"),
        ("reveals/any?search=maybe", "search: Send true or false"),
    ],
)
def test_a_bad_query_is_told_its_cause(refusal, path, cause):
    status, _, message = refusal("GET", f"/api/v1/{path}")
    assert status == 422
    assert cause in message


@pytest.mark.parametrize(
    "content",
    [b"{", b"[]", b"\xff", b"[" * 5000, b'{"pattern": "\\ud800_"}', b'{"\\ud800": 1}'],
    ids=["cut", "list", "bytes", "deep", "half a character", "half a character in a name"],
)
def test_every_route_refuses_a_body_that_is_not_the_right_json(refusal, content):
    for route in WITH_BODY:
        assert refusal("POST", route.path, content=content, headers=JSON)[:2] == (422, "invalid")


@pytest.mark.parametrize(
    "fields",
    [
        {"entries": []},
        {"entries": "kiwi"},
        {"entries": ["kiwi"]},
        {"entries": [{"word": 1}]},
        {"entries": [{"word": "kiwi", "clue": "x" * 301}]},
        {"entries": [{"word": "kiwi"}] * (CHALLENGE_WORDS + 1)},
        {"title": None},
        {"lives": 0},
        {"lives": True},
        {"language": ["en"]},
        {"theme": "../gallows"},
        {"clues_shown": "yes"},
        {"colour": "red"},
    ],
)
def test_a_malformed_challenge_is_refused(refusal, fields):
    body = {"entries": [{"word": "kiwi"}]} | fields
    for path in "/site/challenges", "/site/previews":
        assert refusal("POST", path, json=body)[:2] == (422, "invalid")


@pytest.mark.parametrize("word", ["", "123", "a_b", "bell\a", "a" * 201])
def test_a_secret_that_cannot_be_played_is_refused(refusal, word):
    assert refusal("POST", "/site/challenges", json={"entries": [{"word": word}]})[0] == 422


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 9) | st.floats() | st.text("a_5 ", max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("word"), inner),
    max_leaves=3,
)


@given(value=ANY_JSON)
def test_no_value_in_any_field_is_a_fault(value):
    site = SiteApi()
    for route in WITH_BODY:
        for field in route.takes["body"].__dataclass_fields__.keys() - {"pattern", "length"}:
            response = site.http.post(route.path, content=json.dumps({field: value}))
            assert response.status_code in (200, 201, 404, 410, 422)


def test_what_json_allows_is_accepted(api):
    assert api.start(lives=3.0, length=None, category="", played=[])["lives"] == 3
    for content in b"", b"null":
        assert api.http.post("/api/v1/games", content=content, headers=JSON).status_code == 201


def test_a_form_from_another_site_is_not_taken_for_json(server):
    response = server.http.post(
        "/api/v1/games", content="{}", headers={"content-type": "text/plain"}
    )
    assert refusal_in(response)[:2] == (422, "invalid")


def test_an_unknown_route_is_not_found(api):
    assert api.refusal("/api/v1/games/any/cheat")[:2] == (404, "not_found")


def test_a_wrong_method_is_invalid(server):
    assert server.refusal("/api/v1/health")[:2] == (405, "invalid")
