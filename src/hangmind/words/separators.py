"""Cutting lines into rows of cells, by the one separator that a file uses."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import mode

from hangmind.game.languages import ARTICLES
from hangmind.words.cells import Row, delimited_rows, is_ignored, is_short, most, nearly_all
from hangmind.words.markers import PART_OF_SPEECH, PRONUNCIATION, numbered_parts, unmarked
from hangmind.words.names import is_heading
from hangmind.words.numbers import NUMBER

QUOTED = re.compile(r'"[^"]*(?:""[^"]*)*"[,;]?|“[^”]*”[,;]?')
_SERIES_MARK = re.compile(r"[,;、،，；](?!\d)| / ")
TIGHT = re.compile(r"(?<=[^\W\d])[,;](?=[^\W\d])")
"""A comma or a semicolon between letters, as no phrase has it."""
ANY_SEPARATOR = re.compile(rf"\t|: | [-–—] |{TIGHT.pattern}")
STRAY_CLUE = re.compile(r"(\S+(?: \S+){0,2}?)(?: *\t\s*|(?: ?: | [-–—] )(?![A-Z\d]))(.+)")
"""`star: it shines`, but not `Star Wars: A New Hope`."""
DELIMITER_NAMES = {
    "tab": "\t",
    "comma": ",",
    "semicolon": ";",
    "pipe": "|",
    "colon": ":",
    "space": " ",
}

_LATIN, _NOT_LATIN, _CJK = r"[A-Za-zÀ-ɏ]", r"[\u0370-\u1cff\u2c00-\ud7ff]", r"[\u3040-\u9fff]"
_SCRIPT_CHANGE = (
    rf"(?<={_LATIN}|\]) (?={_NOT_LATIN})|(?<={_NOT_LATIN}) (?={_LATIN})"
    rf"|(?<=[a-z][a-z.])(?={_CJK})|(?<={_CJK})(?=[a-z]{{2}})"
)
_VERSUS = r"v\.(?: [A-Z]\w*)+$"  # Roe v. Wade
_GRAMMAR = (
    rf" (?:(?:(?!{_VERSUS}){PART_OF_SPEECH}\.|{PRONUNCIATION}) )+"
    r"|(?<=\S) ?[(（][^()（）]*[)）] ?(?=\w\w|\w )"
)
_SYMBOLS = re.compile(r"[!#$%&*+/<>@\\^~.•·]{2,}|[#$%*<>@\\^~•·、،؛，；]|(?<= )/(?= )")
_QUOTED_CELL = re.compile(r'(?<!\w)"[^"]*(?:""[^"]*)*(?:"|$)')
_ONE_PIECE = re.compile(rf"{QUOTED.pattern}|\[[^][]*\]")  # a quotation, or a heading
_BOLD = re.compile(r"(?<!\*)\*\*([^*]+)\*\*")
_LONGEST_PHRASE = 50  # characters, for a file of one line


@dataclass(frozen=True)
class Separator:
    name: str
    """As `Overrides.separator` takes it."""
    pattern: str
    delimiter: str = ""
    """Its text, if it stands between cells as in a spreadsheet's export, with quotes and gaps."""
    width: int = 0
    """How many cells nearly every line has, at the least. The last takes any beyond it."""

    def count(self, line: str) -> int:
        return len(re.findall(self.pattern, line))

    def cut(self, entry: str) -> list[str]:
        if not self.pattern or _ONE_PIECE.fullmatch(entry):
            return [entry]
        cells = re.split(self.pattern, entry, maxsplit=max(0, self.width - 1))
        return [cell for cell in cells if cell] or [entry]

    def split(self, lines: list[str]) -> Iterator[Row]:
        if self.delimiter:
            return delimited_rows(lines, self.delimiter)
        return (row for number, line in enumerate(lines, 1) for row in self.rows(number, line))

    def rows(self, number: int, line: str) -> Iterator[Row]:
        """Those of one line. An entry's number or bullet stays in its first cell."""
        if not is_ignored(line := line.strip()):
            text = _BOLD.sub(r"\1", line if self.pattern else line.partition(" # ")[0])
            for part in filter(None, map(str.strip, numbered_parts(text))):
                first, *rest = self.cut(entry := unmarked(part))
                yield Row.of(number, [part.removesuffix(entry) + first, *rest])


def _delimiter(text: str) -> Separator:
    return Separator(text, re.escape(text), text)


WHOLE_LINES = Separator("", "")
CELLS = Separator("", "", "\t")
"""Stands for the borders of cells that are already apart."""
SPACE = Separator("space", " +")
LOOSE_COMMA = _delimiter(",")

_TAB = Separator("tab", "\t", "\t")
_TIGHT_COMMA = replace(LOOSE_COMMA, pattern=",(?! )")
_DASH = Separator("dash", r"\s[-–]++(?![>]|\S*$)|(?<![-–])[-–]++\s|[–—]+")
_EQUALS = Separator("=", r"(?<![-=])<?[-=]++>|=+|[→⇒↔]")
_COLON = Separator(":", r":++(?!/|\d\d)|：")
_DOTS = Separator("dots", r"\.{4,}+|\.{3}(?= \w)")
_SPACES = Separator("spaces", r"[ \t]*\t\s*|(?<![.?!])  +")
_REMARK = Separator("remark", _GRAMMAR)
_BRACKETS = Separator("brackets", r"(?<=.)[(（]([^()（）]+)[)）]$")
_SCRIPT = Separator("script", _SCRIPT_CHANGE)
_NUMBER = Separator("number", rf"^(\d+) | \(?({NUMBER}|count|freq\w*)\)?$")
_HYPHEN = Separator("-", rf"(?<=\w)-(?=[^-]* |{_NOT_LATIN})")
_LOST_TAB = Separator("lost tab", r"^(\S+) (?=(?:an?|to|An?|The|To)(?: \S+){3})")

