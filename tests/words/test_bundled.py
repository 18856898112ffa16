import re
import unicodedata
from datetime import date
from pathlib import Path

import pytest

from hangmind.game.alphabet import Alphabet
from hangmind.game.errors import WordListError
from hangmind.gameplay.hints import without_pictures
from hangmind.gameplay.levels import DAILY, LEVELS, list_name
from hangmind.gameplay.masking import masked
from hangmind.gameplay.wording import CATEGORY_TITLES
from hangmind.words import bundled
from hangmind.words.bundled import catalogue, load

DATA = Path(bundled.__file__).with_name("data")
ENGLISH = [name for name, entry in catalogue().items() if entry.language == "en"]
SOLVING = [name for name, entry in catalogue().items() if entry.kind == "solving"]
CATEGORIES = [name for name, entry in catalogue().items() if entry.kind == "category"]

# Words that must be there, as spelt, and words that must not: names, loans, misspellings, abuse.
LANGUAGES = {
    "de": ("Straße Vogel Milch schön laufen", "Berliner Opel Lkw Paß straße Arsch Nazi"),
    "es": ("niño corazón jirafa leche comer", "maría john sonreir puta mierda maricón"),
    "fr": ("cœur école garçon chat mettre", "jésus girl coeur putain merde nègre"),
    "it": ("città perfetto latte pesce andare", "maria weekend volumi cazzo negro puttana"),
    "nl": ("fiets aardappel ijs pinguïn naaien", "peter captain verassing kut neger hoer"),
    "pt": ("coração cão maçã galinha comer", "maria cowboy óscar merda puta paneleiro"),
    "ru": ("ёлка ребёнок небо ведро чай", "ванесса ребенок вёдро сука блядь шлюха"),
}

GRIM = {
    "de": "Mord Folter Leiche Waffe",
    "es": "asesinar cadáver pistola tortura",
    "fr": "pendaison pendre meurtre cadavre",
    "it": "impiccare omicidio cadavere uccidere",
    "nl": "ophangen moord lijk martelen",
    "pt": "enforcar forca cadáver matar",
    "ru": "повесить казнь убийство труп",
}


def words(name):
    return set(load(name).words)


@pytest.mark.parametrize("name", catalogue())
def test_a_list_is_what_the_catalogue_says(name):
    entry, vocabulary = catalogue()[name], load(name)
    assert vocabulary.name == name
    assert len(words(name)) == len(vocabulary) == entry.count
    assert bool(vocabulary.clues) == entry.has_clues


@pytest.mark.parametrize("name", catalogue())
def test_every_word_can_be_guessed_with_its_languages_keys(name):
    alphabet = Alphabet.of(catalogue()[name].language)
    text = "".join(load(name).words)
    assert unicodedata.is_normalized("NFC", text)
    shown = "'" if name in SOLVING else " -" if name.endswith(("-countries", "-sayings")) else ""
    assert set(alphabet.keys(text)) <= set(alphabet.letters + shown)


@pytest.mark.parametrize("name", [name for name in catalogue() if name not in SOLVING])
def test_every_word_has_a_mild_weight(name):
    weights = load(name).weights
    assert set(weights) == words(name)
    assert 1 <= min(weights.values()) <= max(weights.values()) <= 12


@pytest.mark.parametrize("name", catalogue())
def test_a_list_ships_with_its_source_and_licence(name):
    entry = catalogue()[name]
    notice = " ".join((DATA / entry.language / "NOTICE.txt").read_text(encoding="utf-8").split())
    assert entry.licence in notice.replace("- ", "-")
    assert entry.kind == "category" or entry.source in notice.replace("- ", "-")


def test_common_words_come_first():
    assert load("en").commonest_first(["douse", "mouse", "house"]) == ["house", "mouse", "douse"]


def test_the_levels_nest():
    assert words("en-easy") < words("en-medium") < words("en") < words("en-large")


@pytest.mark.parametrize("name", ["en-easy", "en-medium"])
def test_a_level_holds_familiar_base_words_with_clues(name):
    assert {"apple", "friend", "glass", "jump", "happy", "zebra"} <= words(name)
    assert words(name).isdisjoint("cats mice walked went running bigger jeans the writ".split())
    assert set(load(name).clues) == words(name)


@pytest.mark.parametrize("name", ENGLISH)
def test_no_english_list_holds_a_slur_or_an_obscenity(name):
    stems = re.compile("fuck|^shit|cunt|^nigg[aeu]r|whore|slut|bitch|faggot|porn")
    assert not [word for word in words(name) if stems.search(word)]
    assert words(name).isdisjoint("asses dykes gypped kikes pissed retards spics wops".split())


def test_innocent_words_stay():
    innocent = "assess butter class cockpit cumin grape peer raccoon rapier spice titter"
    assert set(innocent.split()) <= words("en-large")
    assert {"assess", "butter", "class", "cocktail", "therapist"} <= words("en")


def test_adult_words_can_be_solved_but_are_never_drawn():
    adult = {"brothel", "heroin", "sex", "suicides"}
    assert adult <= words("en-large") - words("en")


@pytest.mark.parametrize("language", LANGUAGES)
def test_other_languages_hold_familiar_words_in_true_spelling(language):
    wanted, unwanted = (set(text.split()) for text in LANGUAGES[language])
    assert len(words(language)) >= 5000
    assert wanted <= words(language)
    assert not unwanted & words(language)


