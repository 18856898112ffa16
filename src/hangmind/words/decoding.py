"""From bytes to text, or to the reason why they are not text."""

import codecs
import re

from hangmind.game.errors import WordListError
from hangmind.game.languages import LANGUAGES, Language

_SAMPLE = 1 << 16
_ENOUGH_TO_DETECT = 400  # letters; the detector misjudges less
_SAVE_AS_TEXT = "Save the words as plain text, CSV or xlsx."

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_SIGNATURES = {
    rb"%PDF-": "a PDF",
    rb"\{\\rtf": "rich text (RTF)",
    rb"\xd0\xcf\x11\xe0": "an old Office file (.xls or .doc), or a workbook with a password",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": "a compressed archive",
    rb"SQLite format 3\0": "a database",
}
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|head|body|meta|table|[uo]l|div)\b", re.I)
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1a\x1c-\x1f]")
_ASCII = bytes(range(128))
# What the letters of Polish, Mac and DOS code pages turn into when read as Windows-1252.
_MISPLACED = re.compile(r"[a-zß-ÿ][ŽŠŒŸ‚ƒ„†‡ˆ‰‹˜›³¹¿£¥¯¼¾±¶§¤\ufffd]|[³¿£¯][ó³êæ]|[³£][a-z]")


def decode(content: bytes, language: Language) -> tuple[str, str]:
    """The text, and the name of its code page if it was not Unicode."""
    for signature, kind in _SIGNATURES.items():
        if re.match(signature, content):
            raise not_a_list(kind)
    unicode = _unicode_form(content)
    # DOS ends a file with Ctrl-Z, and some exports pad it.
    text = content.decode(unicode or "utf-8", errors="replace").rstrip("\0\x1a")
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > max(1, len(sample) // 50):
        raise WordListError(f"it is not text. {_SAVE_AS_TEXT}")
    if _MARKUP.match(sample):
        raise not_a_list("a web page or XML")
    if unicode or _is_mostly_utf8(text):
        return text, ""
    code_page = _code_page(content, language)
    return content.decode(code_page, errors="replace").rstrip("\0\x1a"), code_page


def not_a_list(kind: str) -> WordListError:
    return WordListError(f"it is {kind}. {_SAVE_AS_TEXT}")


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


def _is_mostly_utf8(text: str) -> bool:
    """One damaged line must not garble the accents of all the others."""
    damaged = text.count("\ufffd")
    return not damaged or len(text) - len(text.encode("ascii", "ignore")) >= 2 * damaged


def _code_page(content: bytes, language: Language) -> str:
    if language.code_page != "cp1252":
        return language.code_page
    # Accents may be rare, so the sample starts near the first one.
    start = len(content) - len(content.lstrip(_ASCII))
    sample = content[max(0, start - 100) : start + _SAMPLE]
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
    return WordListError(
        f"its encoding is neither Unicode nor Western European. Give {readings}; "
        "otherwise save it as UTF-8."
    )
