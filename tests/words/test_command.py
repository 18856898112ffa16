import json
from pathlib import Path

import pytest

from hangmind.game.errors import WordListError
from hangmind.words import bundled
from hangmind.words.load import read_lists

LIST = "Word,Clue,Weight\nCafé,[red]for coffee,2\notter,swims,\nnewt,,1\n\x1b[2J,x,1\nOTTER,,\n"


def test_json_gives_true_spellings_and_skipped_lines(hangmind):
    Path("pond.csv").write_text(LIST, encoding="utf-8")
    result = hangmind("words", "pond.csv", "--json")
    assert (result.code, result.err) == (0, "")
    assert (result.json["count"], result.json["words"]) == (3, ["Café", "otter", "newt"])
    assert [skipped["line"] for skipped in result.json["skipped"]] == [5]
    assert result.json["lengths"] == {"4": 2, "5": 1}
    assert result.json["weights"] == {"Café": 2, "newt": 1}


def test_the_report_shows_words_lengths_and_reasons_as_text(hangmind):
    Path("pond.csv").write_text(LIST, encoding="utf-8")
    out = hangmind("words", "pond.csv").out
    assert out.startswith("pond.csv: 3 words, 2 clues, 1 repeat merged, 1 line skipped\n")
    assert "[red]for coffee" in out
    assert "     4      2  ██\n     5      1  █\n" in out
    assert "line 5" in out
    assert "\x1b" not in out


def test_a_long_list_is_cut_short(hangmind):
    out = hangmind("words", "en").out
    assert "more; --json gives them all" in out
    assert out.count("\n") < 80


def test_letter_rules_apply(hangmind):
    Path("list.txt").write_text("niño\ncafé", encoding="utf-8")

    def letters(*flags):
        return set(hangmind("words", "list.txt", "--json", *flags).json["letters"]) & set("ñé")

    assert letters() == set()
    assert letters("--language", "es") == {"ñ"}
    assert letters("--strict-accents") == {"ñ", "é"}


def test_with_no_list_it_names_the_bundled_ones(hangmind):
    names = list(bundled.catalogue())
    assert [entry["name"] for entry in hangmind("words", "--json").json["lists"]] == names
    assert set(names) <= set(hangmind("words").out.split())
    english = hangmind("words", "--language", "en", "--json").json["lists"]
    assert {entry["language"] for entry in english} == {"en"}


def test_a_list_that_cannot_be_read_is_bad_input(hangmind):
    result = hangmind("words", "missing.txt", "--json")
    assert result == (2, "", "Cannot read missing.txt: there is no such file.\n")


def test_with_no_language_it_says_what_was_folded(hangmind):
    Path("list.txt").write_text("Sää\nniño", encoding="utf-8")
    (note,) = hangmind("words", "list.txt", "--json").json["notes"]
    assert "ä as a and ñ as n" in note
    assert "--strict-accents" in note
    assert not hangmind("words", "list.txt", "--json", "--language", "fi").json["notes"]


def test_it_says_that_digraphs_are_two_letters(hangmind):
    Path("list.txt").write_text("chata", encoding="utf-8")
    assert "a letter at a time: ch." in hangmind("words", "list.txt", "--language", "cs").out


COMMANDS = [
    "play --player clever",
    "solve ____",
    "analyze",
    "evaluate",
    "tournament --games 1 --player clever --executioner clever",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_says_what_was_chosen_and_takes_the_flags(hangmind, command):
    Path("list.txt").write_text("calm,mild\nrich,wide", encoding="utf-8")
    arguments = [*command.split(), "--words", "list.txt", "--json"]
    assert hangmind(*arguments).err.startswith(
        "list.txt: There is no header, so column 1 is the word, column 2 is the clue."
        " One entry is 'calm', with the clue 'mild'."
        " If that is wrong, give --layout or --columns.\n"
    )
    overruled = hangmind(*arguments, "--columns", "2")
    assert (overruled.code, "list.txt:" in overruled.err) == (0, False)
    assert "calm" not in overruled.out


def test_lists_are_joined(hangmind):
    Path("a.txt").write_text("otter\nHeron", encoding="utf-8")
    Path("b.csv").write_text("word,clue\nheron,wades\ncamel,has humps", encoding="utf-8")
    both = "--words", "a.txt", "--words", "b.csv", "--json"
    assert sorted(hangmind("solve", "_____", *both).json["words"]) == ["Heron", "camel", "otter"]
    assert hangmind("evaluate", *both).json["games"] == 3
    assert hangmind("analyze", *both).json["results"][0]["words"] == 3


def test_no_joined_list_is_written_over(hangmind):
    Path("a.csv").write_text("otter", encoding="utf-8")
    assert hangmind("evaluate", "--words", "a.csv", "--words", "en", "--csv", "a.csv").code == 2
    assert Path("a.csv").read_text(encoding="utf-8") == "otter"


def test_a_game_on_joined_lists_resumes(hangmind):
    Path("a.txt").write_text("otter", encoding="utf-8")
    both = "--words", "a.txt", "--words", "en-animals", "--secret", "otter"
    hangmind("play", *both, "--save", "game.json", "--json", stdin="t\n")
    assert (
        hangmind("play", "--resume", "game.json", "--json", stdin="otter\n").json["outcome"]
        == "won"
    )


@pytest.mark.usefixtures("hangmind")
def test_a_file_takes_the_letters_of_the_bundled_list_that_it_joins():
    Path("a.txt").write_text("ñoqui", encoding="utf-8")
    joined = read_lists(["a.txt", "es"], print)
    assert (joined.name, joined.alphabet.language.code) == ("a.txt + es", "es")
    assert len(joined) == len(bundled.load("es")) + 1
    with pytest.raises(WordListError, match=r"de and es.*--language"):
        read_lists(["de", "es"], print)


@pytest.mark.usefixtures("hangmind")
def test_joined_lists_weigh_alike_whatever_their_scales():
    Path("a.txt").write_text("cat 3000\ndog 1000", encoding="utf-8")
    Path("b.txt").write_text("hen\ndog", encoding="utf-8")
    joined = read_lists(["a.txt", "b.txt"], print)
    assert list(map(joined.weight, ["cat", "dog", "hen"])) == [1.5, 1, 1]


def test_a_category_of_ones_own_file(hangmind):
    lists = {"Fruit": ["apple", "olive"], "Colours": ["olive", "green"]}
    Path("a.json").write_text(json.dumps(lists), encoding="utf-8")
    own = "--words", "a.json", "--json", "--category"
    assert sorted(hangmind("solve", "_____", *own, "colours").json["words"]) == ["green", "olive"]
    assert hangmind("play", "--player", "clever", *own, "FRUIT").json["secret"] in lists["Fruit"]
    unknown = hangmind("play", *own, "color")
    assert (unknown.code, "The choices are: Fruit, Colours." in unknown.err) == (2, True)


def test_a_list_without_categories_says_so(hangmind):
    Path("a.txt").write_text("otter", encoding="utf-8")
    assert "no categories in a.txt" in hangmind("play", "--words", "a.txt", "--category", "x").err


@pytest.mark.parametrize(
    ("typed", "code"),
    [("german", "de"), ("Deutsch", "de"), ("ger", "de"), ("espanol", "es"), ("Hungarian", "hu")],
)
def test_a_languages_name_leads_to_its_code(hangmind, typed, code):
    result = hangmind("play", "--language", typed)
    assert (result.code, f"Did you mean {code!r}" in result.err) == (2, True)
    assert len(result.err) < 100
