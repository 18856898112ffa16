"""A slip of the finger, a reload or a closed tab must cost nothing."""

import pytest
from playwright.sync_api import expect
from web.browsing import (
    READING_MS,
    SEARCH_MS,
    at_each_size,
    button,
    go_to_game,
    open_game,
    screen,
    stop_clock,
)

SIZES = (375, 667), (320, 480), (1280, 720)
CONTROLS = """() => [...document.querySelectorAll("#keyboard button, .tools button, #answer")]
    .map((node) => node.getBoundingClientRect()).map(({ x, y, width }) => [x, y, width])"""


def press(page, *keys):
    """Make a move, and wait until it is drawn."""
    with page.expect_response("**/api/v1/games/*/*"):
        for key in keys:
            page.keyboard.press(key)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


@pytest.mark.parametrize("kind", ["practice", "challenge"])
def test_no_key_or_button_moves_during_a_game(visit, site, kind):
    page = visit("about:blank")
    for size in at_each_size(page, SIZES):
        if kind == "practice":
            game = site.api.start(level="easy", category="animals", practice=True, lives=17)
        else:
            entry = "eleven geese were here yesterday evening", "a long clue " * 20
            game = site.api.with_secret(
                entry, clues_shown=False, lives=11, title="Words of week five"
            )
        go_to_game(page, game)
        page.evaluate("scrollTo(0, 1e4)")
        controls = page.evaluate(CONTROLS)
        for key in "???eq??z":
            press(page, key)
            assert page.evaluate(CONTROLS) == controls, (size, key)
        # The hints that are about to go are all that lets the page be scrolled so far.
        press(page, "?")
        press(page, "?")
        page.evaluate("scrollTo(0, 1e4)")
        controls = page.evaluate(CONTROLS)
        press(page, "j")
        assert page.evaluate(CONTROLS) == controls, size


def test_a_phone_shows_the_whole_news_of_a_phrase(visit, site):
    page = open_game(visit, site.api.start(level="mind", shape="3 5"), **screen(375, 667))
    is_cut = "node => node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight"
    assert not page.locator("#news").evaluate(is_cut)


def test_a_missed_word_moves_nothing(visit, site):
    page = open_game(visit, site.api.with_secret("kiwi"))
    controls = page.evaluate(CONTROLS)
    page.locator("#solve").press("Enter")
    assert page.evaluate(CONTROLS) == controls
    press(page, *"lime", "Enter")
    expect(page.locator("#misses")).to_have_text("Missed: “LIME”")
    assert page.evaluate(CONTROLS) == controls


def test_the_answer_button_stays_put_while_the_computer_guesses(visit, site):
    page = visit("about:blank")
    for size in at_each_size(page, SIZES):
        controls = go_to_game(page, site.api.start(level="mind", shape="16")).evaluate(CONTROLS)
        for places in "123", "456", "789":
            press(page, *places, "Enter")
            assert page.evaluate(CONTROLS) == controls, size
        expect(page.locator("#hints")).to_contain_text("No listed word fits")


def test_a_doubled_press_answers_or_undoes_once(visit, site):
    game = site.api.start(level="mind", shape="6")
    game = site.api.move(game, "answer", guess=game["proposal"], places=[])
    page = open_game(visit, game)
    stop_clock(page)
    for control, misses in ("#answer", 2), ("#undo", 1):
        page.clock.run_for(READING_MS)
        page.locator(control).click()
        expect(page.locator("#lives")).to_have_text(f"{6 - misses} lives left")
        page.clock.run_for(20)
        page.locator(control).click()
        page.wait_for_timeout(READING_MS)
        assert len(site.api.look(game)["misses"]) == misses


def test_a_mystery_cannot_be_asked_for_as_practice(visit):
    page = visit("/")
    page.get_by_label("Practice").check()
    page.get_by_label("Mystery").check()
    expect(page.get_by_label("Practice")).to_be_disabled()
    expect(page.get_by_label("Practice")).not_to_be_checked()
    button(page, "Play Mystery").click()
    expect(page.locator("#keyboard")).to_be_visible()


@pytest.mark.parametrize("level", ["mystery", "evil"])
def test_a_tap_meant_for_a_key_presses_nothing_in_the_ending(visit, site, level):
    page = open_game(visit, site.api.start(level=level, lives=1), **screen(390, 720, touch=True))
    stop_clock(page)
    page.keyboard.type("qzxjkvw")
    expect(page.locator("#ending")).to_be_visible()
    expect(page.locator("#par")).to_be_empty(timeout=SEARCH_MS)
    address, buttons = page.url, page.locator("#ending .button:visible")
    labels = buttons.all_text_contents()
    for box in [each.bounding_box() for each in buttons.all()]:
        page.clock.run_for(500)
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_timeout(READING_MS)
    assert (page.url, buttons.all_text_contents()) == (address, labels)
    page.clock.resume()
    buttons.first.tap()
    expect(button(page, labels[0])).to_be_hidden()


def test_four_steady_clicks_on_undo_take_back_four_moves(visit, site):
    game = site.api.play(site.api.start(practice=True, length=5, lives=9), "qzxjv")
    page = open_game(visit, game)
    page.locator("#undo").hover()
    for count in range(1, 5):  # the system counts clicks this close as one multiple click
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(READING_MS)
    expect(page.locator("#keyboard .miss")).to_have_text(["Q"])
