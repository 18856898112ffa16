"""How surprising a reading is. The least surprising one is taken.

Every number here is a cost for one line. About 0.5 makes a reading the worse of two, and 3 is for
a line that cannot be used at all. Mend a misreading with a cost, not with a branch elsewhere.
"""

import re
from collections import defaultdict
from functools import lru_cache
from statistics import fmean, median_low

from hangmind.words.builder import fault, tidy
from hangmind.words.cells import Row
from hangmind.words.columns import column_cells
from hangmind.words.cutting import GRAMMAR_BETWEEN, QUOTED, SCRIPT_CHANGE
from hangmind.words.headers import is_sure, script
from hangmind.words.markers import unmarked
from hangmind.words.names import ARTICLES
from hangmind.words.readings import SERIES_MARK, Entry, Heading, Reading
from hangmind.words.result import Skipped
from hangmind.words.separators import PUNCTUATION, SAYING

_UNUSABLE = 3.5
_HEADING = 0.5
_REPEAT = 2

# What seldom stands inside an entry. In each group, only the first that matches counts.
_ODD_TEXT: list[list[tuple[str, float]]] = [
    [(r"\t", 3), (r"  ", 1.2)],
    [
        (r",(?![ \d])|\D,\d|[;؛](?! )|、", 2),
        (r"[;؛]", 1.2),
        (r"^[\w'-]+(?:[,،] [\w'-]+)+\.?$", 1.4),  # cat, dog
        (r"^(?:[^ ,]+(?: [^ ,]+)?, ){2}|(?:,[^,]*){3}", 1.4),  # cat, sea lion, dog
        (SAYING, 0.2),
        (r"[,،]", 0.9),
    ],
    [
        (r"^[A-Z]\S*(?: \S+)+: [A-Z]\S*(?: [A-Z\d]\S*| \w{1,3})*$", 0.1),  # a film's title
        (r":|\s[-–]+\s|[–—]|\.{3}.|\? \w|" + SCRIPT_CHANGE, 1.5),
        (r"\S- | -\S|^\w+-\w+(?: \S+){2}", 1.2),
    ],
    [(r"\)$|\w \(.*\) \w|" + GRAMMAR_BETWEEN, 1.2)],
    [(r" / |//", 1.4), (r"[/+&#]", 0.7)],
    [(r"^\d+[ -]| \d[\d.,]*$", 0.9)],
    [(r"[.?]$", 0.4)],
    [(r"^.{51}", 1), (r"^[a-zA-Z]$", 0.5)],
]


def cost(reading: Reading, found: list[Entry | Skipped]) -> float:
    """The cost of `reading`, which has `found` these in its sample."""
    entries = [each for each in found if isinstance(each, Entry)]
    skipped = [each for each in found if isinstance(each, Skipped)]
    headings = {each.line: each.text for each in skipped if isinstance(each, Heading)}
    rows = [row for row in reading.body if row.line not in headings]
    cut = [row for row in rows if row.is_wide]
    share = len(cut) / max(1, len(rows))
    separator = reading.separator
    # Among sayings, a dash or a semicolon is only punctuation.
    uncut = [row.text.count(" ") for row in rows if not row.is_wide]
    if_rare = separator.cost_if_rare * (4 if median_low(uncut or [0]) > 2 and share < 0.5 else 1)
    return (
        sum(_HEADING + _oddness(text[:200].strip(":[]=*~_ ")) for text in headings.values())
        + _UNUSABLE * (len(skipped) - len(headings))
        + (reading.prior + separator.cost + if_rare * (1 - share)) * len(cut)
        + 3 * (1 - share) * sum(row.cells[0].count(" ") > 3 for row in cut)  # prose, cut by chance
        + _words_cost(entries, rows)
        + _layout_cost(reading, cut, share, entries)
    )


