from math import ceil
from pathlib import Path

import pytest
from rich.cells import cell_len


@pytest.mark.parametrize("pattern", [["_oo_"], ["_ O O _"], ["-oo-"], ["?oo."], list("_oo_")])
def test_patterns_in_every_spelling(hangmind, twelve, pattern):
    found = hangmind("solve", *pattern, "--missed", "H", *twelve, "--json").json
    assert (found["count"], found["words"], found["best"]) == (2, ["noon", "room"], "m")
    assert found["letters"] == [{"letter": letter, "count": 1} for letter in "mnr"]


@pytest.mark.parametrize("pattern", ["----", "--th", "-h--"])
def test_a_pattern_of_dashes_is_no_option(hangmind, twelve, pattern):
    found = hangmind("solve", pattern, *twelve, "--json").json
    assert found["pattern"] == pattern.replace("-", "_")


def test_the_plain_answer(hangmind, twelve):
    out = hangmind("solve", "_oo_", *twelve).out
    assert "3 words fit" in out
    assert "hoop, noon, room" in out
    assert out.endswith("Best guess: h\n")


def test_weights_order_the_words_and_spellings_are_true(hangmind):
    Path("w.csv").write_text("word,weight\ncafé,1\nCave,9\n", encoding="utf-8")
    assert hangmind("solve", "ca_e", "--words", "w.csv", "--json").json["words"] == ["Cave", "café"]


def test_a_phrase_is_taken_word_by_word(hangmind):
    Path("w.txt").write_text("ice\nace\ncream\ncrown\nclock\n")
    found = hangmind("solve", "_c_ c____", "--missed", "w", "--words", "w.txt", "--json").json
    assert [part["words"] for part in found["parts"]] == [["ace", "ice"], ["cream"]]


def test_with_no_word_left_it_says_so_and_still_advises(hangmind, twelve):
    out = hangmind("solve", "zq__", *twelve).out
    assert "No listed word fits" in out
    assert "Best guess: " in out


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["_a__", "--missed", "a"], "both"),
        (["_a__", "--missed", "7"], "no letter"),
        (["п_и_"], "another language"),
        (["123"], "no pattern"),
        (["_a__", "--mised", "e"], "--mised"),
        (["_", "--missed", "abcdefghijklmnopqrstuvwxyz"], "none is left"),
    ],
)
def test_a_board_that_cannot_be(hangmind, twelve, args, cause):
    result = hangmind("solve", *args, *twelve)
    assert result.code == 2
    assert cause in result.err


@pytest.mark.parametrize("player", ["perfect", "planner"])
def test_a_searching_player_proves_each_letter_s_worst_case_and_chance(hangmind, player):
    Path("w.txt").write_text("bat\nbar\ncar\n")
    args = "solve", "_a_", "--words", "w.txt", "--player", player, "--lives", 1
    letters = {row["letter"]: row for row in hangmind(*args, "--json").json["letters"]}
    assert letters["c"]["worst"] == {"lower": 2, "upper": 2, "proven": True}
    assert letters["b"]["worst"] == {"lower": 1, "upper": 1, "proven": True}
    assert letters["b"]["chance"] == {"value": pytest.approx(1 / 3), "proven": True}
    assert "33.3% proven" in hangmind(*args).out


def test_a_searching_player_says_when_it_made_no_search(hangmind):
    assert "No worst case" in hangmind("solve", "_c_ c____", "--player", "perfect").out
    assert "No worst case" not in hangmind("solve", "_c_ c____").out


def test_a_list_with_weights_gets_the_advice_of_likely(hangmind):
    Path("w.csv").write_text("word,weight\nbat,1\ncat,1000\n")
    args = "solve", "_at", "--words", "w.csv"
    assert hangmind(*args, "--player", "clever", "--json").json["best"] == "b"
    found = hangmind(*args, "--json").json
    assert (found["best"], found["words"]) == ("c", ["cat", "bat"])
    assert [row["letter"] for row in found["letters"]][:2] == ["b", "c"]
    assert found["letters"][1]["probability"] == pytest.approx(found["probabilities"][0])
    out = hangmind(*args).out
    assert "cat >99%, bat <1%" in out
    assert "  c          1   >99%  ███████████████████████" in out


def test_a_phrase_is_shown_whole_and_its_solved_words_as_solved(hangmind):
    out = hangmind("solve", "t_an_ you").out
    assert out.startswith("Likeliest phrases\n  >99%  thank you\n")
    assert "y o u       solved" in out
    assert hangmind("solve", "t_an_ you", "--json").json["phrases"][0] == "thank you"


LONG = "_he ___c_ _r___ ___ _____ __er _he ____ ___ & _he ___e _ir__ ___ _____"


