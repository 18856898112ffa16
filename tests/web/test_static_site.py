"""First visits to the static site: its start, its links, its updates, and its failures.

Python takes seconds to start in each new browser, so one test makes several points.
"""

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect
from web.browsing import BLOCKED, RARE_FIRST
from web.hosting import STARTING_MS, hosting

from hangmind.web.site.build import write_site

NO_DATABASE = """
    delete window.SharedWorker;
    const RealWorker = Worker;
    window.Worker = class extends RealWorker {
        constructor(address, options) { super(new URL("barred.js", address), options); }
    };"""


@pytest.fixture
def host(pyodide, tmp_path):
    with hosting(tmp_path, pyodide) as server:
        yield server


@pytest.fixture
def newcomer(browser):
    """A page in a new browser. Any script error or request to another host fails the test."""
    faults, contexts = [], []

    def open_page(address, script="", locale="en-GB"):
        contexts.append(context := browser.new_context(reduced_motion="reduce", locale=locale))
        context.set_default_timeout(STARTING_MS)
        context.add_init_script(script)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda it: "//127.0.0.1:" in it.url or faults.append(it.url))
        page = context.new_page()
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def start_game(page):
    page.locator("#play").click()
    page.locator("#keyboard").wait_for()


def miss(page, letter):
    page.locator("#keyboard").wait_for()
    page.keyboard.press(letter)
    page.get_by_text(f"There is no {letter.upper()}.").first.wait_for()


def test_a_game_and_its_reveal_in_a_friends_browser(newcomer, host, audit):
    page = newcomer(host.address)
    start_game(page)
    miss(page, "e")
    page.reload()
    page.get_by_text("There is no E.").first.wait_for()
    assert audit(page) == []
    page.keyboard.type(RARE_FIRST)
    page.locator("#reveal").click()
    page.locator("#turns li").first.wait_for()
    assert audit(page) == []
    friend = newcomer(page.url + ".", locale="de-DE")
    expect(friend.locator("#turns > li")).to_have_count(
        page.locator("#turns > li").count(), timeout=STARTING_MS
    )
    expect(friend.locator("html")).to_have_attribute("lang", "de")


def test_a_challenge_from_the_teacher_to_a_pupil(newcomer, host, audit, tmp_path):
    teacher = newcomer(host.address)
    teacher.get_by_role("link", name="Challenge").click()
    teacher.get_by_label("A list").check()
    first_word = teacher.locator("#entries input").first
    # Each of these formats needs a library, which is fetched only now.
    (tmp_path / "words.md").write_text("- **[newt](https://example.org)**: it lives in ponds")
    teacher.locator("#file").set_input_files(tmp_path / "words.md")
    expect(first_word).to_have_value("newt", timeout=STARTING_MS)
    workbook = Workbook()
    for row in ("word", "clue"), ("ox", "An ox pulls a cart"):
        workbook.active.append(row)
    workbook.save(tmp_path / "words.xlsx")
    teacher.locator("#file").set_input_files(tmp_path / "words.xlsx")
    expect(first_word).to_have_value("ox", timeout=STARTING_MS)
    teacher.get_by_role("button", name="Make the link").click()
    expect(teacher.locator("#link")).not_to_have_value("", timeout=STARTING_MS)
    assert audit(teacher) == []
    pupil = newcomer(teacher.locator("#link").input_value())
    pupil.locator("#start").click()
    pupil.get_by_text("An … pulls a cart").first.wait_for()
    pupil.keyboard.type("oxz")
    pupil.locator("#next").click()
    pupil.locator("#copy-result").wait_for()


def test_it_plays_offline_and_a_new_version_keeps_the_game(newcomer, host, pyodide):
    page = newcomer(host.address)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    host.failing = ("",)
    page.reload()
    start_game(page)
    miss(page, "e")
    ended = page.context.new_page()
    ended.goto(host.address)
    start_game(ended)
    ended.keyboard.type(RARE_FIRST)
    ended.locator("#ending").wait_for()
    ended.close()

    host.failing, old = (), page.evaluate("caches.keys()")
    write_site(host.folder, pyodide._replace(files=pyodide.files | {"new.txt": b""}))
    with page.expect_navigation():
        page.evaluate("navigator.serviceWorker.ready.then((it) => { it.update(); })")
    page.get_by_text("There is no E.").first.wait_for()
    [new] = page.evaluate("caches.keys()")
    assert [new] != old

    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    miss(other_tab, "z")
    page.reload()
    page.get_by_text("There is no Z.").first.wait_for()


def test_a_failed_download_is_retried_and_play_needs_no_storage(newcomer, host):
    (host.folder / "static/js/serverless/barred.js").write_text(
        'import "./worker.js"; IDBFactory.prototype.open = () => { throw new Error("barred"); };'
    )
    host.failing = (".wasm",)
    page = newcomer(host.address, BLOCKED + NO_DATABASE)
    page.get_by_text("could not be downloaded").wait_for()
    host.failing = ()
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    page.locator("#play").click()
    page.wait_for_url("**/game.html#*")
    page.get_by_text("cannot store games").wait_for()
    miss(page, "e")
    expect(page.locator("#problem")).to_be_empty()
    page.reload()
    miss(page, "z")
    expect(page.locator("#keyboard .miss")).to_have_text(["E", "Z"])
    assert page.locator("#problem").text_content() == ""


def test_a_browser_that_cannot_run_it_is_told(newcomer, host):
    page = newcomer(host.address, "delete window.WebAssembly")
    expect(page.locator("#runtime-failure")).to_contain_text("This browser cannot run the game")
