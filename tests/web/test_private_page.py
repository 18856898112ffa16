"""Changing, copying and downloading a challenge on its private page."""

from playwright.sync_api import expect
from web.browsing import CLIPBOARD, button, copied, downloaded, expect_rows, field

WORDS = ("gatto", "a cat"), ("agua", "water")


def save(page):
    button(page, "Save the changes").click()
    expect(page.locator("#problem")).to_have_text("Saved. The link is the same.")
    expect(page.locator("#unsaved")).to_be_empty()


def test_words_are_corrected_added_and_dropped_under_the_same_link(visit, site):
    challenge, key = site.api.challenge(*WORDS, language="es")
    site.api.play(site.api.next_game(site.api.join(challenge, "Ada")), "gato")
    page = visit(f"/results/{key}")
    expect_rows(page, *WORDS)
    field(page, "Word 1").fill("gato")
    button(page, "Drop word 2").click()
    button(page, "Add a word").click()
    page.keyboard.type("perro")
    button(page, "Add a word").click()  # and left empty
    page.get_by_label("Title").fill("Animales")
    expect(page.locator("#unsaved")).to_have_text("Your changes are not saved yet.")
    save(page)
    expect(page.locator("#title")).to_have_text("Animales")
    expect(page.locator("#words th")).to_have_text(["gato also played as “gatto”", "perro"])
    field(page, "Clue 2").fill("a dog")
    save(page)
    page.reload()
    expect_rows(page, ("gato", "a cat"), ("perro", "a dog"))
    expect(page.locator("#link")).to_have_value(f"{site.address}/c/{challenge}")
    expect(page.locator("#people tr")).to_contain_text("Ada1 of 2")


def test_lines_pasted_into_a_new_row_become_rows_and_a_repeat_is_pointed_out(visit, site):
    page = visit(f"/results/{site.api.challenge(*WORDS)[1]}", permissions=CLIPBOARD)
    button(page, "Add a word").click()
    page.evaluate("navigator.clipboard.writeText('perro - a dog\\nAgua - a drink')")
    page.keyboard.press("ControlOrMeta+V")
    expect(page.locator(".caution:visible")).to_contain_text(["more than once"] * 2)
    save(page)
    expect_rows(page, *WORDS, ("perro", "a dog"), ("Agua", "a drink"))


def test_a_refused_change_stays_on_the_screen(visit, site):
    _, key = site.api.challenge(*WORDS)
    page = visit(f"/results/{key}")
    field(page, "Word 2").fill("123")
    button(page, "Save the changes").click()
    expect(page.locator("#problem")).to_contain_text("at least one letter")
    expect(field(page, "Word 2")).to_be_focused()
    field(page, "Word 2").fill("vino")
    site.api.change(key, lambda draft: draft.update(title="From another tab"))
    button(page, "Save the changes").click()
    expect(page.locator("#problem")).to_contain_text("changed elsewhere")
    expect_rows(page, WORDS[0], ("vino", "water"))


def test_leaving_with_changes_that_are_not_saved_asks_first(visit, site):
    page = visit(f"/results/{site.api.challenge(*WORDS)[1]}")
    button(page, "Drop word 1").click()
    button(page, "Copy for another class").click()
    expect(page.locator("#problem")).to_have_text("Your changes are not saved yet.")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()


def test_the_projectors_link_can_be_taken_to_another_computer(visit, site):
    page = visit(f"/results/{site.api.challenge(*WORDS)[1]}", permissions=CLIPBOARD)
    button(page, "Copy the projector’s link").click()
    expect(visit(copied(page)).locator("#start")).to_be_visible()


def test_a_copy_has_the_words_and_rules_and_links_and_results_of_its_own(visit, site):
    challenge, key = site.api.challenge(("fish", "A goldfish", ["goldfish"]), time_limit=60)
    site.api.join(challenge, "Ada")
    page = visit(f"/results/{key}")
    page.on("dialog", lambda dialog: dialog.accept("Class 7c"))
    button(page, "Copy for another class").click()
    expect(page.locator("#title")).to_have_text("Class 7c")
    expect(page.locator("#turnout")).to_contain_text("Nobody has joined")
    expect(page.get_by_label("Seconds for each word")).to_have_value("60")
    expect(page.get_by_role("toolbar")).to_have_accessible_name("A …")
    assert challenge not in page.locator("#link").input_value()
    assert len(site.api.results(key)["people"]) == 1
    file = downloaded(page, button(page, "Download the list"))
    assert file == ("Class 7c, words.csv", "word,clue\nfish,A goldfish\n")
    expect(page.locator("#problem")).to_contain_text("without your choices of what to hide")
