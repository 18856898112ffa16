"""Files whose format declares itself."""

import io
import json
import zipfile
from itertools import product

import pytest
from openpyxl import Workbook

from hangmind.game.errors import WordListError
from hangmind.words.limits import ListLimits
from hangmind.words.load import read_bytes, read_list
from hangmind.words.result import Overrides

PETS = {"cat": "it purrs", "dog": "it barks"}

KVTML = """<?xml version="1.0"?><!DOCTYPE kvtml PUBLIC "kvtml2.dtd" "x"><kvtml version="2.0">
<entries><entry id="0"><translation id="0"><text>cat</text><comment>it purrs</comment></translation>
</entry><entry id="1"><translation id="0"><text>dog</text></translation>
<translation id="1"><text>it barks</text></translation></entry><entry id="2"/></entries></kvtml>"""
GLOSSARY = """<GLOSSARY><INFO><ENTRIES>
<ENTRY><CONCEPT>cat</CONCEPT><DEFINITION>&lt;p&gt;it&amp;nbsp;purrs&lt;/p&gt;</DEFINITION></ENTRY>
<ENTRY><CONCEPT>dog</CONCEPT><DEFINITION>it barks</DEFINITION></ENTRY>
</ENTRIES></INFO></GLOSSARY>"""


def read(content, name="paste", language=None, **arguments):
    content = content if isinstance(content, bytes) else content.encode()
    return read_bytes(content, name, language, **arguments)


def zipped(parts):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def docx(body):
    document = f'<w:document xmlns:w="w"><w:body>{body}</w:body></w:document>'
    return zipped({"[Content_Types].xml": "", "word/document.xml": document})


def paragraph(*runs, properties=""):
    texts = "".join(f"<w:r>{r if '<' in r else f'<w:t>{r}</w:t>'}</w:r>" for r in runs)
    return f"<w:p><w:pPr>{properties}</w:pPr>{texts}</w:p>"


def word_table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def open_document(body):
    return zipped({"content.xml": f'<o:doc xmlns:o="o" xmlns="t"><o:body>{body}</o:body></o:doc>'})


def ods(rows):
    return open_document(f"<spreadsheet><table>{rows}</table></spreadsheet>")


def ods_row(*cells):
    filled = "".join(f"<table-cell><p>{cell}</p></table-cell>" for cell in cells)
    return f'<table-row>{filled}<table-cell number-columns-repeated="16000"/></table-row>'


def xlsx(rows, *changes):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(content := io.BytesIO())
    with zipfile.ZipFile(content) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for old, new in changes:
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    return zipped(parts)


