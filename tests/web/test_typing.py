"""Dead keys, input methods, and pages that come back from the browser's cache."""

import time
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect
from web.browsing import await_board, button, compose, go_to_game, hold, open_game

TRIED = "#keyboard .hit, #keyboard .miss"


def press(page, *keys, **details):
    """Keys that Playwright's US keyboard lacks."""
    for key in keys:
        page.locator(":focus, body").last.dispatch_event("keydown", {"key": key, **details})


DEAD_KEYS = [
    ("es", ["Dead", "ñ"], "Ñ"),
    ("es", ["Dead", "n"], "Ñ"),
    ("es", ["Dead", "Shift", "N"], "Ñ"),
    ("es", ["Dead", " ", "n"], "N"),
    ("fr", ["Dead", "ê"], "E"),
    ("fr", ["Dead", "e"], "E"),
    ("pl", ["Dead", "z", "a"], "A"),  # Ź or Ż: neither is risked
]


def test_a_dead_key_never_guesses_the_wrong_letter(visit, site):
    page = visit("about:blank")
    for language, keys, tried in DEAD_KEYS:
        press(go_to_game(page, site.api.with_secret("banane", language=language)), *keys)
        expect(page.locator(TRIED), f"{language}: {keys}").to_have_text([tried])


def test_keys_that_belong_to_an_input_method_guess_nothing(visit, site):
    page = open_game(visit, site.api.with_secret("kiwi"))
    press(page, "Process", "q", isComposing=True)
    press(page, "z", keyCode=229)
    press(page, "k")
    expect(page.locator(TRIED)).to_have_text(["K"])


def test_a_whole_word_can_be_composed_with_an_input_method(visit, site):
    page = open_game(visit, site.api.with_secret("ねこ", language="ja"))
    button(page, "Guess the word").click()
    compose(page, "ねk")
    press(page, "Escape", isComposing=True)
    page.keyboard.insert_text("ねこ")
    page.keyboard.press("Enter")
    expect(page.locator("#result")).to_contain_text("You won")


def test_a_page_from_the_back_forward_cache_catches_up(browser, chromium, site):
    # Playwright turns the cache off, and loses track of a page that comes out of it.
    with browser.browser_type.launch(
        executable_path=chromium,
        args=["--enable-bfcache"],  # for the headless shell
        ignore_default_args=["--disable-back-forward-cache"],
    ) as caching:
        game = site.api.with_secret("kiwi")
        page = caching.new_page()
        page.goto(f"{site.address}/game/{game['id']}")
        await_board(page).evaluate("() => { window.wasHere = true }")
        page.get_by_role("link", name="Solver").click()
        expect(page.get_by_label("The board")).to_be_visible()
        site.api.move(game, "guess", guess="k")
        devtools = page.context.new_cdp_session(page)
        page.evaluate("history.back()")
        caught_up = "window.wasHere && document.querySelector('#word .found')?.textContent"
        deadline = time.monotonic() + 20
        while time.monotonic() < deadline:
            with suppress(Error):
                answer = devtools.send("Runtime.evaluate", {"expression": caught_up})
                if answer["result"].get("value") == "K":
                    return
            time.sleep(0.1)
        pytest.fail("The page did not come from the cache, or did not catch up.")


def test_a_letter_typed_on_the_closed_globe_is_a_guess(visit, site):
    page = open_game(visit, site.api.with_secret("kiwi"))
    page.get_by_label("Language of the screens").focus()
    page.keyboard.press("e")
    expect(page.locator(TRIED)).to_have_text(["E"])
    expect(page.locator("#screen-language")).to_have_value("en")


def test_back_after_a_change_of_language_gives_a_page_in_that_language(visit, site):
    page = open_game(visit, site.api.with_secret("kiwi"))
    page.get_by_role("link", name="Solver").click()
    page.get_by_label("Language of the screens").select_option("de")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    page.go_back(wait_until="commit")
    expect(page.locator("#hint")).to_have_text("Tipp")
    expect(page.locator("#lives")).to_have_text("Noch 6 Ballons")


def test_enter_after_an_undo_undoes_no_more_but_backspace_does(visit, site):
    page = open_game(visit, site.api.play(site.api.start(practice=True), "zqx"))
    button(page, "Undo").press("Enter")
    expect(page.locator(TRIED)).to_have_text(["Q", "Z"])
    expect(page.locator("#word")).to_be_focused()
    page.keyboard.press("Backspace")
    expect(page.locator(TRIED)).to_have_text(["Z"])


def test_a_language_that_is_chosen_before_the_script_arrives_counts(visit):
    page = visit("/", routed=True)
    script = hold(page, "**/js/masthead.js", lambda: page.goto("/solver", wait_until="commit"))
    page.get_by_label("Language of the screens").select_option("de")
    script.continue_()
    expect(page.locator("html")).to_have_attribute("lang", "de")
