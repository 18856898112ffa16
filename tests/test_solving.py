"""The facts behind `POST /api/v1/solve`."""

import pytest

from hangmind import HangmindError
from hangmind.web.solving import solve


def ask(pattern, player="likely", **more):
    return solve(1, pattern, "", player, 3, **more)


def test_likely_weighs_words_letters_and_phrases():
    found = ask("t_an_ you")
    assert (found.phrases[0].text, found.words[0]) == ("thank you", "thank")
    assert [part.solved for part in found.parts] == [False, True]
    assert found.count == found.parts[0].count > len(found.probabilities) == 3
    assert found.parts[0].probabilities == found.probabilities
    chances = [row.probability for row in found.letters]
    assert chances == sorted(chances, reverse=True)
    assert found.best == found.letters[0].letter


def test_only_likely_uses_the_list_for_solving():
    assert ask("mon_ay").words == ("Monday",)
    assert "je" in ask("_e", language="fr").words
    assert ask("mon_ay", list="en").words == ask("mon_ay", "clever").words == ()
    assert ask("_ouse", category="animals").words == ("mouse",)


def test_clever_gives_the_share_of_the_words():
    found = ask("do_ble", "clever")
    assert [row.probability for row in found.letters] == [0.5, 0.5]
    assert (found.probabilities, found.unlisted, found.phrases) == ((), None, ())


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


def test_a_letter_of_another_language_is_refused():
    with pytest.raises(HangmindError, match="not a letter of English"):
        ask("п_")
