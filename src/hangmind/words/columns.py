"""Which column of a table holds what: as the person says, by its name, or by its cells."""

import re
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from statistics import median_low

from hangmind.game.errors import WordListError
from hangmind.game.languages import ARTICLES
from hangmind.game.text import tr
from hangmind.words.cells import Row, is_short, most, script, word_count
from hangmind.words.markers import EMOJI, GRAMMAR, PHONETIC_LETTER, unmarked, without_remarks
from hangmind.words.names import Meaning, known_name, names_words, role_of
from hangmind.words.numbers import is_number
from hangmind.words.result import Role

Columns = dict[Role, int]

_NO_TEXT = re.compile(
    rf"""^(?: /.+/ | \[[a-z' ]+\] | true | false )$ | {PHONETIC_LETTER}
    | ^[a-z]*[-_]?\d[-+.\d_]+$ | ^[abc][12]$ | ^[-\da-f]{{16,}}$  # a code or a level: W001, B2
    | \.(?:jpe?g|png|gif|svg|webp|mp3|ogg|wav)\]?$ | ^https?://""",
    re.X,
)
_GRAMMAR = re.compile(rf"\(?{GRAMMAR}\.?\)?", re.I)
_READING = re.compile(r"^[\u3040-\u30ff]+$|[āǎēěīǐōǒūǔǚǜáàéèíìóòúù]")  # kana or pinyin


@dataclass(frozen=True)
class ColumnCells:
    """One column of a sample."""

    index: int
    name: str
    cells_by_row: list[str]

    @cached_property
    def cells(self) -> list[str]:
        return [cell for cell in self.cells_by_row if cell]

    @property
    def meaning(self) -> Meaning | None:
        return role_of(self.name)

    @property
    def is_filled(self) -> bool:
        return most(self.cells_by_row)

    @cached_property
    def is_numbers(self) -> bool:
        return most(map(is_number, self.cells))

    @cached_property
    def is_text(self) -> bool:
        """Whether it could hold words or clues, as articles, codes and pronunciations cannot."""
        return not self.is_numbers and not most(
            not any(map(str.isalpha, cell)) or cell in ARTICLES or _NO_TEXT.search(cell)
            for cell in map(str.lower, self.cells)
        )

    @cached_property
    def is_labels(self) -> bool:
        """Whether it sorts the rows into a few groups, as topics and parts of speech do."""
        distinct = len(set(self.cells))
        return 2 * distinct < len(self.cells) or distinct == 1 < len(self.cells) or self.is_grammar

    @property
    def is_grammar(self) -> bool:
        return self.index > 0 and most(map(_GRAMMAR.fullmatch, self.cells))

    @cached_property
    def is_sentences(self) -> bool:
        return most(not is_short(x) or x.endswith("?") or "__" in x for x in self.cells)

    @cached_property
    def length(self) -> int:
        """How many words its usual cell has."""
        return median_low(word_count(x.removeprefix("to ")) for x in self.cells)

    @property
    def is_words(self) -> bool:
        """Whether it holds entries of one or two words, which differ from row to row."""
        return self.is_text and self.length <= 2 and not self.is_sentences and not self.is_labels

    @property
    def is_years(self) -> bool:
        return all(re.fullmatch(r"1\d{3}|20\d\d", cell) for cell in self.cells)

    @property
    def is_pictures(self) -> bool:
        """Whether it holds only emoji, and varied ones. One or two kinds are ticks."""
        is_varied = len(set(self.cells)) > 2 and not self.is_labels
        return is_varied and all(re.fullmatch(f"{EMOJI}+", cell) for cell in self.cells)

    @property
    def is_ascending(self) -> bool:
        numbers = [(len(cell), cell) for cell in self.cells if is_number(cell)]
        return numbers == sorted(numbers)

    def _beside(self, other: "ColumnCells") -> list[tuple[str, str]]:
        pairs = zip(self.cells_by_row, other.cells_by_row, strict=True)
        return [(one.casefold(), two.casefold()) for one, two in pairs if one and two]

    def repeats(self, other: "ColumnCells") -> bool:
        return most(one == two for one, two in self._beside(other))

    def is_form_of(self, other: "ColumnCells") -> bool:
        """Whether its cells are those of `other` inflected, or say how to read them."""
        return not self.is_sentences and most(
            one[0] == two[0] or (script(two) == "CJK" and _READING.search(one))
            for one, two in self._beside(other)
        )