def _words_cost(entries: list[Entry], rows: list[Row]) -> float:
    """Entries are plain, alike in length and script, and do not repeat unless their rows do."""
    if not entries:
        return 0
    usual = median_low(len(entry.word.split()) for entry in entries)
    first_script = script(entries[0].word)
    texts = {row.line: row.text for row in rows}
    seen: dict[str, str | None] = {}
    by_line = defaultdict(list)
    for line, word, *_ in entries:
        length = len(word.split())
        by_line[line].append(
            _oddness(word[:200])
            + min(1, 0.25 * abs(length - usual))
            + 0.05 * (length - 1)
            + 0.1 * min(10, max(0, length - 4))
            + (script(word) != first_script)
            + _REPEAT * (seen.setdefault(word, texts.get(line)) != texts.get(line))
        )
    return sum(map(fmean, by_line.values()))


@lru_cache(maxsize=4096)
def _oddness(word: str) -> float:
    if fault(tidy(word)):
        return _UNUSABLE
    if QUOTED.fullmatch(word):
        return 0
    word = word.strip(",; ")
    costs = (
        next((c for pattern, c in group if re.search(pattern, word)), 0) for group in _ODD_TEXT
    )
    return min(_UNUSABLE, sum(costs) + 1.3 * (word.lower() in ARTICLES))


def _layout_cost(reading: Reading, cut: list[Row], share: float, entries: list[Entry]) -> float:
    if reading.columns:
        clues = sum(_clue_cost(reading, entry) for entry in entries)
        return _table_cost(reading, cut, share) + clues + _swap_cost(reading, entries)
    if reading.layout == "categories":
        counts = [len(SERIES_MARK.split(row.text)) - 1 for row in cut]
        names = sum(_oddness(unmarked(row.cells[0])[:200]) for row in cut)
        return names + sum(0.45 / (count - 1) if count > 1 else 1 for count in counts)
    return _grid_cost(cut, share)


def _grid_cost(cut: list[Row], share: float) -> float:
    """A grid is wide, and holds only entries. Two cells in every row are a word and its clue."""
    widths = [len(row.filled) for row in cut]
    has_others = any(each.is_labels or not each.is_text for each in column_cells(cut))
    return (
        sum(0.6 * share / (width - 1) ** 2 for width in widths)
        + 0.6 * share * (len(cut) - 1) * (set(widths) == {2})
        + 0.5 * len(cut) * has_others
    )


def _table_cost(reading: Reading, cut: list[Row], share: float) -> float:
    """Unless a header says what they are, short cells that could be entries speak for a grid."""
    if (reading.header and is_sure(reading.header)) or "grid" not in reading.separator.layouts:
        return 0
    spare = [
        cell
        for each in column_cells(cut)
        if each.is_text and not each.is_labels and each.column not in reading.columns.values()
        for cell in each.cells
    ]
    clues = [row.cell(reading.columns.get("clue")) for row in cut]
    return (
        0.5 * sum(cell.count(" ") < 2 for cell in spare)
        + 1.5 * (1 - share) * sum(map(str.isalpha, clues))
        + (clues.count("") if spare else 0)  # tabs that only line the clues up
        + 0.8 * (len(cut) == 1 and share == 1)
    )


def _swap_cost(reading: Reading, entries: list[Entry]) -> float:
    """A few unplayable words are no reason to take their column for the clues."""
    faults = sum(bool(e.clue and fault(tidy(e.clue))) for e in entries if reading.is_swapped)
    return _UNUSABLE * faults * (2 * faults <= len(entries))


def _clue_cost(reading: Reading, entry: Entry) -> float:
    if not (clue := entry.clue):
        return 0
    pieces = SERIES_MARK.split(clue)
    is_series = 2 * (clue.count(" ") - len(pieces) + 1) < len(pieces)
    return (
        2 * ("\t" in clue or "|" in clue)
        + 0.7 * (" - " in clue and reading.separator is not PUNCTUATION)
        + 0.9 * (entry.word.count(" ") > clue.count(" ") + 1 and script(clue) != "CJK")
        + 0.12 * (len(pieces) - 1) * (is_series and "categories" in reading.separator.layouts)
    )
