"""A challenge in a real lesson: shared computers, a weak network, a projector, and a tidy-up."""

import csv
import re

import pytest
from playwright.sync_api import expect
from web.browsing import (
    CLIPBOARD,
    at_each_size,
    button,
    copied,
    downloaded,
    hold,
    join,
    lose_answer,
    play_out,
    solve_all,
    stop_clock,
    wall_address,
)

FIVE = "ab", "cd", "ef", "gh", "ij"
REFRESH_MS = 4000
PATIENCE_MS = 8000


def go_on(page, name):
    page.locator("#runs li", has_text=name).get_by_role("button").click()


def open_results(visit, key, **settings):
    """The private page, on a clock that the test moves."""
    page = visit("/challenge", **settings)
    stop_clock(page)
    page.goto(f"/results/{key}")
    page.on("dialog", lambda dialog: dialog.accept())
    expect(page.locator("#turnout")).to_be_visible()
    return page


def test_every_link_and_open_page_says_that_a_challenge_was_deleted(visit, site):
    challenge, key = site.api.challenge("kiwi")
    game = site.api.next_game(site.api.join(challenge))
    teacher, other_tab = open_results(visit, key), open_results(visit, key)
    button(teacher, "Delete it all").click()
    expect(teacher.get_by_role("heading", name="The challenge was deleted")).to_be_focused()
    other_tab.clock.fast_forward(REFRESH_MS)
    expect(other_tab.locator("#failure-reason")).to_contain_text("This challenge was deleted")
    expect(other_tab.locator("#words")).to_be_hidden()
    links = f"/c/{challenge}", f"/c/{challenge.upper()}/projector", f"/results/{key}"
    for path in *links, f"/game/{game['id']}", f"/site/results/{key}/results.csv":
        teacher.goto(path)
        expect(teacher.get_by_role("heading", level=1)).to_have_text("The challenge was deleted")
        expect(teacher.locator("#failure-reason")).to_contain_text("This challenge was deleted")


@pytest.mark.parametrize("trouble", ["refused", "silent"])
def test_the_results_stop_looking_live_while_the_connection_is_lost(visit, site, trouble):
    challenge, key = site.api.challenge("kiwi")
    page = open_results(visit, key, routed=True)
    refresh = hold(page, "**/site/results/*", lambda: page.clock.run_for(REFRESH_MS))
    if trouble == "refused":
        refresh.abort()
    else:
        page.clock.run_for(PATIENCE_MS)
    expect(page.locator("#stale")).to_contain_text(re.compile(r"not answering.* as of \d"))
    site.api.join(challenge, "Ada")
    if trouble == "refused":
        page.clock.run_for(REFRESH_MS)
    else:
        refresh.continue_()
    expect(page.locator("#people th")).to_have_text("Ada")
    expect(page.locator("#stale")).to_be_empty()


@pytest.mark.parametrize("on_wall", [False, True])
def test_a_failed_request_loses_nobodys_place(visit, site, on_wall):
    challenge, key = site.api.challenge(*FIVE)
    address = wall_address(site.api, key) if on_wall else f"/c/{challenge}"
    page = visit(address, routed=True)
    join(page)
    play_out(page, "ab")
    page.route("**/site/runs/*", lambda it: it.abort(), times=1)
    page.goto(address)
    expect(page.locator("#unreached")).to_contain_text("Your place is kept")
    expect(page.locator("#start")).to_be_hidden()
    page.locator("#look-again").click()
    page.route("**/next", lambda it: it.abort(), times=1)
    button(page, "Go on with word 2 of 5").click()
    expect(page.locator("#problem")).to_contain_text("cannot be reached")
    button(page, "Go on with word 2 of 5").click()
    expect(page.locator("#tags")).to_contain_text("Word 2 of 5")
    assert len(site.api.results(key)["people"] + site.api.results(key)["uncounted"]) == 1


@pytest.mark.parametrize("lost_answer", ["**/runs", "**/next"])
def test_a_start_that_is_tried_again_makes_one_row(visit, site, lost_answer):
    challenge, key = site.api.challenge(*FIVE)
    page = visit(f"/c/{challenge}", routed=True)
    page.route(lost_answer, lose_answer, times=2)
    for retry in lambda: None, page.reload:
        join(page, "Ada")
        expect(page.locator("#problem")).to_contain_text("cannot be reached")
        expect(page.locator("#start")).not_to_have_attribute("aria-busy", "true")
        retry()
    join(page, "Ada")
    expect(page.locator("#tags")).to_contain_text("Word 1 of 5")
    assert [row["name"] for row in site.api.results(key)["people"]] == ["Ada"]


def test_pupils_share_a_computer_without_seeing_answers_or_losing_their_places(visit, site):
    challenge, _ = site.api.challenge("kiwi", "plum", title="Fruit")
    page = visit(f"/c/{challenge}", permissions=CLIPBOARD)
    join(page, "Ada")
    play_out(page, "kiw")
    page.go_back()
    expect(page.locator("#runs")).to_contain_text("Ada")
    expect(page.locator("main")).not_to_contain_text("kiwi")
    join(page, "Bob")
    solve_all(page, "zkiw", "plum")
    expect(page.locator("#games strong")).to_have_text(["kiwi", "plum"])
    button(page, "Copy the result").click()
    assert copied(page) == "Fruit\nBob: 2 of 2 solved\n✓ 1  ✓ 0"

    button(page, "Hand over to the next player").click()
    go_on(page, "Bob")
    expect(page.locator("#standing")).to_have_text("Bob: 2 of 2 solved")
    expect(page.locator("#games strong")).to_have_text(["Word 1", "Word 2"])
    for _ in range(2):
        page.go_back()
        expect(page.locator("#joining")).to_be_visible()
    go_on(page, "Ada")
    expect(page.locator("#tags")).to_contain_text("Word 2 of 2")


