"""Finding the row that names the columns."""

from hangmind.game.languages import ARTICLES
from hangmind.words.cells import Row, is_short, most, nearly_all, script, style
from hangmind.words.markers import is_marked
from hangmind.words.names import is_heading, known_name, names_words, role_of
from hangmind.words.numbers import is_number

_DEEPEST_HEADER = 5  # rows with several cells
_NAMED_PART = 5  # at least one cell in so many has a known name


def find_header(rows: list[Row], *, tabular: bool, is_typed: bool = False) -> Row | None:
    """The row that names the columns. Only what is `tabular` has a header over a lone column.

    In lines that were typed, such as `Hola - Hello`, only names make a header, and not capitals.
    """
    rows = [row for row in rows if not row.is_data]
    wide = [row for row in rows if row.is_wide]
    for row in wide[:_DEEPEST_HEADER]:
        if _names_word_and_more(row, is_last=row is rows[-1]):
            return row
    wide = [row for row in wide if not row.is_comment]
    if wide[1:] and _is_header(wide[0], [] if is_typed else wide[1:]):
        return wide[0]
    is_one_column = not most(sum(not is_number(x) for x in row.filled) > 1 for row in rows)
    if is_one_column and (tabular or most(row.is_wide for row in rows)):
        return next((row for row in rows[:2] if not row.is_wide and names_words(row.text)), None)
    return None


def _names_word_and_more(row: Row, *, is_last: bool) -> bool:
    """A comment or a series of words may do so by chance, and so needs more of its names known."""
    roles = [role for role in map(role_of, row.filled) if role]
    needed = len(row.filled) if row.is_comment or is_last else len(row.filled) / _NAMED_PART
    has_more = not {"clue", "category", "weight"}.isdisjoint(roles)
    return "word" in roles and has_more and len(roles) >= needed


def _is_header(row: Row, below: list[Row]) -> bool:
    """Whether half of its cells are known names, or most look like names."""
    titles = list(map(is_heading, row.filled))
    if any(titles) or is_heading(row.text) or is_marked(row.cells[0]):
        # `Week 1,Week 2` is a header, and `Words - Week 1` is a title.
        return all(titles) and bool(below)
    known = likely = unfit = 0
    for column, cell in enumerate(row.cells):
        name = known_name(cell)
        under = [text for other in below if (text := other.cell(column))]
        if cell in under or (cell and not name and _is_content(cell)):
            unfit += 1
        elif name and not name.is_loose:
            known += 1
        elif name or (cell and _is_unlike(cell, under)):
            likely += 1
    half = len(row.filled) / 2
    return known - unfit >= half or known + likely - unfit > half


def _is_content(cell: str) -> bool:
    first, *rest = cell.lower().split()
    return is_number(cell) or not is_short(cell) or (first in ARTICLES and bool(rest))


def _is_unlike(cell: str, under: list[str]) -> bool:
    """By an underscore, its script or its capitals. Small letters stand out only from capitals."""
    if len(under) < 2:
        return False
    if "_" in cell:
        return nearly_all("_" not in text for text in under)
    look = script if cell.islower() and not under[0].isupper() else style
    return nearly_all(look(text) != look(cell) for text in under)
