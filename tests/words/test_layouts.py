"""The ways in which people lay out a list in a text file."""

import pytest

from hangmind.game.errors import WordListError
from hangmind.words.load import read_bytes

THREE = ("otter", "heron", "newt")
CLUES = {"otter": "swims, and plays", "heron": "a tall bird", "newt": "lives in ponds"}


def read(text, name="list.txt"):
    return read_bytes(text.encode(), name)


def lines(form):
    return "".join(form.format(*pair, n) + "\n" for n, pair in enumerate(CLUES.items(), 1))


@pytest.mark.parametrize(
    "text",
    [
        "otter\r\nheron\rnewt",
        "# pond\n\n otter \nheron # a bird\n\t\nnewt\t\n",
        "ot\xadter\u200b\n\xa0heron\nｎｅｗｔ\n",
        "OTTER\nHERON\nNEWT",
        "OTTER\nOtter\nheron\notter\nnewt\nHeron",
        "```text\notter\nheron\nnewt\n```",
        *map(lines, ["{2}. {0}", "{2}){0}", "({2}) {0}", "{2} {0}", "{2}.\t{0}", "{2} - {0}"]),
        *map(lines, ["{2}: {0}", "{2},{0}", "{2}\t{0}", "• {0}", "\uf0b7\t{0}", "- [ ] {0}"]),
        *map(lines, ["-{0}", "* **{0}**", "{0},", '"{0}",', "'{0}'", "“{0}”", "{0};;", ",{0}"]),
        *map(lines, ["✔\ufe0f{0}", "☀\ufe0f {0}", "👩\u200d🏫 {0}", "{0} ❤\ufe0f\u200d🔥"]),
        *map(lines, ["{0}\ufe0f", "{0}\u200d", "{0},✔\ufe0f"]),
        "otter,✔\nheron,\nnewt,",
        "otter,✔\nheron,✔\nnewt,",
        "otter,✅\nheron,❌\nnewt,",
        "a. otter\nb. heron\nc. newt",
        "•\totter\no\theron\n§\tnewt",
        "1. otter  2. heron\n3. newt",
        "1. otter, 2. heron, 3. newt",
        "otter, heron, newt",
        "otter, heron, newt.",
        "otter, heron, and newt",
        "otter, otter, heron and newt.",
        "Spelling words: otter, heron, newt",
        "otter,heron,newt,\n",
        "otter, heron,\nnewt",
        "otter; heron; newt",
        "otter / heron / newt",
        "// pond\notter\nheron\nnewt",
        "id,text\n" + lines("{2},{0}"),
        ",word\n" + lines("{2},{0}"),
        "otter\theron\tnewt",
        '"otter", "heron", "newt"',
        "'otter', 'heron', 'newt'",
        '["otter", "heron", "newt"]',
        "[otter, heron, newt]",
        "# pond\nWORDS: list[str] = [\n  'otter',  # it's furry\n  'heron'\n  \"newt\",\n]\n",
        'const words = ["otter", "heron", "newt"];',
        'String[] words = {"otter", "heron", "newt"};',
        "words = ('otter', 'heron', 'newt')",
        "import random\nwords = ['otter', 'heron', 'newt']\nprint(random.choice(words))",
        'words = "otter heron newt".split()',
        "[“otter”, “heron”, “newt”]",
        '```json\n["otter", "h\\u0065ron", "newt"]\n```',
        '{"title": "Pond", "words": ["otter", "heron", "newt"]}',
        '{"data": {"Words": ["otter", "heron", "newt"]}}',
        '{"1": "otter", "2": "heron", "3": "newt"}',
        '{"otter": true, "heron": true, "newt": true}',
        '[{"animal": "otter"}, {"animal": "heron"}, {"animal": "newt"}]',
        '{"word": "otter"}\n{"word": "heron"}\n{"word": "newt"}\n',
        "3\notter/SM\nheron/S\nnewt\n",
    ],
)
def test_plain_lists(text):
    loaded = read(text)
    assert (loaded.vocabulary.words, loaded.skipped) == (THREE, ())
    assert not loaded.vocabulary.clues
    assert not loaded.vocabulary.weights


