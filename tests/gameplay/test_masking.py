"""A clue must not show its answer, and should keep all else."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hangmind.game.alphabet import Alphabet
from hangmind.game.languages import all_languages
from hangmind.gameplay.masking import Answer, masked
from hangmind.gameplay.word_forms import words_of


@pytest.mark.parametrize(
    ("language", "answer", "clue", "shown"),
    [
        ("en", "ice age", "The last ice age ended long ago", "The last … ended long ago"),
        ("en", "ice age", "Ice ages, or the Ice-Age", "…, or the …"),
        ("en", "ice age", "When ice covered the land", "When … covered the land"),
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
        ("en", "R2-D2", "R2-D2 beeps", "… beeps"),
        ("en", "Lord of the Rings", "One of the books on a ring", "One of the books on a …"),
        ("en", "tectonic plate", "Plates of the crust", "… of the crust"),
        ("fr", "été", "L’ETE est chaud, les e\u0301te\u0301s aussi", "L’… est chaud, les … aussi"),
        ("fr", "œuf", "Un oeuf, des œufs", "Un …, des …"),
        ("en", "volcanoes", "A volcano erupts", "A … erupts"),
        ("en", "cities", "A city is large", "A … is large"),
        ("en", "leaves", "A leaf falls", "A … falls"),
        ("en", "icecream", "Ice cream melts", "… melts"),
        ("en", "ice cream", "Icecreams melt", "… melt"),
        ("en", "island", "It is land in the sea", "It is land in the sea"),
        ("en", "the", "The end", "… end"),
        ("he", "בית", "יצא מבית", "יצא …"),
        ("en", "plan", "before you plant a garden", "before you plant a garden"),
        ("en", "car", "A carpet, or a card", "A carpet, or a card"),
        ("en", "to eat", "He eats to live", "He … to live"),
        ("en", "to die", "Plants die in the dark", "Plants … in the dark"),
        ("de", "die Kuh", "Eine Kuh gibt Milch", "Eine … gibt Milch"),
        ("de", "die Kuh", "Kühe fressen die Blumen", "… fressen die Blumen"),
        ("de", "das Ei", "Ein Ei ist das nicht", "Ein … ist das nicht"),
        ("de", "sich waschen", "Ich wasche mich", "Ich … mich"),
        ("en", "die Kuh", "Eine Kuh frisst die Blume", "Eine … frisst die Blume"),
        ("fr", "le lit", "Le soir, on va au lit", "Le soir, on va au …"),
        ("fr", "l'eau", "L’été, les eaux baissent", "L’été, les … baissent"),
        ("fr", "cheval", "Les chevaux courent", "Les … courent"),
        ("es", "el sol", "El soldado mira el sol", "El soldado mira …"),
        ("ru", "кот", "Коты и скот", "… и скот"),
        ("ru", "собака", "У собаки есть собачья будка", "У … есть собачья будка"),
        ("it", "gatto", "I gatti dormono", "I … dormono"),
        ("tr", "ışık", "IŞIK parlar", "… parlar"),
        (None, "ねこ", "うちのねこはかわいい", "うちの…はかわいい"),
        (None, "고양이", "고양이는 귀엽다", "… 귀엽다"),
        ("en", "кот", "Коты спят", "… спят"),
        ("ko", "소", "송아지의 엄마", "송아지의 엄마"),
        ("ko", "소", "소는 소금을 먹는다", "… 소금을 먹는다"),
        ("ko", "마시다", "물을 마시고 싶어요", "물을 … 싶어요"),
        (None, "כלב", "הכלב נובח", "… נובח"),
        ("he", "ים", "מקום עם מים מלוחים", "מקום עם מים מלוחים"),
        ("he", "ים", "הים כחול", "… כחול"),
        ("he", "סוּס", "הסוסים רצים", "… רצים"),
        ("ar", "صحة", "الصحة مهمة", "… مهمة"),
        (None, "猫", "小猫很可爱", "小…很可爱"),
        ("ja", "コーヒー", "あついコーヒーです", "あつい…です"),
        ("th", "แมว", "แมวกินปลา มา", "…กินปลา มา"),
        (None, "पानी", "पानी पीना है", "… पीना है"),
    ],
)
def test_the_answer_is_masked(language, answer, clue, shown):
    assert masked(clue, answer, Alphabet.of(language)) == shown


@pytest.mark.parametrize(
    ("language", "answer", "clue", "alike"),
    [
        ("en", "fish", "A goldfish is one", ["goldfish"]),
        ("en", "goldfish", "A fish in a bowl", ["fish"]),
        ("en", "sun", "It makes a day sunny", ["sunny"]),
        ("en", "happy", "Happier than sad", ["happier"]),
        ("en", "teacher", "Someone who teaches", ["teaches"]),
        ("he", "ילדה", "שתי ילדות", ["ילדות"]),
        ("en", "water", "Watch it run later", []),
        ("en", "theme", "The subject", []),
        ("de", "Ei", "Eier sind rund", ["eier"]),
        ("de", "hängen", "Das Bild hängt an der Wand", ["hängt"]),
    ],
)
def test_what_only_a_person_can_judge_is_left_and_pointed_out(language, answer, clue, alike):
    alphabet = Alphabet.of(language)
    assert masked(clue, answer, alphabet) == clue
    words = filter(Answer(answer, alphabet).resembles, words_of(clue, alphabet))
    assert [word.text for word in words] == alike


def test_every_language_masks_a_word_of_its_own_letters():
    for code, language in all_languages().items():
        word = "".join(filter(str.isalpha, language.letters))[:5]
        assert masked(f"({word})", word, Alphabet.of(code)) == "(…)", code


@given(st.lists(st.text("abeyéß", min_size=1, max_size=6), min_size=1, max_size=3), st.text())
def test_no_answer_survives_in_a_sentence(words, rest):
    answer, german = " ".join(words), Alphabet.of("de")
    assert masked(f"{german.upper(answer)}: {rest}", answer, german).startswith("…")
