"""Which column of a table holds what: as the person says, by its header, or by its cells."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from hangmind.game.errors import WordListError
from hangmind.game.text import tr
from hangmind.words.cells import Row, is_number
from hangmind.words.markers import EMOJI, GRAMMAR, PHONETIC_LETTER, without_remarks
from hangmind.words.names import ARTICLES, known_name, role_of
from hangmind.words.result import ROLES, Role

Columns = dict[Role, int]

_MOST_WORD_COLUMNS = 4
_NO_TEXT = re.compile(
    rf"""^(?: /.+/ | \[[a-z' ]+\] | true | false )$ | {PHONETIC_LETTER}
    | ^[a-z]{{0,3}}[-_]?\d[-+.\d]+$ | ^[abc][12]$  # a code or a level: W001, B2
    | \.(?:jpe?g|png|gif|svg|webp|mp3|ogg|wav)$ | ^https?://""",
    re.X,
)
_GRAMMAR = re.compile(rf"\(?{GRAMMAR}\.?\)?", re.I)


@dataclass(frozen=True)
class ColumnCells:
    """The cells of one column of a sample that are not empty."""

    column: int
    cells: list[str]
    may_be_grammar: bool
    """In the first column or one of two, `noun` and `verb` are the words being taught."""

    def _most(self, count: int) -> bool:
        return 2 * count > len(self.cells)

    @property
    def is_numbers(self) -> bool:
        return self._most(sum(map(is_number, self.cells)))

    @property
    def is_text(self) -> bool:
        """Whether it could hold words or clues, as articles, codes and pronunciations cannot."""
        others = sum(
            not any(map(str.isalpha, cell)) or cell in ARTICLES or bool(_NO_TEXT.search(cell))
            for cell in (without_remarks(cell.lower()) for cell in self.cells)
        )
        return not self._most(others) and not self.is_numbers

    @property
    def is_labels(self) -> bool:
        """Whether it sorts the rows into a few groups, as topics and parts of speech do."""
        grammar = sum(bool(_GRAMMAR.fullmatch(cell)) for cell in self.cells) * self.may_be_grammar
        return 1.5 * len(set(self.cells)) <= len(self.cells) or self._most(grammar)

    @property
    def is_years(self) -> bool:
        return all(re.fullmatch(r"1\d{3}|20\d\d", cell) for cell in self.cells)

    def is_pictures(self, rows: int) -> bool:
        """Whether it holds only emoji, and varied ones. One or two kinds are usually ticks."""
        varied = len(set(self.cells)) >= min(3, rows) and not self.is_labels
        return varied and all(re.fullmatch(f"{EMOJI}+", cell) for cell in self.cells)

    @property
    def counts_off(self) -> bool:
        numbers = [(len(cell), cell) for cell in self.cells if is_number(cell)]
        return numbers == sorted(numbers)

    @property
    def kind(self) -> str:
        numbers = [int(found[0]) for cell in self.cells if (found := re.match(r"\d{1,7}", cell))]
        if self.is_numbers and all(one + 1 == two for one, two in pairwise(numbers)):
            return "counter"
        if not self.is_text or self.is_labels:
            return f"like no other: {self.column}"
        return "sentences" if median_low(cell.count(" ") for cell in self.cells) > 2 else "words"


def column_cells(rows: list[Row]) -> list[ColumnCells]:
    width = max((len(row.cells) for row in rows), default=0)
    columns = ([cell for row in rows if (cell := row.cell(n))] for n in range(width))
    return [ColumnCells(n, cells, n > 0 and width > 2) for n, cells in enumerate(columns) if cells]


def table_width(header: Row | None, rows: list[Row]) -> int:
    """How many columns apart tables stand, if there are several side by side; else 0.

    They show by a header that repeats, or by columns that do after a gap or a counter.
    """
    found = {each.column: each.kind for each in column_cells(rows)}
    kinds = header.cells if header else [found.get(n, "") for n in range(max(found, default=0) + 1)]
    for width in range(1, len(kinds)):
        first = kinds[:width]
        filled = width - first.count("")
        is_divided = header or (filled > 1 and ("" in first or first[0] == "counter"))
        if is_divided and filled and kinds[width:] == kinds[:-width]:
            tables, rest = divmod(len(kinds) - kinds.count(""), filled)
            return width if tables > 1 and not rest else 0
    return 0


def likely_columns(header: Row | None, rows: list[Row]) -> list[Columns]:
    """The ways to use the columns: one for each column that could hold the words, in order."""
    every = column_cells([row for row in rows if row.is_wide] or rows)
    texts = [each for each in every if each.is_text]
    named = _named_columns(header) if header else {}
    free = texts
    if header:
        weights = [cell for row in rows if (cell := row.cell(named.get("weight")))]
        if weights and not any(map(is_number, weights)):  # such as "high" and "low"
            del named["weight"]
        free = [each for each in texts if role_of(header.cell(each.column)) in (None, "side")]
    if "word" in named:
        words = [named["word"]]
    else:
        unused = [each for each in texts if each.column not in named.values()]
        varied = [each for each in free if len(set(each.cells)) > 1]
        usable = varied or free or unused or texts or every
        words = [each.column for each in usable[:_MOST_WORD_COLUMNS]]
    unnamed = [each for each in every if not (header and header.cell(each.column))]
    choices: list[Columns] = []
    for word in words or [0]:
        others = [each for each in free if each.column != word]
        guessed = _beside(word, others, unnamed, len(rows))
        if header:
            guessed.pop("category", None)
        kept = {role: column for role, column in named.items() if column != word}
        choices.append({"word": word, **guessed, **kept})
    return choices


def _named_columns(header: Row) -> Columns:
    names = [(name, n) for n, cell in enumerate(header.cells) if (name := known_name(cell))]
    best = {name.meaning: column for name, column in sorted(names, reverse=True)}
    return {role: best[role] for role in ROLES if role in best}


def _beside(word: int, texts: list[ColumnCells], every: list[ColumnCells], rows: int) -> Columns:
    numbers = [each for each in every if each.is_numbers and each.column != word]
    found: dict[Role, list[ColumnCells]] = {
        "clue": [each for each in texts if not each.is_labels]
        + [each for each in numbers if each.is_years]
        + [each for each in every if each.is_pictures(rows)],
        "category": [each for each in texts if each.is_labels],
        "weight": [
            each
            for each in reversed(numbers)
            if not each.is_years and (each.column > word or not each.counts_off)
        ],
    }
    return {role: columns[0].column for role, columns in found.items() if columns}


def chosen_columns(chosen: dict[Role, str], header: Row | None, rows: list[Row]) -> Columns:
    """The columns that a person gives by number or by name."""
    names = [cell.casefold() for cell in header.cells] if header else []
    width = max([len(names), *(len(row.cells) for row in rows)])
    columns = {}
    for role, column in chosen.items():
        if column.isdecimal() and len(column) < 9 and 1 <= int(column) <= width:
            columns[role] = int(column) - 1
        elif column.casefold() in names:
            columns[role] = names.index(column.casefold())
        else:
            raise WordListError(
                tr(
                    "it has no column {name}. Give a number from 1 to {most}.",
                    name=repr(column),
                    most=width,
                )
            )
    return columns
