"""Which of several readings wins, when the second is close, and how a person overrules it."""

import pytest

from hangmind.game.errors import WordListError
from hangmind.words.load import read_bytes
from hangmind.words.result import LAYOUTS, Overrides

PETS = {"cat": "it purrs", "dog": "it barks"}
FOUR = ("cat", "dog", "jam", "pie")


def read(text, name="paste", **overrides):
    return read_bytes(text.encode(), name, overrides=Overrides(**overrides))


@pytest.mark.parametrize(
    "mark",
    ["///", ":", "::", " ~ ", " > ", " / ", "- ", " -", " -- ", " ... ", "  ", " ; ", "\t\t"],
)
def test_any_separator_that_the_lines_share(mark):
    loaded = read("".join(f"{word}{mark}{clue}\n" for word, clue in PETS.items()))
    assert (loaded.vocabulary.clues, loaded.skipped) == (PETS, ())


@pytest.mark.parametrize(
    ("text", "clues"),
    [
        ("cat: it purrs; dog: it barks", PETS),
        ("cat,it purrs;dog,it barks", PETS),
        ("cat|it purrs||dog|it barks", PETS),
        ("cat - it purrs\ndog = it barks", PETS),
        ("answer: a reply\nriddle: a puzzle", {"answer": "a reply", "riddle": "a puzzle"}),
        ("cat猫\ndog n.狗\n鳥(とり)bird", {"cat": "猫", "dog": "狗", "鳥": "bird"}),
        ("der Hund, -e\tdog\ndas Haus, -¨er\thouse", {"der Hund": "dog", "das Haus": "house"}),
        ("(to) run - laufen\n(to) eat - essen", {"(to) run": "laufen", "(to) eat": "essen"}),
        (
            "Live and learn\tlife teaches\nEasy come, easy go\tsoon lost",
            {"Live and learn": "life teaches", "Easy come, easy go": "soon lost"},
        ),
        (
            "cat\t\tit purrs a lot\nhamster\tit is small",
            {"cat": "it purrs a lot", "hamster": "it is small"},
        ),
        ("cat (pl. cats)\tit purrs\ndog\tit barks", PETS),
        ("der,Hund,dog\ndie,Katze,cat", {"Hund": "dog", "Katze": "cat"}),
        ("apple яблоко\nice cream мороженое", {"apple": "яблоко", "ice cream": "мороженое"}),
        ("Hastings: 1066\nArmada: 1588", {"Hastings": "1066", "Armada": "1588"}),
        ("Troy: fell in 1184\nRome: fell in 476", {"Troy": "fell in 1184", "Rome": "fell in 476"}),
        ("cat - My ___\ndog - A ___ barks", {"cat": "My ___", "dog": "A ___ barks"}),
        ("My ___ - cat\nA ___ barks - dog", {"cat": "My ___", "dog": "A ___ barks"}),
        ("black hole\nstar: it shines\nmilky way\nmoon", {"star": "it shines"}),
        ("word,clue,notes\ncat,it purrs,see 3,4\ndog,it barks,", PETS),
        ("word,clue,topic\ncat,it purrs, softly,pets", {"cat": "it purrs, softly"}),
        ("Key word,What it means\ncat,it purrs\ndog,it barks", PETS),
        ("الكلمة,المعنى\nقط,حيوان\nقلم,أداة", {"قط": "حيوان", "قلم": "أداة"}),
        ("CO2,a gas\nO2,oxygen\nH2O,water", {"co2": "a gas", "o2": "oxygen", "h2o": "water"}),
        (
            "a naming word,noun\na doing word,verb",
            {"noun": "a naming word", "verb": "a doing word"},
        ),
        ("1,cat,10,it purrs\n2,dog,20,it barks", PETS),
        (
            "Which pet purrs? cat\nWhich barks? dog",
            {"cat": "Which pet purrs?", "dog": "Which barks?"},
        ),
        ("alto/a - tall\nbajo/a - short", {"alto/a": "tall", "bajo/a": "short"}),
        ("libro,book\npalabra,word", {"libro": "book", "palabra": "word"}),
        ("el libro,book\nla frase,sentence", {"el libro": "book", "la frase": "sentence"}),
        (
            "cat\nit purrs a lot\ndog\nit barks at you\nowl\nit hoots at night",
            {"cat": "it purrs a lot", "dog": "it barks at you", "owl": "it hoots at night"},
        ),
    ],
)
def test_words_and_their_clues(text, clues):
    loaded = read(text)
    assert (loaded.vocabulary.clues, loaded.skipped) == (clues, ())