STRICT = (
    ("schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml"),
    ("schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument"),
)
WITH_CLUES = {
    "anki": '#separator:tab\n#html:true\n#guid column:1\n"#x"\tcat\tit <b>purrs</b>\n'
    "y\tdog[sound:a.mp3]\tit<br>barks",
    "anki cards": '#separator:Comma\ncat,"cat\n\n<hr id=answer>\n\nit purrs"\ndog,it barks',
    "anki names": "#separator:Pipe\n#columns:Hint|Word\nit purrs|cat\nit barks|dog",
    "kvtml": KVTML,
    "kvtml 1": "<kvtml><e><o>cat</o><t>it purrs</t></e><e><o>dog</o><t>it barks</t></e></kvtml>",
    "moodle": GLOSSARY,
    "records.yml": "words:\n  - {word: cat, hint: it purrs}\n  - {word: dog, hint: it barks}",
    "pairs.yaml": "- cat: it purrs\n- dog: >\n    it\n    barks",
    "pasted yaml": "- word: cat\n  hint: it purrs\n- word: dog\n  hint: it barks",
    "short keys": json.dumps([{"n": 1, "c": "a", "w": w, "h": h} for w, h in PETS.items()]),
    "inner records": json.dumps([{"word": w, "senses": [{"gloss": h}]} for w, h in PETS.items()]),
    "strings with clues": '["cat: it purrs", "dog: it barks"]',
    "own.xml": '<game><item word="cat"><hint>it purrs</hint></item>'
    '<item word="dog"><hint>it barks</hint></item></game>',
    "siblings.xml": "<game><word>cat</word><hint>it purrs</hint>"
    "<word>dog</word><hint>it barks</hint></game>",
    "markdown": "# Pets\n\nAnimal | Habit\n--|:-:\n**cat** | it purrs\n[dog](x) | it barks",
    "a.js": "let bank =\n[ // it's short\n{word: 'cat', hint: `it purrs`},\n"
    '{word: "dog", hint: "it " + "barks"}];',
    "A.java": 'class A { W[] w = {new W("cat", "it purrs"), new W("dog", "it barks")}; }',
    "B.java": 'class B { void f() { m.put("cat", "it purrs"); m.put("dog", "it barks"); } }',
    "a.php": "<?php $w = array('cat' => 'it purrs', 'dog' => 'it barks');",
    "a.py": "words = ['cat', 'dog']\nhints = ['it purrs', 'it barks']",
    "docx": docx(
        paragraph("c", "at", "<w:tab/>", "it purrs") + paragraph("dog", "<w:tab/>", "it barks")
    ),
    "docx table": docx(word_table(["Word", "Clue"], *PETS.items())),
    "docx cells": docx(word_table(["cat: it purrs", "dog: it barks"])),
    "odt": open_document("<text><p>cat: it<s/>purrs</p><p>dog: <span>it</span> barks</p></text>"),
    "ods": ods(
        ods_row("cat", "it purrs")
        + '<table-row number-rows-repeated="1000000"><table-cell/></table-row>'
        + ods_row("dog", "it barks")
    ),
    "strict": xlsx(PETS.items(), *STRICT),
    "one column": xlsx([["cat - it purrs"], ["dog - it barks"]]),
}


@pytest.mark.parametrize("name", WITH_CLUES)
def test_words_with_clues(name):
    loaded = read(WITH_CLUES[name], name)
    assert (loaded.vocabulary.clues, loaded.skipped) == (PETS, ())
    assert loaded.vocabulary.words == ("cat", "dog")


@pytest.mark.parametrize(
    "code",
    [
        "words = ['cat'] + ['dog']",
        'import random\nART = ["""\n +--+\n |  O\n""", "--+\\n"]\npets = ("cat", "dog")',
        'pets = ["cat", "dog"]\nLabel(font=("Courier", "bold"))\nprint("Well", "done")',
        'import random\nsecret = random.choice(["cat", "dog"])\nabc = ["a", "b", "c"]',
        'List<String> words = Arrays.asList("cat"); words.add("dog");',
        'var pets = new List<string> { "cat", /* "emu", */ "dog" };',
        'const words: string[] = ["cat", "dog"];\nconst colours = ["red", "blue"];',
        "WORDS = [" + "'cat', \"dog\", " * 80_000 + "]",
    ],
    ids=lambda code: code[:20],
)
def test_only_the_lists_of_words_in_code(code):
    assert read(code).vocabulary.words == ("cat", "dog")


@pytest.mark.parametrize(
    "export",
    [
        "#html:true\n{{c1::Rome::city}} is in {{c2::Italy}}\t",
        "#separator:tab\n#columns:Key\tText\nk1\t{{c1::Rome}} is in <b>{{c2::Italy}}</b>",
        "#separator:tab\n#html:true\n"
        '"<span class=""cloze"">[city]</span> is in Italy"\t'
        '"<span class=""cloze"">Rome</span> is in Italy<br>extra"\n'
        '"Rome is in <span class=""cloze"">[...]</span>"\t'
        '"Rome is in <span class=""cloze"">Italy</span><br>extra"',
        "#html:false\n[...] is in Italy\tRome is in Italy\n"
        "Rome is in [...]\tRome is in Italy  extra",
    ],
    ids=["note", "later field", "cards", "cards without HTML"],
)
def test_each_cloze_hides_a_word(export):
    clues = read(export).vocabulary.clues
    assert clues == {"Rome": "____ is in Italy", "Italy": "Rome is in ____"}