@pytest.mark.parametrize(
    "text",
    [
        *map(lines, ["{0} - {1}", "{0}: {1}", "{2}. {0} – {1}", "{0} = {1}", "{0} ({1})"]),
        *map(lines, ["{0}\t{1}", "{0};{1}", '{0},"{1}"', "{0}, {1}", '"{0}" , "{1}"']),
        *map(lines, ["{1}\t{0}", "{2}|{0}|{1}", "{0:12}{1}", "{0} (n.) - {1}", "- **{0}**: {1}"]),
        *map(lines, ["{0} (n.) {1}", "{2}. {0} (noun) {1}"]),
        "word,clue\n" + lines("{0},{1}"),
        "Word - Meaning\n" + lines("{0} - {1}"),
        "#,Word,Clue\n" + lines('{2},{0},"{1}"'),
        "# word,clue\n" + lines('{0},"{1}"'),
        "sep=;\nDEFINITION;TERM\n" + lines("{1};{0}"),
        "Week 3;;\n;;\nHint;Spelling word;Notes\n" + lines("{1};{0};x"),
        "Wort;Erklärung\n" + lines("{0};{1}"),
        "Слово\tПодсказка\n" + lines("{0}\t{1}"),
        "Question,Answer\n" + lines('"{1}",{0}'),
        "English;Deutsch\n" + lines("{0};{1}"),
        "| Word | Clue |\n|---|:--|\n" + lines("| {0} | {1} |"),
        ("word;clue\n" + lines("{0};{1}")) * 2,
        "word,clue\n" + lines('{0},"{1}"').replace("tall ", "tall\n"),
        repr(CLUES),
        repr(list(CLUES.items())),
        repr([{"id": 1, "Hint": clue, "term": word} for word, clue in CLUES.items()]),
        repr({word: {"clue": clue} for word, clue in CLUES.items()}),
        repr({"clues": list(CLUES.values()), "words": THREE}),
        "[" + lines('{{word: "{0}", hint: "{1}"}},') + "]",
    ],
)
@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
def test_lists_with_clues(text, name):
    loaded = read(text, name)
    assert (loaded.vocabulary.words, loaded.skipped) == (THREE, ())
    assert loaded.vocabulary.clues == CLUES


@pytest.mark.parametrize("form", ["{},{}", "{}\t{}", "{} - {}", "- **{}**: {}"])
@pytest.mark.parametrize("name", ["list.txt", "list.md"])
def test_a_picture_clue_stays_one_picture(form, name):
    clues = {"teacher": "👩\u200d🏫", "sun": "☀\ufe0f", "pirate": "🏴\u200d☠\ufe0f", "cat": "🐈"}
    loaded = read("\n".join(form.format(*pair) for pair in clues.items()), name)
    assert loaded.vocabulary.clues == clues


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("otter 30\nheron 2\nnewt 1", (30, 2, 1)),
        ("Words\notter,30\nheron,2\nnewt,1", (30, 2, 1)),
        ("otter\t３０\nheron\t２．５\nnewt\t１", (30, 2.5, 1)),
        ("otter: 30\nheron: 2\nnewt: 1", (30, 2, 1)),
        ("otter (30)\nheron (2)\nnewt (1)", (30, 2, 1)),
        ("otter,1\nheron,2\nnewt,3", (1, 2, 3)),
        ("1 otter 30\n2 heron 2\n3 newt 1", (30, 2, 1)),
        ("30\totter\n2\theron\n1\tnewt", (30, 2, 1)),
        ("word count\notter 1,234\nheron 2\nnewt 0", (1234, 2, 0)),
        ("otter 1,234\nheron 2,5\nnewt 1e-3", (1.234, 2.5, 0.001)),
        ("Wort;Häufigkeit\notter;1.234\nheron;1 000,5\nnewt;5%", (1234, 1000.5, 5)),
        ('word,freq\notter,"1,234,567"\nheron,"1,234"\nnewt,.5', (1234567, 1234, 0.5)),
        ('{"otter": 30, "heron": 0.5, "newt": 1}', (30, 0.5, 1)),
        ('{"otter": 1.234, "heron": 2, "newt": 1}', (1.234, 2, 1)),
    ],
)
def test_weights(text, weights):
    loaded = read(text)
    assert loaded.vocabulary.weights == dict(zip(THREE, weights, strict=True))
    assert not loaded.skipped


@pytest.mark.parametrize(
    "text",
    [
        "Topic,Word\npets,cat\npets,dog\npets,rat\nfood,jam\nfood,pie\nfood,egg",
        "pets,cat\npets,dog\npets,rat\nfood,jam\nfood,pie\nfood,egg",
        "pets: cat, dog, rat\nfood: jam, pie, egg",
        "pets = ['cat', 'dog', 'rat']\nlives = 6\nfood = 'jam pie egg'.split()",
        '{"pets": ["cat", "dog", "rat"], "food": ["jam", "pie", "egg"]}',
        '[{"name": "pets", "words": ["cat", "dog", "rat"]},'
        ' {"category": "food", "words": ["jam", "pie", "egg"]}]',
    ],
)
def test_categories(text):
    pets, food = dict.fromkeys(["cat", "dog", "rat"], "pets"), ["jam", "pie", "egg"]
    assert read(text).vocabulary.categories == pets | dict.fromkeys(food, "food")


