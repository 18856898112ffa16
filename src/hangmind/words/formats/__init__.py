"""Files whose format declares itself, and so is read by its own rules.

Each reader imports its library when it is needed, so that no list waits for another's.
"""

import re
from pathlib import PurePath

from hangmind.game.text import tr, translatable
from hangmind.words.builder import WordListBuilder
from hangmind.words.decoding import decode, find_encoding, not_a_list
from hangmind.words.formats.anki import read_anki
from hangmind.words.formats.code import read_code
from hangmind.words.formats.exports import read_declared_separator, read_gift, read_labelled
from hangmind.words.formats.hunspell import Affixes, read_hunspell
from hangmind.words.formats.markdown import MARKDOWN_SUFFIXES, read_markdown, without_front_matter
from hangmind.words.formats.nested import read_json, read_yaml
from hangmind.words.reader import read_lines
from hangmind.words.spelling import clean

_REFUSED_SIGNATURES = {
    rb"%PDF-": translatable("a PDF"),
    rb"\{\\rtf": translatable("rich text (RTF)"),
    rb"\xd0\xcf\x11\xe0": translatable(
        "an old Office file (.xls or .doc), or a workbook with a password"
    ),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": translatable("a picture"),
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": translatable("a compressed archive"),
    rb"SQLite format 3\0": translatable("a database"),
}
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_TEXT_FORMATS = (read_anki, read_json, read_yaml, read_gift, read_code)
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029")
_MARKUP = re.compile(
    r"\s*<(?:\?xml|!doctype|html|head|body|meta|table|[uo]l|div|kvtml|glossary|resources|\w*words?\w*)\b",
    re.I,
)


def read_file(content: bytes, name: str, into: WordListBuilder, aff: bytes = b"") -> None:
    """Read a file of any kind. `aff` is the affix file beside a Hunspell dictionary."""
    if content.startswith((b"PK\3\4", b"PK\5\6")):
        from hangmind.words.formats.office import read_archive

        read_archive(content, into)
        return
    for signature, kind in _REFUSED_SIGNATURES.items():
        if re.match(signature, content):
            raise not_a_list(tr(kind))
    suffix, affixes = PurePath(name).suffix.lower(), Affixes.parse(aff)
    text = _text(content, into, affixes.encoding)
    if suffix == ".xml" or _MARKUP.match(text):
        from hangmind.words.formats.markup import read_xml

        read_xml(text, into)
        return
    # Whoever gives a separator, or says that a line is an entry, means plain text.
    is_plain = into.overrides.separator or into.overrides.layout == "lines"
    text = without_front_matter(text) if suffix in MARKDOWN_SUFFIXES else text
    if not is_plain and any(read(text, suffix, into) for read in _TEXT_FORMATS):
        return
    into.limits.check_lines(1 + text.count("\n") - text.count("\n\n"))
    lines = text.split("\n")
    del text
    if is_plain or not (
        read_declared_separator(lines, into)
        or read_labelled(lines, into)
        or read_markdown(lines, suffix, into)
        or read_hunspell(lines, suffix, affixes, into)
    ):
        read_lines(lines, into, tabular=suffix in _TABLE_SUFFIXES)


def _text(content: bytes, into: WordListBuilder, declared: str) -> str:
    if not (encoding := into.overrides.encoding or declared):
        encoding = find_encoding(content, into.alphabet.language)
        if encoding and not encoding.lower().startswith("utf"):
            into.code_page = encoding
            into.choice(
                tr("The file is not Unicode, and is read in the code page {name}.", name=encoding)
            )
    text = decode(content, encoding)
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    return clean(text).rstrip()