def test_a_game_says_whose_it_is_and_can_be_handed_over_at_any_point(visit, site):
    page = join(visit(f"/c/{site.api.challenge('kiwi', 'plum')[0]}"), "Ada")
    expect(page.locator(".player")).to_have_text("Ada")
    page.keyboard.type("k")
    expect(page.locator("#keyboard .hit")).to_have_text("K")
    button(page, "Hand over").click()
    expect(join(page, "Bob").locator(".player")).to_have_text("Bob")
    play_out(page, "kiw")
    button(page, "Hand over").click()
    go_on(page, "Ada")
    expect(page.locator(".player")).to_have_text("Ada")
    expect(page.locator("#keyboard .hit")).to_have_text("K")


@pytest.mark.parametrize("addition", ["/projector", "?try"])
def test_the_players_link_leads_to_no_uncounted_game(visit, site, addition):
    challenge, key = site.api.challenge("kiwi", points=True)
    page = visit(f"/c/{challenge}{addition}")
    expect(page.locator("#locked")).to_contain_text("private page")
    expect(page.locator("button:visible")).to_have_count(0)
    wall = visit(wall_address(site.api, key))
    expect(wall.locator("#start")).to_be_visible()
    assert wall.url.endswith("/projector")
    wall.reload()
    expect(join(wall).locator(".player")).to_have_text("Whole class")


def test_two_classes_each_keep_a_place_on_the_projector(visit, site):
    page = visit(wall_address(site.api, site.api.challenge(*FIVE)[1]))
    expect(page.locator("#start")).to_be_visible()
    projector = page.url
    for name, words in ("7a", FIVE[:2]), ("7b", FIVE[:1]):
        join(page, name)
        solve_all(page, *words)
        expect(page.locator(".player")).to_have_text(name)
        button(page, "Change class").click()
    for name, number in ("7a", 3), ("7b", 2):
        page = page.context.new_page()
        page.goto(projector)
        go_on(page, name)
        expect(page.locator("#tags")).to_contain_text(f"Word {number} of 5")


def test_trials_and_projector_games_are_not_counted(visit, site):
    _, key = site.api.challenge("ab")
    teacher = open_results(visit, key)
    for name in "Try it", "Show on a projector":
        with teacher.context.expect_page() as opened:
            teacher.get_by_role("link", name=name).click()
        assert opened.value.evaluate("history.length") == 1
        join(opened.value)
        play_out(opened.value, "ab")
    teacher.reload()
    expect(teacher.locator("#uncounted th")).to_have_text(["Trial", "Whole class"])
    expect(teacher.locator("#turnout")).to_contain_text("Nobody has joined")
    assert site.api.results(key)["words"][0]["finished"] == 0
    assert len(site.api.http.get(f"/site/results/{key}/results.csv").text.splitlines()) == 1


def test_names_can_be_told_apart_and_a_row_removed(visit, site):
    challenge, key = site.api.challenge("ab")
    long = "Maria Fernanda de los Santos Rodríguez"
    for name in f"{long} A", f"{long} B", "Sam", "Sam":
        site.api.play(site.api.next_game(site.api.join(challenge, name)), "ab")
    page, names = open_results(visit, key), [f"{long} A", f"{long} B", "Sam", "Sam (2)"]
    expect(page.locator("#people th")).to_have_text(names)
    is_cut = "cells => cells.some((cell) => cell.scrollWidth > cell.clientWidth)"
    assert not page.locator("#people th").evaluate_all(is_cut)
    name, text = downloaded(page, page.get_by_role("link", name="Download CSV"))
    assert name.startswith("A word challenge, results ")
    assert [row["name"] for row in csv.DictReader(text.splitlines())] == names
    button(page, "Remove the row of Sam").click()
    expect(page.locator("#people th")).to_have_text([*names[:2], "Sam (2)"])
    expect(page.locator("#words")).to_contain_text("3 of 3")


def test_the_wall_fits_the_screen_in_large_type_and_leads_nowhere(visit, site):
    sizes = (1280, 720), (1024, 768), (1920, 1080)
    words = [f"{word}abababab" for word in FIVE * 3]
    challenge, key = site.api.challenge(*words, title="The words of week five, for class 7b")
    run = site.api.join(challenge, kind="class", key=site.api.teacher_key(key))
    for word in words:
        site.api.move(site.api.next_game(run), "guess", guess=word)
    projector = f"/c/{challenge}/projector"
    page = join(visit(wall_address(site.api, key)), "7b")
    expect(page.locator("#keyboard")).to_be_visible()
    for path, ready in (projector, "#runs li"), (f"{projector}?run={run['id']}", "#standing"):
        page.goto(path)
        expect(page.locator(ready)).to_be_visible()
        for _, height in at_each_size(page, sizes):
            assert page.evaluate("document.documentElement.scrollHeight") <= height
            expect(page.locator("a:not(.skip):visible")).to_have_count(0)
    for _, height in at_each_size(page, sizes):
        size = page.locator("#games strong").first.evaluate("it => getComputedStyle(it).fontSize")
        assert float(size.removesuffix("px")) >= height / 33
