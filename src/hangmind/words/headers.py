"""The rows that are about a list and not in it: its header, its title and its section headings.

Each sign of being such a row is worth some points, and no weak sign is enough alone.
"""

import re
from itertools import pairwise
from statistics import median_low
from unicodedata import name as character_name

from hangmind.game.languages import LANGUAGES
from hangmind.words.cells import Row, is_number
from hangmind.words.markers import is_marked
from hangmind.words.names import known_name, names_words, reads_as_title

_DEEPEST_HEADER = 30
_HEADER_POINTS = 2.5
_HEADING_POINTS = 3
_DECORATED = re.compile(r".*:|\S+(?: \S+){0,2} ?___+|\[[^][]+\]|(==+|--+|\*\*\*+|~~+).+\1")
_IDENTIFIER = re.compile(r"[A-Za-z]{4,}(?:\d|_\w+)")  # face1, lang_a
_TOPIC = re.compile(r"(?:Topic|Title|Subject|Category)[:,] [A-Z]\w*(?: \w+){0,2}|Name[:,] ?___.*")


def find_header(rows: list[Row], *, tabular: bool) -> Row | None:
    """The row that names the columns. Only what is `tabular` has a header over a lone column."""
    return _best_header(rows, _HEADER_POINTS) or _lone_header(rows, tabular)


def doubtful_header(rows: list[Row]) -> Row | None:
    """A first row with half the points that would make it the header."""
    first = next((row for row in rows if row.is_wide and not row.is_data), None)
    return first if first is _best_header(rows, _HEADER_POINTS / 2) else None


def _best_header(rows: list[Row], needed: float) -> Row | None:
    best, most, above = None, needed - 0.01, 0
    for place, row in enumerate(rows[:_DEEPEST_HEADER]):
        if not row.is_wide:
            continue
        below = [other for other in rows[place + 1 :][:_DEEPEST_HEADER] if other.is_wide]
        points = _name_points(row, below) - min(4, 2.5 * above)
        if row.is_comment and row.cells[0] != "#":
            points -= 3.5
        else:
            points += 0 if above else _contrast_points(row, below)
            above += 1
        if points > most:
            best, most = row, points
    return best


def is_sure(header: Row) -> bool:
    """Whether a header's names leave no doubt that it is one."""
    names = [name for name in map(known_name, header.filled) if name]
    if any(name.meaning == "word" and not name.is_loose for name in names):
        return True
    return len(names) >= min(2, len(header.filled))


def names_languages(row: Row) -> bool:
    return all(cell.lower() in LANGUAGES for cell in row.filled)


def _name_points(row: Row, below: list[Row]) -> float:
    cells = row.filled
    names = [name for name in map(known_name, cells) if name]
    if any(map(is_number, cells)) or (not below and len(names) < len(cells)):
        return -10
    if all(map(reads_as_title, cells)) or names_languages(row):
        return 3
    roles = {name.meaning: name for name in names if name.meaning not in ("side", "other")}
    rest = [name for name in names if name.meaning in ("side", "other")]
    # "question, pregunta" is a word with its translation, so each role counts once.
    known = sum(0.5 if name.is_loose else 1 for name in [*roles.values(), *rest])
    known += sum(bool(_IDENTIFIER.fullmatch(cell)) for cell in cells if not known_name(cell))
    recurs = any(cell == other.cell(n) != "" for n, cell in enumerate(row.cells) for other in below)
    return (
        4 * min(1, known / min(len(cells), 4))
        + 3.5 * ("word" in roles and len(roles) > 1)
        + 0.5 * (0 < len(roles) == len(names) - len(rest))
        - 1.5 * (recurs and len(names) < len(cells))
        - 1.5 * (bool(names) and any(c.count(" ") > 2 and not known_name(c) for c in cells))
        - (len({cell[0].isupper() for cell in cells if cell[0].isalpha()}) > 1)
    )


def _contrast_points(row: Row, below: list[Row]) -> float:
    """For cells that are written unlike those under them."""
    unlike, over_numbers, over_sentences = 0, False, False
    for column, cell in enumerate(row.cells):
        under = [text for other in below if (text := other.cell(column))]
        if cell and len(under) > 1:
            # Small letters set nothing apart, except from capitals.
            look = script if cell.islower() and not under[0].isupper() else style
            unlike += sum(look(text) == look(cell) for text in under) <= len(under) // 10
            over_numbers |= all(map(is_number, under))
            over_sentences |= cell.count(" ") < 2 < min(text.count(" ") for text in under)
    return 2.5 * unlike / len(row.filled) + 1.5 * over_numbers + 1.25 * over_sentences


