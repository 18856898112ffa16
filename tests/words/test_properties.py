import csv
import io
import json
from contextlib import suppress
from unicodedata import normalize

from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from hangmind.game.alphabet import Alphabet
from hangmind.game.errors import WordListError
from hangmind.game.languages import LANGUAGES
from hangmind.words.load import read_bytes, read_entries
from hangmind.words.names import role_of
from hangmind.words.result import Overrides


@st.composite
def lists(draw):
    language = draw(st.sampled_from(list(LANGUAGES.values())))
    word = st.text(language.letters.replace("σ", "") + language.accented, min_size=2, max_size=8)
    phrase = st.builds(str.join, st.sampled_from(" -'"), st.tuples(word, word))
    entry = (word | phrase).filter(lambda entry: not role_of(entry))
    return language, draw(st.lists(entry, min_size=3, max_size=8, unique=True))


def table(words, separator):
    rows = [["Week 3"], [], ["Hint", "WORD", "Frequency"], *(['a "b", c;', w, 2] for w in words)]
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


LAYOUTS = [
    "\n".join,
    ", ".join,
    repr,
    lambda words: json.dumps(words, ensure_ascii=False, indent=2),
    lambda words: "# a comment\n\n" + "\n\n".join(f" {word}\xa0" for word in words * 2),
    lambda words: "\n".join(f"{n}. {word}" for n, word in enumerate(words, 1)),
    lambda words: "\n".join(f"• {word}".replace("'", "’") for word in words),
    lambda words: "\n".join(f"{word} {len(word)}" for word in words),
    lambda words: "\n".join(f"{word} - what it means" for word in words),
    *(lambda words, separator=separator: table(words, separator) for separator in ",;\t|"),
]


@settings(max_examples=200)
@given(
    lists(),
    st.sampled_from(LAYOUTS),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "decomposed", "code page"]),
    st.booleans(),
)
def test_a_list_survives_every_way_of_saving_it(listed, layout, line_end, encoding, capitals):
    language, words = listed
    written = map(Alphabet.of(language.code).upper, words) if capitals else words
    text = layout(list(written)).replace("\n", line_end)
    if encoding == "decomposed":
        content = normalize("NFD", text).encode()
    else:
        content = text.encode(language.code_page if encoding == "code page" else encoding)
    # Random letters cannot show which of a language's code pages they are in.
    overrides = Overrides(encoding=language.code_page * (encoding == "code page"))
    loaded = read_bytes(content, "list", language.code, overrides=overrides)
    assert list(map(loaded.vocabulary.alphabet.lower, loaded.vocabulary.words)) == words
    assert not loaded.skipped


@settings(max_examples=15)
@given(lists())
def test_a_list_survives_a_workbook(listed):
    language, words = listed
    book = Workbook()
    for word in ["Word", *words]:
        book.active.append([word])
    book.save(content := io.BytesIO())
    assert list(read_bytes(content.getvalue(), "list", language.code).vocabulary.words) == words


@given(st.lists(st.text("aAbBIıİißéÉΣσ", min_size=1, max_size=3), min_size=1), st.booleans())
def test_plain_lines_read_in_bulk_as_they_do_singly(words, turkish):
    language = "tr" if turkish else None
    bulk = read_bytes("\n".join(words).encode(), "list", language, overrides=Overrides("lines"))
    singly = read_entries(words, language)
    assert (bulk.vocabulary.words, bulk.repeats) == (singly.vocabulary.words, singly.repeats)


PIECES = [
    *'\n\n\n\t ,,;|""\'[]{}()#:=-_.\\1²é\u0301\0',
    *["word", "clue", "weight", "cat", "a b", " - ", "1,5", "1. ", "sep=", "\\ud800", '"cat"'],
    *["**", "** **", "\n\n", "Q: ", "A: ", "<br>"],
]
JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.sampled_from(PIECES),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["word", "words", "clue", "weight", "topic", "x"]), inner)
    ),
    max_leaves=8,
)


@settings(max_examples=400)
@given(
    st.binary()
    | st.lists(st.sampled_from(PIECES), max_size=30).map("".join).map(str.encode)
    | JSON.map(json.dumps).map(str.encode),
    st.sampled_from(["list.txt", "list.csv"]),
)
def test_any_bytes_give_words_or_our_own_error(content, name):
    with suppress(WordListError):
        loaded = read_bytes(content, name)
        assert loaded.vocabulary.lengths
        assert all(word.isprintable() for word in loaded.vocabulary.words)
        "".join([*loaded.notes, *(s.text + s.reason for s in loaded.skipped)]).encode()
