"""Whole journeys on the static site: its start, its links, its updates, and its failures.

The pages are the server's, and so are the handlers, which other files test on both. Python takes
seconds to start in each new browser, so the journeys share two that keep it running.
"""

import shutil
from contextlib import contextmanager

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect
from web.browsing import (
    BLOCKED,
    CLIPBOARD,
    RARE_FIRST,
    button,
    copied,
    downloaded,
    expect_rows,
    field,
    go_home,
    play_out,
    solve_all,
)
from web.clients import SiteApi
from web.hosting import STARTING_MS, hosting

from hangmind import Vocabulary
from hangmind.web.site.build import write_site

NO_DATABASE = """
    delete window.SharedWorker;
    const RealWorker = Worker;
    window.Worker = class extends RealWorker {
        constructor(address, options) { super(new URL("barred.js", address), options); }
    };"""
LATE_SERVICE_WORKER = """
    if (location.host && !localStorage.ready) navigator.serviceWorker.register = async () => {};"""
ALL_KEPT = """async () => {
    const [name, another] = await caches.keys();
    if (another) throw new Error("The two workers disagree on the cache's name.");
    return (await (await caches.open(name)).keys()).map(({ url }) => url).join();
}"""


@pytest.fixture
def host(pyodide, tmp_path):
    with hosting(tmp_path, pyodide) as server:
        yield server


@contextmanager
def new_browser(browser, locale="en-GB", **settings):
    """Any script error or request to another host is a failure."""
    faults = []
    with browser.new_context(reduced_motion="reduce", locale=locale, **settings) as context:
        context.set_default_timeout(STARTING_MS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda it: "//127.0.0.1:" in it.url or faults.append(it.url))
        yield context
    assert not faults


@pytest.fixture
def page(browser):
    with new_browser(browser) as context:
        yield context.new_page()


@pytest.fixture(scope="module")
def address(pyodide, tmp_path_factory):
    with hosting(tmp_path_factory.mktemp("static"), pyodide) as server:
        yield server.address


@pytest.fixture(scope="module")
def regular(browser, address):
    with new_browser(browser, service_workers="block") as context:
        context.new_page().goto(address)  # this tab keeps the shared worker alive
        yield context.new_page()


@pytest.fixture(scope="module")
def friend(browser):
    with new_browser(browser, "de-DE", service_workers="block") as context:
        yield context.new_page()


def start_game(page):
    page.locator("#play").click()
    page.locator("#keyboard").wait_for()


def miss(page, letter):
    page.locator("#keyboard").wait_for()
    page.keyboard.press(letter)
    page.get_by_text(f"There is no {letter.upper()}.").first.wait_for()


def test_a_game_its_record_and_its_reveal_in_a_friends_browser(regular, friend, address, audit):
    regular.goto(address)
    start_game(regular)
    miss(regular, "e")
    regular.reload()
    regular.get_by_text("There is no E.").first.wait_for()
    assert audit(regular) == []
    play_out(regular, RARE_FIRST)
    regular.locator("#reveal").click()
    regular.locator("#turns li").first.wait_for()
    assert audit(regular) == []
    friend.goto(regular.url + ".")
    turns = regular.locator("#turns > li").count()
    expect(friend.locator("#turns > li")).to_have_count(turns, timeout=STARTING_MS)
    expect(friend.locator("html")).to_have_attribute("lang", "de")
    go_home(regular)
    expect(regular.locator("#tallies td").first).to_have_text("1")


def test_the_solver_fetches_what_it_needs_and_advises_as_the_command_does(regular, address):
    regular.goto(f"{address}solver.html?pattern=mon_ay")
    regular.locator("#words li", has_text="Monday").wait_for()
    regular.get_by_label("The board").fill("_a__")
    expect(regular.locator("#advice")).to_have_text("Guess L", timeout=STARTING_MS)
    regular.get_by_label("Type its number of letters").fill("5")
    regular.keyboard.press("Enter")
    regular.locator("#picks li").first.wait_for()


