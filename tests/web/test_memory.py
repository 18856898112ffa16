"""What a browser remembers: its record, and the way back to its games."""

import json
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect
from web.browsing import (
    BLOCKED,
    RARE_FIRST,
    await_board,
    button,
    game_on,
    go_home,
    memory_of,
    open_game,
    play_out,
    start,
)

FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"


def remembering(visit, text):
    page = visit("/")
    page.evaluate("text => localStorage.setItem('hangmind', text)", text)
    page.reload()
    return page


@pytest.fixture
def sample(request):
    folder = request.config.rootpath / "tests" / "formats"
    return lambda version: json.loads((folder / f"browser-{version}.json").read_text("utf-8"))


def guess(page, letter):
    await_board(page).keyboard.press(letter)
    expect(page.locator("#keyboard .hit, #keyboard .miss")).to_have_count(1)


def test_the_browser_keeps_its_record_and_deals_no_word_twice(visit, site):
    page = visit("/")
    play_out(start(page, "Easy"))
    game = game_on(page, site)
    page.reload()
    with page.expect_request("**/api/v1/games") as sent:
        button(page, "Play again").click()
    assert sent.value.post_data_json["played"] == [game["secret"]]
    expect(page.locator("#guessing")).to_be_visible()
    go_home(page)
    won = int(game["outcome"] == "won")
    expect(page.locator("#tallies td")).to_have_text(["1", f"{100 * won}%", f"{won}", f"{won}"])
    columns = [""] * len(game["misses"]) + ["1"]
    expect(page.locator("#histogram .column")).to_have_text(columns)


def test_a_new_game_keeps_the_way_back_to_an_unfinished_one(visit):
    page = visit("/")
    guess(start(page, "Easy"), "q")
    first = page.url
    go_home(page)
    start(page, "Normal")  # and left untouched
    go_home(page)
    guess(start(page, "Evil"), "q")
    go_home(page)
    games = page.locator("#unfinished-games")
    expect(games.locator("strong")).to_have_text(["Evil", "Easy"])
    games.get_by_role("button", name="Forget it").first.click()
    expect(games).to_be_hidden()
    page.get_by_role("link", name="Go on with your game").click()
    expect(page).to_have_url(first)


@pytest.mark.parametrize("guesses", [RARE_FIRST, "q"], ids=["finished", "unfinished"])
def test_a_friends_game_does_not_become_yours_by_being_opened(visit, site, guesses):
    page = open_game(visit, site.api.play(site.api.start(level="normal"), guesses))
    assert page.evaluate("localStorage.hangmind") is None


def test_an_undo_after_the_end_changes_no_result_and_breaks_no_link(visit, site):
    page = open_game(visit, site.api.start(level="easy", practice=True, lives=1))
    play_out(page, RARE_FIRST)
    secret, reveal = game_on(page, site)["secret"], page.locator("#reveal").get_attribute("href")
    [result] = memory_of(page)["results"]
    button(page, "Undo").click()
    expect(page.locator("#guessing")).to_be_visible()
    expect(visit(reveal).locator("#turns")).to_be_visible()
    button(page, "Guess the word").click()
    page.keyboard.type(f"{secret}\n")
    expect(page.locator("#result")).to_contain_text("You won")
    assert not result["won"]
    assert memory_of(page)["results"] == [result]


def test_past_midnight_the_card_offers_a_new_word_and_the_old_one_goes_on(visit):
    page = visit("/")
    page.clock.set_fixed_time(datetime.now())
    button(page, "Play today’s word").click()
    guess(page, "q")
    attempt = page.url
    go_home(page)
    expect(button(page, "Go on with it")).to_be_visible()
    page.clock.set_fixed_time(datetime.now() + timedelta(days=1))
    expect(button(page, "Play today’s word")).to_be_visible()
    page.get_by_role("link", name="Go on with your game").click()
    expect(page).to_have_url(attempt)


def test_two_tabs_keep_each_others_games(visit):
    page = visit("/")
    other = page.context.new_page()
    other.goto(page.url)
    for tab in page, other:
        start(tab, "Easy")
    for tab in page, other:
        play_out(tab)
    page.wait_for_function("() => JSON.parse(localStorage.hangmind).results.length === 2")


