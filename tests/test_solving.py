"""One `solve` behind the command, the library and the HTTP API, and what the API adds to it."""

import pytest

import hangmind as library
from hangmind import HangmindError
from hangmind.web.solving import Question, solve


@pytest.mark.parametrize(
    ("pattern", "rules", "best"),
    [
        ("_a__", {}, "l"),
        ("_a__", {"player": "clever"}, "s"),
        ("- a - -", {"missed": "L, e;t"}, "n"),
        ("_i__", {"lives": 1}, "l"),
        ("_a__", {"missed": "lrnste"}, "j"),
        ("t_an_ / you", {}, "h"),
        ("s_lt & _e__er", {"missed": "n"}, "a"),
        ("p?p??r", {}, "o"),
        ("qx_z_", {}, "e"),
        ("_ouse", {"words": "en-animals"}, "m"),
        ("_ird", {"player": "perfect", "words": "en-large"}, "b"),
        ("_a_", {"player": "perfect", "words": "en", "missed": "ts", "lives": 2}, "p"),
    ],
)
def test_the_command_the_library_and_the_api_agree(hangmind, pattern, rules, best):
    flags = [part for name, value in rules.items() for part in (f"--{name}", value)]
    printed = hangmind("solve", pattern, *flags, "--json").json
    returned = library.solve(pattern, **rules)
    body = {"list" if name == "words" else name: value for name, value in rules.items()}
    sent = solve(60, Question(pattern, limit=len(returned.words), **body))
    assert printed["best"] == returned.best == sent.best == best
    assert printed["pattern"] == returned.pattern == sent.pattern
    assert tuple(printed["words"]) == returned.words == sent.words
    assert tuple(printed["probabilities"]) == returned.probabilities == sent.probabilities
    assert printed["phrases"] == [*returned.phrases] == [each.text for each in sent.phrases]
    assert tuple(printed["notes"]) == returned.notes == sent.notes


@pytest.mark.parametrize(("pattern", "missed"), [("п_", ""), ("_at", "п")])
def test_all_three_refuse_a_letter_of_another_language(hangmind, pattern, missed):
    cause = "'п' is not a letter of English"
    assert cause in hangmind("solve", pattern, "--missed", missed).err
    with pytest.raises(HangmindError, match=cause):
        library.solve(pattern, missed=missed)
    with pytest.raises(HangmindError, match=cause):
        solve(1, Question(pattern, missed))


def test_with_no_language_a_miss_can_be_a_letter_that_the_list_lacks():
    assert library.solve("_at", missed="п", words=["bat"]).best == "b"


def ask(pattern, player="likely", **more):
    return solve(1, Question(pattern, player=player, limit=3, **more))


def test_likely_weighs_words_letters_and_phrases():
    found = ask("t_an_ you")
    assert (found.phrases[0].text, found.words[0]) == ("thank you", "thank")
    assert [part.solved for part in found.parts] == [False, True]
    assert found.count == found.parts[0].count > len(found.probabilities) == 3
    assert found.parts[0].probabilities == found.probabilities
    chances = [row.probability for row in found.letters]
    assert chances == sorted(chances, reverse=True)
    assert found.best == found.letters[0].letter


def test_the_list_is_the_languages_own_for_solving():
    assert ask("mon_ay").words == ask("mon_ay", "clever").words == ("Monday",)
    assert "je" in ask("_e", language="fr").words
    assert ask("mon_ay", list="en").words == ()
    assert ask("_ouse", category="animals").words == ("mouse",)


def test_clever_gives_the_share_of_the_words():
    found = ask("do_ble", "clever", list="en-large")
    assert [row.probability for row in found.letters] == [0.5, 0.5]
    assert (found.probabilities, found.unlisted, found.phrases) == ((), None, ())


@pytest.mark.parametrize("lives", [None, 4])
def test_perfect_promises_the_same_with_enough_lives_as_with_none_given(lives):
    found = solve(60, Question("_u__le", "asbdmp", "perfect", lives, list="en-large"))
    assert (found.best, found.worst, found.proven) == ("g", 3, True)


def test_it_says_whether_it_searched():
    assert ask("jazz_", "perfect").searched
    assert not ask("_c_ cr__m", "perfect").searched
    assert not ask("jazz_").searched


@pytest.mark.parametrize(
    ("pattern", "read"),
    [("-e--", (True, False)), ("_e--", (False, True)), ("_e__", (False, False))],
)
def test_it_says_how_it_read_the_dashes(pattern, read):
    found = ask(pattern)
    assert (found.dashes_as_blanks, found.dashes_as_hyphens) == read
