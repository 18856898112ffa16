"""The page that makes a challenge, and its editable preview."""

import re

import pytest
from playwright.sync_api import expect
from web.browsing import PHONE, button, expect_rows, field

FULL_STOP_IS_LEFTMOST = """(node) => {
    const text = node.querySelector("bdi").firstChild;
    const lefts = [...text.data].map((_, place) => {
        const range = new Range();
        range.setStart(text, place);
        range.setEnd(text, place + 1);
        return range.getBoundingClientRect().left;
    });
    return lefts.at(-1) === Math.min(...lefts);
}"""


def paste(page, text):
    page.get_by_label("A list", exact=True).check()
    page.locator("textarea").fill(text)
    return page


def upload(page, name, content):
    page.get_by_label("A list", exact=True).check()
    page.locator("#file").set_input_files({"name": name, "mimeType": "", "buffer": content})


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
    expect(page.locator("#entries strong")).to_have_text("Hi, Al!")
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
    shown = ["The last … ended long ago", "A … spins", "The … is salty", "… purr", "It barks"]
    for toolbar, clue in enumerate(shown):
        expect(page.get_by_role("toolbar").nth(toolbar)).to_have_accessible_name(clue)
    page.get_by_label("Title").fill("All about cats")
    expect(page.locator("#title-warning")).to_contain_text("gives away “cat”")
    page.get_by_label("Title").fill("Week 5")
    expect(page.locator("#title-warning")).to_be_empty()
    page.goto(make(page))
    button(page, "Start").click()
    expect(page.locator("#clue")).to_have_text(f"Clue: {shown[0]}")


def test_a_click_or_a_key_hides_or_shows_a_word_of_a_clue(visit):
    page = paste(visit("/challenge"), "fish: A goldfish swims like fish do\nswim: Go in water")
    cautions = page.locator("#entries .caution").first
    expect(cautions).to_contain_text(re.compile("answer: “goldfish”.*holds “swim”"))
    expect(page.locator("#clue-warning")).to_contain_text("1 clue may give a word away")
    button(page, "Hide “goldfish”").click()
    expect(button(page, "Show “goldfish”")).to_be_focused()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(cautions).to_be_hidden()
    button(page, "Show “fish”").click()
    button(page, "Hide “like”").click()
    button(page, "Show “like”").click()
    page.reload()
    expect(page.get_by_role("toolbar").first).to_have_accessible_name("A … like fish do")
    page.goto(make(page))
    button(page, "Start").click()
    expect(page.locator("#clue")).to_have_text("Clue: A … like fish do")


def test_a_word_hidden_in_one_secrets_clue_stays_hidden_as_the_clue_grows(visit):
    page = visit("/challenge")
    page.get_by_label("The secret word").fill("fish")
    page.get_by_label("A clue, if you like").fill("A goldfish")
    button(page, "Hide “goldfish”").click()
    page.get_by_label("A clue, if you like").fill("A goldfish is one")
    expect(page.get_by_role("toolbar")).to_have_accessible_name("A … is one")


def test_rows_can_be_mended_and_dropped_and_stay_so(visit):
    text = "word,clue\nvolcanoe,it erupts\nlava,hot\nash__cloud,grey\nmagma,molten\n"
    page = paste(visit("/challenge"), text)
    field(page, "Word 1").fill("volcano")
    field(page, "Word 1").press("Enter")
    for name in "Drop word 2", "Drop word 3", "Put word 3 back", "Mend it":
        button(page, name).click()
    expect(page.locator("#entries .wrong:visible")).to_contain_text("cannot hold '_'")
    button(page, "Make the links").click()
    expect(field(page, "Word 3")).to_be_focused()
    field(page, "Word 3").fill("ash cloud")
    page.locator("textarea").fill(f"{text}crater,a bowl")
    page.reload()
    rows = ("volcano", "it erupts"), ("ash cloud", "grey"), ("magma", "molten")
    expect_rows(page, *rows, ("crater", "a bowl"))
    expect(page.locator("#tally")).to_have_text("4 words, 4 with a clue.")
    make(page)
    expect(page.locator("#words th")).to_have_text(["volcano", "ash cloud", "magma", "crater"])


