"""Telling a person how their rows were read, and how else they could be."""

from dataclasses import replace

from hangmind.game.text import tr, translatable
from hangmind.words.builder import WordListBuilder, excerpt, quoted
from hangmind.words.cells import Row, decimal_mark, parse_weight
from hangmind.words.headers import is_sure
from hangmind.words.readings import Reading
from hangmind.words.result import LAYOUTS, Alternative, Column

_SAMPLE_CELLS = 3
_MOST_NAMED = 12
_USES = {
    "word": translatable("{column} is the word"),
    "clue": translatable("{column} is the clue"),
    "category": translatable("{column} is the category"),
    "weight": translatable("{column} is the weight"),
    None: translatable("{column} is not used"),
}


def explain(reading: Reading, into: WordListBuilder) -> None:
    """Give `into` the notes on `reading`, and its layout and columns if it is the first."""
    header, columns = reading.header, _columns(reading)
    if not into.layout:
        into.layout, into.columns = reading.layout, columns
    if header:
        _explain_header(reading, header, columns, into)
    elif len(columns) > 1:
        used = [each for each in columns if each.role]
        uses = (tr(_USES[x.role], column=tr("column {number}", number=x.number)) for x in used)
        into.note(tr("There is no header, so {uses}.", uses=", ".join(uses)))
    elif reading.layout != "lines" and any(row.is_wide for row in reading.body):
        into.note(tr("It is read so that {layout}.", layout=tr(LAYOUTS[reading.layout])))
    if reading.separator.table_width:
        into.note(tr("Several tables stand side by side, and all of them are read."))
    if not decimal_mark(reading.weights):
        for cell in reading.weights:
            weight = parse_weight(cell, reading.decimal_mark)
            if weight and ("," in cell or "." in cell):
                value = f"{weight:.15g}"
                into.note(tr("A weight such as {cell} is read as {value}.", cell=cell, value=value))
                break


def offer_reading(
    reading: Reading, rival: Reading, words: list[str], into: WordListBuilder
) -> None:
    """Offer a `reading` that gives these `words`. Its layout alone would give the `rival`."""
    wanted, layout = replace(into.overrides, layout=reading.layout), tr(LAYOUTS[reading.layout])
    if reading.separator.name != rival.separator.name:
        wanted = replace(wanted, separator=reading.separator.name)
    if reading.columns != rival.columns:
        numbers = [n + 1 for role, n in reading.columns.items() if role in ("word", "clue")]
        wanted = replace(wanted, layout="", columns=",".join(map(str, numbers)))
        layout = tr("column {number} holds the words", number=numbers[0])
    description = tr(
        "It could also be read so that {layout}, which gives {words}.",
        layout=layout,
        words=[quoted(word) for word in words[:2]],
    )
    into.alternative = into.alternative or Alternative(description, wanted)


def offer_header(row: Row, into: WordListBuilder) -> None:
    description = tr(
        "Line {line}, {text}, could also be a header.", line=row.line, text=quoted(row.text)
    )
    wanted = replace(into.overrides, layout="table")
    into.alternative = into.alternative or Alternative(description, wanted)


def _columns(reading: Reading) -> tuple[Column, ...]:
    if not reading.columns:
        return ()
    header = reading.header or Row(0, [])
    rows = [row for row in reading.body if row.is_wide] or reading.body
    roles = {column: role for role, column in reading.columns.items()}
    columns = []
    for n in range(max(len(row.cells) for row in [header, *rows])):
        cells = [excerpt(cell) for row in rows if (cell := row.cell(n))][:_SAMPLE_CELLS]
        if cells or header.cell(n):
            columns.append(Column(n + 1, excerpt(header.cell(n)), tuple(cells), roles.get(n)))
    return tuple(columns)


def _explain_header(
    reading: Reading, header: Row, columns: tuple[Column, ...], into: WordListBuilder
) -> None:
    first = reading.sample[0]
    if first.line < header.line and not first.is_wide and not first.is_comment:
        into.note(tr("Line {line} is a title: {text}.", line=first.line, text=quoted(first.text)))
    if reading.layout == "lists":
        into.note(tr("Line {line} names a category for each column.", line=header.line))
        return
    is_declared = header not in reading.sample
    if not (is_declared or is_sure(header) or into.overrides.layout or into.overrides.columns):
        into.skip(header.line, header.text, tr("it looks like a header"))
    named = [each for each in columns if each.name and (each.role or len(columns) <= _MOST_NAMED)]
    uses = ", ".join(tr(_USES[x.role], column=quoted(x.name)) for x in named) or quoted(header.text)
    if header.line:
        into.note(tr("Line {line} is the header: {uses}.", line=header.line, uses=uses))
    else:
        into.note(tr("In each record: {uses}.", uses=uses))
    name = header.cell(reading.columns.get("word"))
    if name and header.cells.count(name) > 1 and not into.overrides.columns:
        into.caution(
            tr("Several columns are called {name}, and only the first is read.", name=quoted(name))
        )
