import pytest

from hangmind import HangmindError, Vocabulary


def test_spellings_with_the_same_keys_are_one_candidate():
    vocabulary = Vocabulary(["côte", "côté", "cote", "café"], "fr", weights={"côté": 5})
    assert list(vocabulary.candidates("____")) == ["cafe", "cote"]
    assert vocabulary.spellings("cote") == ("côte", "côté", "cote")
    assert vocabulary.spell("cote") == "côté"


def test_strict_accents_keep_them_apart():
    vocabulary = Vocabulary(["côte", "côté"], "fr", strict_accents=True)
    assert len(vocabulary.candidates("____")) == 2


def test_one_length_can_hold_several_shapes():
    shapes = Vocabulary(["otter", "wi-fi", "tiger", "hi-fi", "zebra", "a cat"]).shapes(5)
    assert {shape: len(words) for shape, words in shapes.items()} == {
        "_____": 3,
        "__-__": 2,
        "_ ___": 1,
    }
    assert next(iter(shapes)) == "_____"


def test_the_commonest_length_is_the_shortest_on_a_tie():
    assert Vocabulary(["horse", "mouse", "cat", "dog", "a"]).commonest_length() == 3


def test_a_missing_length_names_those_there_are():
    with pytest.raises(HangmindError, match=r"length 9.*3, 5"):
        Vocabulary(["cat", "horse"]).shapes(9)


@pytest.mark.parametrize("word", ["a_b", "a\nb"])
def test_an_entry_that_would_break_the_board_is_refused(word):
    with pytest.raises(HangmindError, match="cannot be played"):
        Vocabulary(["cat", word])


def test_admitting_a_foreign_word_offers_its_whole_script():
    letters = Vocabulary(["cat"]).with_letters("кот").alphabet.letters
    assert {"a", "z", "к", "я"} <= set(letters)


def test_leaving_words_out_keeps_the_alphabet_and_the_clues():
    vocabulary = Vocabulary(["Straße", "Katze"], clues={"Katze": "purrs"})
    fewer = vocabulary.without({"straße"})
    assert (fewer.words, fewer.clue("katze")) == (("Katze",), "purrs")
    assert fewer.alphabet.letters == vocabulary.alphabet.letters


@pytest.mark.parametrize("name", ["name", "words", "alphabet", "weights", "edition", "lengths"])
def test_no_attribute_can_be_set_or_deleted(name):
    words = Vocabulary(["bat"])
    with pytest.raises(AttributeError):
        setattr(words, name, None)
    with pytest.raises(AttributeError):
        delattr(words, name)


def test_no_mapping_can_be_changed():
    words = Vocabulary(["bat"], weights={"bat": 2}, clues={"bat": "It flies"})
    for mapping in words.weights, words.clues, words.categories, words.lengths, words.shapes(3):
        with pytest.raises(TypeError):
            mapping["bat"] = 1


def test_a_list_with_more_letters_or_other_clues_shares_the_index_and_leaves_the_first_alone():
    words = Vocabulary(["bat"], "en")
    other = words.with_letters("я").with_clues({"bat": "It flies"})
    assert other.candidates("___") is words.candidates("___")
    assert (other.clue("bat"), "я" in other.alphabet.letters) == ("It flies", True)
    assert (words.clue("bat"), "я" in words.alphabet.letters) == (None, False)
