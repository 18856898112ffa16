"""The rules for text and tables, what they say of their choices, and how to overrule them."""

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
        ("answer: a reply\nriddle: a puzzle", {"answer": "a reply", "riddle": "a puzzle"}),
        ("cat猫\ndog n.狗\n鳥bird", {"cat": "猫", "dog": "狗", "鳥": "bird"}),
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
        ("Key word,What it means\ncat,it purrs\ndog,it barks", PETS),
        ("الكلمة,المعنى\nقط,حيوان\nقلم,أداة", {"قط": "حيوان", "قلم": "أداة"}),
        ("CO2,a gas\nO2,oxygen\nH2O,water", {"co2": "a gas", "o2": "oxygen", "h2o": "water"}),
        ("it is furry,cat\nit can bark,dog", {"cat": "it is furry", "dog": "it can bark"}),
        (
            "to look after,cuidar\nto give up,rendirse",
            {"to look after": "cuidar", "to give up": "rendirse"},
        ),
        (
            "a piece of cake,小菜一碟\nover the moon today,欣喜若狂",
            {"a piece of cake": "小菜一碟", "over the moon today": "欣喜若狂"},
        ),
        ("cat-it purrs\ndog-it barks", PETS),
        ("cat ....... it purrs\ndog ..... it barks", PETS),
        ("chat (m) cat\npoule (f) hen", {"chat": "cat", "poule": "hen"}),
        ("hash - the # key\ndot - a point", {"hash": "the # key", "dot": "a point"}),
        ("Hola - Hello\ngato - cat\nsol - sun", {"Hola": "Hello", "gato": "cat", "sol": "sun"}),
        ("你好 (nǐ hǎo) - hello\n老师 (lǎo shī) - teacher", {"你好": "hello", "老师": "teacher"}),
        ("dog\nпёс\ncat\nкот\nhouse\nдом", {"dog": "пёс", "cat": "кот", "house": "дом"}),
        ("cat，猫\ndog，狗", {"cat": "猫", "dog": "狗"}),
        (
            "Word,Meaning\nbank,银行，河岸（河边）\ncat,猫",
            {"bank": "银行，河岸（河边）", "cat": "猫"},
        ),
        (
            "cat,n. 猫;猫科\ndog,n. 狗;犬;家伙\nhen,母鸡",
            {"cat": "n. 猫;猫科", "dog": "n. 狗;犬;家伙", "hen": "母鸡"},
        ),
        (
            "abase v. To lower; degrade.\nabbey n. A home of monks.",
            {"abase": "To lower; degrade.", "abbey": "A home of monks."},
        ),
        ("sea_lion;Seelöwe\nhibou;Eule", {"sea lion": "Seelöwe", "hibou": "Eule"}),
        (
            "to be - ser\nto be - estar\nto be - ser\nto eat - comer\nto go - ir",
            {"to be": "ser; estar", "to eat": "comer", "to go": "ir"},
        ),
        (
            "fr;sens2;de\nloutre;;Otter\nhibou;chouette;Eule\ncerf;;Hirsch",
            {"loutre": "Otter", "hibou": "Eule", "cerf": "Hirsch"},
        ),
        (
            "word,hint,english\nchat,,cat\nchien,woof,dog\npoule,,hen",
            {"chat": "cat", "chien": "dog", "poule": "hen"},
        ),
        ("word,hint,definition\ncat,none,it purrs\ndog,none,it barks", PETS),
        ("Cat,CAT,it purrs\nDog,DOG,it barks", {"Cat": "it purrs", "Dog": "it barks"}),
        (
            "sing,sang,sung,cantar\nbegin,began,begun,empezar",
            {"sing": "cantar", "begin": "empezar"},
        ),
        ("你好\tnǐ hǎo\thello\n猫\tmāo\tcat", {"你好": "hello", "猫": "cat"}),
        (
            "question,answer\ncat,it purrs all day long\ndog,it barks at the moon",
            {"cat": "it purrs all day long", "dog": "it barks at the moon"},
        ),
        ("cat\ngato\n\nhen\nave\n\nsun\nsol", {"cat": "gato", "hen": "ave", "sun": "sol"}),
        (
            "cat,pet\ndog,pet\nrat,pet\njam,food\npie,food",
            dict.fromkeys(["cat", "dog", "rat"], "pet") | {"jam": "food", "pie": "food"},
        ),
        ("1,cat,10,it purrs\n2,dog,20,it barks", PETS),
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
        "{word}\t{grammar}\t{clue}\n",
        "English,French,{word},{clue}\n",
        "W00{n},{word},{clue}\n",
        "{word},{word}.jpg,{clue}\n",
        "{word}\t<div>{clue}</div>[sound:{n}.mp3]\n",
        "{n}. {word}\n   {clue}\n",
        "{word}\n{clue}\nI saw one just now.\n\n",
        "{word} - {clue}\nI saw one just now.\n\n",
        "{word} {clue}\n",
        "{n}. {word} - {clue}\n   Example: I saw one.\n   Date: 2026-06-22\n",
        "{word}\nHint: {clue}\n",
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
        "word,clue,,word,clue\ncat,purrs,,dog,barks\njam,sweet,,pie,baked",
        "cat,purrs,,dog,barks\njam,sweet,,pie,baked",
        "No\tWord\tNo\tWord\n1\tcat\t3\tdog\n2\tjam\t4\tpie",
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


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cat\n" + "<p>Hello</p>\n" * 5, "most of it cannot be used. Line 2, .* holds '<'"),
        ("word,clue\n,purrs\n,barks\nhen,clucks", "most of it .* its word is missing"),
        ("m,1\np,2\nf,3", "do not look like words: 'm', 'p' and 'f'"),
        ("it was so late in the day that we did not go on to the inn\n" * 2, "like words"),
    ],
)
def test_what_is_no_list_is_refused_unless_its_layout_is_given(text, cause):
    with pytest.raises(WordListError, match=f"{cause}.*--layout"):
        read(text)
    assert read(text, layout="lines").vocabulary.words