@pytest.mark.parametrize(
    "form",
    [
        "{word} n. {clue}\n",
        "{word} [wɜːd] {clue}\n",
        "{word} - [wɜːd] - {clue}\n",
        "{word} /wɜːd/ (n): {clue}\n",
        "**{word}:** {clue}\n",
        "{n}{word} - {clue}\n",
        "{word}* - {clue}\n",
        "🐾 {word} 🐾 - {clue}\n",
        "{word} {clue}\n",
        "{word}\t{grammar}\t{clue}\n",
        "{n}-{word}-{clue}\n",
        "English,French,{word},{clue}\n",
        "W00{n},{word},{clue}\n",
        "{word},{word}.jpg,{clue}\n",
        "{word}\t<div>{clue}</div>[sound:{n}.mp3]\n",
        "{n}. {word}\n   {clue}\n",
        "{word}\n{clue}\nI saw one just now.\n\n",
        "{word} - {clue}\nI saw one just now.\n\n",
        "Word: {word}\nMeaning: {clue}\n\n",
        "Q: {clue}\nA: {word}\n",
    ],
)
def test_what_stands_around_a_word_and_its_clue(form):
    clues = {"cat": "a pet that purrs", "dog": "a pet that barks", "hen": "a bird on farms"}
    rows = zip(clues.items(), ["n.", "noun", "f"], "123", strict=True)
    loaded = read("".join(form.format(word=w, clue=c, grammar=g, n=n) for (w, c), g, n in rows))
    assert (loaded.vocabulary.clues, loaded.skipped) == (clues, ())
    assert loaded.vocabulary.words == tuple(clues)


@pytest.mark.parametrize(
    "text",
    [
        "word,clue,word,clue\ncat,purrs,dog,barks\njam,sweet,pie,baked",
        "cat,purrs,,dog,barks\njam,sweet,,pie,baked",
        "1\tcat\t3\tdog\n2\tjam\t4\tpie",
    ],
)
def test_tables_side_by_side_are_all_read(text):
    loaded = read(text)
    assert (loaded.vocabulary.words, loaded.skipped) == (FOUR, ())
    assert loaded.vocabulary.clues.get("pie") == ("baked" if "baked" in text else None)


def test_a_column_beyond_the_first_table_can_be_chosen():
    assert read("cat,purrs,,dog,barks\njam,sweet,,pie,baked", columns="4").vocabulary.words == (
        "dog",
        "pie",
    )


def test_a_text_that_is_no_list_is_not_read_in_silence():
    loaded = read("cat\n" + "".join(f"<p id={n}>Hello</p>\n$x_{n} = 1$\n" for n in range(5)))
    assert "does not look like a list" in loaded.warnings[0]


