"""Numbers as people write them in cells: 1.5, 1,5, 1,234, 1 234,5, 12%, 1e-3."""

import re
from collections.abc import Iterable

NUMBER = r"\+?(?:\d{1,30}(?:[.,'’]\d{1,30}){0,9}|[.,]\d{1,30})(?:[eE][-+]?\d{1,3})?%?"
_NUMBER = re.compile(NUMBER)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[.,]\d{3})+")
_HEAVIEST = 1e100  # any number of them still add up


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.replace(" ", "")))


def as_cell(number: float) -> str:
    """`number` as text that cannot be misread: three decimals would look like thousands."""
    return re.sub(r"(\.\d{3})$", r"\g<1>0", f"{number:.15g}")


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that a column's numbers prove, which `1,234` alone does not."""
    for cell in filter(is_number, cells):
        marks: list[str] = re.findall("[.,]", cell)
        if len(marks) > 1 and len(set(marks)) == 1:
            return "," if marks[0] == "." else "."
        if len(marks) > 1 or (marks and not _GROUPED.fullmatch(cell)):
            return marks[-1]
    return None


def parse_weight(cell: str, mark: str) -> float | None:
    """The number in `cell`, where `mark` settles what `1,234` means. None if it is no weight."""
    if not cell.isdecimal():
        if not is_number(cell):
            return None
        grouping = "." if (decimal_mark([cell]) or mark) == "," else ","
        cell = re.sub(f"[{grouping} '’%]", "", cell).replace(",", ".")
    try:
        weight = float(cell)
    except ValueError:
        return None
    return weight if weight <= _HEAVIEST else None
