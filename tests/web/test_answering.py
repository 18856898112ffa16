"""The browser game in which the computer guesses."""

import re

import pytest
from playwright.sync_api import expect
from web.browsing import READING_MS, await_board, button, game_on, go_to_game, open_game, stop_clock


def marked(page):
    return page.locator("#word [aria-pressed=true]")


def test_the_computer_guesses_a_word_by_the_digit_keys(visit, site):
    page = visit("/")
    page.get_by_label("Keep a word in mind").fill("6")
    page.keyboard.press("Enter")
    stop_clock(await_board(page))
    page.locator("#answer").dblclick(delay=80)
    expect(page.locator("#lives")).to_have_text("5 lives left")
    page.clock.resume()
    button(page, "Undo").click()
    expect(page.locator("#lives")).to_have_text("6 lives left")
    while letter := (game := game_on(page, site))["proposal"]:
        expect(page.locator("#question")).to_have_text(game["wording"]["question"])
        page.wait_for_timeout(0 if letter in "garden" else READING_MS)
        for place in re.finditer(letter, "garden"):
            page.keyboard.press(str(place.end()))
        page.keyboard.press("Enter")
        expect(page.locator("#answering:visible", has_text=f" {letter.upper()}?")).to_have_count(0)
    assert game["secret"] in ("garden", None)
    expect(page.locator("#result")).to_contain_text("The computer")


@pytest.mark.parametrize("undo", ["click", "press"])
def test_after_an_undo_a_digit_and_enter_answer(visit, site, undo):
    game = site.api.start(level="mind", shape="6")
    second = site.api.move(game, "answer", guess=game["proposal"], places=[4])
    site.api.move(game, "answer", guess=second["proposal"], places=[])
    page = open_game(visit, game)
    getattr(button(page, "Undo"), undo)(*["Enter"] * (undo == "press"))
    expect(page.locator("#lives")).to_have_text("6 lives left")
    page.keyboard.type("3\n")
    expect(page.locator("#word .found")).to_have_count(2)
    assert site.api.look(game)["pattern"] == f"__{second['proposal']}_{game['proposal']}_"


def test_enter_on_a_marked_blank_answers(visit, site):
    game = site.api.start(level="mind", shape="6")
    page = open_game(visit, game)
    button(page, "Place 2").press("Space")
    page.keyboard.press("Enter")
    expect(page.locator("#word .found")).to_have_count(1)
    button(page, "Place 4").click()
    page.keyboard.press("Enter")
    expect(page.locator("#word .found")).to_have_count(2)
    assert re.fullmatch(r"_[a-z]_[a-z]__", site.api.look(game)["pattern"])


def test_a_french_question_says_that_accents_count(visit, site):
    game = site.api.start(level="mind", language="fr", shape="5")
    while game["proposal"] != "e":
        game = site.api.move(game, "answer", guess=game["proposal"], places=[])
    page = open_game(visit, game)
    expect(page.locator("#question")).to_contain_text(re.compile("É.* count as E"))
    expect(page.locator("#tags")).to_have_text("Words: Français")


def test_the_blanks_of_a_phrase_are_numbered_as_the_digit_keys_count_them(visit, site):
    page = open_game(visit, site.api.start(level="mind", shape="3 9"))
    expect(page.get_by_text("Type a blank’s number")).to_be_visible()
    shown = "(blanks) => blanks.map((blank) => getComputedStyle(blank, '::before').content)"
    assert page.locator("#word button").evaluate_all(shown) == [f'"{n}"' for n in range(1, 13)]
    page.keyboard.type("4")
    expect(page.locator(".group").nth(1).locator("button").first).to_have_attribute(
        "aria-pressed", "true"
    )
    page.evaluate(
        """() => [..."12"].forEach((key) =>
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })))"""
    )
    assert [each.get_attribute("data-number") for each in marked(page).all()] == ["4", "12"]


def test_a_long_word_wraps_in_even_lines(visit, site):
    page = visit("about:blank")
    for width, letters in (390, 14), (320, 12), (320, 23):
        page.set_viewport_size({"width": width, "height": 720})
        go_to_game(page, site.api.start(level="mind", shape=str(letters)))
        tops = page.locator("#word .slot").evaluate_all(
            "slots => slots.map((slot) => slot.getBoundingClientRect().top)"
        )
        lines = [tops.count(top) for top in set(tops)]
        assert len(lines) > 1, letters
        assert max(lines) - min(lines) <= 1, letters


def test_enter_after_an_undo_by_keyboard_answers(visit, site):
    game = site.api.start(level="mind", shape="6")
    second = site.api.move(game, "answer", guess=game["proposal"], places=[])
    site.api.move(game, "answer", guess=second["proposal"], places=[])
    page = open_game(visit, game)
    button(page, "Undo").press("Enter")
    expect(page.locator("#lives")).to_have_text("5 lives left")
    page.wait_for_timeout(READING_MS)
    page.keyboard.press("Enter")
    expect(page.locator("#lives")).to_have_text("4 lives left")