def test_a_result_that_another_tab_writes_over_is_put_back(visit):
    page = start(visit("/"), "Easy")
    before = page.evaluate("localStorage.hangmind")
    page.evaluate("() => { AbortSignal.timeout = () => undefined }")  # however busy the machine
    play_out(page)
    other = page.context.new_page()
    other.goto(page.url.replace(page.url[-8:], ""))
    other.evaluate("text => localStorage.setItem('hangmind', text)", before)
    other.wait_for_function("() => JSON.parse(localStorage.hangmind).results.length === 1")


def test_unreadable_memory_is_set_aside_and_begun_afresh(visit):
    page = visit("/")
    for text, theme in ("{broken", "balloons"), ("[1]", "gallows"), ("null", "balloons"):
        page.evaluate("text => localStorage.setItem('hangmind', text)", text)
        page.reload()
        page.get_by_label("Picture").select_option(theme)
        assert memory_of(page)["choices"]["theme"] == theme
        assert page.evaluate("localStorage['hangmind-damaged']") == text
    play_out(start(page, "Easy"))
    assert len(memory_of(page)["results"]) == 1


def test_damaged_memory_keeps_every_sound_part(visit, site, sample):
    sound = sample(2)
    damage = {
        "choices": {"theme": "no such theme", "level": None},
        "unfinished": 7,
        "daily": {"en": None},
        "results": [None, {"id": "half"}, *sound["results"]],
    }
    page = remembering(visit, json.dumps(sound | damage))
    expect(page.locator("#tallies tr")).to_have_count(3)
    button(page, "Play Evil").click()
    play_out(page)
    memory = memory_of(page)
    assert memory["results"][:-1] == sound["results"]
    assert (memory["runs"], memory["made"]) == (sound["runs"], sound["made"])


def test_newer_memory_is_left_alone(visit):
    page = remembering(visit, '{"version": 3}')
    guess(start(page, "Easy"), "q")
    expect(page.locator("#problem")).to_contain_text("A newer Hangmind")
    assert memory_of(page) == {"version": 3}


@pytest.mark.parametrize("trouble", [FULL, BLOCKED], ids=["full", "blocked"])
def test_storage_that_cannot_be_used_is_mentioned_once_and_stops_no_game(visit, trouble):
    page = visit("/")
    page.add_init_script(trouble)
    page.reload()
    page.get_by_label("Picture").select_option("balloons")
    assert page.locator("#problem").text_content() == ""  # it waits for a page that stays
    guess(start(page, "Easy"), "q")
    expect(page.locator("#problem")).to_contain_text("full or blocked")
    page.reload()
    play_out(page)
    assert page.locator("#problem").text_content() == ""


@pytest.mark.parametrize("version", [1, 2])
def test_each_releases_memory_opens_whole(visit, sample, version):
    stored = sample(version)
    if version == 1:
        stored["together"] = {"challenge": "later-run"}
    page = remembering(visit, json.dumps(stored))
    expect(button(page, "Play Mystery")).to_be_visible()
    expect(page.get_by_label("Category")).to_have_value("animals")
    expect(page.locator("#record-note")).to_contain_text("1 of 1 verdict")
    page.get_by_label("Picture").select_option("balloons")  # any change stores it anew
    assert memory_of(page) == sample(2) | {"results": stored["results"]}
    page.get_by_role("link", name="Challenge").click()
    expect(page.get_by_role("link", name="Week 1")).to_be_visible()


def test_a_game_that_cannot_be_loaded_hides_no_other_and_is_not_forgotten(visit):
    page = visit("/", routed=True)
    addresses = []
    for _ in range(2):
        guess(start(page, "Normal"), "q")
        addresses.append(page.url)
        go_home(page)
    page.route(f"**/api/v1/games/{addresses[1].split('/')[-1]}*", lambda route: route.abort())
    page.reload()
    expect(page.locator("#resume")).to_have_attribute("href", addresses[0])
    assert len(memory_of(page)["unfinished"]) == 2
