"""Words that no list holds: compounds, and how sure `likely` may be of a spelling."""

from itertools import product
from random import Random
from statistics import mean
from zlib import crc32

import pytest

from hangmind import Vocabulary, load_words
from hangmind.strategies.advice import advise, read_board
from hangmind.strategies.likely import believe, compounds

PARTS = ["Haus", "Maus", "Laus", "Tür", "Tor"]


def chances(words, pattern, missed=""):
    return believe(read_board(words, pattern, missed), listed=False).letters


@pytest.mark.parametrize(
    ("name", "word", "hidden"),
    [
        ("de-all", "giraffenzirkus", "z"),
        ("de-all", "pinguinjacke", "c"),
        ("de-all", "geburtstagskaktus", "k"),  # with a link
        ("de-all", "zitronenpuddingfabrik", "d"),  # of three words
        ("nl-all", "olifantenfiets", "f"),
    ],
)
def test_an_unlisted_compound_is_completed_from_its_parts(name, word, hidden):
    words = load_words(name)
    assert word not in words.listed(len(word))
    assert chances(words, word.replace(hidden, "_"))[hidden] > 0.8


def test_the_sums_are_those_of_going_through_every_compound():
    words, untried = Vocabulary(PARTS, "de"), "hmlüoe"
    # The parts of one length share a chance of 1, so a long and a short one have 1 in 6.
    pairs = [(one + other).lower() for one, other in product(PARTS, repeat=2)]
    sevens = [word for word in pairs if len(word) == 7]
    fit = [word for word in sevens if word[1:5] == "aust" and word != "haustür"]
    chance, held = compounds.fitting(words, "_aust_r", untried, ["haustür", "tormaus"])
    linked = sum(compounds._LINKS["de"][0].values())  # Tür, a letter, and Tor
    assert chance == pytest.approx(len(fit) / 6 / (len(sevens) / 6 + linked))
    assert held == pytest.approx([mean(letter in word for word in fit) for letter in untried])


def test_a_compound_that_was_turned_down_is_ruled_out():
    board = read_board(Vocabulary(PARTS, "de"), "haust_r")
    assert advise(board.after_word("haustür", False), "likely").best == "o"
    assert advise(board.after_word("haustor", False), "likely").best == "ü"


def test_only_long_words_of_languages_that_join_them_are_taken_for_compounds():
    def unlisted(name, length):
        return believe(read_board(load_words(name), "_" * length), listed=False).unlisted

    assert unlisted("de-all", 5) < 0.06 > unlisted("en-all", 16)
    assert unlisted("de-all", 16) > 0.3


@pytest.mark.parametrize("words", [[], ["a"], ["das Haus", "E-Mail", "Œuvre", "x\u2028yz"], PARTS])
@pytest.mark.parametrize("pattern", ["_" * 9, "_" * 63, "_" * 64, "___-____", "haustür _____"])
def test_odd_lists_and_boards_keep_their_probabilities(words, pattern):
    found = chances(Vocabulary(words, "de"), pattern).values()
    assert all(0 <= chance <= 1 for chance in found)
    assert sum(found) > 0.99


def test_a_word_like_no_listed_one_leaves_the_letter_open():
    words = load_words("de-all")
    assert chances(words, "tri_onometrie")["g"] > 0.9
    assert max(chances(words.without({"trigonometrie"}), "tri_onometrie").values()) < 0.6


@pytest.mark.parametrize("name", ["en", "de", "ru"])
def test_letters_of_unlisted_words_are_there_about_as_often_as_their_chances_say(name):
    words, rng = load_words(name), Random(0)
    # Whole stems are held out, as a word that a list lacks is seldom a form of one that it has.
    unseen = [word for word in words.listed() if not crc32(word[:4].encode()) % 5]
    known, likely = words.without(set(unseen)), []
    for word in rng.sample(unseen, 400):
        hidden = rng.choice(word)
        belief = believe(read_board(known, word.replace(hidden, "_")), listed=False)
        letter, chance = next(iter(belief.letters.items()))
        if belief.by_spelling and chance > 0.6:
            likely.append((chance, letter == hidden))
    said, there = map(mean, zip(*likely, strict=True))
    assert there == pytest.approx(said, abs=0.12)