def test_a_challenge_from_the_teacher_to_a_pupil(regular, friend, address, audit, tmp_path):
    teacher, pupil = regular, friend
    teacher.goto(address)
    teacher.get_by_role("link", name="Challenge", exact=True).click()
    teacher.get_by_label("A list").check()
    first_word = teacher.locator("#entries input").first
    # Each of these formats needs a library, which is fetched only now.
    (tmp_path / "words.md").write_text("- **[newt](https://example.org)**: it lives in ponds")
    teacher.locator("#file").set_input_files(tmp_path / "words.md")
    expect(first_word).to_have_value("newt", timeout=STARTING_MS)
    (tmp_path / "words.txt").write_text("erdő\nszőlő\ntűz\nkönyv\nfürdő\ngyűrű", "cp1250")
    teacher.locator("#file").set_input_files(tmp_path / "words.txt")
    expect(first_word).to_have_value("erdő", timeout=STARTING_MS)
    workbook = Workbook()
    for row in ("word", "clue"), ("ox", "An ox pulls a cart"):
        workbook.active.append(row)
    workbook.save(tmp_path / "words.xlsx")
    teacher.locator("#file").set_input_files(tmp_path / "words.xlsx")
    expect(first_word).to_have_value("ox", timeout=STARTING_MS)
    teacher.get_by_role("button", name="Make the link").click()
    expect(teacher.locator("#link")).not_to_have_value("", timeout=STARTING_MS)
    assert audit(teacher) == []
    pupil.goto(teacher.locator("#link").input_value())
    pupil.locator("#start").click()
    pupil.get_by_text("An … pulls a cart").first.wait_for()
    play_out(pupil, "oxz")
    pupil.locator("#next").click()
    pupil.locator("#copy-result").wait_for()


def test_a_link_opens_for_editing_and_gives_a_new_one(regular, address, request, audit):
    old = (request.config.rootpath / "tests/formats/challenge-1.txt").read_text("utf-8").strip()
    page = regular
    page.goto(f"{address}make.html")
    page.get_by_label("Paste its link").fill(f"https://example.org/join.html#{old}")
    button(page, "Open").click()
    page.locator(".clue-words button").first.wait_for()
    expect_rows(page, ("Straße", "Hier fahren Autos"), ("Igel", ""))
    button(page, "Drop word 1").click()
    field(page, "Word 2").fill("Ei")
    page.get_by_label("Seconds for each word").fill("3600")
    page.get_by_label("Give points").check()
    assert audit(page) == []
    file = downloaded(page, button(page, "Download the list"))
    assert file == ("Woche 1, words.csv", "word,clue\nEi,\n")
    button(page, "Make a new link").click()
    expect(page.locator("#size")).to_contain_text("1 word", timeout=STARTING_MS)
    page.goto(page.locator("#link").input_value())
    page.locator("#start").click()
    page.locator("#clock").wait_for()
    play_out(page, "zei")
    expect(page.locator("#points")).to_have_text("9 points for this word, and 9 in all.")


def test_a_page_that_is_leaving_makes_no_move_in_the_next_game(regular, address):
    games = []
    for _ in range(2):
        regular.goto(address)
        start_game(regular)
        games.append(regular.url)
    coming, shown = games
    regular.evaluate("address => history.replaceState(null, '', address)", coming)
    miss(regular, "z")
    for game, misses in (coming, []), (shown, ["Z"]):
        regular.goto("about:blank")
        regular.goto(game)
        regular.locator("#keyboard button").first.wait_for()
        expect(regular.locator("#keyboard .miss")).to_have_text(misses)


def test_it_plays_offline_and_a_new_version_keeps_the_game(page, host, pyodide):
    page.goto(host.address)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    host.failing = ("",)
    page.reload()
    start_game(page)
    miss(page, "e")
    assert page.evaluate("caches.match('python/snowballstemmer.zip').then(Boolean)")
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