def test_cloze_notes_stand_among_others():
    loaded = read("#separator:tab\ncat\tit purrs\nThe {{c1::dog}} barks\t\npear [fruit]\tsweet")
    assert loaded.vocabulary.clues == {"dog": "The ____ barks", "cat": "it purrs", "pear": "sweet"}


def test_the_right_answers_of_a_moodle_quiz_are_its_words():
    loaded = read(
        "// week 3\n$CATEGORY: pond\n\n::Q1:: Which one swims? {=otter =otters}\n\n"
        "::Q2::[html]The <b>tall</b> {~newt#no =%100%heron#yes} wades\\: see\n\n"
        "Match them. {\n=cat -> it purrs\n=dog -> it barks\n}\n\nOtters swim. {T}"
    )
    clues = {"otter": "Which one swims?", "heron": "The tall ____ wades: see"}
    assert loaded.vocabulary.clues == clues | PETS
    assert [each.line for each in loaded.skipped] == [13]


def test_one_odd_entry_does_not_decide_how_the_rest_is_read():
    loaded = read("chat: cat\nrenard:\n  m: fox\n  f: vixen\nchien: dog\npoule: hen", "a.yaml")
    assert loaded.vocabulary.words == ("chat", "renard", "chien", "poule")
    assert loaded.vocabulary.clues["renard"] == "fox; vixen"


@pytest.mark.parametrize("wrap", ["{}", '{{"words": {}}}'])
def test_a_word_keeps_its_list_of_hints(wrap):
    text = wrap.format('{"cat": ["it purrs", "it mews"], "dog": ["it barks"]}')
    assert read(text).vocabulary.clues == {"cat": "it purrs; it mews", "dog": "it barks"}
    overruled = read(text, overrides=Overrides(layout="categories"))
    assert overruled.vocabulary.categories["it mews"] == "cat"


def test_settings_beside_the_puzzles_are_named_and_not_played():
    loaded = read(
        "const data = {about: {version: '2', flags: {wheel: 1}}, wheel: [900, 'BANKRUPT'],"
        " bank: [{category: 'Pets', correct_answer: 'Sleepy cat'},"
        " {category: 'Pets', correct_answer: 'Busy dog'},"
        " {category: 'Food', correct_answer: 'Jam'}]};"
    )
    assert loaded.vocabulary.words == ("Sleepy cat", "Busy dog", "Jam")
    assert "'wheel' is not used" in loaded.summary


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "words = {'Pets': 'cat dog'.split(), 'Food': 'jam pie'.split()}"),
        ("a.yaml", "- Pets: [cat]\n- Food: [jam, pie]\n- Pets: [dog]"),
        (
            "a.json",
            '{"easy": {"Pets": ["cat"], "Food": ["jam"]}, '
            '"hard": {"Pets": ["dog"], "Food": ["pie"]}}',
        ),
        (
            "a.xml",
            '<all><set topic="Pets"><word>cat</word><word>dog</word></set>'
            '<set topic="Food"><word>jam</word><word>pie</word></set></all>',
        ),
    ],
)
def test_lists_under_keys_are_categories(name, text):
    categories = read(text, name).vocabulary.categories
    assert categories == {"cat": "Pets", "dog": "Pets", "jam": "Food", "pie": "Food"}


def test_a_category_may_have_any_name_and_hold_titles():
    lists = {
        "films": ["Toy Story", "The Lion King"],
        "phrases": ["Bon Voyage"],
        "subjects": ["art"],
    }
    assert len(read(json.dumps(lists)).vocabulary) == 4


