"""From bytes to text, or to the reason why they are not text."""

import codecs
import re
from collections import Counter
from itertools import pairwise

from hangmind.game.errors import WordListError
from hangmind.game.languages import LANGUAGES, Language
from hangmind.game.text import tr, translatable

_SAMPLE = 1 << 16
_ENOUGH_TO_DETECT = 400  # letters; the detector misjudges less

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_SIGNATURES = {
    rb"%PDF-": translatable("a PDF"),
    rb"\{\\rtf": translatable("rich text (RTF)"),
    rb"\xd0\xcf\x11\xe0": translatable(
        "an old Office file (.xls or .doc), or a workbook with a password"
    ),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": translatable("a picture"),
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": translatable("a compressed archive"),
    rb"SQLite format 3\0": translatable("a database"),
}
# The code pages that Unix, DOS and others use where Windows uses each of these.
_RIVALS = {
    "cp1250": ("iso8859_2", "cp852"),
    "cp1251": ("koi8_u", "cp866", "iso8859_5"),
    "cp1253": ("iso8859_7",),
    "cp1257": ("iso8859_13",),
    "cp932": ("euc_jp",),
}
_COMMON_CYRILLIC = "оеаиінтсрвлк"
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1a\x1c-\x1f]")
_ASCII = bytes(range(128))
# What the letters of Polish, Mac and DOS code pages turn into when read as Windows-1252.
_MISPLACED = re.compile(r"[a-zß-ÿ][ŽŠŒŸ‚ƒ„†‡ˆ‰‹˜›³¹¿£¥¯¼¾±¶§¤\ufffd]|[³¿£¯][ó³êæ]|[³£][a-z]")


class UnknownEncoding(WordListError):
    """The text cannot be read until its language or its encoding is given."""


def decode(content: bytes, language: Language, encoding: str = "") -> tuple[str, str]:
    """The text, and the name of its code page if that had to be worked out."""
    for signature, kind in _SIGNATURES.items():
        if re.match(signature, content):
            raise not_a_list(tr(kind))
    encoding = encoding or _unicode_form(content) or ""
    text = _decoded(content, encoding or "utf-8")
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > max(1, len(sample) // 50):
        raise not_a_list(tr("not text"))
    if encoding or _is_mostly_utf8(text, content):
        return text, ""
    code_page = _code_page(content, language)
    return _decoded(content, code_page), code_page


def _decoded(content: bytes, encoding: str) -> str:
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


def _unicode_form(content: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    # In UTF-16, every other byte of Latin, Greek or Cyrillic text is under 5.
    even, odd = content[:_SAMPLE:2], content[1:_SAMPLE:2]
    for encoding, high, low in (("utf-16-le", odd, even), ("utf-16-be", even, odd)):
        if sum(map(high.count, range(5))) > 0.7 * len(low) > 7 * low.count(0):
            return encoding
    return None


def _is_mostly_utf8(text: str, content: bytes) -> bool:
    """One damaged line must not garble the accents of all the others."""
    damaged = text.count("\ufffd") - content.count("\ufffd".encode())
    return not damaged or len(text) - len(text.encode("ascii", "ignore")) >= 2 * damaged


def _code_page(content: bytes, language: Language) -> str:
    # Accents may be rare, so the sample starts near the first one.
    start = len(content) - len(content.lstrip(_ASCII))
    sample = content[max(0, start - 100) : start + _SAMPLE]
    if (own := language.code_page) != "cp1252":
        pages = (own, *_RIVALS.get(own, ()))
        return min(pages, key=lambda page: _strangeness(sample.decode(page, "replace"), language))
    high = len(sample.translate(None, _ASCII))
    in_other_script = sum(map(len, re.findall(rb"[\x80-\xff]{3,}", sample)))
    if in_other_script > 0.6 * high:
        return _detected(sample, high)
    text = sample.decode("cp1252", errors="replace")
    # Icelandic has these three letters too, but never without its other accents.
    if re.search("[ýþð]", text, re.I) and not re.search("[áéíóúæø]", text, re.I):
        raise _unknown_code_page(sample, "tr")
    if 4 * len(_MISPLACED.findall(text)) >= high:
        raise _unknown_code_page(sample, "pl")
    return "cp1252"


def _strangeness(text: str, language: Language) -> float:
    """How unlike `language` a decoding is. Cyrillic pages differ only in the order of letters."""
    letters, cost = language.letters + language.accented + "«»„“”–—…№\xa0", 0.0
    for character, count in Counter(text).items():
        if not character.isascii():
            small = character.lower()
            is_rare = language.code_page == "cp1251" and small not in _COMMON_CYRILLIC
            cost += count * (3 * (small not in letters) + is_rare + 0.3 * character.isupper())
    # A capital does not follow a small letter.
    return cost + 3 * sum(one.islower() and two.isupper() for one, two in pairwise(text))


def _detected(sample: bytes, letters: int) -> str:
    if letters >= _ENOUGH_TO_DETECT:
        from charset_normalizer import from_bytes

        best = from_bytes(sample).best()
        for code_page in ("cp1251", "cp1253", "koi8_r"):
            if best and str(best) == sample.decode(code_page, errors="replace"):
                return code_page
    raise _unknown_code_page(sample, "ru", "el")


def _unknown_code_page(sample: bytes, *codes: str) -> WordListError:
    word = next(word for word in re.split(rb"[\s,;]", sample) if not word.isascii())[:30]
    readings = " or ".join(
        f"--language {code} if it holds {word.decode(LANGUAGES[code].code_page, 'replace')!r}"
        for code in codes
    )
    return UnknownEncoding(
        f"its encoding is neither Unicode nor Western European. Give {readings}, or the code of "
        "another language; otherwise name it with --encoding, or save it as UTF-8."
    )