def test_a_first_visit_is_enough_to_finish_a_challenge_offline(page, host):
    code, _ = SiteApi().challenge("ox", "be")
    page.add_init_script(LATE_SERVICE_WORKER)
    page.goto(f"{host.address}join.html#{code}")
    page.locator("#start").click()
    miss(page, "z")
    page.goto(f"{host.address}solver.html?pattern=_ase&language=de&category=animals")
    page.locator("#words li", has_text="Hase").wait_for()
    page.evaluate("localStorage.ready = true")
    page.goto(f"{host.address}join.html#{code}")
    page.wait_for_function("() => navigator.serviceWorker.controller")

    host.failing = ("",)
    page.goto("about:blank")
    page.goto(host.address.rstrip("/"))
    page.locator("#choices").wait_for()
    page.goto(f"{host.address}join.html#{code}")
    page.locator("#runs button").click()
    solve_all(page, "ox", "be")
    expect(page.locator("#standing")).to_contain_text("2 of 2 solved")
    # What was fetched on demand before the service worker came is there too.
    for part in "numpy", "de-all.tsv":
        assert part in page.evaluate(ALL_KEPT)


def test_offline_a_hint_that_needs_a_download_blames_no_server(page, host):
    page.goto(host.address)
    page.get_by_role("radio", name="Normal").check()
    start_game(page)
    host.failing = (".whl",)
    page.keyboard.type("???")
    expect(page.locator("#problem")).to_contain_text("could not be downloaded", timeout=STARTING_MS)


def test_a_republish_from_a_clean_folder_keeps_games_and_links(page, host, pyodide):
    def publish(*words):
        shutil.rmtree(host.folder)
        write_site(host.folder, pyodide, [Vocabulary(words, "fr", name="week.txt")])

    publish("bol", "col", "sol", "vol")
    page.context.grant_permissions(CLIPBOARD)
    games = []
    for letters in "z", "zqxwkjhgfbc":
        page.goto(host.address)
        expect(button(page, "Play “week”")).to_be_in_viewport()
        button(page, "Play “week”").click()
        miss(page, "z")
        page.keyboard.type(letters)
        games.append(page.url)
    play_out(page, "")
    button(page, "Show the word").click()
    button(page, "Copy the result").click()
    board, reveal = copied(page).split()[-1], page.locator("#reveal").get_attribute("href")

    page.wait_for_function("() => navigator.serviceWorker.controller")
    publish("maison", "raison")
    with page.expect_navigation():
        page.evaluate("navigator.serviceWorker.ready.then((it) => { it.update(); })")
    page.goto(host.address)
    page.locator("#resume").click()
    miss(page, "b")
    assert page.url == games[0]
    expect(page.locator("#tags")).to_contain_text("week")
    play_out(page, "qxwkj")
    button(page, "Play again").click()
    expect(page.locator("#word .slot")).to_have_count(6)
    page.goto(reveal)
    expect(page.locator("#source")).to_have_text("4 words")
    page.goto(board)
    button(page, "Play the same board").click()
    expect(page.locator("#word .slot")).to_have_count(3)


def test_it_starts_in_an_older_safari_on_a_host_that_knows_few_types(page, host):
    host.mistyped = ".wasm", ".mjs"
    page.add_init_script("delete Response.json")
    page.add_init_script("navigator.storage.persist = async () => (localStorage.asked = 'yes')")
    page.goto(host.address)
    start_game(page)
    miss(page, "e")
    assert page.evaluate("localStorage.asked") == "yes"


def test_a_runtime_that_does_not_compile_ends_the_wait(page, host):
    (host.folder / "pyodide/pyodide.asm.wasm").write_text("<h1>Not found</h1>")
    page.goto(host.address)
    page.locator("#runtime-failure").wait_for()
    expect(page.locator("#runtime-loading")).to_be_hidden()


def test_a_failed_download_is_retried_and_play_needs_no_storage(page, host):
    (host.folder / "static/js/serverless/barred.js").write_text(
        'import "./worker.js"; IDBFactory.prototype.open = () => { throw new Error("barred"); };'
    )
    host.failing = (".wasm",)
    page.add_init_script(BLOCKED + NO_DATABASE)
    page.goto(host.address)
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


def test_a_browser_that_cannot_run_it_is_told(page, address):
    page.add_init_script("delete window.WebAssembly")
    page.goto(address)
    expect(page.locator("#runtime-failure")).to_contain_text("This browser cannot run the game")
