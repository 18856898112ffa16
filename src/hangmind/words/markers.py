"""What stands around a word: a number or a bullet before it, and remarks after it."""

import re

from hangmind.words.spelling import EMOJI_RANGES

_BULLETS = "•·▪■□◦○●‣⁃☐✓✔➢►→\uf0a7\uf0b7"
EMOJI = f"[{EMOJI_RANGES}\u200d\ufe0f]"
_MARKER = re.compile(
    rf"""(?: \(?\d{{1,7}} (?: \.?[)）] | [.．](?!\d) | :\s | \s[-–—.]\s | -\s | 、)
           | \(?[a-zA-Z]\)\s
           | [-*+>–—]\s (?:\[[ xX]\])?
           | [{_BULLETS}]\ufe0f?+ | {EMOJI}+\s
           | [o§]\t  # Word's bullets of the second and third level
         ) \s* (?=\S)""",
    re.X,
)
# "E. coli", "-ing" and "4chan" are entries, unless every line starts so.
_DOUBTFUL = re.compile(
    r"(?:(?:[a-zA-Z]|[ivxIVX]+)\.\s|o\s|[-+–]|\*(?!.*\*$)|\d+(?!(?:st|nd|rd|th|e|er)\b)(?=[a-z]))\s*(?=\S)"
)
_NEXT_NUMBER = re.compile(r"\s(?=\d{1,3}[.)]\s)")
_FOOTNOTE = re.compile(rf"(?<=\w\w)(?: ?\*{{1,3}}| {EMOJI}+)$")

PART_OF_SPEECH = "(?:n|v[bit]?|adj|adv|prep|pron|conj|phr|noun|verb|adjective|adverb|preposition)"
GRAMMAR = rf"(?:{PART_OF_SPEECH}|n?[mf]|pl)"
PHONETIC_LETTER = "[\u0250-\u02d0]"
PRONUNCIATION = rf"(?:/(?=[^/]*{PHONETIC_LETTER})[^/]*/|\[(?=[^][]*{PHONETIC_LETTER})[^][]*\])"
_REMARKS = re.compile(
    rf"""(?<=\w) (?: \ ?[(（][^()（）]*[)）] | \ ?\[[^][]*\] | \ /[^/]+/ | ,?\ {GRAMMAR}\.
                   | ,\ [¨"]?[-–][¨"]?\w{{0,3}}  # a German plural
                 )+$""",
    re.X,
)


def unmarked(entry: str, *, doubtful: bool = False) -> str:
    if entry.isalpha():
        return entry
    marker = _MARKER.match(entry) or (_DOUBTFUL.match(entry) if doubtful else None)
    return entry[marker.end() :] if marker else entry


def without_footnote(entry: str) -> str:
    """`because*` and `cat 🐱`, without what only draws the eye."""
    return entry if entry.isalpha() or entry.startswith("*") else _FOOTNOTE.sub("", entry)


def without_remarks(word: str) -> str:
    """`child (pl. children)`, `run v.` and `der Hund, -e`, without their grammar."""
    return word if word.isalpha() or len(word) > 200 else _REMARKS.sub("", word)


def is_marked(entry: str, *, doubtful: bool = False) -> bool:
    return unmarked(entry, doubtful=doubtful) != entry


def numbered_parts(line: str) -> list[str]:
    """The entries of `1. cat  2. dog`, but not the senses of `1. bat: 1. an animal 2. a club`."""
    parts = _NEXT_NUMBER.split(line) if line[:1].isdecimal() else [line]
    numbers = [int(found[0]) for part in parts if (found := re.match(r"\d{1,7}", part))]
    return parts if numbers == sorted(set(numbers)) else [line]
