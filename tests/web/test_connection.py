"""The game page on a network that loses or holds up requests."""

import pytest
from playwright.sync_api import expect
from web.browsing import READING_MS, await_board, button, hold, lose_answer, open_game, stop_clock

GAME = "**/api/v1/games/**"


@pytest.fixture
def game(site):
    return site.api.start(length=5, lives=9, practice=True)


def test_a_double_tap_and_a_second_tab_cost_one_life(visit, site, game):
    page = open_game(visit, game)
    other = page.context.new_page()
    other.goto(page.url)
    await_board(other)
    button(page, "Z").dblclick()
    expect(page.locator("#lives")).to_have_text("8 lives left")
    other.keyboard.press("z")
    expect(button(other, "Z, not in the word")).to_be_visible()
    assert site.api.look(game)["misses"] == ["z"]


def test_a_move_whose_answer_is_lost_shows_as_played(visit, game):
    page = open_game(visit, game, routed=True)
    stop_clock(page)
    page.route("**/guess", lose_answer, times=1)
    page.keyboard.press("q")
    expect(button(page, "Q, not in the word")).to_be_visible()
    expect(page.locator("#problem")).to_be_empty()


@pytest.mark.parametrize(
    ("first", "then", "misses"),
    [("Q", "Q", "jxq"), ("Q", "Z", "jxqz"), ("Undo", "Undo", "j")],
)
def test_after_a_break_no_move_counts_twice_or_is_denied(visit, site, game, first, then, misses):
    page = open_game(visit, site.api.play(game, "jx"), routed=True)
    stop_clock(page)
    page.route(GAME, lose_answer)
    button(page, first).click()
    expect(page.locator("#problem")).to_contain_text("no move will count twice")
    page.unroute(GAME)
    page.clock.run_for(READING_MS)
    button(page, then).click()
    expect(page.locator("#keyboard .miss")).to_have_text(sorted(misses.upper()))
    expect(page.locator("#problem")).to_be_empty()
    assert site.api.look(game)["misses"] == list(misses)


def test_a_hanging_request_is_owned_up_to_and_can_be_tried_again(visit, game):
    page = open_game(visit, game, routed=True)
    stop_clock(page)
    move = hold(page, "**/guess", lambda: page.keyboard.press("q"))
    page.clock.run_for(2000)
    expect(page.locator("#waiting")).to_have_text("Still waiting for an answer…")
    page.clock.run_for(10_000)
    expect(page.locator("#problem")).to_contain_text("has not played that move yet")
    expect(page.locator("#waiting")).to_be_empty()
    page.keyboard.press("q")
    expect(button(page, "Q, not in the word")).to_be_visible()
    move.abort()


def test_a_form_is_not_offered_before_its_script_has_arrived(visit):
    page = visit("/nowhere", routed=True)
    for section in "Play", "Solver", "Challenge":
        script = hold(
            page, "**/pages/*.js", page.get_by_role("link", name=section, exact=True).click
        )
        form = page.locator("form").first
        expect(form).to_be_attached()
        expect(form, section).to_be_hidden()
        script.continue_()
        expect(form, section).to_be_visible()