def test_headings_get_no_file_refused():
    assert read("Week 1\nPets:\ncat\nFood:\njam").vocabulary.words == ("cat", "jam")


def test_a_file_is_cut_by_one_separator_unless_asked():
    text = "cat - it purrs\nhen - it clucks\ndog: it barks"
    assert [(each.line, each.reason) for each in read(text).skipped] == [
        (3, "it is not laid out like the other lines")
    ]
    assert read(text, separator="punctuation").vocabulary.clues["dog"] == "it barks"


def test_a_comma_in_a_middle_cell_gives_no_wrong_category():
    loaded = read("word,clue,topic\ncat,purrs, softly,pets\ndog,barks,pets")
    assert (loaded.vocabulary.words, loaded.skipped[0].line) == (("dog",), 2)


@pytest.mark.parametrize(
    "header", ["", "infinitive,simple_past,past_participle\n", "Grundform,Zweite,Dritte\n"]
)
def test_verb_forms_are_no_grid(header):
    text = "go,went,gone\nsee,saw,seen\nsing,sang,sung\ntake,took,taken"
    assert read(header + text).vocabulary.words == ("go", "see", "sing", "take")


@pytest.mark.parametrize(
    "entries",
    [
        ("kettle", "slow, but sure", "pillow", "no pain, no gain", "bucket"),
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
        ("cat", "polar bear", "dog", "killer whale", "cow", "guinea pig"),
        ("Easy come, easy go", "No pain, no gain", "Better late than never"),
        ("Haste makes waste", "Actions speak louder than words", "Time is money"),
        ("Break a leg", "Bite the bullet", "Hit the sack"),
        ("Hit the nail on the head", "Take the bull by the horns", "Add a feather to your cap"),
        ("1st place", "2nd place", "3rd place"),
        ("Roe v. Wade", "jury", "verdict"),
        ("Tシャツ", "ねこ", "パン"),
        ("well-known", "wi-fi", "yo-yo"),
        ("Dr. Who", "Mr. Bean", "St. Louis"),
        ("ABC", "AI", "abbey", "acorn", "apple", "BBC", "bean", "bell", "boat"),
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


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("PETS\ncat\ndog\nFOOD\njam\npie", ["PETS", "FOOD"]),
        ("Week 1: cat, dog\nWeek 2: jam, pie", ["Week 1", "Week 2"]),
        ("Week 1\tcat, dog\nWeek 2\tjam, pie", ["Week 1", "Week 2"]),
    ],
)
def test_other_ways_to_name_categories(text, names):
    one, two = names
    assert read(text).vocabulary.categories == dict(zip(FOUR, [one, one, two, two], strict=True))


def test_capitals_tell_categories_from_synonyms():
    text = "".join(f"- Set{c}: {c}at, {c}ip, {c}un\n" for c in "bfhnp")
    assert (read(text).layout, read(text.lower()).layout) == ("categories", "rows")


def test_a_capital_after_a_gap_is_no_heading_unless_the_list_opens_with_one():
    assert len(read("cat\ndog\nhen\n\nFrance\njam\npie").vocabulary) == 6


def test_words_lined_up_with_spaces_are_a_grid():
    assert len(read("cat    dog    bird\nfish   horse  emu").vocabulary) == 6


def test_headings_may_stand_between_blank_lines():
    loaded = read("Pets\n\nCat\nDog\nRat\nHen\n\nFood\n\nJam\nPie\nEgg\nFig")
    assert dict(loaded.members) == {
        "Pets": ["Cat", "Dog", "Rat", "Hen"],
        "Food": ["Jam", "Pie", "Egg", "Fig"],
    }


@pytest.mark.parametrize("more", ["", "\nbat, bee, bog, bun, bus, buy, can, cap, car, cod, cot"])
def test_names_of_columns_in_a_series_are_words(more):
    text = "act, add, answer, ask, cat, day, dog, egg, fly, question, zoo" + more
    assert {"act", "answer", "question"} < set(read(text).vocabulary.words)


