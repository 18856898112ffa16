"""Telling a person how their rows were read, and how else they could be."""

from hangmind.game.text import tr, translatable
from hangmind.words.builder import WordListBuilder
from hangmind.words.cells import Row, nearly_all
from hangmind.words.markers import unmarked
from hangmind.words.numbers import decimal_mark, parse_weight
from hangmind.words.result import LAYOUTS, Column
from hangmind.words.spelling import excerpt, quoted
from hangmind.words.tables import Table

_SAMPLE_CELLS = 3
_USES = {
    "word": translatable("{column} is the word"),
    "clue": translatable("{column} is the clue"),
    "category": translatable("{column} is the category"),
    "weight": translatable("{column} is the weight"),
}


def explain(table: Table, into: WordListBuilder) -> None:
    """Give `into` the notes on `table`, and its layout and columns if it is the first."""
    columns = _columns(table)
    shape = table.layout, [each.role for each in columns if each.role]
    is_new = shape != (into.layout, [each.role for each in into.columns if each.role])
    if not into.layout:
        into.layout, into.columns = table.layout, columns
    if title := table.title:
        into.note(tr("Line {line} is a title: {text}.", line=title.line, text=quoted(title.text)))
    if table.repeats_after:
        into.choice(tr("Several tables stand side by side, and all of them are read."))
    if is_new and _was_chosen(table, into):
        into.choice(_description(table, columns))
        if table.other_layout:
            into.offer(table.other_layout)
    elif table.header or any(row.is_wide for row in table.body):
        into.note(_description(table, columns))
    _explain_weights(table, into)


def _was_chosen(table: Table, into: WordListBuilder) -> bool:
    """Whether neither the file nor the person said how to read it, and there was another way."""
    if into.overrides.columns or (into.overrides.layout and not table.columns):
        return False
    if table.columns:
        return not table.is_settled
    if table.layout == "lines":  # they may have a separator that we do not know
        are_phrases = nearly_all(not unmarked(row.text).isalnum() for row in table.body)
        return are_phrases or bool(table.other_layout)
    is_one_series = table.separator.delimiter and sum(row.is_wide for row in table.body) == 1
    return not (is_one_series and table.layout == "grid")


def _description(table: Table, columns: tuple[Column, ...]) -> str:
    header = table.header
    if header and table.layout == "lists":
        return tr("Line {line} names a category for each column.", line=header.line)
    if not columns:
        return tr("It is read so that {layout}.", layout=tr(LAYOUTS[table.layout]))
    uses = ", ".join(
        tr(
            _USES[x.role],
            column=quoted(x.name) if x.name else tr("column {number}", number=x.number),
        )
        for x in columns
        if x.role
    )
    if not header:
        return tr("There is no header, so {uses}.", uses=uses)
    if not header.line:
        return tr("In each record: {uses}.", uses=uses)
    return tr("Line {line} is the header: {uses}.", line=header.line, uses=uses)


def _explain_weights(table: Table, into: WordListBuilder) -> None:
    if decimal_mark(table.weights):
        return
    for cell in table.weights:
        weight = parse_weight(cell, table.decimal_mark)
        if weight and ("," in cell or "." in cell):
            value = f"{weight:.15g}"
            into.choice(tr("A weight such as {cell} is read as {value}.", cell=cell, value=value))
            return


def _columns(table: Table) -> tuple[Column, ...]:
    if not table.columns:
        return ()
    header = table.header or Row(0, [])
    rows = [row for row in table.body if row.is_wide] or table.body
    roles = {column: role for role, column in reversed(table.columns.items())}
    columns = []
    for n in range(max(len(row.cells) for row in [header, *rows])):
        cells = [excerpt(cell) for row in rows if (cell := row.cell(n))][:_SAMPLE_CELLS]
        if cells or header.cell(n):
            columns.append(Column(n + 1, excerpt(header.cell(n)), tuple(cells), roles.get(n)))
    return tuple(columns)
