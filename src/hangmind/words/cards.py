"""Lists whose entries are not a line each, written again so that they are."""

from collections.abc import Iterator
from itertools import islice

from hangmind.words.cells import SAMPLE, Row, is_short, nearly_all, word_count
from hangmind.words.markers import is_marked, unmarked
from hangmind.words.names import is_heading
from hangmind.words.separators import PUNCTUATION, WHOLE_LINES

_FEWEST = 3  # cards: fewer could be so by chance
_TALLEST = 4  # lines


def unfolded(line: str) -> list[str]:
    """A whole list on one line, `cat: purrs; dog: barks`, as a line for each word."""
    for between in (";", "||", ","):
        pieces = [piece for piece in line.split(between) if piece.strip()]
        if pieces[1:] and all(map(_is_pair, pieces[:SAMPLE])):
            return pieces
    return [line]


def _is_pair(text: str) -> bool:
    return len(PUNCTUATION.cut(text)) == 2 or text.count(",") + text.count("|") == 1


def card_rows(lines: list[str], top: list[str], *, is_asked: bool) -> Iterator[Row] | None:
    """A row for each card, if nearly every word at the `top` has its clue under it; else None."""
    for cards_of in _blocks, _pairs, _pairs_under_title:
        cards = list(cards_of(WHOLE_LINES.split(top)))
        if cards and len(cards[0]) == 1:  # a title
            del cards[0]
        if len(cards) >= _FEWEST and nearly_all(_is_card(x, cards_of is _blocks) for x in cards):
            return map(_row, cards_of(WHOLE_LINES.split(lines)))
    return map(_row, _pairs(WHOLE_LINES.split(lines))) if is_asked else None


def _blocks(rows: Iterator[Row]) -> Iterator[list[Row]]:
    """The lines from one blank line or number to the next."""
    card: list[Row] = []
    for row in rows:
        is_numbered = row.text[0].isdecimal() and is_marked(row.text)
        if card and (is_numbered or row.line > card[-1].line + 1):
            yield card
            card = []
        card.append(row)
    if card:
        yield card


def _pairs(rows: Iterator[Row]) -> Iterator[list[Row]]:
    for row in rows:
        yield [row, *islice(rows, 1)]


def _pairs_under_title(rows: Iterator[Row]) -> Iterator[list[Row]]:
    for title in islice(rows, 1):
        yield [title]
    yield from _pairs(rows)


def _is_card(card: list[Row], is_divided: bool) -> bool:
    """Whether a short word stands apart with one other line, or above a longer text."""
    if not 1 < len(card) <= _TALLEST or is_heading(card[0].text):
        return False
    (word, *clue), (under, *rest) = (PUNCTUATION.cut(unmarked(row.text)) for row in card[:2])
    if (
        not is_short(word)
        or any(sign in word for sign in ",;|")
        or (clue and rest and is_short(under))
    ):
        return False
    is_longer = word_count(under) > word_count(word) and (" " not in word or not is_short(under))
    return is_longer or (is_divided and len(card) == 2)


def _row(card: list[Row]) -> Row:
    first, *rest = (unmarked(row.text) for row in card)
    return Row.of(card[0].line, [*PUNCTUATION.cut(first), *rest])
