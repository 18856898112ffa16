"""Encodings, kinds of file, limits, and where a list may come from."""

import codecs
import gzip
import io
import itertools
import os
import subprocess
import sys
import threading
import zipfile
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
from openpyxl import Workbook

from hangmind import locales
from hangmind.course.downloads.platforms import read_export
from hangmind.game.errors import WordListError
from hangmind.game.text import translating
from hangmind.words import load
from hangmind.words.limits import ListLimits
from hangmind.words.load import default_list, read_bytes, read_entries, read_list
from hangmind.words.result import Overrides

RUSSIAN = """кошка собака дерево молоко школа учитель книга город улица солнце погода человек
    работа вопрос сторона страна история машина дорога окно комната письмо утро вечер""".split()
GREEK = """γάτα σκύλος δέντρο γάλα σχολείο δάσκαλος βιβλίο πόλη δρόμος ήλιος καιρός άνθρωπος
    δουλειά ερώτηση πλευρά χώρα ιστορία αυτοκίνητο παράθυρο δωμάτιο γράμμα πρωί βράδυ""".split()

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs pipes with names")


def words_of(content, language=None):
    return list(read_bytes(content, "list.txt", language).vocabulary.words)


def saved(words, encoding):
    return "\r\n".join(words).encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("words", [["café", "œuf"], RUSSIAN[:2], GREEK])
def test_unicode_needs_no_language(words, encoding):
    assert words_of(saved(words, encoding)) == words


@pytest.mark.parametrize(
    ("words", "encoding", "language"),
    [
        (["à", "été", "œuf", "l'été"], "cp1252", "fr"),
        (["Größe", "süß"], "cp1252", "de"),
        (["þú", "það"], "cp1252", None),
        (["żółw", "łąka", "książka", "miś"], "cp1250", "pl"),
        (["ışık", "ağaç"], "cp1254", "tr"),
        (RUSSIAN[:1], "cp1251", "ru"),
        (GREEK[:1], "cp1253", "el"),
    ],
)
def test_a_code_page_is_the_languages_own(words, encoding, language):
    assert words_of(saved(words, encoding), language) == words


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        (RUSSIAN, "cp1251"),
        (RUSSIAN, "koi8-r"),
        (GREEK, "cp1253"),
        ("alma erdő szőlő tűz könyv fürdő kesztyű idő cipő körte".split(), "cp1250"),
        ("kalem kapı öğrenci çiçek anahtarlık bilgisayar arkadaşlık öğretmen".split(), "cp1254"),
        ("chat élève fenêtre garçon hôpital forêt château crème".split(), "cp1252"),
    ],
)
@pytest.mark.parametrize("language", [None, "en"])
def test_a_code_page_is_found_and_said_with_a_word_that_shows_it(words, encoding, language):
    loaded = read_bytes(saved(words, encoding), "list.txt", language)
    assert list(loaded.vocabulary.words) == words
    (line,) = loaded.warnings
    assert "code page" in line
    assert repr(next(word for word in words if not word.isascii())) in line


def test_a_gradebook_is_decoded_like_a_list(tmp_path):
    names = ["Erdős Pál", "Szőllősi Győző", "Fűzfa Ödön", "Kőműves Enikő"]
    (tmp_path / "class.csv").write_bytes(saved(["Student", *names], "cp1250"))
    assert read_export(tmp_path / "class.csv").rows == [[name] for name in names]


def test_words_curly_apostrophe_is_no_letter():
    assert words_of(saved(["it’s", "cat"], "cp1252")) == ["it's", "cat"]


def test_a_named_encoding_skips_only_the_damaged_line():
    content = "café\nnaïve\n".encode() + b"ni\xf1o"
    loaded = read_bytes(content, "list.txt", overrides=Overrides(encoding="utf-8"))
    assert (loaded.vocabulary.words, loaded.warnings) == (("café", "naïve"), ())
    assert [skipped.line for skipped in loaded.skipped] == [3]


def test_files_joined_together_keep_no_marks():
    assert words_of(codecs.BOM_UTF8 + b"cat\n" + codecs.BOM_UTF8 + b"dog\n\x1a") == ["cat", "dog"]