_BEFORE_SYMBOLS = (_delimiter("|"), _delimiter(";"), _TIGHT_COMMA, _DASH, _EQUALS, _COLON, _DOTS)
_AFTER_SYMBOLS = (_SPACES, _REMARK, _BRACKETS, _SCRIPT, LOOSE_COMMA)
# Entries often hold these themselves, so they count only if nearly every line does.
_DOUBTFUL = (_NUMBER, _HYPHEN, _LOST_TAB)
WITHIN_CELLS = (_DASH, _EQUALS, _COLON, _DOTS, _REMARK, _BRACKETS)
"""Those that can stand between a word and its clue in one cell, or in one string of JSON."""
PUNCTUATION = Separator(
    "punctuation", "|".join(each.pattern for each in (*WITHIN_CELLS, _SPACES, _SCRIPT)), width=2
)
"""Whichever of them comes first in a line."""


def find_separator(top: list[str], among: Sequence[Separator] = ()) -> Separator:
    """That of a file which starts with these lines: any, unless it must be `among` a few."""
    sample = _entries(top)
    if all(line.isascii() and line.isalpha() for line in sample):
        return WHOLE_LINES
    if not among and 2 * _lines_cut(_TAB, sample) >= len(sample):
        return replace(_SPACES, width=2) if _are_lined_up(top) else _TAB
    usual = among or [*_BEFORE_SYMBOLS, *_symbols(sample), *_AFTER_SYMBOLS]
    for separator in among or [*usual, *_DOUBTFUL]:
        counts = list(map(separator.count, sample))
        if (commonest := mode(counts)) and nearly_all(count == commonest for count in counts):
            return _fitted(separator, sample)
    likeliest = max(usual, key=lambda each: _lines_cut(each, sample))
    uncut = [line for line in sample if not likeliest.count(line)]
    # Among sayings, a comma is only punctuation.
    is_punctuation = likeliest is LOOSE_COMMA and most(line.count(" ") > 1 for line in uncut)
    if 2 * len(uncut) <= len(sample) and not is_punctuation:
        return _fitted(likeliest, sample)
    return SPACE if not among and _are_loose_words(sample) else WHOLE_LINES


def named_separator(name: str, top: list[str]) -> Separator:
    """The one that a person, or the file itself, asks for."""
    name = DELIMITER_NAMES.get(name, name)
    if fixed := {"\t": _TAB, "\\t": _TAB, " ": SPACE, PUNCTUATION.name: PUNCTUATION}.get(name):
        return fixed
    known = {each.name: each for each in (*WITHIN_CELLS, _SPACES, _NUMBER)}
    return _fitted(known.get(name) or _delimiter(name), _entries(top))


def series_after_name(row: Row) -> list[str]:
    """The entries of `pets: cat, dog`, whichever way its cells were cut."""
    return _SERIES_MARK.split(", ".join(row.cells[1:]))


def _entries(top: list[str]) -> list[str]:
    """The lines that are no headings, without their numbers, bullets and quoted cells."""
    rows = WHOLE_LINES.split([_QUOTED_CELL.sub("x", line) for line in top])
    texts = [unmarked(row.text) for row in rows]
    return [text for text in texts if not is_heading(text)] or texts


def _lines_cut(separator: Separator, sample: list[str]) -> int:
    return sum(bool(re.search(separator.pattern, line)) for line in sample)


def _symbols(sample: list[str]) -> list[Separator]:
    """Quizlet lets a person choose any, so the commonest in these lines is tried."""
    runs = Counter(run for line in sample for run in dict.fromkeys(_SYMBOLS.findall(line[1:-1])))
    return [_delimiter(run) for run, _ in runs.most_common(1)]


def _fitted(separator: Separator, sample: list[str]) -> Separator:
    counts = sorted(filter(None, map(separator.count, sample))) or [1]
    return replace(separator, width=1 + counts[len(counts) // 10])


def _are_lined_up(top: list[str]) -> bool:
    """Whether each word has as many tabs after it as it takes to line up the clues."""
    rows = [row for row in _TAB.split(top) if row.is_wide]
    is_ragged = len({len(row.cells) for row in rows}) > 1
    return is_ragged and all(len(row.filled) == 2 and row.cells[0] for row in rows)


def _are_loose_words(sample: list[str]) -> bool:
    """Whether words run on with spaces between them, and form no phrases."""
    if most(map(is_short, sample)) or any(re.search("[,;:]", line) for line in sample):
        return False
    if len(sample) == 1 and len(sample[0]) > _LONGEST_PHRASE:
        return True
    return not any(len(word) < 3 or word in ARTICLES for word in " ".join(sample).lower().split())
