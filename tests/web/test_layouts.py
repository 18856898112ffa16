"""What must be in sight, from a small phone to a projector."""

import pytest
from playwright.sync_api import expect
from web.browsing import (
    ALPHABET,
    RARE_FIRST,
    SEARCH_MS,
    at_each_size,
    button,
    go_to_game,
    is_on_screen,
    open_game,
    play_out,
    screen,
)

from hangmind.words import bundled

CONTROLS = "#word, #lives, #keyboard button, .tools button:visible"
LONG_CLUE = "a clue that goes on and on " * 11
OVERLAPS = """(nodes) => {
    const boxes = nodes.flatMap((node) => [...node.getClientRects()].map((box) => [node, box]));
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return boxes.flatMap(([node, box], at) => boxes.slice(0, at)
        .filter(([other, its]) => other !== node && meet(box, its))
        .map(([other]) => `${node.className} ${node.textContent} / ${other.textContent}`));
}"""


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_short_screen_shows_every_key_and_the_hint(visit, site, language):
    page = visit("about:blank", has_touch=True)
    for size in at_each_size(page, [(375, 553), (667, 331), (844, 340)]):
        go_to_game(page, site.api.start(level="evil", language=language, practice=True))
        button(page, "Hint").tap()
        expect(page.locator("#hints li")).to_have_count(1)
        assert page.evaluate("scrollY") == 0, size
        assert is_on_screen(page.locator(f"{CONTROLS}, #hints li")), size


def test_a_picture_clue_is_large_and_in_sight(visit, site):
    page = open_game(visit, site.api.start(level="easy", language="es"), **screen(375, 553))
    page.keyboard.press("?")
    expect(page.locator("#hints li")).to_contain_text("Clue:")
    assert page.locator("#hints .emoji").bounding_box()["height"] > 28
    assert is_on_screen(page.locator("#hints li"))


def test_a_hint_that_has_no_room_is_shown_at_the_top_too(visit, site):
    game = site.api.with_secret(("kiwi", LONG_CLUE), clues_shown=False)
    page = open_game(visit, game, **screen(375, 553))
    page.keyboard.press("?")
    expect(page.locator("#problem")).to_contain_text(LONG_CLUE.strip())


@pytest.mark.parametrize("secret", ["volcano", "a bird in the hand is worth two in the bush"])
def test_a_projector_shows_everything_and_no_link(visit, site, secret):
    sizes = (1280, 720), (1366, 650), (1024, 768), (1920, 1080)
    game = site.api.with_secret((secret, LONG_CLUE), clues_shown=False, title="Words of week five")
    for _ in range(3):
        game = site.api.move(game, "hint")
    page = open_game(visit, game, "?large")
    expect(page.locator("#clue, #hints li")).to_have_count(len(game["wording"]["hints"]))
    for size in at_each_size(page, sizes):
        assert is_on_screen(page.locator(f"{CONTROLS}, #clue, #hints li")), size
        expect(page.locator("a:visible")).to_have_count(0)
    play_out(page, ALPHABET)
    for size in at_each_size(page, sizes):
        assert is_on_screen(page.locator("#word, #ending")), size
        expect(page.locator("a:visible")).to_have_count(0)


def test_nothing_in_a_reveal_overprints_on_the_narrowest_phone(visit, site):
    game = site.api.move(site.api.start(length=8, lives=20), "guess", guess="absolute")
    page = visit(f"/reveal/{site.api.play(game, 'eai' + RARE_FIRST)['reveal']}", **screen(320, 568))
    expect(page.locator("#hindsight")).to_have_attribute("aria-busy", "false", timeout=SEARCH_MS)
    parts = page.locator(":is(.bar, .ribbon, .gist > *, .account > p, .families):visible")
    assert parts.evaluate_all(OVERLAPS) == []
    page.locator("summary").nth(1).click()
    assert parts.evaluate_all(OVERLAPS) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_language_control_says_what_it_is_for_on_the_narrowest_phone(visit):
    page = visit("/", **screen(320, 568))
    assert is_on_screen(page.get_by_label("Language of the screens"))
    assert is_on_screen(page.get_by_text("Screens: English"))


PHONES = [(375, 553), (360, 640), (390, 664), (360, 704), (390, 844)]


def test_a_picture_clue_is_whole_on_a_phone_and_is_not_read_aloud(visit, site):
    *played, _ = sorted(bundled.load("es-animals").words, key=lambda word: word == "castor")
    page = open_game(visit, site.api.start(level="easy", list="es-animals", played=played))
    button(page, "Hint").click()
    expect(page.locator("#hints .emoji")).to_have_text("🦫")
    for size in at_each_size(page, PHONES):
        assert is_on_screen(page.locator("#hints li")), size
    heard = page.locator("main").aria_snapshot()
    assert "Roe troncos" in heard
    assert "🦫" not in heard


def test_the_solvers_answer_is_on_a_phones_first_screen(visit):
    page = visit("/solver?pattern=_a__&missed=et")
    expect(page.locator("#advice")).to_have_text("Guess L")
    for size in at_each_size(page, PHONES):
        assert is_on_screen(page.locator(".pattern, #advice, #reason")), size
