"""A clue must not show its answer, and should keep all else."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hangmind.game.alphabet import Alphabet
from hangmind.gameplay.masking import masked


@pytest.mark.parametrize(
    ("language", "answer", "clue", "shown"),
    [
        ("en", "ice age", "The last ice age ended long ago", "The last … ended long ago"),
        ("en", "ice age", "Ice ages, or the Ice-Age", "…, or the …"),
        ("en", "ice age", "When ice covered the land", "When ice covered the land"),
        ("en", "yo-yo", "A yo-yo, or yoyo, is a toy for you", "A …, or …, is a toy for you"),
        ("en", "Red Sea", "Moses crossed the Red Sea.", "Moses crossed the …."),
        ("en", "Red Sea", "A sea that is not red", "A … that is not …"),
        ("en", "cat", "Cats purr, and a cat's paw is soft", "… purr, and a …'s paw is soft"),
        ("en", "cat", "Cattle scatter at a bobcat", "Cattle scatter at a bobcat"),
        ("en", "sea", "Where a seal lives", "Where a seal lives"),
        ("en", "run", "She is running", "She is …"),
        ("en", "ox", "Oxen pull", "… pull"),
        ("en", "fly", "Time flies", "Time …"),
        ("en", "bake", "Baking bread", "… bread"),
        ("en", "knife", "Knives cut", "… cut"),
        ("en", "a", "A word as short as any", "… word as short as any"),
        ("en", "R2-D2", "R2-D2 beeps", "…2 beeps"),
        ("en", "Lord of the Rings", "One of the books on a ring", "One of the books on a ring"),
        ("en", "tectonic plate", "Plates of the crust", "… of the crust"),
        ("fr", "été", "L’ETE est chaud, les e\u0301te\u0301s aussi", "L’… est chaud, les … aussi"),
        ("fr", "œuf", "Un oeuf, des œufs", "Un …, des …"),
        ("de", "Ei", "Eier sind eigentlich rund", "… sind eigentlich rund"),
        ("ru", "кот", "Коты и скот", "… и скот"),
        ("ru", "собака", "У собаки есть собачья будка", "У … есть собачья будка"),
        ("it", "gatto", "I gatti dormono", "I … dormono"),
        ("tr", "ışık", "IŞIK parlar", "… parlar"),
        (None, "ねこ", "うちのねこはかわいい", "うちの…はかわいい"),
        (None, "고양이", "고양이는 귀엽다", "…는 귀엽다"),
        (None, "כלב", "הכלב נובח", "ה… נובח"),
        (None, "पानी", "पानी पीना है", "… पीना है"),
    ],
)
def test_the_answer_is_masked(language, answer, clue, shown):
    assert masked(clue, answer, Alphabet.of(language)) == shown


@given(st.lists(st.text("abeyéß", min_size=1, max_size=6), min_size=1, max_size=3), st.text())
def test_no_answer_survives_in_a_sentence(words, rest):
    answer, german = " ".join(words), Alphabet.of("de")
    assert masked(f"{german.upper(answer)}: {rest}", answer, german).startswith("…")
