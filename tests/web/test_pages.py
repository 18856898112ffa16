"""Whole games in a real browser."""

import re

import pytest
from playwright.sync_api import expect
from web.browsing import (
    CLIPBOARD,
    PHONE,
    RARE_FIRST,
    SEARCH_MS,
    await_board,
    button,
    copied,
    game_on,
    go_home,
    open_game,
    play_out,
    start,
    stop_clock,
)


@pytest.fixture
def board(visit, site):
    """Open a game on a secret of the test's choosing."""

    def open_board(secret, settings=None, **rules):
        return open_game(visit, site.api.with_secret(secret, **rules), **settings or {})

    return open_board


def test_an_evil_game_from_the_front_page_to_a_shared_reveal(visit, site):
    page = visit("/", permissions=CLIPBOARD)
    button(page, "Play Evil").click()
    play_out(page)
    game = game_on(page, site)
    expect(page.locator("#word")).to_have_text(game["secret"].upper())
    page.get_by_role("link", name="See the reveal").click()
    button(page, "Copy a link to this").click()

    friend = visit(copied(page) + ".")  # as at the end of a sentence in a message
    turns = site.api.get(f"/api/v1/reveals/{game['reveal']}")["turns"]
    expect(friend.locator("#turns .ribbon")).to_have_count(len(turns))
    expect(friend.locator(".turn-number")).to_have_text([str(turn["number"]) for turn in turns])
    widths = [bar.bounding_box()["width"] for bar in friend.locator(".bar").all()]
    assert widths == sorted(widths, reverse=True)
    assert widths[-1] < widths[0]
    friend.locator("summary").first.click()
    expect(friend.get_by_text(turns[0]["families"][1]["samples"][0]).first).to_be_visible()


def test_reload_and_back_lose_nothing(visit):
    page = visit("/")
    page.get_by_label("Picture").select_option("balloons")
    page.get_by_label("Practice").check()
    button(page, "Start").click()
    await_board(page).keyboard.type("qz")
    missed = button(page, "Z, not in the word")
    expect(missed).to_be_visible()
    page.reload()
    expect(missed).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Picture")).to_have_value("balloons")
    page.get_by_role("link", name="Go on with your game").click()
    expect(page.locator("#lives")).to_contain_text("balloons left")
    expect(page.locator(".gallows")).to_be_hidden()
    stop_clock(page)
    button(page, "Undo").dblclick()
    expect(button(page, "Z")).to_be_visible()
    expect(button(page, "Q, not in the word")).to_be_visible()


def test_the_daily_puzzle_has_one_attempt_told_in_the_chosen_theme_and_a_result_to_share(visit):
    page = visit("/", permissions=CLIPBOARD)
    button(page, "Play today’s word").click()
    play_out(page, RARE_FIRST)
    attempt = page.url
    go_home(page)
    expect(page.locator("#daily-note")).to_contain_text("Hanged")
    page.get_by_label("Picture").select_option("balloons")
    expect(page.locator("#daily-note")).not_to_contain_text("Hanged")
    expect(page.locator("#daily-note")).to_contain_text("You lost")
    button(page, "See your result").click()
    expect(page).to_have_url(attempt)
    button(page, "Copy the result").click()
    assert re.fullmatch(r"Hangmind .*\n[✅❌]+", copied(page))


def test_a_mystery_holds_back_the_reveal_until_the_verdict(visit, site):
    page = open_game(visit, site.api.start(level="mystery"))
    play_out(page)
    expect(page.get_by_role("link", name="See the reveal")).to_be_hidden()
    button(page, "It cheated").click()
    expect(page.get_by_role("link", name="See the reveal")).to_be_visible()
    right = game_on(page, site)["cheated"]
    expect(page.locator("#closing")).to_contain_text("Right" if right else "Wrong")


def test_a_lost_evil_game_is_played_on_scored_against_par_and_sent_to_a_friend(visit, site):
    page = open_game(visit, site.api.start(length=5, lives=3), permissions=CLIPBOARD)
    play_out(page, "qzx")
    expect(page.locator("#word")).to_have_accessible_name(re.compile("blank"))
    expect(page.locator("#closing")).not_to_contain_text("The word was")
    expect(page.locator("#word .withheld")).to_have_count(0)
    button(page, "Play on to the end").click()
    expect(page.locator("#lives")).to_have_text("3 misses")
    play_out(page)
    expect(page.locator("#result")).to_contain_text("Cornered at last")
    expect(page.locator("#closing")).to_contain_text("Par is", timeout=SEARCH_MS)
    button(page, "Copy the result").click()
    share, _, address = copied(page).rpartition("\n")
    game = game_on(page, site)
    assert share == game["wording"]["share"]

    friend = visit(address + ".")
    button(friend, "Play the same board").click()
    play_out(friend, "qzx")
    button(friend, "Play on to the end").click()
    expect(friend.locator("#guessing")).to_be_visible()
    play_out(friend)
    assert game_on(friend, site)["misses"] == game["misses"]
    go_home(friend)
    expect(friend.locator("#histogram .unseen").last).to_contain_text("Games with 3 misses")


