"""Lists whose entries are not a line each, written again so that they are."""

import re
from collections.abc import Iterator
from itertools import islice

from hangmind.words.cells import SAMPLE, Row, is_short, nearly_all, script, word_count
from hangmind.words.markers import PART_OF_SPEECH, is_marked, unmarked
from hangmind.words.names import Meaning, is_heading, role_of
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
    if not is_asked:
        return None
    is_titled = any(is_heading(row.text) for row in islice(WHOLE_LINES.split(top), 1))
    return map(_row, (_pairs_under_title if is_titled else _pairs)(WHOLE_LINES.split(lines)))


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
    """Whether a short word stands apart with one other line, or above a text unlike itself."""
    if not 1 < len(card) <= _TALLEST or is_heading(card[0].text):
        return False
    word, *clue = PUNCTUATION.cut(unmarked(card[0].text))
    role, under = labelled(card[1].text)
    if clue and role and not role_of(word):  # `otter - it swims` above `Example: ...`
        return True
    start, *rest = PUNCTUATION.cut(under)
    is_another_row = clue and rest and is_short(start)
    if is_another_row or not is_short(word) or any(sign in word for sign in ",;|"):
        return False
    if role == "clue" or script(under) != script(word) or (is_divided and len(card) == 2):
        return True
    return word_count(under) > max(2, word_count(word))


def labelled(line: str) -> tuple[Meaning | None, str]:
    """What a line says that it is, as in `Meaning: it purrs` or `Noun: a pet`, and its text."""
    label, *text = PUNCTUATION.cut(line := unmarked(line))
    role = "clue" if re.fullmatch(PART_OF_SPEECH, label, re.I) else role_of(label)
    return (role, text[0].strip()) if role and text else (None, line)


def _row(card: list[Row]) -> Row:
    first = PUNCTUATION.cut(unmarked(card[0].text))
    return Row.of(card[0].line, [*first, *(labelled(row.text)[1] for row in card[1:])])
