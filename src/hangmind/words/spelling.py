"""One entry's text: how it is tidied, and why it may not be playable."""

import re
from html import unescape
from unicodedata import category, normalize

from hangmind.game.alphabet import BLANK, is_letter
from hangmind.game.text import tr
from hangmind.words.limits import LONGEST_ENTRY, LONGEST_LABEL

BLANK_IN_CLUE = "____"
EMOJI_RANGES = "\u2600-\u27bf\U0001f1e6-\U0001faff"
_JOINERS = "\u200c\u200d"
# After an emoji, U+FE0F asks for the coloured picture.
_UNSEEN = re.compile(
    rf"[\0\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff](?<![{EMOJI_RANGES}]\ufe0f)"
)
# A joiner makes one picture of two emoji, and is part of Arabic and Indic spellings.
_STRAY_JOINER = re.compile(
    rf"[{_JOINERS}](?<![{EMOJI_RANGES}\ufe0f]\u200d)(?:(?<![\u0600-\u0dff].)|(?![\u0600-\u0dff]))"
)
_ODD_SPACE = re.compile(r"[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
# Wide punctuation stays: in a Chinese cell, it is how a comma is kept from being a separator.
_LIGATURE_OR_WIDE = re.compile(
    r"[\ufb00-\ufb06０-９Ａ-Ｚａ-ｚ\uff66-\uff9f]+|(?<=[０-９])[．，](?=[０-９])"
)
_UNDERSCORE_FOR_SPACE = re.compile(r"(?<=[^\s_])_(?=[^\s_])")
# Composing takes time that grows with the square of a run of accents.
_PILE = re.compile(rf"([^\0-\x7f\w]{{{LONGEST_ENTRY}}})[^\0-\x7f\w]+")
_STRAIGHT = str.maketrans("’‘´`“”„‐‑–—", "''''\"\"\"----")
_NARROW = str.maketrans("！＂＃％＆＇（）＋，－．／：；？［］", "!\"#%&'()+,-./:;?[]")
_WRAPPED = re.compile(r"""(\*\*?|__|["'`])(.+)\1|[“„«‘‚](.+)[”“»’‘]""")
_ORDINARY = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*")
_PUNCTUATION = " -'.,:;!?¡¿&/+#%()\"·…«»،؟׳״־।、。・〜「」" + _JOINERS
_TWICE_ENCODED = re.compile(r"[ÃÂ][\x80-\xbfŸœ„–‰]|â€|(?:[ÐÑÎÏ][^\0-\x7f\xc0-\xff]){2}")
_NOT_TEXT = re.compile(r"<(style|script)\b[^<]*</\1>|\[sound:[^][]*\]", re.I)
_BREAK = re.compile(r"</?(?:br|p|div|li|hr|tr|td|h\d)\b[^<>]*>", re.I)
_TAG = re.compile(r"</?[a-zA-Z!][^<>]*>")


def without_html(text: str) -> str:
    text = _TAG.sub("", _BREAK.sub(" ", _NOT_TEXT.sub("", text)))
    return " ".join(unescape(text).split())


def clean(text: str) -> str:
    """`text` with composed accents, ordinary spaces and nothing invisible."""
    if text.isascii():
        return text.replace("\0", "")
    text = _ODD_SPACE.sub(" ", _UNSEEN.sub("", text))
    if any(joiner in text for joiner in _JOINERS):
        text = _STRAY_JOINER.sub("", text)
    text = _LIGATURE_OR_WIDE.sub(lambda found: normalize("NFKC", found[0]), text)
    text = _PILE.sub(r"\1", text.replace("\N{MODIFIER LETTER APOSTROPHE}", "’"))
    return normalize("NFC", text)


def tidy(entry: str) -> str:
    """`entry` without the spaces, quotes and commas around it."""
    entry = " ".join(clean(entry).split())
    if entry.isalpha():
        return entry
    entry = entry.translate(_NARROW).strip(",; ")
    if wrapped := _WRAPPED.fullmatch(entry):
        entry = (wrapped[2] or wrapped[3]).strip(",; ")
    return _UNDERSCORE_FOR_SPACE.sub(" ", entry.translate(_STRAIGHT))


def tidy_label(text: str) -> str:
    """A clue or a category on one line, with nothing that could steer a terminal."""
    if len(text) > LONGEST_LABEL:
        text = text[: LONGEST_LABEL - 1] + "…"
    text = " ".join(clean(text).split())
    if text.isprintable():
        return text
    return "".join(
        c for c in re.sub(r"\x1b\[[\d;]*m", "", text) if c.isprintable() or c in _JOINERS
    )


def fault(entry: str) -> str | None:
    """Why a tidy entry cannot be played; None if it can."""
    if len(entry) > LONGEST_ENTRY:
        return tr("it is longer than {most} characters", most=LONGEST_ENTRY)
    if entry.replace("\u200c", "").isalpha() or (entry.isascii() and _ORDINARY.fullmatch(entry)):
        return None
    if "\ufffd" in entry or _TWICE_ENCODED.search(entry):
        return tr("its letters were garbled by a wrong encoding")
    if not any(map(is_letter, entry)):
        return tr("it has no letter to guess")
    if BLANK in entry:
        return tr("it holds {sign}, which stands for a blank", sign=repr(BLANK))
    if "://" in entry:
        return tr("it is a web address")
    odd = next((c for c in entry if not _is_playable(c)), None)
    return odd and tr("it holds {sign}, which is no part of a word", sign=repr(odd))


def _is_playable(character: str) -> bool:
    return (
        character.isalpha()
        or character.isdecimal()
        or character in _PUNCTUATION
        or category(character).startswith("M")
    )


def quoted(text: str) -> str:
    return repr(excerpt(text))


def excerpt(text: str) -> str:
    """Enough of `text` to find it by, in characters that UTF-8 can carry."""
    text = text.strip()
    short = text if len(text) <= LONGEST_ENTRY else text[: LONGEST_ENTRY - 1] + "…"
    return short.encode(errors="replace").decode()