@pytest.mark.parametrize("way_in", ["paste", "upload"])
def test_corrections_follow_their_cells_when_the_columns_change(visit, way_in):
    text, page = "cat - gatto\nwater - agua\ntaxi - taxi", visit("/challenge")
    paste(page, text) if way_in == "paste" else upload(page, "week.txt", text.encode())
    field(page, "Clue 1").fill("gato")
    button(page, "Drop word 2").click()
    field(page, "Word 3").fill("cab")
    button(page, "Swap").click()
    expect_rows(page, ("gato", "cat"), ("taxi", "cab"))
    page.get_by_label("Column of the clues").select_option(label="No clues")
    expect_rows(page, ("gato", ""), ("taxi", ""))
    button(page, "Go back to the first reading").click()
    expect_rows(page, ("cat", "gato"), ("cab", "taxi"))
    button(page, "Swap").click()
    make(page)
    expect(page.locator("#words th")).to_have_text(["gato", "taxi"])


@pytest.mark.parametrize("second", ["cat - chat\nwater - eau", "cat - gatto\nwater - agua"])
def test_a_list_pasted_over_another_starts_afresh(visit, second):
    page = paste(visit("/challenge"), "cat - gatto\nwater - agua")
    field(page, "Clue 1").fill("gato")
    button(page, "Drop word 2").click()
    paste(page, second)
    expect_rows(page, *[line.split(" - ") for line in second.splitlines()])
    expect(page.locator("#set-aside")).to_be_empty()
    expect(page.locator("#problem")).to_have_text("Your changes to the earlier list were cleared.")


def test_a_list_pasted_again_with_more_lines_keeps_its_changes(visit):
    page = paste(visit("/challenge"), "cat - gatto\nwater - agua")
    field(page, "Clue 1").fill("gato")
    button(page, "Swap").click()
    paste(page, "dog - perro\ncat - gatto\nwater - agua")
    expect_rows(page, ("perro", "dog"), ("gato", "cat"), ("agua", "water"))


def test_a_line_typed_anew_is_taken_as_typed_and_the_others_keep_their_corrections(visit):
    page = paste(visit("/challenge"), "cat - gatto\nwater - agua")
    field(page, "Clue 1").fill("gato")
    field(page, "Clue 2").fill("el agua")
    page.locator("textarea").evaluate("box => { box.focus(); box.setSelectionRange(0, 11); }")
    page.keyboard.insert_text("dog - perro\ncat - felino")
    expect_rows(page, ("dog", "perro"), ("cat", "felino"), ("water", "el agua"))


def test_corrections_outlast_a_slip_in_the_box_and_a_column_of_clues_that_comes_later(visit):
    page = paste(visit("/challenge"), "kat\ndog")
    field(page, "Word 2").fill("hound")
    field(page, "Clue 2").fill("barks")
    page.locator("textarea").press("Control+End")
    page.keyboard.press("Backspace")
    expect(page.locator("#set-aside")).to_contain_text("set aside")
    page.keyboard.insert_text("g\ncow - moos\npig - oinks\nhen - clucks")
    others = ("cow", "moos"), ("pig", "oinks"), ("hen", "clucks")
    expect_rows(page, ("kat", ""), ("hound", "barks"), *others)


def test_dropping_one_row_does_not_drop_another_that_a_swap_merges_with_it(visit):
    page = paste(visit("/challenge"), "cat - pet\ndog - pet\ncow - farm")
    button(page, "Drop word 1").click()
    button(page, "Swap").click()
    expect_rows(page, ("pet", "cat; dog"), ("farm", "cow"))
    expect(page.locator("#set-aside")).to_contain_text("set aside")
    button(page, "Swap").click()
    expect_rows(page, ("dog", "pet"), ("cow", "farm"))


def test_corrections_that_fit_no_row_are_announced_and_come_back(visit):
    page = paste(visit("/challenge"), "cat - gatto\nwater - agua")
    field(page, "Clue 1").fill("gato")
    page.get_by_text("Read it another way").click()
    page.get_by_label("How the list is laid out").select_option("lines")
    expect(page.locator("#set-aside")).to_contain_text("Your changes to 1 row do not fit")
    button(page, "Go back to the first reading").click()
    expect_rows(page, ("cat", "gato"), ("water", "agua"))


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
    upload(page, "pets.txt", "כלב: הכלב נובח בלילה.\nחתול: חיה".encode("cp1255"))
    expect(page.locator("#notes")).to_contain_text("code page")
    page.get_by_label("Language of the words").select_option(label="Hebrew · עברית")
    expect(page.get_by_role("toolbar").first).to_have_text("… נובח בלילה.")
    expect(page.locator("#warning")).to_be_empty()
    page.goto(make(page))
    button(page, "Start").click()
    expect(page.locator("#clue")).to_contain_text("בלילה.")
    assert page.locator("#clue").evaluate(FULL_STOP_IS_LEFTMOST)
    for letter in "כלב":
        button(page, letter).click()
    expect(page.locator("#ending")).to_be_visible()
