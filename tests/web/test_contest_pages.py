"""A contest in the browser: the clock, the leaderboard, and one whole lesson."""

import csv
import sqlite3
from contextlib import closing

from playwright.sync_api import expect
from web.browsing import (
    PHONE,
    at_each_size,
    await_board,
    button,
    downloaded,
    field,
    game_on,
    is_on_screen,
    join,
    play_out,
    screen,
    solve_all,
    stop_clock,
    wall_address,
)

from hangmind.gameplay.scores import Score

HOUR = 3600
"""A time limit that no machine is slow enough to reach."""
WALL = screen(1280, 720)


def spend(site, page, seconds):
    """Let time pass on the server, for the game on this page alone."""
    deadline = f"$[{Score._fields.index('deadline')}]"
    with closing(sqlite3.connect(site.database)) as connection, connection:
        connection.execute(
            "UPDATE games SET score = json_set(score, :at, json_extract(score, :at) - :seconds)"
            " WHERE id = :id",
            {"at": deadline, "seconds": seconds, "id": game_on(page, site)["id"]},
        )


def seconds_on(page):
    minutes, seconds = await_board(page).get_by_role("timer").text_content().split(":")
    return 60 * int(minutes) + int(seconds)


def test_the_clock_outlasts_a_reload_speaks_up_and_ends_the_word(visit, site):
    page = visit(f"/c/{site.api.challenge('kiwi', time_limit=HOUR)[0]}")
    expect(page.get_by_text("The clock starts with each word")).to_be_visible()
    await_board(join(page))
    spend(site, page, HOUR / 2)
    stop_clock(page)
    page.reload()
    left = seconds_on(page)
    assert left <= HOUR / 2
    expect(page.locator("#announcer")).to_contain_text("seconds left.")
    page.clock.fast_forward((left - 10) * 1000)
    expect(page.locator("#clock-news")).to_have_text("10 seconds left.")
    spend(site, page, HOUR)
    page.clock.fast_forward(10_000)
    expect(page.get_by_role("heading", name="Time is up.")).to_be_focused()
    expect(page.locator("#announcer")).to_have_text("Time is up. The word was “kiwi”.")
    expect(page.get_by_role("timer")).to_be_hidden()


def test_a_clock_that_runs_out_on_a_deleted_challenge_says_so(visit, site):
    challenge, key = site.api.challenge("kiwi", time_limit=HOUR)
    page = visit(f"/c/{challenge}")
    page.clock.install()
    await_board(join(page))
    site.api.http.delete(f"/site/results/{key}")
    page.clock.fast_forward(HOUR * 1000)
    expect(page.get_by_role("heading", name="The challenge was deleted")).to_be_focused()


def test_a_large_class_fits_on_the_wall(visit, site):
    challenge, key = site.api.challenge("kiwi", points=True, title="Week five, for class 7b")
    for _ in range(33):
        site.api.join(challenge, "Maria Fernanda de los Santos Rodríguez")
    wall = visit(wall_address(site.api, key))
    expect(wall.locator("#leaderboard")).to_be_hidden()
    button(wall, "Show the leaderboard").click()
    wall.reload()
    expect(wall.locator("#ranking-note")).to_have_text("3 more")
    for _ in at_each_size(wall, [(1280, 720), (1024, 768), (1920, 1080)]):
        assert is_on_screen(wall.locator("#ranking li, .ranking-foot"))


def test_a_whole_lesson_with_three_pupils(visit, site):
    teacher = visit("/challenge", **WALL)
    field(teacher, "A list").check()
    teacher.locator("textarea").fill("cow - Cows give milk\nhenn - It lays eggs\nfox - It is sly")
    teacher.get_by_label("Seconds for each word").fill(str(HOUR))
    teacher.get_by_label("Give points").check()
    button(teacher, "Make the links").click()
    with teacher.expect_popup() as opened:
        teacher.get_by_role("link", name="Show on a projector").click()
    wall, link = opened.value, teacher.locator("#link").input_value()
    button(wall, "Show the leaderboard").click()
    ada, bob, cy = (join(visit(link, **PHONE), name) for name in ("Ada", "Bob", "Cy"))

    expect(ada.locator("#clue")).to_have_text("Clue: … give milk")
    assert is_on_screen(ada.locator(".player, #clock, #keyboard button, .tools button:visible"))
    solve_all(ada, "cow")
    expect(ada.locator("#clue")).to_have_text("Clue: It lays eggs")
    button(await_board(bob), "Hint").tap()
    play_out(bob, "zcow")
    expect(bob.locator("#points")).to_have_text("8 points for this word, and 8 in all.")
    spend(site, await_board(cy), HOUR)
    cy.keyboard.type("cow")
    expect(cy.locator("#result")).to_have_text("Time is up.")

    field(teacher, "Word 2").fill("hen")
    button(teacher, "Drop word 3").click()
    button(teacher, "Save the changes").click()
    expect(teacher.locator("#words th")).to_have_text(["cow", "hen also played as “henn”"])
    solve_all(ada, "hen")
    expect(ada.locator("#standing")).to_have_text("Ada: 2 of 2 solved, 20 points")
    for pupil in bob, cy:
        solve_all(pupil, "", "hen")  # the first word is over, and needs no more letters

    places = ["1. Ada20, 20 points", "2. Bob18, 18 points", "3. Cy10, 10 points"]
    expect(wall.locator("#ranking li")).to_have_text(places)
    expect(wall.locator("#announcer")).to_have_text("In the lead: Ada")
    assert "cow" not in wall.locator("#leaderboard").text_content()
    expect(teacher.locator("#turnout")).to_have_text("3 players have joined. Finished: 3.")
    _, text = downloaded(teacher, teacher.get_by_role("link", name="Download CSV"))
    lines = csv.DictReader(text.splitlines())
    assert [(it["name"], it["word"], it["out of time"], it["points"]) for it in lines] == [
        ("Ada", "cow", "0", "10"),
        ("Ada", "henn", "0", "10"),
        ("Bob", "cow", "0", "8"),
        ("Bob", "hen", "0", "10"),
        ("Cy", "cow", "1", "0"),
        ("Cy", "hen", "0", "10"),
    ]