def script(text: str) -> str:
    """That of the first letter of `text`. The scripts of Japanese count as one."""
    found = character_name(next(filter(str.isalpha, text), " "), "").partition(" ")[0]
    return "CJK" if found.startswith(("HIRAGANA", "KATAKANA")) else found


def style(text: str) -> tuple[str, bool, bool, bool]:
    first = next(filter(str.isalpha, text), "")
    return script(first), first.isupper(), text[1:].isupper(), text.endswith("?")


def _lone_header(rows: list[Row], tabular: bool) -> Row | None:
    """The header of a table with one column of text, perhaps under a title."""
    rows = [row for row in rows if not row.is_comment]
    texts = [sum(not is_number(cell) for cell in row.filled) for row in rows]
    is_table = tabular or 2 * sum(row.is_wide for row in rows) > len(rows)
    if not is_table or 2 * sum(count > 1 for count in texts) >= len(rows):
        return None
    found = None
    for row, below in pairwise(rows[:6]):
        if not row.is_wide and names_words(row.text):
            found = row
        if row.is_wide or (row.text.isalpha() and (found or below.line == row.line + 1)):
            break
    return found


class Headings:
    """Tells titles and section headings from entries, by how the `sample` rows are written.

    Unless it may `guess`, only a sign that is enough alone counts.
    """

    def __init__(self, sample: list[Row], column: int, *, guess: bool) -> None:
        self._column, self._guess = column, guess
        texts = [self._text(row) for row in sample]
        gaps = [below.line - above.line for above, below in pairwise(sample)]
        self._spacing = max(1, median_low(gaps[1:] or [1]))
        self._before_gap = {
            row.line for row, gap in zip(sample[:3], gaps, strict=False) if gap > self._spacing
        }
        marked = sum(is_marked(row.cells[0]) for row in sample)
        self._marked = marked > 1 and 2 * marked >= len(sample)
        self._wide = 3 * sum(row.is_wide for row in sample) >= 2 * len(sample) > 4
        self._titles_are_rare = 2 * sum(map(reads_as_title, texts)) <= len(texts)
        self._styles = [style(text) for text in texts]
        self._phrases = sum(" " in text for text in texts)

        lines = [0, *(row.line for row in sample)]
        likely = [n for n, row in enumerate(sample) if self._points(row, lines[n]) >= 2]
        starts = [n for n in likely if n + 1 not in likely and n + 1 < len(sample)]
        self.has_sections = len(starts) > 1 and likely[0] == 0 and len(likely) <= len(starts) + 1
        """Whether the list opens with a heading, and has more of them between its entries."""
        self.can_be_plain = self.has_sections or self._marked
        """Whether a single word far down the list could be a heading."""

    def _text(self, row: Row) -> str:
        return row.cell(self._column) if row.is_wide else row.cells[-1]

    def holds(self, row: Row, previous_line: int) -> bool:
        return self._points(row, previous_line) + self.has_sections >= _HEADING_POINTS

    def _points(self, row: Row, previous_line: int) -> float:
        text, is_lone = self._text(row), not row.is_wide
        if row.is_data or (self._marked and is_marked(row.cells[0])):
            return 0
        if is_lone and (self._marked or _DECORATED.fullmatch(text[:200])):
            return _HEADING_POINTS
        if self._guess and not previous_line and _TOPIC.fullmatch(row.text):
            return _HEADING_POINTS
        opens = not previous_line or row.line - previous_line > self._spacing
        stands_out = not text.islower() or (opens and self._phrases < len(self._styles) / 2)
        if self._titles_are_rare and stands_out and " " in text and reads_as_title(text):
            return _HEADING_POINTS if opens or is_lone or self._marked else 0
        if not (self._guess and is_lone and len(self._styles) > 2) or text[0].islower():
            return 0
        if not (opens or self._wide):
            return 0
        return (
            opens
            + 2 * self._wide
            + 1.5 * (row.line in self._before_gap)
            + (opens and self._styles.count(style(text)) <= max(1, 0.4 * len(self._styles)))
            + 0.5 * (" " in text and self._phrases == 1)
            + 2 * (not previous_line and any(map(names_words, [text, *text.split()[:5]])))
        )
