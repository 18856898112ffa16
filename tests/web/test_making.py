"""The page that makes a challenge, and its editable preview."""

import re

from playwright.sync_api import expect
from web.browsing import PHONE, button


def paste(page, text):
    page.get_by_label("A list", exact=True).check()
    page.locator("textarea").fill(text)
    return page


def upload(page, name, content):
    page.get_by_label("A list", exact=True).check()
    page.locator("#file").set_input_files({"name": name, "mimeType": "", "buffer": content})


def expect_rows(page, *rows):
    """Each row that is not dropped, as its word and its clue."""
    cells, inputs = [cell for row in rows for cell in row], page.locator("#entries input:enabled")
    expect(inputs).to_have_count(len(cells))
    for index, cell in enumerate(cells):
        expect(inputs.nth(index)).to_have_value(cell)


def make(page):
    """Make the links, and return the one for players."""
    page.get_by_role("button", name="Make the link").click()
    expect(page.locator("#link")).not_to_have_value("")
    return page.locator("#link").input_value()


def test_a_teacher_sets_a_list_and_sees_the_class_with_all_text_kept_as_text(visit):
    markup = "<b>bold</b>"
    teacher = visit("/challenge")
    teacher.get_by_label("Language of the words").select_option("de")
    upload(teacher, "woche.csv", f"word,clue\nKäse,{markup}\n123,none\nEi,rund\n".encode("cp1252"))
    expect(teacher.locator("#tally")).to_have_text("2 words, 2 with a clue. 1 line skipped.")
    teacher.get_by_label("Title").fill(markup)
    pupil = visit(make(teacher), **PHONE)
    expect(teacher.locator("#title")).to_have_text(markup)

    pupil.get_by_label("Your name").fill(markup)
    button(pupil, "Start").tap()
    expect(pupil.locator("#clue")).to_have_text(f"Clue: {markup}")
    button(pupil, "Ä").tap()
    pupil.keyboard.type("kxse")
    button(pupil, "Next word").tap()
    expect(pupil.locator("#tags")).to_contain_text("Word 2 of 2")
    pupil.keyboard.type("abcdfghj")
    button(pupil, "See how you did").tap()
    expect(pupil.locator("#standing")).to_have_text(f"{markup}: 1 of 2 solved")

    expect(teacher.locator("#words tr")).to_contain_text(["Käse1 of 1", "Ei0 of 1"])
    expect(teacher.locator("#people th")).to_have_text(markup)


def test_one_secret_is_taken_as_typed(visit):
    page = visit("/challenge")
    page.get_by_label("The secret word").fill("Hi, Al!")
    page.reload()
    expect(page.locator("#entries")).to_have_text("Hi, Al!")
    make(page)
    expect(page.locator("#words th")).to_have_text("Hi, Al!")


def test_an_upload_takes_the_place_of_typed_words_and_survives_a_reload(visit):
    page = paste(visit("/challenge"), "typed")
    upload(page, "week.csv", "word,clue\ncafé,it sells tea\n".encode("cp1252"))
    expect_rows(page, ("café", "it sells tea"))
    page.reload()
    expect_rows(page, ("café", "it sells tea"))
    expect(page.locator("#notes p").first).to_be_visible()
    expect(page.get_by_text("From the file week.csv")).to_be_visible()
    expect(page.locator("textarea")).to_be_hidden()
    button(page, "Remove the file").click()
    expect_rows(page, ("typed", ""))
    page.locator("textarea").fill("typed\nкот")
    expect(page.locator("#warning")).to_contain_text("“кот”")


def test_no_clue_shows_its_answer_and_a_title_that_does_is_warned_of(visit):
    lines = "ice age: The last ice age ended long ago", "yo-yo: A yo-yo spins"
    lines += "Red Sea: The Red Sea is salty", "cat: Cats purr", "dog: It barks"
    page = paste(visit("/challenge"), "\n".join(lines))
    shown = ["The last … ended long ago", "A … spins", "The … is salty", "… purr"]
    expect(page.locator("#entries p:visible")).to_have_text([f"Players see: {it}" for it in shown])
    page.get_by_label("Title").fill("All about cats")
    expect(page.locator("#title-warning")).to_contain_text("gives away “cat”")
    page.get_by_label("Title").fill("Week 5")
    expect(page.locator("#title-warning")).to_be_empty()
    page.goto(make(page))
    button(page, "Start").click()
    expect(page.locator("#clue")).to_have_text(f"Clue: {shown[0]}")