@pytest.mark.parametrize(
    "entries",
    [
        ("kettle", "slow, but sure", "pillow", "no pain, no gain", "bucket"),
        ("When in Rome, do as the Romans do", "Once bitten, twice shy"),
        (
            "Look before you leap, they say",
            "He who laughs last - laughs best",
            "It takes two to tango",
        ),
        (
            "Let sleeping dogs all lie",
            "To err is human; to forgive divine",
            "It takes two to tango",
        ),
        ("Haste makes waste", "Actions speak louder than words", "Time is money"),
        ("Break a leg", "Bite the bullet", "Hit the sack"),
        ("Hit the nail on the head", "Take the bull by the horns", "Add a feather to your cap"),
        ("1st place", "2nd place", "3rd place"),
        ("Roe v. Wade", "jury", "verdict"),
        ("Tシャツ", "ねこ", "パン"),
        ("well-known", "wi-fi", "yo-yo"),
        ("Dr. Who", "Mr. Bean", "St. Louis"),
        ("Paris", "otter", "heron", "newt"),
        ("French", "German", "Spanish"),
        ("10:30 train", "5 o'clock", "hello"),
        ("می\u200cروم", "کتاب"),
    ],
)
@pytest.mark.parametrize("name", ["paste", "list.csv"])
def test_lines_that_stay_whole(entries, name):
    loaded = read("\n".join(entries), name)
    assert (loaded.vocabulary.words, loaded.skipped) == (entries, ())


@pytest.mark.parametrize(
    "text",
    [
        "Pets\ncat,purrs\ndog,barks\nFood\njam,sweet\npie,baked",
        "word,clue\nPets,\ncat,purrs\ndog,barks\nFood,\njam,sweet\npie,baked",
        "Pets\ncat\ndog\n\nFood\njam\npie",
        "[Pets]\ncat:purrs\ndog:barks\n[Food]\njam:sweet\npie:baked",
        "Pets:\n1. cat\n2. dog\nFood:\n1. jam\n2. pie",
    ],
)
def test_sections_are_categories(text):
    loaded = read(text)
    assert loaded.vocabulary.categories == dict(zip(FOUR, ["Pets"] * 2 + ["Food"] * 2, strict=True))
    assert [skipped.text.strip("[]:") for skipped in loaded.skipped] == ["Pets", "Food"]


def test_a_column_called_a_clue_is_no_category():
    clues = read("Now,Past,Translation\ngo,went,ir\nsee,saw,ver").vocabulary.clues
    assert clues == {"go": "ir", "see": "ver"}


def test_rows_that_are_only_numbered_are_blank():
    loaded = read("No,Word,Clue\n1,cat,it purrs\n2,dog,it barks\n3,,\n4,,")
    assert (loaded.vocabulary.clues, loaded.skipped) == (PETS, ())


def test_one_unplayable_word_does_not_swap_the_columns():
    assert read("Hund\tdog\nKä_se\tcheese\nHaus\thouse").vocabulary.words == ("Hund", "Haus")


def test_a_word_with_no_clue_is_no_section():
    words = read("word,clue\ncat,purrs\nFrance,\njam,sweet\npie,baked").vocabulary.words
    assert words == ("cat", "France", "jam", "pie")


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("happy: glad, cheerful\nsad: low, blue", "happy sad", "glad cheerful low blue"),
        ("cat\ngato\n\nhen\nave\n\nsun\nsol", "cat gato hen ave sun sol", "cat hen sun"),
        ("ne...pas - not\nne...rien - nothing", "not nothing", "ne...pas ne...rien"),
        ("pets: cat, dog, rat", "cat dog rat", "pets"),
        ("go,went,gone\nsee,saw,seen", "go went gone see saw seen", "go see"),
        ("name,nombre\nage,edad\nhouse,casa", "name age house", "age house"),
        ("Pets,Food,Hues\ncat,jam,red\ndog,pie,tan", "cat jam red dog pie tan", "cat dog"),
    ],
)
def test_a_close_second_reading_says_how_to_get_it(text, first, second):
    loaded = read(text)
    assert list(loaded.vocabulary.words) == first.split()
    assert loaded.alternative.overrides.as_flags() in loaded.warnings[0]
    again = read_bytes(text.encode(), "paste", overrides=loaded.alternative.overrides)
    assert (list(again.vocabulary.words), again.warnings) == (second.split(), ())


@pytest.mark.parametrize(
    "text",
    [
        "cat\ndog\nice cream",
        "cat,gato\ndog,perro",
        "cat - it purrs, softly\ndog - it barks",
        "French,English\nchat,cat\nchien,dog",
        "pets,cat\npets,dog\npets,rat\nfood,jam\nfood,pie\nfood,egg",
        "cat, dog, emu, hen",
        "hot,warm\nLa Comida,Essen\nEl Amor,Liebe",
        "cat 12\ndog 7",
    ],
)
def test_a_clear_reading_has_no_second(text):
    assert read(text).warnings == ()


