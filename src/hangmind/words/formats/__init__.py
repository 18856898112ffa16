"""Files whose format declares itself, and so is read by its own rules.

Each reader imports its library when it is needed, so that no list waits for another's.
"""

import re
from pathlib import PurePath

from hangmind.game.text import tr
from hangmind.words.builder import WordListBuilder, clean
from hangmind.words.decoding import decode
from hangmind.words.formats.code import read_code
from hangmind.words.formats.exports import read_anki, read_declared_separator, read_labelled
from hangmind.words.formats.hunspell import Affixes, read_hunspell
from hangmind.words.formats.markdown import MARKDOWN_SUFFIXES, read_markdown, without_front_matter
from hangmind.words.formats.nested import read_json, read_yaml
from hangmind.words.weighing import read_lines

_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_TEXT_FORMATS = (read_anki, read_json, read_yaml, read_code)
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029")
_MARKUP = re.compile(
    r"\s*<(?:\?xml|!doctype|html|head|body|meta|table|[uo]l|div|kvtml|glossary)\b", re.I
)


def read_file(content: bytes, name: str, into: WordListBuilder, aff: bytes = b"") -> None:
    """Read a file of any kind. `aff` is the affix file beside a Hunspell dictionary."""
    if content.startswith((b"PK\3\4", b"PK\5\6")):
        from hangmind.words.formats.office import read_archive

        read_archive(content, into)
        return
    suffix, affixes = PurePath(name).suffix.lower(), Affixes.parse(aff)
    text = _text(content, into, affixes.encoding)
    if _MARKUP.match(text):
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
    given = into.overrides.encoding or declared
    text, code_page = decode(content, into.alphabet.language, given)
    if code_page:
        into.note(
            tr("The file is not Unicode, and is read in the code page {name}.", name=code_page)
        )
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    return clean(text).rstrip()
