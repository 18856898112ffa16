"""A slip of the finger, a reload or a closed tab must cost nothing."""

import pytest
from playwright.sync_api import expect

SCREENS = {
    "phone": {"viewport": {"width": 375, "height": 667}},
    "small phone": {"viewport": {"width": 320, "height": 480}},
    "desktop": {"viewport": {"width": 1280, "height": 720}},
}
CONTROLS = """() => [...document.querySelectorAll("#keyboard button, .tools button, #answer")]
    .map((node) => node.getBoundingClientRect()).map(({ x, y, width }) => [x, y, width])"""
READING_MS = 450


def open_game(visit, game, **settings):
    page = visit(f"/game/{game['id']}", **settings)
    expect(page.locator("#game")).to_be_visible()
    return page


def press(page, *keys):
    """Make a move, and wait until it is drawn."""
    with page.expect_response("**/api/v1/games/*/*"):
        for key in keys:
            page.keyboard.press(key)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("kind", ["practice", "challenge"])
def test_no_key_or_button_moves_during_a_game(visit, site, screen, kind):
    if kind == "practice":
        game = site.api.start(level="easy", category="animals", practice=True, lives=17)
    else:
        entry = "eleven geese were here yesterday evening", "a long clue " * 20
        game = site.api.with_secret(entry, clues_shown=False, lives=11, title="Words of week five")
    page = open_game(visit, game, **SCREENS[screen])
    page.evaluate("scrollTo(0, 1e4)")
    controls = page.evaluate(CONTROLS)
    for key in "???eq??z":
        press(page, key)
        assert page.evaluate(CONTROLS) == controls, key
    # The hints that are about to go are all that lets the page be scrolled so far.
    press(page, "?")
    press(page, "?")
    page.evaluate("scrollTo(0, 1e4)")
    controls = page.evaluate(CONTROLS)
    press(page, "j")
    assert page.evaluate(CONTROLS) == controls


def test_a_phone_shows_the_whole_news_of_a_phrase(visit, site):
    page = open_game(visit, site.api.start(level="mind", shape="3 5"), **SCREENS["phone"])
    is_cut = "node => node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight"
    assert not page.locator("#news").evaluate(is_cut)


def test_a_missed_word_moves_nothing(visit, site):
    page = open_game(visit, site.api.with_secret("kiwi"))
    controls = page.evaluate(CONTROLS)
    page.locator("#solve").press("Enter")
    assert page.evaluate(CONTROLS) == controls
    press(page, *"lime", "Enter")
    expect(page.locator("#misses")).to_have_text("Missed: LIME")
    assert page.evaluate(CONTROLS) == controls


@pytest.mark.parametrize("screen", SCREENS)
def test_the_answer_button_stays_put_while_the_computer_guesses(visit, site, screen):
    page = open_game(visit, site.api.start(level="mind", shape="16"), **SCREENS[screen])
    controls = page.evaluate(CONTROLS)
    for places in "123", "456", "789":
        press(page, *places, "Enter")
        assert page.evaluate(CONTROLS) == controls
    expect(page.locator("#hints")).to_contain_text("No listed word fits")


def test_a_doubled_enter_answers_or_undoes_once(visit, site):
    game = site.api.start(level="mind", shape="6")
    game = site.api.move(game, "answer", guess=game["proposal"], places=[])
    page = open_game(visit, game)
    for control, misses in ("#answer", 2), ("#undo", 1):
        page.locator(control).focus()
        page.wait_for_timeout(READING_MS)
        page.keyboard.press("Enter")
        page.wait_for_timeout(120)
        page.keyboard.press("Enter")
        page.wait_for_timeout(READING_MS)
        assert len(site.api.look(game)["misses"]) == misses


def test_a_mystery_cannot_be_asked_for_as_practice(visit):
    page = visit("/")
    page.get_by_label("Practice").check()
    page.get_by_label("Mystery").check()
    expect(page.get_by_label("Practice")).to_be_disabled()
    expect(page.get_by_label("Practice")).not_to_be_checked()
    page.get_by_role("button", name="Play Mystery").click()
    expect(page.locator("#keyboard")).to_be_visible()


def test_an_upload_takes_the_place_of_typed_words_and_survives_a_reload(visit):
    page = visit("/challenge")
    page.get_by_label("A list").check()
    page.locator("textarea").fill("typed")
    content = "word,clue\ncafé,a café sells tea\n".encode("cp1252")
    upload = {"name": "week.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("Or a file").set_input_files(upload)
    for _ in range(2):
        expect(page.locator(".entries")).to_have_text("caféClue: a … sells tea")
        expect(page.locator("#reading > p").first).to_be_visible()
        expect(page.get_by_text("From the file week.csv")).to_be_visible()
        expect(page.locator("textarea")).to_be_hidden()
        page.reload()
    page.get_by_role("button", name="Remove the file").click()
    expect(page.locator(".entries")).to_have_text("typed")
    page.locator("textarea").fill("typed\nкот")
    expect(page.locator("#warning")).to_contain_text("“кот”")


def test_a_class_goes_on_where_it_stopped_when_the_projector_page_is_reopened(visit, site):
    page = visit(f"/c/{site.api.challenge('ab', 'cd')[0]}/projector")
    projector = page.url
    page.get_by_role("button", name="Play together").click()
    expect(page.locator("#keyboard")).to_be_visible()
    page.keyboard.type("ab")
    expect(page.locator("#ending")).to_be_visible()
    for choice, word in ("Go on with word 2 of 2", 2), ("Start again", 1):
        page = page.context.new_page()
        page.goto(projector)
        page.get_by_role("button", name=choice).click()
        expect(page.locator("#tags")).to_have_text(f"Word {word} of 2")
