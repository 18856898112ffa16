"""The ways to cut lines of text into rows of cells."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median_low, mode

from hangmind.words.cells import NUMBER, Row, delimited_rows, is_ignored
from hangmind.words.markers import (
    PART_OF_SPEECH,
    PRONUNCIATION,
    is_marked,
    numbered_parts,
    unmarked,
)
from hangmind.words.names import role_of

QUOTED = re.compile(r'"[^"]*(?:""[^"]*)*"[,;]?|“[^”]*”[,;]?')
_LATIN, _NOT_LATIN, _CJK = r"[A-Za-zÀ-ɏ]", r"[\u0370-\u1cff\u2c00-\uffff]", r"[\u3040-\u9fff]"
SCRIPT_CHANGE = (
    rf"(?<={_LATIN}|\])\ (?={_NOT_LATIN})|(?<={_NOT_LATIN})\ (?={_LATIN})"
    rf"|(?<=[a-z]{{2}})(?={_CJK})|(?:(?<={_CJK})|(?<={_CJK}\)))(?=[a-z]{{2}})"
)
GRAMMAR_BETWEEN = (
    rf"\ (?:(?:\({PART_OF_SPEECH}\.?\)|(?!v\.\ [A-Z]){PART_OF_SPEECH}\.|{PRONUNCIATION})\ )+(?=\w)"
    rf"|\ {PART_OF_SPEECH}\.(?=\(?{_CJK})"
)
"""`abate v. to lessen` and `pear [peə] груша`, but not `Roe v. Wade`."""

_CLUE_MARK = re.compile(
    rf"""\t | [-=]+> | <[-=]+>? | [=—→] | \s[-–]+(?!\S*$) | [-–]+\s | – | :(?!//|\d\d)
        | \.{{3,}}(?=\s) | (?<=\?)\ (?=\w) | {GRAMMAR_BETWEEN} | {SCRIPT_CHANGE}""",
    re.X,
)
_BEFORE_CLUE = re.compile(rf"[-:=–—>\s]*(?:{PRONUNCIATION}[-:=–—\s]+)?")
_ONE_PIECE = re.compile(rf"{QUOTED.pattern}|\[[^][]*\]")  # a quotation, or a heading
_BOLD = re.compile(r"(?<!\*)\*\*([^*]+)\*\*")
_BRACKETED = re.compile(r"([^()]+) \(([^()]+)\)")
_COUNT = re.compile(rf"\(?({NUMBER})\)?")
TIGHT_COMMA = re.compile(r",(?! )")
_LATEST_MARK = 1_000  # characters into a line

Cut = Callable[[str], list[str]]
StartsCard = Callable[[list[Row], Row], bool]
"""Whether a row starts a new card, given the card so far."""


def whole(entry: str) -> list[str]:
    return [entry]


def line_rows(number: int, line: str, cut: Cut = whole) -> Iterator[Row]:
    """The rows of one line. An entry's number or bullet stays in its first cell."""
    if not is_ignored(line := line.strip()):
        text = _BOLD.sub(r"\1", line.partition(" # ")[0])
        for part in filter(None, map(str.strip, numbered_parts(text))):
            entry = unmarked(part)
            first, *rest = [entry] if _ONE_PIECE.fullmatch(entry) else cut(entry)
            yield Row.of(number, [part.removesuffix(entry) + first, *rest])


def by_line(cut: Cut, lines: list[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        yield from line_rows(number, line, cut)


def at_clue_mark(entry: str) -> list[str]:
    if mark := _CLUE_MARK.search(entry, 1, _LATEST_MARK):
        word, clue = entry[: mark.start()], _BEFORE_CLUE.sub("", entry[mark.end() :], count=1)
        if word.count("(") == word.count(")") and any(map(str.isalnum, clue)):
            return [word, clue]
    bracketed = _BRACKETED.fullmatch(entry)
    return list(bracketed.groups()) if bracketed else [entry]


def at_numbers(leading: bool, entry: str) -> list[str]:
    """`otter 120`, and if the lines have `leading` numbers, `1 otter` or `1 otter 120`."""
    words = entry.split(" ")
    roles = [role_of(word) for word in words[:4]]
    if len(words) > 1 and all(roles) and "weight" in roles and "word" in roles:
        return [""] * (leading and len(words) == 2) + words
    before = [words.pop(0) if words[1:] and words[0].isdecimal() else ""] if leading else []
    if words[1:] and (count := _COUNT.fullmatch(words[-1])):
        return [*before, " ".join(words[:-1]), count[1]]
    return [*before, " ".join(words)]


def at_commas(sample: list[str], lines: list[str]) -> Iterator[Row]:
    """Where commas have no space after them, one that has belongs to its cell."""
    width = mode(len(TIGHT_COMMA.split(line)) for line in sample or [""])
    for row in delimited_rows(lines, ","):
        if 1 < width < len(row.cells) and '"' not in (line := lines[row.line - 1]):
            cells = TIGHT_COMMA.split(line)
            yield Row.of(row.line, cells) if len(cells) >= width else row
        else:
            yield row


def _cards(starts_card: StartsCard, lines: list[str]) -> Iterator[list[Row]]:
    """The lines of each card: a word, and under it a clue and perhaps an example."""
    card: list[Row] = []
    for row in by_line(whole, lines):
        if card and starts_card(card, row):
            yield card
            card = []
        card.append(row)
    yield from filter(None, [card])


def by_card(starts_card: StartsCard, lines: list[str]) -> Iterator[Row]:
    for first, *rest in _cards(starts_card, lines):
        yield Row.of(first.line, [*at_clue_mark(first.text), *(unmarked(r.text) for r in rest)])


def _is_card(card: list[Row]) -> bool:
    """Whether a short word stands above a longer text, which is no word and clue of its own."""
    word = at_clue_mark(unmarked(card[0].text))[0].count(" ")
    under = unmarked(card[1].text) if card[1:] else ""
    is_row = _CLUE_MARK.search(under[:25]) or re.search(r"[,;|]\S", under)
    return word < 3 and under.count(" ") > word + (not under.endswith(".")) and not is_row


def card_separation(top: list[str]) -> tuple[StartsCard, bool] | None:
    """What divides these lines into cards, if anything does, and whether that is clear."""
    first = next((row.line for row in by_line(whole, top)), 0)
    for starts_card in (_after_blank, _at_number, after_two, partial(_after_title, first)):
        cards = list(_cards(starts_card, top))
        sizes = list(map(len, cards))
        if sum(map(_is_card, cards)) >= max(3, 0.75 * len(cards)) and median_low(sizes) < 4:
            return starts_card, True
        if starts_card is _after_blank and sizes.count(2) >= max(3, len(cards) - 1):
            return starts_card, False
    return None


def _after_blank(card: list[Row], row: Row) -> bool:
    return row.line > card[-1].line + 1


def _at_number(card: list[Row], row: Row) -> bool:
    return row.text[0].isdecimal() and is_marked(row.text)


def after_two(card: list[Row], row: Row) -> bool:
    return len(card) == 2


def _after_title(title: int, card: list[Row], row: Row) -> bool:
    return len(card) == 2 or card[0].line == title


def unfolded(line: str) -> list[str]:
    """A whole list on one line, `cat: purrs; dog: barks`, as a line for each word."""
    for between in (";", "||", ","):
        pieces = [piece for piece in line.split(between) if piece.strip()]
        if pieces[1:] and all(map(_is_pair, pieces[:100])):
            return pieces
    return [line]


def _is_pair(text: str) -> bool:
    return len(at_clue_mark(text)) == 2 or text.count(",") + text.count("|") == 1
