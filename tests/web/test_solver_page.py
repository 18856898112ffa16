"""The solver's page in a real browser."""

import re

from playwright.sync_api import expect
from web.browsing import SEARCH_MS, button, compose, hold

SOLVE = "**/api/v1/solve"


def test_it_follows_typing_and_keeps_its_board_in_the_address(visit):
    page = visit("/solver")
    words = page.locator("#words li span")
    page.get_by_label("The board").press_sequentially("?ird")
    expect(words.first).to_have_text("bird")
    page.get_by_label("Advice").select_option("perfect")
    expect(page.locator("#reason")).to_contain_text(
        "at most 1 more miss. That is proven", timeout=SEARCH_MS
    )
    expect(page.locator("#announcer")).to_contain_text("at most 1 more miss")
    page.get_by_label("Wrong letters").press_sequentially("b")
    expect(page.locator("#advice")).to_have_text("Guess G")
    page.reload()
    expect(words).to_have_text(["gird"])
    page.get_by_label("Wrong letters").fill("r")
    expect(page.locator("#fault")).to_contain_text("both in the pattern and missed")
    page.goto(page.url.partition("?")[0] + "?pattern=zq_rd")
    expect(page.locator("#reason")).to_contain_text("goes by how words are spelled")


def test_the_likeliest_word_comes_first_and_the_bars_agree_with_the_advice(visit):
    page = visit("/solver?pattern=_ou&missed=aei")
    expect(page.locator("#advice")).to_have_text("Guess Y")
    expect(page.locator("#words li").first).to_have_text(re.compile(r"you >?\d+%"))
    expect(page.locator("#letters li").first).to_have_class("chosen")
    share = "(bars) => bars.map((bar) => Number(bar.style.getPropertyValue('--share')))"
    shares = page.locator("#letters .meter").evaluate_all(share)
    assert shares == sorted(shares, reverse=True)


def test_a_phrase_is_shown_whole_and_says_that_no_search_was_made(visit):
    page = visit("/solver?pattern=_+love+you&missed=a&player=perfect")
    expect(page.locator("#announcer")).to_contain_text("No search for the safest letter was made")
    expect(page.locator("#reason")).to_contain_text("No search for the safest letter was made")
    expect(page.locator("#advice")).to_have_text("Guess I")
    expect(page.locator("#phrases li").first).to_contain_text("I love you")
    expect(page.locator("#words h3")).to_have_count(1)


def test_it_says_when_the_board_may_not_be_read_as_it_was_meant(visit):
    page = visit("/solver?pattern=_%C3%BC_e")
    notes = page.locator("#notes")
    expect(notes).to_contain_text("Solving in English, with ü read as u")
    expect(page.locator("#announcer")).to_contain_text("choose Deutsch")
    page.get_by_label("Language of the words").select_option("de")
    expect(page.locator("#words")).to_contain_text("müde")
    expect(notes).to_be_hidden()
    page.get_by_label("The board").fill("k?ffe?")
    expect(notes).to_have_text("A shown letter stands in no blank: type Kaffee as k?ffee.")
    page.get_by_label("The board").fill("")
    expect(notes).to_be_hidden()


def test_show_more_moves_the_focus_on_and_says_where_it_stops(visit):
    page = visit("/solver?pattern=________")
    for shown in 90, 720:
        expect(page.locator("#words li")).to_have_count(shown)
        button(page, "Show more").press("Enter", delay=350)
        expect(page.locator("#words li").nth(shown)).to_be_focused()
    expect(page.locator("#cut")).to_contain_text("stops at the first 5,000")
    expect(page.locator("#cut")).to_be_visible()
    expect(page.locator("#more")).to_be_hidden()


def test_show_more_keeps_the_searchs_answer(visit):
    page = visit("/solver?pattern=____ing&missed=aeo&player=perfect")
    expect(page.locator("#reason")).to_contain_text("With the right play", timeout=SEARCH_MS)
    answer = page.locator(".best").text_content()
    button(page, "Show more").click()
    expect(page.locator("#words li").nth(90)).to_be_visible()
    assert page.locator(".best").text_content() == answer


def test_a_first_answer_shows_its_wait_and_enter_tries_again(visit):
    page = visit("/solver", routed=True)
    question = hold(page, SOLVE, lambda: page.get_by_label("The board").fill("_ou"))
    expect(page.get_by_text("Looking for words…")).to_be_visible()
    question.abort()
    expect(button(page, "Try again")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#advice")).to_have_text("Guess Y")
    expect(page.locator("#fault")).to_be_empty()


def test_dashes_that_were_read_as_hyphens_can_be_made_blanks(visit):
    page = visit("/solver?pattern=_e--")
    expect(page.locator("#announcer")).to_contain_text("read as hyphens")
    button(page, "Read them as blanks").click()
    expect(page.get_by_label("The board")).to_have_value("_e__")
    expect(page.locator("#dashes")).to_be_hidden()


def test_half_a_composed_letter_is_no_fault(visit):
    page = visit("/solver?pattern=_col_&language=fr")
    expect(page.locator("#words")).to_contain_text("école")
    page.get_by_label("Wrong letters").focus()
    with page.expect_response(SOLVE):
        compose(page, "ね")
    expect(page.locator("#solution")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#fault")).to_be_empty()
    page.keyboard.insert_text("ね")
    expect(page.locator("#fault")).to_contain_text("ね")


def test_the_best_words_to_pick_come_with_their_promise(visit, site):
    page = visit("/solver")
    page.get_by_label("Type its number of letters").fill("5")
    page.keyboard.press("Enter")
    best = site.api.get("/api/v1/best-words", length=5, language="en")
    expect(page.locator("#picks li span").first).to_have_text(best["words"][0]["word"])
    expect(page.locator("#promise")).to_contain_text(f"With {best['lives']} lives")


def test_the_best_words_go_when_their_length_or_list_changes(visit):
    page = visit("/solver")
    length, picks = page.locator("#length"), page.locator("#picks li")
    changes = [
        lambda: length.fill("6"),
        lambda: page.get_by_label("Category", exact=False).first.select_option("animals"),
        lambda: page.get_by_label("Language of the words").select_option("de"),
    ]
    length.fill("5")
    for change in changes:
        button(page, "Show the words").click()
        expect(picks.first).to_be_visible()
        change()
        expect(picks).to_have_count(0)
        expect(page.locator("#promise")).to_be_empty()