@pytest.mark.parametrize(
    "args",
    [
        ["_____"],
        ["_____", "--language", "ru"],
        ["_______________", "--player", "clever"],
        ["_a_ _e__ ___ _a__ ___ __e"],
        [LONG],
        [LONG, "--player", "perfect"],
        [LONG.replace("_", "?") + " ü--"],
        ["____ " * 40],
        ["_" * 200],
        ["no blank is left " * 10],
    ],
    ids=lambda args: " ".join(args)[-30:],
)
def test_the_answer_fits_one_screen(hangmind, monkeypatch, args):
    monkeypatch.setenv("COLUMNS", "80")
    out, found = hangmind("solve", *args).out, hangmind("solve", *args, "--json").json
    assert sum(ceil(len(line) / 80) or 1 for line in out.splitlines()) <= 22
    if found["best"]:
        assert f"Best guess: {found['best']}" in out
        assert all(phrase in out for phrase in found["phrases"][:1])


def test_wide_characters_count_twice_towards_the_screen(hangmind, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    kana = "あいうえおかきくけこさしすせそたちつてとなにぬねの"
    Path("w.txt").write_text("\n".join(a + b * 5 for a in kana for b in kana), encoding="utf-8")
    lines = hangmind("solve", "______", "--words", "w.txt").out.splitlines()
    assert sum(ceil(cell_len(line) / 80) or 1 for line in lines) <= 22


def test_all_shows_what_one_screen_leaves_out(hangmind):
    found = hangmind("solve", LONG, "--json").json
    short, whole = hangmind("solve", LONG).out, hangmind("solve", LONG, "--all").out
    assert "more words (--all)" in short
    assert "more letters (--all)" in short
    assert "(--all)" not in whole
    assert all(phrase in whole for phrase in found["phrases"])
    assert all(f"\n  {row['letter']}   " in whole for row in found["letters"])
    assert set(found["words"]) <= set(whole.split())


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["_ü_e"], "give --language de (Deutsch), es (Español), fr (Français) or nl (Nederlands)."),
        (["_ñ__", "--words", "en"], "give --language es (Español) in place of --words."),
        (["к_т"], "give --language ru (Русский)."),
        (["_λ_"], "give a list with --words, and its --language."),
    ],
)
def test_it_names_the_flags_that_choose_another_language(hangmind, args, said):
    result = hangmind("solve", *args)
    assert said in result.out + result.err


def test_json_has_the_notes_and_so_has_standard_error(hangmind):
    result = hangmind("solve", "_ü_e", "--json")
    assert result.json["notes"] == result.err.splitlines() != []


def test_a_language_or_a_category_chooses_the_list(hangmind):
    assert "je" in hangmind("solve", "_e suis", "--language", "fr", "--json").json["words"]
    assert hangmind("solve", "_ouse", "--category", "animals", "--json").json["words"] == ["mouse"]
    assert (
        "no categories in en" in hangmind("solve", "_a_", "--category", "food", "--words", "en").err
    )


@pytest.mark.parametrize(("pattern", "hinted"), [("_e--", True), ("x-r__", False), ("-e--", False)])
def test_dashes_that_may_be_blanks_get_a_hint(hangmind, pattern, hinted):
    assert ("read as hyphens" in hangmind("solve", pattern).out) == hinted


def test_likely_says_when_it_passes_over_the_likeliest_letter(hangmind):
    Path("w.txt").write_text("bat\ncat\nhat\nsot\noft\n")
    args = "solve", "__t", "--words", "w.txt", "--player", "likely"
    assert "Best guess: o\nIt is not the likeliest" in hangmind(*args, "--lives", 1).out
    assert hangmind(*args).out.endswith("Best guess: a\n")


@pytest.mark.parametrize("player", ["likely", "clever"])
@pytest.mark.parametrize(
    ("language", "pattern", "fitting", "ruled_out"),
    [
        ("fr", "ele_e", "élevé élève", ""),
        ("fr", "élè_e", "élève", "élevé"),
        ("fr", "ÉLÈ_E", "élève", "élevé"),
        ("fr", "côt_", "côte côté", "cote coté"),
        ("fr", "l'élè_e", "", "élevé"),
        ("es", "_á_i_o", "rápido", "marido"),
        ("es", "pú_lico", "público", "publicó"),
        ("ru", "_сё", "всё", "все"),
        ("en", "c_fé", "cafe", ""),  # a list without accents is not held to them
    ],
)
def test_every_spelling_that_has_the_typed_accents_fits(
    hangmind, player, language, pattern, fitting, ruled_out
):
    found = hangmind("solve", pattern, "--language", language, "--player", player, "--json").json
    assert set(fitting.split()) <= set(found["words"])
    assert set(ruled_out.split()).isdisjoint(found["words"])
    assert found["count"] == len(found["words"])


def test_typed_accents_steer_the_advice_and_spellings_share_their_chance(hangmind):
    Path("w.txt").write_text("word,weight\npâte,3\npâté,1\npaye,40\n", encoding="utf-8")
    flags = "--words", "w.txt", "--language", "fr", "--json"
    bare, accented = (hangmind("solve", pattern, *flags).json for pattern in ("pa_e", "pâ_e"))
    assert (bare["best"], accented["best"]) == ("y", "t")
    assert accented["words"] == ["pâte", "pâté"]
    assert accented["probabilities"][0] == pytest.approx(3 * accented["probabilities"][1])


def test_a_finished_word_of_a_phrase_keeps_its_accents(hangmind):
    found = hangmind("solve", "il a _t_ à", "--language", "fr", "--json").json
    assert found["phrases"][0] == "il a été à"