@pytest.mark.parametrize(
    "entries",
    [
        ("word", "clue", "otter"),
        ("ice cream", "wi-fi", "don't"),
        ("ice cream",),
        ("to be or not to be",),
        ("Vogel", "NASA", "iPhone"),
        ("Apollo 11", "Catch 22", "otter"),
        ("101 Dalmatians", "7 dwarfs", "3D"),
        ("E. coli", "-ing", "'tis", "C#", "AC/DC"),
        ("Easy come, easy go", "Time is money", "Live and learn"),
        ("Star Wars: A New Hope", "The Lion King", "Up", "Toy Story 2"),
        ("Hello, world!", "good morning", "see you soon"),
        ("famous last words", "Veni, vidi, vici", "new year 2000", "hot dog"),
        ("हिन्दी", "日本語"),
    ],
)
def test_entries_that_only_look_like_something_else(entries):
    loaded = read("\n".join(entries))
    assert (loaded.vocabulary.words, loaded.skipped) == (entries, ())


def test_a_line_too_long_for_a_phrase_is_split_at_its_spaces():
    words = ("otter heron newt frog toad pike carp duck swan vole reed").split()
    assert read(" ".join(words)).vocabulary.words == tuple(words)


def test_several_such_lines_stay_phrases():
    lines = [
        "a bird in the hand is worth two in the bush they say",
        "people who live in glass houses should never throw stones",
    ]
    loaded = read("\n".join(lines))
    assert list(loaded.vocabulary.words) == lines


def test_a_clue_may_start_like_a_comment():
    loaded = read("Question,Answer\n# easy ones\n# of legs on a spider,eight\nA pet,cat")
    assert loaded.vocabulary.clues == {"eight": "# of legs on a spider", "cat": "A pet"}
    assert read("Answer,Question\n# eight,not yet\ncat,A pet").vocabulary.words == ("cat",)


def test_a_grid_of_words_is_read_cell_by_cell():
    words = read("cat, dog, sea lion\nrat, hen, cow\nowl").vocabulary.words
    assert words == ("cat", "dog", "sea lion", "rat", "hen", "cow", "owl")


@pytest.mark.parametrize(
    ("top", "rest"),
    [
        ("Spelling list week 3", lines("{0}")),
        ("Week 3: ponds", lines("{0}")),
        ("Pond animals:", lines("{0}")),
        ("Pond animals\n", lines("{0}")),
        ("Words", lines("{0}")),
        ("[Animals]", lines("{0}")),
        ("Animals", lines("{2}. {0}")),
        ("Week 3", "otter, heron, newt"),
        ("Pond animals", lines("{0}\t{1}")),
        ("Pond animals", lines("{0} - {1}")),
        ("Week 3 vocabulary", lines("{0}: {1}")),
        ("Pond,,\n", lines('{0},"{1}"')),
        ("Mots de la semaine", lines("{0}")),
        ("Vocabulary - Unit 3", lines("{0} - {1}")),
        ("Class: 4B", lines("{0}")),
        ("Practise these every night at home.", lines("{0}")),
        ("Topic: Ponds", lines("{0}: {1}")),
        ("Name: ____ Date: ____", lines("{0} - {1}")),
        ("Pond animals", lines("{0}\n{1}")),
        ("Term;Autumn", "word;clue\n" + lines("{0};{1}")),
    ],
)
def test_a_guess_that_a_line_is_a_title_is_reported(top, rest):
    loaded = read(f"{top}\n{rest}")
    assert loaded.vocabulary.words == THREE
    assert [skipped.line for skipped in loaded.skipped] == [1]


@pytest.mark.parametrize(
    ("top", "rest"),
    [
        ("en;fr", lines("{0};{1}")),
        ("EN,FR,DE", "otter,loutre,Otter\nheron,héron,Reiher\nnewt,triton,Molch"),
        ("word1,word2", "otter,loutre\nheron,héron\nnewt,triton"),
        ("lang_a,lang_b,notes", "otter,loutre,\nheron,héron,tall\nnewt,triton,"),
        ("Animal;Habit", lines("{0};{1}")),
        ("Animal;Clue", lines("{0};{1}")),
    ],
)
def test_a_guess_that_a_line_is_the_header_is_said(top, rest):
    loaded = read(f"{top}\n{rest}")
    assert loaded.vocabulary.words == THREE
    assert loaded.summary.startswith("Line 1 is the header")