def column_cells(header: Row | None, rows: list[Row]) -> list[ColumnCells]:
    """The columns that hold anything. Headings, which have one cell, are not looked at."""
    rows = [row for row in rows if row.is_wide or row.is_data] or rows
    every = (
        ColumnCells(n, header.cell(n) if header else "", [_bare(row.cell(n)) for row in rows])
        for n in range(max((len(row.cells) for row in rows), default=0))
    )
    return [each for each in every if each.cells]


def _bare(cell: str) -> str:
    return without_remarks(unmarked(cell))


def find_columns(every: list[ColumnCells]) -> Columns:
    """The column of each role that has one."""
    if not every:
        return {"word": 0}
    word = _word_column(every)
    others = [each for each in every if each is not word]
    unnamed = [each for each in others if not each.name]
    # Numbers that count up before the words are ranks.
    counts = [x for x in reversed(unnamed) if x.index > word.index or not x.is_ascending]
    found: dict[Role, list[ColumnCells]] = {
        "word": [word],
        "clue": _clue_columns(word, others),
        "category": _named(others, "category") + [x for x in unnamed if x.is_text and x.is_labels],
        "weight": [x for x in _named(others, "weight") if any(map(is_number, x.cells))]
        + [x for x in counts if x.is_numbers and not x.is_years],
    }
    return {role: columns[0].index for role, columns in found.items() if columns}


def is_settled(columns: Columns, every: list[ColumnCells]) -> bool:
    """Whether names or the lack of other columns left nothing to choose."""
    roles = {index: role for role, index in columns.items()}
    return len(every) < 2 or all(
        each.meaning == roles[each.index]
        if each.index in roles
        else not each.is_text or each.meaning in ("other", "category")
        for each in every
    )


def _named(columns: list[ColumnCells], meaning: Meaning) -> list[ColumnCells]:
    """Those whose names mean this, the best name first."""
    names = [(name, each) for each in columns if (name := known_name(each.name))]
    return [each for name, each in sorted(names, key=itemgetter(0)) if name.meaning == meaning]


def _word_column(every: list[ColumnCells]) -> ColumnCells:
    named = _named(every, "word")
    if named and named[0].is_filled and _is_plainly_word(named[0].name):
        return named[0]
    texts = [each for each in every if each.is_text and each.is_filled]
    varied = [each for each in texts if not each.is_labels] or texts
    free = [each for each in varied if each.meaning in (None, "side")]
    likely = [each for each in named if each in varied] + free
    likely = likely or [each for each in varied if each.meaning != "clue"]
    if not likely:
        return (named or [each for each in every if each.is_text] or every)[0]
    # Flashcards may have the word on either side.
    first = likely[0]
    for other in likely + _named(varied, "clue"):
        if other.is_words and (first.is_sentences or first.length >= 3 * other.length):
            return other
    return first


def _is_plainly_word(heading: str) -> bool:
    name = known_name(heading)
    return name is not None and names_words(heading) and not name.is_loose


def _clue_columns(word: ColumnCells, others: list[ColumnCells]) -> list[ColumnCells]:
    """The best comes first."""

    def may_hold_clues(column: ColumnCells) -> bool:
        if column.name and (column.meaning not in (None, "side", "word") or not column.is_filled):
            return False
        if column.is_labels and (column.name or column.index < word.index):
            return False
        is_legible = column.is_text or column.is_years or column.is_pictures
        return is_legible and not column.repeats(word)

    def drawbacks(column: ColumnCells) -> tuple[bool, ...]:
        """From the worst to the least."""
        return (
            not column.is_filled or len(set(column.cells)) == 1,
            column.meaning != "clue",
            column.is_labels or not column.is_text,
            column.is_form_of(word),
            column.meaning != "side",
            column.index < word.index,
        )

    return sorted([*_named(others, "clue"), *filter(may_hold_clues, others)], key=drawbacks)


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
