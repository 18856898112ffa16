"""What `solve` says of a board that it may not have read as it was meant."""

import pytest

from hangmind import Contradiction, HangmindError, Vocabulary, solve


@pytest.mark.parametrize(
    ("pattern", "missed", "words", "read", "choices"),
    [
        ("_ü_e", "", "en", "English, with ü read as u", "Deutsch, Español, Français or Nederlands"),
        ("_A__", "Ñ", "en", "English, with ñ read as n", "Español"),
        ("_n\N{COMBINING TILDE}_", "", "en", "English, with ñ read as n", "Español"),
        ("é_ã_", "", "en", "English, with é and ã read as e and a", "Português"),
        ("cœ_r", "", "en", "English, with œ read as oe", "Français"),
        ("ü_ç_", "", "de", "Deutsch, with ç read as c", "Français"),
        ("_ñ_", "", ["one"], "the word list, with ñ read as n", "Español"),
    ],
)
def test_it_says_which_letters_it_read_as_others(pattern, missed, words, read, choices):
    assert solve(pattern, missed=missed, words=words).notes == (
        f"Solving in {read}. If you meant another language, choose {choices}.",
    )


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("_ü_e", "de"),
        ("élè_e", "fr"),
        ("cœ_r", "fr"),
        ("_сё", "ru"),
        ("_ñ_", ["año"]),
        ("DON’_", "en"),
    ],
)
def test_letters_that_the_language_writes_need_no_note(pattern, words):
    assert solve(pattern, words=words).notes == ()


@pytest.mark.parametrize(
    ("pattern", "said"),
    [
        ("_ß_", "not a letter of English. If you meant another language, choose Deutsch."),
        ("к_т", "not a letter of English. If you meant another language, choose Русский."),
        ("_λ_", "not a letter of English. No bundled language is written that way."),
    ],
)
def test_a_refusal_names_the_languages_that_write_the_letter(pattern, said):
    with pytest.raises(HangmindError, match=said):
        solve(pattern, words="en")


def test_a_contradiction_that_comes_of_a_dropped_accent_says_so():
    with pytest.raises(Contradiction, match=r"both in the pattern and missed.*ü read as u"):
        solve("_u_e", missed="ü", words="en")


WEIGHTS = {"pepper": 9, "popper": 2, "poplar": 1, "pop": 1, "hot": 1, "tot": 1, "hop": 1}


@pytest.mark.parametrize("player", ["likely", "clever"])
@pytest.mark.parametrize(
    ("pattern", "missed", "ending"),
    [
        ("p?p??r", "", ": type pepper as p?pp?r."),
        ("p . p . . r", "", ": type pepper as p.pp.r."),
        ("p?p??r", "e", None),
        ("p_p__r", "l", ": type pepper as p_pp_r."),
        ("p_p__r!", "l", ": type pepper as p_pp_r."),
        ("h_t p_p__r", "l", ": type pepper as p_pp_r."),
        ("?op", "", ", so pop does not fit."),
        ("p_p__r", "", None),  # an ordinary board of Hangman
        ("p?p?a?", "", None),
        ("??????", "", None),
        ("p_p__r", "eo", None),
    ],
)
def test_it_says_that_a_shown_letter_stands_in_no_blank_only_if_that_matters(
    player, pattern, missed, ending
):
    words = Vocabulary(WEIGHTS, weights=WEIGHTS)
    expected = (f"A shown letter stands in no blank{ending}",) if ending else ()
    assert solve(pattern, missed=missed, words=words, player=player).notes == expected


def test_the_example_is_no_awkward_word():
    words = Vocabulary(["pervert"], "en")
    assert solve("?erv???", words=words).notes == ()