def test_a_worksheet_gives_only_its_numbered_lines():
    loaded = read("Name: ____\n\n1. otter\n2. heron\n\nChallenge round\n3. newt")
    assert loaded.vocabulary.words == THREE
    assert [skipped.line for skipped in loaded.skipped] == [1, 6]


def test_weeks_under_or_beside_each_other():
    assert read("Week 1\notter\nheron\n\nWeek 2\nnewt").vocabulary.words == THREE
    beside = read("Week 1,Week 2\notter,heron\nnewt").vocabulary.categories
    assert beside == {"otter": "Week 1", "heron": "Week 2", "newt": "Week 1"}


def test_double_spacing_makes_no_title():
    assert len(read("New York\n\nParis\n\nRome\n\nOslo").vocabulary) == 4


@pytest.mark.parametrize("mark", [": ", ", ", ",", " - "])
def test_phrases_have_clues_too(mark):
    clues = read(f"ice cream{mark}a cold treat\nhot dog{mark}a sausage").vocabulary.clues
    assert clues == {"ice cream": "a cold treat", "hot dog": "a sausage"}


@pytest.mark.parametrize("mark", [" - ", ": ", "\t"])
def test_a_clue_that_ends_like_a_title_is_a_clue(mark):
    loaded = read(f"say{mark}Put into words\notter{mark}Swims well")
    assert loaded.vocabulary.words == ("say", "otter")


def test_a_lone_column_has_a_header_only_in_a_table():
    assert read("word\notter", "list.csv").vocabulary.words == ("otter",)
    assert read("word\notter", "list.txt").vocabulary.words == ("word", "otter")
    assert read("word\nclue\nterm", "list.csv").vocabulary.words == ("clue", "term")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("1234", "no letter"),
        ("c__t", "a blank"),
        ("a" * 101, "longer than 100"),
        ("cafÃ©", "garbled"),
        ("<b>cat</b>", "'<'"),
        ("\x1b[31mcat", "'\\x1b'"),
        ("Birds:", "heading"),
    ],
)
def test_a_skipped_line_has_its_number_and_reason(line, reason):
    loaded = read(f"otter\n\nheron\n{line}\nnewt")
    (skipped,) = loaded.skipped
    assert (loaded.vocabulary.words, skipped.line) == (THREE, 4)
    assert reason in skipped.reason


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (",no word,1", "word is missing"),
        ("#N/A,x,1", "error"),
        ("cat,purrs,-1", "weight"),
        ("cat,purrs,NaN", "weight"),
        ("cat,purrs,1e999", "weight"),
        ("cat,purrs,1,5", "more cells"),
        ("Total,,2", "totals"),
    ],
)
def test_a_skipped_row_has_its_number_and_reason(row, reason):
    (skipped,) = read(f'word,clue,weight\notter,"two\nlines",2\n{row}').skipped
    assert skipped.line == 4
    assert reason in skipped.reason


def test_a_skipped_json_item_has_its_line():
    assert [s.line for s in read('[\n"otter",\n12,\n"a__b",\n"newt"]').skipped] == [3, 4]


def test_a_line_far_down_a_plain_list_is_looked_at_too():
    assert [each.line for each in read("otter\n" * 600 + "heron,newt").skipped] == [601]
    assert read("otter\n" * 600 + "heron - a bird").vocabulary.clues == {"heron": "a bird"}


def test_a_stray_quote_swallows_no_rows():
    text = 'word,clue\notter,"swims\nheron,flies\nnewt,"small, wet"'
    assert read(text).vocabulary.words == THREE


def test_a_clue_cannot_steer_a_terminal():
    assert read("word,clue\notter,\x1b[31mswims\x07").vocabulary.clues == {"otter": "swims"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no words in list.txt"),
        ("# soon\n\n", "no words in list.txt"),
        ("12\n13", "Line 1, “12”, was skipped: it has no letter"),
        ("word,clue\n", "no words"),
        ('[\n"otter",\n"heron', "broken at or before line 3"),
        ("[" * 5000 + '"otter"' + "]" * 5000, "broken|nested"),
        ('{"words": ["cat", "dog"], "clues": ["purrs"]}', "differ in length"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_names_its_cause(text, cause):
    with pytest.raises(WordListError, match=cause):
        read(text)