def test_items_of_a_yaml_list_need_not_all_have_clues():
    words = read("- otter\n- cat: purrs\n- dog: barks\n- cat: mews", "a.yaml").vocabulary
    assert (words.words, words.clues["cat"]) == (("otter", "cat", "dog"), "purrs; mews")


def test_a_record_with_other_keys_is_reported():
    loaded = read(json.dumps([{"word": "cat"}] * 300 + [{"term": "owl"}]))
    assert [each.text for each in loaded.skipped] == ["owl"]


def test_one_record_is_a_list_of_one():
    assert read('{"word": "cat", "clue": "purrs"}').vocabulary.clues == {"cat": "purrs"}


def test_json_in_a_chatbots_answer():
    answer = 'Here you go:\n```json\n["cat", "dog"]\n```\nHave fun!'
    assert read(answer).vocabulary.words == ("cat", "dog")


def test_long_yaml_is_refused_without_being_parsed(monkeypatch):
    monkeypatch.setattr("yaml.load_all", pytest.fail)
    with pytest.raises(WordListError, match="too large to read as YAML"):
        read("- cat\n" * 20, "a.yaml", limits=ListLimits(code=100))


def test_yaml_turns_no_word_into_a_value():
    assert read("- no\n- on\n- null", "a.yml").vocabulary.words == ("no", "on", "null")


def test_a_long_mapping_of_short_lists_is_a_dictionary():
    keys = [f"{a}{b}t" for a in "abcdefghijklmnopqrstuvwxyz" for b in "aeiou"]
    words = read(json.dumps({key: [f"{key}o", f"{key}a"] for key in keys})).vocabulary
    assert words.clues == {key: f"{key}o; {key}a" for key in keys}
    words = read(json.dumps({key: [key + c for c in "abcdefgh"] for key in keys})).vocabulary
    assert words.categories["cath"] == "cat"


def test_a_documents_numbering_tells_its_entries():
    items = [paragraph(word, properties="<w:numPr/>") for word in ("cat", "dog")]
    loaded = read(docx(paragraph("learn these") + "".join(items)))
    assert (loaded.vocabulary.words, loaded.skipped[0].text) == (("cat", "dog"), "learn these")


def test_hunspell_follows_its_affix_file(tmp_path):
    (tmp_path / "x.aff").write_text("SET ISO8859-2\nFLAG long\nONLYINCOMPOUND Oc\n")
    (tmp_path / "x.dic").write_bytes("3\n\tA note\nmiś/AaBb po:noun\nkoto/AaOc\nłódź".encode("l2"))
    assert read_list(tmp_path / "x.dic").vocabulary.words == ("miś", "łódź")


def test_a_stem_that_needs_an_affix_is_a_word_if_that_can_be_empty(tmp_path):
    rules = "SFX S. 0 0/L' .", "SFX a0 er er er", "SFX V1 0 er .", "SFX X. 0 0/() ."
    (tmp_path / "x.aff").write_text("\n".join(["FLAG long", "NEEDAFFIX ()", *rules, ""]))
    (tmp_path / "x.dic").write_text("4\nchat/S.()\nmanger/a0()\nchant/V1()\nhomo/X.()")
    assert read_list(tmp_path / "x.dic").vocabulary.words == ("chat", "manger")


def test_german_compound_stems_need_no_affix_file():
    assert read("2\nGarten/S\ngarten/Sozm", "x.dic", "de").vocabulary.words == ("Garten",)


@pytest.mark.parametrize(
    ("text", "language", "encodings"),
    [
        ("кошка\nсобака\nдом", "ru", "cp1251 koi8-r cp866 iso-8859-5"),
        ("książka\nmiś\nłódź", "pl", "cp1250 iso-8859-2 cp852"),
        ("žába\nšest\nkůň", "cs", "cp1250 iso-8859-2"),
        ("Άρης\nγάτα", "el", "cp1253 iso-8859-7"),
        ("שלום\nמים", "he", "cp1255"),
        ("ねこ\nパン", "ja", "cp932 euc-jp"),
    ],
)
def test_a_language_tells_its_code_pages_apart(text, language, encodings):
    wanted = read(text, language=language).vocabulary.words
    for encoding in encodings.split():
        assert read(text.encode(encoding), language=language).vocabulary.words == wanted