@pytest.mark.parametrize(
    ("text", "overrides", "words"),
    [
        ("cat: purrs\ndog: barks", {"layout": "lines"}, ("cat: purrs", "dog: barks")),
        ("Pond life\n\ncat\ndog\nemu", {"layout": "lines"}, ("Pond life", "cat", "dog", "emu")),
        ("word,clue\ncat,purrs", {"layout": "rows"}, ("word", "cat")),
        ("ein,zwei\ncat,purrs", {"layout": "table"}, ("cat",)),
        ("cat,dog\njam,pie", {"layout": "grid"}, FOUR),
        ("a,b\ncat,dog\njam,pie", {"layout": "lists"}, FOUR),
        ("pets,cat,dog\nfood,jam,pie", {"layout": "categories"}, FOUR),
        ("cat is purring\ndog is barking", {"separator": " is "}, ("cat", "dog")),
        ("cat\ngato\ndog\nperro", {"separator": "newline"}, ("cat", "dog")),
        ("pet cat\npet dog", {"separator": "space", "columns": "2"}, ("cat", "dog")),
        ("gato,cat\nperro,dog", {"columns": "2,1"}, ("cat", "dog")),
        ("es,en\ngato,cat\nperro,dog", {"columns": "EN,es"}, ("cat", "dog")),
        (
            '[{"es": "gato", "en": "cat"}, {"es": "ave", "en": "hen"}]',
            {"columns": "en"},
            ("cat", "hen"),
        ),
    ],
)
def test_a_person_overrules(text, overrides, words):
    assert read(text, **overrides).vocabulary.words == words


def test_columns_are_given_by_role():
    vocabulary = read("3,pets,cat,purrs", columns="word=3,weight=1,category=2").vocabulary
    assert (vocabulary.weights, vocabulary.categories) == ({"cat": 3}, {"cat": "pets"})
    assert not vocabulary.clues


def test_the_columns_found_are_reported():
    loaded = read("No,Hint,Word\n1,purrs,cat\n2,barks,dog")
    assert [(c.number, c.name, c.sample, c.role) for c in loaded.columns] == [
        (1, "No", ("1", "2"), None),
        (2, "Hint", ("purrs", "barks"), "clue"),
        (3, "Word", ("cat", "dog"), "word"),
    ]
    assert loaded.layout == "table"


def test_a_second_column_of_words_is_not_lost_in_silence():
    assert "only the first" in read("word,clue,word\ncat,purrs,dog").warnings[0]


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ({"layout": "tabel"}, "Choose lines, rows"),
        ({"columns": "3"}, "no column '3'. Give a number from 1 to 2"),
        ({"columns": "nope"}, "no column 'nope'"),
        ({"columns": "clue=2"}, "which column holds the words"),
        ({"columns": "hint=2"}, "not 'hint=2'"),
        ({"encoding": "utf-9"}, "no encoding called 'utf-9'"),
        ({"encoding": "hex"}, "no encoding called"),
    ],
)
def test_a_wrong_override_names_its_cause(overrides, cause):
    with pytest.raises(WordListError, match=cause):
        read("cat,purrs\ndog,barks", **overrides)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("text", ["cat\ndog\nemu", "cat,purrs\ndog,barks", "cat - a\ndog - b"])
def test_any_layout_can_be_asked_of_any_text(text, layout):
    assert "dog" in " ".join(
        [*(v := read(text, layout=layout).vocabulary).words, *v.categories.values()]
    )


def test_a_long_clue_is_cut_short():
    loaded = read("cat\t" + "purr " * 100_000 + "\ndog\tbarks")
    assert len(loaded.vocabulary.clues["cat"]) == 1000
    assert "cut short" in loaded.notes[-1]
