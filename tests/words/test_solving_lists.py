import re

import numpy as np
import pytest

from hangmind.words import bundled, pairs

# Words that must be there, as spelt; and a pattern that no word may match.
LISTS = {
    "en": (
        "a I don't Monday London colour mother's Mexico Christ's donut yoghurt maths sashimi",
        "^(jap|paki|negroe?|eskimo|chinam[ae]n|hottentot|g[iy]p|gyps(y|ie)|arse)'?s?$",
    ),
    "de": (
        "ich er Katzen gingen Österreich Marsch",
        "neger|zigeuner|fick|^arsch|schwuchtel|[fv]otz|nafri",
    ),
    "es": ("el y tengo gatos España clave", "^maric|^put[ao]s?$|^sudaca|^mierd|^negrat"),
    "fr": ("je à l' suis bonne chevaux Paris", "^nègre|^pédés?$|encul|^youpin|bougnoul|^putain"),
    "it": ("il è dell' dei gatti meno Francia", "^negr|^froci|cazz|^terron|puttan"),
    "nl": ("ik u katten negeren Utrecht", "negers?$|^nikker|^flikkers?$|zigeuner|^kut"),
    "pt": ("eu é gatos rapariga Brasil", "^paneleir|^put[ao]s?$|caralh|^fod|^pretalh"),
    "ru": ("я в кошки Москва жидкость", "^хуй|пизд|^жиды?$|^пид[оа]р|^ниггер|^чурк"),
}


def test_every_language_with_a_list_has_one_for_solving():
    languages = {entry.language for entry in bundled.catalogue().values()}
    assert {code: f"{code}-all" for code in LISTS}.items() <= {
        code: bundled.solving_list(code) for code in languages
    }.items()
    assert bundled.solving_list("sv") is None


@pytest.mark.parametrize("language", LISTS)
def test_short_words_inflections_and_names_but_no_slurs(language):
    wanted, unwanted = LISTS[language]
    vocabulary = bundled.load(f"{language}-all")
    assert set(wanted.split()) <= set(vocabulary.words)
    assert not re.findall(unwanted, "\n".join(vocabulary.words).lower(), re.MULTILINE)
    assert min(vocabulary.weights.values()) > 0


@pytest.mark.parametrize("smaller", ["en-large", *LISTS, *(f"{code}-easy" for code in LISTS)])
def test_it_holds_the_lists_for_play(smaller):
    words = bundled.load(bundled.solving_list(smaller[:2])).words
    assert set(map(str.lower, bundled.load(smaller).words)) <= set(map(str.lower, words))


@pytest.mark.parametrize(
    ("language", "wanted"),
    [
        ("de", "Blumenkohl Rolltreppe"),  # in print, but not in the dictionary
        ("es", "universidad león dios"),  # mostly printed with a capital
        ("es", "control bolígrafo perrito Madrid"),
        ("nl", "stroopwafel zandkever"),  # rare, and late in the alphabet
        ("ru", "ёжик пылесос одуванчик"),  # not counted in subtitles
        ("de", "jugendlich fachmännisch rigoros"),  # adjectives, as a dictionary lists them
        ("de", "Trigonometrie Kanonenkugel Metaphase Stemmeisen"),  # seldom printed
        ("ru", "насекомое млекопитающее сказуемое прихожая"),  # nouns that were adjectives
        ("ru", "пальто какао кенгуру сани"),  # nouns with no regular forms
    ],
)
def test_everyday_words_that_one_source_lacks_are_there(language, wanted):
    assert set(wanted.split()) <= set(bundled.load(f"{language}-all").words)


def test_people_pick_things_more_often_than_they_say_them():
    weights = bundled.load("en-all").weights
    assert weights["giraffe"] > weights["because"] > weights["becalm"]


@pytest.mark.parametrize(
    ("language", "picked", "inflected"),
    [
        ("de", "Giraffe", "wurden"),
        ("de", "Kanonenkugel", "zugefügten"),
        ("es", "jirafa", "fueron"),
        ("nl", "olifant", "hadden"),
        ("ru", "жираф", "сказал"),
        ("ru", "насекомое", "насекомых"),
    ],
)
def test_a_noun_outweighs_an_inflected_form(language, picked, inflected):
    weights = bundled.load(f"{language}-all").weights
    assert weights[picked] > weights.get(inflected, 0)


@pytest.mark.parametrize(
    ("name", "dropped", "added"),
    [("de-all", "frühkindlichen", "Kanonenkugel"), ("ru-all", "водичками", "насекомое")],
)
def test_the_first_edition_can_still_be_had(name, dropped, added):
    newest = bundled.load(name)
    first = bundled.in_edition(newest, 1)
    assert (dropped in first.weights, added in first.weights) == (True, False)
    assert dropped not in newest.weights


def test_pairs_say_what_follows_a_word():
    english = pairs.load("en-all")
    first, second = ["zzz", "polar", "thank"], ["you", "bear", "zzz", "beer"]
    left, right, chances = english.between(english.numbers(first), english.numbers(second))
    found = {(first[a], second[b]) for a, b in zip(left, right, strict=True)}
    assert found == {("polar", "bear"), ("thank", "you")}
    assert np.all((chances > 0.1) & (chances < 1))
    assert pairs.load("fr-all") is None


@pytest.mark.parametrize(("name", "word"), [("fr-all", "aime"), ("de-all", "ich")])
def test_of_spellings_with_the_same_keys_the_usual_one_is_shown(name, word):
    assert bundled.load(name).spell(word) == word
