"""From bytes to text, for word lists, students' files and gradebooks alike."""

import re

from hangmind.game.errors import WordListError
from hangmind.game.languages import UNSPECIFIED, Language
from hangmind.game.text import tr

_UNICODE = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32".split()
_WINDOWS = [*(f"cp{page}" for page in (874, 932, 949, *range(1250, 1259))), "gb18030", "big5hkscs"]
# What Unix and DOS use for the same languages. Mac Roman is left out: it takes Word's ’ for í.
_RIVALS = {
    "cp1250": ("iso8859-2", "cp852"),
    "cp1251": ("koi8-r", "koi8-u", "cp866", "iso8859-5"),
    "cp1253": ("iso8859-7",),
    "cp932": ("euc_jis_2004",),
}
_SIGN_OF_UTF_16 = re.compile(rb"[\0-\6]")


def find_encoding(content: bytes, language: Language = UNSPECIFIED) -> str:
    """The name of the encoding, or an empty string if `content` is not text."""
    # A student's Python need not have chardet, and the static site has to download it.
    if _is_utf_8(content):
        return "utf-8-sig"
    from chardet import detect

    # English needs no code page, so that of an English list is its clues' language's.
    pages = _WINDOWS if language.code in ("", "en") else [language.code_page]
    known = [*_UNICODE, *pages, *(rival for page in pages for rival in _RIVALS.get(page, ()))]
    found = detect(content, max_bytes=len(content), include_encodings=known, no_match_encoding=None)
    return found["encoding"] or ""


def _is_utf_8(content: bytes) -> bool:
    content = content.rstrip(b"\0")
    try:
        content.decode()
    except UnicodeDecodeError:
        return False
    return not _SIGN_OF_UTF_16.search(content)


def decode(content: bytes, encoding: str = "") -> str:
    """The text. Its encoding is found out unless it is given."""
    if not (encoding := encoding or find_encoding(content)):
        raise not_a_list(tr("not text"))
    try:
        # DOS ends a file with Ctrl-Z, and some exports pad it.
        return content.decode(encoding, errors="replace").rstrip("\0\x1a")
    except (LookupError, ValueError):
        raise WordListError(
            tr(
                "there is no encoding called {name}. Try utf-8, cp1252, iso-8859-2 or koi8-r.",
                name=repr(encoding),
            )
        ) from None


def not_a_list(kind: str) -> WordListError:
    return WordListError(
        tr("it is {kind}. Save the words as plain text, CSV, xlsx or docx.", kind=kind)
    )