def test_rows_can_be_mended_and_dropped_and_stay_so(visit):
    text = "word,clue\nvolcanoe,it erupts\nlava,hot\nash__cloud,grey\nmagma,molten\n"
    page = paste(visit("/challenge"), text)
    page.get_by_label("Word 1", exact=True).fill("volcano")
    page.get_by_label("Word 1", exact=True).press("Enter")
    for name in "Drop word 2", "Drop word 3", "Put word 3 back", "Mend it":
        button(page, name).click()
    expect(page.locator("#entries .wrong")).to_contain_text("cannot hold '_'")
    button(page, "Make the links").click()
    expect(page.get_by_label("Word 4", exact=True)).to_be_focused()
    page.get_by_label("Word 4", exact=True).fill("ash cloud")
    page.get_by_label("Clue 4").fill("it dims the sun")
    page.locator("textarea").fill(f"{text}crater,a bowl")
    page.reload()
    rows = [("volcano", "it erupts"), ("magma", "molten"), ("crater", "a bowl")]
    expect_rows(page, *rows, ("ash cloud", "it dims the sun"))
    expect(page.locator("#tally")).to_have_text("4 words, 4 with a clue.")
    make(page)
    expect(page.locator("#words th")).to_have_text(["volcano", "magma", "crater", "ash cloud"])


def test_untitled_challenges_are_listed_by_their_words_and_time(visit):
    page = visit("/challenge")
    for words in "kiwi", "lime\nfig\nplum\npear":
        make(paste(page, words))
        page.get_by_role("link", name="Challenge", exact=True).click()
    expect(page.locator("#made-list a")).to_have_text(["lime, fig, plum, …", "kiwi"])
    expect(page.locator("#made-list span").first).to_have_text(re.compile(r"4 words, .*\d:\d\d"))


def test_columns_the_other_layout_and_any_layout_can_be_picked(visit):
    page = paste(visit("/challenge"), "word,clue,Latin\ndog,it barks,canis\ncat,it purrs,felis")
    first = ("dog", "it barks"), ("cat", "it purrs")
    expect_rows(page, *first)
    page.get_by_label("Column of the words").select_option(label="3: Latin")
    expect_rows(page, ("canis", "it barks"), ("felis", "it purrs"))
    page.get_by_label("Column of the clues").select_option(label="1: word")
    expect_rows(page, ("canis", "dog"), ("felis", "cat"))
    button(page, "Swap").click()
    page.reload()
    expect_rows(page, ("dog", "canis"), ("cat", "felis"))
    page.get_by_label("Column of the clues").select_option(label="No clues")
    expect_rows(page, ("dog", ""), ("cat", ""))
    button(page, "Go back to the first reading").click()
    expect_rows(page, *first)

    paste(page, "pets: cat, dog, rat\nfood: jam, pie, egg")
    expect_rows(page, *[(word, "") for word in ("cat", "dog", "rat", "jam", "pie", "egg")])
    button(page, "Read it that way").click()
    expect_rows(page, ("pets", "cat, dog, rat"), ("food", "jam, pie, egg"))
    page.get_by_text("Read it another way").click()
    page.get_by_label("How the list is laid out").select_option("lines")
    expect_rows(page, ("pets: cat, dog, rat", ""), ("food: jam, pie, egg", ""))


def test_a_challenge_can_be_in_any_alphabet_and_its_code_page(visit):
    page = visit("/challenge")
    upload(page, "pets.txt", "כלב: הכלב נובח\nחתול: חיה".encode("cp1255"))
    expect(page.locator("#notes")).to_contain_text("code page")
    page.get_by_label("Language of the words").select_option(label="Hebrew · עברית")
    expect(page.locator("#entries p:visible")).to_contain_text("ה… נובח")
    expect(page.locator("#warning")).to_be_empty()
    page.goto(make(page))
    button(page, "Start").click()
    for letter in "כלב":
        button(page, letter).click()
    expect(page.locator("#ending")).to_be_visible()