@pytest.mark.parametrize("language", GRIM)
def test_no_level_deals_a_grim_word_but_a_solver_knows_them(language):
    grim = set(GRIM[language].split())
    for level in (*LEVELS.values(), DAILY):
        assert grim.isdisjoint(words(list_name(level, language)))
    assert grim <= words(f"{language}-all")


@pytest.mark.parametrize("language", GRIM)
def test_the_first_edition_keeps_its_words_until_the_day_of_the_second(language):
    newest = load(language)
    before, after = (bundled.edition_on(date(2027, *day), newest) for day in ((1, 31), (2, 1)))
    assert set(before.words) - set(after.words) >= set(GRIM[language].split())
    assert set(after.words) == words(language)


@pytest.mark.parametrize(
    ("language", "dog"),
    [*zip(LANGUAGES, "Hund perro chien cane hond cão собака".split(), strict=True)],
)
def test_easy_deals_words_with_pictures_in_every_language(language, dog):
    easy = load(list_name(LEVELS["easy"], language))
    assert len(easy) > 300
    assert set(easy.clues) == set(easy.words)
    assert easy.clues[dog] == load(f"{language}-animals").clues[dog]
    assert easy.clues[dog].endswith(" 🐕")
    assert list_name(LEVELS["normal"], language) == language
    assert bundled.categories(language) == bundled.categories("de")


def test_a_picture_asks_to_be_drawn_in_colour():
    assert load("es-nature").clues["sol"].endswith("☀\ufe0f")


@pytest.mark.parametrize("name", sorted(catalogue().keys() - SOLVING - {"en", "en-large"}))
def test_what_a_screen_reader_hears_of_a_clue_helps_and_does_not_tell(name):
    vocabulary = load(name)
    alphabet = vocabulary.alphabet
    for word, clue in vocabulary.clues.items():
        heard = without_pictures(clue)
        assert heard, word
        assert not any(unicodedata.category(character) == "So" for character in heard), word
        assert alphabet.keys(word) not in alphabet.keys(heard)
        if alphabet.language.code != "en":
            assert masked(heard, word, alphabet) == heard
        assert not re.search("[🇦-🇿]", clue), "Windows draws a flag as the country's letters"


def test_countries_and_sayings_keep_their_capitals_and_spaces():
    assert "Neuseeland" in load("de-countries").clues
    assert "kiwi" in load("en-countries").clue("new zealand")
    assert load("en-sayings").clue("a piece of cake") == "Very easy"


def test_a_reworded_clue_serves_the_forms_of_its_word():
    clues = load("en").clues
    assert clues["sweet"] == "Tasting like sugar"
    assert clues["sweeter"].startswith("Tasting like sugar (")


def test_a_clue_for_another_part_of_speech_serves_no_form():
    clues = load("en").clues
    assert "baby" in clues["diaper"]
    assert not clues["accorded"].startswith(clues["accord"])


def test_no_clue_is_a_bare_note_on_usage():
    clues = load("en").clues
    assert "soled" not in clues or "combination" not in clues["soled"]
    assert clues["textbook"] != "Typical"
    note = re.compile("(Often |Usually |Sometimes )?[Uu]sed (of|in|as) ")
    assert not [clue for clue in clues.values() if note.match(clue)]


def test_most_english_words_have_a_clue():
    assert len(load("en").clues) > 0.8 * len(load("en"))


@pytest.mark.parametrize("name", ["en", *(name for name in CATEGORIES if name in ENGLISH)])
def test_a_clue_is_short_and_never_holds_its_answer(name):
    for word, clue in load(name).clues.items():
        assert word.lower() not in clue.lower()
        assert 3 <= len(clue) <= 125, word


@pytest.mark.parametrize(
    ("word", "hint", "giveaway"),
    [
        ("tiger", "cat", "person"),
        ("chess", "board game", "weed"),
        ("mice", "(plural)", "mouse"),
        ("bought", "(past tense)", "buy"),
        ("clumsily", "(adverb)", "clums"),
        ("sunlight", "Brightness", "sun"),
    ],
)
def test_a_clue_gives_the_everyday_sense_without_the_stem(word, hint, giveaway):
    clue = load("en").clues[word]
    assert hint in clue
    assert giveaway not in clue.lower()


@pytest.mark.parametrize("name", CATEGORIES)
def test_every_word_of_a_category_has_its_clue_and_title(name):
    assert set(load(name).clues) == words(name)
    assert catalogue()[name].title in CATEGORY_TITLES
    assert load(name).categories == dict.fromkeys(words(name), catalogue()[name].title)


def test_a_category_gives_its_own_sense():
    assert "songbird" in load("en-birds").clues["cardinal"]
    assert "wickets" in load("en-sports").clues["cricket"]


def test_clues_are_not_read_until_asked_for(monkeypatch):
    read = []
    monkeypatch.setattr(bundled, "_clues", lambda entry, _: read.append(entry.name) or {"cat": "?"})
    vocabulary = bundled._load.__wrapped__(catalogue()["en"], strict_accents=False)
    assert vocabulary.shapes(5)
    assert not read
    assert vocabulary.clues["cat"] == vocabulary.clues.get("cat") == "?"
    assert read == ["en"]


def test_a_list_is_loaded_once_for_each_accent_rule():
    assert load("fr") is load("fr", strict_accents=False)
    assert "é" not in load("fr").alphabet.letters
    assert "é" in load("fr", strict_accents=True).alphabet.letters


@pytest.mark.parametrize("name", ["english", "", "../en/en"])
def test_an_unknown_name_is_refused_with_the_choices(name):
    with pytest.raises(WordListError, match="en-large"):
        load(name)