def test_lines_added_under_a_numbered_list_are_entries():
    assert read("1. cat\n2. dog\n3. jam\npie").vocabulary.words == FOUR


def test_a_column_called_a_clue_is_no_category():
    clues = read("Now,Past,Translation\ngo,went,ir\nsee,saw,ver").vocabulary.clues
    assert clues == {"go": "ir", "see": "ver"}


def test_rows_that_are_only_numbered_are_blank():
    loaded = read("No,Word,Clue\n1,cat,it purrs\n2,dog,it barks\n3,,\n4,,")
    assert (loaded.vocabulary.clues, loaded.skipped) == (PETS, ())


def test_one_unplayable_word_does_not_swap_the_columns():
    assert read("Hund\tdog\nKä<se\tcheese\nHaus\thouse").vocabulary.words == ("Hund", "Haus")


def test_a_word_with_no_clue_is_no_section():
    words = read("word,clue\ncat,purrs\nFrance,\njam,sweet\npie,baked").vocabulary.words
    assert words == ("cat", "France", "jam", "pie")


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        (
            "big: huge, vast, wide\nwee: tiny, small, slim\n"
            "hot: warm, fiery, red\nwet: damp, moist, dewy",
            "big wee hot wet",
            "huge vast wide tiny small slim warm fiery red damp moist dewy",
        ),
        ("pets: cat, dog, rat", "cat dog rat", "pets"),
        ("go,went,gone\nsee,saw,seen", "go see", "go went gone see saw seen"),
        ("cat,dog,emu,hen\njam,pie,bun,fig", "cat dog emu hen jam pie bun fig", "cat jam"),
        ("Pets,Food,Hues\ncat,jam,red\ndog,pie,tan", "cat jam red dog pie tan", "cat dog"),
        ("words\ncat\ndog", "words cat dog", "cat dog"),
        ("Pets,Food\ncat,jam\ndog,pie", "cat dog", "cat jam dog pie"),
    ],
)
def test_another_layout_that_fits_is_named_with_its_flag(text, first, second):
    loaded = read(text)
    assert list(loaded.vocabulary.words) == first.split()
    assert loaded.alternative.overrides.as_flags() in loaded.warnings[0]
    again = read_bytes(text.encode(), "paste", overrides=loaded.alternative.overrides)
    assert (list(again.vocabulary.words), again.alternative) == (second.split(), None)


def test_sayings_that_all_have_a_comma_are_offered_whole():
    loaded = read("Easy come, easy go\nNo pain, no gain")
    assert loaded.warnings[0].endswith("each line is one entry. For that, give --layout lines")


@pytest.mark.parametrize(
    ("text", "overrides"),
    [
        ("cat\ndog\nice cream", {}),
        ("cat, dog, emu, hen", {}),
        ("No,Word,Clue,Notes\n1,cat,purrs,easy\n2,dog,barks,hard", {}),
        ('[{"word": "cat", "hint": "purrs"}]', {}),
        ("cat,gato\ndog,perro", {"columns": "2,1"}),
        ("el gato\nel perro", {"layout": "lines"}),
    ],
)
def test_nothing_is_said_where_nothing_was_chosen(text, overrides):
    assert read(text, **overrides).warnings == ()


@pytest.mark.parametrize(
    ("text", "choice", "sample"),
    [
        (
            "cat,gato\ndog,perro",
            "column 1 is the word, column 2 is the clue",
            "'cat', with the clue 'gato'",
        ),
        (
            "French,English\nchat,cat\nchien,dog",
            "'French' is the word",
            "'chat', with the clue 'cat'",
        ),
        (
            "word,hint,meaning\ncat,pet,purrs\ndog,pal,barks",
            "'hint' is the clue",
            "'cat', with the clue 'pet'",
        ),
        ("cat 12\ndog 7", "column 2 is the weight", "'cat'"),
        ("cat gato\ndog perro", "each line is one entry", "'cat gato'"),
        ("cat-gato\ndog-perro", "each line is one entry", "'cat-gato'"),
        ("sun\nmoon\nstar: it shines", "Some lines", "'star', with the clue 'it shines'"),
        ('{"pets": ["cat", "dog"], "food": ["jam"]}', "category", "'cat'"),
    ],
)
def test_a_choice_is_said_in_one_line_with_a_sample(text, choice, sample):
    (line,) = read(text).notices("list.txt")
    assert line.startswith("list.txt: ")
    assert choice in line
    assert line.endswith(f"One entry is {sample}. If that is wrong, give --layout or --columns.")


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
        ("cat it purrs\ndog it barks", {"separator": "space", "layout": "rows"}, ("cat", "dog")),
        ("cat", {"separator": "newline"}, ("cat",)),
        ("cat gato\ndog perro", {"separator": "space"}, ("cat", "dog")),
        ("cat;a, b\ndog;c, d", {"separator": "semicolon"}, ("cat", "dog")),
        ("Week 1\ncat\ngato\ndog\nperro", {"separator": "newline"}, ("cat", "dog")),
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