def test_the_board_names_the_language_and_the_category(visit):
    page = visit("/")
    page.get_by_label("Category").select_option("animals")
    expect(start(page, "Mystery").locator("#tags li")).to_have_text(["Words: English", "Animals"])


def test_a_ligature_keeps_its_two_places_and_a_loss_shows_what_was_not_found(board):
    page = board("manœuvre", language="fr", lives=1)
    slots = page.locator("#word .slot")
    page.keyboard.type("oe")
    expect(page.locator("#word .found")).to_have_count(3)
    expect(slots).to_have_count(9)
    play_out(page, "z")
    expect(slots).to_have_text(list("MANOEUVRE"))
    expect(page.locator("#word .withheld")).to_have_text(list("MANUVR"))
    page.get_by_role("link", name="See the reveal", include_hidden=True).dispatch_event("click")
    expect(page.locator(".opening .withheld")).to_have_text(list("MANUVR"))


def test_a_hebrew_board_and_its_keys_run_from_right_to_left(board):
    page = board("אבגד", language="he")
    first, second = page.locator("#keyboard button").all()[:2]
    first.click()
    expect(page.locator("#word .found")).to_have_text("א")
    for row in "#word .slot", "#keyboard button":
        lefts = [each.bounding_box()["x"] for each in page.locator(row).all()[:4]]
        assert lefts == sorted(lefts, reverse=True)
    page.keyboard.press("ArrowLeft")
    expect(second).to_be_focused()


def test_a_vowel_sign_is_guessed_and_georgian_has_no_capitals(board):
    page = board("किताब", language="hi")
    page.locator("body").dispatch_event("keydown", {"key": "ि"})
    expect(page.locator("#word .found")).to_have_text("◌ि")
    page = board("კატა", language="ka")
    button(page, "კ").click()
    expect(page.locator("#word .found")).to_have_text("კ")


def test_a_game_by_keyboard_alone_is_announced_move_by_move(board):
    page = board("café", language="fr")
    said = page.locator("#announcer")
    for _ in range(7):  # past the skip link, the name, the three sections and the language
        page.keyboard.press("Tab")
    for key in "ArrowRight", "ArrowRight", "Enter":
        page.keyboard.press(key)
    expect(said).to_have_text("Yes: C is in place 1. c, blank, blank, blank. 6 balloons left.")
    page.keyboard.press("c")
    expect(said).to_have_text("C has been tried already.")
    page.keyboard.press("?")
    expect(said).to_contain_text("Clue:")
    for key in "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    page.keyboard.type("cafe\n")
    expect(page.locator("#result")).to_be_focused()
    expect(said).to_contain_text("The word was “café”")


@pytest.mark.parametrize(
    ("secret", "language"),
    [
        ("Съешь же ещё этих мягких французских булок, да выпей чаю", "ru"),
        ("konstantynopolitańczykowianeczka " * 6, "pl"),
    ],
    ids=["ru", "pl"],
)
def test_a_long_phrase_and_a_large_alphabet_fit_a_phone(board, secret, language):
    page = board(secret, PHONE, language=language)
    key = page.locator("#keyboard button").first
    key.tap()
    expect(page.locator("#word")).to_contain_text(key.text_content())
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert key.bounding_box()["width"] >= 30


def test_a_dead_link_says_so(visit):
    page = visit("about:blank")
    for path in "/game/x", "/reveal/x", "/c/x", "/results/x":
        page.goto(path)
        expect(page.locator("#failure-reason"), path).to_contain_text("no such")


def test_a_lost_evil_game_shows_its_word_when_asked(visit, site):
    page = open_game(visit, site.api.start(length=5, lives=1))
    play_out(page, "q")
    button(page, "Show the word").click()
    expect(page.locator("#closing")).to_contain_text(f"“{game_on(page, site)['secret']}”")
    expect(page.locator("#word .withheld")).to_have_count(5)
    expect(page.locator("#play-on")).to_be_hidden()
    expect(page.locator("#closing")).to_contain_text("Par is", timeout=SEARCH_MS)


def test_there_is_no_playing_on_once_the_reveal_has_named_the_word(visit, site):
    page = open_game(visit, game := site.api.start(length=5, lives=1))
    play_out(page, "q")
    page.locator("#reveal").click()
    page.locator("#turns li").first.wait_for()
    assert not site.api.look(game)["can_play_on"]