def archive(*names):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as zipped:
        for name in names:
            zipped.writestr(name, "otter")
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"%PDF-1.7\notter", "a PDF"),
        (rb"{\rtf1\ansi otter\par}", "RTF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"\.xls"),
        (b"<!DOCTYPE html>\n<p>otter", "a web page"),
        (gzip.compress(b"otter"), "compressed"),
        (bytes(range(256)), "not text"),
        (archive("[Content_Types].xml", "ppt/slides.xml"), "PowerPoint"),
        (archive("mimetype", "content.xml"), "XML is broken"),
        (archive("words.txt"), "a zip archive"),
        (archive("[Content_Types].xml", "xl/workbook.xml"), "damaged"),
        (archive("words.txt")[:20], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_kinds_of_file_are_named(content, kind):
    with pytest.raises(WordListError, match=f"Cannot read list.txt: .*{kind}"):
        words_of(content)


def workbook(hidden=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def test_a_workbook_with_a_title_and_odd_cells():
    rows = [["Week 3"], [], [None, "Weight", "Term", "Hint"], [None, 1.234, "otter", 1984]]
    rows += [[None, 2, True], [None, 1, 12], [None, 1, date(2024, 3, 1)], [None, 1, "#REF!"]]
    rows += [[None, 1, "newt"]]
    loaded = read_bytes(workbook(Sheet1=rows, Sheet2=[]), "any name")
    assert loaded.vocabulary.weights == {"otter": 1.234, "true": 2, "newt": 1}
    assert loaded.vocabulary.clues == {"otter": "1984"}
    assert [skipped.line for skipped in loaded.skipped] == [6, 7, 8]
    assert not loaded.vocabulary.categories


def test_several_sheets_are_categories():
    content = workbook(Pets=[["cat"], ["dog"]], Food=[["jam"]], Old=[["yak"]], hidden=["Old"])
    loaded = read_bytes(content, "list.xlsx")
    assert loaded.vocabulary.categories == {"cat": "Pets", "dog": "Pets", "jam": "Food"}
    assert [(s.text, s.reason) for s in loaded.skipped] == [
        ("yak", "its sheet is hidden (sheet 'Old')")
    ]


def test_a_cover_sheet_is_skipped():
    content = workbook(Cover=[["Fill in the next sheet"]], List=[["Word"], ["cat"]])
    loaded = read_bytes(content, "list.xlsx")
    assert loaded.vocabulary.words == ("cat",)
    assert "no header" in loaded.skipped[0].reason


@pytest.mark.parametrize(
    "content",
    [
        b"at\nbe\ndo\ngo",
        b"at,be,do,go",
        b"at,be\ndo,go\nhe,if\nme,no",
        b'["at","be","do","go"]',
        b"word " * 20,
        workbook(List=[["at"]] * 4),
    ],
    ids=range(6),
)
def test_too_many_entries_are_refused(content):
    assert read_bytes(content, "list", limits=ListLimits(entries=20)).vocabulary.words
    with pytest.raises(WordListError, match="more than 3 entries"):
        read_bytes(content, "list", limits=ListLimits(entries=3))


def test_too_many_bytes_are_refused():
    assert read_bytes(b"otter", "list", limits=ListLimits(size=5)).vocabulary.words
    with pytest.raises(WordListError, match="larger than 4 bytes"):
        read_bytes(b"otter", "list", limits=ListLimits(size=4))
    with pytest.raises(WordListError, match="unpacks to more than 1,000 bytes"):
        read_bytes(workbook(List=[["otter"]]), "list", limits=ListLimits(unpacked=1000))


@posix_only
@pytest.mark.parametrize("endless", [False, True])
def test_a_pipe_is_read_up_to_the_limit(tmp_path, monkeypatch, endless):
    monkeypatch.setattr(load, "DEFAULT_LIMITS", ListLimits(size=10_000))
    os.mkfifo(pipe := tmp_path / "pipe")

    def write():
        with suppress(BrokenPipeError), pipe.open("wb", buffering=0) as file:
            file.writelines(itertools.repeat(b"otter\n") if endless else [b"otter\n"])

    threading.Thread(target=write, daemon=True).start()
    if endless:
        with pytest.raises(WordListError, match="larger than 10,000 bytes"):
            read_list(pipe)
    else:
        assert read_list(pipe).vocabulary.words == ("otter",)


def test_entries_are_tidied_like_lines_but_never_split():
    loaded = read_entries(iter([" Otter\n", "otter", "", "cafe\u0301", "don’t", "a, b", "12"]))
    assert loaded.vocabulary.words == ("otter", "café", "don't", "a, b")
    assert ([skipped.line for skipped in loaded.skipped], loaded.repeats) == ([7], 1)


@pytest.mark.parametrize(("entries", "cause"), [("otter", "one string"), (["a", 3], "entry 2")])
def test_entries_are_strings(entries, cause):
    with pytest.raises(WordListError, match=cause):
        read_entries(entries)


def test_capitals_are_lowered_by_the_languages_rules():
    assert read_entries(["IŞIK", "İZ"], "tr").vocabulary.words == ("ışık", "iz")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pond.txt").write_text("otter")
    Path("en").write_text("heron")


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("en-lrage", "Did you mean 'en-large'"),
        ("pond", "Did you mean pond.txt"),
        ("lake.txt", "no such file"),
        (".", "a folder"),
        ("a\0b", "no file can have that name"),
    ],
)
def test_a_source_that_is_not_there(source, cause):
    with pytest.raises(WordListError, match=cause):
        read_list(source)


@pytest.mark.usefixtures("folder")
def test_a_bundled_name_wins_over_a_file():
    assert len(read_list("en").vocabulary) > 1000
    assert "./en" in read_list("en").notes[0]
    assert read_list("./en").vocabulary.words == read_list(Path("en")).vocabulary.words
    assert read_list("./en").vocabulary.words == ("heron",)


def test_a_language_lends_its_rules_to_a_bundled_list():
    own, spanish = read_list("en", "en-GB").vocabulary, read_list("en", "es").vocabulary
    assert own is read_list("en").vocabulary
    assert spanish.words == own.words
    assert "ñ" in spanish.alphabet.letters


def test_the_default_list_follows_the_language():
    assert default_list(None) == "en"
    assert default_list("en", english="en-large") == "en-large"
    with pytest.raises(WordListError, match="No list is bundled for 'tr'"):
        default_list("tr")


def test_plain_text_loads_no_heavy_library():
    program = (
        "import sys; from hangmind.words.load import read_bytes;"
        r"read_bytes(b'cafe,coffee\notter,swims', 'list.csv');"
        "print({'openpyxl', 'chardet'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_notes_reasons_and_errors_are_in_the_persons_language():
    with translating(locales.load("de")):
        loaded = read_bytes(b"Week 3\nWord,Clue\notter,swims\n1984,a year", "week.csv")
        with pytest.raises(WordListError, match="das ist ein PDF"):
            read_bytes(b"%PDF-1.7", "week.pdf")
    assert loaded.notes[0] == "Zeile 1 ist ein Titel: 'Week 3'."
    assert [each.reason for each in loaded.skipped] == ["sie hat keinen Buchstaben zum Raten"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", b"<kvtml>\n<entries>", "das XML ist in Zeile 2 fehlerhaft."),
        ("a.py", b"print(1)", "es ist Programmcode ohne eine Wortliste."),
        ("a.txt", b"otter\n" * 20, "die Datei ist größer als 100 bytes"),
    ],
)
def test_the_cause_of_a_refusal_is_in_the_persons_language(name, content, cause):
    with translating(locales.load("de")), pytest.raises(WordListError, match=cause):
        read_bytes(content, name, limits=ListLimits(size=100))


def test_the_notice_of_skipped_lines_is_in_the_persons_language():
    loaded = read_bytes(b"otter\n1984\nheron\n", "a.txt")
    with translating(locales.load("de")):
        [notice] = loaded.notices("a.txt")
    assert notice == "a.txt: 1 Zeile übersprungen; `hangmind words a.txt` sagt, warum."
