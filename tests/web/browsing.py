"""What the browser tests do again and again."""

import json
import re

import pytest
from playwright.sync_api import expect

ALPHABET = "eaiotnsrlucdmhpgbfywkvxzjq"
RARE_FIRST = ALPHABET[::-1]
CLIPBOARD = ["clipboard-read", "clipboard-write"]
BLOCKED = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("", "SecurityError") } });"""
READING_MS = 450
SEARCH_MS = 120_000  # the first search waits for the solver to be compiled


def screen(width, height, *, touch=False):
    return {"viewport": {"width": width, "height": height}, "has_touch": touch}


PHONE = screen(360, 640, touch=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def await_board(page):
    expect(page.locator("#game")).to_be_visible()
    return page


def open_game(visit, game, query="", **settings):
    return await_board(visit(f"/game/{game['id']}{query}", **settings))


def go_to_game(page, game, query=""):
    """Open a game in a page that is there already, which is quicker than a new visitor."""
    page.goto(f"/game/{game['id']}{query}")
    return await_board(page)


def stop_clock(page):
    """Stop the page's time a minute on, so that presses are close together on any machine."""
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))


def hold(page, pattern, ask):
    """Call `ask`, and give the route of the request that it causes, which is kept waiting."""
    held = []
    page.route(pattern, lambda route: held.append(route), times=1)
    ask()
    for _ in range(3000):  # Playwright hands over a route only during one of its calls
        if held:
            return held[0]
        page.wait_for_timeout(10)
    pytest.fail(f"No request for {pattern} was held.")


def lose_answer(route):
    route.fetch()
    route.abort()


def at_each_size(page, sizes):
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        yield width, height


def play_out(page, letters=ALPHABET):
    await_board(page).keyboard.type(letters)
    expect(page.locator("#ending")).to_be_visible()
    # The ending ignores taps for a second, which test_slips.py checks. No other test need wait.
    page.locator("#game").evaluate("game => game.classList.remove('shielded')")


def join(page, name=""):
    page.locator("#joining input").fill(name)
    page.locator("#start").click()
    return page


def solve_all(page, *words):
    for word in words:
        play_out(page, word)
        page.locator("#next").click()
        expect(page.locator("#ending")).to_be_hidden()


def wall_address(api, key):
    """The projector's link, as the private page gives it."""
    return f"/c/{api.challenge_id(key)}/projector?key={api.teacher_key(key)}"


def expect_rows(page, *rows):
    """Each row of the editor that is not dropped, as its word and its clue."""
    cells, inputs = [cell for row in rows for cell in row], page.locator("#entries input:enabled")
    expect(inputs).to_have_count(len(cells))
    for index, cell in enumerate(cells):
        expect(inputs.nth(index)).to_have_value(cell)


def field(page, name):
    return page.get_by_label(name, exact=True)


def downloaded(page, control):
    """The name and the text of the file that a click on `control` saves."""
    with page.expect_download() as download:
        control.click()
    return download.value.suggested_filename, download.value.path().read_text("utf-8-sig")


def game_on(page, site):
    return site.api.look({"id": re.split("[/#]", page.url)[-1]})


def go_home(page):
    page.get_by_role("link", name="Hangmind").click()
    expect(page.locator("#choices")).to_be_visible()


def start(page, level):
    page.get_by_role("radio", name=re.compile(f"^{level}")).check()
    button(page, "Start").click()
    return await_board(page)


def compose(page, text):
    """Begin a letter as an input method or a dead key does. `insert_text` ends it."""
    ends = {"selectionStart": len(text), "selectionEnd": len(text)}
    page.context.new_cdp_session(page).send("Input.imeSetComposition", {"text": text, **ends})


def copied(page):
    expect(page.locator("#problem")).to_have_text("Copied.")
    return page.evaluate("navigator.clipboard.readText()")


def memory_of(page):
    return json.loads(page.evaluate("localStorage.hangmind"))


def is_on_screen(locator):
    """Does all of each element show, with no scrolling?"""
    return locator.evaluate_all(
        """(nodes) => nodes.length > 0 && nodes.map((node) => node.getBoundingClientRect()).every(
            (box) => box.width && box.top >= 0 && box.left >= 0
                && box.bottom <= innerHeight && box.right <= innerWidth)"""
    )