def test_an_encoding_can_be_named():
    loaded = read("café".encode("mac-roman"), overrides=Overrides(encoding="mac-roman"))
    assert loaded.vocabulary.words == ("café",)


def test_a_replacement_character_is_still_utf_8():
    loaded = read("cat\nd\ufffdg")
    assert (loaded.vocabulary.words, loaded.notes, len(loaded.skipped)) == (("cat",), (), 1)


def test_booleans_and_unsaved_formulas_are_mentioned():
    booleans, formulas = read(xlsx([["cat"], [True], ["=A1"]])).warnings
    assert "TRUE or FALSE" in booleans
    assert "no saved value for 1 formula" in formulas


STEMS = [
    "".join(letters) for letters in product("bcdfghjklmnp", "aeiou", "bdgmnprst", "aeiou", "lnst")
]


@pytest.mark.parametrize(
    "others", [[f"{s}'s" for s in STEMS], ["Schrecklichkeit", *(f"X{s}" for s in STEMS[:999])]]
)
def test_a_system_dictionary_loses_its_names_and_possessives(others):
    others = ["A", "AA", "AB's", "ABC", *others]  # a sorted list opens with acronyms
    text = "\n".join([*others, "Alps", STEMS[0].title(), *STEMS])
    loaded = read(text)
    assert sorted(loaded.vocabulary.words) == STEMS
    assert f"{len(others) + 1:,} names and possessives" in loaded.summary
    assert "Alps" in read(text, overrides=Overrides(layout="rows")).vocabulary.words


@pytest.mark.parametrize(
    "words",
    [
        [*STEMS, *(f"X{s}keit" for s in STEMS[:2]), *(f"X{s}" for s in STEMS[:999])],
        [*STEMS, "Alps", "London"],
        [*map(str.title, STEMS), "iron"],
    ],
    ids=["German", "a few names", "capitals by habit"],
)
def test_other_long_lists_keep_their_capitals(words):
    assert read("\n".join(words)).vocabulary.words == tuple(words)


@pytest.mark.parametrize(
    "content",
    [
        b"Week 3\n\nWord,Clue\ncat,purrs\n,,\n\n\ndog,barks\n12,\n" + b",,\n" * 100,
        xlsx([["Word", "Clue"], *PETS.items(), *[[""] * 30] * 100]),
        b'[{"word": "cat", "clue": "a, b, c, d"}, {"word": "dog", "clue": "' + b"," * 99 + b'"}]',
    ],
    ids=["csv", "xlsx", "json"],
)
def test_a_limit_counts_only_entries(content):
    assert read(content, limits=ListLimits(entries=2)).vocabulary.words == ("cat", "dog")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("import random\ndef play():\n    print('hello')", "source code, with no list"),
        (xlsx([["cat"]], ('<row r="1"', '<row r="2000000000"')), "far past the end"),
        (xlsx([["=B1"]]), "only formulas"),
        (
            ods(ods_row("cat").replace("<table-row", '<table-row number-rows-repeated="9999999"')),
            "2 entries",
        ),
        ('<?xml version="1.0"?><!DOCTYPE kvtml [<!ENTITY a "b">]><kvtml>&a;</kvtml>', "entities"),
        ("<kvtml>\n<entries>", "broken at line 2"),
        ('<?xml version="1.0"?><words/>', "no words"),
        ('<?xml version="1.0"?>' + "<a>" * 99 + "</a>" * 99, "nested"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_is_refused_names_its_cause(content, cause):
    with pytest.raises(WordListError, match=cause):
        read(content, limits=ListLimits(entries=2))
